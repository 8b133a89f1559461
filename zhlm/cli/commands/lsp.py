"""zhlm lsp"""

import sys
from typing import Any

import click

from zhlm.cli import common, linting
from zhlm.linting.settings import Settings


@click.command("lsp")
@common.options(linting.options, common.model("A corrector, or a language model."), common.encoding)
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # VS Code's client adds it
@common.version
def command(**given: Any) -> None:
    """Show the findings of 'zhlm check' in an editor, as a language server.

    The editor starts it, and talks to it on standard input and output. It needs the 'lsp' extra.
    Settings are those of 'zhlm check', and options here win over them.

    \b
    zhlm lsp
    zhlm lsp --select style --warn de --messages zh
    """
    try:
        from zhlm.serving.lsp.protocol import Server
    except ModuleNotFoundError as error:
        raise ImportError(f"the language server needs the 'lsp' extra: pip install 'zhlm[lsp]' ({error}).") from None
    sys.exit(Server(Settings.given(**given)).serve())
