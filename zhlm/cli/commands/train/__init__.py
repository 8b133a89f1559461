"""zhlm train"""

import click

from zhlm.cli import common
from zhlm.cli.folders import Folder


@click.group("train", cls=Folder, package=__name__)
@common.version
def command() -> None:
    """Train a language model, a segmenter, a tagger or a corrector, on files or folders.

    \b
    zhlm train lm corpus.txt.xz --order 5 -o model.zhlm
    zhlm train segmenter segmented.txt -o segmenter.zhlm
    zhlm train tagger tagged.txt -o tagger.zhlm
    zhlm train corrector domain.txt --pairs log.tsv -o corrector.zhlm
    """
