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
    return Step(action, (f"corpora/{module}.py", *" ".join(inputs).split()), tuple(makes.split()))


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
_CORRECTING = f"""{_CORPUS} {_PROSE} {_LISTS} {_COUNTING} data/glyph/* data/correction/* data/keywords/csl.dev.jsonl
    data/pinyin/*.test.tsv corpora/corrector/material.py corpora/corrector/character_model.py"""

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
        "corrector.saving.corrector",
        _CORRECTING, "corpora/corrector/build.py corpora/corrector/network.py corpora/corrector/contrasts.py",
        makes="dicts/corrector.zhlm",
    ),
    _step(
        "corrector.saving.associations",
        _CORRECTING, _SEGMENTING, "dicts/corrector.zhlm corpora/corrector/vectors.py corpora/corrector/collocations.py",
        makes="dicts/associations.zhlm",
    ),
    _step(
        "readings.build.build",
        _CORPUS, _LISTS, _SEGMENTING, "data/keywords/csl.dev.jsonl dicts/corrector.zhlm dicts/associations.zhlm",
        "zhlm/lexicon/associations.py zhlm/pinyin/*.py zhlm/_core/pinyin/*.p[xy][dx]",
        makes="dicts/readings.zhlm",
    ),
    _step(
        "corrector.saving.ranker",
        _CORRECTING, _TAGGING, "dicts/tagger.zhlm dicts/corrector.zhlm dicts/associations.zhlm",
        "corpora/boosting.py corpora/corrector/*.py zhlm/correction/zh/*.py zhlm/_core/correct/*.p[xy][dx]",
        makes="dicts/ranker.zhlm",
    ),
    _step(
        "corrector.saving.opinion",
        _CORRECTING, _TAGGING, "dicts/tagger.zhlm dicts/corrector.zhlm dicts/associations.zhlm dicts/ranker.zhlm",
        "corpora/opinion/*.py zhlm/correction/neural/*.py",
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
