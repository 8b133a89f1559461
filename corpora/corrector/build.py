"""The steps that build dicts/ranker.zhlm, on the language models that have not seen the text that it is fitted on."""

from itertools import chain
from typing import NamedTuple

from corpora import text
from corpora.boosting import Part
from corpora.corrector import (
    documents,
    examples,
    habitual,
    pairs,
    ranker,
    regional,
    tables,
)
from corpora.corrector.samples import Texts
from corpora.corrector.typos import Typist
from corpora.work import Work
from zhlm.correction.zh.engine import Chinese
from zhlm.correction.zh.model import NETWORK, RANKER, Knowledge, Language, Model, blank
from zhlm.correction.zh.overlay import KIND
from zhlm.io.container import Container, pack_strings
from zhlm.lexicon.associations import ASSOCIATIONS

# Edits of 的, 地 and 得 are the most numerous and the least wanted, so far fewer of them may be wrong.
BUDGET = documents.Budget(found=42, wrong=0.5, wrong_particles=0.08)


class Study(NamedTuple):
    """The held-out text, and for each fold an engine that has learned nothing from it."""

    texts: Texts
    engines: list[Chinese]

    def typists(self) -> list[Typist]:
        """Return one for each fold."""
        return [Typist(engine.model, pairs.FOLDS + fold) for fold, engine in enumerate(self.engines)]


def hold_out(work: Work) -> None:
    """Gather what the judges are fitted on."""
    work.keep("texts", Texts.read(work.data))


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


def typist(work: Work, real: list[pairs.Pair]) -> Typist:
    """Return one who knows all the real errors."""
    known = _known(work, Part({}, tables.habits(real).arrays()).named("learned."))
    return Typist(Model(known, "learned", blank()), 0)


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
    judged = documents.Judged.of(examples.every(own.texts, own.typists()), [engine.judge for engine in own.engines])
    work.keep("documents", documents.calibration(judged, BUDGET))


def assemble(work: Work) -> None:
    """Write the ranker's file, with the checksums of the models that it depends on."""
    checksums = {name: Container.open(work.model(name)).fingerprint for name in (KIND, NETWORK, ASSOCIATIONS)}
    whole = Part(checksums, {}) | work.recall("learned")[-1] | work.recall("ocr")[-1]
    for name in ("habitual", "regional", "documents"):
        whole |= work.recall(name)
    Container.open(work.draft("tables")).changed(*whole).save(work.model(RANKER))
