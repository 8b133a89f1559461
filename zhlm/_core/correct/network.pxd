cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t

from zhlm._core.correct.layers cimport Matrix

cpdef enum:
    SIDE = 5  # characters that it reads in order on each side of a place, each also paired with its outer neighbour
    REACH = 20  # the pairs beyond those and up to here are summed, as the topic
    WIDTH = 48  # of a character's vector, and of a pair's
    NOTHING = 2  # the filler of no character at all; elsewhere this is the id of the end mark

cdef enum:
    LAYERS = 4


cdef struct Place:  # a stretch of up to two characters, as the network understands what lies around it
    int32_t before, after  # the ids on each side
    float queries[3 * WIDTH]  # for the filler itself, and for the pairs that it makes with those two


cdef inline float pilot_weight() noexcept nogil:
    return 0.75


@cython.final
cdef class Network:
    cdef Matrix table  # each character as context, each as a filler, any rare pair, and then the common pairs
    cdef Matrix layers[LAYERS]
    cdef const uint32_t[::1] first  # the pairs that start with id a are seconds[first[a]:first[a + 1]]
    cdef const uint16_t[::1] seconds
    cdef int size
    cdef object _arrays

    cdef void read(self, const int32_t* ids, int n, int start, int end, Place* place) noexcept nogil
    cdef float score(self, const Place* place, const int32_t* filler, int size) noexcept nogil
    cdef int32_t _pair(self, int32_t a, int32_t b) noexcept nogil
