import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and os.name != "posix":
        pytest.skip("needs the shell, signals, permissions or file names of POSIX")


@pytest.fixture(scope="session")
def data():
    """The data folder, which is not part of the repository."""
    folder = Path(os.environ.get("ZHLM_DATA", ROOT.parent / "shared/data"))
    if not (folder / "segmentation").is_dir():
        pytest.skip(f"needs the gold sets: there is no data folder at {folder} (set ZHLM_DATA)")
    return folder


@pytest.fixture
def run(tmp_path):
    """Run the zhlm command in a temporary folder."""

    def run(*arguments, stdin="", status=0, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "zhlm", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run
