"""Fit how a document moves a judge's confidences, its default threshold there, and the lines for safe fixes."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from corpora import boosting
from corpora.boosting import Part
from corpora.corrector import verdicts
from corpora.corrector.examples import Document
from corpora.corrector.samples import Sample
from zhlm.correction.protocols import Candidate, Judge
from zhlm.correction.results import Edit
from zhlm.correction.zh.choosing import choose
from zhlm.correction.zh.documents import FLOOR, Clues, Evidence, InDocument, is_weighed, near
from zhlm.correction.zh.intended import is_intended
from zhlm.io.container import Container
from zhlm.lexicon.scripts import Line

RATES = {"errors": 0.0099, "noticed": 0.0065}  # for each Han character of the general pairs; see `Evidence`
WEIGHTS = {"file": 1.0, "prose": 0.7, "planted": 0.7, "sloppy": 0.6, "respelt": 0.15, "term": 0.45}
# The trees may only move the odds this way as each of these clues grows.
RISING = {
    "meant_often": 1,
    "meant_both": 1,
    "meant_alone": 1,
    "echo_odds": 1,
    "lead": 1,
    "echo_doubt": -1,
    "undoubted": -1,
}
TREES = {
    "objective": "cross_entropy",
    "num_iterations": 200,
    "max_depth": 5,
    "num_leaves": 20,
    "learning_rate": 0.06,
    "feature_fraction": 0.7,
    "min_sum_hessian_in_leaf": 6,
    "lambda_l2": 10,
    "monotone_constraints": [RISING.get(name, 0) for name in Clues._fields],
}
PRONOUNS = 0.4  # how much an unmarked 他 for 它 counts: those who write it mostly do so throughout, and keep it
THRESHOLDS = [step / 100 for step in range(20, 100)]
SAFE = 0.02  # the most of a kind's safe edits that may be wrong. Edited text has fewer right ones to set beside them.
SAFE_PARTICLES = 0.01  # of 的, 地 and 得 it has far fewer
_ENOUGH = 25  # edits from a line up, so that a rare kind has no line


class Budget(NamedTuple):
    """What the default threshold must find in the held-out pages, and may get wrong in 10,000 Han characters."""

    found: float  # percent of the typos that contributors fixed in whole files
    wrong: float  # beside planted typos, those aside
    wrong_particles: float


class Outcome(NamedTuple):
    """An edit that was chosen in a document."""

    origin: str  # the document's
    line: Sample
    edit: Edit
    verdict: str  # "fix" if a contributor made it, else as in verdicts.tsv; one with no verdict is wrong


def _han(line: Sample) -> int:
    return len(re.findall("[\u3400-\u9fff]", line.source))


def _chance(line: Sample, candidate: Candidate) -> float:
    start, end, right = candidate[:3]
    if line.origin == "respelt":
        return float(len(right) == end - start and line.source[start:end] != right == line.target[start:end])
    if line.is_right(start, end, right):
        return 1
    if verdicts.read().get(verdicts.key(line.source, start, end, right)) == "a":
        return 0
    return (line.chance(start, end, right) or 0) * (PRONOUNS if right == "它" else 1)


@dataclass(frozen=True)
class Judged:
    """Documents, and the candidates in their lines by judges that have not seen them."""

    documents: list[Document]
    found: dict[tuple[int, str], list[Candidate]]  # by fold and line
    apart: int

    @classmethod
    def of(cls, documents: list[Document], judges: Sequence[Judge[Any]]) -> "Judged":
        """Have each fold's judge read its documents."""
        found = {}
        for fold, judge in enumerate(tqdm(judges, "documents", unit="fold", leave=False)):
            lines = list(dict.fromkeys(s.source for own in documents if own.fold == fold for s in own.lines))
            floor = judge.standards.documents.floor(FLOOR)
            for batch in (lines[start : start + 500] for start in range(0, len(lines), 500)):
                for line, own in zip(batch, judge([judge.propose(line, None, floor) for line in batch]), strict=True):
                    found[fold, line] = [c for c in own if not c.screened and not is_intended(line, c)]
        return cls(documents, found, judges[0].standards.apart)

    def lines(self, document: Document) -> list[tuple[str, list[Candidate]]]:
        """Return a document's lines, each with its candidates."""
        return [(line.source, self.found[document.fold, line.source]) for line in document.lines]

    def outcomes(self, calibration: InDocument) -> Iterator[Outcome]:
        """Yield the edits in the real and the planted documents, down to the lowest threshold."""
        for document in (own for own in self.documents if own.origin in ("file", "prose", "planted")):
            weigh = calibration(lines := self.lines(document))
            for line, (text, own) in zip(document.lines, lines, strict=True):
                for edit in choose(Line(text), weigh(text, own), THRESHOLDS[0], self.apart) if own else ():
                    place = edit.start, edit.end, edit.right
                    verdict = "fix" if line.is_right(*place) else verdicts.read().get(verdicts.key(text, *place), "")
                    yield Outcome(document.origin, line, edit, verdict)


