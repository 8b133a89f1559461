"""What the forest knows of an edit that keeps the length. w is what is written, and c what is proposed.

Logs are natural. Where two characters change, a feature of one is the mean over both.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from zhlm.correction.neural.confusions import SHAPES, Confusions
from zhlm.correction.neural.detector import FAULTS
from zhlm.correction.neural.options import Option, Sentence
from zhlm.correction.neural.reading import MARKS, NONE, Reading
from zhlm.correction.protocols import Candidate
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
_RIVALS = {"rivals": "at the place", "neighbours": "within two characters", "sentence": "in the rest of the sentence"}
NAMES = {
    **MARKS,
    **{
        f"{name} {side}": f"of the token {side}, {meaning}"
        for side in ("before", "after")
        for name, meaning in MARKS.items()
    },
    **_PASS,
    **{f"masked {name}": f"with the place masked, {meaning}" for name, meaning in _PASS.items()},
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
    "parts": "characters that change",
    "whole channel": "log10 p(w | c) of the whole edit, by whichever model proposed it",
    "gain": "log10 of how much likelier the character model finds the text with c",
    "written word": "log10 p of the commonest word that holds w here",
    "meant word": "the same for c",
    "word gain": "the difference of those two",
    "written recurs": "how often w stands beside the same neighbour elsewhere in the line",
    "meant recurs": "the same for c",
    "whole odds": "the masked lead of all the characters, plus the whole channel",
    "blend": "a weighted sum of both passes' odds and the confidence",
    **{
        f"{score} over {name}": f"less the best of the other edits {meaning}"
        for score in ("confidence", "blend")
        for name, meaning in _RIVALS.items()
    },
    "suspicion elsewhere": "the greatest in the rest of the sentence",
    **{f"suspicion {fault} edited": "the same once the edit is made" for fault in FAULTS},
    "suspicion fall": "by how much the edit lowers the suspicion for a wrong character",
    "suspicion blend": "a weighted sum of the blend, that suspicion and its fall",
}
_LEAST_CONFIDENCE = -7.0  # the log-odds of an edit that the n-gram model did not give
_NO_WORD = -9.0
_NO_RIVAL = -9.0
_CONTEXT, _NEARBY = 6, 200  # characters on each side, for the character model and for recurrence


def described(reading: Reading, options: Sequence[Option], edits: Sequence[Candidate], masked: Any) -> dict[str, Any]:
    """Return a column for each of the NAMES but those `of_trial`. `masked` has a row for each changed character."""
    row, token, _, _ = np.array([reading.places[option.place] for option in options]).T
    parts, texts = np.array([len(option.meant) for option in options]), [reading.sentences[r].passage.text for r in row]
    starts = np.cumsum(parts) - parts
    known = {
        name: np.add.reduceat(column.astype(float), starts) / parts
        for name, column in _of_characters(reading, options, masked).items()
    }
    for side, tokens in (("before", token - 1), ("after", token + parts)):
        known |= {f"{name} {side}": column for name, column in reading.marks(row, tokens).items()}
    in_text = np.array(list(map(_in_text, texts, edits))).T
    known |= dict(zip(("written word", "meant word", "written recurs", "meant recurs"), in_text, strict=True))
    known |= {
        "fluency": reading.fluency[row],
        "foreign": np.array(list(map(foreign, reading.sentences)))[row],
        "length": np.array([len(sentence.piece.offsets) for sentence in reading.sentences])[row],
        "confidence": np.array([log_odds(option.confidence) for option in options]),
        "parts": parts,
        "whole channel": np.array([edit.channel for edit in edits]),
        "gain": np.array([edit.gain for edit in edits]),
        "word gain": known["meant word"] - known["written word"],
        "suspicion elsewhere": reading.elsewhere(row, token, token + parts),
    }
    known["whole odds"] = known["masked lead"] * parts + known["whole channel"] * math.log(10)
    known["blend"] = 0.35 * known["whole odds"] + 0.1 * known["odds"] + 0.4 * known["confidence"]
    return known | _over_rivals(known, row, token, token + parts - 1)


def of_trial(known: dict[str, Any], suspicions: Any) -> dict[str, Any]:
    """Return the features that the detector's suspicions give, once each edit is made. Some edits were not tried."""
    edited = {f"suspicion {fault} edited": column for fault, column in zip(FAULTS, suspicions.T, strict=True)}
    fall = np.where(
        edited["suspicion wrong edited"] > NONE, known["suspicion wrong"] - edited["suspicion wrong edited"], NONE
    )
    return edited | {
        "suspicion fall": fall,
        "suspicion blend": known["blend"] + 0.25 * known["suspicion wrong"] + 0.15 * fall.clip(0),
    }


def _over_rivals(known: dict[str, Any], row: Any, first: Any, last: Any) -> dict[str, Any]:
    apart = np.maximum(first[:, None] - last, first - last[:, None]).clip(0)
    apart = np.where((row[:, None] == row) & ~np.eye(len(row), dtype=bool), apart, -1)
    return {
        f"{score} over {name}": known[score] - np.where(others, known[score], _NO_RIVAL).max(1, initial=_NO_RIVAL)
        for score in ("confidence", "blend")
        for name, others in zip(_RIVALS, (apart == 0, (apart > 0) & (apart <= 2), apart > 2), strict=True)
    }


def _of_characters(reading: Reading, options: Sequence[Option], masked: Any) -> dict[str, Any]:
    """Return the features that have a row for each changed character."""
    at, meant = np.array([change for option in options for change in enumerate(option.meant, option.place)]).T
    (row, token, _, written), confusions = np.array(reading.places)[at].T, reading.tools.confusions

    def among(characters: str) -> Any:
        columns = [confusions.columns[character] for character in characters]
        return np.isin(written, columns) & np.isin(meant, columns)

    return {
        **reading.marks(row, token),
        **_of_pass(reading.first.table[at], written, meant, confusions),
        **{f"masked {name}": column for name, column in _of_pass(masked, written, meant, confusions).items()},
        "sound": confusions.likeness[written, meant] // SHAPES,
        "shape": confusions.likeness[written, meant] % SHAPES,
        "channel": confusions.channel(written, meant),
        "times": confusions.times(written, meant),
        "error rate": confusions.error_rate[written],
        "written frequency": confusions.frequency[written],
        "meant frequency": confusions.frequency[meant],
        "particles": among("的地得"),
        "pronouns": among("他她它"),
    }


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


def foreign(sentence: Sentence) -> float:
    """Return the share of the sentence's tokens that are not Han."""
    text, offsets = sentence.passage.text, sentence.piece.offsets
    return 1 - sum("\u3400" <= text[offset] <= "\u9fff" for offset in offsets) / len(offsets)


def _in_text(text: str, edit: Candidate) -> tuple[float, float, int, int]:
    """Return the written and the meant word, and how often each recurs."""
    start, end, new = edit[:3]
    before, after, old = text[max(start - _NEARBY, 0) : start], text[end : start + _NEARBY], text[start:end]

    def word(middle: str) -> float:
        return word_at(before[-_CONTEXT:], middle[0], middle[1:] + after[:_CONTEXT])

    def recurs(middle: str) -> int:
        pairs = (before[-1:] + middle, middle + after[:1]) if len(middle) == 1 else (middle,)
        return max((before.count(p) + after.count(p) for p in pairs if len(p) > 1 and p.isalpha()), default=0)

    return word(old), word(new), recurs(old), recurs(new)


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
