"""How people's names are spelt: p(name | the class of names) is the product of p(character | its place)."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint32_t

from zhlm._core.base.units cimport MIDDLE_DOT

cdef enum:
    NEVER = 1 << 20
    FIRST_HAN = 0x4E00


cpdef inline int row_of(uint32_t symbol) noexcept nogil:
    if symbol - FIRST_HAN < ROWS - 1:
        return symbol - FIRST_HAN + 1
    return 0 if symbol == MIDDLE_DOT else -1


cdef inline int _cost(const uint8_t* costs, const Unit* unit, int role) noexcept nogil:
    cdef int row = row_of(unit.symbol)
    cdef int cost = costs[row * ROLES + role] if row >= 0 else <int>IMPOSSIBLE
    return NEVER if cost == IMPOSSIBLE else cost


@cython.final
cdef class NameModel:
    def __cinit__(self, const uint8_t[::1] costs=None, int32_t token=0, *, weight=0, bonus=0, odds=0):
        if token and (costs is None or costs.shape[0] != ROWS * ROLES):
            raise ValueError("the table of names has the wrong size")
        self.costs, self.token, self.weight, self.bonus, self.odds = costs, token, weight, bonus, odds

    cdef int chinese(self, const Unit* units, int n, int surname) noexcept nogil:
        """Return the cost of the units as a surname of that length and a given name."""
        cdef const uint8_t* costs = &self.costs[0]
        if not 1 <= n - surname <= 2:
            return NEVER
        return (
            _cost(costs, units, SURNAME) if surname == 1
            else _cost(costs, units, COMPOUND_FIRST) + _cost(costs, units + 1, COMPOUND_SECOND)
        ) + (
            _cost(costs, units + surname, GIVEN_ONLY) if n - surname == 1
            else _cost(costs, units + surname, GIVEN_FIRST) + _cost(costs, units + surname + 1, GIVEN_SECOND)
        )

    cdef double spelling(self, const Unit* units, int n) noexcept nogil:
        """Return the weighted log10 p of the units as a name."""
        cdef int cost, i
        if n < 2 or not self.token:
            return -INFINITY
        cost = _cost(&self.costs[0], units, FOREIGN_FIRST) + _cost(&self.costs[0], units + n - 1, FOREIGN_LAST)
        for i in range(1, n - 1):
            cost += _cost(&self.costs[0], units + i, FOREIGN_INNER)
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
