"""Read the training text: model-labelled lines of words, technical prose and word lists."""

import csv
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from importlib.resources import files
from itertools import accumulate
from pathlib import Path

from tqdm import tqdm

from zhlm.io.files import read_lines

HELD_OUT = 200  # one line in this many is kept out of training
# The corrector's ranker must meet prose that no model behind its features has seen.
HELD_OUT_REPOSITORIES = {
    "d2l-ai/d2l-zh", "OI-wiki/OI-wiki", "SwiftGGTeam/the-swift-programming-language-in-chinese",
    "doocs/source-code-hunter", "FreeBSD-Ask/FreeBSD-Ask", "github/opensource.guide", "kaiyuanshe/oss-book",
    "ant-design/ant-design", "eggjs/egg", "umijs/umi", "zhongsp/TypeScript", "cloudwego/cloudwego.github.io",
    "vesoft-inc/nebula-docs-cn", "geektutu/7days-golang",
}  # fmt: skip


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


def sources(folder: Path, file: str) -> list[dict[str, str]]:
    """Return the rows of the folder's SOURCES.tsv for one file, whose parts come in that order."""
    rows = csv.DictReader(read_lines(folder / "SOURCES.tsv", "utf-8"), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [row for row in rows if row["file"] == file]


def by_repository(data: Path, file: str) -> Iterator[tuple[str, str]]:
    """Yield each paragraph of a file in prose/ after its repository."""
    rows = sources(data / "prose", file)
    ends, done = list(accumulate(int(row["chars"]) for row in rows[:-1])), 0
    for line in read_lines(data / "prose" / file, "utf-8"):
        yield rows[bisect_right(ends, done)]["repository"], line
        done += len(line)


def prose(data: Path, *, held_out: bool = False) -> Iterator[tuple[str, str]]:
    """Yield each paragraph of technical prose after its repository, from the training or the held-out ones."""
    for repository, line in by_repository(data, "technical.txt.xz"):
        if (repository in HELD_OUT_REPOSITORIES) == held_out:
            yield repository, line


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
