"""The language server beside `zhlm check`, in the position encodings that the quick tests leave out."""

import pytest

from tests.serving.lsp.test_protocol import edit_and_compare


@pytest.mark.parametrize("encoding", ["utf-8", "utf-32"])
def test_it_agrees_with_the_command_after_any_changes(encoding, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    edit_and_compare(encoding)
