"""The translations in a gettext catalogue, found by Pygments."""

import re

from pygments.token import Name, String

from zhlm.linting.formats import lexing
from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.prose import Prose

_MARGINS = re.compile(r"(?<![^\r\n])[ \t]+|(?<=\")[ \t]+(?![^\r\n])")
_COMMENT = re.compile(r"(?<![^\r\n])[ \t]*#[^\r\n]*zhlm:")


def parse(source: str, name: str) -> Prose:
    """Return each msgstr but the header's. A comment reaches to its entry's msgid, so the next line is the msgstr."""
    out = Builder(source)
    # The lexer allows no margin, so each becomes blank lines.
    text = _MARGINS.sub(lambda margin: "\n" * len(margin[0]), source)
    keyword, has_id, done, opened = "", False, 0, -1
    for kind, start, end in lexing.tokens("pot", text, 0, len(text)):
        if kind in Name.Variable and source.startswith("msg", start):
            keyword = source[start:end]
            has_id = has_id and keyword != "msgid"
            if keyword.startswith("msgstr"):
                if comment := _COMMENT.search(source, done, start):
                    out.comment(comment.start(), len(source[comment.start() : start].rstrip()) + comment.start())
                done = end
            out.end()
        elif kind in String and end - start == 1:  # the lexer cuts a line such as "Name: value" in three
            opened = start if opened < 0 else opened
        elif kind in String:
            start, opened = (start if opened < 0 else opened), -1
            if keyword == "msgid":
                has_id = has_id or end - start > 2
            elif keyword.startswith("msgstr") and has_id:
                lexing.message(out, start + 1, end - 1)
    return out.finish()
