import json
import math

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.samples import odd_text
from zhlm._core.base.trie import Trie
from zhlm._core.correct.collocations import SLOTS, Collocations
from zhlm._core.correct.vectors import SIDE, TOPIC, Vectors
from zhlm._core.pinyin.decoder import CODE_POINTS, Associations, Decoder, Lexicon
from zhlm.cli.commands.from_pinyin import command
from zhlm.pinyin import paths


def best(text, **options):
    return zhlm.from_pinyin(text, **options)[0].text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (form, "你好世界")
            for form in ("ni hao shi jie", "nihaoshijie", "NI HAO ShiJie", "nǐhǎo shìjiè", "ni3hao3 shi4jie4")
        ),
        ("ni\u030c ha\u030co", "你好"),
        ("ｎｉｈａｏ", "你好"),
        *((form, "绿色") for form in ("lv se", "lü se", "lu:4 se4", "LǛSÈ")),
        *((form, "战略") for form in ("zhan lve", "zhanlue", "zhanlüe")),
        *((form, "我在西安") for form in ("wo zai xi'an", "wozaixi’an", "wo zai xi an")),
        ("tiananmen", "天安门"),
        ("yin hang hang zhang", "银行行长"),
        ("qian long huang di", "乾隆皇帝"),
        ("ni hao, shi jie!", "你好,世界!"),
        ("wo you 3 ge ping guo", "我有3个苹果"),
        ("woyou3gepingguo", "我有3个苹果"),
        ("wo3 you3 12 ge4 ping2 guo3", "我有12个苹果"),
        ("woyongpythonxiedaima", "我用python写代码"),
        ("我 ai ni\nni hao", "我爱你\n你好"),
        ("da kai https://a.cn/ni", "打开https://a.cn/ni"),
        ("1\tni hao\tzai jian\t\tOK", "1\t你好\t再见\t\tOK"),
        ("wo xiang mai3 che", "我想买车"),
        ("wo yongPython", "我用Python"),
        ("  hello  world ni hao  x ", "  hello  world你好x "),
    ],
)
def test_pinyin_as_people_type_it(typed, meant):
    assert best(typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("yvan lai", "原来"),
        ("duei bu qi", "对不起"),
        *((form, "中国") for form in ("zhognguo", "zhomg guo", "zhon guo", "zhnog guo")),
        *((form, "你在哪儿") for form in ("ni zai nar", "nizainar", "ni3 zai4 nar3", "ni3 zai4 na3r")),
        ("womenquwanrba", "我们去玩儿吧"),
        ("xiao hair", "小孩儿"),
    ],
)
def test_slips_and_rhotic_syllables(typed, meant):
    assert best(typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((form, "我爱China") for form in ("wo ai China", "woaiChina")),
        ("lian jie database", "连接database"),
        ("diao yong API jie kou", "调用API接口"),
        ("wo shi manager", "我是manager"),
        ("fa e-mail gei wo", "发e-mail给我"),
        ("thank you", "thank you"),
        ("yong Python he Java", "用Python和Java"),
        ("women zai Shanghai", "我们在上海"),
        ("name", "那么"),
        ("wo xi huan Taiwan", "我喜欢台湾"),
    ],
)
def test_context_tells_english_from_pinyin(typed, meant):
    assert best(typed) == meant


@pytest.mark.parametrize("text", ["", "  ", "hello world", "hostname, GitHub 2.0", "Привет 😀", "\ud800", "中文"])
def test_what_is_no_syllable_passes_through(text):
    assert best(text) == text


def test_tones_choose():
    assert (best("wo3 xiang3 mai3 che1"), best("wo3 xiang3 mai4 che1")) == ("我想买车", "我想卖车")


def test_spaced_syllables_give_a_character_each():
    assert all(len(reading.text) == 2 for reading in zhlm.from_pinyin("qu xian", 50))


def test_fuzzy_sounds_are_optional():
    assert best("zong guo ren ming", fuzzy=True) == "中国人民" != best("zong guo ren ming")
    assert best("liu lai", fuzzy=True) == "牛奶"


def test_user_words_win_under_any_reading_and_are_not_kept():
    assert best("wo jiao shan yun zhan", words=["单昀湛"]) == "我叫单昀湛" != best("wo jiao shan yun zhan")
    assert best("women hen hao", words=["Women"]) == "women很好"


@pytest.mark.parametrize("typed", ["shi", "shishi", "jin tian tian qi hen hao, wo men qu gong yuan ba"])
def test_n_best_are_distinct_and_in_order(typed):
    found = zhlm.from_pinyin(typed, 30)
    assert len({reading.text for reading in found}) == 30 and found[0] == zhlm.from_pinyin(typed)[0]
    assert [r.score for r in found] == sorted((r.score for r in found), reverse=True)


