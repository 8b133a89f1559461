"""Word vectors, which see what n-grams cannot: the topic of a sentence, and neighbours that were never seen together.

A word has one vector for its topic, one as the left word of a pair and one as the right. All are about equally long.
"""

cimport cython
from libc.math cimport logf, sqrtf

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.base.trie cimport Node, find_node

cdef enum:
    _TOPIC = 48
    _SIDE = 24
    COMMONEST = 100  # words that belong to every topic
    UNKNOWN = -1000  # below any product

TOPIC, SIDE = _TOPIC, _SIDE


cdef inline int _dot(const int8_t* a, const int8_t* b, int size) noexcept nogil:
    cdef int i, total = 0
    for i in range(size):
        total += <short>a[i] * <short>b[i]
    return total


@cython.final
cdef class Vectors:
    def __cinit__(self, Trie words not None, values):
        self.words, self.values = words, values
        if self.values.shape[1] != _TOPIC + 2 * _SIDE:
            raise ValueError("the word vectors have the wrong shape")

    cdef int32_t row_of(self, uint64_t name) noexcept nogil:
        """Return the row of the word with this name in a trie, or -1."""
        cdef const Node* node = find_node(&self.words.table, name)
        if node == NULL or not 0 <= node.value < self.values.shape[0]:
            return -1
        prefetch(&self.values[node.value, 0])
        return node.value

    cdef float adjacency(self, int32_t left, int32_t right) noexcept nogil:
        if left < 0 or right < 0:
            return 0
        return _dot(&self.values[left, _TOPIC], &self.values[right, _TOPIC + _SIDE], _SIDE)

    cdef float kinship(self, int32_t first, int32_t second) noexcept nogil:
        """Return from -1 to 1 how far two words keep the same neighbours, as those do that can stand for each other."""
        if first < 0 or second < 0:
            return 0
        cdef const int8_t* a = &self.values[first, _TOPIC]
        cdef const int8_t* b = &self.values[second, _TOPIC]
        return _dot(a, b, 2 * _SIDE) / sqrtf(1 + <float>_dot(a, a, 2 * _SIDE) * _dot(b, b, 2 * _SIDE))

    def kinships(self, str word, others):
        cdef int32_t row = self._row(word)
        return [self.kinship(row, self._row(other)) for other in others]

    def _row(self, str word):
        row = self.words.get(word)
        return row if row < self.values.shape[0] else -1

    cdef void topicality(self, int32_t word, const int32_t* context, int count, Topic* out) noexcept nogil:
        """Tell how well the word suits the context."""
        cdef float centre[_TOPIC]
        cdef float total = 0, best = 0, second = 0, weighted = 0, length = 1, likeness, weight
        cdef int i, k, used = 0, repeats = 0
        cdef const int8_t* other
        for k in range(_TOPIC):
            centre[k] = 0
        for i in range(count if word >= 0 else 0):
            if context[i] > COMMONEST:
                other, weight = &self.values[context[i], 0], logf(context[i] / <float>60)  # a rarer word says more
                likeness = _dot(&self.values[word, 0], other, _TOPIC)
                best, second = max(best, likeness), max(second, min(best, likeness))
                total, weighted = total + likeness, weighted + weight * likeness
                used, repeats = used + 1, repeats + (context[i] == word)
                for k in range(_TOPIC):
                    centre[k] += weight * other[k]
        for k in range(_TOPIC):
            length += centre[k] * centre[k]
        out[0] = Topic(total / max(used, 1), best, second, weighted / sqrtf(length), repeats)
        if word < 0:
            out[0] = Topic(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, 0)
