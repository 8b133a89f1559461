"""What the two forests know of an option. w is the written character, c the proposed one; logs are natural."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from zhlm.correction.neural.confusions import SHAPES, Confusions
from zhlm.correction.neural.options import Option, Place, Sentence
from zhlm.io.once import once
from zhlm.lm.model import NgramModel
from zhlm.text.characters import scanner

_PASS = {
    "written": "log p(w)",
    "meant": "log p(c)",
    "lead": "log p(c) - log p(w)",
    "odds": "the lead plus the channel",
    "best other": "log p of the likeliest character but w",
    "behind": "log p(c) less that",
    "entropy": "of the characters but w",
}
SCREEN = {
    **_PASS,
    "left": "log p of the character before",
    "right": "log p of the character after",
    "fluency": "the sentence's mean log p",
    "foreign": "the share of the sentence's tokens that are not Han",
    "length": "tokens in the sentence",
    "sound": "the pair's class of sound",
    "shape": "the pair's likeness of shape",
    "channel": "log p(w | c)",
    "times": "how often the training pairs have w for c",
    "error rate": "log of the share of w's uses that are wrong",
    "written frequency": "log of the share of w among the characters meant in the training pairs",
    "meant frequency": "the same for c",
    "particles": "whether w and c are both among 的地得",
    "pronouns": "whether both are among 他她它",
    "confidence": "the log-odds of the n-gram model's confidence",
    "rival confidence": "the greatest such of any option at the place",
    "parts": "characters that the candidate changes",
    "gain": "log10 of how much likelier the character model finds the text with c",
    "written word": "log10 p of the commonest word that holds w here",
    "meant word": "the same for c",
    "word gain": "the difference of those two",
    "written recurs": "how often w stands beside the same neighbour elsewhere in the line",
    "meant recurs": "the same for c",
}
JUDGE = {
    **SCREEN,
    **{f"masked {name}": f"with the place masked, {meaning}" for name, meaning in _PASS.items()},
    "both odds": "the mean of the two odds",
    "screen": "the first forest's log-odds",
    "over rivals": "that, less the best of the other options at the place",
    "over neighbours": "the same for options within two characters",
    "over sentence": "the same for the rest of the sentence",
}
_LEAST_CONFIDENCE = -7.0  # the log-odds of an option that the n-gram model did not give
_NO_WORD = -9.0
_NO_RIVAL = -7.0
_CONTEXT, _NEARBY = 6, 200  # characters on each side, for the character model and for recurrence


class Batch(NamedTuple):
    """Sentences as the masked model read them without masks: `table` has a row for each place."""

    sentences: Sequence[Sentence]
    places: Sequence[Place]
    table: Any


def screen_features(
    batch: Batch, options: Sequence[Option], confusions: Confusions, prior: NgramModel
) -> dict[str, Any]:
    """Return a column for each name in SCREEN. `prior` is the character model."""
    row, token, _, written = np.array(batch.places).T
    at, meant = np.array([(option.place, option.meant) for option in options]).T
    own = batch.table[np.arange(len(row)), written]
    lengths = np.array([len(sentence.piece.offsets) for sentence in batch.sentences])
    grid = np.zeros((len(lengths), lengths.max() + 2), np.float32)
    grid[row, token] = own
    counts = np.bincount(row, minlength=len(lengths))
    row, token, written = row[at], token[at], written[at]
    confidence = np.array([log_odds(option.candidate.confidence if option.candidate else 0) for option in options])
    rival = np.full(len(own), _LEAST_CONFIDENCE)
    np.maximum.at(rival, at, confidence)
    in_text = [
        _in_text(batch.sentences[place.row].passage.text, place.offset, confusions.characters[option.meant], prior)
        for option in options
        for place in [batch.places[option.place]]
    ]
    gain, written_word, meant_word, written_recurs, meant_recurs = np.array(in_text).T

    def among(characters: str) -> Any:
        columns = [confusions.columns[character] for character in characters]
        return np.isin(written, columns) & np.isin(meant, columns)

    return _of_pass(batch.table[at], written, meant, confusions) | {
        "left": grid[row, token - 1],
        "right": grid[row, token + 1],
        "fluency": np.bincount([place.row for place in batch.places], own)[row] / counts[row],
        "foreign": 1 - np.array([_han_share(sentence) for sentence in batch.sentences])[row],
        "length": lengths[row],
        "sound": confusions.likeness[written, meant] // SHAPES,
        "shape": confusions.likeness[written, meant] % SHAPES,
        "channel": confusions.channel(written, meant),
        "times": confusions.times(written, meant),
        "error rate": confusions.error_rate[written],
        "written frequency": confusions.frequency[written],
        "meant frequency": confusions.frequency[meant],
        "particles": among("的地得"),
        "pronouns": among("他她它"),
        "confidence": confidence,
        "rival confidence": rival[at],
        "parts": np.array([option.changes for option in options]),
        "gain": gain,
        "written word": written_word,
        "meant word": meant_word,
        "word gain": meant_word - written_word,
        "written recurs": written_recurs,
        "meant recurs": meant_recurs,
    }


def judge_features(
    batch: Batch, options: Sequence[Option], known: dict[str, Any], masked: Any, confusions: Confusions
) -> dict[str, Any]:
    """Return a column for each name in JUDGE. `known` has those of SCREEN and "screen"; `masked`, a row an option."""
    row, token, _, written = np.array([batch.places[option.place] for option in options]).T
    second = _of_pass(masked, written, np.array([option.meant for option in options]), confusions)
    apart = np.where(row[:, None] == row, abs(token[:, None] - token), -1)
    np.fill_diagonal(apart, -1)

    def over(others: Any) -> Any:
        return known["screen"] - np.where(others, known["screen"], _NO_RIVAL).max(1, initial=_NO_RIVAL)

    return (
        known
        | {f"masked {name}": column for name, column in second.items()}
        | {
            "both odds": (known["odds"] + second["odds"]) / 2,
            "over rivals": over(apart == 0),
            "over neighbours": over((apart > 0) & (apart <= 2)),
            "over sentence": over(apart > 2),
        }
    )


def _of_pass(table: Any, written: Any, meant: Any, confusions: Confusions) -> dict[str, Any]:
    rows = np.arange(len(table))
    own, new, others = table[rows, written], table[rows, meant], table.copy()
    others[rows, written] = -1e4
    best = others.max(1)
    others -= best[:, None]
    weights = np.exp(np.maximum(others, -40))
    total = weights.sum(1)
    return {
        "written": own,
        "meant": new,
        "lead": new - own,
        "odds": new - own + confusions.channel(written, meant),
        "best other": best,
        "behind": new - best,
        "entropy": np.log(total) - (weights * others).sum(1) / total,
    }


def log_odds(confidence: float) -> float:
    """Return the log-odds of a confidence, within bounds."""
    return max(math.log(max(confidence, 1e-9) / max(1 - confidence, 1e-4)), _LEAST_CONFIDENCE)


def _han_share(sentence: Sentence) -> float:
    text, offsets = sentence.passage.text, sentence.piece.offsets
    return sum("\u3400" <= text[offset] <= "\u9fff" for offset in offsets) / len(offsets)


def _in_text(text: str, offset: int, new: str, prior: NgramModel) -> tuple[float, float, float, int, int]:
    """Return the gain, the written and the meant word, and how often each recurs."""
    before, after = text[max(offset - _NEARBY, 0) : offset], text[offset + 1 : offset + _NEARBY]
    left, right = before[-_CONTEXT:], after[:_CONTEXT]

    def recurs(character: str) -> int:
        pairs = [pair for pair in (left[-1:] + character, character + right[:1]) if len(pair) == 2 and pair.isalpha()]
        return max((before.count(pair) + after.count(pair) for pair in pairs), default=0)

    gain = gain_of(text, offset, offset + 1, new, prior)
    return gain, word_at(left, text[offset], right), word_at(left, new, right), recurs(text[offset]), recurs(new)


def gain_of(text: str, start: int, end: int, right: str, prior: NgramModel) -> float:
    """Return log10 of how much likelier the character model finds the text with `right` in that span."""
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    return prior.score(before + right + after) - prior.score(before + text[start:end] + after)


def word_at(left: str, character: str, right: str) -> float:
    """Return log10 p of the commonest word of two or more characters that holds this one between those texts."""
    window, middle = scanner().fold(left[-3:] + character + right[:3]), len(left[-3:])
    spans = (window[i:j] for i in range(middle + 1) for j in range(max(middle + 1, i + 2), len(window) + 1))
    return max(map(word_logprob(), spans), default=_NO_WORD)


@once
def word_logprob() -> Callable[[str], float]:
    """Return what gives log10 p of a word in the bundled segmenter's model."""
    words = NgramModel.default("word")
    index, logprob = words.storage.index, lru_cache(2**16)(words.logprob)
    return lambda word: logprob(word) if word in index else _NO_WORD
