"""LanguageTool's HTTP API: https://languagetool.org/http-api/"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from zhlm import __version__
from zhlm.linting import formats
from zhlm.linting.findings import Finding
from zhlm.linting.kinds import KINDS
from zhlm.linting.messages import reason
from zhlm.linting.revised import advice
from zhlm.linting.rules import RULES
from zhlm.serving.underlining import underlined
from zhlm.serving.web.annotations import Annotated
from zhlm.serving.web.guards import TEXT_BYTES, body_of, check_length
from zhlm.serving.web.proofreader import MAX_TEXT, Proofreader, Utf16, active
from zhlm.text.sentences import sentence_ends

_LANGUAGES = {
    "zh-CN": "Chinese",
    "zh-TW": "Chinese (Taiwan)",
    "zh-HK": "Chinese (Hong Kong)",
    "en-US": "English (US)",
    "en-GB": "English (GB)",
}
_CODES = {name.lower(): code for code in reversed(_LANGUAGES) for name in (code, code[:2])}
_CATEGORIES = {  # their names in English and Chinese, and their type of issue in ITS 2.0
    "TYPOS": ("Possible typo", "错别字", "misspelling"),
    "STYLE": ("Style", "标点与用词", "typographical"),
    "SPACING": ("Spacing", "中西文空格", "whitespace"),
    "ENGLISH": ("English", "英文拼写", "misspelling"),
}
_PICKY = ("STYLE", "ENGLISH")
_CONTEXT = 40  # characters on each side
_SENTENCE = 500  # and at most this many of a sentence


def _rule(kind: str) -> str:
    return kind.upper().replace("-", "_")


def _category(kind: str) -> str:
    return RULES[kind].group.upper() if kind in RULES else "TYPOS"


def _wanted(given: Mapping[str, str], default: frozenset[str]) -> set[str]:
    """Return the kinds to report. As in LanguageTool, a rule's own switch wins over that of its category."""

    def named(parameter: str) -> set[str]:
        names = {name.strip() for name in given.get(parameter, "").split(",")}
        return {kind for kind in KINDS if (_rule if parameter.endswith("Rules") else _category)(kind) in names}

    if (level := given.get("level", "default")) not in ("default", "picky"):
        raise ValueError("'level' must be default or picky.")
    if given.get("enabledOnly", "").lower() not in ("true", "yes"):
        chosen = {kind for kind in KINDS if kind in default or (level == "picky" and _category(kind) in _PICKY)}
    elif given.get("disabledRules") or given.get("disabledCategories"):
        raise ValueError("'enabledOnly' cannot go with 'disabledRules' or 'disabledCategories'.")
    elif given.get("enabledRules") or given.get("enabledCategories"):
        chosen = set()
    else:
        raise ValueError("'enabledOnly' needs 'enabledRules' or 'enabledCategories'.")
    chosen = (chosen | named("enabledCategories")) - named("disabledCategories")
    return (chosen | named("enabledRules")) - named("disabledRules")


def _text(given: Mapping[str, str]) -> Annotated:
    if ("text" in given) == ("data" in given):
        raise ValueError("give either the parameter 'text' or 'data', in a form (application/x-www-form-urlencoded).")
    return Annotated([(given["text"], None)]) if "text" in given else Annotated.from_json(given["data"])


def _marked(document: Annotated, finding: Finding) -> tuple[int, int, list[str]]:
    """Return what to underline, and its replacements: the whole word, or less where markup stands inside it."""
    edit, text = finding.edit, document.text
    rights = [] if finding.fix == "absent" else [edit.right, *edit.alternatives]
    start, end = edit.start, edit.end
    narrower = [(start, end)] if start < end else [(start - 1, end), (start, end + 1)]
    for low, high in (finding.span, *narrower):
        if document.is_plain(low, high):
            return low, high, [text[low:start] + right + text[end:high] for right in rights]
    return *finding.span, []


def _matches(document: Annotated, findings: list[Finding], messages: str) -> Iterator[dict[str, Any]]:
    text, units, read = document.text, Utf16(document.source), Utf16(document.text)
    ends = [0, *sentence_ends(text), len(text)] if findings else []
    for finding in underlined(text, findings):
        start, end, replacements = _marked(document, finding)
        if start == end or not document.is_written(start, end):
            continue
        offset, stop = map(units, document.span(start, end))
        kind, low, sentence = finding.edit.kind, max(start - _CONTEXT, 0), bisect_right(ends, start)
        english, chinese, issue = _CATEGORIES[_category(kind)]
        yield {
            "message": advice(finding, messages),
            "shortMessage": reason(kind, messages),
            "offset": offset,
            "length": stop - offset,
            "replacements": [{"value": value} for value in replacements],
            "context": {
                "text": text[low : end + _CONTEXT].replace("\n", " ").replace("\r", " "),
                "offset": read(start) - read(low),
                "length": read(end) - read(start),
            },
            "sentence": text[max(ends[sentence - 1], start - _SENTENCE) : min(ends[sentence], end + _SENTENCE)].strip(),
            "type": {"typeName": "UnknownWord" if issue == "misspelling" else "Other"},
            "rule": {
                "id": _rule(kind),
                "description": reason(kind, messages),
                "issueType": issue,
                "category": {"id": _category(kind), "name": chinese if messages == "zh" else english},
            },
            "ignoreForIncompleteSentence": False,
            "contextForSureMatch": 0,
        }


def _answer(proofreader: Proofreader, form: bytes) -> Response:
    try:
        given = dict(parse_qsl(form.decode(), keep_blank_values=True, errors="strict", max_num_fields=100))
    except UnicodeError:
        raise ValueError("the request is not in UTF-8.") from None
    document, settings = _text(given), proofreader.settings()
    check_length(document.text)
    asked = given.get("language", "").lower()
    if (code := _CODES.get(settings.language or "zh" if asked == "auto" else asked)) is None:
        raise ValueError(f"the parameter 'language' must be auto, {', '.join(_LANGUAGES)}, zh or en.")
    findings = proofreader.check(document.text, formats.TEXT, _wanted(given, active(settings)), language=code[:2])
    language = {"name": _LANGUAGES[code], "code": code}
    return JSONResponse(
        {
            "software": {"name": "zhlm", "version": __version__, "buildDate": "", "apiVersion": 1, "premium": False},
            "warnings": {"incompleteResults": False},
            "language": {**language, "detectedLanguage": {**language, "confidence": 1.0}},
            "matches": list(_matches(document, findings, settings.messages or code[:2])),
        }
    )


async def _check(request: Request) -> Response:
    form = b"&".join([request.scope["query_string"], await body_of(request, TEXT_BYTES)])
    return await run_in_threadpool(_answer, request.app.state.proofreader, form)


async def _languages(request: Request) -> Response:
    return JSONResponse([{"name": name, "code": code[:2], "longCode": code} for code, name in _LANGUAGES.items()])


async def _max_text_length(request: Request) -> Response:
    return PlainTextResponse(str(MAX_TEXT))


ROUTES = [
    Route("/check", _check, methods=["GET", "POST"]),
    Route("/languages", _languages, methods=["GET", "POST"]),
    Route("/maxtextlength", _max_text_length),
]
