"""The recipe as a graph: what each step reads, its own code included, and what it writes.

A file is named from its home: `data/` for the sources, `work/` for what is made on the way, `dicts/` for the finished
models, and `corpora/` or `zhlm/` for code. Inputs may be globs. A step comes after those whose outputs it reads.
"""

from collections.abc import Collection
from typing import NamedTuple


class Step(NamedTuple):
    """`action` names a function in corpora that takes a `Work`."""

    action: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


def _step(action: str, *inputs: str, makes: str) -> Step:
    """Return the step, with the module of its action among its inputs. Spaces part the names of files."""
    module = action.rpartition(".")[0].replace(".", "/")
    source = f"{module}.py" if "/" in module else f"{module}/__init__.py"
    return Step(action, (f"corpora/{source}", *" ".join(inputs).split()), tuple(makes.split()))


_CORPUS = "data/corpus/*.txt.xz corpora/text.py"
_PROSE = "data/prose/technical.txt.xz data/prose/SOURCES.tsv corpora/text.py"
_LISTS = "data/lexicon/THUOCL_*.txt data/lexicon/*.tsv corpora/text.py"
_TESTS = "data/pos/*.test.txt data/names/*.test.jsonl data/keywords/*.test.jsonl data/pinyin/*.test.tsv"
_TEACHERS = "corpora/segmenter/labels.py corpora/segmenter/teachers.py"
_SCANNING = "dicts/characters.zhlm zhlm/_core/base/*.p[xy][dx]"
_COUNTING = f"{_SCANNING} zhlm/lm/*.py zhlm/_core/lm/*.p[xy][dx]"
_CUTTING = f"{_SCANNING} zhlm/_core/segment/*.p[xy][dx]"
_SEGMENTING = f"{_CUTTING} dicts/segmenter.zhlm"
_TAGGING = f"{_SEGMENTING} zhlm/tagging/*.py zhlm/_core/tagging/*.p[xy][dx]"
_LEARNING_WORDS = f"{_LISTS} {_COUNTING} {_CUTTING} zhlm/segmentation/training.py corpora/segmenter/mending.py"
_VOTES = f"{_LEARNING_WORDS} work/votes.txt work/entry-votes.txt corpora/segmenter/labels.py corpora/segmenter/names.py"
_SAMPLES = "work/everyday.txt work/even.txt corpora/segmenter/samples.py"
_PAIRS = """data/correction/*.dev.tsv data/correction/commits*.train.tsv data/correction/SOURCES.tsv
    corpora/corrector/pairs.py corpora/corrector/repositories.py corpora/text.py"""
_ALL_PROSE = "data/prose/*.txt.xz data/prose/SOURCES.tsv corpora/text.py"
_LIKENESS = "data/glyph/*.t* data/lexicon/rime_pinyin_simp.tsv corpora/corrector/likeness.py"
_CONFUSIONS = f"""{_PAIRS} {_LIKENESS} corpora/corrector/tables.py corpora/corrector/channel.py
    zhlm/correction/zh/confusions.py zhlm/correction/zh/slips.py"""
_HELD_OUT = f"{_SEGMENTING} work/held-out-characters.zhlm dicts/network.zhlm work/held-out-associations.zhlm"
_JUDGING = f"""{_HELD_OUT} work/tables.zhlm corpora/corrector/ranker.py
    zhlm/correction/zh/*.py zhlm/_core/correct/*.p[xy][dx]"""
_FITTING = """work/texts.pickle dicts/tagger.zhlm corpora/boosting.py corpora/corrector/samples.py
    corpora/corrector/typos.py corpora/corrector/verdicts.py corpora/corrector/*.tsv"""
_RANKING = f"""{_JUDGING} {_FITTING} corpora/corrector/forests.py corpora/corrector/perceptron.py
    corpora/corrector/network.py corpora/corrector/tables.py corpora/corrector/channel.py"""
_STUDY = f"{_JUDGING} work/texts.pickle work/learned.pickle work/habitual.pickle"
_DOCUMENTS = f"{_STUDY} {_FITTING} corpora/corrector/documents.py corpora/corrector/examples.py"
_READING = "corpora/corrector/build.py zhlm/correction/neural/*.py"

