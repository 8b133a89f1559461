"""Read the training text: model-labelled lines of words."""

import zlib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from tqdm import tqdm

from zhlm.io.files import read_lines

HELD_OUT = 200  # one line in this many is kept out of training


def lines(data: Path, *, held_out: bool = False) -> Iterator[tuple[str, str]]:
    """Yield each distinct line of the corpus after its source's name, from the training part or the held-out part."""
    seen = set()
    for path in tqdm(sorted(data.glob("corpus/*.txt.xz")), "corpus", unit="file", leave=False):
        for line in read_lines(path, "utf-8"):
            raw = line.encode()
            key = zlib.crc32(raw) << 32 | zlib.adler32(raw)
            if key not in seen and ((key >> 32) % HELD_OUT == 0) == held_out:
                seen.add(key)
                yield path.name.partition(".")[0], line


def lexicon(data: Path, pattern: str) -> dict[str, int]:
    """Return the words of the matching files in lexicon/, with the count in their last column."""
    words: dict[str, int] = {}
    for path in sorted(data.glob(f"lexicon/{pattern}")):
        for line in read_lines(path, "utf-8"):
            word, *_, count = line.split("\t")
            words[word] = words.get(word, 0) + int(count)
    return words


def jieba_words() -> dict[str, tuple[int, str]]:
    """Return the count and part-of-speech tag of each word in jieba's dictionary."""
    rows = map(str.split, (files("jieba") / "dict.txt").read_text("utf-8").splitlines())
    return {word: (int(count), tag) for word, count, tag in rows}
