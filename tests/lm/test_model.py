import math
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.samples import babble, odd_text
from zhlm import NgramModel

corpora = st.lists(st.lists(st.sampled_from("abcd"), max_size=6), min_size=1, max_size=8)
contexts = st.lists(st.sampled_from([*"abcd", "<s>", "new"]), max_size=4)


def total(model, context):
    return math.fsum(model.prob(token, context) for token in model.vocabulary)


@pytest.fixture(scope="module")
def model():
    return NgramModel.train(babble(3000), 3)


@given(corpora, st.integers(1, 4), st.sampled_from(["kneser-ney", "add-k"]), st.floats(0.001, 5), contexts)
def test_smoothed_distributions_sum_to_one(sentences, order, smoothing, k, context):
    assert total(NgramModel.train(sentences, order, smoothing, k), context) == pytest.approx(1, abs=1e-9)


@given(corpora, st.sampled_from([0, 0.5, 1]))
def test_add_k_follows_its_formula(sentences, k):
    model = NgramModel.train(sentences, 2, "add-k" if k else "mle", k)
    pairs = Counter(pair for s in sentences for pair in zip(["<s>", *s], [*s, "</s>"], strict=True))
    for before in {before for before, _ in pairs}:
        seen = sum(count for pair, count in pairs.items() if pair[0] == before)
        for token in model.vocabulary:
            expected = (pairs[before, token] + k) / (seen + k * len(model.vocabulary))
            assert model.prob(token, [before]) == pytest.approx(expected)


def test_kneser_ney_prefers_a_word_of_many_contexts():
    model = NgramModel.train([["san", "francisco"]] * 9 + [[a, "glasses"] for a in "abc"] + [["x", "y"]])
    assert model.prob("glasses", ["x"]) > model.prob("francisco", ["x"])


@pytest.mark.parametrize("sentences", [["今天 学习", "明天 休息", "今天 休息"], list("abcdef"), ["a b c"] * 50, [""]])
def test_tiny_and_odd_corpora(sentences):
    model = NgramModel.train(sentences, 5, token="word")
    assert total(model, ["<s>"]) == pytest.approx(1)
    assert model.perplexity(sentences) < model.perplexity(["q r s"]) < math.inf


def test_every_way_to_score_agrees(model):
    sentences = [*babble(50, seed=1), ["w1", "unseen", "w2"] * 200, []]
    chained = [sum(model.logprob(token, ["<s>", *s[:i]]) for i, token in enumerate([*s, "</s>"])) for s in sentences]
    assert [model.score(s) for s in sentences] == pytest.approx(chained)
    assert model.score_batch(map(" ".join, sentences), 2) == pytest.approx(chained)
    assert [sum(t.logprob for t in model.token_scores(s)) for s in sentences] == pytest.approx(chained)
    assert model.perplexity(sentences) == pytest.approx(10 ** (-sum(chained) / sum(len(s) + 1 for s in sentences)))
    first = model.token_scores(["unseen"])[0]
    assert first.unknown and first.surprisal == pytest.approx(-math.log2(10**first.logprob))


def test_save_load_and_pickle(model, tmp_path):
    model.save(tmp_path / "m")
    for copy in (NgramModel.load(tmp_path / "m"), pickle.loads(pickle.dumps(model))):
        assert copy.score_batch(babble(20, 1)) == model.score_batch(babble(20, 1))


def test_predict_and_generate(model):
    best = max(model.vocabulary[1:], key=lambda token: model.prob(token, ["<s>", "w0"]))
    assert model.predict(["<s>", "w0"], 1) == [(best, pytest.approx(model.prob(best, ["<s>", "w0"])))]
    first = model.predict(["<s>"], 1)[0][0]
    assert model.generate(length=1, temperature=0) == model.generate(length=1, top_k=1) == [first]
    assert model.generate(length=9, seed=3) == model.generate(length=9, seed=3)
    drawn = Counter(tuple(NgramModel.train(["a"] * 3 + ["b"], 2, "mle").generate(seed=n)) for n in range(200))
    assert drawn["a",] == pytest.approx(150, abs=20) and drawn["b",] == 200 - drawn["a",]


@given(st.lists(odd_text, min_size=1, max_size=4).filter(lambda ls: "".join(ls).strip()), odd_text, st.booleans())
def test_a_str_scores_as_its_tokens(lines, other, by_word):
    token, split = ("word", str.split) if by_word else ("char", lambda line: list("".join(line.split())))
    model, texts = NgramModel.train(lines, 3, token=token), [*lines, other, "<s> a\u3000</s>"]
    assert model.score_batch(texts, 2) == [model.score(split(text)) for text in texts] == list(map(model.score, texts))


