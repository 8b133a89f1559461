"""The steps that build the corrector's four files. Each reads what earlier ones left in the `Work`.

Every language model is counted or trained without some text, on which the judges are then fitted. The bundled
character model and collocations are counted again with the first held-out repositories and the pairs in them.
"""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from corpora import text
from corpora.boosting import Part
from corpora.corrector import (
    character_model,
    collocations,
    contrasts,
    documents,
    habitual,
    lexicon,
    material,
    pairs,
    ranker,
    regional,
    tables,
    vectors,
)
from corpora.corrector import network as networks
from corpora.corrector.material import Groups
from corpora.corrector.samples import Texts
from corpora.corrector.typos import Typist
from corpora.work import Work
from zhlm.correction.zh import confusions
from zhlm.correction.zh.engine import Chinese
from zhlm.correction.zh.model import NETWORK, RANKER, Knowledge, Language
from zhlm.correction.zh.overlay import KIND
from zhlm.correction.zh.slips import is_han
from zhlm.io.container import Container, pack_strings, unpack_strings
from zhlm.lexicon.associations import ASSOCIATIONS
from zhlm.lm.storage import PREFIX, Storage
from zhlm.lm.tables import unpack
from zhlm.text.characters import scanner

READINGS = {"technical": 3.0, "everyday": 2.0, "reference": 1.0, "other": 0.7}  # of each group, by the network
BUDGET = documents.Budget(findings=6.0, wrong=0.5, wrong_particles=0.35)
_LEAST_LOGPROB = -8.75  # of a character, in the network's bigrams


class Study(NamedTuple):
    """The held-out text, and for each fold an engine that has learned nothing from it."""

    texts: Texts
    engines: list[Chinese]

    def typists(self) -> list[Typist]:
        """Return one for each fold."""
        return [Typist(engine.model, pairs.FOLDS + fold) for fold, engine in enumerate(self.engines)]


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


def hold_out(work: Work) -> None:
    """Gather what the judges are fitted on."""
    work.keep("texts", Texts.read(work.data))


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


def network(work: Work) -> None:
    """Train the context network."""
    known, real = Storage(Container.open(work.draft("held-out-characters")), PREFIX), pairs.read(work.data)
    groups = material.with_more_prose(work.data, work.recall("groups"), real)
    encoded, size = [contrasts.encode(lines, known.index) for lines in groups.values()], len(known.tokens)
    ids, ends = np.concatenate(encoded), np.cumsum([0, *map(len, encoded)])
    syllables, like = tables.likeness_of(work.data, known, dict[str, lexicon.Word]())
    unigrams, seen = unpack(known.arrays, 2)
    backoff, alone = (np.nan_to_num(values).astype(np.float32) for values in (unigrams.backoff, unigrams.logprob))
    bigrams, errors = np.add.outer(backoff, np.maximum(alone, _LEAST_LOGPROB)), np.zeros((size, size), np.float32)
    bigrams[seen.parent, seen.token] = seen.logprob
    np.add.at(errors, tuple(confusions.substitutions(tables.habits(real).slips, known.index).T), 1)
    keys, counts = networks.commonest_pairs(ids, size)
    han, words = np.array(list(map(is_han, known.tokens))), contrasts.Homophones(keys, counts, syllables[:, 0])
    rivals = contrasts.Contrasts(like, han, bigrams * np.float32(np.log(10)), errors, words)
    trained, shares = networks.Network(size, keys, ids), np.diff(ends) * [READINGS[group] for group in groups]
    networks.train(trained, networks.batches(rivals, ids, ends, shares), networks.STEPS, tqdm.write)
    Container.build(NETWORK, {}, trained.arrays()).save(work.model(NETWORK))


def associations(work: Work) -> None:
    """Fit the word vectors, which never see the held-out text, and count the collocations."""
    groups = work.recall("groups")
    known = Container.build(ASSOCIATIONS, {}, vectors.arrays(chain(*groups.values())))
    for path, own in ((work.draft(f"held-out-{ASSOCIATIONS}"), groups), (work.model(ASSOCIATIONS), _all_text(work))):
        known.changed({}, collocations.arrays(own, unpack_strings(known.arrays["words"]))).save(path)


def held_out(work: Work) -> Language:
    """Return the language models that have not seen the text that the judges are fitted on."""
    paths = work.draft("held-out-characters"), work.model(NETWORK), work.draft(f"held-out-{ASSOCIATIONS}")
    return Language(*map(Container.open, paths))


