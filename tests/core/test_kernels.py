"""The corrector's numeric kernels against plain references."""

import numpy as np
import pytest

import zhlm
from zhlm._core.base.trees import Forest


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
    model, text = zhlm.Corrector()._engine.model, "蓝球比赛中我们去图书书馆，迫不待地决解问题"

    def score(sentence):
        return sum(token.logprob for token in model.characters.token_scores(sentence)[:-1])

    candidates = model.propose(text, None, 0)
    assert len({operation for _, _, _, operation, *_ in candidates}) >= 4
    for start, end, right, _, _, _, gain, _ in candidates:
        assert gain == pytest.approx(score(text[:start] + right + text[end:]) - score(text), abs=1e-3)
