import os
import subprocess

import pytest

from tests.linting.projects import BALL, MEETING, places, read, write
from zhlm.linting.revisions import changed_lines

OLD = f"# 通知\n\n{BALL}\n\n" + "".join(f"第{number}条。\n\n" for number in range(9))


def git(*arguments):
    subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@b", *arguments], check=True, capture_output=True)


def commit(files):
    write(files), git("add", "."), git("commit", "-m", "x")


@pytest.fixture
def repository(check):
    git("init", "-b", "main")
    commit({"文档/说明 一.md": OLD, "旧名.md": f"旧\n\n{OLD}", "same.md": BALL, "wide.txt": BALL.encode("utf-16")})


def test_only_what_differs_is_reported_and_fixed(check, repository):
    git("mv", "旧名.md", "文档/新名.md")
    commit({"文档/说明 一.md": f"{MEETING}\n\n{OLD}".replace("\n", "\r\n")})
    write({"文档/新名.md": f"旧\n\n{OLD}{MEETING}", "新.md": BALL, "wide.txt": f"{BALL}\n\n{MEETING}".encode("utf-16")})
    inner = [("文档/新名.md", 25, 5), ("文档/说明 一.md", 1, 5)]
    assert places(check("--since", "HEAD~", "--json")) == [("wide.txt", 3, 5), ("新.md", 1, 10), *inner]
    os.chdir("文档")
    assert places(check("--since", "HEAD~", "--json")) == [(name[3:], *place) for name, *place in inner]
    check("--since", "HEAD~", "--fix", status=0)
    assert read("新名.md") == f"旧\n\n{OLD}{MEETING.replace('义', '议')}"


def test_three_dots_start_where_the_branch_did(check, repository):
    git("branch", "topic"), commit({"same.md": "好"}), git("checkout", "topic")
    check("--since", "main"), check("--since", "main...", status=0)
    unsaved = check("--since", "HEAD", "--json", "--stdin-filename", "same.md", stdin=f"{BALL}\n\n{MEETING}")
    assert places(unsaved) == [("same.md", 3, 5)]


@pytest.mark.parametrize("revision", ["absent", "--output=made", ""])
def test_a_wrong_revision_is_named(check, revision):
    assert "not in a git repository" in check(f"--since={revision}", status=2).stderr
    git("init")
    assert "no such commit" in check(f"--since={revision}", status=2).stderr and not os.path.exists("made")


def test_a_line_among_many_like_it():
    assert changed_lines("a\n" * 300, "b\n" + "a\n" * 300) == {1}
    assert changed_lines("a\nb\nc\nd", "a\rx\rc\rb\rd") == {2, 3}
