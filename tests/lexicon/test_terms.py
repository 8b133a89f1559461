import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from zhlm.lexicon.sounds import sounds

WORDS = [
    "阿莫西林胶囊", "阿莫西林", "阿奇霉素", "复方布洛芬片", "长沙银行", "西安", "绿茶", "维生素C", "iPhone 15 Pro",
    "Café",
]  # fmt: skip
LETTERS = "蓝篮南球求比"  # lan, lan, nan, qiu, qiu, bi
STRINGS = st.text(LETTERS, min_size=1, max_size=7)


@pytest.fixture(scope="module")
def terms():
    return zhlm.Terms(WORDS)


@pytest.mark.parametrize(
    ("term", "queries"),
    [
        ("阿莫西林胶囊", "啊莫西淋胶囊 阿莫林西胶囊 阿莫西林的胶囊 阿莫西胶囊 阿莫西林软囊"),
        ("阿莫西林胶囊", "amoxilinjiaonang amxljn 阿莫xilin胶n"),
        ("阿莫西林", "阿莫西 amoxilin amoxiling amoxinin amoxlin āmòxīlín a'mo'xi'lin 阿-莫西林"),
        ("复方布洛芬片", "布洛芬 buluofen 複方布洛芬"),
        ("长沙银行", "changshayinhang cangsayinghang chshyh csyh 常沙银航"),
        ("西安", "xian 希安"),
        ("绿茶", "lvcha lücha lucha"),
        ("维生素C", "weishengsuc 维生素ｃ wssc"),
        ("iPhone 15 Pro", "iphone15pro iphnoe15 ipone15pro"),
    ],
)  # fmt: skip
def test_the_term_comes_first(terms, term, queries):
    assert {query: terms.lookup(query)[0].text for query in queries.split()} == dict.fromkeys(queries.split(), term)


def test_scores_fall_with_the_slips(terms):
    assert terms.lookup(" CAFE ") == [zhlm.Match("Café", 1.0)]
    assert [(m.text, m.score) for m in terms.lookup("阿莫西淋")] == [
        ("阿莫西林", 1 - 25 / 400),
        ("阿莫西林胶囊", 1 - 55 / 400),
    ]
    assert len(terms.lookup("阿莫西淋", 1)) == 1


@pytest.mark.parametrize("query", ["", " ", "，", "今天天气", "西红柿", "zzzz", "\ud800"])
def test_nothing_near_gives_nothing(terms, query):
    assert terms.lookup(query) == [] == zhlm.Terms([]).lookup(query)


def test_equals_keep_the_order_of_the_list():
    assert [match.text for match in zhlm.Terms(["王玮", "王伟", "王玮"]).lookup("wangwei")] == ["王玮", "王伟"]


def test_a_term_is_found_among_many_that_sound_the_same():
    rng = random.Random(0)
    words = ["".join(rng.choices("一衣医依伊壹", k=5)) for _ in range(3000)]
    terms = zhlm.Terms(words)
    assert [terms.lookup(word, 1)[0].text for word in words[::100]] == words[::100]


def test_files_pickles_and_threads(terms, tmp_path):
    (tmp_path / "terms.txt").write_text("阿莫西林胶囊\t12\r\n\r\n复方布洛芬片\t3\r\n", "gbk")
    assert list(zhlm.Terms(tmp_path / "terms.txt")) == ["阿莫西林胶囊", "复方布洛芬片"]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(terms)).lookup, WORDS)) == list(map(terms.lookup, WORDS))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: zhlm.Terms(None), TypeError, "words must be a list"),
        (lambda: zhlm.Terms(["好", 1.5]), TypeError, "a word must be a str"),
        (lambda: zhlm.Terms(["一\n二"]), ValueError, "one line"),
        (lambda: zhlm.Terms(["好"]).lookup("好", 0), ValueError, "n must be at least 1"),
        (lambda: zhlm.Terms(["好"]).lookup("好" * 1001), ValueError, "the limit is 1,000"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def plain_distance(typed, term):
    """The kernel's cost, for Han characters."""

    @cache
    def cost(a, b):
        if not a or not b:
            return 80 * len(a + b)
        ways = [80 + cost(a[1:], b), 80 + cost(a, b[1:])]
        ways.append((100, 45, 25, 0)[sounds().alike(a[0], b[0])] + cost(a[1:], b[1:]))
        return min(*ways, 60 + cost(a[2:], b[2:])) if len(a) > 1 and a[:2] == b[:2][::-1] else min(ways)

    n = len(term)
    return min(40 * (i > 0) + cost(typed, term[i:j]) + 30 * (j < n) for i in range(n + 1) for j in range(i, n + 1))


@given(STRINGS, STRINGS, st.integers(0, 600))
def test_distances_agree_with_the_plain_ones(typed, term, limit):
    assert sounds().distances(typed, [term], limit) == [min(plain_distance(typed, term), limit)]


def plainly_fits(span, term):
    n = len(term)
    if len(span) != n:
        long, short = sorted((span, term), key=len, reverse=True)
        inside = (span[0], span[-1]) == (term[0], term[-1])
        return len(short) > 2 and inside and any(long[:i] + long[i + 1 :] == short for i in range(len(long)))
    likeness = list(map(sounds().alike, span, term))
    swapped = any(span[:i] + span[i + 1] + span[i] + span[i + 2 :] == term for i in range(n - 1))
    one_slip = n > 2 and (swapped or likeness.count(3) == n - 1)
    return span == term or one_slip or (n > 1 and likeness.count(0) <= (n > 4))


@given(st.text(LETTERS, min_size=10, max_size=40), st.lists(STRINGS, min_size=5, max_size=20, unique=True))
def test_scanning_agrees_with_trying_every_span(text, words):
    spans = [(i, j) for i in range(len(text)) for j in range(i + 1, len(text) + 1)]
    expected = [(i, j, word) for i, j in spans for word in words if plainly_fits(text[i:j], word)]
    assert zhlm.Terms(words).scan(text) == expected
