cimport cython
from libc.stdint cimport int32_t, uint8_t

from zhlm._core.base.trie cimport Trie
from zhlm._core.correct.candidates cimport Candidate, Piece
from zhlm._core.correct.collocations cimport Collocations
from zhlm._core.correct.network cimport Network
from zhlm._core.correct.prior cimport Prior
from zhlm._core.correct.table cimport Entry, Fit, Lexical, Quick, Reading, Slow, Words
from zhlm._core.correct.vectors cimport Vectors
from zhlm._core.segment.lattice cimport Edge, Lattice, Work

cpdef enum Trait:  # the columns of `traits`
    FREQUENCY, SURNAME, GIVEN_NAME, FOREIGN_NAME, ERROR_RATE, TECHNICAL, GROUP

cpdef enum CharacterGroup:
    PLAIN, DE, DI, DEI, HE, SHE, IT, NUMERAL, LATIN, NOT_HAN

cpdef enum:
    BECOMES = 0x10000  # no id; it stands between what was written and what was meant, in a key of `memory`


@cython.final
cdef class Features:
    cdef Prior prior
    cdef Lattice lattice
    cdef Vectors vectors
    cdef Collocations collocations
    cdef Network network
    cdef Trie lexicon, memory, habits
    cdef const uint8_t[::1] word_costs, word_classes  # by the lexicon's values
    cdef const float[:, ::1] traits  # by id
    cdef const float[:, ::1] entries  # an Entry for each of the confusion table's

    cdef void prepare(self, Piece* piece) noexcept nogil
    cdef void quick(self, const Piece* piece, int index, Quick* out) noexcept nogil
    cdef void lexical(self, const Piece* piece, const Candidate* candidate, bint fresh, Lexical* out) noexcept nogil
    cdef int slow(self, Piece* piece, const Candidate* candidate, bint fresh, Work* work, Slow* out) except -1 nogil
    cdef int logged(self, const Piece* piece, const Candidate* candidate) noexcept nogil
    cdef void _characters(self, const Piece* piece, const Candidate* candidate, Quick* out) noexcept nogil
    cdef float _tentative(self, const Piece* piece, const Candidate* candidate) noexcept nogil
    cdef void _reading(self, const Piece* piece, const Candidate* candidate, bint edited, Reading* out) noexcept nogil
    cdef int _segment(self, Piece* piece, Work* work) except -1 nogil
    cdef void _fit(self, const Piece* piece, const Edge* edge, int start, int end, bint first, bint last, Fit* out) noexcept nogil
    cdef int _words(self, const Piece* piece, const Candidate* candidate, bint edited, Work* work, Words* out) except -1 nogil
    cdef void _context(self, Piece* piece, const Candidate* candidate, Slow* out) noexcept nogil
    cdef float _bridge(self, const Piece* piece, const Candidate* candidate, const int32_t* filler, int size) noexcept nogil
