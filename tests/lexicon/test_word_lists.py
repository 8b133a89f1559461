import re

import pytest

from tests.samples import save
from zhlm.keyphrases.lists import read_idf, read_stop_words
from zhlm.lexicon.word_lists import read_entries, read_words
from zhlm.linting import words as accepted

pytestmark = pytest.mark.filterwarnings("error")
WORDS = ["蓝球", "会义", "云栈平台"]
IDF = {"热失控": 0.1, "电池": 2.25, "New York": 9.1}


@pytest.fixture
def file(tmp_path):
    return lambda *rows, name="w.txt": save(tmp_path / name, rows)


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("", '"{}"'),
        ("", "{}  # 产品名, 别改"),
        ("# 产品", "{} nz 5"),
        ("", "- {}"),
        ("", "'{}',"),
        ("", "{} 5 nz 产品名"),
        ("", "1、{}/nz"),
        ("", "{}：5"),
        ("", "7,{},5,nz"),
        ("", '{};"1,234";nz;内部使用'),
        ("word,count,tag", "{},5,nz"),
        ("word count tag", "{} 5 nz"),
        ("公司词表,\n,\n詞語,備註", "{},公司的产品"),
        ("序号\t备注\t术语", "1\t公司的产品\t{}"),
        ("| term | note |\n|---|---|", "| {} | 公司的产品 |"),
    ],
)
def test_a_list_as_people_keep_it(file, header, form):
    assert read_words(file(header, *map(form.format, WORDS))) == WORDS


@pytest.mark.parametrize("between", ["、", "，", ",", "; ", " ", "\t"])
def test_words_on_one_line(file, between):
    assert read_words(file(between.join(WORDS))) == WORDS
    assert set(WORDS) <= set(read_stop_words(file(between.join(WORDS))))


@pytest.mark.parametrize("line", ["蓝球（产品名）", "蓝球 - 产品名", "会义/蓝球"])
def test_a_line_that_may_hold_more_than_a_word_is_read_both_ways(file, line):
    assert {line, "蓝球"} <= set(words := read_words(file(line))) and "产品名" not in words


def test_json_and_one_column_of_a_spreadsheet(file):
    assert read_words(file(str(WORDS).replace("'", '"'))) == read_words(file("词语", *WORDS, name="w.csv")) == WORDS
    assert read_words(file("术语", *WORDS)) == ["术语", *WORDS]
    assert read_words(file(*WORDS, "术语", name="w.csv")) == [*WORDS, "术语"]


def test_a_header_names_the_count_and_the_tag(file):
    assert read_entries(file("pos,id,freq,word", "nz,7,0,蓝球", "会义")) == [("蓝球", 0, "nz"), ("会义", 1, None)]
    assert read_stop_words(file("备注,停用词", "虚词,的")) == ["的"]


def test_notes_under_no_header_are_named(file):
    with pytest.warns(UserWarning, match=r"w\.txt:1: .*first column.*header"):
        assert read_words(file(*(f"{word},公司的产品" for word in WORDS))) == WORDS


@pytest.mark.parametrize("word", ["iPhone 15", "小米 14"])
def test_a_number_in_a_list_without_counts_is_named(file, word):
    with pytest.warns(UserWarning, match=r"w\.txt:4: .*tab"):
        assert word in read_words(file(*WORDS, word))
    assert read_words(file(*WORDS, f"{word}\t")) == [*WORDS, word]
    assert read_words(file("云桥 5 n", word)) == ["云桥", word.split()[0]]


@pytest.mark.parametrize(
    "line",
    ["1,2-二氯乙烷 5 nz", "N,N-二甲基甲酰胺 10 nz", "小米 6 100 nz", "维生素 c 10 n", "iPhone 15 1", "甲,乙 5",
     "史蒂夫 乔布斯 3 nr", "云栈 brand", "Edu Trust认证 2000", "鸿蒙 4.2 9 nz", "2,4,6-三硝基甲苯", "N,N'-二甲基脲",
     "1,000元 n", "C# 5", "#话题#", "一、二 5"],
)  # fmt: skip
def test_lines_are_read_as_jieba_reads_them(file, line):
    word, count, tag = re.fullmatch("(.+?)( [0-9]+)?( [a-z]+)?", line).groups()
    assert read_entries(file("云桥 5 n", line))[1:] == [(word, int(count or 1), tag and tag.strip())]


def test_a_list_of_stop_words_may_hold_any_mark(file):
    assert {"的", "0:2", "2.3%"} <= set(read_stop_words(file('"', "#", ",", "[", "{", "0:2", "2.3%", '"', "的")))


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("", "{0} {1}"),
        ("word idf", "{0} {1}  # 备注"),
        ("word;idf", "{0};{2}"),
        ("", "{0};{2}"),
        ("", '{0},"{2}"'),
        (",word,idf", "7,{0},{1}"),
        ("", "7,{0},{1}"),
        ("IDF 表 2024\n词,值", "{0},{1},备注"),
        ("idf\tdf\tterm", "{1}\t30\t{0}"),
    ],
)
def test_an_idf_table_as_people_keep_it(file, header, form):
    rows = [form.format(word, idf, str(idf).replace(".", ",")) for word, idf in IDF.items()]
    assert read_idf(file(header, *rows)) == IDF


def test_which_number_is_the_idf_is_not_guessed(file):
    with pytest.raises(ValueError, match=r"w\.txt:1: .*several numbers"):
        read_idf(file("电池,30,2.25", "故障,4,9.1"))


def test_a_word_is_added_to_a_table_but_not_to_json(file):
    accepted.add(path := file("id,word,note", "1,蓝球,产品名"), "会义")
    assert read_words(path) == ["蓝球", "会义"]
    with pytest.raises(ValueError, match="not changed"):
        accepted.add(path := file('["蓝球"]'), "会义")
    assert read_words(path) == ["蓝球"]


def test_a_list_in_utf_8_serves_texts_in_gbk(file):
    accepted.add(path := file("蓝球"), "会义", "gbk")
    assert read_words(path, "gbk") == path.read_text("utf-8").split() == ["蓝球", "会义"]
