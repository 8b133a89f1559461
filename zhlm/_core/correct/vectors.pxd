cimport cython
from libc.stdint cimport int8_t, int32_t, uint64_t

from zhlm._core.base.trie cimport Trie
from zhlm._core.correct.table cimport Topic


@cython.final
cdef class Vectors:
    cdef Trie words
    cdef const int8_t[:, ::1] values

    cdef int32_t row_of(self, uint64_t name) noexcept nogil
    cdef float adjacency(self, int32_t left, int32_t right) noexcept nogil
    cdef float kinship(self, int32_t first, int32_t second) noexcept nogil
    cdef void topicality(self, int32_t word, const int32_t* context, int count, Topic* out) noexcept nogil
