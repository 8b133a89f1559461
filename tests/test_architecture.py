import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import zhlm

PACKAGE = Path(zhlm.__file__).parent
LAYERS = ["_core", "io", "text", "lm", "lexicon", "segmentation", "analysis", "correction", "linting"]
LAYERS += ["compat", "evaluation", "cli"]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_go_one_way(layer):
    sources = [
        path.read_text("utf-8") for path in (PACKAGE / layer).rglob("*") if path.suffix in (".py", ".pyx", ".pxd")
    ]
    imported = {name for source in sources for name in re.findall(r"(?:from|import) zhlm\.(\w+)", source)}
    assert sources and imported <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_each_kernel_has_a_true_stub():
    for source in (PACKAGE / "_core").rglob("*.pyx"):
        module = __import__(".".join(source.relative_to(PACKAGE.parent).with_suffix("").parts), fromlist=["_"])
        stub = ast.parse(source.with_suffix(".pyi").read_text("utf-8"))
        names = [node.name for node in stub.body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
        assert names and all(hasattr(module, name) for name in names)


def test_every_public_name_loads():
    assert all(getattr(zhlm, name).__doc__ for name in zhlm.__all__)


@pytest.mark.parametrize(
    ("call", "heavy"), [("segment", {"numpy", "jieba"}), ("correct", {"torch", "pypinyin", "jieba"})]
)
def test_the_plain_path_imports_nothing_heavy(call, heavy):
    code = f"import sys, zhlm; zhlm.{call}('\\u84dd\\u7403'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "zhlm" in loaded and not heavy.intersection(loaded)
