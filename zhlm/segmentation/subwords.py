"""Search mode: the words inside long ones, given names, and the pieces of codes, numbers and foreign names."""

import re
from collections.abc import Iterable, Iterator

from zhlm._core.base.units import READ_RADICALS, SIGNED_WORDS
from zhlm._core.segment.lattice import ADDED, REMOVED
from zhlm.segmentation.engine import Engine, Span
from zhlm.segmentation.model import Model

# A run between signs. The point of a decimal or a version is no sign.
_PIECE = re.compile(r"(?:(?<=\d)\.(?=\d)|[^-\s_./:@&?=·・•‧－＿．／：＠＆])+")
_RUN = re.compile(r"\d+(?:[.,．]\d+)*|[A-Za-zＡ-Ｚａ-ｚÀ-ÖØ-öø-ɏ]+")
# A lexicon that was counted from cut text holds the cutter's slips. So a word inside a token is a fragment if it is
# both rare and far rarer than a word that it tears. Chosen by which of them CC-CEDICT lists: corpora/scores/search.py.
_RARE, _FAR_RARER = 50, 10


def with_subwords(engine: Engine, text: str, spans: Iterable[Span], *, across: bool = True) -> list[Span]:
    """Return the tokens' offsets, each after those of its subwords, which go from short to long.

    across: at the fine grain, follow the tokens of a compound with the words across them, the compound last.
    """
    found, starts = [], set[int]()
    compounds = _compounds(engine, text) if across else {}
    for start, end in spans:
        if end - start > 2:
            found += [(start + a, start + b) for a, b in _inside(engine, text[start:end])]
        found.append((start, end))
        starts.add(start)
        if (first := compounds.get(end, start)) < start and first in starts:
            cuts = {cut - first for cut in range(first, end) if cut in starts} | {end - first}
            found += [(first + a, first + b) for a, b in _across(engine, text[first:end], cuts)]
    return found


def _compounds(engine: Engine, text: str) -> dict[int, int]:
    """Return the start of each coarse token by its end, for a fine segmenter with a list of its own."""
    if engine.grain == "coarse" or "compounds" not in engine.model.container.arrays:
        return {}
    return {end: start for start, end in engine.model.coarse_cutter.cut(text, engine.user, engine.mode, True)}


def _across(engine: Engine, compound: str, cuts: set[int]) -> list[Span]:
    """Return the words that lie across the cuts of a compound, from short to long."""
    words = _words(engine, compound, engine.model.coarse_cutter.known_words(compound, engine.user), cuts)
    return sorted(((a, b) for a, b in words if not cuts.isdisjoint(range(a + 1, b))), key=_length)


def _inside(engine: Engine, token: str) -> list[Span]:
    """Return the token's subwords of two characters or more, from short to long."""
    model = engine.model
    fine = model.cutter.cut(token, engine.user, engine.mode, True) if engine.grain == "coarse" else []
    cuts = {0, len(token), *(end for _, end in fine)}
    found = {*fine, *_words(engine, token, engine.known_words(token), cuts)}
    for start, end in {(0, len(token)), *fine}:
        for a, b in _pieces(token[start:end], model):
            if engine.user.get(model.scanner.fold(token[start + a : start + b])) != REMOVED:
                found.add((start + a, start + b))
    return sorted(sorted(span for span in found if 1 < _length(span) < len(token)), key=_length)


def _words(engine: Engine, token: str, known: list[Span], cuts: set[int]) -> list[Span]:
    """Return the known words in a token or compound, less its fragments. `cuts` are the edges of its fine words."""
    model = engine.model
    if model.scanner.revision < READ_RADICALS:  # an older file gives the terms that its index holds
        return known
    counts, whole = {(a, b): model.count(token[a:b]) for a, b in known if b - a > 1}, model.count(token)
    commonest = [whole] * (len(token) + 1)  # of the words that a cut at each place would tear
    for (a, b), count in counts.items():
        commonest[a + 1 : b] = (max(count, other) for other in commonest[a + 1 : b])

    def is_word(a: int, b: int) -> bool:
        least = max(min(_RARE, max(commonest[a], commonest[b]) / _FAR_RARER), 1)
        return {a, b} <= cuts or counts[a, b] >= least or engine.user.get(model.scanner.fold(token[a:b])) == ADDED

    words = [span for span in counts if is_word(*span)]
    starts, ends = {a for a, _ in words} | cuts, {b for _, b in words} | cuts
    # 华人 is no word of 中华人民: the words beside it have taken both its characters.
    return [(a, b) for a, b in words if a in ends or b in starts or not (a + 1 in ends and b - 1 in starts)]


def _pieces(token: str, model: Model) -> Iterator[Span]:
    """Yield the subwords that no lexicon lists. An older file gives only those that its index holds."""
    revision = model.scanner.revision
    if revision < SIGNED_WORDS or not any(map(str.isalpha, token)):
        return
    if token.isalpha():
        folded = model.scanner.fold(token)
        surname = model.names.surname_length(folded)
        if surname and (folded in model.people or not model.knows(token)):
            yield from ((0, surname), (surname, len(token)))
    else:
        yield from (piece.span() for piece in _PIECE.finditer(token))
    if revision >= READ_RADICALS:
        yield from (run.span() for run in _RUN.finditer(token))


def _length(span: Span) -> int:
    return span[1] - span[0]
