"""Fit the spelling model of people's names: a mixture of shapes, each a product of p(character | its place)."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from zhlm._core.segment import names
from zhlm._core.segment.names import ROLES, ROWS
from zhlm.text.cutting import STEP

ROUNDS = 4  # of expectation and maximisation
SURNAME_LIST = 0.3  # the share of the list of surnames in p(surname); the rest is the corpus's
POOLED = 0.25  # the share, in one place's distribution, of the characters of all places of its kind
ANY_CHARACTER = 0.01  # the share of a given name's characters that may be any at all
LEAST = 1.5  # expected count, under which a character cannot start or spell a name

GIVEN = [names.GIVEN_ONLY, names.GIVEN_FIRST, names.GIVEN_SECOND]
FOREIGN = [names.FOREIGN_FIRST, names.FOREIGN_INNER, names.FOREIGN_LAST]
COMPOUND = [names.COMPOUND_FIRST, names.COMPOUND_SECOND]
Table = NDArray[np.float64]  # [character's row, place]


def _shapes(length: int) -> list[list[int]]:
    """Return the places of a name's characters under each way to read it, the foreign one first."""
    given = {1: [names.GIVEN_ONLY], 2: [names.GIVEN_FIRST, names.GIVEN_SECOND]}
    chinese = [s + given[length - len(s)] for s in ([names.SURNAME], COMPOUND) if length - len(s) in given]
    return [[names.FOREIGN_FIRST, *[names.FOREIGN_INNER] * (length - 2), names.FOREIGN_LAST], *chinese]


def _estimated(counts: Table, listed: Table) -> Table:
    """Return p(character and place | what came before), which has the shapes' own odds in it."""
    totals = counts.sum(axis=0)
    kept = counts * (counts >= LEAST)
    kept[:, GIVEN] = counts[:, GIVEN]
    table: Table = kept / kept.sum(axis=0).clip(1e-9)
    for kind in (GIVEN, FOREIGN):
        table[:, kind] = (1 - POOLED) * table[:, kind] + POOLED * table[:, kind].mean(axis=1, keepdims=True)
    table[1:, GIVEN] = (1 - ANY_CHARACTER) * table[1:, GIVEN] + ANY_CHARACTER / ROWS  # row 0 is the dot
    family = [names.SURNAME, *COMPOUND]
    table[:, family] += SURNAME_LIST * (listed[:, family] - table[:, family])
    starts = [names.SURNAME, names.COMPOUND_FIRST, names.FOREIGN_FIRST]
    for rivals in (starts, GIVEN[:2], FOREIGN[1:]):
        table[:, rivals] *= totals[rivals] / totals[rivals].sum()
    return table


def spelling(people: Iterable[str], surnames: Mapping[str, float]) -> NDArray[np.uint8]:
    """Return the table of costs for these distinct names."""
    listed = np.zeros((ROWS, ROLES))
    for surname, share in surnames.items():
        if len(surname) <= 2 and min(rows := [names.row_of(ord(c)) for c in surname]) > 0:
            listed[rows, COMPOUND if len(rows) == 2 else [names.SURNAME]] += share
    listed /= listed.sum(axis=0).clip(1e-9)
    by_length: dict[int, list[list[int]]] = {}
    for name in people:
        if len(name) > 1 and min(rows := [names.row_of(ord(c)) for c in name]) >= 0:
            by_length.setdefault(len(name), []).append(rows)

    table = listed.copy()  # at first only the list of surnames tells the shapes apart
    table[:, GIVEN + FOREIGN] = 1 / 3000
    for _ in range(ROUNDS):
        counts = np.zeros((ROWS, ROLES))
        for length, group in by_length.items():
            spelt, shapes = np.array(group), _shapes(length)
            shares = np.array([table[spelt, shape].prod(axis=1) for shape in shapes])
            for shape, share in zip(shapes, shares / shares.sum(axis=0).clip(1e-300), strict=True):
                np.add.at(counts, (spelt, np.array(shape)), share[:, None])
        table = _estimated(counts, listed)
    return np.rint(-np.log10(table.clip(1e-99)) / STEP).clip(0, names.IMPOSSIBLE).astype(np.uint8).reshape(-1)
