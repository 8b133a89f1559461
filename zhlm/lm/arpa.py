"""The ARPA text format, as KenLM's lmplz and SRILM write it."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from zhlm._core.lm.store import Store
from zhlm.io.checks import MAX_ORDER
from zhlm.io.container import ModelError
from zhlm.io.files import compressed, read_lines
from zhlm.io.writing import StrPath, atomic_write
from zhlm.lm import tables
from zhlm.lm.marks import LOG_ZERO, MARKS, UNK
from zhlm.lm.tables import Level

MISSING_LOGPROB = -100.0  # for <unk> in a closed-vocabulary file; KenLM uses the same
_BLANK = " \t\r\n"  # as in KenLM; not str.split's idea of white space, since U+3000 or \f can be a token
_ROWS = 1 << 16


@dataclass(slots=True)
class _Section:
    ids: "array[int]" = field(default_factory=lambda: array("i"))
    logprob: "array[float]" = field(default_factory=lambda: array("d"))
    backoff: "array[float]" = field(default_factory=lambda: array("d"))
    lines: "array[int]" = field(default_factory=lambda: array("q"))


class _Reader:
    def __init__(self, path: StrPath) -> None:
        self.path = path
        self.number, self.begun = 0, False
        self.index = {mark: i for i, mark in enumerate(MARKS)}
        self.lines = self._lines()

    def _lines(self) -> Iterator[str]:
        try:
            for self.number, line in enumerate(read_lines(self.path), 1):  # noqa: B020
                if line := line.strip(_BLANK):
                    yield line
        except ValueError as error:
            raise ModelError(
                str(error) if self.begun else f"{self.path}: this is neither a zhlm model nor a readable ARPA file."
            ) from None

    def error(self, cause: str) -> ModelError:
        return ModelError(f"{self.path}:{self.number}: {cause}.")

    def take(self) -> str:
        if (line := next(self.lines, None)) is None:
            raise self.error("the file ends before \\end\\, so it is truncated")
        return line

    def sections(self) -> list[_Section]:
        for line in self.lines:
            if line == "\\data\\":
                break
            if line.split()[:1] in (["iARPA"], ["qARPA"]):  # laid out like ARPA, with numbers that mean something else
                raise self.error(f"this is IRSTLM's {line[:5]}, not ARPA. Convert it with 'compile-lm --text=yes'")
        else:
            raise self.error("no \\data\\ line, so this is neither a zhlm model nor an ARPA file")
        self.begun = True
        sizes: list[int] = []
        while match := re.fullmatch(r"ngram\s+(\d{1,9})\s*=\s*(\d{1,18})", line := self.take()):
            if int(match[1]) != len(sizes) + 1 or len(sizes) == MAX_ORDER:
                raise self.error(f"orders must count up from 1 to at most {MAX_ORDER}")
            sizes.append(int(match[2]))
        if not sizes:
            raise self.error(f"expected a count such as 'ngram 1=5', found {line[:40]!r}")
        sections = []
        for n, size in enumerate(sizes, 1):
            if line != f"\\{n}-grams:":
                raise self.error(f"expected \\{n}-grams:, found {line[:40]!r}")
            sections.append(section := _Section())
            while not (line := self.take()).startswith("\\"):
                self.entry(line, n, section)
            if len(section.logprob) != size:
                raise self.error(f"the header promises {size} {n}-grams, but there are {len(section.logprob)}")
        if line != "\\end\\":
            raise self.error(f"expected \\end\\, found {line[:40]!r}")
        return sections

    def entry(self, line: str, n: int, section: _Section) -> None:
        fields = list(filter(None, line.replace("\t", " ").split(" ")))
        if not n < len(fields) <= n + 2:
            raise self.error(f"expected a log probability, {n} token(s) and perhaps a back-off: {line[:60]!r}")
        try:
            logprob, backoff = float(fields[0]), float(fields[-1]) if len(fields) == n + 2 else 0.0
        except ValueError:
            raise self.error(f"the log probability or back-off is not a number: {line[:60]!r}") from None
        if not (logprob <= 0 and backoff < -LOG_ZERO):
            raise self.error(f"the log probability or back-off is out of range: {line[:60]!r}")
        for token in fields[1 : n + 1]:
            token = UNK if token == "<UNK>" else token
            if n > 1 and token not in self.index:
                raise self.error(f"{token!r} is not among the 1-grams")
            section.ids.append(self.index.setdefault(token, len(self.index)))
        section.logprob.append(max(logprob, MISSING_LOGPROB))
        section.backoff.append(max(backoff, LOG_ZERO))
        section.lines.append(self.number)

    def check_distinct(self, rows: tables.Ids, section: _Section) -> None:
        order = np.lexsort(rows.T)
        repeats = order[1:][(np.diff(rows[order], axis=0) == 0).all(axis=1)]
        if len(repeats):
            self.number = section.lines[repeats.min()]
            raise self.error("this n-gram is listed twice")


def read(path: StrPath) -> tuple[list[str], list[Level]]:
    """Return an ARPA file's vocabulary and levels."""
    reader = _Reader(path)
    sections = reader.sections()
    listed = [np.array(section.ids, np.int32).reshape(-1, n) for n, section in enumerate(sections, 1)]
    size = len(reader.index)
    levels = [Level(np.zeros(size, np.int64), np.arange(size, dtype=np.int32), np.zeros(size), np.zeros(size))]
    levels[0].logprob[:] = MISSING_LOGPROB
    for k, (rows, section) in enumerate(zip(listed, sections, strict=True)):
        reader.check_distinct(rows, section)
        if k == 0:
            levels[0].logprob[rows[:, 0]], levels[0].backoff[rows[:, 0]] = section.logprob, section.backoff
            continue
        # A pruned file may lack the context of an n-gram that it kept. Such a context is added, backed off.
        every = np.concatenate([rows, *(longer[:, : k + 1] for longer in listed[k + 1 :])])
        added = (0, len(every) - len(rows))
        logprob, backoff = (np.pad(section.logprob, added, constant_values=np.nan), np.pad(section.backoff, added))
        levels.append(level := tables.sorted_level(levels, every, logprob, backoff))
        if (blank := np.isnan(level.logprob)).any():
            shorter = tables.score_rows(Store(tables.pack(levels[:k]), k), tables.rows_of(levels, k, blank)[:, 1:])
            level.logprob[blank] = levels[k - 1].backoff[level.parent[blank]] + shorter
    return list(reader.index), levels


