"""How people's names are spelt: p(name | the class of names) is the product of p(character | its place)."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint32_t

from zhlm._core.base.units cimport MIDDLE_DOT
from zhlm._core.segment.tags cimport BM, EB, ME, SB

cdef enum:
    NEVER = 1 << 20
    FIRST_HAN = 0x4E00

# What stands between the items of a list, each at the place of its last three bits. No symbol is found at a 1.
cdef uint32_t[8] SEPARATORS = [1, ord("、"), ord("及"), 1, ord("和"), 1, ord("与"), 1]


cpdef inline int row_of(uint32_t symbol) noexcept nogil:
    if symbol - FIRST_HAN < ROWS - 1:
        return symbol - FIRST_HAN + 1
    return 0 if symbol == MIDDLE_DOT else -1


cdef inline int _cost(const uint8_t* costs, const Unit* unit, int role) noexcept nogil:
    cdef int row = row_of(unit.symbol)
    cdef int cost = costs[row * ROLES + role] if row >= 0 else <int>IMPOSSIBLE
    return NEVER if cost == IMPOSSIBLE else cost


cdef inline bint _separates(uint32_t symbol) noexcept nogil:
    return SEPARATORS[symbol & 7] == symbol


cdef inline void _lower(uint8_t* cost, int most) noexcept nogil:
    cost[0] = min(cost[0], most)


@cython.final
cdef class NameModel:
    def __cinit__(self, const uint8_t[::1] costs=None, int32_t token=0, *, weight=0, bonus=0, odds=0, listed=0):
        if token and (costs is None or costs.shape[0] != ROWS * ROLES):
            raise ValueError("the table of names has the wrong size")
        self.costs, self.token, self.weight, self.bonus, self.odds = costs, token, weight, bonus, odds
        self.listed = min(listed, IMPOSSIBLE) if token else 0

    cdef int chinese(self, const Unit* units, int n, int surname) noexcept nogil:
        """Return the cost of the units as a surname of that length and a given name."""
        cdef const uint8_t* costs = &self.costs[0]
        if not 1 <= n - surname <= 2 or _cost(costs, units, SURNAME if surname == 1 else COMPOUND_FIRST) == NEVER:
            return NEVER
        return (
            _cost(costs, units, SURNAME) if surname == 1
            else _cost(costs, units, COMPOUND_FIRST) + _cost(costs, units + 1, COMPOUND_SECOND)
        ) + (
            _cost(costs, units + surname, GIVEN_ONLY) if n - surname == 1
            else _cost(costs, units + surname, GIVEN_FIRST) + _cost(costs, units + surname + 1, GIVEN_SECOND)
        )

    cdef void favour_lists(self, const Unit* units, int n, Boundary* boundaries) noexcept nogil:
        """Where two likely names of three characters stand in a list, let their tags cost no more than their spelling.

        The tag table knows only that 向 and 于 are mostly words of their own, and would tear 于晓梅、向国庆.
        """
        if not self.listed:
            return
        cdef const uint8_t* costs = &self.costs[0]
        cdef int i, start
        for i in range(3, n - 3):
            if _separates(units[i].symbol) and self.chinese(units + i + 1, 3, 1) <= self.listed and (
                self.chinese(units + i - 3, 3, 1) <= self.listed
            ):
                for start in range(i - 3, i + 2, 4):
                    _lower(&boundaries[start].costs[EB], _cost(costs, units + start, SURNAME))
                    _lower(&boundaries[start].costs[SB], _cost(costs, units + start, SURNAME))
                    _lower(&boundaries[start + 1].costs[BM], _cost(costs, units + start + 1, GIVEN_FIRST))
                    _lower(&boundaries[start + 2].costs[ME], _cost(costs, units + start + 2, GIVEN_SECOND))

    cdef double spelling(self, const Unit* units, int n) noexcept nogil:
        """Return the weighted log10 p of the units as a name."""
        cdef int cost, i
        if n < 2 or not self.token:
            return -INFINITY
        cost = _cost(&self.costs[0], units, FOREIGN_FIRST)
        for i in range(1, n if cost < NEVER else 0):
            cost += _cost(&self.costs[0], units + i, FOREIGN_INNER if i < n - 1 else FOREIGN_LAST)
        cost = min(cost, self.chinese(units, n, 1), self.chinese(units, n, 2))
        return self.bonus - self.weight * cost if cost < NEVER else -INFINITY

    def surname_length(self, str symbols not None):
        cdef Unit units[4]
        cdef int i, n = len(symbols)
        if n > 4 or not self.token:
            return 0
        for i in range(n):
            units[i].symbol = ord(symbols[i])
        cdef int single = self.chinese(units, n, 1), compound = self.chinese(units, n, 2)
        return 0 if min(single, compound) >= NEVER else 1 if single <= compound else 2
