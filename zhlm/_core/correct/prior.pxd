cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from zhlm._core.lm.store cimport Store
from zhlm._core.base.units cimport Scanner

cpdef enum:
    CONTEXT = 4  # characters on each side of an edit that its score may depend on
    COST_STEPS = 20  # in each unit of log10, for the one-byte tables


@cython.final
cdef class Prior:
    cdef Scanner scanner
    cdef Store general, domain
    cdef const int32_t[::1] domain_ids
    cdef double domain_share
    cdef const uint16_t[::1] ids  # by code point, in the basic plane
    cdef const uint32_t[::1] symbols  # by id
    cdef const uint8_t[:, ::1] after, before  # after[a, b] = before[b, a] = the cost of b after a
    cdef int common  # ids below this are in those two tables
    cdef int reach  # of the n-grams, up to CONTEXT

    cdef int32_t id_of(self, uint32_t symbol) noexcept nogil
    cdef float bigram(self, int32_t previous, int32_t token) noexcept nogil
    cdef void score(self, const int32_t* ids, const uint8_t* history, int n, double* logprobs, uint8_t* lengths) noexcept nogil


cdef enum:
    MAX_SCORED = 1100  # the most ids in one call of `score`
