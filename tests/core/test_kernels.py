"""The corrector's numeric kernels against plain references."""

from itertools import pairwise

import numpy as np
import pytest

import zhlm
from zhlm._core.base.trees import Forest
from zhlm._core.correct import features
from zhlm._core.correct.network import FADING, NOTHING, REACH, SIDE, TOPIC
from zhlm.correction.forests import perceptron
from zhlm.correction.zh.model import default, knowledge
from zhlm.io.container import bundled, unpack_strings


def weights(arrays, name):
    steps = np.asarray(arrays[f"{name}.step"])[:, None]
    return np.asarray(arrays[name]).view(np.int8).reshape(len(steps), -1) * steps


def test_the_forest_walks_its_trees():
    rng = np.random.default_rng(0)
    child = np.concatenate(
        [np.where(tree < 0, -1, tree + 5 * n) for n, tree in enumerate([np.array([1, -1, 3, -1, -1])] * 16)]
    )
    feature, value, roots = rng.integers(0, 4, 80), rng.normal(size=80).astype("f"), np.arange(0, 80, 5)
    forest = Forest(roots.astype("i"), feature.astype("i"), value, child.astype("i"), 2)

    def leaf(node, x):
        return value[node] if child[node] < 0 else leaf(child[node] + (x[feature[node]] > value[node]), x)

    for x in rng.normal(size=(50, 4)).astype("f"):
        assert forest(x) == pytest.approx(sum(leaf(root, x) for root in roots), abs=1e-5)


def test_a_candidates_gain_is_the_change_in_the_sentences_score():
    model, characters = default("learned"), zhlm.NgramModel(bundled("corrector"), "lm.")
    text = "蓝球比赛中我们去图书书馆，迫不待地决解问题"

    def score(sentence):
        return sum(token.logprob for token in characters.token_scores(sentence)[:-1])

    candidates = model.unscreened.listed(model.unscreened.propose(text, None, 0))
    assert len({found.operation for found in candidates}) >= 4
    for c in candidates:
        assert c.gain == pytest.approx(score(text[: c.start] + c.right + text[c.end :]) - score(text), abs=1e-3)


@pytest.mark.parametrize(("start", "end"), [(1, 2), (4, 5), (4, 4), (4, 6), (22, 23)])
def test_the_network_against_its_formula(start, end):
    known, arrays = knowledge(), bundled("network").arrays
    ids, size = (
        [1, *(known.characters.index[c] for c in "数据保存在本地磁盘，重新启动以后也不会丢失。")],
        len(known.characters.tokens),
    )
    table, first, second = weights(arrays, "table"), arrays["pairs.first"], arrays["pairs.second"]

    def pair(a, b):
        seconds = list(second[first[a] : first[a + 1]])
        return table[2 * size + (1 + first[a] + seconds.index(b) if b in seconds else 0)]

    before, after = [*ids[:start][::-1], *[1] * REACH], [*ids[end:], *[1] * (REACH + 1)]
    pairs = [pair(before[k + 1], before[k]) for k in range(REACH)], [pair(after[k], after[k + 1]) for k in range(REACH)]
    near = [table[side[k]] + own[k] for side, own in zip((before, after), pairs, strict=True) for k in range(SIDE)]
    topics = [sum(TOPIC * FADING**k * vector for k, vector in enumerate(own[SIDE:])) for own in pairs]

    def layer(name, values):
        return weights(arrays, name) @ values + arrays[f"{name}.bias"]

    hidden = layer("1", layer("0", np.concatenate(near + topics)).clip(0)).clip(0)
    queries = layer("3", hidden + layer("2", hidden).clip(0))

    def score(filler):
        own = pair(*filler) if len(filler) == 2 else table[size + [*filler, NOTHING][0]]
        row = [before[0], *filler, after[0]]
        return np.concatenate([own, pair(*row[:2]), pair(*row[-2:])]) @ queries / np.log(10)

    fillers = [[], *([i] for i in ids[1:]), *map(list, pairwise(ids[1:]))]
    assert known.network(np.array(ids, np.int32), start, end, fillers) == pytest.approx(
        list(map(score, fillers)), abs=0.02
    )


def test_the_perceptron_against_its_formula():
    (settings, arrays), names = bundled("ranker").part("learned.perceptron."), features.names()
    low, high, mean, scale = np.asarray(arrays["inputs"]).reshape(-1, 4).T
    described = default("learned").ranking.propose("蓝球比赛中我们去图书书馆，迫不待地决解问题", None, 0).features()
    rows = np.frombuffer(described, np.float32).reshape(-1, len(names))
    values = (rows[:, [names.index(name) for name in settings["features"]]].clip(low, high) - mean) * scale
    for layer in "01":
        values = np.maximum(values @ weights(arrays, layer)[:, : values.shape[1]].T + arrays[f"{layer}.bias"], 0)
    *output, bias = arrays["output"]
    assert len(rows) > 3
    assert list(map(perceptron(settings, arrays, names), rows)) == pytest.approx(values @ output + bias, abs=0.01)


@pytest.mark.parametrize("name", ["inputs", "0", "0.bias", "1.step", "output"])
def test_a_perceptron_with_a_short_array_is_refused(name):
    settings, arrays = bundled("ranker").part("learned.perceptron.")
    with pytest.raises(ValueError, match=r"shape|fit"):
        perceptron(settings, arrays | {name: np.array(arrays[name])[:-4]}, features.names())


def test_collocations_tell_homophones_apart_at_a_distance():
    rows = {word: row for row, word in enumerate(unpack_strings(bundled("associations").arrays["words"]))}

    def company(word, distant):
        return knowledge().collocations(rows[word], [rows[distant], -1, -1, -1, -1], [])["far"]

    assert company("登录", "密码") > company("登陆", "密码") and company("登陆", "台风") > company("登录", "台风")
    assert not any(knowledge().collocations(len(rows), [5] * 40, [-1, 2**31 - 1]).values())