def write(path: StrPath, vocabulary: Sequence[str], levels: Sequence[Level]) -> None:
    """Write an ARPA file atomically, compressed if its name ends in .gz, .xz or .bz2."""
    for token in vocabulary:
        if not token or token == "<UNK>" or re.search(f"[{_BLANK}\0\ud800-\udfff]", token):
            raise ValueError(f"ARPA cannot hold the token {token!r}. Train without it, or use save().")
    words = np.array(vocabulary, object)
    with atomic_write(path) as file, compressed(file, path, "wb") as stream:
        sizes = "".join(f"ngram {n}={len(level)}\n" for n, level in enumerate(levels, 1))
        stream.write(f"\\data\\\n{sizes}".encode())
        for k, level in enumerate(levels):
            stream.write(f"\n\\{k + 1}-grams:\n".encode())
            form = "{:.8g}\t{}\t{:.8g}\n" if k + 1 < len(levels) else "{:.8g}\t{}\n"
            for start in range(0, len(level), _ROWS):
                part = slice(start, start + _ROWS)
                logprob = np.clip(level.logprob[part], MISSING_LOGPROB, 0).tolist()
                grams = map(" ".join, words[tables.rows_of(levels, k, part)].tolist())
                stream.write("".join(map(form.format, logprob, grams, level.backoff[part].tolist())).encode())
        stream.write(b"\n\\end\\\n")
