"""The lattice's tables and its pruning, each against a plain reference."""

import random
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from zhlm._core.segment.bigrams import Bigrams
from zhlm._core.segment.pruning import states
from zhlm._core.segment.tags import ALONE, TRANSITIONS, UNSEEN, B, E, S, TagModel, build_table

JOINS, AFTER_SPACE = 2, 8  # flags of a unit
CLOSED, OPEN, FORCED = range(3)


def plain_states(costs, flags, beam):
    """Settle each boundary by the cheapest tagging with a cut there, and the cheapest without."""
    n = len(flags)
    steps = [
        {
            (left, right): cost
            for (left, right), cost in zip(TRANSITIONS, costs[8 * i :], strict=False)
            if left in (E, S) or (i < n and not flags[i] & AFTER_SPACE)
        }
        for i in range(n + 1)
    ]
    before, after = [{S: 0}], [{S: 0}]
    for step, back in zip(steps, reversed(steps), strict=True):
        before.append(
            {t: min([inf, *(before[-1].get(a, inf) + step[a, b] for a, b in step if b == t)]) for t in range(4)}
        )
        after.append(
            {t: min([inf, *(after[-1].get(b, inf) + back[a, b] for a, b in back if a == t)]) for t in range(4)}
        )
    found = [FORCED] * (n + 1)
    for i in range(1, n):
        totals = {pair: before[i][pair[0]] + cost + after[n - i][pair[1]] for pair, cost in steps[i].items()}
        cut = min(total for (_, right), total in totals.items() if right in (B, S))
        joined = min([inf, *(total for (_, right), total in totals.items() if right not in (B, S))])
        closes = cut - joined > beam and flags[i - 1] & flags[i] & JOINS
        found[i] = FORCED if joined - cut > beam else CLOSED if closes else OPEN
    return found


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_pruning(plain, seed):
    chance = random.Random(seed)
    kinds = [JOINS] * 6 + [0] + [JOINS | AFTER_SPACE] * (seed % 2)
    flags = bytes(chance.choices(kinds, k=[1, 2, 30, 400][seed // 3]))
    costs = bytes(chance.choices(range(200 * (seed % 3 == 0), 256), k=8 * len(flags) + 8))
    for beam in (0, 30, 8000):
        assert states(costs, flags, beam, plain) == plain_states(costs, flags, beam)


symbols = st.sampled_from([*range(1, 30), UNSEEN])
keys = st.builds(lambda left, right: left << 16 | right, symbols, symbols | st.just(ALONE))


@given(st.lists(st.tuples(keys, st.binary(min_size=8, max_size=8)), min_size=1), symbols, symbols)
def test_the_tag_table_finds_its_pairs_and_backs_off_for_others(rows, left, right):
    costs = np.frombuffer(b"".join(row for _, row in rows), np.uint8).reshape(-1, 8)
    table, held = TagModel(*build_table(np.array([key for key, _ in rows], np.uint32), costs)), dict(reversed(rows))
    assert {key: table.lookup(key) for key in table.keys()} == held  # noqa: SIM118
    first, second = (held.get(s << 16 | ALONE, held.get(UNSEEN << 16 | ALONE, bytes(8))) for s in (left, right))
    backed_off = bytes(min(first[a] + second[4 + b], 255) for a, b in TRANSITIONS)
    assert table.lookup(left << 16 | right) == held.get(left << 16 | right, backed_off)


def test_guided_bigrams_are_the_models_own():
    model, chance = zhlm.NgramModel.default("word"), random.Random(0)
    bigrams, tokens = Bigrams(model.storage.store), model.storage.tokens
    ids = [0, 2, len(tokens) - 1, *(int(len(tokens) ** chance.random()) + 2 for _ in range(120))]
    ids = [i for i in ids if i < len(tokens) and model.storage.id(tokens[i]) == i]
    for before in [1, *ids]:
        assert [bigrams(before, i) for i in ids] == [model.logprob(tokens[i], [tokens[before]]) for i in ids]
