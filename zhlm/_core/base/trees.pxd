cimport cython
from libc.stdint cimport int32_t


cdef struct Split:  # a leaf leads to itself, and holds its value in `threshold`
    int32_t feature
    float threshold
    int32_t next[2]  # for a feature up to the threshold, and above it


@cython.final
cdef class Forest:
    cdef Split* splits
    cdef const int32_t[::1] roots
    cdef int depth
    cdef readonly int width  # features that it reads

    cdef double score(self, const float* features) noexcept nogil
