"""Template tags, which a site's generator replaces before any parser sees the page."""

import re

from zhlm.linting.formats.ahead import BLANK_LINE, Ahead
from zhlm.linting.formats.builder import Builder

OPENER = re.compile(r"\{\{|\{%|\{#(?=[\s-]|zhlm)|\{/\*|<%|<\?(?=php|=)")
_CLOSERS = {"{{": r"\}\}+", "{%": r"%\}", "{#": r"#\}", "{/*": r"\*/\s*\}", "<%": "%>", "<?": r"\?>"}
_COMMENT = re.compile(r"\{#|\{/\*|<%#|\{\{[-<% ]*(?:/\*|!)|\{%[- ]*(?:comment|#)")
# The paired tags of Jekyll, Hexo and Hugo whose content is not prose.
_VERBATIM = re.compile(
    r"(?:\{%-?|(\{\{[<%]))\s*(highlight|codeblock|code|comment|mermaid|plantuml|graphviz|katex|math|mathjax|chart"
    r"|echarts|gallery|javascript|schema|stylesheet)(?![\w-])"
)


def read(out: Builder, ahead: Ahead, start: int) -> int | None:
    """If a tag opens here, leave it out of the prose and return its end."""
    if (end := tag_end(ahead, start)) is None:
        return None
    source = out.source
    if _COMMENT.match(source, start):
        out.comment(start, end)
    elif source[start - 1 : start] in "\r\n" and source[end : end + 1] in "\r\n":
        out.end()
    else:
        out.word(start, end)
    out.skip(start, end)
    return end


def tag_end(ahead: Ahead, start: int) -> int | None:
    """Return the end of the tag that opens here, with its content if that is code."""
    if not (opener := OPENER.match(ahead.source, start)):
        return None
    if paired := _VERBATIM.match(ahead.source, start):
        closer = rf"\{{\{{[<%]\s*/\s*{paired[2]}\s*[>%]\}}\}}" if paired[1] else rf"\{{%-?\s*end{paired[2]}\s*-?%\}}"
        if end := ahead.closed(closer, start):
            return end
    return ahead.closed(_CLOSERS[opener[0]], opener.end(), before=BLANK_LINE if opener[0] == "{{" else None)
