cimport cython
from libc.stdint cimport int32_t

from zhlm._core.base.trie cimport Trie
from zhlm._core.correct.layers cimport Matrix

cpdef enum:
    SIDE = 5  # characters that it reads on each side of a place, each also paired with its outer neighbour
    NOTHING = 2  # the choice of no character at all; elsewhere this is the id of the end mark

cdef enum:
    LAYERS = 3


cdef inline float pilot_weight() noexcept nogil:
    return 0.75


@cython.final
cdef class Network:
    cdef Matrix characters, pairs, choices
    cdef Matrix layers[LAYERS]
    cdef Trie pair_rows
    cdef object _arrays

    cdef void read(self, const int32_t* ids, int n, int start, int end, float* meaning) noexcept nogil
    cdef float score(self, const float* meaning, int32_t choice) noexcept nogil
    cdef int32_t _pair(self, int32_t a, int32_t b) noexcept nogil
