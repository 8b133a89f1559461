cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from zhlm._core.base.buffers cimport Buffer, Text

cpdef enum:  # classes of code points
    OTHER, HAN, LETTER, DIGIT, SYLLABLE, SPACE, NEWLINE, CONTROL, EXTEND, ZWJ, PREPEND, REGIONAL, PICTURE

cdef enum:  # flags of a unit
    IS_HAN = 1  # one Han character, with nothing attached
    JOINS = 2  # may be part of an unknown word
    VERBATIM = 4  # its text is exactly its symbol
    AFTER_SPACE = 8

cpdef enum:  # symbols that stand for a whole class. No text folds to them.
    SMALL_NUMBER = 0xFF11  # one or two digits
    YEAR = 0xFF12  # four digits
    NUMBER = 0xFF13
    PERCENTAGE = 0xFF14
    NUMERIC_CODE = 0xFF15  # a date, time, version or address
    ALPHABETIC = 0xFF41  # a word of two letters or more, a URL or an e-mail address

cdef enum:
    MIDDLE_DOT = 0xB7

cpdef enum:  # revisions of the rules. A saved segmenter keeps the one that it was made with.
    PLAIN_WORDS = 1
    SIGNED_WORDS = 2  # adds C++, C#, R&D, I/O and km/h


cdef struct Unit:  # the smallest piece of text that can be a token
    int start
    int end
    uint32_t symbol  # what models look up
    int flags


cdef struct Characters:
    const uint16_t* blocks  # one for each 256 code points
    const uint32_t* entries  # folded code point << 8 | class; a folded 0 means unchanged


cdef inline uint32_t entry_of(const Characters* table, uint32_t code) noexcept nogil:
    return table.entries[<uint32_t>table.blocks[code >> 8] << 8 | code & 0xFF]


cdef inline uint32_t folded(const Characters* table, uint32_t code) noexcept nogil:
    cdef uint32_t other = entry_of(table, code) >> 8
    return other if other else code


@cython.final
cdef class Scanner:
    cdef Characters table
    cdef readonly int revision
    cdef object _arrays

    cdef int line(self, const Text* text, int* position, Buffer* units) except -1 nogil
