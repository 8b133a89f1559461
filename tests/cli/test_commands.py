import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import zhlm
from tests.samples import FIXTURES, SAVED_AS, SEGMENTED, babble, save
from zhlm.cli import cli

LINES = ["今天学习比较枯燥", "", "我们明天去看蓝球比赛。"]
ZHLM = [sys.executable, "-m", "zhlm"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.mark.parametrize(("encoding", "end"), SAVED_AS)
def test_segment_writes_a_line_for_each_line(call, tmp_path, encoding, end):
    path = save(tmp_path / "a.txt", [LINES[0], "", LINES[0] + "。"], encoding, end)
    expected = "今天 学习 比较 枯燥\n\n今天 学习 比较 枯燥 。\n"
    assert call("segment", path).stdout == call("segment", stdin=path.read_bytes()).stdout == expected


def test_json(call):
    assert json.loads(call("segment", "--json", "--text", "今天 学习").stdout) == {
        "tokens": ["今天", " ", "学习"],
        "spans": [[0, 2], [2, 3], [3, 5]],
    }
    *_, last = map(json.loads, call("correct", "--json", stdin="\n".join(LINES)).stdout.splitlines())
    assert last["text"] == "我们明天去看篮球比赛。" and (last["edits"][0]["start"], last["edits"][0]["right"]) == (
        6,
        "篮",
    )


@pytest.mark.parametrize("command", ["segment", "correct"])
def test_threads_keep_order(call, tmp_path, command):
    save(tmp_path / "a.txt", [f"{n} {LINES[2]}" for n in range(10_000)])
    call(command, "a.txt", "--threads", 3, "-o", "a.txt")
    assert [int(line.split()[0]) for line in (tmp_path / "a.txt").read_text("utf-8").splitlines()] == list(
        range(10_000)
    )


def test_an_ascii_locale(run):
    env = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("correct", "--text", "蓝球比赛", env=env).stdout == "篮球比赛\n"


def test_a_pipe_is_answered_line_by_line_and_may_close():
    with subprocess.Popen([*ZHLM, "segment"], **PIPES) as process:
        for _ in range(2):
            process.stdin.write("今天学习\n".encode())
            process.stdin.flush()
            assert process.stdout.readline().decode() == "今天 学习\n"
        process.stdout.close()
        process.stdin.write("今天学习\n".encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("command", ["segment", "correct", "score"])
@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), (slice(-50), "truncated"), (slice(3, None), "model")]
)
def test_a_bad_model_is_one_line(call, tmp_path, command, content, cause):
    if content:
        (tmp_path / "m.zhlm").write_bytes((FIXTURES / "format-1/lm.zhlm").read_bytes()[content])
    message = call(command, "--model", "m.zhlm", "--text", "a", status=2).stderr
    assert message.startswith("zhlm: m.zhlm") and cause in message and message.count("\n") == 1


def test_text_given_as_a_file_points_to_the_option(call):
    assert "put --text before it" in call("correct", "蓝球比赛", status=2).stderr
    assert "--text" not in call("correct", "missing.txt", status=2).stderr


def test_correct_by_document_and_without_a_kind(call, tmp_path):
    path, corrector = save(tmp_path / "a.txt", LINES), zhlm.Corrector()
    whole = corrector.document("\n".join(LINES))
    assert whole.edits and call("correct", "--document", path, path).stdout == f"{whole.text}\n" * 2
    assert json.loads(call("correct", "--document", "--json", path).stdout)["edits"][0]["start"] == whole.edits[0].start
    assert call("correct", path, "--ignore", whole.edits[0].kind).stdout == path.read_text("utf-8")


def test_a_wrong_encoding_is_named(call, tmp_path):
    save(tmp_path / "a.txt", LINES, "gbk")
    assert (
        "a.txt:1: these bytes are not valid utf-8" in call("segment", "a.txt", "--encoding", "utf-8", status=2).stderr
    )


@pytest.mark.parametrize("command", cli.list_commands(None))
def test_help_has_examples(call, command):
    assert f"\n  zhlm {command} " in call(command, "--help").stdout


def test_train_score_generate_and_compare(call, tmp_path):
    save(tmp_path / "a.txt", map(" ".join, babble(300)))
    model = zhlm.NgramModel.train(babble(300), 3)
    for name in ("m.zhlm", "m.arpa.gz"):
        call("train", "lm", "a.txt", "--token", "word", "-o", name)
        assert call("score", "--model", name, "--text", "w0 w1").stdout == f"{model.score('w0 w1'):.4f}\tw0 w1\n"
    assert call("generate", "--model", "m.zhlm", "--seed", 1).stdout.split() == model.generate(length=50, seed=1)
    table = call("train", "compare", "a.txt", "--held-out", "a.txt", "--token", "word").stdout
    assert f"{model.perplexity(babble(300)):.2f}" in table


@pytest.mark.parametrize(("command", "stop"), [(["train", "lm"], "SIGTERM"), (["segment"], "SIGHUP")])
@pytest.mark.posix
def test_an_interrupted_command_leaves_no_file(tmp_path, command, stop):
    stop = getattr(signal, stop)
    heed = {"preexec_fn": lambda: signal.signal(stop, signal.SIG_DFL)}  # the tests may be running under nohup
    with subprocess.Popen([*ZHLM, *command, "-o", "m"], **heed, cwd=tmp_path, **PIPES) as process:
        process.stdin.write("今天学习\n".encode() * 30_000)  # more than a pipe holds, so it has begun to read
        process.send_signal(stop)
        assert (process.wait(), os.listdir(tmp_path)) == (130, [])
        process.communicate()


def test_train_and_eval_a_segmenter(call, tmp_path):
    save(tmp_path / "gold.txt", map(" ".join, SEGMENTED), "gbk", "\r\n")
    call("train", "segmenter", "gold.txt", "-o", "m")
    rows = {
        row["system"]: row
        for row in map(json.loads, call("eval", "gold.txt", "--model", "m", "--json").stdout.splitlines())
    }
    assert rows["dp m"]["F1"] == 100 > rows["fmm"]["F1"] and "jieba" in rows
    assert "研究生/命" in call("eval", "gold.txt").stdout


def test_train_and_eval_a_corrector(call, tmp_path):
    save(tmp_path / "log.tsv", [f"请{verb}星和系统\t请{verb}星禾系统" for verb in ("打开", "登录", "重启", "升级")])
    call("train", "corrector", "--pairs", "log.tsv", "-o", "m")
    assert json.loads(call("eval", "log.tsv", "--json").stdout)["F1"] == 0
    assert json.loads(call("eval", "log.tsv", "--model", "m", "--json").stdout)["F1"] == 100


def test_stats(call, tmp_path):
    out = call("stats", "--text", "The cat, the dog and the cat.", "--plot", "z.svg").stdout
    assert out.splitlines()[2].split() == ["1", "the", "3", "cat", "2"] and "3-grams" in out
    assert "<svg" in (tmp_path / "z.svg").read_text()


def test_the_demo():
    demo = Path(__file__).parents[2] / "demo/demo.py"
    out = subprocess.run(
        [sys.executable, demo], input="蓝球比赛\n", capture_output=True, encoding="utf-8", check=True
    ).stdout
    assert "篮球 / 比赛" in out and "p(w|c)" in out and "c = 篮" in out
    assert subprocess.run([sys.executable, demo, "--help"], capture_output=True, check=True).stdout.startswith(
        b"usage:"
    )