@given(st.one_of(odd_text, st.text("aeinghrzxuü'13 ,ǎ:NA\t", max_size=20)), st.booleans())
def test_any_text_has_a_reading(text, fuzzy):
    found = zhlm.from_pinyin(text, 2, fuzzy=fuzzy)
    assert found and math.isfinite(found[0].score) and all(found[0].text.count(c) == text.count(c) for c in "\n\t")


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"text": b"ni"}, TypeError),
        ({"n": 0}, ValueError),
        ({"words": "你好"}, TypeError),
        ({"words": [[]]}, TypeError),
    ],
)
def test_bad_arguments_are_named(arguments, error):
    with pytest.raises(error, match="must be"):
        zhlm.from_pinyin(**{"text": "ni", **arguments})


ENTRIES = [("甲", "a"), ("乙", "a"), ("丙", "b"), ("甲丙", "ab"), ("丙乙", "ba"), ("乙乙", "aa")]
LINES = [["甲", "丙乙"], ["甲丙", "，", "乙"], ["乙乙", "丙", "甲", "甲丙"]]


def splits(key):
    if not key:
        yield []
    for text, own in ENTRIES:
        if key.startswith(own):
            yield from ([text, *rest] for rest in splits(key[len(own) :]))


def decode(key, **weights_of_company):
    """Return each sentence's score by the decoder, and a plain function that scores a path of words."""
    words = zhlm.NgramModel.train(LINES, 2, token="word")
    characters = zhlm.NgramModel.train(map("".join, LINES), 3, token="char")
    ids = memoryview(bytearray(2 * CODE_POINTS)).cast("H")
    for character in "甲乙丙":
        ids[ord(character)] = characters.storage.id(character)
    texts, keys = map(list, zip(*ENTRIES, strict=True))
    lexicon, none = Lexicon(texts, keys, [words.storage.id(t) for t in texts], [0.0] * 6), Lexicon([], [], [], [])
    weights = {"share": 0.3, "bonus": -0.1, "pause": -1000, "user_logprob": 0, "rare_tone": 0, "wrong_tone": 0}
    size, random = words.storage.store.size, np.random.default_rng(0)
    rows = np.arange(size, dtype=np.int32) * 10
    values = random.integers(-7, 8, (10 * size, TOPIC + 2 * SIDE), np.int8)
    collocations = Collocations(np.zeros((1, SLOTS), np.uint16), random.uniform(1, 3, (10 * size, 3)).astype("f"))
    company = Associations(Vectors(Trie(1), values), collocations, rows, **weights_of_company)
    stores = words.storage.store, characters.storage.store
    decoder = Decoder(*stores, company, lexicon, ids, bytes(CODE_POINTS), 0, 0, **weights)
    ends, arcs = decoder([(i, i + 1, ord(c), 0, 0.0) for i, c in enumerate(key)], none, none, 200, 100, True)

    def score(path):
        total = 0.7 * words.score(path) + 0.3 * characters.score("".join(path)) - 0.1 * len(path)
        own = [rows[words.storage.id(word)] for word in path]
        for i in range(1, len(own)):
            met = collocations(own[i], own[:i], [])
            product = values[own[i - 1], TOPIC:-SIDE].astype(int) @ values[own[i], -SIDE:]
            total += np.dot([*weights_of_company.values()], [product, met["before"], met["far"]])
        return total

    return dict(paths.sentences(ends, arcs, [texts, [], [], [""]])), score


@given(st.text("ab", min_size=1, max_size=4))
def test_a_wide_beam_agrees_with_trying_every_path(key):
    found, score = decode(key, adjacent=0.01, near=0, far=0)
    expected = {"".join(path): score(path) for path in sorted(splits(key), key=score)}
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("key", ["bbb", "abab", "baabb"])
def test_collocations_count_along_the_best_path(key):
    found, score = decode(key, adjacent=0.01, near=0.2, far=0.4)
    text, best_score = next(iter(found.items()))
    assert any(score(path) == pytest.approx(best_score) for path in splits(key) if "".join(path) == text)


def test_the_command(tmp_path):
    (tmp_path / "names.txt").write_bytes("李昀湛\r\n王小明\r\n欧阳修\r\n".encode("utf-8-sig"))
    (tmp_path / "in.txt").write_text("li yun zhan\n\nzong guo\n")
    done = CliRunner().invoke(command, [str(tmp_path / "in.txt"), "--words", str(tmp_path / "names.txt"), "--fuzzy"])
    assert done.stdout == "李昀湛\n\n中国\n"
    readings = json.loads(CliRunner().invoke(command, ["--text", "xi'an", "-n", "3", "--json"]).stdout)["readings"]
    assert len(readings) == 3 and readings[0]["text"] == "西安"


def test_accuracy(data):
    pairs = [line.split("\t") for line in (data / "pinyin/thchs30.test.tsv").read_text("utf-8").splitlines()]
    right = sum(a == b for typed, meant in pairs for a, b in zip(best(typed), meant, strict=True))
    assert right / sum(len(meant) for _, meant in pairs) >= 0.83
