cimport cython
from libc.stdint cimport int32_t

from zhlm._core.correct.layers cimport Matrix


@cython.final
cdef class Perceptron:
    cdef Matrix first, second
    cdef const int32_t[::1] columns
    cdef const float[:, ::1] inputs
    cdef const float[::1] output
    cdef readonly int width
    cdef object _arrays

    cdef float score(self, const float* features) noexcept nogil
