"""How alike characters sound and look. Each matrix is indexed by the ids of the character model."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from pypinyin import Style, pinyin
from rapidfuzz.distance import OSA, Levenshtein
from rapidfuzz.process import cdist

from zhlm.correction.zh import confusions
from zhlm.correction.zh.slips import is_han
from zhlm.io.files import read_lines

LEAST_SHARE = 0.005  # of a character's uses, for a reading to count
_FUZZY = [("^([zcs])h", r"\1"), ("ng$", "n"), ("^[nr]", "l"), ("^f", "h")]
_ROWS = {"qwertyuiop": 0, "asdfghjkl": 0.25 + 1j, "zxcvbnm": 0.75 + 2j}  # where each starts, in keys' widths
_KEYS = {key: start + i for row, start in _ROWS.items() for i, key in enumerate(row)}


def readings(data: Path, vocabulary: list[str]) -> list[list[str]]:
    """Return each token's one or two commonest readings, without tones."""
    weights: dict[str, dict[str, int]] = defaultdict(dict)
    for line in read_lines(data / "lexicon/rime_pinyin_simp.tsv", "utf-8"):
        word, sound, weight = line.split("\t")
        weights[word][sound.replace("ue", "ve") if sound[0] in "ln" else sound] = int(weight)
    found = []
    for token in vocabulary:
        listed = pinyin(token, Style.NORMAL, heteronym=True, errors="ignore") if is_han(token) else []
        known = weights.get(token, {})
        sounds = [sound for sound in known if known[sound] >= LEAST_SHARE * sum(known.values())]
        first = listed[0][:1] if listed else []
        found.append(
            list(dict.fromkeys([*first, *sorted(sounds, key=known.__getitem__, reverse=True)]))[:2] * bool(first)
        )
    return found


def _blurred(syllable: str) -> str:
    for pattern, replacement in _FUZZY:
        syllable = re.sub(pattern, replacement, syllable)
    return syllable


def sounds(data: Path, vocabulary: list[str]) -> tuple[Any, Any]:
    """Return each id's two syllable numbers (0 for none), and the class of likeness of each pair."""
    each = readings(data, vocabulary)
    names = ["", *sorted({sound for sounds in each for sound in sounds})]
    syllables = np.array([[names.index(s) for s in [*sounds, "", ""][:2]] for sounds in each], np.uint16)
    letters = cdist(names, names, scorer=Levenshtein.distance)
    blurred = np.array(list(map(_blurred, names)))
    classes = np.select(
        [letters == 0, blurred[:, None] == blurred, letters == 1, letters == 2],
        [confusions.POLYPHONE, confusions.FUZZY, confusions.ONE_LETTER, confusions.TWO_LETTERS],
        confusions.UNLIKE,
    ).astype(np.uint8)
    classes[0], classes[:, 0] = confusions.UNLIKE, confusions.UNLIKE
    likeness = np.minimum.reduce([classes[np.ix_(a, b)] for a in syllables.T for b in syllables.T])
    toned = [pinyin(token, Style.TONE3)[0][0] for token in vocabulary]
    for value, key in (
        (confusions.SAME_SYLLABLE, syllables[:, 0]),
        (confusions.SAME_TONE, np.unique(toned, return_inverse=True)[1]),
    ):
        likeness[(key[:, None] == key) & (syllables[:, :1] > 0)] = value
    return syllables, likeness


def _is_slip(typed: str, meant: str) -> bool:
    """Return whether one finger parts two syllables: it hit the next key or one more, missed one, or came too soon."""
    if len(typed) != len(meant):
        return abs(len(typed) - len(meant)) == Levenshtein.distance(typed, meant) == 1
    changed = [(a, b) for a, b in zip(typed, meant, strict=True) if a != b]
    if len(changed) == 1:
        return abs(_KEYS[changed[0][0]] - _KEYS[changed[0][1]]) < 1.3
    return OSA.distance(typed, meant) == 1


def one_key(data: Path, vocabulary: list[str]) -> Any:
    """Return for each pair whether a slip on the keyboard turns the commonest reading of one into the other's."""
    names, which = np.unique([[*sounds, ""][0] for sounds in readings(data, vocabulary)], return_inverse=True)
    usable = [name if name and set(name) <= _KEYS.keys() else None for name in names.tolist()]
    return np.array([[bool(a and b and _is_slip(a, b)) for b in usable] for a in usable])[np.ix_(which, which)]


def _strokes(data: Path) -> dict[str, str]:
    """Return each character's strokes, taking the first of any alternatives."""
    strokes = {}
    for line in read_lines(data / "glyph/codepoint-character-sequence.txt", "utf-8"):
        if match := re.fullmatch(r"U\+\w+!?\t(.)[*^]?\t(.+)", line):
            groups = re.findall(r"\((\d*)[^)]*\)", match[2])
            plain = re.sub(r"\((\d*)[^)]*\)", r"\1", match[2])
            for number, group in enumerate(groups, 1):
                plain = plain.replace(f"\\{number}", group)
            strokes[match[1]] = plain
    return strokes


def shapes(data: Path, vocabulary: list[str]) -> Any:
    """Return each pair's likeness from 0 to 1: of their strokes, and of their corners or a part that they share."""
    strokes = _strokes(data)
    written = [strokes.get(token, "") if is_han(token) else "" for token in vocabulary]
    by_strokes = cdist(written, written, scorer=Levenshtein.normalized_similarity, dtype=np.float32)

    rows = (line.split("\t") for line in read_lines(data / "glyph/unihan.tsv", "utf-8"))
    codes = {row[0]: row[1][:4] for row in rows if row[1]}
    corners = np.array([[int(d) for d in codes[t]] if t in codes else [-i - 1] * 4 for i, t in enumerate(vocabulary)])
    by_corners = sum((corner[:, None] == corner) * np.float32(0.25) for corner in corners.T)

    rows = (line.split("\t") for line in read_lines(data / "glyph/ids_lv1.txt", "utf-8"))
    parts = {row[0]: re.sub(r"#?\(.*?\)|\{.*?\}|\[.*?\]", "", row[1].split(";")[0]) for row in rows}
    holders = defaultdict(list)
    for i, token in enumerate(vocabulary):
        for part in {token, *parts.get(token, "")} & strokes.keys() if written[i] else ():
            holders[part].append(i)
    sizes = np.array([max(len(sequence), 1) for sequence in written], np.float32)
    by_parts = np.zeros_like(by_strokes)
    for part in sorted(holders):
        ids = holders[part]
        by_parts[np.ix_(ids, ids)] += 2 * len(strokes[part]) / np.add.outer(sizes[ids], sizes[ids])
    likeness = np.maximum(0.6 * by_strokes + 0.4 * by_corners, 0.4 * by_strokes + 0.6 * np.minimum(by_parts, 1))
    drawn = np.array(list(map(bool, written)))
    return likeness * np.outer(drawn, drawn)
