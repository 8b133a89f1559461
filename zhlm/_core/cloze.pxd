cimport cython
from libc.stdint cimport int16_t, int32_t

cdef enum:
    MAX_LAYERS = 8
    MAX_WIDTH = 1024


cdef struct Layer:
    const int16_t* weights  # a row for each output
    const float* scales  # of each row
    const float* biases
    int inputs
    int outputs


cdef struct Vector:  # values[i] * scale
    int16_t values[MAX_WIDTH]
    float scale


@cython.final
cdef class Cloze:
    cdef Layer embedding
    cdef Layer layers[MAX_LAYERS]  # the last has a row for each character
    cdef int depth, reach
    cdef list _arrays

    cdef int _layer(self, Layer* layer, const int16_t[:, ::1] weights, const float[::1] scales, const float[::1] biases) except -1
    cdef void gap(self, const int32_t* ids, int n, int i, Vector* state) noexcept nogil
    cdef float fill(self, const Vector* state, int32_t character) noexcept nogil
