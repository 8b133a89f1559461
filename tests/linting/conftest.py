import pytest
from click.testing import CliRunner

from tests.linting.stub import Stub
from zhlm.cli import cli
from zhlm.linting import checking


@pytest.fixture
def stub(monkeypatch):
    """Let `zhlm.check`, and every Checker made in this process, use the stub corrector."""
    monkeypatch.setattr(checking, "Corrector", Stub)
    monkeypatch.setattr(checking, "_default", Stub)


@pytest.fixture
def real_check(tmp_path, monkeypatch):
    """Run the command in this process, which has the model loaded."""
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_WORKSPACE", "GITHUB_STEP_SUMMARY", "PRE_COMMIT"):
        monkeypatch.delenv(name, raising=False)

    def check(*arguments, status=1, stdin=None):
        result = CliRunner().invoke(cli, ["check", *arguments], input=stdin, catch_exceptions=False)
        assert result.exit_code in ([0, 1] if status is None else [status]), result.output
        return result

    return check


@pytest.fixture
def check(stub, real_check):
    """Run the command in this process, with the stub corrector."""
    return real_check
