"""The docs site. Build it with: sphinx-build -W docs build/site"""

import dataclasses
import inspect
import os
import re
from pathlib import Path

import zhlm

DOCS = Path(__file__).resolve().parent
# These pages begin with a file from outside docs/.
MIRRORS = {
    "index": "README.md",
    "zh/index": "README.zh.md",
    "changelog": "CHANGELOG.md",
    "licences": "dicts/LICENSES.md",
}
PAGE_OF = {DOCS.parent / source: DOCS / f"{page}.md" for page, source in MIRRORS.items()}
DESCRIBED = re.compile(r"(\w+(?:, \w+)*): (.*)")
FIELD = re.compile(r"^    ([a-z]\w*): (.+?)(?: = .+?)?(?:  # (.*))?$", re.MULTILINE)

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


def is_result(thing):
    return inspect.isclass(thing) and (dataclasses.is_dataclass(thing) or issubclass(thing, tuple | list))


def fields_of(result):
    """Return the type and comment of each public field of a dataclass or named tuple, by its name."""
    declared = dataclasses.fields(result) if dataclasses.is_dataclass(result) else ()
    hidden = {field.name for field in declared if not field.repr}
    found = FIELD.findall(inspect.getsource(result).split('"""', 2)[-1])
    return {name: (kind.strip('"'), comment) for name, kind, comment in found if name not in hidden}


def read_docstring(app, what, name, thing, options, lines):
    """Turn the lines "name: meaning" into a list of parameters, or of a result's fields."""
    fields, role = (fields_of(thing), "ivar") if is_result(thing) else ({}, "param")
    for number, line in enumerate(lines):
        if number and (match := DESCRIBED.match(line)):
            names = match[1].split(", ")
            label = "/".join(names)
            lines[number] = f":{role} {label}: {match[2]}"
            if kinds := [fields.pop(name)[0] for name in names if name in fields]:
                lines.append(f":vartype {label}: {kinds[0]}")
    lines.append("")
    for field, (kind, comment) in fields.items():
        lines += f":ivar {field}: {comment}", f":vartype {field}: {kind}"


def read_signature(app, what, name, thing, options, signature, returns):
    """Leave out the constructors that users do not call, and shorten numpy's names for arrays."""
    if is_result(thing) or thing is zhlm.NgramModel:
        return "", None
    return signature, returns and re.sub(r"[~\w.]*ndarray\[.*?dtype\[.*?\]\]", "ndarray", returns)


def skip_field(app, what, name, thing, skip, options):
    return True if type(thing).__name__ == "_tuplegetter" else None


def set_language(app, name, template, context, tree):
    if name.startswith("zh/"):
        context["language"] = "zh-CN"  # so that browsers choose Chinese glyphs, not Japanese ones


def setup(app):
    from sphinx.search.zh import SearchChinese  # it imports jieba, so this comes after install()

    SearchChinese.language_name = "English"  # or Sphinx 9's search page calls a ChineseStemmer that it does not ship
    app.connect("source-read", read_page)
    app.connect("autodoc-process-docstring", read_docstring)
    app.connect("autodoc-process-signature", read_signature)
    app.connect("autodoc-skip-member", skip_field)
    app.connect("html-page-context", set_language)
