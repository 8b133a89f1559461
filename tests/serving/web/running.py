"""A real server on a free port of the loopback, in a thread of this process."""

from contextlib import contextmanager
from threading import Thread

import pytest
import requests

from tests.linting.stub import Stub
from zhlm.linting import checking, drafts
from zhlm.linting.settings import Settings
from zhlm.serving.web.proofreader import Proofreader
from zhlm.serving.web.server import Server


class Client(requests.Session):
    def __init__(self, address, folder):
        super().__init__()
        self.address, self.folder, self.trust_env = address, folder, False

    def request(self, method, url, **options):
        return super().request(method, self.address + url, timeout=60, **options)


@contextmanager
def running(folder, **options):
    """Yield a client of a server that has the stub corrector."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checking, "Corrector", Stub)
        drafts._loaded.cache_clear()
        server = Server(Proofreader(Settings(), folder), "127.0.0.1", 0, **options)
        (thread := Thread(target=server.run)).start()
        try:
            with Client(server.address, folder) as client:
                yield client
        finally:
            server.stop()
            thread.join()
            drafts._loaded.cache_clear()
