import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import zhlm
from tests.sources import Source, sources

PACKAGE, ROOT = Path(zhlm.__file__).parent, Path(__file__).parent.parent
RANKS = ["_core", "pickling", "io", "migrations", "text", "lm", "lexicon", "tagging", "segmentation", "keyphrases"]
RANKS += ["pinyin", "correction", "linting", "serving", "compat", "evaluation", "cli", "__main__"]


def upward(modules):
    """Return the imports from a later folder. The package itself stands above all that it exports."""

    def height(name):
        folder = [*name.split("."), ""][1]
        return RANKS.index(folder) if folder in RANKS else RANKS.index("linting") + 0.5 if not folder else -1

    return [
        f"{module.name} imports {name}"
        for module in modules
        if module.name.startswith("zhlm.")
        for name in module.imports
        if height(name) > height(module.name)
    ]


def circle(modules):
    """Return modules that import each other, or nothing."""
    graph = {}
    for module in modules:
        graph.setdefault(module.name, set()).update(module.imports - {module.name})
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


@pytest.fixture(scope="module")
def modules():
    return [source for folder in (PACKAGE, ROOT / "corpora", ROOT / "demo") for source in sources(folder)]


def test_every_folder_has_a_rank(modules):
    assert {module.name.split(".")[1] for module in modules if module.name.startswith("zhlm.")} - {"dicts"} == set(
        RANKS
    )  # a wheel has the models inside


def test_imports_go_down(modules):
    assert upward(modules) == []


def test_imports_make_no_circle(modules):
    assert circle(modules) == []


def test_no_module_reaches_into_private_names(modules):
    assert [f"{module.name}: {name}" for module in modules for name in module.private_uses] == []


@pytest.mark.parametrize(
    ("suffix", "code"),
    [
        (".py", "def f():\n    from zhlm.lm import model"),
        (".py", "def f():\n    from ..lm.model import NgramModel"),
        (".py", "import zhlm\nzhlm.segment('')"),
        (".py", "import_module('zhlm.lm.model')"),
        (".pyx", "cdef int f():\n    from zhlm.lm.model cimport (\n        A,\n    )"),
    ],
)
def test_an_upward_import_is_found_wherever_it_stands(suffix, code):
    assert upward([Source("zhlm.text.a", suffix, code)])


def test_a_circle_and_a_private_name_are_found():
    pair = [
        Source(f"zhlm.io.{a}", ".py", f"def f(): import zhlm.io.{b}")
        for a, b in (("files", "pairs"), ("pairs", "files"))
    ]
    assert circle(pair)
    code = "from zhlm.io.files import _open\nclass A:\n    def f(self, b): self._own = b._own, b._other, b._asdict()"
    assert Source("zhlm.lm.a", ".py", code).private_uses == ["_open", "_other"]


def test_each_kernel_has_a_true_stub():
    for source in (PACKAGE / "_core").rglob("*.pyx"):
        module = __import__(".".join(source.relative_to(PACKAGE.parent).with_suffix("").parts), fromlist=["_"])
        stub = ast.parse(source.with_suffix(".pyi").read_text("utf-8"))
        names = [node.name for node in stub.body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
        names += [node.target.id for node in stub.body if isinstance(node, ast.AnnAssign)]
        assert names and all(hasattr(module, name) for name in names)


def test_every_public_name_loads():
    assert all(getattr(zhlm, name).__doc__ for name in zhlm.__all__)


@pytest.mark.parametrize(
    ("call", "heavy"), [("segment", {"numpy", "jieba"}), ("correct", {"torch", "onnxruntime", "pypinyin", "jieba"})]
)
def test_the_plain_path_imports_nothing_heavy(call, heavy):
    code = f"import sys, zhlm; zhlm.{call}('\\u84dd\\u7403'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "zhlm" in loaded and not heavy.intersection(loaded)
