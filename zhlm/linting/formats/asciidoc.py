"""AsciiDoc's blocks, read line by line as Asciidoctor reads them."""

import re

from zhlm.linting.formats import examples, front_matter
from zhlm.linting.formats.ahead import BLANK_LINE, Ahead
from zhlm.linting.formats.asciidoc_inline import Inline
from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.prose import Prose

# A block of any other style is code, maths, a diagram or an extension's data.
_PROSE_STYLES = {"", "abstract", "caution", "example", "important", "normal", "note", "open", "partintro", "quote"}
_PROSE_STYLES |= {"sidebar", "tabs", "tip", "verse", "warning"}
_VERBATIM = re.compile(r"(-{4,}|\.{4,}|\+{4,}|/{4,})$|(```)(?!`)")
_COMPOUND = re.compile(r"(?:={4,}|\*{4,}|_{4,}|--)$")
_TABLE = re.compile(r"[|!,:]={3,}$")
_DATA_TABLE = re.compile(r"""\b(?:format|separator)=|^[ct]sv\b|cols=(?:"[^"]*|[^",]*)[lm]\b""")
_CELL = re.compile(r"(?:(?<!\S)(?:[\d.]{1,5}[*+])?[<^>.]{0,3}([adehlms])?)?(?<!\\)\|")
_ATTRIBUTES = re.compile(r"\[(?:\[([^],]*).*\]|(?=[\w.#%{,\"'\]])(.*))\]$")
_STYLE = re.compile(r"([\w-]*)(?![\w=-])[^,]*(?:,\s*([\w+#-]+))?")
_OWN_ID = re.compile(r"(?:#|\bid=\"?)([\w:-]+)")
_ENTRY = re.compile(r":!?(\w[^:]*):(?:[ \t]+|$)")
_NO_TEXT = re.compile(r"\w[\w-]*::\S?(?:.*\S)?\[.*\]$|(?:\+|'{3,}|<{3,}|[-*_]( ?)[-*_]\1[-*_])$")  # macros, breaks
_HEADING = re.compile(r"(?:={1,6}|#{1,6})[ \t]+(?=\S)")
# Under a line of about its length. Dashes with text right after them are more likely meant to open a listing.
_UNDERLINE = re.compile(r"(?:\r\n?|\n)(?!-{4,}(?:\r\n?|\n)[ \t]*\S)(([-=~^+])\2+)[ \t]*(?![^\r\n])")
_TITLE = re.compile(r"\.(?=\.?[^ \t.])")
_ITEM = re.compile(
    r"[ \t]*(?:\*+|\.+|[-•]|\d+\.|[A-Za-z]\.|[IVXivx]+\)|<(?:\d+|\.)>)[ \t]+(?:\[[ x*]\] )?"
    r"|(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): +"
)
_TERM = re.compile(r"(?<=\S)(?::{2,4}|;;)(?:[ \t]+|$)")
_MARGIN = re.compile(r"[ \t]*(?:>(?:[ \t]+|$))*")
_PARAGRAPH_END = rf"{BLANK_LINE}|[\r\n](?=(?:\+|[|!]={{3,}}|={{4,}}|--)[ \t]*[\r\n])|\Z"


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.out, self.ahead = source, Builder(source, marks="*_`#+^~"), Ahead(source)
        self.inline = Inline(self.out)
        self.attributes = self.own_id = ""  # of the next block
        self.open: list[str] = []  # the delimiters of the blocks that hold this line
        self.in_paragraph = self.after_term = False

    def read(self) -> Prose:
        front_matter.read(self.out, at := front_matter.end_of(self.source))
        while at < len(self.source):
            end = at + len(self.source[at : self.ahead.line_end(at)].rstrip())
            end = self.row(at, end) if "|===" in self.open else self.line(at, end)
            at = self.ahead.find(r"\r\n?|\n|\Z", end)[1]
        return self.out.finish()

    def row(self, start: int, end: int) -> int:
        """Read a line of a table. A cell may hold blocks."""
        if not self.source.startswith(("|===", "//"), start):
            for cell in _CELL.finditer(self.source, start, end):
                stop = start + len(self.source[start : cell.start()].rstrip())
                if start < stop and (done := self.line(start, stop)) > end:
                    return done
                self.stop()
                start = end - len(self.source[cell.end() : end].lstrip())
                if cell[1] in ("l", "m"):
                    self.out.skip(cell.end(), self.ahead.find(r"(?<!\\)\||\Z", cell.end())[0])
        return self.line(start, end)

    def line(self, start: int, end: int) -> int:
        """Read a line, or the block that it opens, and return where that ends."""
        out, text = self.out, self.source[start:end]
        if text.startswith("//") and not text.startswith("///"):
            out.comment(start, end)
        elif found := _ATTRIBUTES.match(text):
            self.stop()
            self.attributes = found[2] or self.attributes
            self.own_id = found[1] or "".join(_OWN_ID.findall(text)) or self.own_id
        elif not text or _NO_TEXT.match(text):
            self.stop()
            self.attributes = self.attributes if text.startswith(("if", "endif")) or not text else ""
        elif not self.in_paragraph and (found := _ENTRY.match(text)):
            return self.entry(found[1], start + found.end())
        elif not self.in_paragraph and _TITLE.match(text):
            self.inline.text(start + 1, end)
            out.end()
        else:
            end = self.delimited(start, end) or self.heading(start, end) or self.paragraph(start, end)
            self.attributes = self.own_id = ""
        return end

    def stop(self) -> None:
        self.out.end()
        self.in_paragraph = False

    def style(self) -> tuple[str, str]:
        """Return the next block's style and language."""
        found = _STYLE.match(self.attributes)
        return (found[1].lower(), found[2] or "") if found else ("", "")

    def entry(self, name: str, start: int) -> int:
        """Read the value of a document's attribute, which a backslash carries on to the next line."""
        end = self.ahead.find(r"(?<![\\\r])[\r\n]|\Z", start)[0]
        for line in re.compile(r"[^\s\\](?:[^\r\n]*[^\s\\])?").finditer(self.source, start, end):
            self.inline.text(*line.span())
            self.out.wrap()
        if name not in ("description", "doctitle"):
            self.out.hold(start, end, "it is in an attribute")
        self.out.end()
        return end

    def delimited(self, start: int, end: int) -> int | None:
        text, (style, language) = self.source[start:end], self.style()
        verbatim, table = _VERBATIM.match(text), _TABLE.match(text)
        if not (verbatim or table or _COMPOUND.match(text)):
            return None
        self.stop()
        delimiter = "|===" if table else verbatim[0] if verbatim else text
        if delimiter in self.open and text[0] not in "!,:":
            del self.open[self.open.index(delimiter) :]
            return end
        last, stop = self.ahead.find(rf"[\r\n]{re.escape(verbatim[0] if verbatim else text)}[ \t]*(?![^\r\n])|\Z", end)
        if table and (text[0] != "|" or _DATA_TABLE.search(self.attributes)):
            self.out.hold(start, stop, "it may be data")
            for cell in re.compile(r"[^|!,:;\t\r\n]+").finditer(self.source, end, last):
                self.out.text(*cell.span())
                self.out.end()
        elif text[0] == "/" or style == "comment":
            self.out.comment(start, stop)
        elif verbatim or not (table or style in _PROSE_STYLES):
            examples.read(self.out, end, last, text[3:] if text[0] == "`" else language * (style in ("", "source")))
        else:
            self.open.append(delimiter)
            return end
        return stop

    def heading(self, start: int, end: int) -> int | None:
        if self.in_paragraph:
            return None
        out, mark, stop = self.out, self.out.mark(), end
        if marker := _HEADING.match(self.source, start, end):
            start = marker.end()
        elif not self.open and (line := _UNDERLINE.match(self.source, end)) and abs(len(line[1]) - (end - start)) < 2:
            out.hold(start, end, "the title could outgrow its underline", allowed=(0,))
            stop = line.end()
        else:
            return None
        self.inline.text(start, end)
        if self.own_id != self.source[start:end]:  # else references go to the id; they may name any other by its title
            out.heading(start, end, mark)
        out.end()
        return stop

    def paragraph(self, start: int, end: int) -> int:
        out, source, (style, language) = self.out, self.source, self.style()
        item, term = _ITEM.match(source, start, end), _TERM.search(source, start, end)
        indented = source[start] in " \t" and not (self.in_paragraph or self.after_term or style == "normal")
        if style in ("source", "listing", "literal") or (
            (indented or style not in _PROSE_STYLES) and not (item or term)
        ):
            stop = self.ahead.find(_PARAGRAPH_END, end)[0]
            if style == "comment":
                out.comment(start, stop)
            examples.read(out, start, stop, language * (style == "source"))
            return stop
        if item or term:
            out.end()
        start = found.end() if (found := item or _MARGIN.match(source, start, end)) else start
        if term and term.start() > start:
            self.inline.text(start, term.start())
            out.end()
            start = term.end()
        self.after_term, self.in_paragraph = bool(term) and start == end, True
        hard_break = source.endswith(" +", start, end)
        self.inline.text(start, end - 2 * hard_break)
        if hard_break:
            out.end()
        elif end not in out.skipped:
            out.wrap()
        return end


def parse(source: str, name: str) -> Prose:
    """Return the prose."""
    return _Reader(source).read()
