import os
import re
from pathlib import Path

import pytest

from tests.linting.projects import BALL, MEETING, names, places, read, write
from tests.linting.stub import Stub
from tests.samples import SAVED_AS, save
from zhlm.correction.neural.opinion import DEFAULT
from zhlm.linting import checking

BOTH = f"{BALL}\n\n{MEETING}\n"


@pytest.mark.parametrize(("encoding", "end"), SAVED_AS)
@pytest.mark.parametrize(("name", "head"), [("zhlm.toml", "# 文档的拼写检查"), ("pyproject.toml", "[tool.zhlm]")])
def test_both_files_as_people_save_them(check, name, head, encoding, end):
    write({"docs/a.md": BOTH, "docs/old.md": BOTH})
    save(Path(name), [head, 'protect = ["蓝球", "衣见钟情"]  # 商店的名字', 'exclude = ["docs/old.md"]'], encoding, end)
    assert places(check("--json")) == [("docs/a.md", 3, 5)]


def test_the_command_line_wins_and_lists_are_joined(check):
    write({"a.md": BOTH, "zhlm.toml": 'threshold = 1\nprotect = ["蓝球"]'})
    check(status=0)
    assert places(check("--json", "--threshold", "0.5")) == [("a.md", 3, 5)]
    check("--threshold", "0.5", "--protect", "会义", status=0)


def test_kinds_are_ignored(check):
    write({"a.md": BOTH})
    check("--ignore", "de"), check("--ignore", "homophone", status=0)
    write({"zhlm.toml": 'ignore = ["homophone"]'})
    check("--ignore", "de", status=0)


def test_a_kind_that_is_a_warning_is_reported_and_fails_nothing(check):
    write({"a.md": "他高兴的笑了。。"})
    assert check("--warn", "de", status=0).stdout == "a.md:1:4: 的 -> 地 (0.95, de) [warning]\n"
    check("--warn", "de", "--select", "doubled"), check("--warn", "de,style", "--select", "doubled", status=0)
    write({"zhlm.toml": 'select = ["style"]\nwarn = ["de"]\nmessages = "zh"'})
    assert "(0.95, 的地得) [警告]" in check("--ignore", "doubled", status=0).stdout
    assert "doubled punctuation" in check("--messages", "en").stdout


@pytest.mark.parametrize(
    ("saved", "arguments", "opinion", "cache"),
    [
        ("", [], None, True),
        ("neural = true", [], DEFAULT, True),
        ("", ["--neural", "--no-cache"], DEFAULT, False),
        ("neural = true", ["--no-neural"], None, True),
        ("neural = true", ["--second-opinion", "mine"], "mine", True),
    ],
)
def test_the_second_opinion_is_a_setting(check, monkeypatch, saved, arguments, opinion, cache):
    asked = []
    monkeypatch.setattr(checking, "Corrector", lambda _, **options: asked.append(options) or Stub())
    write({"a.md": BALL, "zhlm.toml": saved})
    check(*arguments)
    assert [(options["second_opinion"], options["cache"]) for options in asked] == [(opinion, cache)]


def test_terms_are_corrected_toward_and_their_list_is_left_alone(real_check):
    write({"a.md": "医生开了阿莫西淋胶囊。", "drugs.txt": "阿莫西林胶囊\n蓝球\n", "zhlm.toml": 'terms = "drugs.txt"'})
    assert re.fullmatch(r"a.md:1:\d+: .*林.* \(.*, term\)\n", real_check().stdout)


def test_the_nearest_file_applies(check):
    write({f"{folder}/x.md": BOTH for folder in (".", "a", "a/deep", "b", "c")})
    write({"zhlm.toml": 'protect = ["蓝球"]', "pyproject.toml": "[tool.zhlm]\nthreshold = 1"})
    write({"a/pyproject.toml": '[tool.zhlm]\nprotect = ["会义"]', "b/pyproject.toml": "{{ a template }}"})
    write({"c/zhlm.toml": 'protect-file = "words"', "c/words": "蓝球\n会义\n"})
    expected = [("x.md", 3, 5), ("a/x.md", 1, 10), ("a/deep/x.md", 1, 10), ("b/x.md", 3, 5)]
    assert places(check("--json")) == expected
    assert places(check("--json", *(name for name, _, _ in expected), "c/x.md")) == expected


def test_excludes_hold_however_a_file_is_reached(check):
    write({"a.md": BALL, "vendor/b.md": BALL, "vendor/lib/c.md": BALL, "vendor/lib/zhlm.toml": "", "docs/d.md": BALL})
    write({"zhlm.toml": 'exclude = ["vendor/"]', "docs/zhlm.toml": 'exclude = ["/d.md"]'})
    assert names(check("--json")) == ["a.md"]
    result = check("--json", "a.md", "vendor/b.md", os.path.abspath("vendor/lib/c.md"), "vendor", "docs/d.md")
    assert names(result) == ["a.md"] and "vendor/b.md: skipped, as it is excluded" in result.stderr
    check("a.md", "--exclude", "*.md", "--exclude", "[z-a]", status=0)
    check("--exclude", "./a.md", status=0)
    os.chdir("vendor/lib")
    assert names(check("--json")) == ["c.md"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("treshold = 1", "no setting 'treshold'. Did you mean 'threshold'?"),
        ('protect_file = "a"', "Did you mean 'protect-file'?"),
        ("xyz = 1", "Choose from threshold, ignore"),
        ('ignore = ["homofone"]', "ignore cannot be 'homofone'. Did you mean 'homophone'?"),
        ("threshold = true", "threshold must be a number from 0 to 1"),
        ('protect = "蓝球"', "protect must be a list of strings"),
        ("[tool.zhlm]\nthreshold = 1", "at the top of this file"),
        ('select = ["styel"]', "Did you mean 'style'?"),
        ('neural = "yes"', "neural must be true or false"),
        pytest.param("a = " + "[" * 2000, "TOML", id="deep"),
        pytest.param("threshold" + ".a" * 1200 + " = 1", "threshold", id="deep key"),
        ("threshold = ", "not valid TOML"),
        ('model = "absent.zhlm"', "absent.zhlm"),
    ],
)
def test_a_wrong_setting_stops_the_run_before_any_fix(check, text, message):
    write({"a.md": BALL, "sub/b.md": BALL, "sub/zhlm.toml": text})
    assert message in check("--fix", status=2).stderr
    assert read("a.md") == BALL
