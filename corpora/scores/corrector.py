"""Score the bundled corrector on real typos from documentation: python -m corpora.scores.corrector PAIRS EDITED."""

from collections import defaultdict

import click
import Levenshtein

import zhlm
from corpora.corrector.typos import KINDS, kind_of
from zhlm.correction.zh.slips import differences
from zhlm.evaluation.planted import Planted, plant, score_planted
from zhlm.io.files import read_lines
from zhlm.io.pairs import read_pairs
from zhlm.io.table import format_table


@click.command()
@click.argument("pairs")
@click.argument("edited")
def main(pairs: str, edited: str) -> None:
    """Plant each of the PAIRS in the sentences of EDITED, and print the share fixed for each kind of error."""
    corrector, kinds = zhlm.Corrector(), defaultdict[str, list[Planted]](list)
    documents = list(plant(read_pairs(pairs), list(filter(None, read_lines(edited)))))
    for document in documents:
        source = document.text[document.start :]
        errors = list(differences(source, document.target, Levenshtein.opcodes))
        kinds[kind_of(source, *errors[0]) if len(errors) == 1 else "several"].append(document)
    rows = []
    for kind, own in [*((kind, kinds[kind]) for kind in (*KINDS, "several") if kind in kinds), ("all", documents)]:
        score = score_planted(own, lambda text: corrector.document(text).edits)
        alone = 100 * sum(corrector(text[start:]).text == target for text, start, target in own) / len(own)
        rows.append([kind, len(own), f"{score.fixed:.1f}", f"{alone:.1f}"])
    click.echo(format_table(["kind", "typos", "fixed in a document, %", "as a sentence, %"], rows))
    click.echo(f"Other findings for each 10,000 Han characters: {score.findings:.2f}")


if __name__ == "__main__":
    main()
