"""Which repositories' prose no language model reads, so that the judges can be fitted on it."""

from pathlib import Path

from corpora import text

MORE_PROSE = {"technical": "technical2.txt.xz", "everyday": "everyday.txt.xz"}  # by group of sources
MORE_PAIRS = "commits2.train.tsv"
DENSE = 6000  # a repository with a fixed typo for this many characters is worth more to the judges than to the network


def held_out(data: Path) -> set[str]:
    """Return their names."""
    fixes = {row["repository"]: int(row["lines"]) for row in text.sources(data / "correction", MORE_PAIRS)}
    rows = (row for file in MORE_PROSE.values() for row in text.sources(data / "prose", file))
    dense = {row["repository"] for row in rows if fixes.get(row["repository"], 0) * DENSE >= int(row["chars"])}
    return dense | text.HELD_OUT_REPOSITORIES