STEPS = (
    _step("characters.build.build", "zhlm/text/radicals.py", makes="dicts/characters.zhlm"),
    _step("segmenter.labels.train_student", _CORPUS, _LEARNING_WORDS, makes="work/student.zhlm"),
    _step(
        "segmenter.labels.keep_training_lines",
        _CORPUS, _PROSE, _TESTS, _CUTTING, "work/student.zhlm",
        makes="work/lines.txt",
    ),
    _step("segmenter.labels.keep_clauses", "work/lines.txt data/lexicon/surnames.tsv", makes="work/clauses.txt"),
    _step(
        "segmenter.labels.keep_votes",
        _LISTS, _CUTTING, _TEACHERS, "work/clauses.txt work/student.zhlm corpora/segmenter/mending.py",
        makes="work/votes.txt work/entry-votes.txt",
    ),
    _step(
        "segmenter.build.general",
        _VOTES, _TEACHERS, "work/lines.txt work/clauses.txt work/student.zhlm corpora/segmenter/compounds.py",
        makes="work/general-segmenter.zhlm work/later-votes.txt",
    ),
    _step(
        "segmenter.samples.keep",
        _CORPUS, _TESTS, "data/prose/everyday.txt.xz corpora/segmenter/labels.py",
        makes="work/everyday.txt work/even.txt",
    ),
    _step(
        "segmenter.build.build",
        _LEARNING_WORDS, _SAMPLES, _TEACHERS, "work/general-segmenter.zhlm corpora/segmenter/everyday.py",
        makes="dicts/segmenter.zhlm",
    ),
    _step(
        "discovery.build.build",
        _CORPUS, _PROSE, _VOTES, "corpora/segmenter/build.py zhlm/segmentation/candidates.py",
        makes="dicts/discovery.zhlm",
    ),
    _step(
        "tagger.build.general_model",
        _LISTS, _TAGGING, _TEACHERS, "work/clauses.txt",
        makes="work/general-tagger.zhlm",
    ),
    _step(
        "tagger.build.build",
        _LISTS, _TAGGING, _TEACHERS, _SAMPLES, "work/general-tagger.zhlm corpora/tagger/people.py",
        makes="dicts/tagger.zhlm",
    ),
    _step(
        "keywords.build.build",
        _CORPUS, _PROSE, _LISTS, _TAGGING, "dicts/tagger.zhlm work/lines.txt",
        "data/lexicon/stopwords.txt data/keywords/csl.dev.jsonl zhlm/keyphrases/*.py zhlm/_core/keyphrases/*.p[xy][dx]",
        makes="dicts/keywords.zhlm",
    ),
    _step(
        "english.build.build",
        _PROSE, _COUNTING, "data/correction/english_*.tsv",
        "corpora/english/jargon.py zhlm/correction/en/*.py zhlm/_core/correct/speller.pyx",
        makes="dicts/english.zhlm",
    ),
    _step(
        "rules.build.build",
        _PROSE, "data/prose/technical2.txt.xz data/correction/habits.train.tsv dicts/english.zhlm",
        "corpora/rules/latin.py corpora/rules/variants.py corpora/english/*.py",
        "zhlm/linting/rules/latin.py zhlm/linting/rules/english.py",
        makes="dicts/rules.zhlm",
    ),
    _step(
        "corrector.language.gather",
        _CORPUS, _PROSE, _PAIRS, _SCANNING, "corpora/corrector/material.py",
        "data/pinyin/*.test.tsv data/correction/sighan_traditional.test.tsv",
        makes="work/groups.pickle work/seen-last.pickle",
    ),
    _step(
        "corrector.language.characters",
        _PAIRS, _COUNTING, "work/groups.pickle work/seen-last.pickle corpora/corrector/character_model.py",
        makes="work/held-out-characters.zhlm dicts/corrector.zhlm",
    ),
    _step(
        "corrector.context.build",
        _ALL_PROSE, _CONFUSIONS, _SCANNING, "work/groups.pickle work/held-out-characters.zhlm",
        "corpora/corrector/material.py corpora/corrector/network.py corpora/corrector/contrasts.py",
        "zhlm/_core/correct/network.p[xy][dx]",
        makes="dicts/network.zhlm",
    ),
    _step(
        "corrector.language.associations",
        _SEGMENTING, "work/groups.pickle work/seen-last.pickle",
        "corpora/corrector/vectors.py corpora/corrector/collocations.py",
        "zhlm/_core/correct/vectors.p[xy][dx] zhlm/_core/correct/collocations.p[xy][dx]",
        makes="work/held-out-associations.zhlm dicts/associations.zhlm",
    ),
    _step(
        "readings.build.build",
        _CORPUS, _LISTS, _SEGMENTING, "data/keywords/csl.dev.jsonl dicts/corrector.zhlm dicts/associations.zhlm",
        "dicts/english.zhlm zhlm/lexicon/associations.py zhlm/pinyin/*.py zhlm/_core/pinyin/*.p[xy][dx]",
        makes="dicts/readings.zhlm",
    ),
    _step(
        "corrector.build.hold_out",
        _CORPUS, _ALL_PROSE, _PAIRS, _SCANNING, "data/keywords/csl.dev.jsonl data/correction/files.train.jsonl.xz",
        "corpora/corrector/pages.py corpora/corrector/samples.py",
        makes="work/texts.pickle",
    ),
    _step(
        "corrector.build.word_tables",
        _LISTS, _CONFUSIONS, _HELD_OUT, "work/groups.pickle",
        "corpora/corrector/lexicon.py corpora/corrector/particles.py",
        "zhlm/_core/correct/candidates.p[xy][dx] zhlm/_core/correct/particles.p[xy][dx]",
        makes="work/tables.zhlm",
    ),
    _step("corrector.build.learned", _RANKING, makes="work/learned.pickle"),
    _step("corrector.build.ocr", _RANKING, makes="work/ocr.pickle"),
    _step(
        "corrector.build.habits",
        _JUDGING, _PAIRS, "data/correction/habits.train.tsv work/learned.pickle work/groups.pickle",
        "corpora/corrector/habitual.py",
        makes="work/habitual.pickle",
    ),
    _step(
        "corrector.build.spellings",
        _CORPUS, _PROSE, _STUDY, "corpora/corrector/regional.py",
        makes="work/regional.pickle",
    ),
    _step("corrector.build.calibrate", _DOCUMENTS, makes="work/documents.pickle"),
    _step(
        "corrector.build.assemble",
        "dicts/corrector.zhlm dicts/network.zhlm dicts/associations.zhlm work/tables.zhlm work/learned.pickle",
        "work/ocr.pickle work/habitual.pickle work/regional.pickle work/documents.pickle",
        makes="dicts/ranker.zhlm",
    ),
    _step(
        "opinion.detect",
        _CORPUS, _ALL_PROSE, _HELD_OUT, _CONFUSIONS, _READING, "work/tables.zhlm work/texts.pickle",
        "data/pinyin/*.test.tsv data/correction/sighan_traditional.test.tsv corpora/corrector/material.py",
        "corpora/corrector/typos.py corpora/opinion/confusions.py",
        "corpora/opinion/spoiling.py corpora/opinion/detection.py",
        makes="work/characters.pickle work/detector.pickle",
    ),
    _step(
        "opinion.read",
        _STUDY, _FITTING, _READING, "work/characters.pickle work/detector.pickle corpora/corrector/examples.py",
        "corpora/opinion/confusions.py corpora/opinion/material.py corpora/opinion/readings.py",
        makes="work/readings.pickle",
    ),
    _step(
        "opinion.build",
        _DOCUMENTS, _RANKING, _READING, "work/characters.pickle work/detector.pickle work/readings.pickle",
        "corpora/opinion/confusions.py corpora/opinion/fitting.py corpora/opinion/choosing.py",
        makes="dicts/opinion.zhlm",
    ),
)  # fmt: skip
MODELS = tuple(name[len("dicts/") : -len(".zhlm")] for s in STEPS for name in s.outputs if name.startswith("dicts/"))


def needed_for(models: Collection[str]) -> list[Step]:
    """Return the steps that make these models, in order. Any other model that they read is taken as it is."""
    wanted, chosen = {f"dicts/{name}.zhlm" for name in models}, []
    for step in reversed(STEPS):
        if not wanted.isdisjoint(step.outputs):
            chosen.append(step)
            wanted.update(name for name in step.inputs if name.startswith("work/"))
    return chosen[::-1]
