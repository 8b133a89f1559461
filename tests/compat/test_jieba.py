import inspect
import io

import pytest

from tests.samples import save
from zhlm.compat import jieba

TEXT = "他在中华人民共和国  研究云栈平台\r\n好"
FUNCTIONS = """cut lcut cut_for_search lcut_for_search tokenize add_word del_word suggest_freq load_userdict
set_dictionary initialize setLogLevel enable_parallel disable_parallel Tokenizer"""


@pytest.mark.parametrize("name", FUNCTIONS.split())
def test_signatures_are_jiebas(name):
    original = pytest.importorskip("jieba", reason="needs the eval extra")
    ours, theirs = (inspect.signature(getattr(module, name)).parameters.values() for module in (jieba, original))
    ours = [p for p in ours if p.name != "grain"]
    assert [(p.name, p.kind, p.default) for p in ours] == [(p.name, p.kind, p.default) for p in theirs]


def test_cut():
    assert inspect.isgenerator(jieba.cut(TEXT))
    assert jieba.lcut("今天  学习\r\n好") == ["今天", " ", " ", "学习", "\r\n", "好"]
    assert jieba.lcut(TEXT.encode()) == jieba.lcut(TEXT.encode("gbk")) == jieba.lcut(TEXT)
    assert "昀珩" in jieba.lcut("记者欧阳昀珩报道") and "昀珩" not in jieba.lcut("记者欧阳昀珩报道", HMM=False)


def test_all_words_and_search():
    assert {"研究", "研究生", "生命", "，", "abc"} <= set(jieba.lcut("研究生命，abc", cut_all=True))
    assert {"人民", "中华人民共和国"} <= set(jieba.lcut_for_search(TEXT))


@pytest.mark.parametrize(("mode", "cut"), [("default", jieba.lcut), ("search", jieba.lcut_for_search)])
def test_tokenize(mode, cut):
    found = list(jieba.tokenize(TEXT, mode))
    assert [TEXT[start:end] for _, start, end in found] == [word for word, _, _ in found] == cut(TEXT)


def test_words_belong_to_one_tokenizer():
    own = jieba.Tokenizer()
    own.add_word("云栈平台", 3, "nz")
    own.del_word("研究")
    assert "云栈平台" in own.lcut(TEXT) and "研究" not in own.lcut(TEXT)
    assert "云栈平台" not in jieba.lcut(TEXT) and "研究" in jieba.dt.lcut(TEXT)


def test_suggest_freq():
    own = jieba.Tokenizer()
    assert own.suggest_freq("云栈平台") > 0 and "云栈平台" not in own.lcut(TEXT)
    own.suggest_freq("云栈平台", True)
    own.suggest_freq(("中华", "人民共和国"), True)
    assert {"云栈平台", "中华", "人民共和国"} <= set(own.lcut(TEXT))


def test_load_userdict(tmp_path):
    path = save(tmp_path / "d", ["云栈平台 5 nz", "研究 0"])
    for source in (path, str(path), io.BytesIO(path.read_bytes()), io.StringIO(path.read_text("utf-8"))):
        (own := jieba.Tokenizer()).load_userdict(source)
        assert "云栈平台" in own.lcut(TEXT) and "研究" not in own.lcut(TEXT)


def test_set_dictionary(tmp_path):
    (own := jieba.Tokenizer()).set_dictionary(save(tmp_path / "d", ["今 5", "天学 9 n", "习 2", "今天 1"]))
    assert own.lcut("今天学习") == jieba.Tokenizer(tmp_path / "d").lcut("今天学习") == ["今", "天学", "习"]
    with pytest.raises(FileNotFoundError):
        own.set_dictionary(tmp_path / "missing")


def test_parallel_gives_the_same_words():
    alone = jieba.lcut(TEXT * 3000)
    jieba.enable_parallel(2)
    try:
        assert jieba.lcut(TEXT * 3000) == alone
    finally:
        jieba.disable_parallel()
