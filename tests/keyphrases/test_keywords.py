import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.samples import save
from zhlm.evaluation.taggers import score_keywords
from zhlm.keyphrases.extraction import METHODS
from zhlm.keyphrases.lists import read_idf

TEXT = (
    "锂离子电池的热失控预警。热失控是锂离子电池最严重的故障，我们在 25 块电池上采集了温度和电压。"
    "实验表明，卷积神经网络可以提前 3.5 分钟发现热失控，卷积神经网络的误报也比阈值方法少。"
)


def found(text=TEXT, n=10, **options):
    return [keyword.text for keyword in zhlm.keywords(text, n, **options)]


@pytest.mark.parametrize("method", METHODS)
def test_phrases_come_whole(method):
    assert set(found(n=3, method=method)) == {"锂离子电池", "热失控", "卷积神经网络"}
    assert not {"卷积", "神经网络", "失控", "我们", "25", "3.5"} & set(found(n=100, method=method))


PIECES = [
    "电池",
    "温度",
    "的",
    "我们",
    "a",
    "B",
    "x1",
    "GPU",
    "3",
    "2.5%",
    "2024年",
    "三个",
    " ",
    "\n",
    "，",
    "·",
    "《",
    "😀",
]


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=60).map("".join), st.sampled_from(METHODS))
def test_any_text_gives_sound_keywords(text, method):
    keywords = zhlm.keywords(text, 50, method=method)
    weights = [keyword.weight for keyword in keywords]
    assert weights == sorted(weights, reverse=True) and all(0 < weight <= 1 for weight in weights)
    assert len({keyword.text for keyword in keywords}) == len(keywords)
    assert zhlm.keywords(text, 2, method=method) == keywords[:2]
    for word in (keyword.text for keyword in keywords):
        assert word in text and word == word.strip() and not set(word) & set("，《\n😀")


def test_nothing_but_noise_gives_nothing():
    assert (
        found("") == found(" \n") == found("123，4.5% a b … 2024年 the of https://example.com/x me@example.com") == []
    )
    assert found(n=0) == []


def test_foreign_terms_keep_their_spelling_and_count_as_one():
    words = found("Spring Boot 简化了配置。我们用 spring boot 和 Redis 写服务，Spring Boot 启动很快。")
    assert words[0] == "Spring Boot" and "Redis" in words and "spring boot" not in words


@pytest.mark.parametrize("term", ["iPhone 15", "小米14", "歼-20", "叶绿素a", "维生素 A", "TCP/IP"])
def test_a_term_keeps_its_number_or_letter(term):
    assert found(f"{term}的特点。很多人关心{term}，本文介绍{term}。")[0] == term


def test_a_character_is_a_keyword_only_if_it_recurs():
    words = found("锂的用途。锂是一种轻金属，电池需要锂，也需要钴。")
    assert "锂" in words and "钴" not in words


def test_quantities_and_the_numbers_of_clauses_are_in_no_keyword():
    words = found(
        "第一章总则。第一章总则适用于Linux 3 台。见第 3 章附录和第 3 章附录，第五部分很长，第五部分很难。", 100
    )
    assert {"总则", "附录", "Linux"} <= set(words) and not set("".join(words)) & set("第章3")


def test_own_stop_words(tmp_path):
    for stop_words in (["熱失控", "温度"], save(tmp_path / "s", ["热失控", "", " 实验, 温度 "])):
        words = found(n=100, stop_words=stop_words)
        assert "锂离子电池" in words and not any("失控" in word or "温度" in word or word == "我们" for word in words)


def test_own_idf(tmp_path):
    table = {"电压": 500, "温度": 1, "实验": 1, "故障": 1}
    path = save(tmp_path / "idf", [f"{word} {value}" for word, value in table.items()])
    assert found(idf=table) == found(idf=path) and found(idf=path)[0] == "电压"
    save(path, ["电压 1", "温度 500", "实验 1"])
    os.utime(path, ns=(0, 0))
    assert found(idf=path)[0] == "温度"


def test_own_words():
    text = "我们讨论了小而美的设计，小而美很重要。"
    assert "小而美" not in found(text)
    (segmenter := zhlm.Segmenter()).add_word("小而美", "nz")
    assert found(text, segmenter=segmenter)[0] == "小而美"


@pytest.mark.parametrize("lines", [["词,IDF", '"语言",5.5', ",", "New York,2"], ["语言\t5.5", "New York 2e0"]])
def test_tables_as_people_save_them(tmp_path, lines):
    assert read_idf(save(tmp_path / "t", lines)) == {"语言": 5.5, "New York": 2}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"text": None}, TypeError, "must be a str"),
        ({"n": -1}, ValueError, "at least 0"),
        ({"method": "lda"}, ValueError, "'tfidf', 'textrank'"),
        ({"idf": {}}, ValueError, "no words"),
        ({"idf": {"电池": float("nan")}}, ValueError, "电池"),
        ({"idf": ["电池"]}, TypeError, "dict"),
        ({"stop_words": None}, TypeError, "stop_words"),
        ({"stop_words": [3]}, TypeError, "stop word"),
        ({"segmenter": str.split}, TypeError, "Segmenter"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        found(**options)


def test_a_bad_line_is_named(tmp_path):
    with pytest.raises(ValueError, match="t:2: '温度 high'"):
        read_idf(save(tmp_path / "t", ["语言 5", "温度 high"]))


@pytest.mark.parametrize("method", METHODS)
def test_accuracy(data, method):
    papers = list(map(json.loads, (data / "keywords/csl.test.jsonl").read_text("utf-8").splitlines()))
    outputs = [found(f"{paper['title']}。{paper['text']}", 5, method=method) for paper in papers]
    assert score_keywords([paper["keywords"] for paper in papers], outputs)[2] >= 29
