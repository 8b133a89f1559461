"""The corrector's numeric kernels against plain references."""

import numpy as np
import pytest

import zhlm
from zhlm._core.base.trees import Forest
from zhlm._core.correct.network import SIDE
from zhlm.correction.zh.model import default, knowledge
from zhlm.io.container import bundled, unpack_strings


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

    candidates = model.propose(text, None, 0)
    assert len({found.operation for found in candidates}) >= 4
    for c in candidates:
        assert c.gain == pytest.approx(score(text[: c.start] + c.right + text[c.end :]) - score(text), abs=1e-3)


@pytest.mark.parametrize(("start", "end"), [(1, 2), (4, 5), (4, 4), (9, 10)])
def test_the_network_against_its_formula(start, end):
    known, arrays = knowledge(), bundled("corrector").part("network.")[1]
    ids = [1, *(known.characters.index[c] for c in "数据保存在本地磁盘")]
    rows = {key: i for i, key in enumerate(unpack_strings(arrays["pairs.ids"]))}

    def matrix(name):
        steps = np.asarray(arrays[f"{name}.step"])[:, None]
        return np.asarray(arrays[name]).view(np.int8).reshape(len(steps), -1) * steps

    padded = [1] * SIDE + ids + [1] * (SIDE + 1)
    places = [(SIDE + start - 1 - k, -1) for k in range(SIDE)] + [(SIDE + end + k, 0) for k in range(SIDE)]
    pairs = [rows.get(chr(padded[i + side]) + chr(padded[i + side + 1]), 0) for i, side in places]
    values = (matrix("characters")[[padded[i] for i, _ in places]] + matrix("pairs")[pairs]).reshape(-1)
    for layer in "012":
        values = np.maximum(matrix(layer) @ values + arrays[f"{layer}.bias"], -np.inf if layer == "2" else 0)
    expected = (matrix("choices") @ values + arrays["choices.bias"])[:200] / np.log(10)
    assert known.network(np.array(ids, np.int32), start, end, range(200)) == pytest.approx(expected, abs=0.01)
