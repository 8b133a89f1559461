"""Programs written for jieba, unchanged, on zhlm."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

SWAP = "import zhlm\nzhlm.compat.install()\nimport jieba\njieba.add_word('云栈平台', tag='nz')\n"
WHOOSH = """
from jieba.analyse import ChineseAnalyzer
from whoosh import fields, index, qparser

def create():
    schema = fields.Schema(id=fields.ID(stored=True), text=fields.TEXT(stored=True, analyzer=ChineseAnalyzer()))
    with index.create_in(".", schema).writer() as writer:
        writer.add_document(id="1", text="我在北京大学研究云栈平台。")
        writer.add_document(id="2", text="他喜欢 Swims 和游泳。")

def search(query):
    with (opened := index.open_dir(".")).searcher() as searcher:
        hits = searcher.search(qparser.QueryParser("text", opened.schema).parse(query))
        return [(hit["id"], hit.highlights("text")) for hit in hits]
"""


def needs(*names):
    return pytest.mark.skipif(not all(map(find_spec, names)), reason="needs the integration extra")


@pytest.fixture
def python(tmp_path):
    def run(code):
        (tmp_path / "client.py").write_text(code, "utf-8")
        environment = {**os.environ, "TMPDIR": str(tmp_path)}
        done = subprocess.run([sys.executable, "client.py"], cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    return run


@needs("whoosh")
def test_whoosh_indexes_searches_and_highlights(python):
    python(SWAP + WHOOSH + "create()")
    checks = """
queries = "北京", "北京大学", "云栈平台", "swim", "游泳", "上海"
assert [id for query in queries for id, _ in search(query)] == list("11122")
assert ">游泳</b>" in search("游泳")[0][1]
"""
    python(SWAP + WHOOSH + checks)  # a new process reads the analyzer from the index


@needs("whoosh", "jieba")
def test_a_whoosh_index_made_by_jieba_opens(python):
    python(WHOOSH + "create()")
    python(SWAP + WHOOSH + "assert search('游泳')[0][0] == '2' and 'zhlm' in jieba.__name__")


@needs("textrank4zh")
def test_textrank4zh_finds_keywords_and_sentences(python):
    code = """
import networkx
networkx.from_numpy_matrix = networkx.from_numpy_array  # it calls this by the name that networkx 3 dropped
from textrank4zh import TextRank4Keyword, TextRank4Sentence

text = "云栈平台管理容器。云栈平台支持容器监控和日志分析。今天天气很好。用户通过云栈平台部署应用。"
words, sentences = TextRank4Keyword(), TextRank4Sentence()
words.analyze(text, window=2)
sentences.analyze(text)
assert words.get_keywords(1, word_min_len=2)[0].word == "云栈平台"
assert "云栈平台" in sentences.get_key_sentences(1)[0].sentence
"""
    python(SWAP + code)


@needs("wordfreq")
def test_wordfreq_cuts_by_its_own_dictionary(python):
    code = """
import wordfreq

assert wordfreq.tokenize("谢谢你的幫助", "zh") == ["谢谢", "你", "的", "幫助"]
assert wordfreq.word_frequency("学习", "zh") > wordfreq.word_frequency("枯燥的学习", "zh") > 0
assert "zhlm" in type(wordfreq.chinese.jieba_tokenizer).__module__
"""
    python(SWAP + code)


@needs("sphinx")
def test_sphinx_indexes_chinese(tmp_path):
    (tmp_path / "conf.py").write_text(SWAP + "language = 'zh_CN'\n", "utf-8")
    (tmp_path / "index.rst").write_text("标题\n====\n\n云栈平台让学习不再枯燥。\n", "utf-8")
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", tmp_path, tmp_path / "html"], check=True)
    index = (tmp_path / "html/searchindex.js").read_text("utf-8")
    assert all(f'"{word.encode("unicode_escape").decode()}"' in index for word in ("云栈平台", "枯燥"))


@needs("spacy")
def test_spacys_chinese_tokenizer(python):
    code = """
import spacy
nlp = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
assert [token.text for token in nlp("今天学习 云栈平台")] == ["今天", "学习", "云栈平台"]
"""
    python(SWAP + code)
