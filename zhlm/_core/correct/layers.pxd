from libc.stdint cimport int8_t

cpdef enum:
    BLOCK = 16  # divides both sides of a layer that is applied

cdef enum:
    MAX_WIDTH = 640  # of any layer


cdef struct Matrix:  # row i is values[i * columns:][:columns] * steps[i]
    const int8_t* values
    const float* steps
    const float* bias  # for each row, or NULL
    int rows, columns


cdef Matrix matrix_of(arrays, str name) except *
cdef void apply(const Matrix* layer, float* values, float least) noexcept nogil