def word_tables(work: Work) -> None:
    """Make the lexicon, the confusions and the model of 的, 地 and 得."""
    tables.untrained(work.data, held_out(work), work.recall("groups"), pairs.read(work.data)).save(work.draft("tables"))


def _known(work: Work, *more: Part) -> Knowledge:
    container = Container.open(work.draft("tables"))
    for own in more:
        container = container.changed(*own)
    return Knowledge(held_out(work), container)


def learned(work: Work) -> None:
    """Fit the ranker for typing errors."""
    work.keep("learned", ranker.train(_known(work), "learned", work.recall("texts")))


def ocr(work: Work) -> None:
    """Fit the ranker for scanned text."""
    work.keep("ocr", ranker.train(_known(work), "ocr", work.recall("texts")))


def habits(work: Work) -> None:
    """Find the habitual typos."""
    known, paragraphs = _known(work, work.recall("learned")[-1]), chain(*work.recall("groups").values())
    model = ranker.models(known, "learned", [Part({}, {})])[0]
    work.keep("habitual", Part({}, habitual.arrays(work.data, model, pairs.read(work.data), paragraphs)))


def study(work: Work, *more: Part) -> Study:
    """Return the held-out engines, with any more of what the ranker's file will hold."""
    known = _known(work, work.recall("habitual"), *more)
    return Study(work.recall("texts"), ranker.engines(known, "learned", work.recall("learned")))


def spellings(work: Work) -> None:
    """Find the regional spellings of Traditional text."""
    words = regional.spellings(study(work).engines[0], chain(text.lines(work.data), text.prose(work.data)))
    work.keep("regional", Part({}, {"regional": pack_strings(words)}))


def calibrate(work: Work) -> None:
    """Fit the ranker to whole documents, with the lines for safe fixes."""
    own = study(work)
    judged = documents.Judged.of(own.texts, [engine.judge for engine in own.engines], own.typists())
    work.keep("documents", documents.calibration(judged, BUDGET))


def assemble(work: Work) -> None:
    """Write the ranker's file, with the checksums of the models that it depends on."""
    checksums = {name: Container.open(work.model(name)).fingerprint for name in (KIND, NETWORK, ASSOCIATIONS)}
    whole = Part(checksums, {}) | work.recall("learned")[-1] | work.recall("ocr")[-1]
    for name in ("habitual", "regional", "documents"):
        whole |= work.recall(name)
    Container.open(work.draft("tables")).changed(*whole).save(work.model(RANKER))


class Step(NamedTuple):
    """A name with a dot is a file of the work folder, and one without is a bundled model."""

    run: Callable[[Work], None]
    inputs: str
    outputs: str
    sources: str  # the files of this folder that it runs


_HELD_OUT = "held-out-characters.zhlm network held-out-associations.zhlm segmenter"
_RANKER = "ranker.py forests.py perceptron.py samples.py typos.py verdicts.py verdicts.tsv teacher.tsv"
_STUDY = f"{_HELD_OUT} tables.zhlm texts.pickle learned.pickle habitual.pickle"
STEPS = [
    Step(gather, "characters", "groups.pickle seen-last.pickle", "material.py pairs.py"),
    Step(hold_out, "characters", "texts.pickle", "pages.py pairs.py repositories.py"),
    Step(characters, "groups.pickle seen-last.pickle", "held-out-characters.zhlm corrector", "character_model.py"),
    Step(network, "groups.pickle held-out-characters.zhlm", "network", "network.py contrasts.py likeness.py"),
    Step(
        associations,
        "groups.pickle seen-last.pickle segmenter",
        "held-out-associations.zhlm associations",
        "vectors.py collocations.py",
    ),
    Step(
        word_tables,
        f"{_HELD_OUT} groups.pickle",
        "tables.zhlm",
        "tables.py lexicon.py channel.py likeness.py particles.py",
    ),
    Step(learned, f"{_HELD_OUT} tagger tables.zhlm texts.pickle", "learned.pickle", _RANKER),
    Step(ocr, f"{_HELD_OUT} tables.zhlm texts.pickle", "ocr.pickle", _RANKER),
    Step(habits, f"{_HELD_OUT} tables.zhlm learned.pickle groups.pickle", "habitual.pickle", "habitual.py"),
    Step(spellings, _STUDY, "regional.pickle", "regional.py"),
    Step(calibrate, f"{_STUDY} tagger", "documents.pickle", "documents.py examples.py verdicts.tsv teacher.tsv"),
    Step(assemble, f"{_STUDY} corrector associations ocr.pickle regional.pickle documents.pickle", "ranker", ""),
]
