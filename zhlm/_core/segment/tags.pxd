cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from zhlm._core.base.buffers cimport Buffer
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
    int32_t forward[4]  # scratch space of `costs`, and then of pruning


cdef struct Pairs:  # a hash table in which each group of keys has a pilot, chosen so that no two keys share a slot
    const Pair* slots
    uint64_t capacity
    const uint16_t* pilots
    uint64_t groups
    bint probes  # a table without pilots puts a key in the first free slot from its home on


@cython.final
cdef class TagModel:
    cdef Pairs pairs
    cdef uint16_t[1 << 16] row_of  # for each symbol, its place in `rows`; the first is that of the unseen
    cdef Buffer rows  # the costs of each (symbol, ALONE), side by side since they are read so often
    cdef object _arrays

    cdef inline const uint8_t* _row(self, uint32_t symbol) noexcept nogil
    cdef inline void _lookup(self, uint32_t key, uint8_t* costs) noexcept nogil
    cdef void costs(self, const Unit* units, int n, Boundary* boundaries) noexcept nogil
