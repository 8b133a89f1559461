"""The examples in the README and docs/ are doctests. tests/integration runs those of docs/pipelines.md."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def run_examples(page):
    source = "\n\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    assert result.attempted and not result.failed


def pages_with(fence):
    return [page for page in PAGES if f"```{fence}\n" in page.read_text("utf-8") and page.name != "pipelines.md"]


@pytest.mark.parametrize("page", pages_with("pycon"), ids=lambda page: page.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page)


@pytest.mark.parametrize("page", pages_with("console"), ids=lambda page: page.name)
def test_command_examples(page, shell):
    blocks = "".join(re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", blocks, re.MULTILINE):
        output = shell(command)
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), (command, output)


@pytest.fixture
def shell(tmp_path):
    def shell(command):
        script = f'zhlm() {{ "{sys.executable}" -m zhlm "$@"; }}; {command}'
        return subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8").stdout

    return shell


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
