"""What the forest knows of an edit that adds, drops or swaps characters.

Logs are natural, but those of the n-gram and word models are base 10.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from zhlm.correction.neural.confusions import SHAPES, Confusions
from zhlm.correction.neural.detector import FAULTS
from zhlm.correction.neural.features import foreign, log_odds, word_at, word_logprob
from zhlm.correction.neural.options import Sentence
from zhlm.correction.neural.reading import MARKS, NONE, Reading
from zhlm.correction.neural.sites import Site
from zhlm.correction.protocols import Candidate
from zhlm.correction.zh.confusions import UNLIKE
from zhlm.lm.model import NgramModel
from zhlm.segmentation.segmenter import Segmenter
from zhlm.text.characters import scanner

_TOKEN = {
    "surprise": "its log p by the character model",
    "frequency": "the same without context",
    "word": "log p of its word",
    "word length": "the length of that word",
    "starts word": "whether it is the first of that word",
}
_AROUND = ("second before", "before", "own", "after", "second after")  # a gap has no token of its own
READ_AGAIN = {
    "masked before": "log p of the character before, masked in the sentence as it is written",
    "masked own": "the same for the site's first character",
    "masked after": "and for the one after the site",
    "edited before": "log p of the character before, masked in the edited sentence, where a gap holds a mask too",
    "edited after": "the same for the one after",
    "edited doubt": "the greater doubt of those two characters in the edited sentence",
    "best filling": "log p of the likeliest character for a gap",
    "second filling": "and of the next",
}
NAMES = {
    **{f"{name} {where}": meaning for where in _AROUND for name, meaning in (MARKS | _TOKEN).items()},
    **READ_AGAIN,
    "width": "characters that are replaced",
    "growth": "characters that are added, less those removed",
    "sound before": "the class of sound of the site's character and the one before",
    "sound after": "the same for the one after",
    "foreign": "the share of the sentence's tokens that are not Han",
    "fluency": "the sentence's mean log p",
    "rival": "the log-odds of the n-gram model's best candidate within two characters, of those not at the site",
    "site confidence": "the log-odds of its best candidate at the site",
    "confidence": "and of its confidence in this very edit",
    "gain": "how much likelier the character model finds the text after the edit",
    "before gain": "edited less masked",
    "after gain": "the same for the one after",
    "filling": "log p of the character that is put in a gap",
    "filling frequency": "log p of that character without context",
    "meant word": "log p of the commonest word across the edit, once it is made",
    "evidence": "a weighted sum of the gains and the filling",
    "suspicion": "the detector's log-odds for the site's own kind of fault",
    "suspicion elsewhere": "its greatest in the rest of the sentence",
    **{f"suspicion {fault} edited": "the same once the edit is made" for fault in FAULTS},
    "suspicion fall": "the site's own, less the greatest of those",
}
_CONTEXT = 6  # characters on each side, for the character model


def own_suspicions(reading: Reading, found: Sequence[Site]) -> Any:
    """Return the detector's log-odds for the fault that each site would mend."""
    row, token, width, size = np.array([(s.row, s.token, s.end - s.start, len(s.right)) for s in found]).T
    marks = reading.marks(row, token)
    return np.select(
        [width == 0, size == 0], [marks["suspicion missing"], marks["suspicion stray"]], marks["suspicion swap"]
    )


