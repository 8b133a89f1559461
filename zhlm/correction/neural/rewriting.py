"""Find the edits that add, drop or swap characters, and describe them. Each site is read again as if it were edited."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from zhlm.correction.neural import site_features
from zhlm.correction.neural.described import Described
from zhlm.correction.neural.features import gain_of
from zhlm.correction.neural.options import LEAST, NUMERALS
from zhlm.correction.neural.reading import NONE, Reading, doubts, suspicions_in
from zhlm.correction.neural.sites import Site, sites
from zhlm.correction.neural.tables import Pass, Patch, Row, Spot
from zhlm.correction.protocols import Candidate

SUSPICION = 0.75  # the detector's least log-odds for which a site is read again
CONFIDENCE, FAINT = 0.2, -2.0  # or the n-gram model's least confidence; or its LEAST with a suspicion of this
_SIDE = 8  # tokens on each side of an edit that are read again
_BEFORE, _GAP, _AFTER, _SPOTS = range(4)  # a window's rows in the table, and how many they are
_CHANNEL = -3.3  # log10; it is only reported, and the forest does not read it


class Window(NamedTuple):
    """The tokens around a site once it is edited, with a mask in a gap."""

    ids: Row
    before: int  # the place of the token before the edit
    after: int


def rewrites(reading: Reading) -> Described:
    """Read the suspected sites again, and return the edits there."""
    if not (suspects := _suspects(reading)):
        return Described([], {})
    windows = [_window(reading, site) for site in suspects]
    spots = [
        (i, place) for i, window in enumerate(windows) for place in (window.before, window.before + 1, window.after)
    ]
    again = reading.tools.reader.read([window.ids for window in windows], spots)
    fillings = again.table[_GAP::_SPOTS]
    rows = [(i, *option) for i, site in enumerate(suspects) for option in _options(reading, site, fillings[i])]
    if not rows:
        return Described([], {})
    which, edits, logprobs = map(list, zip(*rows, strict=True))
    of_sites = site_features.of_sites(reading, suspects) | _compared(reading, suspects, windows, again)
    known = {name: column[which] for name, column in of_sites.items()} | {"filling": np.array(logprobs)}
    patches = [_made(reading, i, windows[i], edit) for i, edit in zip(which, edits, strict=True)]
    suspicions = suspicions_in(again, patches, reading.tools.detector)
    sentences = [reading.sentences[suspects[i].row] for i in which]
    columns = site_features.of_edits(known, [s.passage.text for s in sentences], edits, suspicions, reading.tools.prior)
    return Described([(sentence.number, edit) for sentence, edit in zip(sentences, edits, strict=True)], columns)


def _suspects(reading: Reading) -> list[Site]:
    every = [site for row, sentence in enumerate(reading.sentences) for site in sites(row, sentence)]
    return [
        site
        for site, suspicion in zip(
            every, site_features.own_suspicions(reading, every).tolist() if every else (), strict=True
        )
        if suspicion > SUSPICION or site.confidence >= (LEAST if suspicion > FAINT else CONFIDENCE)
    ]


def _window(reading: Reading, site: Site) -> Window:
    ids, vocabulary = reading.sentences[site.row].piece.ids, reading.tools.reader.vocabulary
    before, after = ids[1 : site.token][-_SIDE:], ids[site.after : -1][:_SIDE]
    middle = [vocabulary.mask] if site.start == site.end else list(map(vocabulary.id, site.right))
    return Window((ids[0], *before, *middle, *after, ids[-1]), len(before), len(before) + len(middle) + 1)


def _made(reading: Reading, row: int, window: Window, edit: Candidate) -> Patch:
    """Return the patch that shows the edit: the characters that it puts in, or else one that it brings up."""
    if edit.right:
        return Patch(row, window.before + 1, tuple(map(reading.tools.reader.vocabulary.id, edit.right)))
    place = min(window.after, len(window.ids) - 2)
    return Patch(row, place, window.ids[place : place + 1])


def _compared(reading: Reading, suspects: Sequence[Site], windows: Sequence[Window], again: Pass) -> dict[str, Any]:
    """Return how well the characters at each site can be foreseen, as it is written and once it is edited."""
    columns, mask = {place[:2]: place.written for place in reading.places}, reading.tools.reader.vocabulary.mask
    written = {
        (name, i): (site.row, token)
        for i, site in enumerate(suspects)
        for name, token in (("before", site.token - 1), ("own", site.token), ("after", site.after))
        if (site.row, token) in columns and (name != "own" or site.start < site.end)
    }
    beside = {(name, i): (i, getattr(windows[i], name)) for name, i in written if name != "own"}
    known = {name: np.full(len(suspects), NONE) for name in site_features.READ_AGAIN}
    logprobs = _masked(reading.first, written.values(), mask)
    for (name, i), spot in written.items():
        known[f"masked {name}"][i] = max(logprobs[spot][columns[spot]], NONE)
    logprobs = _masked(again, beside.values(), mask)
    for (name, i), spot in beside.items():
        column, plain = columns[written[name, i]], again.table[_SPOTS * i + (_AFTER if name == "after" else _BEFORE)]
        known[f"edited {name}"][i] = max(logprobs[spot][column], NONE)
        known["edited doubt"][i] = max(known["edited doubt"][i], doubts(plain[None], column)[0])
    for i in (i for i, site in enumerate(suspects) if site.start == site.end):
        known["second filling"][i], known["best filling"][i] = np.partition(again.table[_SPOTS * i + _GAP], -2)[-2:]
    return known


def _masked(read: Pass, spots: Iterable[Spot], mask: int) -> dict[Spot, Any]:
    wanted = sorted(set(spots))
    return (
        dict(zip(wanted, read.patched([Patch(*spot, (mask,)) for spot in wanted]).table, strict=True)) if wanted else {}
    )


def _options(reading: Reading, site: Site, fillings: Any) -> Iterator[tuple[Candidate, float]]:
    """Yield the edits at a site, each with the log p of its filling, or 0."""
    text, is_gap = reading.sentences[site.row].passage.text, site.start == site.end
    _, confusions, prior, _ = reading.tools
    for candidate in site.candidates:
        column = confusions.columns.get(candidate.right)
        yield candidate, 0 if not is_gap else NONE if column is None else fillings[column]
    new = confusions.characters[fillings.argmax()] if is_gap else ""
    if new in (candidate.right for candidate in site.candidates) or (site.candidates and not is_gap):
        return
    if not new or (new not in NUMERALS and new not in text[site.start - 1 : site.start + 1]):
        gain = gain_of(text, site.start, site.end, new, prior)
        edit = Candidate(site.start, site.end, new, "missing" if new else "extra", 0.0, _CHANNEL, gain)
        yield edit, fillings.max() if new else 0
