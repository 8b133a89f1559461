"""The application, and the socket that it is served on."""

import mimetypes
import socket
from collections.abc import Sequence
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from zhlm.linting import formats
from zhlm.serving.web import api, languagetool
from zhlm.serving.web.guards import Guard, refusal
from zhlm.serving.web.proofreader import Proofreader, SettingsError, active

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_EVERYWHERE = ("0.0.0.0", "::")
_ADD_ONS = r"(chrome|moz|safari-web)-extension://[\w-]+"


async def _refused(request: Request, error: Exception) -> Response:
    return refusal(error.status_code, error.detail) if isinstance(error, HTTPException) else refusal(400, str(error))


def application(proofreader: Proofreader, hosts: Sequence[str] = (), origins: Sequence[str] = ()) -> Starlette:
    """Return the ASGI application.

    hosts: the names that it answers to, besides its address and those of the loopback.
    origins: the sites that may read LanguageTool's API, besides browsers' add-ons.
    """
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain, which no browser runs
    sharing = Middleware(
        CORSMiddleware, allow_origins=origins, allow_origin_regex=_ADD_ONS, allow_methods=["*"], allow_headers=["*"]
    )
    refusals = {HTTPException: _refused, ValueError: _refused}
    routes = [
        Mount("/v2", routes=languagetool.ROUTES, middleware=[sharing]),
        Mount("/api", routes=api.ROUTES),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    app = Starlette(
        routes=routes, middleware=[Middleware(Guard, hosts=(*_LOOPBACK, *hosts))], exception_handlers=refusals
    )
    app.state.proofreader = proofreader
    return app


class Server:
    """Listens from the moment that it is made, once the settings and models have proved sound. Port 0 is any."""

    def __init__(
        self, proofreader: Proofreader, host: str, port: int, hosts: Sequence[str] = (), origins: Sequence[str] = ()
    ) -> None:
        try:
            proofreader.check("预热模型。", formats.TEXT, active(proofreader.settings()))
        except SettingsError as error:
            raise error.args[0] from None
        try:
            self._socket = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            raise OSError(f"cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        name = "localhost" if host in _EVERYWHERE else f"[{host}]" if ":" in host else host
        self.address = f"http://{name}:{self._socket.getsockname()[1]}/"
        app = application(proofreader, [host, *hosts, *[socket.gethostname()] * (host in _EVERYWHERE)], origins)
        # The log of requests would hold any text that is sent in an address.
        config = uvicorn.Config(app, access_log=False, log_level="error", lifespan="off", ws="none")
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until Ctrl-C, or until another thread calls `stop`."""
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        """Let `run` return, once the requests under way are answered."""
        self._server.should_exit = True
