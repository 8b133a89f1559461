"""zhlm bench --only check"""

import math
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path

from zhlm.correction.corrector import Corrector
from zhlm.evaluation import peers
from zhlm.evaluation.timing import Row, each, fastest
from zhlm.linting import formats
from zhlm.linting.project import Project
from zhlm.linting.reports.plain import Plain
from zhlm.linting.settings import Settings

_FILES, _HAN_A_FILE = 1_000, 1_000
_EDITED, _EDITS = 10_000, 40  # characters of the document in the editor, and keys pressed in it
_HAN = re.compile("[\u4e00-\u9fff]")
_BLOCKS = (
    "## 第 {n} 节\n\n{0}{1}\n",
    "{0}详见[使用说明](../guide/{n}.md#usage)。{1}\n",
    "- {0}\n- **注意**：{1}\n",
    "{0}请运行 `make build-{n}`。{1}\n\n```sh\nmake build-{n} --jobs 4\n```\n",
    "{0}{1}\n",
    "> {0}\n\n{1}\n",
)


def page(sentences: Iterator[str], han: int) -> str:
    """Return a page of documentation with that many Han characters: headings, links, lists, code and quotations."""
    blocks, shapes = ["---\nlayout: page\n---\n"], cycle(_BLOCKS)
    while han > 0:
        blocks.append(next(shapes).format(next(sentences), next(sentences), n=len(blocks)))
        han -= len(_HAN.findall(blocks[-1]))
    return "\n".join(blocks)


def _in_this_process(folder: Path) -> None:
    with Project([str(folder)], Settings()).results(1) as results:
        for result in results:
            if result.error:
                raise result.error
            if result.document:
                Plain().add(result.document, result.findings, Settings())


def _command(folder: Path, cores: int) -> None:
    arguments = [sys.executable, "-m", "zhlm", "check", "--threads", str(cores), str(folder)]
    done = subprocess.run(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace")
    if done.returncode > 1 or done.stderr:
        raise ValueError(f"zhlm check failed in the benchmark: {done.stderr.strip()[-300:]}")


async def _answer_times(text: str, folder: Path) -> list[float]:
    """Return the seconds from each key, typed at the start of another line, to the server's diagnostics."""
    import asyncio

    from lsprotocol import types
    from pygls.lsp.client import LanguageClient

    client, answers = LanguageClient("bench", "1"), asyncio.Queue[object]()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: answers.put_nowait(params))
    await client.start_io(sys.executable, "-m", "zhlm", "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities(), root_uri=folder.as_uri()))
    uri, times = (folder / "edited.md").as_uri(), []
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "markdown", 0, text)))
    await asyncio.wait_for(answers.get(), 60)
    prose = cycle(number for number, line in enumerate(text.split("\n")) if _HAN.match(line))
    for version, key in zip(range(1, _EDITS + 1), cycle("我们今天"), strict=False):
        at = types.Position(next(prose), 0)
        change = types.TextDocumentContentChangePartial(types.Range(at, at), key)
        start = time.perf_counter()
        document = types.VersionedTextDocumentIdentifier(version, uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        await asyncio.wait_for(answers.get(), 60)
        times.append(time.perf_counter() - start)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()  # type: ignore[no-untyped-call]
    return times


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """The linter beside the bare corrector, two cores beside one, and the language server."""
    sentences, pages = cycle(lines), folder / "pages"
    texts = [page(sentences, _HAN_A_FILE) for _ in range(_FILES)]
    pages.mkdir(exist_ok=True)
    for number, text in enumerate(texts):
        (pages / f"{number:04}.md").write_bytes(text.encode())
    corrector, markdown = Corrector(), formats.named("markdown")
    bare = each(corrector.document, [markdown.parse(text).text for text in texts])
    ours, theirs = fastest(lambda: _in_this_process(pages), bare, repeats=3)
    yield Row("find, read, parse, correct and report 1,000 files", "s", ours, "correcting their bare text", theirs)
    two, one = fastest(lambda: _command(pages, 2), lambda: _command(pages, 1), repeats=3)
    yield Row("the whole command on two cores", "files/s", _FILES / two, "one core", _FILES / one)
    text, times = page(sentences, _EDITED)[:_EDITED], [math.nan]
    (whole,) = fastest(lambda: corrector.document(markdown.parse(text).text))
    if peers.installed("pygls"):
        import asyncio

        times = asyncio.run(_answer_times(text, folder))
    for name, seconds in (("median", statistics.median(times)), ("slowest", max(times))):
        yield Row(f"server, an edit in 10,000 characters: {name}", "ms", 1e3 * seconds, "checking anew", 1e3 * whole)
