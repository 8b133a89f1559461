"""The process of one step, scaled down, with stand-ins for all that is not installed with pip.

It fails if the step opens a source, a model or a file made on the way that is not among its inputs.
"""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from corpora import running, text, worker
from corpora.steps import STEPS
from corpora.work import Work

JIEBA_LEAST = 1000
SMALLER = {  # by the module that is set, once a step has imported it
    "text": {"HELD_OUT": 10},
    "segmenter.labels": {"SPACY_READS": 8000},
    "tagger.build": {"CONTEXT": 3000, "EVERYDAY": 1000},
    "tagger.people": {"SHOWN": 200, "COMPANIES": 0, "CUE_LEAST": 1},
    "discovery.build": {"READ": 3000},
    "english.jargon": {"PACKAGES": ["click"]},
    "readings.build": {"SENTENCES": 1},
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


STAND_INS = {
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

    opened = set()
    sys.addaudithook(lambda event, arguments: event == "open" and opened.add(str(arguments[0])))
    worker.main()
    homes = (*work.data.iterdir(), work.folder, work.dicts, running.ROOT / "dicts", running.ROOT / "zhlm/dicts")
    read = {path for path in map(Path, list(opened)) if path.parent in homes and path.is_file()}
    if unnamed := read.difference(running.files([*step.inputs, *step.outputs], work)):
        sys.exit(f"{step.action} reads {sorted(map(str, unnamed))}, which steps.py does not say.")


if __name__ == "__main__":
    main()
