"""Rewrite a text file line by line, in its own form."""

import io
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from typing import IO

from zhlm.io.files import RawLines, compressed
from zhlm.io.writing import Stamp, atomic_write


def _lines(file: RawLines) -> Generator[bytes, None, None]:
    for block in file:
        yield from block


class _Rewriter(io.StringIO):
    """Takes whole lines, one for each of the file's, and gives each the encoding and the end of the one it replaces."""

    def __init__(self, file: RawLines, old: Iterator[bytes], out: IO[bytes]) -> None:
        super().__init__()
        self._file, self._old, self._out, self.lines = file, old, out, 0

    def refusal(self, cause: str) -> ValueError:
        return ValueError(f"{self._file.name}:{self.lines}: not rewritten: {cause}.")

    def write(self, text: str) -> int:
        for line in text.split("\n")[:-1]:
            if (old := next(self._old, None)) is None:
                raise self.refusal("its lines would no longer match. Write to another file")
            self.lines += 1
            self._out.write(self._file.mark * (self.lines == 1) + self._replaced(old, line))
        return len(text)

    def _replaced(self, old: bytes, line: str) -> bytes:
        codec = self._file.codec
        written = old.decode(codec, "replace")
        if line == (body := written.rstrip("\r\n")):
            return old
        try:
            new = (line + written[len(body) :]).encode(codec)
        except UnicodeEncodeError as error:
            raise self.refusal(f"{codec} cannot hold {error.object[error.start]!r}. Save it as UTF-8") from None
        if written.encode(codec, "replace") != old:
            raise self.refusal(f"{codec} cannot be edited in place. Save it as UTF-8")
        return new


@contextmanager
def rewriting(path: str, since: Stamp, encoding: str | None = None) -> Iterator[IO[str]]:
    """Yield a stream for the file's new lines. Its encoding, byte-order mark and line ends stay.

    The file is replaced when the block succeeds, unless it was saved `since` that stamp.
    """
    file = RawLines(path, encoding)
    with atomic_write(path, since) as target, compressed(target, path, "wb") as out, closing(_lines(file)) as old:
        yield (rewriter := _Rewriter(file, old, out))
        if next(old, None) is not None:
            raise rewriter.refusal("its later lines would be lost. Run the command again")
        if not rewriter.lines:
            out.write(file.mark)
