import json
import math
import sys

from zhlm.evaluation import peers, timing
from zhlm.evaluation.suites import filter as suite


def test_a_suite_as_a_table_and_as_json(call, monkeypatch):
    monkeypatch.setattr(peers, "installed", lambda name: None)
    monkeypatch.setattr(suite, "characters", lambda lines, count: lines[:50])
    rows = list(map(json.loads, call("bench", "--only", "filter", "--json").stdout.splitlines()))
    assert [(row["measure"], row["ours"] > 0, row["theirs"]) for row in rows] == [
        ("filter text", True, None),
        ("filter JSON Lines", True, None),
    ]
    assert "kenlm (not installed)" in call("bench", "--only", "filter").stdout
    assert "no text" in call("bench", "-", stdin=" \n", status=2).stderr


def test_a_process_is_measured_also_without_the_resource_module(monkeypatch):
    command = [sys.executable, "-S", "-c", "data = b'x' * 50_000_000"]
    assert timing.process(command)[1] > 45
    monkeypatch.setattr(timing, "_WATCHER", "import sys; sys.modules['resource'] = None" + timing._WATCHER)
    seconds, megabytes = timing.process(command)
    assert seconds > 0 and math.isnan(megabytes)
