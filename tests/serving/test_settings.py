"""Both servers build their corrector from the project's settings."""

import pytest
from lsprotocol import types

from tests.linting.stub import Stub
from zhlm.correction.neural.opinion import DEFAULT
from zhlm.linting import checking, formats
from zhlm.linting.settings import Finder, Settings
from zhlm.serving.lsp.buffers import Buffer
from zhlm.serving.web.proofreader import Proofreader


def in_an_editor(folder):
    item = types.TextDocumentItem((folder / "a.md").as_uri(), "markdown", 1, "文字")
    Buffer.opened(item, "utf-16", folder).check(Finder(Settings(), folder))


def over_http(folder):
    Proofreader(Settings(), folder).check("文字", formats.TEXT, ["term"])


@pytest.mark.parametrize(("check", "cached"), [(in_an_editor, True), (over_http, False)])
def test_neural_and_terms_reach_the_corrector(check, cached, tmp_path, monkeypatch):
    options = {}
    monkeypatch.setattr(checking, "Corrector", lambda model, **given: options.update(given) or Stub())
    (tmp_path / "zhlm.toml").write_text('neural = true\nterms = ["terms.txt"]')
    (tmp_path / "terms.txt").write_text("阿司匹林\n", "utf-8")
    check(tmp_path)
    assert (options["second_opinion"], list(options["terms"])) == (DEFAULT, ["阿司匹林"])
    assert options.get("cache", True) == cached
