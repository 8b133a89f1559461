"""posseg and analyse beside the originals, which take seconds to import."""

import inspect
from importlib import import_module
from operator import attrgetter

import pytest

from tests.samples import save
from zhlm.compat import jieba
from zhlm.compat.jieba import analyse

TEXT = "容器平台管理容器，我们用 Docker 部署容器和数据库。2024年，平台支持数据库备份，数据库运行稳定。"
CALLABLES = """posseg.cut posseg.lcut posseg.initialize posseg.pair posseg.POSTokenizer posseg.dt.cut
posseg.dt.load_word_tag analyse.extract_tags analyse.tfidf analyse.textrank analyse.set_idf_path analyse.set_stop_words
analyse.TFIDF analyse.TextRank analyse.default_textrank.pairfilter"""


@pytest.fixture(scope="module")
def original():
    module = pytest.importorskip("jieba", reason="needs the eval extra")
    import_module("jieba.analyse")
    return module


def test_signatures_are_jiebas(original):
    for name in CALLABLES.split():
        ours, theirs = (inspect.signature(attrgetter(name)(m)).parameters.values() for m in (jieba, original))
        assert [(p.name, p.default) for p in ours] == [(p.name, p.default) for p in theirs], name
    assert analyse.TFIDF.STOP_WORDS == original.analyse.TFIDF.STOP_WORDS


@pytest.mark.parametrize(
    "arguments",
    [{}, {"topK": None}, {"topK": 3}, {"allowPOS": ("n", "eng")}, {"allowPOS": ["n", "v"], "withFlag": True}],
)
def test_on_the_same_words_the_weights_are_jiebas(original, tmp_path, arguments):
    idf, stops = str(save(tmp_path / "idf", ["容器 5.5", "平台 2", "数据库 7.25"])), str(save(tmp_path / "s", ["备份"]))
    for make in (lambda module: module.TFIDF(idf), lambda module: module.TextRank()):
        ours, theirs = make(analyse), make(original.analyse)
        theirs.tokenizer, theirs.postokenizer = ours.tokenizer, ours.postokenizer
        ours.set_stop_words(stops)
        theirs.set_stop_words(stops)
        found, wanted = (e.extract_tags(TEXT, withWeight=True, **arguments) for e in (ours, theirs))
        assert len(found) > 2 and dict(found) == pytest.approx(dict(wanted))
        assert ours.extract_tags(TEXT, **arguments) == [word for word, _ in found]
