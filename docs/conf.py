"""The docs site. Build it with: sphinx-build -W docs build/site"""

import dataclasses
import inspect
import os
import re
from pathlib import Path

import zhlm

DOCS = Path(__file__).resolve().parent
# These pages begin with a file from outside docs/.
MIRRORS = {"index": "README.md", "zh/index": "README.zh.md", "licences": "dicts/LICENSES.md"}
PAGE_OF = {DOCS.parent / source: DOCS / f"{page}.md" for page, source in MIRRORS.items()}

project = "zhlm"
release = zhlm.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
default_role = "literal"
smartquotes_action = "D"  # dashes, but no curled quotes around the values in docstrings
myst_heading_anchors = 3

autodoc_default_options = {"members": True, "special-members": "__call__"}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
python_use_unqualified_type_names = True
maximum_signature_line_length = 100
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"zhlm {release}"
html_show_copyright = False
html_copy_source = False
html_search_language = "zh"  # which stems English too
zhlm.compat.install()  # Sphinx cuts the Chinese pages for its search index with jieba


def relinked(text, source, page):
    """Return the text of the file `source`, with its links made to work from `page`."""

    def link(match):
        target = (source.parent / match[0]).resolve()
        return Path(os.path.relpath(PAGE_OF.get(target, target), page.parent)).as_posix()

    return re.sub(r"(?<=\]\()(?!\w+:)[\w./-]+(?=[#)])", link, text)


def read_page(app, name, source):
    page = DOCS / f"{name}.md"
    source[0] = relinked(source[0], page, page)
    if name in MIRRORS:
        app.env.note_dependency(str(outside := DOCS.parent / MIRRORS[name]))
        source[0] = relinked(outside.read_text("utf-8"), outside, page) + "\n" + source[0]


def fields_of(result):
    """Yield the name, type and comment of each public field of a dataclass or named tuple."""
    hidden = {field.name for field in dataclasses.fields(result) if not field.repr} if is_record(result) else ()
    for name, kind, comment in re.findall(r"^    (\w+): (.+?)(?: = .+?)?(?:  # (.*))?$", body_of(result), re.MULTILINE):
        if name not in hidden and not name.startswith("_"):
            yield name, kind.strip('"'), comment


def body_of(result):
    return inspect.getsource(result).split('"""', 2)[-1]


def is_record(thing):
    return inspect.isclass(thing) and dataclasses.is_dataclass(thing)


def is_result(thing):
    return is_record(thing) or (inspect.isclass(thing) and issubclass(thing, tuple))


def read_docstring(app, what, name, thing, options, lines):
    """Turn the lines "argument: meaning" into a list of parameters, and list the fields of a result."""
    described = re.compile(r"(\w+(?:, \w+)*): (.*)")
    if not is_result(thing):
        lines[1:] = [described.sub(r":param \1: \2", line) if described.match(line) else line for line in lines[1:]]
        return
    matches = [match for line in lines[1:] if (match := described.match(line))]
    meanings = {field: match[2] for match in matches for field in match[1].split(", ")}
    lines[1:] = [*(line for line in lines[1:] if not described.match(line)), ""]
    for field, kind, comment in fields_of(thing):
        lines += f":ivar {field}: {meanings.get(field, comment)}", f":vartype {field}: {kind}"


def read_signature(app, what, name, thing, options, signature, returns):
    """Results are only ever returned, so their constructors are left out."""
    return ("", None) if is_result(thing) else None


def skip_field(app, what, name, thing, skip, options):
    return True if type(thing).__name__ == "_tuplegetter" else None


def set_language(app, name, template, context, tree):
    if name.startswith("zh/"):
        context["language"] = "zh-CN"  # so that browsers choose Chinese glyphs, not Japanese ones


def setup(app):
    app.connect("source-read", read_page)
    app.connect("autodoc-process-docstring", read_docstring)
    app.connect("autodoc-process-signature", read_signature)
    app.connect("autodoc-skip-member", skip_field)
    app.connect("html-page-context", set_language)