def test_rank():
    model = NgramModel.train(["it is hard to recognize speech", "we sat on a beach"], token="word")
    assert model.rank(["to wreck a nice beach", "to recognize speech"])[0][0] == "to recognize speech"


@pytest.mark.parametrize("kind", ["word", "char"])
def test_the_bundled_models(kind):
    model = NgramModel.default(kind)
    assert model.score("今天学习比较枯燥") > model.score("今天枯燥比较学习")
    assert model.score("我想吃苹果") > model.score("我想吃坦克")
    assert model.score("我想吃蘋果") == model.score("我想吃苹果")


def test_shrinking_keeps_a_distribution_and_costs_a_little(model):
    held_out, size = babble(300, seed=1), sum(model.sizes) // 2
    by_entropy, by_count = model.prune(size), NgramModel.train(babble(3000), 3, prune=(0, 1))
    assert 0.95 * size < sum(by_entropy.sizes) <= size and sum(by_count.sizes) < size
    for small in (by_entropy, by_count):
        assert total(small, ["<s>", "w0"]) == pytest.approx(1, abs=1e-5)
        assert small.perplexity(held_out) < 1.15 * model.perplexity(held_out)
    assert model.quantize().perplexity(held_out) == pytest.approx(model.perplexity(held_out), rel=0.005)


def test_mixing(model):
    other = NgramModel.train([[word.upper() for word in s] for s in babble(500)], 2)
    mixed = NgramModel.mix([model, other], [3, 1])
    assert mixed.prob("w0", ["<s>"]) == pytest.approx(0.75 * model.prob("w0", ["<s>"]), rel=1e-5)
    assert total(mixed, ["w0"]) == pytest.approx(1, abs=1e-5)
    held_out = babble(160, 1) + [[word.upper() for word in s] for s in babble(40, 2)]
    assert NgramModel.fit_weights([model, other], held_out) == pytest.approx([0.8, 0.2], abs=0.05)


def test_compare_models():
    table = zhlm.compare_models(iter(babble(2000)), babble(200, 1), orders=[2], ks=[1, 0.01])
    mle, laplace, add_k, kneser_ney = (row.perplexity for row in table)
    assert mle == math.inf and kneser_ney < add_k < laplace
    assert 0 < table[0].unknown_rate < 0.2 and f"{kneser_ney:.2f}" in str(table)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"order": 0}, ValueError, "from 1 to 32"),
        ({"order": 33}, ValueError, "from 1 to 32"),
        ({"smoothing": "katz"}, ValueError, "'kneser-ney', 'add-k', 'mle'"),
        ({"smoothing": "add-k", "k": 0}, ValueError, "above 0"),
        ({"memory": "lots"}, ValueError, "512M"),
        ({"prune": (1, 0)}, ValueError, "start at 0"),
        ({"sentences": []}, ValueError, "no sentences"),
        ({"sentences": "text"}, TypeError, "not str"),
        ({"sentences": [[1]]}, TypeError, "must be str"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        NgramModel.train(**{"sentences": [["a"]], **arguments})


def test_words_and_characters_do_not_mix():
    models = [zhlm.NgramModel.train(["今天 学习"], token=token) for token in ("word", "char")]
    with pytest.raises(ValueError, match="characters cannot be mixed"):
        zhlm.NgramModel.mix(models, [1, 1])
    with pytest.raises(ValueError, match="characters cannot be mixed"):
        zhlm.NgramModel.fit_weights(models, ["今天"])


def test_the_limit_on_a_text_holds():
    model, text = zhlm.NgramModel.train(["ab"]), "a" * 50_000_001
    for call in (model.score, model.token_scores, model.predict, model.generate):
        with pytest.raises(ValueError, match="the limit is 50,000,000"):
            call(text)
    for call in (model.score_batch, model.perplexity, model.rank, zhlm.NgramModel.train):
        with pytest.raises(ValueError, match="the limit is 50,000,000"):
            call([text])


def test_radicals_are_read_as_characters_unless_the_model_has_learned_them():
    radicals, characters = "使⽤⼈⼯智能\uf900\U0002f800", "使用人工智能豈丽"
    for model in (zhlm.NgramModel.default("char"), zhlm.NgramModel.train([characters])):
        assert model.score(radicals) == pytest.approx(model.score(list(radicals))) == model.score(characters)
    both = zhlm.NgramModel.train(["⼈", "人", "人"])
    assert both.score("⼈") == pytest.approx(both.score(["⼈"])) != both.score("人")
