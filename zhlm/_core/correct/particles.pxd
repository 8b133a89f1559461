cimport cython
from libc.stdint cimport int8_t, uint8_t, uint32_t

from zhlm._core.base.trie cimport Trie
from zhlm._core.base.units cimport Scanner, Unit

cdef enum:
    DE = 0x7684  # 的
    DI = 0x5730  # 地
    DEI = 0x5F97  # 得


@cython.final
cdef class Particles:
    cdef Scanner scanner
    cdef Trie lexicon
    cdef const uint8_t[::1] classes  # by the lexicon's values
    cdef const int8_t[:, ::1] weights  # for each hashed clue: how it favours 地, and 得, over 的

    cdef int _word(self, const Unit* units, int n, int i, int direction, uint32_t* word, uint32_t* word_class) noexcept nogil
    cdef void _clues(self, const Unit* units, int n, int i, uint32_t* clues) noexcept nogil
    cdef float preference(self, const Unit* units, int n, int i, uint32_t other) noexcept nogil
