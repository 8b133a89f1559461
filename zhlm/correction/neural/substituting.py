"""Find the edits that put one or two characters for as many others, and describe them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from zhlm.correction.neural import features, options
from zhlm.correction.neural.described import Described
from zhlm.correction.neural.detector import FAULTS
from zhlm.correction.neural.options import Option
from zhlm.correction.neural.reading import NONE, Reading, suspicions_in
from zhlm.correction.neural.tables import Patch
from zhlm.correction.protocols import Candidate

# Against far looser limits, these lose under 1% of the hits on held-out text, and mask half as many places.
SUSPICION, DOUBT, CONFIDENCE = -2.0, 0.5, 0.04  # a place is masked from any of these up; the last is the n-gram model's
FIRST_ODDS, MASKED_ODDS = -15.0, -7.0  # the least of a proposal in each pass, by the channel and the model alone
TRIED_ODDS, TRIED_CONFIDENCE = -4.5, 0.2  # from either up, the detector is asked about the edited text


def substitutions(reading: Reading) -> Described:
    """Mask the suspected places, and return the edits there."""
    sentences, places, confusions = reading.sentences, reading.places, reading.tools.confusions
    given = list(options.given(sentences, places, confusions))
    if not (spans := _suspected(reading, given)):
        return Described([], {})
    masked = _masked(reading, spans)
    found = {option[:2]: option for option in given if option.span in masked}
    if single := [place for place, width in spans if width == 1]:
        tables = (reading.first.table[single], FIRST_ODDS), (np.vstack([masked[p, 1] for p in single]), MASKED_ODDS)
        for table, least in tables:
            for place, meant, _ in options.proposed(sentences, [places[p] for p in single], table, least, confusions):
                found.setdefault((single[place], meant), Option(single[place], meant))
    if not (chosen := list(found.values())):
        return Described([], {})
    edits = [_edit(reading, option) for option in chosen]
    columns = features.described(reading, chosen, edits, np.vstack([masked[option.span] for option in chosen]))
    columns |= features.of_trial(columns, _tried(reading, chosen, columns["masked odds"]))
    return Described([(sentences[places[o.place].row].number, e) for o, e in zip(chosen, edits, strict=True)], columns)


def _suspected(reading: Reading, given: Sequence[Option]) -> list[tuple[int, int]]:
    """Return the spans to mask, in order. A word's is among them if each of its characters is."""
    marks = reading.marks(*np.array(reading.places).T[:2])
    marked = (marks["suspicion wrong"] > SUSPICION) | (marks["doubt"] > DOUBT)
    spans = {(place, 1) for place in np.flatnonzero(marked).tolist()}
    spans |= {option.span for option in given if option.confidence >= CONFIDENCE}
    return sorted(spans | {o.span for o in given if all((o.place + i, 1) in spans for i in range(len(o.meant)))})


def _masked(reading: Reading, spans: Sequence[tuple[int, int]]) -> dict[tuple[int, int], Any]:
    """Return the table for each span of places, with all of it masked at once."""
    mask = reading.tools.reader.vocabulary.mask
    table = reading.first.patched([Patch(*reading.places[p][:2], (mask,) * width) for p, width in spans]).table
    return dict(zip(spans, np.split(table, np.cumsum([width for _, width in spans])[:-1]), strict=True))


def _tried(reading: Reading, chosen: Sequence[Option], odds: Any) -> Any:
    """Return the detector's suspicions after each edit that is likely enough to try."""
    reader, confusions, _, detector = reading.tools
    tried = np.flatnonzero((odds > TRIED_ODDS) | [option.confidence > TRIED_CONFIDENCE for option in chosen]).tolist()
    patches = []
    for place, meant, _ in map(chosen.__getitem__, tried):
        row, token, _, _ = reading.places[place]
        patches.append(Patch(row, token, tuple(reader.vocabulary.id(confusions.characters[c]) for c in meant)))
    suspicions = np.full((len(chosen), len(FAULTS)), NONE)
    suspicions[tried] = suspicions_in(reading.first, patches, detector)
    return suspicions


def _edit(reading: Reading, option: Option) -> Candidate:
    if option.candidate:
        return option.candidate
    (row, _, offset, written), (meant,) = reading.places[option.place], option.meant
    _, confusions, prior, _ = reading.tools
    right, channel = confusions.characters[meant], float(confusions.channel(written, meant)) / math.log(10)
    gain = features.gain_of(reading.sentences[row].passage.text, offset, offset + 1, right, prior)
    return Candidate(offset, offset + 1, right, confusions.kind(written, meant), 0.0, channel, gain)
