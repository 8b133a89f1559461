cimport cython
from libc.stdint cimport int8_t, int16_t, int32_t, uint64_t

from zhlm._core.base.trie cimport Trie

cpdef enum:
    SIDE = 5  # characters that it reads on each side of a place, each also paired with its outer neighbour
    NOTHING = 2  # the choice of no character at all; elsewhere this is the id of the end mark

cdef enum:
    LAYERS = 3
    MAX_WIDTH = 512  # of any layer


cdef inline float pilot_weight() noexcept nogil:
    return 0.75


cdef struct Matrix:  # row i is values[i * columns:][:columns] * steps[i]
    const int8_t* values
    const float* steps
    const float* bias  # for each row, or NULL
    int rows, columns


@cython.final
cdef class Network:
    cdef Matrix characters, pairs, choices
    cdef Matrix layers[LAYERS]
    cdef Trie pair_rows
    cdef object _arrays

    cdef void read(self, const int32_t* ids, int n, int start, int end, float* meaning) noexcept nogil
    cdef float score(self, const float* meaning, int32_t choice) noexcept nogil
    cdef int32_t _pair(self, int32_t a, int32_t b) noexcept nogil
