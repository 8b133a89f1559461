cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t

from zhlm._core.base.buffers cimport Buffer
from zhlm._core.base.trie cimport Trie
from zhlm._core.base.units cimport Scanner

cpdef enum Shape:  # what a word is written in
    HAN_WORD
    ALPHABETIC_WORD  # letters, perhaps with digits and signs
    NUMERAL  # digits, perhaps with signs
    SIGNS  # punctuation, emoji and the rest
    DIGITS_AND_HAN
    LETTERS_AND_HAN
    LINE_END  # stands before and after every line

cpdef enum:
    MAX_TAGS = 255
    NO_TAG = 255
    STEPS = 12  # a stored weight counts this many steps to one unit of log odds

cdef enum:
    MAX_FEATURES = 40
    MARGIN = 2  # line ends before the first word and after the last, so that no feature checks its bounds


cdef struct Word:
    uint64_t name  # of its folded, lower-case spelling in a trie
    int32_t first_symbol  # index in the Sentences' symbols
    int32_t length
    int32_t index  # in the list that it came from
    int32_t choice  # which list of tags it may have
    uint8_t shape
    uint8_t tag  # NO_TAG until it is decided
    uint8_t likely  # the first tag of its choice
    bint known


cdef struct Sentences:  # words without the white space, and with line ends
    Word* words
    int count
    uint32_t* symbols
    Buffer word_buffer
    Buffer symbol_buffer


cdef void release(Sentences* sentences) noexcept nogil


@cython.final
cdef class PosModel:
    cdef Scanner scanner
    cdef Trie lexicon
    cdef const int32_t[::1] starts
    cdef const uint8_t[::1] choices
    cdef const int8_t[::1] weights
    cdef const uint8_t[::1] doubts
    cdef uint64_t slots
    cdef readonly tuple names
    cdef dict numbers
    cdef str blank

    cdef void offer(self, Word* word, int32_t choice) noexcept nogil
    cdef int read(self, list words, Sentences* out) except -1
    cdef int features(self, const Word* word, const uint32_t* symbols, uint32_t* slots) noexcept nogil
    cdef void decide(self, Sentences* sentences) noexcept nogil
    cdef dict solve(self, list words, dict given, Sentences* out)
