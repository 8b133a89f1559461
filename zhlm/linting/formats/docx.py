"""Word documents, as a paragraph on each line."""

from zhlm.linting.formats.builder import LINE, Builder
from zhlm.linting.formats.prose import WORD, Prose
from zhlm.linting.ooxml.reading import BREAK, OBJECT, text_of


def source_of(text: str) -> str:
    """Return a document's text as it is checked. A line break is a tab, since no rule may take it for a space."""
    return text.replace(BREAK, "\t").replace(OBJECT, WORD)


def extract(data: bytes) -> str:
    """Return a paragraph on each line: the body's, then those of notes, headers and footers."""
    return source_of(text_of(data))


def parse(source: str, name: str) -> Prose:
    """Return the prose of what `extract` gave."""
    out = Builder(source, marked_up=False)
    out.hold(0, len(source), "a Word document is never rewritten")
    for line in LINE.finditer(source):
        out.text(*line.span(1))
        out.end()
    return out.finish()
