"""What each release pickled keeps loading, and new pickles name one function. The fixtures are never rewritten.

Each fixture is a dict of every public object and result, pickled by the last release that wrote that format.
"""

import copy
import io
import lzma
import pickle
import subprocess
import sys
from dataclasses import astuple, dataclass

import pytest

import zhlm
from tests.samples import FIXTURES
from zhlm import pickling
from zhlm.compat.jieba import analyse

TEXT = "我们研究云栈平台"


def saved(version, protocol):
    pytest.importorskip("numpy", minversion="2", reason="the fixtures hold arrays that numpy 2 pickled")
    return lzma.decompress((FIXTURES / f"format-{version}/protocol-{protocol}.pickle.xz").read_bytes())


def loaded(version, protocol, again):
    objects = pickle.loads(saved(version, protocol))
    return pickle.loads(pickle.dumps(objects, protocol)) if again else objects


WAYS = [(2, False), (5, False), (5, True)]  # the protocol, and whether this release has pickled them anew


@pytest.fixture(scope="module", params=WAYS, ids=str)
def first(request):
    return loaded(1, *request.param)


@pytest.fixture(scope="module", params=WAYS, ids=str)
def second(request):
    return loaded(2, *request.param)


@pytest.fixture(scope="module", params=[(version, *way) for version in (1, 2) for way in WAYS], ids=str)
def either(request):
    return loaded(*request.param)


def has_the_user_words(tokens):
    return "云栈平台" in tokens and "研究" not in tokens


def test_a_process_that_has_not_imported_zhlm_loads_them():
    code = "import pickle, sys; [print(len(pickle.load(sys.stdin.buffer))) for _ in range(2)]"
    done = subprocess.run([sys.executable, "-c", code], input=saved(1, 2) + saved(2, 5), capture_output=True)
    assert done.stdout.split() == [b"25", b"38"], done.stderr


def test_segmenters(either):
    assert has_the_user_words(either["segmenter"](TEXT))
    assert either["fmm"].engine.method == "fmm"
    assert either["fmm"]("我们研究云栈") == either["trained segmenter"]("我们研究云栈") == ["我们", "研究", "云栈"]
    assert either["segmentation"].tokens == ["我们", "研究"]


def test_language_models(either):
    assert either["model"].token_scores("我们 研究")[0] == either["token score"]
    for token in ("word", "char"):
        assert either[f"{token} model"].score("今天") == zhlm.NgramModel.default(token).score("今天")
    assert either["comparison"][0][:2] == (1, "mle") and "perplexity" in str(either["comparison"])
    assert isinstance(either["error"], zhlm.ModelError) and str(either["error"]) == "damaged"


def test_correctors(either):
    assert either["corrector"]("蓝球比赛") == zhlm.correct("蓝球比赛")
    assert either["ocr"].suggest("己经", 0, 1) == zhlm.Corrector(channel="ocr").suggest("己经", 0, 1)
    assert either["rules"]("蓝球比赛，帐号").text == "蓝球比赛，账号" and either["rules"].threshold == 0.4
    assert either["english"]("teh accomodation").text == "teh accommodation"
    edit = zhlm.Edit(2, 4, "帐号", "账号", 1.0, "replacement")
    assert either["correction"] == zhlm.Correction("我的帐号", "我的账号", [edit])
    assert either["suggestion"] == zhlm.Suggestion("篮", 0.5, 0.25)


def test_vocabularies_and_batches(either):
    assert either["vocab"][["<pad>", "我们", "研究"]] == [1, 2, 0]
    assert either["zipf"].top(1) == [("我们", 2)]
    batches = [either["loader"], zhlm.SeqDataLoader(1, 2, corpus="abcdefgh", seed=0)]
    old, new = ([(x.tolist(), y.tolist()) for x, y in loader] for loader in batches)
    assert old and old == new


def test_tokenizers(either):
    assert has_the_user_words(either["tokenizer"].lcut(TEXT)) and has_the_user_words(either["lcut"](TEXT))
    assert either["tokenizer"].FREQ["云栈平台"] and not either["unused tokenizer"].initialized


