"""Each example of the manual runs alone, in an empty folder. tests/integration runs those of docs/pipelines.md."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import zhlm
from corpora.steps import MODELS

ROOT = Path(__file__).parent.parent
READMES = ["README.md", "README.zh.md"]
PAGES = [
    *(ROOT / name for name in [*READMES, "CHANGELOG.md", "dicts/LICENSES.md"]),
    *sorted((ROOT / "docs").rglob("*.md")),
]
PIPELINES = ROOT / "docs/pipelines.md"
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(fence, pages):
    """Yield each fenced block, named by its page and line."""
    for page in pages:
        text = page.read_text("utf-8")
        for match in re.finditer(rf"^```{fence}\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
            line = text.count("\n", 0, match.start(1)) + 1
            yield pytest.param(match[1], id=f"{name_of(page)}:{line}")


def run_example(source):
    test = doctest.DocTestParser().get_doctest(source, {}, "the example", None, 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert result.attempted and not result.failed


@pytest.fixture
def own_jieba():
    """Undo an example's `zhlm.compat.install()`."""

    def taken():
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "jieba"}

    before = taken()
    yield
    taken()
    sys.modules.update(before)


@pytest.mark.parametrize("source", list(blocks("pycon", [page for page in PAGES if page != PIPELINES])))
def test_python_example(source, tmp_path, monkeypatch, own_jieba):
    monkeypatch.chdir(tmp_path)
    run_example(source)


@pytest.mark.parametrize("source", list(blocks("console", PAGES)))
@pytest.mark.posix
def test_command_example(source, tmp_path):
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", source, re.MULTILINE)
    assert steps
    for command, expected in steps:
        script = f'zhlm() {{ "{sys.executable}" -m zhlm "$@"; }}; {command}'
        done = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, (command, done.stderr)  # 1 is a finding
        assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS), (command, done.stdout)


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page):
    """Return the headings' ids, as GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    def exists(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose_of(page))
    assert [link for link in links if not exists(*link)] == []


@pytest.mark.parametrize("readme", READMES)
def test_the_readme_lists_every_page(readme):
    mirrors = {"docs/index.md", "docs/changelog.md", "docs/licences.md"}
    pages = {name_of(page) for page in (ROOT / "docs").glob("*.md")} - mirrors
    assert pages - set(re.findall(r"\]\(([^)#]+)", prose_of(ROOT / readme))) == set()


@pytest.mark.parametrize("readme", READMES)
def test_the_headline_figures_stand_on_the_pages_that_they_link_to(readme):
    def numbers(text):
        return set(re.findall(r"\d+(?:\.\d+)?", text))

    rows = re.findall(r"^\|.*\]\((docs/figures/[^)#]+)[^|]*\|(.*)", prose_of(ROOT / readme), re.MULTILINE)
    assert rows
    for page, cells in rows:
        assert numbers(cells) <= numbers((ROOT / page).read_text("utf-8")), (page, cells)


def test_the_reference_has_every_public_name():
    documented = re.findall(r":: zhlm\.(\w+)$", (ROOT / "docs/api.rst").read_text("utf-8"), re.MULTILINE)
    assert set(zhlm.__all__) <= set(documented)


def test_every_bundled_model_has_a_recipe_and_credits():
    bundled = {name.removesuffix(".zhlm") for name in os.listdir(ROOT / "dicts") if name.endswith(".zhlm")}
    credited = re.findall(r"^\| `(\w+)\.zhlm`", (ROOT / "dicts/LICENSES.md").read_text("utf-8"), re.MULTILINE)
    assert bundled == set(MODELS) == set(credited)
