"""What site generators and note-taking programs add to Markdown, and its parser therefore takes for text.

Blocks are respelled as CommonMark before parsing. Inline syntax is picked out of the text that the parser finds, so
it is never looked for in code. Both keep every offset.
"""

import re
from functools import cached_property

from zhlm.linting.formats import html, templates
from zhlm.linting.formats.ahead import BLANK_LINE, Ahead
from zhlm.linting.formats.builder import Builder

# Admonitions and tabs (MkDocs) and definitions indent their content by four spaces, as this list item does.
_CONTAINER = re.compile(r"""(?m)^([ \t]*)(?:!!! ?(?=\w)|\?\?\?[+ ] ?(?=\w)|===[+! ] ?(?=")|:   (?=\S))""")
_TEMPLATE = re.compile(r"\{[{%](?:[^\r\n`{}]|\}(?!\})){0,500}?[}%]\}")
_INDENT = re.compile(r"(\r?\n)([ \t]+)")
_FRONT_MATTER = {"---": r"---|\.\.\.", "+++": r"\+\+\+", ";;;": ";;;"}
_MODULE = re.compile(
    r"""import\s+(?:[\w*{][^"';]{0,2000}?\bfrom\s*)?["']|export\s+(?:const|let|var|default|function|\{)"""
)
_TRIGGER = re.compile(r"[{<\[\]($%:*=#\\@`]")
_RULES = re.compile(
    r"""(?xm)
      (?P<wiki> \[\[ (?P<target>[^\[\]|\r\n]{1,500}) (?: \]\] | \| (?=[^\[\]\r\n]{0,500}\]\]) ) )
    | (?P<address> \]\( (?:[^()\r\n]|\([^()\r\n]{0,200}\)){0,500} \) | \]\[ [^\[\]\r\n]{1,200} \] )
    | (?P<nothing> \[\^ [^\s\[\]]{1,200} \]:?                   # a footnote that is defined elsewhere
        | \{ (?:[:\#.!]|[A-Za-z-]{1,30}[=}]) (?<!\}) [^{}\r\n]{0,500} \} | \{ [a-z:-]{1,30} \}(?=`)  # attributes
        | (?<=[^\x00-\x7f]) (?:\*\*|==) | (?:\*\*|==) (?=[^\x00-\x7f]) )       # marks that the parser does not pair
    | (?P<word> \[-?@ [^\[\]\r\n]{1,200} \]                     # a citation
        | \$\  [^$\r\n\\]{0,200} \\[A-Za-z] [^$\r\n]{0,500} \$  # maths with spaces inside its marks
        | (?<=\\) [(\[] (?=[^\r\n]{0,200}?(?:[=^_]|\\[A-Za-z])|[ \t]*[\r\n]) (?:[^\\]|\\[^()\[\]]){0,2000} \\[)\]] )
    | (?P<line> (?<![^\s>]) (?: \[ [^\[\]\r\n]{1,200} \]: [ \t]* \S+ (?=[ \t]+["'(]|[ \t]*(?![^\r\n]))  # a late definition
        | <<<[ ] | :::+ [ ]? \{ (?!note|tip|warning|admonition|important|caution|hint|danger) | @include ) )
    | (?P<title> (?<![^\s>]) (?: :::+ [ ]* (?:\{[a-z]+\}|[A-Za-z-]*) | \[! [A-Za-z-]+ \][+-]? ) )
    | (?P<hashtag> (?<!\S) \# [\w/-]{1,30} (?!\S) )
    | (?P<label> \[ (?=[^\[\]\r\n]{1,200}\]) )
    | (?P<pair> \$\$ | %% | \\begin\{ | `+ )
    """
)
_TAG = re.compile(r"<(/?)(?:([A-Za-z][A-Za-z0-9.:_-]*)|(?=>))")
_ATTRIBUTE = re.compile(
    r"""\s*(?:(/?>)|(?=\{)|(?<=\s)[@:#\[\]A-Za-z_][\w@:.\[\]-]*(?:=("[^"]*"|'[^']*'|[\w./#-]*))?)""", re.A
)
_TAG_PARTS = 100  # attributes read before a "<" is taken for text


def front_matter_end(source: str) -> int:
    """Return where the front matter ends, or 0."""
    if (closer := _FRONT_MATTER.get(source[:3])) and re.match(r"...(?:ya?ml|toml|json|js)?[ \t]*[\r\n]", source):
        return found.end() if (found := re.search(rf"[\r\n](?:{closer})[ \t]*(?![^\r\n])", source)) else 0
    return Ahead(source).braces.get(0, 0) if re.match(r'\{\s*"', source) else 0


def as_commonmark(source: str, *, mdx: bool) -> tuple[str, set[int]]:
    """Return text of the same length that has the same structure to a CommonMark parser, and where titles start."""
    titles = set()

    def item(found: re.Match[str]) -> str:
        if ":" not in found[0]:
            titles.add(found.end())
        return found[1] + "-".ljust(len(found[0]) - len(found[1]))[:4] + "." * (len(found[0]) - len(found[1]) - 4)

    text = re.sub("\r(?!\n)", "\n", source) if "\r" in source else source
    if any(mark in text for mark in ("!!!", "???", "===", ":   ")):
        text = _CONTAINER.sub(item, text)
    if "{" in text:
        text = _TEMPLATE.sub(lambda tag: re.sub(r"""[ <>()\[\]"'|*_$]""", ".", tag[0]), text)
    if mdx:  # it has neither HTML blocks nor indented code
        text = _INDENT.sub(r"\2\1", text.replace("<", "."))
    return text, titles


