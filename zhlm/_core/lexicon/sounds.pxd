cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t

cdef enum:
    READINGS = 4  # that are kept of a character, the usual one first
    SPELLING = 8  # bytes for a syllable's letters, which end with a 0
    UNREAD = 1024  # a character with no reading has the sound UNREAD + its code point

cdef enum Likeness:
    UNLIKE, NEAR, HOMOPHONE, SAME


@cython.final
cdef class Sounds:
    cdef const uint16_t[:, ::1] readings
    cdef const uint16_t[::1] families
    cdef const uint8_t[:, ::1] spellings

    cdef inline int syllable(self, uint32_t code, int k) noexcept nogil:
        """Return the character's kth reading, or 0."""
        return self.readings[code, k] if code < self.readings.shape[0] else 0

    cdef uint32_t sound(self, uint32_t code, int k, bint initial) noexcept nogil
    cdef Likeness likeness(self, uint32_t a, uint32_t b) noexcept nogil
