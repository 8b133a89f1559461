"""What the two forests for sites know. Logs are natural, but those of the n-gram and word models are base 10."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from zhlm.correction.neural.features import Batch, gain_of, log_odds, word_at, word_logprob
from zhlm.correction.neural.options import Sentence
from zhlm.correction.neural.sites import Site
from zhlm.lm.model import NgramModel
from zhlm.segmentation.segmenter import Segmenter
from zhlm.text.characters import scanner

NONE = -30.0  # for a token that the masked model has no column for
_TOKEN = {
    "doubt": "log p of the likeliest other character, less that of the one written",
    "surprise": "its log p by the character model",
    "frequency": "the same without context",
    "word": "log p of its word",
    "word length": "the length of that word",
    "starts word": "whether it is the first of that word",
    "rival": "the log-odds of the best edit that replaces it with another character",
}
_AROUND = ("second before", "before", "own", "after", "second after")  # a gap has no token of its own
SCREEN = {
    **{f"{where} {name}": meaning for where in _AROUND for name, meaning in _TOKEN.items()},
    "width": "characters that are replaced",
    "growth": "characters that are added, less those removed",
    "confidence": "the log-odds of the n-gram model's confidence",
    "gain": "how much likelier the character model finds the text after the edit; for a gap, by its best candidate",
    "most doubt": "the greatest doubt of the site's token and its neighbours",
    "most rival": "the greatest rival of the five tokens",
    "sentence rival": "the greatest rival in the sentence",
    "sentence surprise": "the mean of the sentence's",
}
JUDGE = {
    **SCREEN,
    "screen": "the first forest's log-odds",
    "over neighbours": "that, less the best of the other sites within two characters",
    "masked before": "log p of the character before, masked in the sentence as it is written",
    "masked own": "the same for the site's first character",
    "masked after": "and for the one after the site",
    "edited before": "log p of the character before, masked in the edited sentence, where a gap holds a mask too",
    "edited after": "the same for the one after",
    "before gain": "edited less masked",
    "after gain": "the same for the one after",
    "edited doubt": "the greater doubt of those two characters in the edited sentence",
    "filling": "log p of the character that is put in a gap",
    "best filling": "that of the likeliest",
    "second filling": "and of the next",
    "filling frequency": "log p of that character without context",
    "own confidence": "the log-odds of the n-gram model's confidence in this very edit",
    "own gain": "the character model's gain for it",
    "meant word": "log p of the commonest word across the edit, once it is made",
    "evidence": "a weighted sum of the gains and the filling",
}
_CONTEXT = 6  # characters on each side, for the character model
_PADDING = 2  # tokens before the first, and after the last


def doubts(table: Any, written: Any) -> Any:
    """Return by how much each row's likeliest other column leads the written one."""
    rows, others = np.arange(len(table)), table.copy()
    others[rows, written] = -1e4
    return np.maximum(others.max(1) - table[rows, written], NONE)


def meant_word(text: str, start: int, end: int, right: str) -> float:
    """Return log10 p of the commonest word over the first character that the edit changes or brings up."""
    rest = right + text[end : end + _CONTEXT]
    return word_at(text[max(start - _CONTEXT, 0) : start], rest[:1], rest[1:])


@lru_cache(2**14)
def _frequency(prior: NgramModel, symbol: str) -> float:
    return prior.logprob(symbol)


def _by_text(sentence: Sentence, prior: NgramModel) -> list[tuple[float, ...]]:
    """Return each token's surprise, frequency, word, word length and whether it starts its word."""
    text, piece, found = sentence.passage.text, sentence.piece, list[tuple[float, ...]]()
    words = {
        piece.start + i: (piece.start + start, piece.start + end)
        for start, end in Segmenter().spans(text[piece.start : piece.end])
        for i in range(start, end)
    }
    symbols, word_of = scanner().symbols, word_logprob()
    for offset in piece.offsets:
        *context, symbol = list(symbols(text[max(offset - _CONTEXT, 0) : offset + 1]) or " ")
        start, end = words.get(offset, (offset, offset + 1))
        word = word_of(symbols(text[start:end]))
        found.append((prior.logprob(symbol, context), _frequency(prior, symbol), word, end - start, start == offset))
    return found


def screen_features(batch: Batch, found: Sequence[Site], rivals: Any, prior: NgramModel) -> dict[str, Any]:
    """Return a column for each name in SCREEN. `rivals` has the feature of that name for each of the batch's places."""
    lengths = [len(sentence.piece.offsets) for sentence in batch.sentences]
    grid = np.full((len(lengths), max(lengths) + 2 * _PADDING + 1, len(_TOKEN)), NONE, np.float32)
    for row, sentence in enumerate(batch.sentences):
        grid[row, _PADDING : _PADDING + lengths[row], 1:-1] = _by_text(sentence, prior)
    row, token, _, written = np.array(batch.places).T
    grid[row, token + _PADDING - 1, 0], grid[row, token + _PADDING - 1, -1] = doubts(batch.table, written), rivals
    surprises = np.array([grid[i, _PADDING : _PADDING + length, 1].mean() for i, length in enumerate(lengths)])

    row, first, after, size = np.array([(site.row, site.token, site.after, len(site.right)) for site in found]).T
    around = grid[row, np.array([first - 2, first - 1, first, after, after + 1]) + _PADDING - 1]
    around[_AROUND.index("own"), first == after] = NONE
    columns = {f"{where} {name}": around[i, :, k] for i, where in enumerate(_AROUND) for k, name in enumerate(_TOKEN)}
    return columns | {
        "width": after - first,
        "growth": np.where(first == after, 1, size + first - after),
        "confidence": np.array([log_odds(max((c.confidence for c in s.candidates), default=0)) for s in found]),
        "gain": np.array([_best_gain(batch.sentences[site.row].passage.text, site, prior) for site in found]),
        "most doubt": around[1:-1, :, 0].max(0),
        "most rival": around[:, :, -1].max(0),
        "sentence rival": grid[:, :, -1].max(1)[row],
        "sentence surprise": surprises[row],
    }


def _best_gain(text: str, site: Site, prior: NgramModel) -> float:
    if site.start == site.end:
        return max((candidate.gain for candidate in site.candidates), default=NONE)
    return gain_of(text, site.start, site.end, site.right, prior)
