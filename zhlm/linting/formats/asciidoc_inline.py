"""AsciiDoc's inline markup. Marks count even where Chinese beside them keeps Asciidoctor from seeing them."""

import re
from html import unescape

from zhlm.linting.formats.builder import ENTITY, Builder

_TRIGGER = re.compile(r"""[\\`+$<\[({&*_#^~"']|(?<![A-Za-z0-9])[a-z][a-z0-9]{1,15}:(?=\S)""")
_ANY = r"(?:[^\r\n]|(?:\r\n|\r(?!\n)|\n)(?![ \t]*[\r\n]))"  # a character of the paragraph
_BRACKETED = rf"\[(?P<inside>(?:\\\]|(?![\]]|\\\]){_ANY}){{0,1000}})\]"
_RULES = {
    "escape": r"\\[*_#^~{<\[|]",
    "quote": r"""["']`(?=[^`\r\n]{1,500}`["'])|`["'](?<![\s(]..)""",
    "word": rf"(?P<fence>\+\+\+|``|\$\$|`|(?<![A-Za-z])\+\+){_ANY}{{1,1000}}?(?P=fence)"
    rf"|(?<![A-Za-z0-9+])\+(?![\s+]){_ANY}{{1,300}}?(?<!\s)\+(?![A-Za-z0-9])|\{{\w[\w:-]{{0,100}}\}}",
    "macro": r"(?P<name>[a-z0-9]+):(?P<target>(?:(?<=image:)|(?<=menu:)|(?<=xref:))[^\[\r\n]{1,300}|[^\s\[]{0,500})"
    + _BRACKETED,
    "url": r"(?:https?|ftp|file|irc)://[^\s\[\]<]+",
    "reference": rf"<<(?P<id>[\w#/.:{{][^,>\r\n]{{0,200}})(?:>>|,[ \t]*(?=(?P<words>{_ANY}{{1,300}}?)>>))",
    "unseen": r"\[\[\[?[^\[\]\r\n]{1,200}\]\]\]?|\(\(\([^\r\n]{1,200}?\)\)\)|\[[^\[\]\r\n]{1,100}\](?=[#*_`])",
    "term": r"\(\([^\r\n]{1,200}?\)\)",
    "entity": ENTITY.pattern,
    "marks": rf"(?P<mark>\*\*|__|##|(?<![A-Za-z0-9])[*_#]|[~^])(?=(?P<marked>(?!\s){_ANY}{{1,500}}?)(?P=mark))",
}
_INLINE = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _RULES.items()))
_LINKS = {"footnote", "ftp", "http", "https", "link", "mailto", "xref"}  # whose brackets hold prose
_LINK_TEXT = re.compile(r'"([^"]*)"(?=,|$)|(?![\w-]+=)(.*?)\^?(?:,\s*[\w-]+=|$)', re.DOTALL | re.ASCII)
_BESIDE = "the markup beside it would be read differently"


class Inline:
    """Passes text on to the builder, less its markup."""

    def __init__(self, out: Builder) -> None:
        self.out, self.source = out, out.source
        self._closers: list[tuple[int, int]] = []  # of the markup that is open, the nearest last

    def text(self, start: int, end: int) -> None:
        """Add text from one line. Markup may go on in the next."""
        out, at = self.out, start
        while (at := out.skipped.stop if at in out.skipped else at) < end:
            closer = self._closers[-1] if self._closers else (end, end)
            trigger = _TRIGGER.search(self.source, at, max(at, min(end, closer[0])))
            at = trigger.start() if trigger else max(at, min(end, closer[0]))
            out.text(start, start := at)
            if not trigger:
                if self._closers and closer[0] <= at:
                    out.skip(at, max(at, self._closers.pop()[1]))
            elif not self._markup(at):
                at += 1
        out.text(start, end)

    def _markup(self, start: int) -> bool:
        if not (found := _INLINE.match(self.source, start)):
            return False
        out, kind, end = self.out, found.lastgroup, found.end()
        if kind in ("url", "macro") and not self.source[start - 1 : start].isalpha():  # which may be what opens it
            out.hold(start - 1, start, _BESIDE)
        if kind in ("url", "term"):  # an address takes in all up to the next space
            out.hold(start, end + 1, _BESIDE)
            return False
        if kind == "macro":
            end = self._macro(found)
        elif kind == "reference":
            out.refer(found["id"].rpartition("#")[2], elsewhere="#" in found["id"])
            if found["words"]:
                self._until(found.end("words"), found.end("words") + 2)
            else:
                out.word(start, end)
        elif kind == "marks":
            self._until(found.end("marked"), found.end("marked") + end - start)
        elif kind in ("entity", "escape", "quote"):
            out.escape(start, end, unescape(found[0]).strip("\\`"))
        elif kind == "word":
            out.word(start, end)
        out.skip(start, end)
        return True

    def _macro(self, found: re.Match[str]) -> int:
        """Return where its prose starts, or else its end."""
        out, name = self.out, found["name"]
        if name == "xref":
            out.refer(found["target"].rpartition("#")[2], elsewhere="#" in found["target"])
        words = _LINK_TEXT.match(self.source, *found.span("inside")) if name in _LINKS else None
        if not words or not (words[1] or words[2]):
            out.word(*found.span())
            return found.end()
        if name == "footnote":
            out.end()
        elif name == "mailto":  # a subject and a body may follow
            out.hold(*found.span(), "it is in an attribute")
        start, end = words.span(1 if words[1] else 2)
        self._until(end, found.end())
        return start

    def _until(self, start: int, end: int) -> None:
        self._closers.append((start, end))
        self._closers.sort(reverse=True)
