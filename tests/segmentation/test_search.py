import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from zhlm._core.base.units import SIGNED_WORDS


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("ＲＴＸ4090 顯卡", "rtx 4090显卡"),
        ("rtx 4090", "出售RTX-4090"),
        ("iphone", "iPhone15"),
        ("5000mah", "5,000 mAh"),
        ("CAFE", "Café"),
        ("strasse", "Straße"),
        ("intel", "Intel™"),
        ("我們看著", "我们看着"),
        ("人工智能", "使⽤⼈⼯智\u200b能"),
        ("数据", "数据库"),
        ("猫", "小猫咪"),
        ("2019", "2019年"),
    ],
)
def test_a_text_has_all_the_tokens_of_its_query(query, text):
    assert set() < set(zhlm.search_tokens(query, query=True)) <= set(zhlm.search_tokens(text))


def test_the_tokens_of_an_index_and_of_a_query():
    assert zhlm.search_tokens("C++，v1.2 数据库！") == ["数据", "数据库", "c++", "v", "1.2", "v1.2", "数", "据", "库"]
    index, query = zhlm.search_tokens("人工智能"), zhlm.search_tokens("人工智能", query=True)
    assert set(index) - set(query) == {"人工智能"}


def test_user_words_are_tokens():
    assert "的云栈" in zhlm.search_tokens("我的雲棧", segmenter=zhlm.Segmenter(words=["的云栈"]))
    with pytest.raises(TypeError, match="must be a Segmenter"):
        zhlm.search_tokens("好", segmenter="model.zhlm")


@given(st.text(st.sampled_from("数据库顯卡aＢ1.+#-_ \n\"'，é™ーの한😀"), max_size=20))
def test_fts5_keeps_each_token_whole(text):
    tokens = zhlm.search_tokens(text)
    db = sqlite3.connect(":memory:")
    db.execute("""create virtual table t using fts5(a, tokenize="ascii tokenchars '.+#'")""")
    db.execute("create virtual table v using fts5vocab(t, row)")
    db.execute("insert into t values (?)", [" ".join(tokens)])
    assert {term for (term,) in db.execute("select term from v")} == set(tokens)
    db.close()


@pytest.mark.parametrize(
    ("text", "words", "absent"),
    [
        ("数据库", "数据", "据库"),
        ("计算机", "计算", "算机"),
        ("中华人民共和国", "人民 共和国", "华人"),
        ("股份有限公司", "股份 公司", "股份有限"),
        ("火车站", "火车 车站", ""),
        ("iPhone15和5,000mAh", "iPhone 15 5,000 mAh", "000"),
        ("2019年", "2019", ""),
    ],
)
@pytest.mark.parametrize("grain", ["fine", "coarse"])
def test_search_mode_gives_words_and_no_fragments(text, words, absent, grain):
    found = set(zhlm.Segmenter(grain=grain).search(text))
    assert set(words.split()) <= found and absent not in found


def test_a_user_word_is_no_fragment():
    assert "据库" in zhlm.Segmenter(words=["据库", "数据库"]).search("数据库")


def test_an_older_file_keeps_its_search_terms(tmp_path):
    zhlm.Segmenter(words=["数据库"]).engine.packed().changed({"units": SIGNED_WORDS}, {}).save(tmp_path / "old.zhlm")
    assert zhlm.Segmenter(tmp_path / "old.zhlm").search("iPhone15 LX-T350") == [
        "iPhone15",
        " ",
        "LX",
        "T350",
        "LX-T350",
    ]
