"""A small neural network that tells which character, if any, suits a place, from six characters on each side.

It generalises where n-grams can only remember, so it settles choices between real words, such as 在 and 再.
Its score is what it adds to PILOT times the log p of the two bigrams across the place. Logs are base 10.
"""

cimport cython
from libc.math cimport fabsf
from libc.stdint cimport uint32_t, uint8_t

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.base.trie cimport find_key
from zhlm._core.lm.store cimport BOS

PILOT = pilot_weight()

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
    BLOCK = 16  # divides both sides of each layer
    LARGEST = 8191  # of a layer's inputs as integers; MAX_WIDTH products then fit 32 bits

cdef float LOG10_E = 0.4342944819


cdef Matrix _matrix(arrays, str name) except *:
    cdef const uint8_t[::1] values = arrays[name]
    cdef const float[::1] steps = arrays[f"{name}.step"]
    cdef const float[::1] bias = arrays.get(f"{name}.bias", steps)
    cdef Py_ssize_t rows = steps.shape[0]
    if not rows or bias.shape[0] != rows or values.shape[0] % rows or not 0 < values.shape[0] // rows <= MAX_WIDTH:
        raise ValueError("a layer of the network has the wrong shape")
    cdef Matrix matrix
    matrix.values, matrix.steps, matrix.bias = <const int8_t*>&values[0], &steps[0], NULL
    matrix.rows, matrix.columns = rows, values.shape[0] // rows
    if f"{name}.bias" in arrays:
        matrix.bias = &bias[0]
    return matrix


cdef inline void _add_row(const Matrix* matrix, int32_t row, float* out) noexcept nogil:
    cdef const int8_t* values = matrix.values + <size_t>row * matrix.columns
    cdef float step = matrix.steps[row]
    cdef int k
    for k in range(matrix.columns):
        out[k] += values[k] * step


cdef void _apply(const Matrix* layer, float* values, float least) noexcept nogil:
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


@cython.final
cdef class Network:
    def __cinit__(self, arrays, Trie pair_rows not None, int size):
        cdef int i, width
        self._arrays, self.pair_rows = dict(arrays), pair_rows
        self.characters, self.pairs = _matrix(arrays, "characters"), _matrix(arrays, "pairs")
        self.choices, width = _matrix(arrays, "choices"), 2 * SIDE * self.characters.columns
        cdef bint bad = self.pairs.columns != self.characters.columns or self.choices.bias == NULL
        for i in range(LAYERS):
            self.layers[i] = _matrix(arrays, str(i))
            bad |= self.layers[i].columns != width or self.layers[i].bias == NULL or width % BLOCK != 0
            width = self.layers[i].rows
        if bad or width % BLOCK or width != self.choices.columns or not self.characters.rows == self.choices.rows == size:
            raise ValueError("the network's layers do not fit each other")

    cdef inline int32_t _pair(self, int32_t a, int32_t b) noexcept nogil:
        cdef uint32_t key[2]
        key[0], key[1] = a, b
        cdef int32_t row = find_key(&self.pair_rows.table, key, 2)
        return row if 0 < row < self.pairs.rows else 0

    cdef void read(self, const int32_t* ids, int n, int start, int end, float* meaning) noexcept nogil:
        """Describe the place of ids[start:end], in up to MAX_WIDTH numbers. ids[0] is the start mark."""
        cdef int32_t before[SIDE + 1]
        cdef int32_t after[SIDE + 1]
        cdef int32_t rows[2 * SIDE]
        cdef int i, width = self.characters.columns
        for i in range(SIDE + 1):
            before[i], after[i] = ids[max(start - 1 - i, 0)], ids[end + i] if end + i < n else BOS
        for i in range(SIDE):
            rows[i], rows[SIDE + i] = self._pair(before[i + 1], before[i]), self._pair(after[i], after[i + 1])
        for i in range(2 * SIDE):
            prefetch(self.pairs.values + <size_t>rows[i] * width)
            prefetch(self.pairs.steps + rows[i])
        for i in range(2 * SIDE * width):
            meaning[i] = 0
        for i in range(SIDE):
            _add_row(&self.characters, before[i], meaning + i * width)
            _add_row(&self.characters, after[i], meaning + (SIDE + i) * width)
        for i in range(2 * SIDE):
            _add_row(&self.pairs, rows[i], meaning + i * width)
        for i in range(LAYERS):
            _apply(&self.layers[i], meaning, 0 if i + 1 < LAYERS else -1e30)

    cdef float score(self, const float* meaning, int32_t choice) noexcept nogil:
        """Return the score of a character, or of NOTHING, in a place. Only differences mean something."""
        cdef const int8_t* values = self.choices.values + <size_t>choice * self.choices.columns
        cdef float total = 0
        cdef int k
        for k in range(self.choices.columns):
            total += values[k] * meaning[k]
        return (total * self.choices.steps[choice] + self.choices.bias[choice]) * LOG10_E

    def __call__(self, const int32_t[::1] ids, int start, int end, choices):
        cdef float meaning[MAX_WIDTH]
        used = [ids[i] for i in range(ids.shape[0])] + list(choices)
        if not 0 < start <= end <= ids.shape[0] or not 0 <= min(used) <= max(used) < self.choices.rows:
            raise ValueError("the place or an id is out of range")
        self.read(&ids[0], ids.shape[0], start, end, meaning)
        return [self.score(meaning, choice) for choice in choices]
