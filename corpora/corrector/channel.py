"""The confusion tables: a Poisson regression of real errors on sound and shape, and the preset for OCR."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.linear_model import PoissonRegressor

from zhlm._core.correct.prior import COST_STEPS
from zhlm.correction.zh import confusions
from zhlm.correction.zh.model import Model

KEPT = 80  # candidates for each written character, for the commonest
KEPT_RARE = 16
COMMON = 2500
OCR_KEPT = 16
_HOPELESS = -2.5  # log10 odds of an edit that nobody has judged
# Traditional text, which folding cannot always recognise, writes these where Simplified text has another.
TRADITIONAL = "著妳牠祂"


@dataclass(frozen=True)
class Likeness:
    """Matrices over pairs of ids, and each id's log10 frequency."""

    sound: Any
    one_key: Any
    shape: Any
    words: Any
    frequency: Any
    usable: Any  # the ids that may be replaced


def _design(like: Likeness, wrong: Any, right: Any) -> Any:
    sound, shape = like.sound[wrong, right], like.shape[wrong, right]
    written, meant = like.frequency[wrong] + 4, like.frequency[right] + 4
    far, looks = sound >= confusions.FUZZY, np.maximum(shape - 0.35, 0)
    columns = [sound == value for value in range(confusions.UNLIKE + 1)]
    columns += [looks, looks * far, looks**2, written, np.minimum(written, 0), meant, np.minimum(meant, 0)]
    columns += [like.one_key[wrong, right] & (sound >= confusions.ONE_LETTER)]
    columns += [np.log1p(like.words[wrong, right].astype(np.float32))]
    return np.column_stack(columns).astype(np.float32)


def _plausible(like: Likeness) -> tuple[Any, ...]:
    near = (like.sound <= confusions.ONE_LETTER) | like.one_key | (like.shape > 0.5)
    near |= (like.sound == confusions.TWO_LETTERS) & (np.minimum.outer(like.frequency, like.frequency) > -3.3)
    np.fill_diagonal(near, False)
    return np.nonzero(near & like.usable[:, None])


def _table(like: Likeness, wrong: Any, right: Any, logprob: Any, kept: Any, bias: float) -> dict[str, Any]:
    """Keep the likeliest truths behind each written character; `bias` favours common ones."""
    order = np.lexsort((-(logprob + bias * like.frequency[right]), wrong))
    rank = np.arange(len(order)) - np.searchsorted(wrong, wrong[order])
    chosen = np.sort(order[rank < kept[wrong[order]]])
    wrong, right = wrong[chosen], right[chosen]
    return {
        "first": np.searchsorted(wrong, np.arange(len(kept) + 1)).astype(np.uint32),
        "right": right.astype(np.uint16),
        "cost": np.clip(np.rint(-COST_STEPS * logprob[chosen]), 0, 255).astype(np.uint8),
        "sound": like.sound[wrong, right],
        "shape": np.rint(255 * like.shape[wrong, right]).astype(np.uint8),
        "words": like.words[wrong, right],
        **dict.fromkeys(("alarms", "lures"), np.zeros(len(right), np.uint8)),
    }


def learned(like: Likeness, errors: Any, exposure: Any) -> dict[str, Any]:
    """Fit log p0(wrong | right) as a linear function, to rows of (wrong, right). A pair counts up to three times."""
    wrong, right = _plausible(like)
    counts = np.zeros(like.sound.shape, np.float32)
    np.add.at(counts, tuple(errors.T), 1)
    design, met = _design(like, wrong, right), exposure[right] > 0
    seen, uses = np.minimum(counts[wrong, right][met], 3), exposure[right][met]
    # Rates of about 1 keep the solver's tolerance, and the little penalty that a class with no errors needs, in scale.
    scale = uses.sum() / seen.sum()
    fitted = PoissonRegressor(alpha=1e-5, solver="newton-cholesky").fit(
        design[met].astype(float), scale * seen / uses, uses
    )
    logprob = (design @ fitted.coef_.round(3) + round(fitted.intercept_, 3) - np.log(scale)) / np.log(10)
    kept = np.where(np.arange(len(exposure)) < COMMON, KEPT, KEPT_RARE)
    return _table(like, wrong, right, np.minimum(logprob, -2), kept, 1.3)


def ocr(like: Likeness) -> dict[str, Any]:
    """Return a table that goes by shape alone. No OCR errors were at hand to fit it: identical shapes get 1 in 300."""
    near = (like.shape > 0.4) & like.usable[:, None]
    np.fill_diagonal(near, False)
    wrong, right = np.nonzero(near)
    kept = np.where(np.arange(len(near)) < COMMON, 2 * OCR_KEPT, OCR_KEPT // 2)
    return _table(like, wrong, right, -2.5 - 4 * (1 - like.shape[wrong, right]), kept, 0.4)


def alarms(model: Model, texts: Iterable[str], is_typo: Callable[[str, int, int, str], bool] | None = None) -> Any:
    """Return, for each entry of the model's table, how often correct text tempts the character model towards it.

    is_typo: whether an edit of a text mends an error that it really has.
    """
    size, table = len(model.known.syllables), model.ranker.part(f"{model.table}.")[1]
    counts = [0] * (len(model.confusions.right) + 1)
    for text in texts:
        for found in model.unscreened.listed(model.unscreened.propose(text, None, 0)):
            doubted = is_typo and found.entry >= 0 and found.gain + found.channel > _HOPELESS
            counts[found.entry] += not (doubted and is_typo and is_typo(text, found.start, found.end, found.right))
    keys = np.repeat(np.arange(size), np.diff(model.confusions.first)) * size + model.confusions.right
    assert len(keys) == len(table["right"]), "the model must know no errors"
    return np.array(counts)[np.argsort(keys)]
