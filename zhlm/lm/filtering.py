"""Keep the fluent lines of a corpus, byte for byte, in constant memory."""

import math
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import compress
from typing import IO, NamedTuple

from zhlm.io import records
from zhlm.io.checks import MAX_TEXT
from zhlm.io.corpus import refuse_json, text_files
from zhlm.io.files import RawLines, name_of
from zhlm.lm.quality import Quality

_STEPS = 10_000  # of the histogram, for each power of ten: scores within 0.02% of each other tie
_HOPELESS = 1000  # broken lines at the start, after which the fault is in the options and not in the lines
_SAMPLE_BYTES = 4096  # that show the encoding; a longer sample is likelier to hold a broken line, which none fits
_BLANK, _BROKEN = math.inf, math.nan  # scores that no limit keeps


@dataclass(slots=True)
class Tally:
    """How many lines went where. Blank and broken lines go with the rejected, and are counted apart."""

    limit: float
    kept: int = 0
    rejected: int = 0
    blank: int = 0
    broken: int = 0


class _Block(NamedTuple):
    file: RawLines
    lines: list[bytes]
    scores: list[float]
    faults: list[str]  # a message for each broken line


class _Sink:
    """An output that starts with the input's byte-order mark, and never runs two lines together."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._owed: bytes | None = None

    def write(self, file: RawLines, lines: Iterable[bytes]) -> None:
        if data := b"".join(lines):
            self._stream.write((file.mark if self._owed is None else self._owed) + data)
            self._stream.flush()
            ends = "\n".encode(file.codec), "\r".encode(file.codec)
            self._owed = b"" if data.endswith(ends) else ends[0]


@dataclass(frozen=True)
class Filter:
    """Reads files and folders of text, or with `field` JSON Lines. `watch` may wrap the blocks, to show progress."""

    quality: Quality
    encoding: str | None = None
    field: str | None = None
    threads: int = 1
    watch: Callable[[Iterable[list[bytes]]], Iterable[list[bytes]]] = iter

    def by_limit(
        self,
        paths: Sequence[str],
        limit: float,
        kept: IO[bytes],
        rejected: IO[bytes] | None,
        report: Callable[[str], None],
    ) -> Tally:
        """Keep the lines that score `limit` or less. Each broken line is given to `report`."""
        if not 0 < limit < math.inf:
            raise ValueError(f"the limit must be a number above 0, not {limit}.")
        blocks = self._blocks(self._file(path, path) for path in text_files(paths))
        return _divide(blocks, lambda scores: [s <= limit for s in scores], Tally(limit), kept, rejected, report)

    def by_percentile(
        self,
        paths: Sequence[str],
        share: float,
        kept: IO[bytes],
        rejected: IO[bytes] | None,
        report: Callable[[str], None],
    ) -> Tally:
        """Keep the best `share` percent of the lines that have text. The files are read twice, a pipe from a copy."""
        if not 0 <= share <= 100:
            raise ValueError(f"the percentile must be from 0 to 100, not {share}.")
        with ExitStack() as stack:
            files = [self._file(_rereadable(path, stack), path) for path in text_files(paths)]
            histogram = Counter(_step(s) for block in self._blocks(files) for s in block.scores if s < _BLANK)
            room, last = round(histogram.total() * share / 100), 0
            for last in sorted(histogram):
                if room <= histogram[last]:
                    break
                room -= histogram[last]
            ties = iter(range(room))  # of the lines that tie at the limit, the first are kept

            def keeps(score: float) -> bool:
                return score < _BLANK and (_step(score) < last or (_step(score) == last and next(ties, -1) >= 0))

            tally = Tally(10 ** ((last + 1) / _STEPS))
            return _divide(self._blocks(files), lambda scores: list(map(keeps, scores)), tally, kept, rejected, report)

    def _file(self, path: str, named: str) -> RawLines:
        return RawLines(path, self.encoding, name_of(named), _SAMPLE_BYTES)

    def _text(self, line: bytes, codec: str) -> str:
        try:
            text = line.decode(codec)
        except UnicodeError:
            raise ValueError(f"these bytes are not valid {codec} (see --encoding)") from None
        if len(text) > MAX_TEXT:
            raise ValueError(f"the line is over {MAX_TEXT:,} characters")
        return text if self.field is None or text.isspace() else records.text_of(text, self.field)

    def _blocks(self, files: Iterable[RawLines]) -> Iterator[_Block]:
        seen: dict[str, str] = {}
        for file in files:
            done = 0
            for lines in self.watch(file):
                is_ascii = file.codec == "utf-8" and not file.mark and all(map(bytes.isascii, lines))
                _check_mixable(seen, "ascii" if is_ascii else file.codec, file.name)
                texts, faults = list[str](), dict[int, str]()
                for line in lines:
                    try:
                        texts.append(self._text(line, file.codec))
                    except ValueError as error:
                        faults[len(texts)] = f"{file.name}:{done + len(texts) + 1}: {error}."
                        texts.append("")
                if not done and self.field is None:
                    refuse_json([text for text in texts[:10] if text.strip()][:2], file.name)
                scores = self.quality.batch(texts, self.threads)
                for i in [i for i, text in enumerate(texts) if not text or text.isspace()]:
                    scores[i] = _BROKEN if i in faults else _BLANK
                done += len(lines)
                yield _Block(file, lines, scores, list(faults.values()))


def _check_mixable(seen: dict[str, str], codec: str, name: str) -> None:
    """Note a file's codec, and raise unless it can share an output with those `seen`. ASCII goes with GBK or UTF-8."""
    seen.setdefault(codec, name)
    for other in seen.keys() - {codec}:
        if "ascii" not in (codec, other) or "\n".encode(codec) != "\n".encode(other):
            raise ValueError(
                f"{name} is {codec}, but {seen[other]} is {other}, and their lines would be mixed. "
                "Filter them apart, or name the one encoding of both (--encoding)."
            )


def _step(score: float) -> int:
    return int(math.log10(score) * _STEPS)


def _rereadable(path: str, stack: ExitStack) -> str:
    """Return the path of a regular file, or of a copy of a pipe that lasts as long as the stack."""
    import shutil
    import sys
    import tempfile

    if path != "-" and os.path.isfile(path):
        return path
    copy = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), os.path.basename(path))
    with open(copy, "wb") as stream:
        shutil.copyfileobj(sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb")), stream)  # noqa: SIM115
    return copy


def _divide(
    blocks: Iterable[_Block],
    keeps: Callable[[list[float]], list[bool]],
    tally: Tally,
    kept: IO[bytes],
    rejected: IO[bytes] | None,
    report: Callable[[str], None],
) -> Tally:
    good, bad = _Sink(kept), rejected and _Sink(rejected)
    for file, lines, scores, faults in blocks:
        chosen = keeps(scores)
        count, blank = sum(chosen), scores.count(_BLANK)
        tally.kept, tally.blank, tally.broken = tally.kept + count, tally.blank + blank, tally.broken + len(faults)
        tally.rejected += len(lines) - count - blank - len(faults)
        for fault in faults:
            report(fault)
        if tally.broken >= _HOPELESS and not tally.kept + tally.rejected:
            break
        good.write(file, compress(lines, chosen))
        if bad:
            bad.write(file, (line for line, keep in zip(lines, chosen, strict=True) if not keep))
    if tally.broken and not tally.kept + tally.rejected:
        raise ValueError(f"every line read is broken, {tally.broken:,} in all. Check --field and --encoding.")
    return tally
