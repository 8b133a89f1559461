import os
import random
import re
import subprocess
from pathlib import Path

import pytest

from tests.linting.projects import write
from zhlm.linting import discovery

NAMES = ["a.md", "b.txt", "z", "keep.md", "A.MD", "文.md", "a b", "a ", "#a", "!a", "[a]", "a-", "1", "*"]
FOLDERS = ["", "docs/", "docs/sub/", "sub/", "sub/docs/", "sub/docs/ab/", "文档/"]
FILES = [folder + name for folder in FOLDERS for name in NAMES]
PIECES = [*NAMES, *"***??//", "**", "**/", "/**", "docs", "sub", "docs/", "sub/", ".md", "a", "b", "文", " ", "\\ "]
PIECES += ["[a-c]", "[!a]", "[^z]", "[z-a]", "[]a]", "[a-]", "[", "[[:digit:]]", "[[:x:]]", "[/]", "\\", "\\*", "\\#"]
pytestmark = pytest.mark.posix  # some of those names are not allowed on Windows


def git(*arguments, stdin=None):
    return subprocess.run(["git", *arguments], input=stdin, capture_output=True).stdout


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    (tmp_path / "repository").mkdir()
    monkeypatch.chdir(tmp_path / "repository")
    git("init")
    write(dict.fromkeys(FILES, ""))


def walked(top="."):
    folders = discovery.walk(top, lambda folder: [], pytest.fail)
    return {path for _, files in folders for path in files if not path.endswith(".gitignore")}


def kept_by_git():
    ignored = git("check-ignore", "-z", "--stdin", stdin=os.fsencode("\0".join(FILES)))
    return set(FILES) - set(os.fsdecode(ignored).split("\0"))


@pytest.mark.parametrize(
    "files",
    [
        {".gitignore": "*\n!*/\n!*.md\n"},
        {".gitignore": "docs/**\n!docs/keep.md\n"},
        {".gitignore": "sub/\n", "docs/.gitignore": "!sub/\n"},
        {".gitignore": "[z-a]\ndocs/\n!docs/keep.md"},
        {".gitignore": "\ufeff*.md\r\n!/keep.md \r\n???.md\r\n"},
        {".git/info/exclude": "*.md\n", "../.config/git/ignore": "z\n!a.md\n", "sub/.gitignore": "!keep.md"},
        {"../.gitconfig": "[core]\nexcludesFile = ~/mine\nignoreCase = true", "../mine": "a.md\n"},
    ],
)
def test_rules_agree_with_git(repository, files):
    write(files)
    kept = kept_by_git()
    assert walked() == kept != set(FILES)
    if kept & {f"docs/{name}" for name in NAMES}:
        assert walked("docs") == {path for path in kept if path.startswith("docs/")}


def test_random_rules_agree_with_git(repository):
    rng = random.Random(0)

    def pattern():
        glob = "".join(rng.choices(PIECES, k=rng.randint(1, 4)))
        glob = re.sub(r"(?<=[^/*])\*{2,}", "*", glob)  # after a plain start, git may read this against its manual
        return "!" * (rng.random() < 0.3) + glob

    for _ in range(40):
        rules = {f"{folder}.gitignore": "\n".join(pattern() for _ in range(12)) for folder in ("", "docs/", "sub/")}
        write(rules)
        assert walked() == kept_by_git(), rules


def test_a_repository_inside_another_has_its_own_rules(repository):
    write({".gitignore": "*.md\n"})
    git("init", "sub")
    assert {"sub/a.md", "sub/docs/a.md"} <= walked() and "docs/a.md" not in walked()


def test_many_stars_do_not_hang(repository):
    write({".gitignore": "*a" * 30 + "*b\n", (name := "a" * 200): "", name + "b": ""})
    assert name in walked() and name + "b" not in walked() and Path(name + "b").exists()
