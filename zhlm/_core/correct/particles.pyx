"""Tells 的, 地 and 得 apart by logistic regression over the characters, words and word classes around them.

The three sound alike and follow from grammar, which character n-grams see little of.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from zhlm._core.base.buffers cimport Buffer, Text, text_of
from zhlm._core.base.trie cimport Node, child_name, find_node
from zhlm._core.base.units cimport IS_HAN

cdef enum:
    NEAR_CLUES = 26
    GOVERNORS = 4  # words further back in the clause, of which one such as 经过 or 进行 may make a noun of what follows
    _CLUES = NEAR_CLUES + 2 * GOVERNORS
    _STEPS = 40  # of a weight, in each unit of log10
    LONGEST = 4
    PUNCTUATION = 0xFF  # a word class beyond the lexicon's, which the edge of the text has too
    FOREIGN = 0xFE

CLUES, STEPS = _CLUES, _STEPS


cdef inline int _particle(uint32_t symbol) noexcept nogil:
    """Return 0 for 的, 1 for 地, 2 for 得, else -1."""
    return 0 if symbol == DE else 1 if symbol == DI else 2 if symbol == DEI else -1


cdef inline uint32_t _at(const Unit* units, int n, int i) noexcept nogil:
    return units[i].symbol if 0 <= i < n else 0xFF0C  # the edge of the text reads as a comma


cdef inline uint32_t _join(uint32_t a, uint32_t b) noexcept nogil:
    return <uint32_t>child_name(<uint64_t>a << 32, b)


@cython.final
cdef class Particles:
    def __cinit__(self, Scanner scanner not None, Trie lexicon not None, classes, weights):
        self.scanner, self.lexicon, self.classes, self.weights = scanner, lexicon, classes, weights
        if self.weights.shape[0] == 0 or self.weights.shape[1] != 2:
            raise ValueError("the particles' weights have the wrong shape")

    cdef int _word(
        self, const Unit* units, int n, int i, int direction, uint32_t* word, uint32_t* word_class
    ) noexcept nogil:
        """Describe the longest word that starts (direction 1) or ends (-1) at unit i. Return the unit beyond it."""
        cdef uint64_t name
        cdef const Node* node
        cdef int length, k, start
        word[0] = _at(units, n, i)
        word_class[0] = FOREIGN if 0xFF11 <= word[0] <= 0xFF15 or word[0] == 0xFF41 else PUNCTUATION
        if not (0 <= i < n and units[i].flags & IS_HAN):
            return i + direction
        for length in range(LONGEST, 0, -1):
            name, start = 0, i if direction > 0 else i + 1 - length
            for k in range(start, start + length):
                name = child_name(name, _at(units, n, k))
            node = find_node(&self.lexicon.table, name)
            if node != NULL and 0 <= node.value < self.classes.shape[0]:
                word[0], word_class[0] = <uint32_t>name, self.classes[node.value] * 8 + length
                return i + direction * length
        word_class[0] = 0
        return i + direction

    cdef void _clues(self, const Unit* units, int n, int i, uint32_t* clues) noexcept nogil:
        cdef uint32_t words[5]  # two before, three after
        cdef uint32_t kinds[5]
        cdef uint32_t a = _at(units, n, i - 1), b = _at(units, n, i - 2), x = _at(units, n, i + 1), y = _at(units, n, i + 2)
        cdef int k = self._word(units, n, i - 1, -1, &words[1], &kinds[1])
        cdef int back = self._word(units, n, k, -1, &words[0], &kinds[0])
        k = self._word(units, n, i + 1, 1, &words[2], &kinds[2])
        k = self._word(units, n, k, 1, &words[3], &kinds[3])
        self._word(units, n, k, 1, &words[4], &kinds[4])
        cdef uint32_t both = _join(kinds[1], kinds[2])
        clues[0], clues[1], clues[2], clues[3], clues[4] = a, _join(a, b), x, _join(x, y), _join(a, x)
        clues[5], clues[6], clues[7], clues[8] = words[0], words[1], words[2], words[3]
        clues[9], clues[10], clues[11] = _join(words[0], words[1]), _join(words[1], words[2]), _join(words[2], words[3])
        clues[12], clues[13], clues[14] = _join(words[1], kinds[2]), _join(kinds[1], words[2]), _join(words[2], kinds[3])
        clues[15], clues[16], clues[17] = _join(kinds[0], words[1]), _join(kinds[2], words[3]), _join(words[0], kinds[1])
        clues[18], clues[19], clues[20] = both, _join(both, kinds[3]), _join(both, kinds[0])
        clues[21], clues[22] = _join(_join(kinds[2], kinds[3]), kinds[4]), _join(both, words[3])
        clues[23] = _join(kinds[2], (a == b) + 2 * (b == _at(units, n, i - 3)) + 4 * (b == _at(units, n, i - 4)))
        clues[24], clues[25] = _join(_join(x, kinds[1]), kinds[3]), _join(_join(words[2], kinds[3]), kinds[4])
        for k in range(NEAR_CLUES):
            clues[k] = _join(k, clues[k])
        for k in range(GOVERNORS):
            if kinds[0] != PUNCTUATION:
                back = self._word(units, n, back, -1, &words[0], &kinds[0])
            clues[NEAR_CLUES + 2 * k] = _join(_join(NEAR_CLUES + (k > 0), words[0]), kinds[3] == PUNCTUATION)
            clues[NEAR_CLUES + 2 * k + 1] = _join(_join(NEAR_CLUES + 2 + k, kinds[0]), both)
        for k in range(_CLUES):
            clues[k] %= self.weights.shape[0]

    cdef float preference(self, const Unit* units, int n, int i, uint32_t other) noexcept nogil:
        """Return log10 p(other) / p(unit i) in this place, or 0 unless both are particles."""
        cdef uint32_t clues[_CLUES]
        cdef int scores[3]
        cdef int k, written = _particle(units[i].symbol), meant = _particle(other)
        if written < 0 or meant < 0:
            return 0
        self._clues(units, n, i, clues)
        scores[0] = scores[1] = scores[2] = 0
        for k in range(_CLUES):
            scores[1] += self.weights[clues[k], 0]
            scores[2] += self.weights[clues[k], 1]
        return (scores[meant] - scores[written]) / <float>_STEPS

    def examples(self, string):
        cdef Text text = text_of(string)
        cdef Buffer buffer = Buffer(NULL, 0)
        cdef uint32_t row[_CLUES + 1]
        cdef int position = 0, n, i
        cdef bytearray rows = bytearray()
        try:
            while position < text.length:
                n = self.scanner.line(&text, &position, &buffer)
                for i in range(n):
                    if _particle((<Unit*>buffer.data)[i].symbol) >= 0:
                        row[0] = _particle((<Unit*>buffer.data)[i].symbol)
                        self._clues(<Unit*>buffer.data, n, i, row + 1)
                        rows += (<char*>row)[:sizeof(row)]
            return rows
        finally:
            free(buffer.data)
