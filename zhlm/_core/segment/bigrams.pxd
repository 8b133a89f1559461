cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t

from zhlm._core.lm.store cimport Store

cdef enum:
    LINKS = 256  # pairs of words in one call, at most


@cython.final
cdef class Bigrams:
    cdef Store store
    cdef uint32_t* guide  # for each common word and each band, where its continuations in that band start
    cdef int64_t guided  # how many words have a guide

    cdef void score(self, const int64_t* previous, const int32_t* tokens, int n, double* logprobs) noexcept nogil
