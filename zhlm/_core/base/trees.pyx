"""Evaluates gradient-boosted trees, so that their trainer is not needed at run time."""

cimport cython
from libc.stdlib cimport calloc, free

cdef enum:
    GROUP = 8  # trees that are walked side by side, without a branch to mispredict
    MAX_DEPTH = 64


@cython.final
cdef class Forest:
    def __cinit__(
        self, const int32_t[::1] roots, const int32_t[::1] feature, const float[::1] value,
        const int32_t[::1] child, int depth,
    ):
        cdef Py_ssize_t i, size = value.shape[0]
        cdef bint bad = not (feature.shape[0] == child.shape[0] == size and 0 <= depth <= MAX_DEPTH)
        if bad or roots.shape[0] % GROUP:
            raise ValueError("the trees have the wrong shape")
        self.splits = <Split*>calloc(size + 1, sizeof(Split))
        if self.splits == NULL:
            raise MemoryError()
        for i in range(size):
            bad |= not (0 <= feature[i] < 1 << 16 and -1 <= child[i] < size - 1)
            self.width = max(self.width, (feature[i] & 0xFFFF) + 1)
            self.splits[i].feature, self.splits[i].threshold = feature[i], value[i]
            self.splits[i].next[0] = i if child[i] < 0 else child[i]
            self.splits[i].next[1] = i if child[i] < 0 else <Py_ssize_t>child[i] + 1
        for i in range(roots.shape[0]):
            bad |= not 0 <= roots[i] < size
        if bad:
            raise ValueError("a tree's node is out of range")
        self.roots, self.depth = roots, depth

    def __dealloc__(self):
        free(self.splits)

    cdef double score(self, const float* features) noexcept nogil:
        cdef int32_t nodes[GROUP]
        cdef const Split* split
        cdef double total = 0
        cdef int group, i, _
        for group in range(self.roots.shape[0] // GROUP):
            for i in range(GROUP):
                nodes[i] = self.roots[group * GROUP + i]
            for _ in range(self.depth):
                for i in range(GROUP):
                    split = &self.splits[nodes[i]]
                    nodes[i] = split.next[features[split.feature] > split.threshold]
            for i in range(GROUP):
                total += self.splits[nodes[i]].threshold
        return total

    def __call__(self, const float[::1] features):
        if features.shape[0] < max(self.width, 1):
            raise ValueError("there are too few features")
        return self.score(&features[0])
