import pytest
from click.testing import CliRunner

from zhlm.cli import cli


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Run the zhlm command inside this process, in a temporary folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, stdin=None, status=0):
        result = CliRunner().invoke(cli, list(map(str, arguments)), stdin, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return call
