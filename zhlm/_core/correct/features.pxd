cimport cython
from libc.stdint cimport int32_t, uint8_t

from zhlm._core.correct.candidates cimport Candidate, Piece
from zhlm._core.segment.lattice cimport Lattice, Work
from zhlm._core.correct.prior cimport Prior
from zhlm._core.base.trie cimport Trie
from zhlm._core.correct.vectors cimport Vectors

cdef enum:
    QUICK_FEATURES = 66
    FEATURES = 103


@cython.final
cdef class Features:
    cdef Prior prior
    cdef Lattice lattice
    cdef Vectors vectors
    cdef Trie lexicon, memory
    cdef const uint8_t[::1] word_costs, word_classes  # by the lexicon's values
    cdef const float[:, ::1] characters  # by id
    cdef const float[:, ::1] entries  # by entry of the confusion table

    cdef void quick(self, const Piece* piece, int index, float* out) noexcept nogil
    cdef int slow(self, Piece* piece, const Candidate* candidate, Work* work, float* out) except -1 nogil
    cdef int remembered(self, const Piece* piece, const Candidate* candidate) noexcept nogil
    cdef float* _characters(self, const Piece* piece, const Candidate* candidate, float* out) noexcept nogil
    cdef float* _lexicon(self, const Piece* piece, const Candidate* candidate, bint edited, float* out) noexcept nogil
    cdef int _segment(self, Piece* piece, Work* work) except -1 nogil
    cdef void _topic(self, const Piece* piece, int32_t word, int start, int end, float* out) noexcept nogil
    cdef int _words(self, const Piece* piece, const Candidate* candidate, bint edited, Work* work, float* out) except -1 nogil
