"""Which words keep company, as 登录 does with 密码 and 登陆 with 台风. Vectors blur this, and n-grams see too little.

A pair's strength is log10 of how much more often it meets than by chance. A lossy hash table keeps the commoner pairs,
each as a fingerprint and a strength in 16 bits. Any other pair counts as never seen, which says much only if both
of its words are common.
"""

cimport cython
from libc.math cimport log10f, sqrtf
from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.base.trie cimport child_name

cdef enum:
    _SLOTS = 8  # of a bucket
    _CODES = 32  # of strength, in a slot's low bits
    _STEPS = 9  # codes in a strength of 1
    _LEVEL = 9  # the code of strength 0
    _NEAR_REACH = 4
    _COMMONEST = 30  # words that go with every topic, and have no FAR pairs
    PAIRS = 2 * (REACH + _NEAR_REACH)

cdef float _DOUBT = 1.2  # meetings added to those seen and to those expected

SLOTS, CODES, STEPS, LEVEL, NEAR_REACH, COMMONEST, DOUBT = _SLOTS, _CODES, _STEPS, _LEVEL, _NEAR_REACH, _COMMONEST, _DOUBT


cdef struct Place:
    uint32_t bucket
    uint16_t fingerprint  # never 0, which marks a free slot


cdef struct Pair:
    Place place
    float expected
    int relation, side, distance


cdef inline Place _place(int relation, uint32_t first, uint32_t second, uint64_t buckets) noexcept nogil:
    if relation == FAR and first > second:
        first, second = second, first
    cdef uint64_t name = child_name(<uint64_t>(first * (FAR + 1) + relation) << 32, second)
    return Place((name >> 32) * buckets >> 32, max(<uint16_t>name & ~(_CODES - 1), <int>_CODES))


def place(int relation, const int32_t[::1] first, const int32_t[::1] second, uint32_t size, uint64_t[::1] out):
    cdef Py_ssize_t i
    cdef Place found
    if not first.shape[0] == second.shape[0] == out.shape[0]:
        raise ValueError("the arrays differ in length")
    for i in range(out.shape[0]):
        found = _place(relation, first[i], second[i], size)
        out[i] = <uint64_t>found.bucket << 16 | found.fingerprint


cdef inline float _strength(const uint16_t* slots, const Pair* pair) noexcept nogil:
    cdef uint16_t code = 0xFFFF
    cdef int k
    for k in range(_SLOTS):
        code = min(code, <uint16_t>(slots[k] ^ pair.place.fingerprint))
    if code < _CODES:
        return (code - <int>_LEVEL) * <float>(1.0 / _STEPS)
    return -log10f(1 + pair.expected / _DOUBT)


@cython.final
cdef class Collocations:
    def __cinit__(self, buckets, shares):
        self.buckets, self.shares = buckets, shares
        if not self.buckets.shape[0] or self.buckets.shape[1] != _SLOTS or self.shares.shape[1] != FAR + 1:
            raise ValueError("the collocations have the wrong shape")

    cdef void company(self, int32_t word, const Side* sides, Company* out) noexcept nogil:
        """Tell how well the word goes with those before it, sides[0], and after it."""
        cdef Pair pairs[PAIRS]
        cdef Pair* pair
        cdef int side, i, relation, count = 0
        cdef int32_t other, known = self.shares.shape[0]
        cdef float strength, weights = 0.5
        out[0] = Company(0, 0, 0, 0, 0, 0, 0, 0, 0)
        for side in range(2 if 0 <= word < known else 0):
            for i in range(sides[side].count):
                other = sides[side].rows[i]
                for relation in range(FAR + 1 if 0 <= other < known else 0):
                    if (i == 0 if relation == NEXT else 0 < i < _NEAR_REACH if relation == NEAR
                            else i > 0 and min(word, other) >= _COMMONEST):
                        pair, count = &pairs[count], count + 1
                        pair.place = _place(relation, word if side else other, other if side else word, self.buckets.shape[0])
                        pair.expected = self.shares[word, relation] * self.shares[other, relation]
                        pair.relation, pair.side, pair.distance = relation, side, i + 1
                        prefetch(&self.buckets[pair.place.bucket, 0])
        for i in range(count):
            pair = &pairs[i]
            strength = _strength(&self.buckets[pair.place.bucket, 0], pair)
            if pair.relation == NEXT:
                (&out.following if pair.side else &out.previous)[0] = strength
            elif pair.relation == NEAR:
                (&out.after if pair.side else &out.before)[0] += strength
                out.best_near = max(out.best_near, strength)
            else:
                out.far += strength / sqrtf(1 + pair.distance)
                out.best_far, weights = max(out.best_far, strength), weights + 1 / sqrtf(1 + pair.distance)
        out.mean_far = out.far / weights
        out.total = out.far + 0.5 * (out.before + out.after + out.previous + out.following)

    def __call__(self, int32_t word, before, after):
        cdef Side sides[2]
        cdef Company out
        for side, rows in enumerate([before[::-1], after]):
            sides[side].count = min(len(rows), REACH)
            for i in range(sides[side].count):
                sides[side].rows[i] = rows[i]
        self.company(word, sides, &out)
        return out
