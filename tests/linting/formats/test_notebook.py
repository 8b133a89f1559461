import json
from pathlib import Path

import pytest

import zhlm
from zhlm.linting import formats

CELLS = [
    ("markdown", '# 通知\n\n"一场"蓝球\\*比赛😀，请注意意安全，\n去图馆。`栏球`\n```\n栏球'),
    ("markdown", "一场蓝\n球比赛。"),
    ("code", 'a = "栏球"  # 蓝球'),
    ("code", "%%writefile a\n# 栏球"),
    ("raw", "栏球"),
    ("markdown", ""),
    ("markdown", "<!-- zhlm: ignore-next-line -->\n\n栏球\n\n蓝球\n\n栏球 <!-- zhlm: ignore -->"),
    ("markdown", "## 栏球规则"),
    ("markdown", "[看](#栏球规则)"),
]
SPLITS = {"one string": str, "lines": lambda text: text.splitlines(keepends=True), "characters": list}


def notebook(fixes, split, **style):
    cells = []
    for kind, text in CELLS:
        for wrong, right in fixes.items():
            text = text.replace(wrong, right)
        outputs = [{"output_type": "stream", "text": ["蓝球"], "source": "蓝球"}]
        cells.append({"outputs": outputs, "source": split(text.replace("栏", "蓝")), "cell_type": kind})
    return json.dumps({"metadata": {"title": "蓝球"}, "cells": cells, "nbformat": 4}, **style)


@pytest.mark.parametrize("escaped", [False, True])
@pytest.mark.parametrize("split", ["one string", "lines"])
def test_fixing_changes_the_cells_prose_and_no_other_byte(check, split, escaped):
    style = {"ensure_ascii": escaped, "indent": 1 if split == "lines" else None}
    Path("a.ipynb").write_bytes(notebook({}, SPLITS[split], **style).encode())
    check("--fix", "a.ipynb")
    fixes = {"蓝": "篮", "意意": "意", "图馆": "图书馆"}
    assert Path("a.ipynb").read_bytes().decode() == notebook(fixes, SPLITS[split], **style)


def test_a_source_may_be_cut_anywhere(check):
    Path("a.ipynb").write_text(notebook({}, SPLITS["characters"]), "utf-8")
    check("--fix", "a.ipynb")
    first = "".join(json.loads(Path("a.ipynb").read_text("utf-8"))["cells"][0]["source"])
    assert first == '# 通知\n\n"一场"篮球\\*比赛😀，请注意安全，\n去图书馆。`蓝球`\n```\n蓝球'


def test_a_finding_is_placed_in_the_file(stub):
    source = notebook({}, SPLITS["lines"], indent=1)
    first = zhlm.check(source, format="ipynb")[0]
    assert (first.word, first.suggestion) == ("蓝球", "篮球")
    assert source.splitlines()[first.line - 1][first.column - 1 :].startswith("\\u84dd")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('{\n<<<<<<< HEAD\n"cells": []}', "not valid JSON at line 2"),
        ('{"worksheets": []}', "format 4"),
        ("[]", "format 4"),
        ('{"cells": [{"cell_type": "markdown", "source": [1]}]}', "format 4"),
    ],
)
def test_what_is_no_notebook_is_refused(source, cause):
    with pytest.raises(ValueError, match=cause):
        formats.named("ipynb").parse(source)
