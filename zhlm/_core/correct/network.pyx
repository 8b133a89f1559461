"""A small neural network that tells what suits a place in a text: no character, one or two.

It generalises where n-grams can only remember, so it settles choices between real words, such as 在 and 再, or 直到 and
知道. A filler is also known by the pairs that it makes with its neighbours, which are most often words. Its score is
what the network adds to PILOT times the log p of the bigrams across the place. Logs are base 10.
"""

cimport cython
from libc.stdint cimport int8_t
from libc.string cimport memcpy, memset

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.correct.layers cimport BLOCK, MAX_WIDTH, apply, matrix_of
from zhlm._core.lm.store cimport BOS

PILOT = pilot_weight()
cdef double _TOPIC = 0.3, _FADING = 0.9  # the weight of the nearest pair of the topic, and of each beside the last
TOPIC, FADING = _TOPIC, _FADING
cdef float LOG10_E = 0.4342944819


cdef inline void _add_row(const Matrix* table, int32_t row, float weight, float* out) noexcept nogil:
    cdef const int8_t* values = table.values + <size_t>row * WIDTH
    cdef float step = table.steps[row] * weight
    cdef int k
    for k in range(WIDTH):
        out[k] += values[k] * step


cdef inline float _dot(const Matrix* table, int32_t row, const float* query) noexcept nogil:
    cdef const int8_t* values = table.values + <size_t>row * WIDTH
    cdef float total = 0
    cdef int k
    for k in range(WIDTH):
        total += values[k] * query[k]
    return total * table.steps[row]


@cython.final
cdef class Network:
    def __cinit__(self, arrays, int size):
        cdef int i, width = (2 * SIDE + 2) * WIDTH
        self._arrays, self.size, self.table = dict(arrays), size, matrix_of(arrays, "table")
        self.first, self.seconds = arrays["pairs.first"], arrays["pairs.second"]
        cdef bint bad = self.table.columns != WIDTH or self.table.rows != 2 * size + 1 + self.seconds.shape[0]
        bad |= self.first.shape[0] != size + 1
        for i in range(self.first.shape[0]):
            bad |= self.first[i] > self.seconds.shape[0]
        for i in range(LAYERS):
            self.layers[i] = matrix_of(arrays, str(i))
            bad |= self.layers[i].columns != width or self.layers[i].bias == NULL or self.layers[i].rows % BLOCK != 0
            width = self.layers[i].rows
        if bad or width != 3 * WIDTH or self.layers[2].rows != self.layers[2].columns:
            raise ValueError("the network's layers do not fit each other")

    cdef inline int32_t _pair(self, int32_t a, int32_t b) noexcept nogil:
        """Return the row of two ids in a row."""
        cdef uint32_t low = self.first[a], high = self.first[a + 1], middle
        while low < high:
            middle = (low + high) >> 1
            if self.seconds[middle] < b:
                low = middle + 1
            else:
                high = middle
        return 2 * self.size + (low + 1 if low < self.first[a + 1] and self.seconds[low] == b else 0)

    cdef void read(self, const int32_t* ids, int n, int start, int end, Place* place) noexcept nogil:
        """Describe the place of ids[start:end]. ids[0] is the start mark."""
        cdef int32_t around[2][REACH + 1]  # before and after, from the place outwards
        cdef int32_t rows[2][REACH]
        cdef float values[MAX_WIDTH]
        cdef float skipped[MAX_WIDTH]
        cdef float weight
        cdef int i, side
        for i in range(REACH + 1):
            around[0][i], around[1][i] = ids[max(start - 1 - i, 0)], ids[end + i] if end + i < n else BOS
        for i in range(REACH):
            rows[0][i], rows[1][i] = self._pair(around[0][i + 1], around[0][i]), self._pair(around[1][i], around[1][i + 1])
            for side in range(2):
                prefetch(self.table.values + <size_t>rows[side][i] * WIDTH)
                prefetch(self.table.steps + rows[side][i])
        memset(values, 0, (2 * SIDE + 2) * WIDTH * sizeof(float))
        for side in range(2):
            for i in range(SIDE):
                _add_row(&self.table, around[side][i], 1, values + (side * SIDE + i) * WIDTH)
                _add_row(&self.table, rows[side][i], 1, values + (side * SIDE + i) * WIDTH)
            weight = _TOPIC
            for i in range(SIDE, REACH):
                _add_row(&self.table, rows[side][i], weight, values + (2 * SIDE + side) * WIDTH)
                weight *= _FADING
        apply(&self.layers[0], values, 0)
        apply(&self.layers[1], values, 0)
        memcpy(skipped, values, self.layers[1].rows * sizeof(float))
        apply(&self.layers[2], values, 0)
        for i in range(self.layers[2].rows):
            values[i] += skipped[i]
        apply(&self.layers[3], values, -1e30)
        memcpy(place.queries, values, sizeof(place.queries))
        place.before, place.after = around[0][0], around[1][0]

    cdef float score(self, const Place* place, const int32_t* filler, int size) noexcept nogil:
        """Return the score of up to two ids in a place. Only differences mean much."""
        cdef int32_t own = self._pair(filler[0], filler[1]) if size == 2 else self.size + (filler[0] if size else <int>NOTHING)
        cdef int32_t left = self._pair(place.before, filler[0] if size else place.after)
        cdef int32_t right = self._pair(filler[size - 1], place.after) if size else left
        return LOG10_E * (
            _dot(&self.table, own, place.queries)
            + _dot(&self.table, left, place.queries + <int>WIDTH)
            + _dot(&self.table, right, place.queries + 2 * WIDTH)
        )

    def __call__(self, const int32_t[::1] ids, int start, int end, fillers):
        cdef Place place
        cdef int32_t own[2]
        used = [ids[i] for i in range(ids.shape[0])] + [i for filler in fillers for i in filler]
        if not 0 < start <= end <= ids.shape[0] or not 0 <= min(used) <= max(used) < self.size or any(len(f) > 2 for f in fillers):
            raise ValueError("the place, an id or a filler is out of range")
        self.read(&ids[0], ids.shape[0], start, end, &place)
        scores = []
        for filler in fillers:
            own[0], own[1] = [*filler, 0, 0][:2]
            scores.append(self.score(&place, own, len(filler)))
        return scores
