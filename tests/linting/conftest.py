import pytest
from click.testing import CliRunner

from zhlm.cli import cli


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Run the command in this process, which has the model loaded."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)

    def check(*arguments, status=1, stdin=None):
        result = CliRunner().invoke(cli, ["check", *arguments], input=stdin, catch_exceptions=False)
        assert result.exit_code in ([0, 1] if status is None else [status]), result.output
        return result

    return check
