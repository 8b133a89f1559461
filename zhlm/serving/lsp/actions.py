"""A document's findings as an editor shows them: diagnostics, quick fixes, and fix-all."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from zhlm.linting.findings import Finding
from zhlm.linting.links import Links
from zhlm.linting.messages import message, say, shown
from zhlm.linting.settings import Finder
from zhlm.serving.lsp.buffers import Buffer

ADD_WORD = "zhlm.addWord"
QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.zhlm"

_TITLES = {
    "en": {
        "change": "Change {} to {}",
        "held": ", though {}",
        "add": "Add {} to word list",
        "all": "Make all of zhlm's safe fixes",
    },
    "zh": {
        "change": "把“{}”改为“{}”",
        "held": "（请留意：{}）",
        "add": "把“{}”加入词表",
        "all": "接受 zhlm 所有有把握的建议",
    },
}


def diagnostic(buffer: Buffer, finding: Finding) -> types.Diagnostic:
    """Return a finding's underline. One that fails no run of `zhlm check` is quieter."""
    return types.Diagnostic(
        range=buffer.range(*finding.span),
        message=message(finding, buffer.messages),
        severity=types.DiagnosticSeverity.Information if finding.warning else types.DiagnosticSeverity.Warning,
        code=finding.edit.kind,
        source="zhlm",
    )


def _edit(buffer: Buffer, changes: Iterable[tuple[int, int, str]]) -> types.WorkspaceEdit:
    edits = [types.TextEdit(buffer.range(start, end), right) for start, end, right in changes]
    return types.WorkspaceEdit(changes={buffer.uri: edits})


def _quick_fixes(buffer: Buffer, finding: Finding) -> Iterator[types.CodeAction]:
    """Yield the fix, its alternatives, and the way to accept the word. An editor may make a preferred fix unseen."""
    edit, titles, diagnostics = finding.edit, _TITLES[buffer.messages or "en"], [diagnostic(buffer, finding)]
    caution = titles["held"].format(say(finding.held, buffer.messages)) if finding.held else ""
    words = [finding.suggestion, *map(finding.worded, edit.alternatives)]
    for rank, right in enumerate([] if finding.fix == "absent" else [edit.right, *edit.alternatives]):
        yield types.CodeAction(
            title=titles["change"].format(shown(finding.word), shown(words[rank])) + caution,
            kind=QUICK_FIX,
            diagnostics=diagnostics,
            is_preferred=rank == 0 and finding.fix == "safe",
            edit=_edit(buffer, [(edit.start, edit.end, right)]),
        )
    if any(map(str.isalpha, finding.phrase)):
        title = titles["add"].format(shown(finding.phrase))
        command = types.Command(title=title, command=ADD_WORD, arguments=[buffer.uri, finding.phrase])
        yield types.CodeAction(title=title, kind=QUICK_FIX, diagnostics=diagnostics, command=command)


def _fix_all(buffer: Buffer, finder: Finder) -> Iterator[types.CodeAction]:
    if edits := buffer.draft.fix(buffer.text.lines.text, finder).edits:
        edit = _edit(buffer, ((edit.start, edit.end, edit.right) for edit in edits))
        yield types.CodeAction(title=_TITLES[buffer.messages or "en"]["all"], kind=FIX_ALL, edit=edit)


def actions(buffer: Buffer, params: types.CodeActionParams, finder: Finder) -> list[types.CodeAction]:
    """Return what can be done in a range. Unless it is asked for, fix-all is offered beside one finding of several."""
    only, touched, found = params.context.only, buffer.touched(params.range), list[types.CodeAction]()

    def is_asked(kind: str) -> bool:
        return any(f"{kind}.".startswith(f"{getattr(each, 'value', each)}.") for each in only or ())

    if not only or is_asked(QUICK_FIX):
        for finding in Links((), None).hold(touched, finder.root(buffer.draft.path.parent)):
            found += _quick_fixes(buffer, finding)
    if (is_asked(FIX_ALL) and buffer.findings) or (not only and touched and len(buffer.findings) > 1):
        found += _fix_all(buffer, finder)
    return found
