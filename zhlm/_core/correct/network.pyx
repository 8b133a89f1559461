"""A small neural network that tells which character, if any, suits a place, from six characters on each side.

It generalises where n-grams can only remember, so it settles choices between real words, such as 在 and 再.
Its score is what it adds to PILOT times the log p of the two bigrams across the place. Logs are base 10.
"""

cimport cython
from libc.stdint cimport int8_t, uint32_t

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.base.trie cimport find_key
from zhlm._core.correct.layers cimport BLOCK, MAX_WIDTH, apply, matrix_of
from zhlm._core.lm.store cimport BOS

PILOT = pilot_weight()
cdef float LOG10_E = 0.4342944819


cdef inline void _add_row(const Matrix* matrix, int32_t row, float* out) noexcept nogil:
    cdef const int8_t* values = matrix.values + <size_t>row * matrix.columns
    cdef float step = matrix.steps[row]
    cdef int k
    for k in range(matrix.columns):
        out[k] += values[k] * step


@cython.final
cdef class Network:
    def __cinit__(self, arrays, Trie pair_rows not None, int size):
        cdef int i, width
        self._arrays, self.pair_rows = dict(arrays), pair_rows
        self.characters, self.pairs = matrix_of(arrays, "characters"), matrix_of(arrays, "pairs")
        self.choices, width = matrix_of(arrays, "choices"), 2 * SIDE * self.characters.columns
        cdef bint bad = self.pairs.columns != self.characters.columns or self.choices.bias == NULL
        for i in range(LAYERS):
            self.layers[i] = matrix_of(arrays, str(i))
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
            apply(&self.layers[i], meaning, 0 if i + 1 < LAYERS else -1e30)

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
