cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from zhlm._core.base.units cimport Unit

cpdef enum:  # a unit's tag: it is the Beginning, Middle or End of a word, or a Single one
    B, M, E, S

cpdef enum:  # symbols of the table that no text has
    UNSEEN = 0xFFFD  # stands for those that the model has not seen
    EDGE = 0xFFFE  # the start or end of a line, tagged S
    ALONE = 0xFFFF  # the pair (symbol, ALONE) holds its four back-off costs, then its four unigram costs

cdef enum:  # the tags of two neighbouring units
    EB, ES, SB, SS, BM, BE, MM, ME  # the first four have a cut between them: 2 * (left is S) + (right is S)

cdef enum:  # what the lattice may do at a boundary between units
    CLOSED, OPEN, FORCED


cdef struct Pair:
    uint32_t key  # left symbol << 16 | right symbol; 0 in a free slot
    uint8_t costs[8]


cdef struct Boundary:
    uint8_t costs[8]  # -log p of the right unit and its tag after the left one and its tag, in steps
    uint32_t key  # of the two units' Pair
    int state
    int32_t forward[4]  # least cost up to the left unit, by its tag


@cython.final
cdef class TagModel:
    cdef const Pair* pairs
    cdef uint64_t capacity
    cdef object _array

    cdef void costs(self, const Unit* units, int n, Boundary* boundaries) noexcept nogil


cdef void prune(const Unit* units, int n, Boundary* boundaries, int beam) noexcept nogil
