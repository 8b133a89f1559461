"""A file under check: its text, its findings, and its bytes with the fixes made."""

import codecs
import re
import sys
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from zhlm.correction.corrector import Corrector
from zhlm.correction.results import Edit, apply
from zhlm.io.checks import MAX_TEXT
from zhlm.io.files import atomic_write, decode, guess_encoding
from zhlm.linting import markdown

_CONTEXT = 30  # characters on each side
_HIDDEN = "ａ"  # to the corrector, a run of these is one foreign word
_WRAP = re.compile(r"(?<=[^\r\n]{29}[\u4e00-\u9fff])(?:\r\n|\n)(?=[\u4e00-\u9fff])")  # a long line that goes on
_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_NARROWER = {"gb18030": "gbk", "big5hkscs": "cp950"}  # what most files so guessed really are


@dataclass(frozen=True, slots=True)
class Finding:
    """An edit and its place. Lines and columns count characters from 1."""

    path: str
    line: int
    column: int
    edit: Edit
    before: str
    after: str


class Document:
    """A text file, or standard input for "-". Raises BinaryFileError for anything else."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path, self.name = path, "<stdin>" if str(path) == "-" else str(path)
        with open(sys.stdin.fileno(), "rb", closefd=False) if str(path) == "-" else open(path, "rb") as stream:
            head = stream.read(1 << 18)
            guessed = encoding or guess_encoding(head, self.name)
            self._data = head + stream.read(4 * MAX_TEXT)
        text, _ = decode(self._data, self.name, guessed)
        if len(text) > MAX_TEXT:
            raise ValueError(
                f"{self.name}: the file has over {MAX_TEXT:,} characters. Use 'zhlm correct', which streams."
            )
        self.text, self._guessed, self._named = text.removeprefix("\ufeff"), guessed, encoding is not None
        self.mark = "\ufeff" if self._data.startswith(codecs.BOM_UTF8) else ""

    def findings(self, corrector: Corrector) -> list[Finding]:
        """Return the errors in the prose, in order."""
        text, prose = self.text, list(self.text)
        skipped = [match.span() for match in markdown.URL.finditer(text)]
        for start, end in [
            *skipped,
            *(markdown.skipped(text) if self.path.suffix.lower() in markdown.SUFFIXES else ()),
        ]:
            prose[start:end] = re.sub(r"[^\r\n]", _HIDDEN, text[start:end])
        visible, joins, shifts = "".join(prose), [], [0]
        for wrap in _WRAP.finditer(visible):
            joins.append(wrap.start() - shifts[-1])
            shifts.append(shifts[-1] + len(wrap[0]))
        starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]
        found = []
        for edit in corrector(_WRAP.sub("", visible)).edits:
            start = edit.start + shifts[bisect_right(joins, edit.start)]
            if text[start : (end := start + len(edit.wrong))] == edit.wrong:  # else it spans a line's end
                line = bisect_right(starts, start)
                before = text[max(starts[line - 1], start - _CONTEXT) : start]
                after = re.split("[\r\n]", text[end : end + _CONTEXT])[0]
                moved = replace(edit, start=start, end=end)
                found.append(Finding(self.name, line, start - starts[line - 1] + 1, moved, before, after))
        return found

    def fix(self, edits: Sequence[Edit]) -> None:
        """Rewrite the file with the edits made, and every other byte as it was."""
        mark = next((mark for mark in _BOMS if self._data.startswith(mark)), b"")
        encoding = self._encoding(mark)
        position = len(mark or ("\ufeff".encode(encoding) if self._data.decode(encoding)[:1] == "\ufeff" else b""))
        pieces, copied, done = list[bytes](), 0, 0
        for edit in edits:
            position += len(self.text[done : edit.start].encode(encoding))
            try:
                pieces += self._data[copied:position], edit.right.encode(encoding)
            except UnicodeEncodeError:
                raise ValueError(
                    f"{self.name}: not fixed: {encoding} cannot hold {edit.right!r}. Save it as UTF-8."
                ) from None
            copied = position = position + len(edit.wrong.encode(encoding))
            done = edit.end
        fixed = b"".join([*pieces, self._data[copied:]])
        if fixed.decode(encoding, "replace").removeprefix("\ufeff") != apply(self.text, edits):
            raise ValueError(f"{self.name}: not fixed: {encoding} cannot be edited in place. Save it as UTF-8.")
        if self.path.read_bytes() != self._data:
            raise ValueError(f"{self.name}: not fixed: the file changed while it was being checked.")
        with atomic_write(self.path) as stream:
            stream.write(fixed)

    def _encoding(self, mark: bytes) -> str:
        """Return the codec that writes this file's characters, and no byte-order mark."""
        name = codecs.lookup(self._guessed).name
        if name.startswith("utf-8"):
            return "utf-8"
        if name == "utf-16":
            return _BOMS.get(mark, f"utf-16-{sys.byteorder[0]}e")
        narrower = name if self._named else _NARROWER.get(name, name)
        return narrower if self._data.decode(narrower, "replace") == self.text else name