def trees(judged: Judged) -> Part:
    """Return what `InDocument` needs to weigh candidates."""
    rows, facts = [], []
    for document in judged.documents:
        evidence = Evidence(lines := judged.lines(document), RATES)
        for line, (text, own) in zip(document.lines, lines, strict=True):
            for candidate, others in (
                near(own) if document.origin not in ("respelt", "term") or line.origin == "respelt" else ()
            ):
                if is_weighed(candidate):
                    rows.append(evidence.clues(text, candidate, others))
                    facts.append((_chance(line, candidate), WEIGHTS[document.origin]))
    table, (labels, weights) = np.array(rows, np.float32), np.array(facts).T
    offsets = table[:, Clues._fields.index("odds")] + table[:, Clues._fields.index("rate")]
    fitted = boosting.export(boosting.fit(TREES, table, labels, weights, offsets), Clues._fields)
    return (Part(dict(RATES), {}) | fitted.named("trees.")).named("document.")


class Measure:
    """Scores outcomes against the typos and the length of the files and of the planted documents."""

    def __init__(self, documents: Sequence[Document]) -> None:
        lines = {
            name: [s for own in documents if own.origin == name for s in own.lines] for name in ("file", "planted")
        }
        self._typos = {name: max(sum(s.source != s.target for s in own), 1) for name, own in lines.items()}
        self._sizes = {
            name: max(sum(_han(s) for s in own if s.origin == "page"), 1) / 1e4 for name, own in lines.items()
        }

    def __call__(self, outcomes: Sequence[Outcome], threshold: float) -> dict[str, float]:
        """Return the figures of a `Budget`, the percent of planted typos that are fixed, and the findings in files."""
        counts = dict.fromkeys((*Budget._fields, "planted", "findings"), 0.0)
        for origin, line, edit, verdict in outcomes:
            if edit.confidence < threshold or origin == "prose":
                continue
            counts["found" if origin == "file" else origin] += 100 * (verdict == "fix") / self._typos[origin]
            if origin == "file":
                counts["findings"] += (edit.kind != "de") / self._sizes[origin]
            elif line.origin == "page" and verdict in ("w", ""):
                counts["wrong_particles" if edit.kind == "de" else "wrong"] += 1 / self._sizes[origin]
        return counts


def safe_lines(outcomes: Sequence[Outcome], least: float) -> dict[str, float]:
    """Return, for each kind that has one, the least confidence from which edits of published text are seldom wrong."""
    kinds = defaultdict[str, list[Outcome]](list)
    for outcome in {(o.line.source, o.edit.start): o for o in outcomes if o.line.origin == "page"}.values():
        kinds[outcome.edit.kind].append(outcome)

    def is_safe(kind: str, line: float) -> bool:
        above = [outcome.verdict for outcome in kinds[kind] if outcome.edit.confidence >= line]
        wrong = above.count("w") + above.count("") + above.count("a") / 4
        return len(above) >= _ENOUGH and wrong <= (SAFE_PARTICLES if kind == "de" else SAFE) * len(above)

    lines = {kind: [line for line in THRESHOLDS if line >= least and is_safe(kind, line)] for kind in sorted(kinds)}
    return {kind: own[0] for kind, own in lines.items() if own}


def calibration(judged: Judged, budget: Budget) -> Part:
    """Return all that `InDocument` reads.

    The threshold is the highest that finds enough, unless that gets too much wrong. Edits of 的, 地 and 得 lose
    confidence until they fit their own budget.
    """
    fitted = trees(judged)
    outcomes = list(judged.outcomes(InDocument(Container.build("", *fitted))))
    measure = Measure(judged.documents)
    curve = {threshold: measure(outcomes, threshold) for threshold in THRESHOLDS}

    def least(name: str) -> float:
        return next((t for t in THRESHOLDS if curve[t][name] <= getattr(budget, name)), THRESHOLDS[-1])

    enough = max((t for t in THRESHOLDS if curve[t]["found"] >= budget.found), default=THRESHOLDS[0])
    threshold, particles = max(enough, least("wrong")), least("wrong_particles")
    caution = round(min(math.log(threshold / (1 - threshold) * (1 - particles) / particles), 0), 2)
    outcomes = [o._replace(edit=_shifted(o.edit, caution)) if o.edit.kind == "de" else o for o in outcomes]
    shown = ", ".join(f"{name} {value:.2f}" for name, value in measure(outcomes, threshold).items())
    tqdm.write(f"Documents, held out, at {threshold}: {shown}")
    settings = {"threshold": threshold, "caution": {"de": caution}, "safe": safe_lines(outcomes, threshold)}
    return fitted | Part(settings, {}).named("document.")


def _shifted(edit: Edit, log_odds: float) -> Edit:
    odds = edit.confidence * math.exp(log_odds)
    return replace(edit, confidence=odds / (odds + 1 - edit.confidence))
