import inspect
import io
import pickle
import subprocess
import sys

import pytest

import zhlm
from tests.samples import save
from zhlm.compat import jieba
from zhlm.compat.jieba import posseg

TEXT = "他在中华人民共和国  研究云栈平台\r\n好"
FUNCTIONS = """cut lcut cut_for_search lcut_for_search tokenize add_word del_word suggest_freq load_userdict
set_dictionary initialize setLogLevel enable_parallel disable_parallel Tokenizer calc get_DAG get_FREQ get_dict_file
strdecode"""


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
    assert "欧阳昀珩" in jieba.lcut("记者欧阳昀珩报道") and "欧阳昀珩" not in jieba.lcut("记者欧阳昀珩报道", HMM=False)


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


def test_load_userdict_takes_a_list():
    for lines in (["云栈平台 5 nz\n", "", "研究 0"], iter(["云栈平台 5 nz".encode(), "研究 0".encode()])):
        (own := jieba.Tokenizer()).load_userdict(lines)
        assert "云栈平台" in own.lcut(TEXT) and "研究" not in own.lcut(TEXT)
        assert own.user_word_tag_tab == {"云栈平台": "nz"}


@pytest.mark.parametrize(
    ("line", "word", "count", "tag"),
    [
        ("1,2-二氯乙烷 5 nz", "1,2-二氯乙烷", 5, "nz"),
        ("N,N-二甲基甲酰胺 10 nz", "N,N-二甲基甲酰胺", 10, "nz"),
        ("小米 6 100 nz", "小米 6", 100, "nz"),
        ("维生素 c 10 n", "维生素 c", 10, "n"),
    ],
)
def test_odd_lines_of_a_user_dictionary(line, word, count, tag):
    (own := posseg.POSTokenizer()).load_userdict([line])
    assert posseg.pair(word, tag) in own.lcut(f"这是{word}吗") and own.FREQ[word] == count


def test_whatever_jieba_loads_is_loaded(tmp_path):
    lines = [
        "云栈平台 5 n_org",
        "复方 1.5g",
        "云枢 0.5 n",
        "# 3",
        "词语 2",
        "、 4",
        "1,000",
        "云桥\t6\tnz",
        "云" * 1001,
    ]
    with pytest.warns(UserWarning, match="d:9: skipped"):
        (own := jieba.Tokenizer()).load_userdict(save(tmp_path / "d", lines))
    counts = {"云栈平台": 5, "复方 1.5g": 1, "云枢 0.5": 1, "#": 3, "词语": 2, "、": 4, "1,000": 1, "云桥": 6}
    assert {word: own.FREQ[word] for word in counts} == counts and jieba.lcut(b"a\0b") == jieba.lcut("a\0b")


def test_a_main_dictionary_keeps_its_tags_and_counts(tmp_path):
    own = jieba.Tokenizer(save(tmp_path / "d", ["使用 5 Ng", "1,2-二氯乙烷 5 nz", "工具 3"]))
    assert list(map(str, posseg.POSTokenizer(own).cut("使用工具"))) == ["使用/Ng", "工具/n"]
    assert dict(own.FREQ) == {"使用": 5, "1,2-二氯乙烷": 5, "工具": 3} and own.total == 13
    assert own.lcut("使用1,2-二氯乙烷") == ["使用", "1,2-二氯乙烷"]


def test_counts_follow_the_words():
    own = jieba.Tokenizer()
    assert not own.initialized
    own.check_initialized()
    total, size = own.total, len(own.FREQ)
    assert own.initialized and 0 < own.FREQ["枯燥"] < own.FREQ["学习"] == own.FREQ["學習"] == jieba.get_FREQ("学习")
    assert jieba.get_FREQ("云栈平台", 7) == 7 and "<unk>" not in own.FREQ
    with own.lock:
        own.add_word("云栈平台", 30)
        own.add_word("云栈平台", 20)
    assert (own.FREQ["云栈平台"], own.total, len(own.FREQ)) == (20, total + 20, size + 1)
    del own.FREQ["云栈平台"]
    own.total -= 20
    assert "云栈平台" not in own.lcut(TEXT) and (own.total, len(list(own.FREQ))) == (total, size)


def test_a_dictionary_may_be_assigned():
    own = jieba.Tokenizer()
    own.FREQ, own.total = own.gen_pfdict(io.BytesIO("今 5\n天学 9 n\n习 2\n".encode()))
    own.initialized = True
    assert own.lcut("今天学习") == ["今", "天学", "习"] and (own.FREQ["天"], own.total) == (0, 16)


def test_the_graph_and_route_are_jiebas(tmp_path):
    original = pytest.importorskip("jieba", reason="needs the eval extra")
    path = str(save(tmp_path / "d", ["研究 9", "研究生 3", "生命 7", "命 2", "起源 4"]))
    theirs, ours, routes = original.Tokenizer(path), jieba.Tokenizer(path), ({}, {})
    theirs.tmp_dir = str(tmp_path)
    for tokenizer, route in zip((theirs, ours), routes, strict=True):
        tokenizer.calc("研究生命的起源", tokenizer.get_DAG("研究生命的起源"), route)
    assert ours.get_DAG("研究生命的起源") == theirs.get_DAG("研究生命的起源") and routes[0] == routes[1]


def test_grains():
    text, own = "北京大学的云栈平台", jieba.Tokenizer()
    own.add_word("云栈平台")
    assert own.lcut(text) == ["北京大学", "的", "云栈平台"]
    own.grain = "fine"
    assert own.lcut(text) == ["北京", "大学", "的", "云栈平台"]
    assert jieba.Tokenizer(grain="fine").lcut(text) == zhlm.segment(text)
    with pytest.raises(ValueError, match="'fine', 'coarse'"):
        jieba.Tokenizer(grain="big")


def test_a_pickled_tokenizer_keeps_its_words_and_tags():
    (own := posseg.POSTokenizer()).add_word("云栈平台", 3, "nz")
    assert pickle.loads(pickle.dumps(own.lcut))(TEXT) == own.lcut(TEXT)


def test_the_names_that_clients_touch():
    original = pytest.importorskip("jieba", reason="needs the eval extra")
    for name in ("re_eng", "re_han_default", "re_skip_default", "re_userdict"):
        assert getattr(jieba, name).pattern == getattr(original, name).pattern
    assert jieba.strdecode(TEXT.encode("gbk")) == TEXT
    level = jieba.default_logger.level
    jieba.setLogLevel(41)
    assert jieba.default_logger.level == 41
    jieba.setLogLevel(level)


def test_install_after_a_bare_import():
    code = """
import sys, zhlm
zhlm.compat.install()
import jieba, jieba.posseg as posseg, jieba.analyse
from jieba.analyse.tfidf import TFIDF
zhlm.compat.install()
assert jieba is zhlm.compat.jieba and posseg is jieba.posseg and posseg.dt.tokenizer is jieba.dt
assert isinstance(jieba.analyse.default_tfidf, TFIDF) and callable(jieba.analyse.tfidf)
import importlib.metadata
sys.path[:] = [folder for folder in sys.path if not folder.endswith("-packages")]
assert importlib.metadata.version("jieba") == "0.42.1" and "jieba" in importlib.metadata.packages_distributions()
assert not jieba.dt.initialized and "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
