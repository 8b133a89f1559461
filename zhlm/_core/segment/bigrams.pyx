"""Looks up many word bigrams at once.

Words are numbered by falling count, and a common one has thousands of continuations. A guide made at the start says
where each band of ids begins among them, which spares a search its first, and longest, jumps through memory.
"""

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.lm.store cimport Level

cdef enum:
    GUIDED = 2048  # words
    BANDS = 64  # four to each doubling of the id; the last has all the rest
    HALVINGS = 2  # of a search, before the next one has its turn


cdef struct Search:
    uint32_t low
    uint32_t size
    uint32_t token
    uint32_t index


cdef inline uint32_t _band(uint32_t token) noexcept nogil:
    cdef float number = <int32_t>min(token, <uint32_t>(1 << 18) - 5) + 4
    cdef uint32_t bits
    memcpy(&bits, &number, 4)
    return (bits >> 21) - (127 + 2) * 4  # its exponent and its first two binary places


cdef inline void _look_ahead(const uint32_t* children, const Search* search) noexcept nogil:
    """Start to load what the next two halvings may read."""
    cdef const uint32_t* middle = children + search.low + (search.size >> 1)
    prefetch(middle)
    prefetch(middle - (search.size >> 2))
    prefetch(middle + (search.size >> 2))


cdef inline void _halve(const uint32_t* children, Search* search) noexcept nogil:
    cdef uint32_t half = search.size >> 1
    search.low += half & -<uint32_t>(children[search.low + half] <= search.token)
    search.size -= half


@cython.final
cdef class Bigrams:
    def __cinit__(self, Store store not None):
        cdef const Level* words = &store.levels[0]
        cdef const Level* pairs = &store.levels[1]
        cdef uint32_t* row
        cdef uint32_t i, band, word
        self.store = store
        if store.order < 2 or not store.backs_off or not pairs.size or pairs.wide == NULL or (
            pairs.logprob.codes == NULL or words.step != NULL
            or words.logprob.codes != NULL or words.logprob.floats == NULL
            or words.backoff.codes != NULL or words.backoff.floats == NULL
        ):
            return
        self.guided = min(store.size, <int>GUIDED)
        self.guide = <uint32_t*>malloc((self.guided * BANDS + 1) * sizeof(uint32_t))
        if self.guide == NULL:
            raise MemoryError()
        for word in range(self.guided):
            row = self.guide + word * BANDS
            for band in range(BANDS + 1):
                row[band] = words.first[word + 1]
            for i in reversed(range(words.first[word], words.first[word + 1])):
                row[_band(pairs.wide[i])] = i
            for band in reversed(range(BANDS)):
                row[band] = min(row[band], row[band + 1])

    def __dealloc__(self):
        free(self.guide)

    def __call__(self, int64_t previous, int32_t token):
        cdef double logprob
        if not (0 <= previous < self.store.size and 0 <= token < self.store.size):
            raise ValueError("a token id is out of range")
        self.score(&previous, &token, 1, &logprob)
        return logprob

    cdef void score(self, const int64_t* previous, const int32_t* tokens, int n, double* logprobs) noexcept nogil:
        """Give each pair its log p. Each step is taken for all of them in turn, so that their cache misses overlap."""
        if self.guide == NULL:
            self.store.bigrams(previous, tokens, n, logprobs)
            return
        cdef const Level* words = &self.store.levels[0]
        cdef const Level* pairs = &self.store.levels[1]
        cdef const uint32_t* children = pairs.wide
        cdef const uint32_t* ranges[LINKS]
        cdef const uint32_t* either[2]
        cdef Search searches[LINKS]
        cdef uint32_t found[LINKS]
        cdef uint32_t seen[LINKS]
        cdef double scores[2]
        cdef Search search
        cdef uint32_t last = pairs.size - 1
        cdef Py_ssize_t i, kept, count = 0
        cdef int _
        for i in range(n):
            either[0] = words.first + previous[i]
            either[1] = self.guide + min(previous[i], self.guided - 1) * BANDS + _band(tokens[i])
            ranges[i] = either[previous[i] < self.guided]
            prefetch(ranges[i])
        for i in range(n):
            search = Search(ranges[i][0], min(ranges[i][1] - ranges[i][0], <uint32_t>tokens[i] + 1), tokens[i], i)
            _look_ahead(children, &search)
            found[i], searches[count] = min(search.low, last), search
            count += search.size > 1
        while count:
            kept = 0
            for i in range(count):
                search = searches[i]
                for _ in range(HALVINGS):
                    _halve(children, &search)
                _look_ahead(children, &search)
                found[search.index], searches[kept] = search.low, search
                kept += search.size > 1
            count = kept
        for i in range(n):  # what is not needed is read at index 0, which spares a branch and a cache miss
            seen[i] = (children[found[i]] == <uint32_t>tokens[i]) & (ranges[i][0] != ranges[i][1])
            prefetch(pairs.logprob.codes + found[i] * seen[i])
            prefetch(words.backoff.floats + previous[i] * (1 - seen[i]))
            prefetch(words.logprob.floats + tokens[i] * (1 - seen[i]))
        for i in range(n):
            scores[0] = <double>words.backoff.floats[previous[i] * (1 - seen[i])]
            scores[0] += words.logprob.floats[tokens[i] * (1 - seen[i])]
            scores[1] = pairs.logprob.floats[pairs.logprob.codes[found[i] * seen[i]]]
            logprobs[i] = scores[seen[i]]
