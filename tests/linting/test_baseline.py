import os

import pytest

from tests.linting.projects import BALL, MEETING, places, read, write

BASELINE = ("--baseline", "known.json", "--json")


@pytest.fixture
def project(check):
    write({"docs/a.md": f"{BALL}\n\n明天的会义改到下午举行，请带电脑。\n", "b.md": MEETING})
    result = check("--write-baseline", "known.json", status=0)
    assert result.stdout == "" and "3 accepted" in result.stderr


def test_known_findings_survive_moving_wrapping_markup_and_edits_elsewhere(check, project):
    blocks = ["# 通知", "- 明天的会义改到**下午**举行，请准时。", "大家好。明天下午学校有一场\r\n蓝球比赛。"]
    write({"docs/a.md": "\r\n\r\n".join(blocks)})
    assert check(*BASELINE, status=0).output == ""


def test_only_new_findings_are_reported_and_fixed(check, project):
    old = read("docs/a.md")
    write({"docs/a.md": f"明天的会义改到下午举行，请准时。\n\n{old}\n{BALL}\n", "c.md": MEETING})
    write({"b.md": "下周的会义改到上午举行。"})
    new = [("b.md", 1, 5), ("c.md", 1, 5), ("docs/a.md", 1, 5), ("docs/a.md", 7, 10)]
    assert places(check(*BASELINE)) == new
    assert "4 fixed, 2 more in the baseline" in check(*BASELINE, "--fix", status=0).stderr
    assert old in read("docs/a.md")


def test_it_serves_from_any_folder_and_from_the_settings(check, project):
    write({"zhlm.toml": 'baseline = "known.json"'})
    os.chdir("docs")
    check(status=0), check(os.path.abspath("../b.md"), status=0)


def test_writing_again_keeps_unchecked_files_and_drops_what_is_gone(check, project):
    before = read("known.json")
    check("--write-baseline", "known.json", *BASELINE, status=0)
    check("--write-baseline", "known.json", "b.md", status=0)
    assert read("known.json") == before
    os.remove("b.md"), write({"docs/a.md": BALL})
    check("--write-baseline", "known.json", "docs", status=0)
    assert "蓝" in read("known.json") and "义" not in read("known.json")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "no such baseline"),
        ("[]", "not a baseline"),
        ('{"zhlm-baseline": 1, "files": {"a": [1]}}', "not a baseline"),
        ('{"zhlm-baseline": 1,\n<<<<<<< HEAD', "known.json:2: this is not a baseline"),
        ('{"zhlm-baseline": 2}', "version 2"),
    ],
)
def test_a_bad_baseline_is_named(check, text, message):
    write({"a.md": BALL} | ({"known.json": text} if text else {}))
    assert message in check(*BASELINE, status=2).stderr


def test_a_damaged_baseline_is_not_written_over(check, project):
    write({"known.json": (damaged := read("known.json").replace("\n", "\n<<<<<<< HEAD\n", 1))})
    assert "known.json:2:" in check("b.md", "--write-baseline", "known.json", status=2).stderr
    assert read("known.json") == damaged


def test_an_old_clause_that_rises_over_the_threshold_is_not_new(check):
    write({"a.md": "我们己经到了。\n"})
    check("--threshold", "0.8", "--write-baseline", "known.json", status=0)
    write({"a.md": "好，我们己经到了。\n\n我们己经到了。\n\n他己经走了。\n"})
    assert places(check(*BASELINE, "--threshold", "0.6")) == [("a.md", 3, 3), ("a.md", 5, 2)]


def test_a_baseline_without_doubts_is_read(check):
    entry = '["明天的会", "义", "改到下午举行"]'
    write({"a.md": MEETING, "known.json": f'{{"zhlm-baseline": 1, "files": {{"a.md": [{entry}]}}}}'})
    check(*BASELINE, status=0)
