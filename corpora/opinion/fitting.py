"""Fit the two forests of the second opinion by cross-validation.

Whatever a sentence is judged by, from the n-gram model's candidates to the counts of errors, comes from other folds.
So `prior` is not the bundled character model, which has seen the pairs' correct sides.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from tqdm import tqdm

from corpora import boosting
from corpora.boosting import Part
from zhlm.correction.forests import forest
from zhlm.correction.neural import features, stages
from zhlm.correction.neural.confusions import Confusions
from zhlm.correction.neural.options import changes
from zhlm.correction.neural.readers import Reader
from zhlm.correction.neural.stages import Described, Passes, Trees
from zhlm.correction.protocols import Candidate, Passage
from zhlm.lm.model import NgramModel

CAUTION = {"min_sum_hessian_in_leaf": 1.0, "lambda_l2": 10, "feature_fraction": 0.4, "max_bin": 63, "extra_trees": True}
SCREEN = {"num_iterations": 160, "max_depth": 6, "num_leaves": 24, "learning_rate": 0.08}
JUDGE = {"num_iterations": 720, "max_depth": 9, "num_leaves": 40, "learning_rate": 0.03, "feature_fraction": 0.5}

# As written, as it should be, the fold, the repository if it is technical, and the n-gram model's candidates.
Sample: TypeAlias = tuple[str, str, int, str, list[Candidate]]


class Examples(NamedTuple):
    """A row for each option. `edits` has the edit that it belongs to, after the number of its sample."""

    names: list[str]
    features: Any
    labels: Any
    folds: Any
    edits: list[tuple[int, Candidate]]

    def fit(self, settings: Mapping[str, Any], leave_out: int = -1) -> Any:
        """Return trees fitted on every fold but that one."""
        rows = self.folds != leave_out
        return boosting.fit({**CAUTION, **settings}, self.features[rows], self.labels[rows], self.weights()[rows])

    def weights(self) -> Any:
        """Return each row's weight.

        Many pairs leave slips of 的, 地 and 得 as they were written, so such an edit that is marked wrong counts only
        as far as the n-gram model doubts it.
        """
        particles, odds = (self.features[:, self.names.index(name)] for name in ("particles", "confidence"))
        return 1 - particles * ~self.labels / (1 + np.exp(-odds))

    def held_out(self, settings: Mapping[str, Any]) -> Any:
        """Return each option's log-odds, from trees fitted on the other folds."""
        scores = np.zeros(len(self.labels))
        for fold in np.unique(self.folds).tolist():
            rows = self.folds == fold
            scores[rows] = self.fit(settings, fold).predict(self.features[rows], raw_score=True)
        return scores


def _read(
    samples: Sequence[Sample], reader: Reader, confusions: Callable[[int], Confusions], prior: NgramModel
) -> Iterator[tuple[int, Passes]]:
    """Yield each batch after its first pass, with its fold. Passages are numbered as the samples are."""
    passages = (Passage(source, None, candidates) for source, _, _, _, candidates in samples)
    sentences = list(stages.sentences(passages, reader))
    for fold in tqdm(sorted({sample[2] for sample in samples}), "second opinion", unit="fold", leave=False):
        own, known = (sentence for sentence in sentences if samples[sentence.number][2] == fold), confusions(fold)
        yield from ((fold, Passes(batch, reader, known, prior)) for batch in stages.batches(own, reader, known))


def _examples(
    samples: Sequence[Sample], names: Iterable[str], found: Iterable[tuple[Passes, Described | None]]
) -> Examples:
    rows, edits = [], list[tuple[int, Candidate]]()
    for passes, described in found:
        if described:
            rows.append(described.matrix(names))
            edits += passes.edits(described)
    labels = np.array([_is_right(*samples[number][:2], edit) for number, edit in edits])
    return Examples(list(names), np.vstack(rows), labels, np.array([samples[n][2] for n, _ in edits]), edits)


def _is_right(source: str, target: str, edit: Candidate) -> bool:
    return len(source) == len(target) and all(target[offset] == new for offset, new in changes(source, edit))


def screened(
    samples: Sequence[Sample], reader: Reader, confusions: Callable[[int], Confusions], prior: NgramModel
) -> tuple[Part, Examples]:
    """Return the first forest, and the options that the other folds' versions of it pass on."""
    first = _examples(samples, features.SCREEN, ((p, p.first) for _, p in _read(samples, reader, confusions, prior)))
    parts = {fold: boosting.export(first.fit(SCREEN, fold), first.names) for fold in [-1, *np.unique(first.folds)]}
    screens = {fold: Trees(forest(*part, first.names), first.names) for fold, part in parts.items()}
    second = ((passes, passes.second(screens[fold])) for fold, passes in _read(samples, reader, confusions, prior))
    return parts[-1], _examples(samples, features.JUDGE, second)


def judge(examples: Examples) -> tuple[Part, Any]:
    """Return the second forest, calibrated, and each option's held-out log-odds."""
    scores = examples.held_out(JUDGE)
    scale, shift = boosting.platt(scores, examples.labels, examples.weights())
    return boosting.export(examples.fit(JUDGE), examples.names, scale, shift), scale * scores + shift
