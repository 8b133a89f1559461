"""What site generators and note-taking programs add to Markdown, and its parser therefore takes for text.

Blocks are respelled as CommonMark before parsing. Inline syntax is picked out of the text that the parser finds, so
it is never looked for in code. Both keep every offset.
"""

import re
from functools import cached_property

from zhlm.linting.formats import examples, html, templates
from zhlm.linting.formats.ahead import BLANK_LINE, Ahead
from zhlm.linting.formats.builder import Builder

ADMONITIONS = (
    "admonition|attention|caution|danger|dropdown|error|hint|important|note|seealso|tab-item|tab-set|tip|warning"
)
_PROSE_DIRECTIVES = (
    r"(?:prf|py|cpp|js):\w+|aside|card|container|div|epigraph|exercise|figure|figure-md|grid|grid-item|grid-item-card"
    "|list-table|margin|only|sidebar|solution|tab|table|tabs|todo|toggle|topic|version(?:added|changed)|deprecated"
)
# Admonitions and tabs (MkDocs) and definitions indent their content by four spaces, as this list item does.
_CONTAINER = re.compile(r"""(?m)^([ \t>]*)(?:!!! ?(?=\w)|\?\?\?[+ ] ?(?=\w)|===[+! ] ?(?=")|:   (?=\S))""")
_TEMPLATE = re.compile(r"\{[{%](?:[^\r\n`{}]|\}(?!\})){0,500}?[}%]\}")
_INDENT = re.compile(r"(\r?\n)([ \t]+)")
_MODULE = re.compile(
    r"""import\s+(?:[\w*{][^"';]{0,2000}?\bfrom\s*)?["']|export\s+(?:const|let|var|default|function|\{)"""
)
_TRIGGER = re.compile(r"[{<\[\]($%:*=#\\@`+]")
_LABEL = r"[^\[\]\r\n]{1,200}"
_RULES = {
    "wiki": rf"\[\[(?P<target>[^\[\]|\r\n]{{1,200}})(?:\]\]|\|(?={_LABEL}\]\]))",
    "address": r"\]\((?:[^()\r\n]|\([^()\r\n]{0,200}\)){0,500}\)",  # one with spaces, which CommonMark refuses
    "reference": rf"\]\[{_LABEL}\]",  # this and the next may be defined in another file
    "footnote": rf"\[\^{_LABEL}\]:?",
    "citation": rf"\[-?@{_LABEL}\]",
    "attributes": r"\{(?:[:#.!]|[A-Za-z-]{1,30}=)[^{}\r\n]{0,500}\}",
    "role": r"\{[a-z:-]{1,30}\}(?=`)",
    "marks": r"(?<=[^\x00-\x7f])(?:\*\*|==)|(?:\*\*|==)(?=[^\x00-\x7f])",  # those that the parser does not pair
    "spaced_maths": r"\$ [^$\r\n\\]{0,200}\\[A-Za-z][^$\r\n]{0,500}\$",
    "latex_maths": r"(?<=\\)[(\[](?=[^\r\n]{0,200}?(?:[=^_]|\\[A-Za-z])|[ \t]*[\r\n])"
    r"(?:[^\\]|\\[^()\[\]]){0,2000}\\[)\]]",
    "hashtag": r"(?<!\S)#[\w/-]{1,30}(?!\S)",
    "label": rf"\[(?={_LABEL}\])",
    "pair": r"\$\$|%%|\\begin\{|`+",
}
_INLINE = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _RULES.items()))
_UNSEEN = ("footnote", "attributes", "role", "marks")  # the other rules without a branch of their own give a word
# These open a line. The rest of it is a title after the first, and is not prose after the second.
_TITLE = re.compile(rf":::+ *(?:\{{(?:{ADMONITIONS})\}}|(?![ :{{])[A-Za-z-]*)|\[![A-Za-z-]+\][+-]?")
_COMMAND = re.compile(
    rf"""\[{_LABEL}\]:[ \t]*[!-~]\S*(?=[ \t]+["'(]|[ \t]*(?![^\r\n]))|<<< |:::|@include"""
    r"|\([^()\r\n]{1,200}\)=[ \t]*(?![^\r\n])|:(?:name|label|class|figclass|link|link-alt|sync|target|alt): "  # of MyST
    r"|\+\+\+[ \t]*\{"  # its break between cells, with their metadata
)
# Between colons, MyST's directives hold code unless they are known to hold prose, and so do a few of VuePress's.
_CODE_FENCE = re.compile(
    rf"(:{{3,}}) *(?=\{{(?!(?:{ADMONITIONS}|{_PROSE_DIRECTIVES})\}})[a-z][\w:-]*\}}"
    r"|(?:mermaid|plantuml|echarts|chart|chartjs|flow|math|katex)\b)"
)
_ROLE_TARGET = re.compile(r"`(?:[^`\r\n]{0,200}[<:#])?([^`\r\n]{1,200})`")
_IN_MODULE = re.compile(rf"""//[^\r\n]*|(["'])(?:\\.|(?!\1)[^\\\r\n]){{0,500}}\1|[][(){{}}`]|(?P<blank>{BLANK_LINE})""")
_TAG = re.compile(r"<(/?)(?:([A-Za-z][A-Za-z0-9.:_-]*)|(?=>))")
_ATTRIBUTE = re.compile(
    r"""\s*(?:(/?>)|(?=\{)|(?<=\s)[@:#\[\]A-Za-z_][\w@:.\[\]-]*(?:=("[^"]*"|'[^']*'|[\w./#-]*))?)""", re.A
)
_TAG_PARTS = 100  # attributes read before a "<" is taken for text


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
        if not (raw or self.html.hidden or _TRIGGER.search(self.source, start, end)):
            out.text(start, end)
            return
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
        command = _MODULE.match(self.source, start) or self.source.startswith(("--8<--", "!INCLUDE", "!include"), start)
        if command and start not in self.out.skipped:
            self.out.skip(start, self._module_end(start))

    def _module_end(self, start: int) -> int:
        """Return the first blank line outside brackets and template strings, or if there is none the end."""
        depth, in_template = 0, False
        for token in _IN_MODULE.finditer(self.source, start):
            if token[0] == "`":
                in_template = not in_template
            elif not in_template:
                depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
                if token["blank"] and depth <= 0:
                    return token.start()
        return len(self.source)

    @cached_property
    def _labels(self) -> set[str]:
        return {label.casefold() for label in re.findall(rf"\[({_LABEL})\]:", self.source)}

    def _syntax(self, at: int, raw: bool) -> None:
        out, source = self.out, self.source
        if at == self._alias_end:
            out.skip(at, at + 2)
            return
        if source[at] in "{<" and (templates.read(out, self.ahead, at) or self._tag(at)):
            return
        if self._opens_line(at) and (found := _CODE_FENCE.match(source, at)):
            self._code_fence(found)
        elif self._opens_line(at) and (found := _TITLE.match(source, at) or _COMMAND.match(source, at)):
            out.end()
            self.title = self.ahead.line_end(at)
            out.skip(at, found.end() if found.re is _TITLE else self.title)
        elif not (found := _INLINE.match(source, at)):
            if self.mdx and source[at - 1 : at] != "\\" and at in self.ahead.braces:
                self._word(at, self.ahead.braces[at])
        elif found.lastgroup == "wiki":
            self._wiki_link(found)
        elif found.lastgroup == "pair":
            self._pair(at, found[0], raw)
        elif found.lastgroup == "hashtag":
            out.hold(at, found.end(), "it is a tag")
        elif found.lastgroup == "label":
            if source[at + 1 : (end := source.index("]", at))].casefold() in self._labels:
                out.hold(at, end, "it is a link's label")
        elif found.lastgroup in _UNSEEN:
            if found.lastgroup == "role" and (target := _ROLE_TARGET.match(source, found.end())):
                out.refer(target[1], elsewhere=True)
            out.skip(at, found.end())
        else:
            self._word(at, found.end())
            if found.lastgroup == "reference":  # to Pandoc and MkDocs, a heading's words are a label
                out.refer(found[0], elsewhere=True)

    def _opens_line(self, at: int) -> bool:
        return self.source[max(0, at - 16) : at].rstrip(" \t>")[-1:] in "\r\n"

    def _code_fence(self, fence: re.Match[str]) -> None:
        first = self.ahead.line_end(fence.end())
        last, end = self.ahead.find(rf"[\r\n][ \t>]*{fence[1]}+[ \t]*(?![^\r\n])|\Z", first)
        examples.read(self.out, first, last, self.source[fence.end() : first])
        self.out.end()
        self.out.skip(fence.start(), end)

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
        if end := self.ahead.closed(closer, at + len(opener), before=None if self._opens_line(at) else BLANK_LINE):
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
