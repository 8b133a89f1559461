"""zhlm serve"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from zhlm.cli import common, linting
from zhlm.linting.settings import Settings


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8081, metavar="N", help="Default: 8081. 0 is any.")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Default: 127.0.0.1, for this machine alone.")
@click.option("--open", "browse", is_flag=True, help="Open the page in a browser.")
@click.option("--allow-host", "hosts", multiple=True, metavar="NAME", help="Also answer to this name.")
@click.option("--allow-origin", "origins", multiple=True, metavar="URL", help="Let this site call LanguageTool's API.")
@common.options(linting.options, common.model("A corrector, or a language model."), common.encoding)
@common.version
def command(port: int, host: str, browse: bool, hosts: tuple[str, ...], origins: tuple[str, ...], **given: Any) -> None:
    """Proofread in a browser, and serve LanguageTool's API to its add-ons.

    It prints the page's address, and runs until Ctrl-C. It keeps and logs no text, and needs the 'serve' extra.
    Settings are those of 'zhlm check' in this folder, and options here win over them.

    \b
    zhlm serve --open
    zhlm serve --port 8090 --select style
    """
    try:
        from zhlm.serving.web.proofreader import Proofreader
        from zhlm.serving.web.server import Server
    except ModuleNotFoundError as error:
        raise ImportError(f"the server needs the 'serve' extra: pip install 'zhlm[serve]' ({error}).") from None
    server = Server(Proofreader(Settings.given(**given), Path(os.path.realpath(os.curdir))), host, port, hosts, origins)
    click.echo(f"校对: {server.address}\nLanguageTool API: {server.address}v2\nPress Ctrl-C to stop.")
    if browse:
        click.launch(server.address)
    with suppress(KeyboardInterrupt):  # the usual way to end it
        server.run()
