"""The process of one step, scaled down, with stand-ins for the teachers, npm and the masked model.

It fails if the step opens a source, a model or a file made on the way that is not among its inputs.
"""

import os
import pickle
import sys
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from corpora import running, text, worker
from corpora.corrector import character_model
from corpora.rules import variants
from corpora.steps import STEPS
from corpora.work import Work
from zhlm.correction.neural import readers
from zhlm.correction.neural.pieces import Vocabulary
from zhlm.correction.neural.tables import Pass, Patched

JIEBA_LEAST = 1000
FEW_TREES = {"num_iterations": 8, "max_depth": 3, "learning_rate": 0.5}
SMALLER = {  # by the module that is set, once a step has imported it
    "text": {"HELD_OUT": 10},
    "segmenter.labels": {"SPACY_READS": 8000},
    "tagger.build": {"CONTEXT": 3000, "EVERYDAY": 1000, "COINED": {"n": 0.03}},
    "tagger.people": {"SHOWN": 200, "COMPANIES": 0, "CUE_LEAST": 1},
    "discovery.build": {"READ": 3000},
    "english.jargon": {"PACKAGES": ["click"]},
    "readings.build": {"SENTENCES": 1},
    "corrector.network": {"ROUNDS": ((2, 1.0), (1, 0.6)), "BATCH": 1024, "_DRAWN": 5000},
    "corrector.vectors": {"WORDS": 1000, "CONTEXTS": 300},
    "corrector.collocations": {"BUCKETS": 5000},
    "corrector.samples": {"MADE": {False: 150, True: 150}},
    "corrector.forests": {"TREES": {"learned": 24, "ocr": 8}},
    "corrector.perceptron": {"STEPS": 5},
    "corrector.ranker": {"THRESHOLDS": [0.3, 0.5]},
    "corrector.examples": {"SLOPPY": 40, "RESPELT": 20},
    "opinion.confusions": {"CHARACTERS": 600},
    "opinion": {"SPOILT": 5000},
    "opinion.detection": {"HIDDEN": 8},
    "opinion.choosing": {"THRESHOLDS": [0.5]},
    "opinion.fitting": {"TREES": FEW_TREES},
}


def lac():
    """Return jieba, with LAC's names for its tags."""
    import rjieba

    names = {"nr": "PER", "ns": "LOC", "nt": "ORG", "x": "w"}
    return lambda lines: [[f"{word}/{names.get(tag, tag[0])}" for word, tag in rjieba.tag(line)] for line in lines]


def spacy():
    import rjieba

    return lambda lines: list(map(rjieba.cut, lines))


def teach(command, **_):
    """Do in this process what the teacher's own would."""
    from corpora.segmenter import teachers

    teachers.TEACHERS.update(lac=lac, spacy=spacy)
    teachers.label_file(command[3], *map(Path, command[4:]))


def npm_files(package, names):
    return [b'{"github": "GitHub"}' if "police" in package else b"kubelet\nwebhook\nnamespaced\nrefactorings\n"]


def common_words(every=text.jieba_words):
    return {word: entry for i, (word, entry) in enumerate(every().items()) if entry[0] >= JIEBA_LEAST or not i % 100}


def short_dictionary(whole=variants.dictionary):
    return whole()[:500_000]


class Bigrams:
    """A masked model that knows which characters stand side by side in the sample."""

    batch = 640

    def __init__(self, _, characters):
        size = len(characters)
        self.vocabulary = Vocabulary({c: i for i, c in enumerate(characters)}, size, size, size, size + 1)
        self.counts, self.size = np.full((size + 2, size + 2), 0.01, np.float32), size
        self.counts[-1] = self.counts[:, -1] = 1
        for pair in pickle.loads(Path(sys.argv[3], "texts.pickle").read_bytes()).pairs:
            ids = [size, *map(self.vocabulary.id, pair.target), size]
            np.add.at(self.counts, (ids[:-1], ids[1:]), 1)

    def read(self, rows, spots):
        def table(spots):
            left, right = np.array(
                [(rows[row][i - 1], rows[row][min(i + 1, len(rows[row]) - 1)]) for row, i in spots]
            ).T
            odds = self.counts[left, : self.size] * self.counts[: self.size, right].T
            return np.log(odds / odds.sum(1, keepdims=True))

        def states(*sequences):
            ids = np.concatenate(sequences)
            return np.log([self.counts[np.roll(ids, 1), ids], self.counts[ids, np.roll(ids, -1)]]).T

        def patched(patches):
            windows = (patch.applied(rows)[patch.window.start : patch.window.stop] for patch in patches)
            return Patched(table([(patch.row, i) for patch in patches for i in patch.window[1:-1]]), states(*windows))

        return Pass(table(spots), states(*rows), patched)


def few_characters(lines, every=character_model.vocabulary):
    return dict(islice(every(lines).items(), 2000))


STAND_INS = {
    "corrector.character_model": {"vocabulary": few_characters},
    "rules.variants": {"dictionary": short_dictionary},
    "text": {"jieba_words": cache(common_words)},
    "segmenter.labels": {"subprocess": SimpleNamespace(run=teach)},
    "english.jargon": {"npm_files": npm_files},
}


def main():
    step, work = next(s for s in STEPS if s.action == sys.argv[1]), Work(*map(Path, sys.argv[2:]))
    import_module("zhlm.dicts").__path__ = [str(work.dicts)]
    import_module(f"corpora.{step.action.rpartition('.')[0]}")
    for module, values in [*SMALLER.items(), *STAND_INS.items()]:
        if found := sys.modules.get(f"corpora.{module}"):
            assert values.keys() <= vars(found).keys(), module
            vars(found).update(values)
    readers.load, readers.identity = cache(Bigrams), str
    os.environ["ZHLM_CACHE"] = str(work.folder / "cache")

    opened = set()
    sys.addaudithook(lambda event, arguments: event == "open" and opened.add(str(arguments[0])))
    worker.main()
    homes = (*work.data.iterdir(), work.folder, work.dicts, running.ROOT / "dicts", running.ROOT / "zhlm/dicts")
    read = {path for path in map(Path, list(opened)) if path.parent in homes and path.is_file()}
    if unnamed := read.difference(running.files([*step.inputs, *step.outputs], work)):
        sys.exit(f"{step.action} reads {sorted(map(str, unnamed))}, which steps.py does not say.")


if __name__ == "__main__":
    main()
