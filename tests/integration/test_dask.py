import doctest
import os
import re
import signal

import pytest

from tests.lm.test_scale import SENTENCES, saved
from tests.test_docs import ROOT
from zhlm import NgramModel

distributed = pytest.importorskip("distributed", reason="needs the dask extra")


def test_the_documented_bag_keeps_what_the_command_keeps(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/pipelines.md").read_text("utf-8"), re.DOTALL)
    (source,) = (example for example in examples if "dask.bag" in example)
    assert not doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(source, {}, "bag", None, 0)).failed
    parts = [path.read_text("utf-8") for path in sorted(tmp_path.glob("kept/*"))]
    assert len(parts) > 1 and "".join(parts) == run("filter", "crawl.txt").stdout


def test_a_cluster_gives_the_same_model_also_when_a_worker_dies():
    whole = saved(NgramModel.train(SENTENCES, 4))
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster) as client:
        assert saved(NgramModel.train(SENTENCES, 4, memory="1M", cluster=cluster.scheduler_address)) == whole
        done = client.run(lambda dask_worker: (os.getpid(), dask_worker.state.executed_count))
        assert all(count for _, count in done.values())
        victim = next(iter(done.values()))[0]

        def killing():
            for number, sentence in enumerate(SENTENCES):
                if number == len(SENTENCES) // 2:
                    os.kill(victim, signal.SIGKILL)
                yield sentence

        assert saved(NgramModel.train(killing(), 4, memory="1M", cluster=cluster.scheduler_address)) == whole
