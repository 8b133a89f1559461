import pytest

from tests.linting.ooxml.documents import docx, p, r
from tests.linting.ooxml.test_revising import comments
from tests.linting.stub import Stub
from zhlm.linting import formats
from zhlm.linting.checking import Checker
from zhlm.linting.revised import revised
from zhlm.linting.settings import Settings

DOCX = formats.named("docx")


@pytest.mark.parametrize(
    ("language", "said"),
    [
        (None, "同音字：“蓝球”建议改为“篮球”。"),
        ("en", "A character that sounds the same as the one meant: “蓝球” should be “篮球”."),
    ],
)
def test_each_fix_is_tracked_and_explained(language, said):
    data = docx(p("一场", r("蓝", "<w:b/>"), "球比赛。") + p("他己经去了图馆。。"))
    findings = Checker(Settings(select=("doubled",)), Stub()).check(DOCX.extract(data), DOCX)
    copy = revised(data, findings, language)
    assert DOCX.extract(copy) == "一场篮球比赛。\n他已经去了图书馆。\n"
    assert len(comments(copy)) == 4 and said in comments(copy).values()
