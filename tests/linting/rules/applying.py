"""The rules alone, without the corrector."""

import re

from markdown_it import MarkdownIt

from zhlm.linting import formats, rules

_JUDGE = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_VERBATIM = ("code_inline", "code_block", "html_inline")


def found(source, *names, format="markdown", project=None):
    kind = formats.named(format)
    return rules.find(kind.parse(source), kind, rules.selected(names or rules.GROUPS), project)


def fixed(source, *names, format="markdown", unsafe=False, project=None):
    """Return the source after one round of fixes."""
    chosen = (one for one in found(source, *names, format=format, project=project) if one.safe or unsafe)
    for start, end, text in sorted((one.change.replacements[0] for one in chosen if not one.change.held), reverse=True):
        source = source[:start] + text + source[end:]
    return source


def structure(markdown):
    """Return all but the text of a document, as a parser that zhlm does not use sees it."""

    def shapes(tokens):
        for token in tokens:
            if token.type not in ("text", "text_special"):
                attributes = {name: value for name, value in token.attrs.items() if name != "alt"}
                tags = re.findall("<[A-Za-z/!?][^>]*>", token.content) if token.type == "html_block" else []
                code = token.content if token.type in _VERBATIM else ""
                yield token.type, token.markup, token.info, token.map, attributes, tags, code
                yield from shapes(token.children or ())

    return list(shapes(_JUDGE.parse(markdown)))
