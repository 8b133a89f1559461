import re

from zhlm.linting import formats


def changes(name, source, pattern, right, language="zh"):
    """Return the change for each match in the prose, as a corrector that knew only this typo would ask."""
    prose = formats.named(name).parse(source, language)
    return [prose.change(*found.span(), right) for found in re.finditer(pattern, prose.text)]


def applied(source, found):
    steps = sorted(step for change in found if not change.held for step in change.replacements)
    for start, end, text in reversed(steps):
        source = source[:start] + text + source[end:]
    return source


def fixed(name, source, pattern, right, language="zh"):
    return applied(source, changes(name, source, pattern, right, language))
