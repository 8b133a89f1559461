"""The character-tag bigram model, compiled so that one probe gives all eight tag transitions of a pair."""

cimport cython
from libc.string cimport memcpy

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.base.units cimport AFTER_SPACE, JOINS

cdef enum:
    NEVER = 1 << 24
    BLOCK = 256  # boundaries
    CACHE_LINE = 64  # bytes

cdef int[8] LEFT = [E, E, S, S, B, B, M, M]
cdef int[8] RIGHT = [B, S, B, S, M, E, M, E]
TRANSITIONS = list(zip(LEFT, RIGHT))


cpdef inline uint32_t short_symbol(uint32_t symbol) noexcept nogil:
    if symbol > 0xFFFF:
        return 0xD800 | symbol & 0x7FF
    return symbol if 0 < symbol < UNSEEN else UNSEEN


cdef inline uint64_t _home(uint32_t key, uint64_t capacity) noexcept nogil:
    return ((key * 0x9E3779B97F4A7C15ULL >> 32) * capacity) >> 32


cdef inline uint64_t _slot(const Pair* pairs, uint64_t capacity, uint32_t key) noexcept nogil:
    cdef uint64_t i = _home(key, capacity)
    while pairs[i].key != key and pairs[i].key:
        i = i + 1 if i + 1 < capacity else 0
    return i


cdef inline const uint8_t* _row(const Pair* pairs, uint64_t capacity, uint32_t symbol) noexcept nogil:
    cdef const Pair* row = &pairs[_slot(pairs, capacity, symbol << 16 | ALONE)]
    if not row.key:
        row = &pairs[_slot(pairs, capacity, <uint32_t>UNSEEN << 16 | ALONE)]
    return &row.costs[0]


cdef inline void _lookup(const Pair* pairs, uint64_t capacity, uint32_t key, uint8_t* costs) noexcept nogil:
    cdef const Pair* pair = &pairs[_slot(pairs, capacity, key)]
    cdef const uint8_t* left
    cdef const uint8_t* right
    cdef int t
    if pair.key:
        memcpy(costs, pair.costs, 8)
        return
    left, right = _row(pairs, capacity, key >> 16), _row(pairs, capacity, key & 0xFFFF)
    for t in range(8):
        costs[t] = min(left[LEFT[t]] + right[4 + RIGHT[t]], 255)


def build_table(const uint32_t[::1] keys, const uint8_t[:, ::1] costs):
    cdef uint64_t capacity = keys.shape[0] * 4 // 3 + 2
    cdef bytearray table = bytearray(capacity * sizeof(Pair))
    cdef Pair* pairs = <Pair*><char*>table
    cdef Pair* pair
    cdef Py_ssize_t i
    if costs.shape[0] != keys.shape[0] or costs.shape[1] != 8:
        raise ValueError("each key needs eight costs")
    for i in range(keys.shape[0]):
        pair = &pairs[_slot(pairs, capacity, keys[i])]
        if not pair.key:
            pair.key = keys[i]
            memcpy(pair.costs, &costs[i, 0], 8)
    return memoryview(table).cast("I")


def empty_table():
    return memoryview(bytes(sizeof(Pair))).cast("I")


@cython.final
cdef class TagModel:
    def __cinit__(self, const uint32_t[::1] table):
        cdef Py_ssize_t i
        self.capacity = table.shape[0] * sizeof(uint32_t) // sizeof(Pair)
        self._array, self.pairs = table, <const Pair*>&table[0]
        for i in range(<Py_ssize_t>self.capacity):
            if not self.pairs[i].key:
                return
        raise ValueError("the tag table has no free slot")  # a search would never end

    def keys(self):
        return [self.pairs[i].key for i in range(self.capacity) if self.pairs[i].key]

    def shift(self, uint32_t key, int transition, int steps):
        cdef Pair* pair = <Pair*>&self.pairs[_slot(self.pairs, self.capacity, key)]
        if memoryview(self._array.base).readonly or not pair.key or not 0 <= transition < 8:
            raise ValueError("only a cost that a writable table holds can change")
        pair.costs[transition] = min(max(pair.costs[transition] + steps, 0), 255)

    def lookup(self, uint32_t key):
        cdef uint8_t costs[8]
        _lookup(self.pairs, self.capacity, key, costs)
        return (<char*>costs)[:8]

    cdef void costs(self, const Unit* units, int n, Boundary* boundaries) noexcept nogil:
        """Fill in the costs of the n + 1 boundaries."""
        cdef uint32_t key = EDGE
        cdef int b, block, count
        cdef int away[BLOCK]
        cdef const Pair* pair
        for b in range(n + 1):  # all the loads start before the first is needed
            key = key << 16 | (short_symbol(units[b].symbol) if b < n else <uint32_t>EDGE)
            boundaries[b].key = key
            prefetch(&self.pairs[_home(key, self.capacity)])
        for block in range(n // BLOCK + 1):  # most pairs are at home, and taking those needs no branch
            count = 0
            for b in range(block * BLOCK, min((block + 1) * BLOCK, n + 1)):
                pair = &self.pairs[_home(boundaries[b].key, self.capacity)]
                memcpy(boundaries[b].costs, pair.costs, 8)
                away[count] = b
                count += pair.key != boundaries[b].key
            for b in range(count):
                key = boundaries[away[b]].key
                prefetch(<const char*>&self.pairs[_home(key, self.capacity)] + CACHE_LINE)
                prefetch(&self.pairs[_home(key | ALONE, self.capacity)])
                prefetch(&self.pairs[_home(key << 16 | ALONE, self.capacity)])
            for b in range(count):
                _lookup(self.pairs, self.capacity, boundaries[away[b]].key, boundaries[away[b]].costs)


cdef void prune(const Unit* units, int n, Boundary* boundaries, int beam) noexcept nogil:
    """Settle each boundary where the best tagging with a cut and the best without differ by over `beam`."""
    cdef int32_t b = NEVER, m = NEVER, e = NEVER, s = 0, apart, cut, joined
    cdef const uint8_t* c
    cdef int32_t* before
    cdef bint joins
    cdef int i
    for i in range(n + 1):
        c, before = boundaries[i].costs, boundaries[i].forward
        before[B], before[M], before[E], before[S] = b, m, e, s
        apart = NEVER if i < n and units[i].flags & AFTER_SPACE else 0
        b, s, m, e = (
            min(e + c[EB], s + c[SB]),
            min(e + c[ES], s + c[SS]),
            min(b + c[BM], m + c[MM]) + apart,
            min(b + c[BE], m + c[ME]) + apart,
        )
    b, m, e, s = NEVER, NEVER, NEVER, 0
    for i in range(n, 0, -1):
        c, before = boundaries[i].costs, boundaries[i].forward
        apart = NEVER if i == n or units[i].flags & AFTER_SPACE else 0
        e, s, b, m = (
            min(b + c[EB], s + c[ES]),
            min(b + c[SB], s + c[SS]),
            min(m + c[BM], e + c[BE]) + apart,
            min(m + c[MM], e + c[ME]) + apart,
        )
        cut, joined = min(before[E] + e, before[S] + s), min(before[B] + b, before[M] + m)
        joins = (apart == 0) & (units[i - 1].flags & units[min(i, n - 1)].flags & JOINS != 0)
        boundaries[i].state = OPEN + ((apart != 0) | (joined - cut > beam)) - ((cut - joined > beam) & joins)
    boundaries[0].state = FORCED
