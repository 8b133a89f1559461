import os
import subprocess
import sys

import click
import pytest

from tests.samples import save
from zhlm.cli import cli, folders

ZHLM = f'"{sys.executable}" -m zhlm'


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "texts").mkdir()
    path = save(tmp_path / "texts/a.svg", ["蓝球 比赛"])
    (tmp_path / "link").symlink_to(path)
    os.link(path, tmp_path / "hard")
    return path


@pytest.mark.parametrize(
    "command",
    [
        "train lm texts/a.svg -o ./texts/../texts/a.svg",
        "train lm texts/a.svg -o link",
        "train lm texts -o hard",
        "train lm - --held-out link -o hard",
        "train segmenter link -o hard",
        "train corrector --pairs link -o hard",
        "segment --text a --words link -o hard",
        "segment link --json -o link",
        "correct --text a --replacements link -o hard",
        "correct --text a --protect-file link -o hard",
        "score --text a --model link -o hard",
        "score link -o link",
        "stats link --plot texts/a.svg",
        "filter link -o hard",
        "discover texts -o hard",
        "filter texts --rejected link",
    ],
)
def test_an_output_never_replaces_an_input_of_another_kind(call, corpus, command):
    assert "is the same file as the input" in call(*command.split(), status=2).stderr
    assert corpus.read_text("utf-8") == "蓝球 比赛\n"


def test_two_outputs_are_two_files(call, corpus):
    assert "are the same file" in call("filter", corpus, "-o", "x", "--rejected", "./x", status=2).stderr


@pytest.mark.parametrize(
    "command",
    ["lm -o -", "lm -o m.zhlm.gz", "segmenter -o m.arpa", "tagger -o -", "corrector -o m.xz", "lm -o m.arpa.zip"],
)
def test_a_model_is_not_given_a_name_that_misleads(call, corpus, tmp_path, command):
    call("train", *command.split(), corpus, status=2)
    assert not (tmp_path / command.split()[-1]).exists()


def test_no_text_steers_a_terminal(call, monkeypatch):
    assert "\x1b" not in call("generate", "a\x1b[2J", status=2).stderr + call("tag", "a\x1b[2J", status=2).stderr
    assert "\x1b" in call("segment", "--text", "a\x1b").stdout
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda self: True, raising=False)
    assert call("segment", "--separator", "\t", "--text", "a\x1b").stdout == "a\t\\x1b\n"
    assert call("filter", "--limit", 1e9, stdin="今天\x9b\r\n").stdout == "今天\\x9b\n"


def commands(group):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands(command) if isinstance(command, click.Group) else [command]


def test_every_option_that_writes_is_guarded():
    options = [param for command in commands(cli) for param in command.params if param.metavar == "FILE"]
    writing = [p for p in options if p.name == "output" or p.help.lower().startswith(("write", "also write", "draw"))]
    assert len(writing) > 8 and [p.opts for p in writing if not hasattr(p, "may_replace")] == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("segment link >> hard", "standard output is the same file as the input link"),
        ("train lm -o hard < link", "is the same file as standard input"),
        ("segment <&-", "standard input: it is closed"),
        ("segment link >&-", "standard output: it is closed"),
    ],
)
@pytest.mark.posix
def test_redirections(tmp_path, corpus, line, message):
    done = subprocess.run(f"{ZHLM} {line}", shell=True, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and message in done.stderr


@pytest.mark.posix
def test_a_log_is_appended_to(tmp_path):
    log = save(tmp_path / "log", ["before"])
    subprocess.run(f"{ZHLM} segment --text after -o /dev/stdout >> log", shell=True, cwd=tmp_path, check=True)
    assert log.read_text() == "before\nafter\n"


def test_on_windows_only_the_names_of_files_are_patterns(call, tmp_path, monkeypatch):
    for name in "ab":
        save(tmp_path / f"{name}.txt", [name])
    monkeypatch.setattr(folders, "_WINDOWS", True)
    assert call("segment", "--separator", "", "--text", "*.txt", "*.txt").stdout == "*.txt\na\nb\n"
