"""Blocks of code in a document, whose comments are prose."""

import re

from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.links import HAN

_LANGUAGE = re.compile(r"[ \t]*(?:\{(?:code-block|code-cell|code|sourcecode)\}[ \t]*|\{?\.?)([\w+#-]*)")
_COMMENT_MARK = re.compile(r"#|/[/*]|--|;|::|(?i:rem) ")
_HAN = re.compile(f"[{HAN}]")


def read(out: Builder, start: int, end: int, info: str) -> None:
    """Add the comments of source[start:end], whose language `info` begins with, if Chinese may be in one."""
    language, source = _LANGUAGE.findall(info)[0], out.source
    if language and (mark := _COMMENT_MARK.search(source, start, end)) and _HAN.search(source, mark.end(), end):
        from zhlm.linting.formats import code  # Pygments is slow to import, and many documents do not need it

        code.block(out, start, end, language)
