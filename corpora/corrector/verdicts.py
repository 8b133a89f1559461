"""Whether an edit that was proposed in the held-out pages mends a real typo. Both files are model-labelled.

verdicts.tsv is by a large language model, which saw each confident edit in its sentence: r is right, w wrong, and a
arguable. teacher.tsv is the second opinion's confidence, in percent, in the edits that it believes, as
corpora/opinion/teacher.py writes it. A row names its edit by a hash, so neither file holds any text.
"""

from functools import cache
from hashlib import blake2b
from pathlib import Path

from zhlm.io.files import read_lines
from zhlm.text.characters import scanner

READ, TAUGHT = Path(__file__).with_name("verdicts.tsv"), Path(__file__).with_name("teacher.tsv")
CHANCES = {"r": 1.0, "w": 0.0, "a": 0.3}  # that an edit with this verdict is wanted
_SIDE = 6  # characters


def key(text: str, start: int, end: int, right: str) -> str:
    """Return the hash of an edit of Simplified text. It is the same wherever the passage recurs."""
    before, after = text[max(start - _SIDE, 0) : start], text[end : end + _SIDE]
    edit = "|".join(map(scanner().symbols, (before, text[start:end], right, after)))
    return blake2b(edit.encode(), digest_size=5).hexdigest()


def _rows(path: Path) -> dict[str, str]:
    return dict(line.split("\t") for line in read_lines(path, "utf-8"))


@cache
def read() -> dict[str, str]:
    """Return the large model's verdicts."""
    return _rows(READ)


@cache
def chances() -> dict[str, float]:
    """Return the chance that each judged edit is right.

    The teacher's confidences are for text that is half faulty, so each tenth of their range gets the share of its edits
    that the large model calls right.
    """
    known = {name: CHANCES[verdict] for name, verdict in read().items()}
    taught = {name: min(int(percent) // 10, 9) for name, percent in _rows(TAUGHT).items()}
    both = [[known[name] for name in taught if name in known and taught[name] == tenth] for tenth in range(10)]
    shares = [min(sum(own) / (len(own) + 1), (tenth + 0.5) / 10) for tenth, own in enumerate(both)]
    return {name: shares[tenth] for name, tenth in taught.items()} | known


def chance(text: str, start: int, end: int, right: str) -> float | None:
    """Return the chance that an edit is right, or None if nobody has judged it."""
    return chances().get(key(text, start, end, right))
