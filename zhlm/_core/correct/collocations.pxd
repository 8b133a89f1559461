cimport cython
from libc.stdint cimport int32_t, uint16_t

from zhlm._core.correct.table cimport Company

cpdef enum Relation:  # how two words meet
    NEXT  # the first just before the second
    NEAR  # the first a few words before the second
    FAR  # in either order, as far apart as a topic holds

cdef enum:
    REACH = 14  # words on each side that are a word's company


cdef struct Side:  # the rows of the words on one side of a word, from the nearest on; -1 for one that has none
    int32_t rows[REACH]
    int count


@cython.final
cdef class Collocations:
    cdef const uint16_t[:, ::1] buckets
    cdef const float[:, ::1] shares

    cdef void company(self, int32_t word, const Side* sides, Company* out) noexcept nogil
