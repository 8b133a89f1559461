"""The layers of the small neural networks, whose weights are signed bytes."""

from libc.math cimport fabsf
from libc.stdint cimport int16_t, int32_t, uint8_t

cdef extern from *:
    r"""
    /* Sums of integers, so that every processor gives the same result. */
    #define ZHLM_MULTIPLY \
        for (int i = 0; i < rows; i += 4) { \
            const int8_t* row = values + (size_t)i * columns; \
            int32_t a = 0, b = 0, c = 0, d = 0; \
            for (int k = 0; k < columns; k++) { \
                a += (int16_t)row[k] * x[k]; \
                b += (int16_t)row[k + columns] * x[k]; \
                c += (int16_t)row[k + 2 * columns] * x[k]; \
                d += (int16_t)row[k + 3 * columns] * x[k]; \
            } \
            out[i] = a, out[i + 1] = b, out[i + 2] = c, out[i + 3] = d; \
        }
    #if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
    #include <immintrin.h>
    __attribute__((target("avx2")))
    static void zhlm_multiply_avx2(const int8_t* values, int rows, int columns, const int16_t* x, int32_t* out) {
        for (int i = 0; i < rows; i += 4) {
            __m256i sums[4] = {{0}};
            for (int k = 0; k < columns; k += 16) {
                __m256i inputs = _mm256_loadu_si256((const __m256i*)(x + k));
                for (int j = 0; j < 4; j++) {
                    __m128i row = _mm_loadu_si128((const __m128i*)(values + (size_t)(i + j) * columns + k));
                    sums[j] = _mm256_add_epi32(sums[j], _mm256_madd_epi16(_mm256_cvtepi8_epi16(row), inputs));
                }
            }
            __m256i all = _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
            __m128i four = _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
            _mm_storeu_si128((__m128i*)(out + i), four);
        }
    }
    #define ZHLM_TRY_AVX2 if (__builtin_cpu_supports("avx2")) { zhlm_multiply_avx2(values, rows, columns, x, out); return; }
    #else
    #define ZHLM_TRY_AVX2
    #endif
    static void zhlm_multiply(const int8_t* values, int rows, int columns, const int16_t* x, int32_t* out) {
        ZHLM_TRY_AVX2
        ZHLM_MULTIPLY
    }
    """
    void multiply "zhlm_multiply"(const int8_t* values, int rows, int columns, const int16_t* x, int32_t* out) noexcept nogil

cdef enum:
    LARGEST = 8191  # of a layer's inputs as integers; MAX_WIDTH products then fit 32 bits


cdef Matrix matrix_of(arrays, str name) except *:
    """Return a view of the arrays of that name, which the caller must keep."""
    cdef const uint8_t[::1] values = arrays[name]
    cdef const float[::1] steps = arrays[f"{name}.step"]
    cdef const float[::1] bias = arrays.get(f"{name}.bias", steps)
    cdef Py_ssize_t rows = steps.shape[0]
    if not rows or bias.shape[0] != rows or values.shape[0] % rows or not 0 < values.shape[0] // rows <= MAX_WIDTH:
        raise ValueError("a layer of a network has the wrong shape")
    cdef Matrix matrix
    matrix.values, matrix.steps, matrix.bias = <const int8_t*>&values[0], &steps[0], NULL
    matrix.rows, matrix.columns = rows, values.shape[0] // rows
    if f"{name}.bias" in arrays:
        matrix.bias = &bias[0]
    return matrix


cdef void apply(const Matrix* layer, float* values, float least) noexcept nogil:
    """Replace the values with max(layer @ values + bias, least)."""
    cdef int16_t whole[MAX_WIDTH]
    cdef int32_t sums[MAX_WIDTH]
    cdef float tops[BLOCK]
    cdef float top = 1e-6, scale
    cdef int i, k
    for k in range(BLOCK):
        tops[k] = 0
    for i in range(layer.columns // BLOCK):
        for k in range(BLOCK):
            tops[k] = max(fabsf(values[i * BLOCK + k]), tops[k])
    for k in range(BLOCK):
        top = max(top, tops[k])
    scale = <int>LARGEST / top
    for k in range(layer.columns):
        whole[k] = <int16_t><int32_t>(values[k] * scale)
    multiply(layer.values, layer.rows, layer.columns, whole, sums)
    scale = top / <int>LARGEST
    for i in range(layer.rows):
        values[i] = max(sums[i] * layer.steps[i] * scale + layer.bias[i], least)