class Inline:
    """Passes text on to the builder, less the dialects' inline syntax."""

    def __init__(self, out: Builder, *, mdx: bool) -> None:
        self.out, self.source, self.mdx = out, out.source, mdx
        self.ahead = Ahead(out.source)
        self.html = html.Reader(out, self.ahead, self.raw)
        self.title = -1  # the end of the latest line that is a passage by itself
        self._alias_end = -1

    def text(self, start: int, end: int, *, raw: bool = False) -> None:
        """Add text from one line or, if `raw`, from an HTML block, which many generators read as Markdown."""
        out, at = self.out, start
        add = out.lines if raw else out.text
        while trigger := _TRIGGER.search(self.source, out.skipped.stop if at in out.skipped else at, end):
            at = trigger.start()
            if not self.html.hidden:
                add(start, at)
            self._syntax(at, raw)
            start, at = at, at + 1
        if not self.html.hidden:
            add(start, end)

    def raw(self, start: int, end: int) -> None:
        """Add text from an HTML block."""
        self.text(start, end, raw=True)

    def paragraph(self, start: int) -> None:
        """Leave out the paragraph that starts here if it is MDX's import or export, or includes a file."""
        if _MODULE.match(self.source, start) or self.source.startswith(("--8<--", "!INCLUDE", "!include"), start):
            at = start
            while (brace := self.ahead.find(r"\{", at)[0]) < (end := self.ahead.find(BLANK_LINE, at)[0]):
                at = self.ahead.braces.get(brace, brace + 1)
            self.out.skip(start, end)

    @cached_property
    def _labels(self) -> set[str]:
        return {label.casefold() for label in re.findall(r"\[([^\[\]\r\n]{1,200})\]:", self.source)}

    def _syntax(self, at: int, raw: bool) -> None:
        out, source = self.out, self.source
        if at == self._alias_end:
            out.skip(at, at + 2)
            return
        if source[at] in "{<" and (templates.read(out, self.ahead, at) or self._tag(at)):
            return
        if not (found := _RULES.match(source, at)):
            if self.mdx and source[at] == "{" and source[at - 1 : at] != "\\" and at in self.ahead.braces:
                self._word(at, self.ahead.braces[at])
        elif found.lastgroup in ("address", "word"):
            self._word(at, found.end())
        elif found.lastgroup == "wiki":
            self._wiki_link(found)
        elif found.lastgroup == "nothing":
            out.skip(at, found.end())
        elif found.lastgroup in ("line", "title"):
            out.end()
            self.title = self.ahead.line_end(at)
            out.skip(at, self.title if found.lastgroup == "line" else found.end())
        elif found.lastgroup == "hashtag":
            out.hold(at, found.end(), "it is a tag")
        elif found.lastgroup == "label":
            label = source[at + 1 : source.index("]", at)]
            if label.casefold() in self._labels:
                out.hold(at, at + len(label) + 1, "it is a link's label")
        else:
            self._pair(at, found[0], raw)

    def _wiki_link(self, found: re.Match[str]) -> None:
        """Of [[page#heading|alias]], only the alias is prose."""
        self.out.link(found["target"])
        if found[0].endswith("|"):
            self.out.skip(*found.span())
            self._alias_end = self.source.index("]]", found.end())
        else:
            self._word(*found.span())

    def _pair(self, at: int, opener: str, raw: bool) -> None:
        """These may reach over blank lines if they open a line."""
        if opener[0] == "`" and not raw:
            return
        closer = r"\\end\{[A-Za-z*]+\}" if opener[0] == "\\" else re.escape(opener[:3]) + "`*" * (opener[0] == "`")
        alone = self.source[max(0, at - 16) : at].rstrip(" \t>")[-1:] in "\r\n"
        if end := self.ahead.closed(closer, at + len(opener), before=None if alone else BLANK_LINE):
            if opener == "%%":
                self.out.comment(at, end)
                self.out.skip(at, end)
            else:
                self._word(at, end)

    def _tag(self, at: int) -> bool:
        """Read a tag of JSX or Vue, whose attributes are more than CommonMark allows."""
        out, source = self.out, self.source
        if self.mdx and source.startswith("<!--", at) and (stop := self.ahead.closed("-->", at)):
            out.comment(at, stop)
            out.skip(at, stop)
            return True
        if source[at - 1 : at] == "\\" or not (tag := _TAG.match(source, at)):
            return False
        end = tag.end()
        for _ in range(_TAG_PARTS):
            if not (part := _ATTRIBUTE.match(source, end)):
                break
            end = part.end()
            if part[1]:
                name = (tag[2] or "div").lower()
                if not tag[1]:
                    self.html.open(name, (), at, end)
                if tag[1] or part[1] == "/>":
                    self.html.shut(name, at, end)
                out.skip(at, end)
                return True
            if source.startswith("{", end) and not (end := self.ahead.braces.get(end, 0)):
                break
        return False

    def _word(self, start: int, end: int) -> None:
        self.out.word(start, end)
        self.out.skip(start, end)