def of_sites(reading: Reading, found: Sequence[Site]) -> dict[str, Any]:
    """Return the features that the first pass and the text give each site."""
    row, first, after, size = np.array([(site.row, site.token, site.after, len(site.right)) for site in found]).T
    words, known = cache(lambda row: _words(reading.sentences[row])), dict[str, Any]()
    for where, tokens in zip(_AROUND, (first - 2, first - 1, first, after, after + 1), strict=True):
        by_text = [
            _of_token(reading.sentences[r], token, words(r), reading.tools.prior)
            for r, token in zip(row.tolist(), tokens.tolist(), strict=True)
        ]
        columns = reading.marks(row, tokens) | dict(zip(_TOKEN, np.array(by_text).T, strict=True))
        absent = (first == after) & (where == "own")
        known |= {f"{name} {where}": np.where(absent, NONE, column) for name, column in columns.items()}
    sentences = [reading.sentences[site.row] for site in found]
    sounds = [_sounds(s.passage.text, site, reading.tools.confusions) for s, site in zip(sentences, found, strict=True)]
    return known | {
        "width": after - first,
        "growth": np.where(first == after, 1, size + first - after),
        **dict(zip(("sound before", "sound after"), np.array(sounds).T, strict=True)),
        "foreign": np.array(list(map(foreign, sentences))),
        "fluency": reading.fluency[row],
        "rival": np.array(list(map(_rival, sentences, found))),
        "site confidence": np.array([log_odds(site.confidence) for site in found]),
        "suspicion": own_suspicions(reading, found),
        "suspicion elsewhere": reading.elsewhere(row, first, after),
    }


def of_edits(
    known: dict[str, Any], texts: Sequence[str], edits: Sequence[Candidate], suspicions: Any, prior: NgramModel
) -> dict[str, Any]:
    """Return all the NAMES, given those of the edits' sites, their "filling", and the suspicions once they are made."""
    known = known | {
        **{f"{side} gain": known[f"edited {side}"] - known[f"masked {side}"] for side in ("before", "after")},
        **{f"suspicion {fault} edited": column for fault, column in zip(FAULTS, suspicions.T, strict=True)},
        "suspicion fall": known["suspicion"] - suspicions.max(1),
        "confidence": np.array([log_odds(edit.confidence) for edit in edits]),
        "gain": np.array([edit.gain for edit in edits]),
        "filling frequency": np.array([prior.logprob(e.right) if e.start == e.end else NONE for e in edits]),
        "meant word": np.array(list(map(_meant_word, texts, edits))),
    }
    return known | {"evidence": known["before gain"] + known["after gain"] + 2 * (known["gain"] + known["filling"])}


def _words(sentence: Sentence) -> dict[int, tuple[int, int]]:
    """Return the span of the word at each offset."""
    start, end = sentence.piece[:2]
    spans = [(start + a, start + b) for a, b in Segmenter().spans(sentence.passage.text[start:end])]
    return {offset: span for span in spans for offset in range(*span)}


def _of_token(
    sentence: Sentence, token: int, words: dict[int, tuple[int, int]], prior: NgramModel
) -> tuple[float, ...]:
    if not 0 < token <= len(sentence.piece.offsets):
        return (NONE,) * len(_TOKEN)
    text, offset, symbols = sentence.passage.text, sentence.piece.offsets[token - 1], scanner().symbols
    *context, symbol = list(symbols(text[max(offset - _CONTEXT, 0) : offset + 1]) or " ")
    start, end = words.get(offset, (offset, offset + 1))
    word = word_logprob()(symbols(text[start:end]))
    return prior.logprob(symbol, context), prior.logprob(symbol), word, end - start, start == offset


def _sounds(text: str, site: Site, confusions: Confusions) -> list[int]:
    own, *beside = (confusions.columns.get(text[i : i + 1]) for i in (site.start, site.start - 1, site.end))
    usable = site.start < site.end and own is not None
    return [confusions.likeness[own, other] // SHAPES if usable and other is not None else UNLIKE for other in beside]


def _rival(sentence: Sentence, site: Site) -> float:
    near = (c for c in sentence.candidates if site.start - 2 <= c.end and c.start <= site.end + 2)
    return log_odds(max((c.confidence for c in near if c not in site.candidates), default=0))


def _meant_word(text: str, edit: Candidate) -> float:
    """Return log10 p of the commonest word over the first character that the edit changes or brings up."""
    rest = edit.right + text[edit.end : edit.end + _CONTEXT]
    return word_at(text[max(edit.start - _CONTEXT, 0) : edit.start], rest[:1], rest[1:])
