"""Markdown, read by pulldown-cmark."""

from typing import Any

import pyromark

from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.prose import Prose

_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS


def parse(source: str, name: str) -> Prose:
    """Return the prose."""
    out, data, hidden = Builder(source), source.encode(), False
    events: Any = pyromark.events_with_range(source, options=_OPTIONS)
    for event, span in events:
        kind, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
        start, end = len(data[: span["start"]].decode()), len(data[: span["end"]].decode())
        if kind in ("Start", "End"):
            tag = value if isinstance(value, str) else next(iter(value))
            hidden = kind == "Start" and tag in ("CodeBlock", "MetadataBlock")
            if tag not in _INLINE:
                out.end()
        elif kind == "Text" and not hidden:
            out.text(start, end)
        elif kind == "Code":
            out.word(start, end)
        elif kind == "SoftBreak":
            out.wrap()
        elif kind in ("Html", "InlineHtml") and value.lstrip().startswith("<!--"):
            out.comment(start, end)
    return out.finish()