def test_functions(either):
    assert "segment" in either["functions"]
    assert all(function is getattr(zhlm, name) for name, function in either["functions"].items())


def test_what_only_format_1_had(first):
    assert str(first["explanation"]) == first["explanation as text"]
    assert first["tokenizer"].grain == first["unused tokenizer"].grain == "fine"


def test_what_format_2_added_to_models(second):
    assert second["coarse"].engine.grain == "coarse" and second["coarse"].tag("星禾")[0].tag == "PRODUCT"
    assert [token.tag for token in second["tagger"].tag("我们研究")] == ["X", "Y"]
    assert second["adapted"]("他正在使用星和系统。").text == "他正在使用星禾系统。"
    assert second["adapted english"]("start a zorbaltt").text == "start a zorblatt"
    assert not second["ignoring"]("我的帐号").edits


def test_what_format_2_added_to_results(second):
    assert second["token"] == zhlm.Token("北京", "ns", 0, 2) and second["keyword"] == zhlm.Keyword("云栈", 0.5)
    assert second["reading"] == zhlm.Reading("你好", -2.5) and second["new word"] == zhlm.NewWord("云栈", 3, 0.5)
    finding = second["finding"]
    assert astuple(finding)[:4] == (3, 4, "帐号", "账号") and finding.context.before == "请输入"
    assert finding.fix == "safe" and not finding.warning


def test_what_format_2_added_to_jieba(second):
    assert tuple(second["pair"]) == ("我", "r") and second["tokenizer"].grain == "coarse"
    assert str(second["pos tokenizer"].lcut("星禾")[0]) == "星禾/nz" and second["pos tokenizer"].FREQ["星禾"] == 7
    assert second["own dictionary"].lcut("我们研究") == ["我们研", "究"]
    assert second["tfidf"].idf_freq["云栈"] == 9 and "研究" not in second["tfidf"].extract_tags("我们研究")
    assert second["textrank"].span == 3


def test_new_pickles_name_no_internal_module():
    class Listing(pickle.Unpickler):
        def find_class(self, module, name):
            names.add((module, name))
            return super().find_class(module, name)

    names, objects = set(), loaded(1, 5, False) | loaded(2, 5, False)
    objects["functions"] = [getattr(zhlm, name) for name in zhlm.__all__ if name.islower()]
    terms = zhlm.Terms(["云栈平台"])
    objects |= {"terms": zhlm.Corrector(terms=terms), "match": terms.lookup("云站平台"), "idf": analyse.TFIDF()}
    assert objects["match"] and objects["idf"].idf_freq
    Listing(io.BytesIO(pickle.dumps(objects))).load()
    of_jieba = {f"zhlm.compat.jieba.{name}" for name in ("posseg", "analyse.tfidf", "analyse.textrank")}
    own = {(module, name) for module, name in names if module.startswith("zhlm.") and module not in of_jieba}
    assert own == {("zhlm.pickling", "restore")}


def test_the_names_in_new_pickles_are_kept():
    """A name may be added to this list, but never changed: users' pickles hold them."""
    kept = "BundledTable Comparison Container Context Dictionary Edge Explanation Row Rules Segmentation SegmenterModel"
    for name in [*kept.split(), "TokenScore", "Tokenizer", "Zipf", "bundled", "bundled SegmenterModel"]:
        assert callable(pickling.named(name))


class OwnSegmenter(zhlm.Segmenter):
    pass


class Vocab(zhlm.Vocab):
    pass


@dataclass(frozen=True)
class Noted(zhlm.Keyword):
    note: str = ""


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda own: pickle.loads(pickle.dumps(own))])
def test_a_subclass_stays_itself(duplicate):
    segmenter, vocab, noted = duplicate([OwnSegmenter(words=["云栈平台"]), Vocab(["a"]), Noted("云栈", 0.5, "ours")])
    assert type(segmenter) is OwnSegmenter and "云栈平台" in segmenter(TEXT)
    assert type(vocab) is Vocab and vocab["a"] == 1
    assert noted == Noted("云栈", 0.5, "ours")
