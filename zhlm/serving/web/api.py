"""What the page asks of the server. The page holds the document, and sends all that each answer needs."""

import json
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from zhlm.io.files import read_whole
from zhlm.linting import formats, kinds, messages
from zhlm.linting.findings import Finding
from zhlm.linting.formats import Format, docx
from zhlm.linting.ooxml.reading import text_of
from zhlm.linting.ooxml.revising import Revision, revise
from zhlm.linting.rules import GROUPS, RULES
from zhlm.serving.underlining import underlined
from zhlm.serving.web.guards import FILE_BYTES, TEXT_BYTES, body_of, check_length
from zhlm.serving.web.proofreader import MAX_TEXT, Proofreader, Utf16, active, whole

_SWITCHES = {name: kinds.named([name]) for name in ("de", *GROUPS)}
_MAX_WORD = 100  # characters in a word of the writer's own list
_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def _json(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise ValueError("the request is not valid JSON.") from None


def _described(finding: Finding, span: tuple[int, int], text: str, units: Utf16, format: Format) -> dict[str, Any]:
    edit, (low, high) = finding.edit, finding.span
    held = None if format.binary else finding.held  # a Word document gets tracked changes, which are always safe
    return {
        "start": units(edit.start),
        "end": units(edit.end),
        "lead": units(edit.start) - units(span[0]),  # how much more is underlined
        "trail": units(span[1]) - units(edit.end),
        "before": text[low : edit.start],  # the rest of its word
        "wrong": edit.wrong,
        "after": text[edit.end : high],
        "candidates": [] if finding.fix == "absent" else [edit.right, *edit.alternatives],
        "kind": edit.kind,
        "reason": messages.reason(edit.kind, "zh"),
        "rule": edit.kind in RULES,
        "phrase": finding.phrase,
        "safe": finding.safe and not held and finding.fix != "absent",
        "held": held and messages.say(held, "zh"),
    }


def _settings(proofreader: Proofreader, body: bytes) -> Response:
    on = active(proofreader.settings())
    switches = {name: bool(on & members) for name, members in _SWITCHES.items()}
    return JSONResponse({"switches": switches, "maxText": MAX_TEXT, "maxFile": FILE_BYTES - TEXT_BYTES})


def _check(proofreader: Proofreader, body: bytes) -> Response:
    """`switches` holds those that the writer has set; the others follow the settings."""
    match _json(body):
        case {"text": str(text), "format": str(name), "switches": dict(switches), "words": list(words)} if (
            switches.keys() <= _SWITCHES.keys()
            and all(isinstance(word, str) and 0 < len(word) <= _MAX_WORD for word in words)
        ):
            check_length(text)
        case _:
            raise ValueError(f"give a text, its format, switches, and words of at most {_MAX_WORD} characters.")
    wanted, format = active(proofreader.settings()), formats.named(name)
    for switch, on in switches.items():
        wanted = wanted | _SWITCHES[switch] if on else wanted - _SWITCHES[switch]
    text = whole(text)
    found = proofreader.check(docx.source_of(text) if format.binary else text, format, wanted, map(whole, words))
    units, spans = Utf16(text), (finding.span for finding in underlined(text, found))
    return JSONResponse([_described(*each, text, units, format) for each in zip(found, spans, strict=True)])


def _open(proofreader: Proofreader, body: bytes) -> Response:
    """The body is the file's name as a line of JSON, and then its bytes."""
    head, _, data = body.partition(b"\n")
    if not isinstance(name := _json(head), str):
        raise ValueError("give the file's name.")
    if unread := formats.unread(name):
        raise ValueError(f"{unread.reason}.")
    if (format := formats.for_file(name) or formats.TEXT).binary:
        text, marked = text_of(data), False
    else:
        file = read_whole(BytesIO(data))
        text, marked = file.text, bool(file.mark) or not (file.codec == "utf-8" or file.text.isascii())
    check_length(text)
    # A copy is saved as UTF-8, which programs that expect GBK recognize by its byte-order mark.
    return JSONResponse({"text": text, "format": format.name, "bom": marked})


def _revise(proofreader: Proofreader, body: bytes) -> Response:
    """The body is a line of JSON, of revisions whose offsets count code points, and then a Word document."""
    head, _, data = body.partition(b"\n")
    revisions = []
    for item in items if isinstance(items := _json(head), list) else [None]:
        match item:
            case [int(start), int(end), str() | None as right, str(comment)]:
                revisions.append(Revision(start, end, right, comment))
            case _:
                raise ValueError("give a list of revisions, each a start, an end, a replacement and a comment.")
    return Response(revise(data, revisions), media_type=_DOCX)


def _threaded(work: Callable[[Proofreader, bytes], Response], limit: int) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(work, request.app.state.proofreader, await body_of(request, limit))

    return endpoint


ROUTES = [
    Route("/settings", _threaded(_settings, TEXT_BYTES)),
    Route("/check", _threaded(_check, TEXT_BYTES), methods=["POST"]),
    Route("/open", _threaded(_open, FILE_BYTES), methods=["POST"]),
    Route("/revise", _threaded(_revise, FILE_BYTES), methods=["POST"]),
]
