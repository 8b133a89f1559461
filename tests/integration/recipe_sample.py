"""Cut a tiny data folder from the real one."""

import lzma
from itertools import islice

from corpora import text
from zhlm.io.files import read_lines

HEADS = {  # the lines that are taken from the start of each file
    "corpus/*.txt.xz": 100,
    "lexicon/*": 400,
    "lexicon/surnames.tsv": None,
    "glyph/*": None,
    "keywords/*.jsonl": 40,
    "pos/*.test.txt": 5,
    "names/*.test.jsonl": 5,
    "pinyin/*.test.tsv": 5,
    "correction/english_*.tsv": 300,
    "correction/*.dev.tsv": 250,
    "correction/habits.train.tsv": 300,
    "correction/sighan_traditional.test.tsv": 5,
    "correction/files.train.jsonl.xz": 60,
}
PARAGRAPHS, PAIRS = 12, 2  # of each repository


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = "".join(f"{line}\n" for line in lines).encode()
    path.write_bytes(lzma.compress(content, preset=0) if path.suffix == ".xz" else content)


def _by_repository(data, sample, folder, names, unit, size, most):
    """Take the start of each repository's part of these files, and say in SOURCES.tsv how long the parts now are."""
    rows = [f"file\t{unit}\trepository"]
    for name in names:
        lines, parts, left = read_lines(data / folder / name, "utf-8"), [], 0
        for row in text.sources(data / folder, name):
            own, left = [], left + int(row[unit])
            while left > 0 and (line := next(lines, None)) is not None:
                own.append(line)
                left -= size(line)
            parts += own[:most]
            rows.append(f"{name}\t{sum(map(size, own[:most]))}\t{row['repository']}")
        write(sample / folder / name, parts)
    write(sample / folder / "SOURCES.tsv", rows)


def cut(data, sample):
    """Fill the folder `sample`."""
    for pattern, most in HEADS.items():
        for path in data.glob(pattern):
            write(sample / path.relative_to(data), islice(read_lines(path, "utf-8"), most))
    prose = ["technical.txt.xz", "technical2.txt.xz", "everyday.txt.xz"]
    _by_repository(data, sample, "prose", prose, "chars", len, PARAGRAPHS)
    _by_repository(data, sample, "correction", ["commits.train.tsv", "commits2.train.tsv"], "lines", bool, PAIRS)
