import pickle
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from zhlm.correction.corrector import for_editing

TERMS = ["栖澜湾", "诺舒宁", "阿莫西林胶囊", "上海站", "第十中学", "北京大学", "维生素B1", "蓝球"]
WRONG, RIGHT = "请在七蓝湾站下车。", "请在栖澜湾站下车。"


@pytest.fixture(scope="module")
def corrector():
    return zhlm.Corrector(terms=TERMS)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (WRONG, RIGHT),
        ("我想买一盒诺舒舒宁口服液。", "我想买一盒诺舒宁口服液。"),
        ("医生开了阿莫西林囊。", "医生开了阿莫西林胶囊。"),
        ("医生开了阿莫林西胶囊。", "医生开了阿莫西林胶囊。"),
        ("医生开了啊莫西淋胶囊。", "医生开了阿莫西林胶囊。"),
        ("請在七藍灣站下車。", "請在棲瀾灣站下車。"),
        ("医生开了阿莫⻄淋胶囊。", "医生开了阿莫⻄林胶囊。"),
    ],
)
def test_a_misspelt_term_is_mended(corrector, written, meant):
    assert corrector(written).text == meant
    assert [edit.kind for edit in corrector(written).edits] == ["term"]


@pytest.mark.parametrize(
    "text",
    ["火车到了上海南站。", "他在第四中学和第十一中学教过书。", "北京大学学生很多。",
     "北京的大学很多。", "每天补充维生素B2。", "明天有蓝球比赛。"],
)  # fmt: skip
def test_terms_and_other_names_are_left_alone(corrector, text):
    assert corrector(text).edits == []


def test_a_homophone_that_reads_well_is_left_alone():
    assert zhlm.Corrector(terms=["今添", "学席"])("今天学习比较枯燥。").edits == []


def test_a_traditional_list_serves_simplified_text():
    assert zhlm.Corrector(terms=["棲瀾灣"])(WRONG).text == RIGHT


def test_later_edits_keep_their_offsets():
    text = "买一盒诺舒舒宁口服液，明天有蓝球比赛，再买阿莫西林囊，上网冲浪。"
    result = zhlm.Corrector(terms=TERMS[:3], replacements={"冲浪": "浏览"})(text)
    assert result.text == "买一盒诺舒宁口服液，明天有篮球比赛，再买阿莫西林胶囊，上网浏览。"
    assert all(text[edit.start : edit.end] == edit.wrong for edit in result.edits)


def test_the_users_other_rules_come_first():
    assert zhlm.Corrector(terms=TERMS, protect=["七蓝湾"])(WRONG).text == WRONG
    assert zhlm.Corrector(terms=TERMS, replacements={"七蓝湾": "东"})(WRONG).text == "请在东站下车。"
    assert zhlm.Corrector(terms=TERMS, ignore=["term"])(WRONG).text != RIGHT
    assert zhlm.Corrector(terms=TERMS, threshold=1)(WRONG).text == WRONG


def test_what_a_rule_calls_right_is_left_alone_and_radicals_are_read():
    corrector = zhlm.Corrector(replacements={"蓝求": "蓝球", "人工": "人力"})
    assert corrector("明天有蓝球比赛，⼈⼯很贵。").text == "明天有蓝球比赛，人力很贵。"


def test_of_two_terms_that_fit_neither_is_safe():
    corrector = zhlm.Corrector(terms=["诺舒柠口服液", "诺舒咛口服液"], threshold=0.3)
    [edit] = corrector.document("我想买一盒诺舒狞口服液。").edits
    assert {edit.right, *edit.alternatives} == {"柠", "咛"} and not corrector.is_safe(edit)


def test_every_way_in_has_the_terms(corrector, tmp_path):
    corrector.save(tmp_path / "saved.zhlm")
    (tmp_path / "terms.txt").write_text("\r\n".join(TERMS), "utf-8-sig")
    others = [
        pickle.loads(pickle.dumps(corrector)),
        zhlm.Corrector(tmp_path / "saved.zhlm", terms=["云栈"]),
        zhlm.Corrector(terms=tmp_path / "terms.txt"),
        zhlm.Corrector(terms=zhlm.Terms(TERMS)),
        corrector.adapt(pairs=[("帐号", "账号")]),
        corrector.document,
        for_editing(corrector),
        lambda text: corrector.batch(iter(["", text]), threads=2)[1],
    ]
    assert [other(WRONG).text for other in others] == [RIGHT] * len(others)


def test_english_terms_are_protected():
    assert zhlm.Corrector(language="en", terms=["Recieve"])("We recieve mail.").edits == []


@given(
    st.lists(st.sampled_from([*TERMS, "七蓝湾", "诺舒舒宁", "阿莫西林囊", "的", "的的", "胶囊", "因该", "，", "\n"]))
)
def test_edits_are_sound(corrector, pieces):
    text = "".join(pieces)
    for result in (corrector(text), corrector.document(text)):
        assert all(text[edit.start : edit.end] == edit.wrong != edit.right for edit in result.edits)
        assert all(a.end <= b.start and (a.start, a.end) != (b.start, b.end) for a, b in pairwise(result.edits))
        assert all(result.text.count(term) >= text.count(term) for term in TERMS)
