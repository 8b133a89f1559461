cimport cython
from libc.stdint cimport int32_t, uint8_t

from zhlm._core.base.units cimport Unit
from zhlm._core.segment.tags cimport Boundary

cpdef enum:  # the places that a character can have in a name
    SURNAME
    COMPOUND_FIRST, COMPOUND_SECOND  # of a surname of two characters
    GIVEN_ONLY
    GIVEN_FIRST, GIVEN_SECOND
    FOREIGN_FIRST, FOREIGN_INNER, FOREIGN_LAST  # of a name that is spelt by its sound
    ROLES

cpdef enum:
    ROWS = 0x5201  # one for the middle dot, then one for each Han character of the basic block
    IMPOSSIBLE = 255  # the cost of a character that never has that place


@cython.final
cdef class NameModel:
    cdef const uint8_t[::1] costs
    cdef int32_t token  # of the class in the word model; 0 for a model without names
    cdef double weight, bonus, odds
    cdef int listed  # the most that a name in a list may cost

    cdef int chinese(self, const Unit* units, int n, int surname) noexcept nogil
    cdef void favour_lists(self, const Unit* units, int n, Boundary* boundaries) noexcept nogil
    cdef double spelling(self, const Unit* units, int n) noexcept nogil
