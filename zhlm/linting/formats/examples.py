"""Blocks of code in a document, whose comments are prose."""

import re

from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.links import HAN

_LANGUAGE = re.compile(r"[ \t]*(?:\{(?:code-block|code-cell|code|sourcecode)\}[ \t]*|\{?\.?)([\w+#-]*)")
_HAN = re.compile(f"[{HAN}][^\r\n]*")
_COMMENT = re.compile(rf"(?:#|//|--|;|::|(?i:rem) )[^\r\n{HAN}]{{0,200}}[{HAN}]|/\*|<!--|<#")


def read(out: Builder, start: int, end: int, info: str) -> None:
    """Add the comments of source[start:end], whose language `info` begins with, if Chinese may be in one."""
    language = _LANGUAGE.findall(info)[0]
    last = max((line.end() for line in _HAN.finditer(out.source, start, end)), default=start)  # lexing is slow
    if language and _COMMENT.search(out.source, start, last):
        from zhlm.linting.formats import code  # and so is importing Pygments

        code.block(out, start, last, language)
