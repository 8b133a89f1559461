"""Technical English: the words of docstrings and of technical prose, and the lists of cspell and codespell."""

import gzip
import re
import subprocess
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from importlib.resources import files
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from corpora import text
from zhlm.correction.en.words import checkable, phrases, plain

PACKAGES = ("click", "dask", "distributed", "matplotlib", "numpy", "scipy", "setuptools", "sklearn", "torch")
CSPELL = "@cspell/dict-software-terms@5.4.11"
CSPELL_LISTS = ("softwareTerms.txt.gz", "software-tools.txt", "networkingTerms.txt", "webServices.txt")
_DOCUMENTATION = re.compile(r'"""(.*?)"""|^\s*# ([^\n]*)', re.DOTALL | re.MULTILINE)
_PROSE = re.compile(r"^(?!\s*(?:>>>|\.\.\.)).*(?: [a-z]+){4}.*$", re.MULTILINE)  # four plain words in a row


def _words(line: str) -> Iterator[str]:
    return (plain(line[a:b]) for spans in phrases(line) for a, b in spans if checkable(line, a, b))


def documentation() -> dict[str, Counter[str]]:
    """Return the words of each package's docstrings and comments."""
    counts = {}
    for package in PACKAGES:
        spec = find_spec(package)
        if spec is None or spec.origin is None:
            raise ImportError(f"the English model reads the docstrings of {package}: install zhlm's 'recipe' extra.")
        sources = (path.read_text("utf-8", "replace") for path in sorted(Path(spec.origin).parent.rglob("*.py")))
        found = (docstring or comment for source in sources for docstring, comment in _DOCUMENTATION.findall(source))
        lines = {line.strip() for passage in found for line in _PROSE.findall(passage)}
        counts[package] = Counter(word for line in sorted(lines) for word in _words(line))
    return counts


def prose(data: Path) -> dict[str, Counter[str]]:
    """Return the Latin words of each repository of Chinese technical prose."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for repository, line in chain(text.prose(data), text.prose(data, held_out=True)):
        counts[repository].update(word for run in re.findall("[ -~]{2,}", line) for word in _words(run))
    return counts


def npm_files(package: str, names: Iterable[str]) -> list[bytes]:
    """Return these files of a package, which npm fetches."""
    with TemporaryDirectory() as folder:
        subprocess.run(
            [which("npm") or "npm", "pack", "--silent", package], cwd=folder, check=True, capture_output=True
        )
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            packed = [(name, archive.extractfile(f"package/{name}")) for name in names]
            return [gzip.decompress(f.read()) if name.endswith(".gz") else f.read() for name, f in packed if f]


def cspell() -> set[str]:
    """Return the plain words of cspell's lists of software terms."""
    lists = npm_files(CSPELL, [f"dict/{name}" for name in CSPELL_LISTS])
    return {
        line.lower() for lines in lists for line in lines.decode().split("\n") if re.fullmatch("[A-Za-z][a-z]+", line)
    }


def codespell() -> dict[str, list[str]]:
    """Return the corrections of each misspelling in codespell's dictionary."""
    rows = (files("codespell_lib") / "data/dictionary.txt").read_text("utf-8").lower().splitlines()
    split = (row.partition("->") for row in rows)
    return {wrong: [word.strip() for word in right.split(",") if word.strip()] for wrong, _, right in split}
