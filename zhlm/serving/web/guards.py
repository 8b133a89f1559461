"""What the server refuses, and what it adds to every answer."""

import logging
import traceback
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zhlm.serving.web.proofreader import MAX_TEXT, SettingsError

TEXT_BYTES = 10 * MAX_TEXT  # of a request with a text: a Chinese character takes nine in a form
FILE_BYTES = 50_000_000  # and of one with a file, which may hold pictures

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_log = logging.getLogger(__name__)


async def body_of(request: Request, limit: int) -> bytes:
    """Return a request's body. One of over `limit` bytes is refused as soon as its length is known."""
    refusal = HTTPException(413, f"the request is over {limit // 10**6} MB. Send less at a time.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise refusal
    return bytes(body)


def check_length(text: str) -> None:
    """Refuse a text that is too long."""
    if len(text) > MAX_TEXT:
        raise HTTPException(413, f"the text has {len(text):,} characters; the limit is {MAX_TEXT:,}. Send it in parts.")


def refusal(status: int, reason: str) -> PlainTextResponse:
    """Return an error, in the form that LanguageTool's clients expect."""
    return PlainTextResponse(f"Error: {reason}".encode(errors="replace"), status)


class Guard:
    """Answers only to the server's own names, since a foreign page can point a name of its own at this machine.

    hosts: the names besides the address that a request came to.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app, self._hosts = app, {host.strip("[]").lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Serve one request. A failure is logged without its message, which may quote the text."""

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if not self._is_own(scope):
            answer = refusal(400, "the Host header is not this server's. To add a name, start it with --allow-host.")
            return await answer(scope, receive, marked)
        try:
            return await self._app(scope, receive, marked)
        except ClientDisconnect:
            return None
        except SettingsError as error:
            answer = refusal(500, f"the server's settings are wrong: {error}")
        except Exception as error:
            _log.error("%s%s", "".join(traceback.format_tb(error.__traceback__)), type(error).__name__)
            answer = refusal(500, "the server failed. Its own output says where.")
        return await answer(scope, receive, marked)

    def _is_own(self, scope: Scope) -> bool:
        host = Headers(scope=scope).get("host", "").lower()
        name, colon, port = host.rpartition(":")
        name = (name if colon and port.isdecimal() else host).strip("[]")
        return name in self._hosts or name == (scope.get("server") or [None])[0]
