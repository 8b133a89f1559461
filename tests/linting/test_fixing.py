import json
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.linting.projects import BALL, read, write
from tests.linting.stub import Stub
from zhlm.correction.results import Edit, apply
from zhlm.linting import checking, fixing
from zhlm.linting.drafts import Draft
from zhlm.linting.settings import Finder, Settings

MIXED = f"{BALL}\n\n他己经走了。\n"  # a safe fix, and a doubtful one


def test_a_plain_fix_leaves_the_doubtful_and_counts_them(check):
    write({"a.md": MIXED})
    said = check("--fix").stderr
    assert "a.md:3:2: 己经 is not fixed, as it is doubtful" in said and "1 fixed, 1 doubtful left" in said
    assert read("a.md") == MIXED.replace("蓝", "篮")
    check("--fix", "--unsafe-fixes", status=0)
    assert "已经" in read("a.md")


@pytest.mark.parametrize(
    ("saved", "arguments", "unsafe"),
    [
        ("false", [], False),
        ("false", ["--unsafe-fixes"], True),
        ("true", [], True),
        ("true", ["--no-unsafe-fixes"], False),
    ],
)
def test_all_that_fixes_follows_one_rule(check, saved, arguments, unsafe):
    write({"a.md": MIXED, "zhlm.toml": f"unsafe-fixes = {saved}"})
    assert ("+他已经" in check("--diff", *arguments).stdout) == unsafe
    results = json.loads(check("--format", "sarif", *arguments).stdout)["runs"][0]["results"]
    assert ["fixes" in result for result in results] == [True, unsafe]
    finder = Finder(Settings(unsafe_fixes=unsafe if arguments else None), Path.cwd())
    in_editor = apply(MIXED, Draft(Path("a.md").absolute()).fix(MIXED, finder).edits)
    check("-i", *arguments, stdin="a\n", status=int(not unsafe))
    assert read("a.md") == in_editor and ("已经" in in_editor) == unsafe


@pytest.mark.parametrize("name", ["deploy", "a.patch", "a.pb", "a.csv"])
def test_an_unknown_kind_of_file_is_checked_and_never_fixed(check, name):
    write({name: BALL})
    assert "蓝球 is not fixed" in check("--fix", "--unsafe-fixes", name).stderr and read(name) == BALL


def test_what_a_fix_brings_to_light_is_fixed_or_reported(check):
    write({"a.md": "看兰求。他几经走了。\n", "r.tsv": "兰求\t蓝球\n几经\t己经\n"})
    assert "+看篮球。他己经走了。" in check("--diff", "--replacements", "r.tsv").stdout
    result = check("--fix", "--replacements", "r.tsv")
    assert "4 findings in 1 file, 3 fixed, 1 doubtful" in result.stderr and "己 -> 已" in result.stdout
    assert read("a.md") == "看篮球。他己经走了。\n"


def test_a_doubtful_finding_that_sinks_after_a_fix_is_still_left(check, monkeypatch):
    class Calmer(Stub):
        def document(self, text):
            return super().document(text if "蓝" in text else "")

    monkeypatch.setattr(checking, "Corrector", Calmer)
    write({"a.md": MIXED})
    assert "1 fixed, 1 doubtful left" in check("--fix").stderr


@pytest.mark.parametrize("text", ["网路", "网络"])
def test_fixes_that_undo_each_other_stop_at_one_text(check, text):
    write({"a.md": text, "r.tsv": "网路\t网络\n网络\t网路\n"})
    assert "网络 is not fixed" in check("--fix", "--replacements", "r.tsv").stderr and read("a.md") == "网络"


def test_fixes_without_end_change_nothing(check):
    write({"a.md": "甲", "r.tsv": "甲\t乙丙\n乙\t甲\n"})
    assert "calls for another" in check("--fix", "--replacements", "r.tsv", status=2).stderr and read("a.md") == "甲"


def some_edits(data, text):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=8)))
    rights = st.text("xyz", max_size=3)
    return [Edit(a, b, text[a:b], data.draw(rights), 1.0, "other") for a, b in zip(cuts[::2], cuts[1::2], strict=False)]


@given(st.text("abc", max_size=12), st.data())
def test_composed_edits_do_what_both_rounds_do(source, data):
    first = some_edits(data, source)
    then = some_edits(data, between := apply(source, first))
    both = fixing.compose(source, first, then)
    assert apply(source, both) == apply(between, then)
    assert all(source[edit.start : edit.end] == edit.wrong for edit in both)
    assert all(one.end <= following.start for one, following in pairwise(both))


def test_a_term_is_spelt_as_most_of_the_files_spell_it(check):
    write({"a.md": "模板很多，这个模板很大，那个模板很好。", "b.md": "请选择模版。"})
    check("--select", "inconsistent", "b.md", status=0)
    check("--select", "inconsistent", "--fix", "--unsafe-fixes", status=0)
    assert read("b.md") == "请选择模板。"
