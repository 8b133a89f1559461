cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from zhlm._core.base.buffers cimport Buffer
from zhlm._core.correct.network cimport Place
from zhlm._core.correct.table cimport Scored
from zhlm._core.correct.particles cimport Particles
from zhlm._core.correct.prior cimport Prior
from zhlm._core.base.trie cimport Trie
from zhlm._core.base.units cimport Unit

cpdef enum Operation:  # those from DELETE on add, drop or move characters
    SUBSTITUTE, WORD, IDIOM, DELETE, DOUBLE, INSERT, SWAP

cpdef enum:  # what may be done to a unit
    CHANGE = 1
    SEPARATE = 2  # something may come between it and the unit before

cdef enum:
    MAX_PIECE = 1024  # units
    MAX_SPAN = 4  # units that one edit replaces


cdef struct Candidate:  # units[start:end] should be ids[:size]
    int start
    int end
    int size
    int32_t ids[2]
    Operation operation
    int entry  # in the confusion table, or -1
    float channel  # log p(w | c)
    float gain  # log p(c) - log p(w)
    float preference  # the same by the model of 的, 地 and 得, or 0
    Scored scores[3]  # of the new characters, of the one after, and of the rest that change
    float confidence
    bint screened  # whether a screen dropped it; then it can be an alternative but never an edit
    bint opens  # whether it is the first at its place


cdef struct Piece:  # a stretch of a line, short enough for fixed arrays. Index 0 is the start mark.
    const Unit* units
    int n  # with the start mark
    int32_t ids[MAX_PIECE + 1]
    uint8_t allowed[MAX_PIECE + 2]
    double logprobs[MAX_PIECE + 1]
    uint8_t lengths[MAX_PIECE + 1]
    int word_count  # of the segmenter's words, or 0 until they are needed
    int word_starts[MAX_PIECE + 1]  # and last the piece's end
    int32_t word_rows[MAX_PIECE]  # in the word vectors
    float technical  # the feature of that name
    int read_start, read_width  # the place that `place` describes; a start of 0 is none
    Place place
    Buffer buffer
    Candidate* candidates  # by rising start
    int count


@cython.final
cdef class Proposer:
    cdef Prior prior
    cdef Particles particles
    cdef const uint32_t[::1] first  # the confusions of wrong id w are entries first[w] to first[w + 1]
    cdef const uint16_t[::1] right
    cdef const float[::1] channel  # falling within each w
    cdef const uint16_t[:, ::1] syllables  # two readings of each id; 0 for none
    cdef const uint32_t[::1] word_first  # by first syllable * syllable count + second syllable
    cdef const uint16_t[:, ::1] words  # two ids, and the cost of the word's sounding only nearly the same
    cdef const uint8_t[::1] numeral
    cdef const float[::1] frequency  # log10, by id
    cdef int syllable_count
    cdef Trie idioms  # an idiom with one character blanked, to that character's id
    cdef const float[::1] operation_channel  # log p(w | c) for each Operation, where no entry gives it
    cdef float loose, tight

    cdef int propose(self, Piece* piece) except -1 nogil
    cdef int _entry(self, int32_t wrong, int32_t right) noexcept nogil
    cdef bint _alters_number(self, const Piece* piece, const Candidate* candidate) noexcept nogil
    cdef float _stray(self, const Piece* piece, int i) noexcept nogil
    cdef int _deletions(self, Piece* piece, int i) except -1 nogil
    cdef int _add(self, Piece* piece, int start, int end, int size, int32_t a, int32_t b, Operation operation, int entry) except -1 nogil
    cdef float _quick(self, const Piece* piece, int start, int end, int size, int32_t a, int32_t b) noexcept nogil
    cdef int _substitutions(self, Piece* piece, int i) except -1 nogil
    cdef int _particles(self, Piece* piece, int i) except -1 nogil
    cdef int _homophones(self, Piece* piece, int i) except -1 nogil
    cdef int _idioms(self, Piece* piece, int i) except -1 nogil
    cdef int _insertions(self, Piece* piece, int i) except -1 nogil
    cdef int _followers(self, Piece* piece, int i, int length, float floor) except -1 nogil
    cdef int _insert(self, Piece* piece, int i, int32_t token) except -1 nogil
    cdef void _rescore(self, Piece* piece, int low, int high) noexcept nogil
