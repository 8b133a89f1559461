"""The steps that count the character model and the associations.

Each is counted without some text, on which the judges are then fitted. The bundled character model and collocations
are counted again with the first held-out repositories and the pairs in them.
"""

from itertools import chain

from corpora import text
from corpora.corrector import character_model, collocations, material, pairs, vectors
from corpora.corrector.material import Groups
from corpora.work import Work
from zhlm.correction.zh.overlay import KIND
from zhlm.io.container import Container, unpack_strings
from zhlm.lexicon.associations import ASSOCIATIONS
from zhlm.text.characters import scanner


def gather(work: Work) -> None:
    """Gather the running text, with and without what the judges are fitted on."""
    first = pairs.read(work.data, more=False)
    groups, more = (
        material.paragraphs(work.data, first),
        {"technical": [line for _, line in text.prose(work.data, held_out=True)]},
    )
    for pair in first:
        more.setdefault("technical" if pair.repository else "everyday", []).append(pair.target)
    work.keep("groups", groups)
    work.keep("seen-last", {name: list(dict.fromkeys(map(scanner().symbols, own))) for name, own in more.items()})


def _all_text(work: Work) -> Groups:
    more = work.recall("seen-last")
    return {name: [*lines, *more.get(name, ())] for name, lines in work.recall("groups").items()}


def characters(work: Work) -> None:
    """Count the character model."""
    groups = work.recall("groups")
    index = character_model.vocabulary(chain(*groups.values()))
    components = character_model.components(groups, index)
    shares = character_model.weights(components, [pair.target for pair in pairs.read(work.data, more=False)])
    for path, own in ((work.draft("held-out-characters"), groups), (work.model(KIND), _all_text(work))):
        components = components if own is groups else character_model.components(own, index)
        model = character_model.mixture(components, shares, character_model.frequencies(own, index))
        Container.build(KIND, *model.storage.as_part()).save(path)


def associations(work: Work) -> None:
    """Fit the word vectors, which never see the held-out text, and count the collocations."""
    groups = work.recall("groups")
    known = Container.build(ASSOCIATIONS, {}, vectors.arrays(chain(*groups.values())))
    for path, own in ((work.draft(f"held-out-{ASSOCIATIONS}"), groups), (work.model(ASSOCIATIONS), _all_text(work))):
        known.changed({}, collocations.arrays(own, unpack_strings(known.arrays["words"]))).save(path)
