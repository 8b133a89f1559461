"""Two hidden layers over the ranker's features. They weigh sums smoothly, which trees can only do in steps."""

cimport cython
from libc.stdint cimport int32_t

from zhlm._core.correct.layers cimport BLOCK, MAX_WIDTH, apply, matrix_of

cdef enum:  # the columns of `inputs`
    LOW, HIGH, MEAN, SCALE


@cython.final
cdef class Perceptron:
    def __cinit__(self, columns, arrays):
        self._arrays, self.columns, self.output = dict(arrays), columns, arrays["output"]
        self.first, self.second, self.inputs = matrix_of(arrays, "0"), matrix_of(arrays, "1"), arrays["inputs"]
        if not (
            0 < self.columns.shape[0] == self.inputs.shape[0] <= self.first.columns and min(columns) >= 0
            and self.inputs.shape[1] == SCALE + 1 and self.first.bias != NULL and self.second.bias != NULL
            and self.first.rows == self.second.columns and self.second.rows + 1 == self.output.shape[0] <= MAX_WIDTH
            and self.first.columns % BLOCK == self.first.rows % BLOCK == self.second.rows % BLOCK == 0
        ):
            raise ValueError("the perceptron's layers do not fit each other")
        self.width = max(columns) + 1

    cdef float score(self, const float* features) noexcept nogil:
        cdef float values[MAX_WIDTH]
        cdef float total = self.output[self.second.rows]
        cdef const float* own
        cdef int i
        for i in range(self.columns.shape[0]):
            own = &self.inputs[i, 0]
            values[i] = (min(max(features[self.columns[i]], own[<int>LOW]), own[<int>HIGH]) - own[<int>MEAN]) * own[<int>SCALE]
        for i in range(self.columns.shape[0], self.first.columns):
            values[i] = 0
        apply(&self.first, values, 0)
        apply(&self.second, values, 0)
        for i in range(self.second.rows):
            total += values[i] * self.output[i]
        return total

    def __call__(self, const float[::1] features):
        if features.shape[0] < self.width:
            raise ValueError("there are too few features")
        return self.score(&features[0])
