import pytest

from tests.serving.web.running import running


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with running(tmp_path_factory.mktemp("project"), hosts=["Proof.test"], origins=["https://wiki.test"]) as client:
        yield client


@pytest.fixture
def client(shared):
    """A client of the module's server, whose folder starts empty."""
    yield shared
    for file in shared.folder.iterdir():
        file.unlink()
