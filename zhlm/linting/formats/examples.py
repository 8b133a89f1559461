"""Blocks of code in a document, whose comments are prose."""

import re

from zhlm.linting.formats import lexer_for
from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.links import HAN

_LANGUAGE = re.compile(r"[ \t]*(?:\{(?:code-block|code-cell|code|sourcecode)\}[ \t]*|\{?\.?)([\w+#-]*)")
_SWITCH = re.compile(r"zhlm[:：][ \t]*o(?:ff|n)\b")  # in an example, it is part of the example
_HAN = re.compile(f"[{HAN}][^\r\n]*")
_COMMENT = re.compile(rf"(?:#|//|--|;|::|(?i:rem) )[^\r\n{HAN}]{{0,200}}[{HAN}]|/\*|<!--|<#")


def read(out: Builder, start: int, end: int, info: str) -> None:
    """Add the comments of source[start:end], whose language `info` begins with, if Chinese may be in one."""
    source, lexer = out.source, lexer_for(_LANGUAGE.findall(info)[0])
    end = max((line.end() for line in _HAN.finditer(source, start, end)), default=start)  # lexing is slow
    if not (lexer and _COMMENT.search(source, start, end)):
        return
    from zhlm.linting.formats import code, yaml  # and so is importing the lexers

    shifted = ((role, low + start, high + start) for role, low, high in yaml.runs(source[start:end]))
    found = shifted if lexer == "yaml" else code.runs(source, lexer, start, end)
    comments = (run for run in found if run[0] in ("comment", "doubt") and not _SWITCH.search(source, *run[1:]))
    out.hold(start, end, "it is in a block of code", allowed=(0,))
    code.block(out, start, end, lexer, comments)
