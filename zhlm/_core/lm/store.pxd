cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t

cdef enum:
    MAX_ORDER = 32
    UNK = 0
    BOS = 1
    EOS = 2


cdef struct Values:  # log10 values: doubles, floats, or one-byte codes into floats
    const double* doubles
    const float* floats
    const uint8_t* codes


cdef struct Level:  # the n-grams of one order, sorted by context and then by last token
    int64_t size
    const uint16_t* narrow  # last tokens, in one of two widths; a unigram's token is its index
    const uint32_t* wide
    Values logprob
    Values backoff
    const uint32_t* first  # n-gram i's continuations start at first[i >> shift] + step[i] in the next level
    const uint16_t* step
    int shift


cdef inline double value_at(const Values* values, int64_t i) noexcept nogil:
    if values.codes != NULL:
        return values.floats[values.codes[i]]
    return values.floats[i] if values.floats != NULL else values.doubles[i]


cdef inline int64_t first_child(const Level* level, int64_t i) noexcept nogil:
    if level.step == NULL:
        return level.first[i]
    return <int64_t>level.first[i >> level.shift] + level.step[i]


cdef inline uint32_t token_at(const Level* level, int64_t i) noexcept nogil:
    return level.narrow[i] if level.narrow != NULL else level.wide[i]


cdef inline int64_t find_child(const Level* level, int64_t parent, uint32_t token) noexcept nogil:
    """Return the index in the next level of `parent` followed by `token`, or -1. O(log n)."""
    cdef int64_t low = first_child(level, parent)
    cdef int64_t size = min(first_child(level, parent + 1) - low, <int64_t>token + 1)  # tokens rise from 0
    cdef int64_t half
    if size <= 0:
        return -1
    while size > 1:
        half = size >> 1
        low += half * (token_at(level + 1, low + half) <= token)
        size -= half
    return low if token_at(level + 1, low) == token else -1


@cython.final
cdef class Store:
    cdef Level levels[MAX_ORDER]
    cdef readonly int order
    cdef readonly int size  # tokens in the vocabulary
    cdef bint backs_off
    cdef double floor
    cdef list _arrays

    cdef const void* _address(self, array, str codes, int64_t size) except NULL
    cdef int _values(self, Values* values, arrays, str name, int64_t size) except -1
    cdef int _validate(self) except -1
    cdef void find_many(
        self, int k, const int64_t* parents, const int32_t* tokens, int n, int64_t* found
    ) noexcept nogil
    cdef void score(
        self, const int32_t* ids, const uint8_t* history, int64_t n, double* logprobs, uint8_t* lengths
    ) noexcept nogil
    cdef void bigrams(self, const int64_t* previous, const int32_t* tokens, int n, double* logprobs) noexcept nogil
    cdef double _backed_off(self, int64_t previous, int32_t token) noexcept nogil
    cdef double bigram(self, int32_t previous, int32_t token) noexcept nogil
