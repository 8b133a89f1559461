"""The comments and values of YAML, found by PyYAML's scanner."""

import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from zhlm.linting.formats import code
from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.prose import Prose

# What the scanner refuses or takes for a line end, and the template tags of Helm and Ansible.
_BLANKED = re.compile(r"[^\r\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\U00010000-\U0010ffff]")
_TEMPLATE = re.compile(r"\{[{%][^{}\r\n]{0,500}[}%]\}")
_COMMENT = re.compile(r"#[^\r\n]*")
_DEPTH = 50  # of brackets: the scanner looks at every open one for each token
_HEADER = re.compile(r"[^\r\n]*")


def runs(source: str) -> Iterator[code.Run]:
    """Yield the comments and values. What follows a syntax error is left to a lexer, and its comments are in doubt."""
    text = _TEMPLATE.sub(lambda tag: " " * len(tag[0]), _BLANKED.sub(" ", source))
    done, in_key, scanner = 0, False, yaml.SafeLoader(text)
    with suppress(yaml.YAMLError, ValueError, OverflowError):  # the last two come of an escape past Unicode's end
        while scanner.flow_level < _DEPTH and (token := scanner.get_token()):
            start, end = token.start_mark.index, token.end_mark.index
            scalar = isinstance(token, yaml.ScalarToken)
            if scalar and token.style in ("|", ">") and (header := _HEADER.match(text, start)):
                start = header.end()
            yield from (("comment", *comment.span()) for comment in _COMMENT.finditer(text, done, start))
            if scalar and not in_key:
                yield "string" if token.style == '"' else "raw", start, end
            if not isinstance(token, yaml.AnchorToken | yaml.TagToken):
                in_key = isinstance(token, yaml.KeyToken)
            done = max(done, end)
    if done < len(text):
        yield "doubt", done, len(text)
        yield from code.runs(source, "yaml", done, len(text))


def parse(source: str, name: str) -> Prose:
    """Return the comments and, not to be fixed, the values."""
    out = Builder(source)
    code.add(out, runs(source), name)
    return out.finish()
