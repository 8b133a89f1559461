"""The ranker's features against a plain reference. Logs are base 10."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import zhlm
from zhlm._core.correct import features
from zhlm._core.correct.network import PILOT
from zhlm._core.correct.prior import COST_STEPS
from zhlm.correction.zh.model import default
from zhlm.io.container import bundled

TEXTS = [
    "蓝球比赛中我们去图书书馆，迫不待地决解问题",
    "请先备份数具，在重新启动服务器，然后恢复数据",
    "政府出台了新的经济正侧",
]
NONE, NEARBY, LEXICON_SIDE, UNKNOWN = -20, 8, 4, -8


@cache
def characters():
    return zhlm.NgramModel(bundled("corrector"), "lm.")


def logprobs(text):
    return [token.logprob for token in characters().token_scores(text)[:-1]]


def ngrams(text, c):
    old, new = logprobs(text), logprobs(text[: c.start] + c.right + text[c.end :])
    after = c.start + len(c.right)
    around = range(max(c.start - NEARBY, 0), min(c.end + NEARBY, len(text)))
    return {
        "quick.gain": sum(new) - sum(old),
        "quick.posterior": sum(new) - sum(old) + c.channel,
        "quick.growth": len(new) - len(old),
        "quick.new.logprob": sum(new[c.start : after]),
        "quick.next.logprob": sum(new[after : after + 1]),
        "quick.rest.logprob": sum(new[after + 1 : after + characters().order - 1]),
        "quick.old.logprob": old[c.start],
        "quick.old_next.logprob": sum(old[c.start + 1 : c.start + 2]),
        "quick.previous_logprob": old[c.start - 1] if c.start else 0,
        "quick.nearby_logprob": sum(old[i] for i in around if not c.start <= i <= c.end) / max(len(around) - 2, 1),
        "quick.from_start": min(c.start + 1, 3),
        "quick.to_end": min(len(text) - c.end, 3),
    }


def rivals(c, others):
    def lead(chosen):
        return c.gain + c.channel - max((other.gain + other.channel for other in chosen), default=NONE)

    here = [other for other in others if other.start == c.start and (other.end, other.right) != (c.end, c.right)]
    nearby = [other for other in others if 0 < abs(other.start - c.start) <= 2]
    return {"quick.lead_here": lead(here), "quick.lead_nearby": lead(nearby), "quick.rivals": len(here)}


def echoes(text, c):
    elsewhere = [text[i] for i in range(len(text)) if not c.start <= i <= c.end]
    first = (c.right + text[c.end :])[:1]
    return {
        "quick.written_alone": min(elsewhere.count(text[c.start]), 2),
        "quick.meant_alone": min(elsewhere.count(first), 2),
    }


def reading(known, side, before, middle, after):
    """The likeliest way to cut a short window into the lexicon's words, and its longest word over the edit."""
    window, costs = before + middle + after, known.ranker.arrays["lexicon.cost"]
    spans = [(a, b) for a in range(len(window)) for b in range(a + 1, len(window) + 1)]
    words = {span: -costs[i] / COST_STEPS for span in spans if (i := known.lexicon.get(window[slice(*span)])) >= 0}
    best = [0.0]
    for end in range(1, len(window) + 1):
        best.append(max([best[-1] + UNKNOWN, *(best[a] + logprob for (a, b), logprob in words.items() if b == end)]))
    over = [(a, b) for a, b in words if b - a > 1 and a < len(before + middle) and b > len(before)]
    return {
        f"lexical.{side}.logprob": best[-1],
        f"lexical.{side}.likeliest": max((words[span] for span in over), default=NONE),
        f"lexical.{side}.longest": max((b - a for a, b in over), default=0),
    }


def network(known, text, c):
    ids, meant = [1, *(known.characters.index[x] for x in text)], [known.characters.index[x] for x in c.right]
    written, suits = known.network(
        np.array(ids, np.int32), c.start + 1, c.end + 1, [ids[c.start + 1 : c.end + 1], meant]
    )

    def bridge(filler):
        row = [text[c.start - 1] if c.start else "<s>", *filler, *text[c.end : c.end + 1]]
        return sum(np.log10(characters().prob(b, [a])) for a, b in pairwise(row))

    gain = suits - written + PILOT * (bridge(c.right) - bridge(text[c.start : c.end]))
    return {"slow.written_suits": written, "slow.meant_suits": suits, "slow.residual": suits - written}, gain


@pytest.mark.parametrize("text", TEXTS)
def test_features_against_the_reference(text):
    model = default("learned")
    every, proposals = (
        model.unscreened.listed(model.unscreened.propose(text, None, 0)),
        model.ranking.propose(text, None, 0),
    )
    passed = [c for c in model.ranking.listed(proposals) if not c.screened]
    rows = np.frombuffer(proposals.features(), np.float32).reshape(len(passed), -1)
    assert len(passed) >= 2
    for c, values in zip(passed, rows, strict=True):
        row = dict(zip(features.names(), values.tolist(), strict=True))
        before, after = text[: c.start][-LEXICON_SIDE:], text[c.end :][:LEXICON_SIDE]
        suits, gain = network(model.known, text, c)
        expected = ngrams(text, c) | rivals(c, every) | echoes(text, c) | suits
        expected |= reading(model.known, "written", before, text[c.start : c.end], after)
        expected |= reading(model.known, "meant", before, c.right, after)
        expected["lexical.gain"] = expected["lexical.meant.logprob"] - expected["lexical.written.logprob"]
        expected["slow.word_gain"] = row["slow.meant.bigrams"] - row["slow.written.bigrams"]
        expected["slow.fit_gain.company.total"] = (
            row["slow.meant.fit.company.total"] - row["slow.written.fit.company.total"]
        )
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=2e-3)
        assert row["slow.network_gain"] == pytest.approx(gain, abs=0.15)  # its bigrams are kept in single bytes
