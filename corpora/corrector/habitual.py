"""Find the habitual typos: forms that contributors fixed in several repositories, and that running text never needs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from corpora.corrector.pairs import Pair
from zhlm._core.base.trie import Trie
from zhlm.correction.zh.habitual import LEAST_GAIN, gain
from zhlm.correction.zh.model import Model
from zhlm.correction.zh.slips import differences, is_han
from zhlm.io.container import pack_strings
from zhlm.io.files import read_lines
from zhlm.segmentation.segmenter import Segmenter

REPOSITORIES = 2  # that fixed a form; the general pairs count as one
RARE = 0.04  # the most uses of a form for each of the word meant
AGREED = 0.85  # the least share of its uses in which the character model prefers that word
_USES = 200  # of a form that are looked at


def _fixes(data: Path, pairs: Iterable[Pair]) -> Iterator[tuple[str, str]]:
    """Yield each form that enough repositories fixed to one word of the same length, and none the other way."""
    rows = [line.split("\t") for line in read_lines(data / "correction/habits.train.tsv", "utf-8")]
    undone = {(row[0], row[1]) for row in rows if int(row[4])}
    found = {(row[0], row[1]) for row in rows if int(row[2]) >= REPOSITORIES}
    fixers, spans = defaultdict[tuple[str, str], set[str]](set), Segmenter().spans
    for source, target, _, repository in pairs:
        for start, end, _ in differences(source, target) if len(source) == len(target) else ():
            for low, high in spans(target):
                if low <= start and end <= high:
                    fixers[source[low:high], target[low:high]].add(repository)
    found |= {fix for fix, names in fixers.items() if len(names) >= REPOSITORIES and fix[::-1] not in fixers}
    yield from sorted(fix for fix in found - undone if 2 <= len(fix[0]) == len(fix[1]) <= 4)


def _is_slip(model: Model, written: str, meant: str) -> bool:
    """Return whether the form is neither a word nor two, and sounds or looks like the one meant."""
    known, index = model.known, model.known.characters.index
    if not all(is_han(c) and c in index for c in written + meant) or known.lexicon.get(meant) < 0:
        return False
    if known.lexicon.get(written) >= 0 or (
        len(written) == 4 and min(map(known.lexicon.get, (written[:2], written[2:]))) >= 0
    ):
        return False
    changed = [(index[a], index[b]) for a, b in zip(written, meant, strict=True) if a != b]
    if len(changed) == 1:
        return changed[0][1] in dict(model.confusions.of(changed[0][0]))
    return len(written) == 2 and (written == meant[::-1] or meant in known.homophones(*map(index.__getitem__, written)))


def arrays(data: Path, model: Model, pairs: Iterable[Pair], paragraphs: Iterable[str]) -> dict[str, Any]:
    """Return the forms and the words meant, as the ranker's file holds them."""
    fixes = [fix for fix in _fixes(data, pairs) if _is_slip(model, *fix)]
    words = sorted({word for fix in fixes for word in fix})
    trie, uses = Trie.from_packed(pack_strings(words)), dict.fromkeys(words, 0)
    places = defaultdict[str, list[tuple[str, int, int]]](list)
    for paragraph in paragraphs:
        for start, end, number in trie.matches(paragraph):
            uses[words[number]] += 1
            if uses[words[number]] <= _USES:
                places[words[number]].append((paragraph, start, end))
    kept = {
        written: meant
        for written, meant in fixes
        if uses[written] <= RARE * uses[meant]
        and sum(other == written for other, _ in fixes) == 1
        and sum(gain(model, *place, meant) > LEAST_GAIN for place in places[written]) >= AGREED * len(places[written])
    }
    return {"habitual.written": pack_strings(kept), "habitual.meant": pack_strings(kept.values())}
