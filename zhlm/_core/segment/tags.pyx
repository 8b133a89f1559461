"""The character-tag bigram model, compiled so that one probe gives all eight tag transitions of a pair."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from zhlm._core.base.buffers cimport prefetch, reserve

cdef enum:
    BLOCK = 256  # boundaries
    GROUP = 4  # keys for each pilot, on average

cdef uint16_t NO_PILOT = 0
TRANSITIONS = [(E, B), (E, S), (S, B), (S, S), (B, M), (B, E), (M, M), (M, E)]


cpdef inline uint32_t short_symbol(uint32_t symbol) noexcept nogil:
    if <uint32_t>(symbol - 1) < UNSEEN - 1:
        return symbol
    return 0xD800 | symbol & 0x7FF if symbol > 0xFFFF else UNSEEN


cdef inline uint64_t _group(uint32_t key, uint64_t groups) noexcept nogil:
    return ((key * 0xC2B2AE3D27D4EB4FULL >> 32) * groups) >> 32


cdef inline uint64_t _place(uint32_t key, uint64_t pilot, uint64_t capacity) noexcept nogil:
    return ((key * (0x9E3779B97F4A7C15ULL + pilot * 0xD6E8FEB86659FD92ULL) >> 32) * capacity) >> 32


cdef inline uint64_t _home(const Pairs* pairs, uint32_t key) noexcept nogil:
    return _place(key, pairs.pilots[_group(key, pairs.groups)], pairs.capacity)


cdef inline const Pair* _find(const Pairs* pairs, uint32_t key) noexcept nogil:
    cdef uint64_t i = _home(pairs, key)
    while pairs.probes and pairs.slots[i].key != key and pairs.slots[i].key:
        i = i + 1 if i + 1 < pairs.capacity else 0
    return &pairs.slots[i] if pairs.slots[i].key == key else NULL


cdef inline void _back_off(const uint8_t* left, const uint8_t* right, uint8_t* costs) noexcept nogil:
    """Work out the costs of a pair that the table lacks, from the rows of its two symbols."""
    cdef uint8_t[8] first = [left[E], left[E], left[S], left[S], left[B], left[B], left[M], left[M]]
    cdef uint8_t[8] second = [
        right[4 + B], right[4 + S], right[4 + B], right[4 + S], right[4 + M], right[4 + E], right[4 + M], right[4 + E]
    ]
    cdef int t
    for t in range(8):
        costs[t] = first[t] + min(second[t], <uint8_t>~first[t])


cdef int _settle(Pair* slots, uint64_t capacity, const uint32_t[::1] keys, const int32_t[::1] members) noexcept:
    """Give the slots of one group's keys to them, and return the first pilot under which all were free, or -1."""
    cdef int pilot, i, placed
    for pilot in range(1 << 16):
        placed = 0
        while placed < members.shape[0] and not slots[_place(keys[members[placed]], pilot, capacity)].key:
            slots[_place(keys[members[placed]], pilot, capacity)].key = keys[members[placed]]
            placed += 1
        if placed == members.shape[0]:
            return pilot
        for i in range(placed):
            slots[_place(keys[members[i]], pilot, capacity)].key = 0
    return -1


def build_table(const uint32_t[::1] keys, const uint8_t[:, ::1] costs, int spare=16):
    from array import array

    cdef uint64_t capacity = keys.shape[0] * 17 // 16 + spare, groups = keys.shape[0] // GROUP + 1
    cdef bytearray table = bytearray(capacity * sizeof(Pair))
    cdef Pair* slots = <Pair*><char*>table
    cdef Py_ssize_t i
    if costs.shape[0] != keys.shape[0] or costs.shape[1] != 8:
        raise ValueError("each key needs eight costs")
    grouped, pilots = [{} for _ in range(groups)], array("H", bytes(2 * groups))
    for i in range(keys.shape[0]):
        grouped[_group(keys[i], groups)].setdefault(keys[i], i)
    for group in sorted(filter(None, grouped), key=len, reverse=True):  # the large ones go in while there is room
        pilot = _settle(slots, capacity, keys, array("i", group.values()))
        if pilot < 0:
            return build_table(keys, costs, spare + capacity // 8)
        for i in group.values():
            pilots[_group(keys[i], groups)] = pilot
            memcpy(slots[_place(keys[i], pilot, capacity)].costs, &costs[i, 0], 8)
    return memoryview(table).cast("I"), memoryview(pilots)


def empty_table():
    return memoryview(bytes(sizeof(Pair))).cast("I")


@cython.final
cdef class TagModel:
    def __cinit__(self, const uint32_t[::1] table, const uint16_t[::1] pilots=None):
        cdef Py_ssize_t i, rows = 1, capacity = table.shape[0] * sizeof(uint32_t) // sizeof(Pair)
        cdef const Pair* slots = <const Pair*>&table[0]
        cdef bint has_room = False
        cdef uint32_t symbol
        self._arrays, self.pairs = (table, pilots), Pairs(slots, capacity, &NO_PILOT, 1, True)
        if pilots is not None and pilots.shape[0]:
            self.pairs.pilots, self.pairs.groups, self.pairs.probes = &pilots[0], pilots.shape[0], False
        memset(reserve(&self.rows, 8), 0, 8)
        for i in range(capacity):
            has_room |= not slots[i].key
            if slots[i].key & 0xFFFF == ALONE and not self.row_of[slots[i].key >> 16]:
                symbol = slots[i].key >> 16
                if symbol != UNSEEN:
                    self.row_of[symbol], rows = rows, rows + 1
                memcpy(<uint8_t*>reserve(&self.rows, 8 * rows) + 8 * self.row_of[symbol], slots[i].costs, 8)
        if not has_room:
            raise ValueError("the tag table has no free slot")  # a search would never end

    def __dealloc__(self):
        free(self.rows.data)

    cdef inline const uint8_t* _row(self, uint32_t symbol) noexcept nogil:
        return <const uint8_t*>self.rows.data + 8 * self.row_of[symbol]

    cdef inline void _lookup(self, uint32_t key, uint8_t* costs) noexcept nogil:
        cdef const Pair* pair = _find(&self.pairs, key)
        if pair == NULL:
            _back_off(self._row(key >> 16), self._row(key & 0xFFFF), costs)
        else:
            memcpy(costs, pair.costs, 8)

    def keys(self):
        return [self.pairs.slots[i].key for i in range(self.pairs.capacity) if self.pairs.slots[i].key]

    def shift(self, uint32_t key, int transition, int steps):
        cdef Pair* pair = <Pair*>_find(&self.pairs, key)
        if memoryview(self._arrays[0].base).readonly or pair == NULL or key & 0xFFFF == ALONE or not 0 <= transition < 8:
            raise ValueError("only a cost that a writable table holds can change")
        pair.costs[transition] = min(max(pair.costs[transition] + steps, 0), 255)

    def lookup(self, uint32_t key):
        cdef uint8_t costs[8]
        self._lookup(key, costs)
        return (<char*>costs)[:8]

    cdef void costs(self, const Unit* units, int n, Boundary* boundaries) noexcept nogil:
        """Fill in the costs of the n + 1 boundaries."""
        cdef Pairs pairs = self.pairs
        cdef uint32_t key = EDGE, home
        cdef Py_ssize_t b, block, count
        cdef Boundary* absent[BLOCK]
        cdef const Pair* pair
        for b in range(n + 1):  # all the loads of a step start before the first is needed
            key = key << 16 | (short_symbol(units[b].symbol) if b < n else <uint32_t>EDGE)
            boundaries[b].key, boundaries[b].forward[0] = key, _group(key, pairs.groups)
            prefetch(&pairs.pilots[boundaries[b].forward[0]])
        for b in range(n + 1):
            home = _place(boundaries[b].key, pairs.pilots[boundaries[b].forward[0]], pairs.capacity)
            boundaries[b].forward[0] = home
            prefetch(&pairs.slots[home])
            prefetch(&pairs.slots[home].costs[7])
        for block in range(n // BLOCK + 1):  # the table has most pairs, and taking those needs no branch
            count = 0
            for b in range(block * BLOCK, min((block + 1) * BLOCK, n + 1)):
                pair = &pairs.slots[<uint32_t>boundaries[b].forward[0]]
                memcpy(boundaries[b].costs, pair.costs, 8)
                absent[count] = &boundaries[b]
                count += pair.key != boundaries[b].key
            for b in range(count):
                key = absent[b].key
                if pairs.probes:
                    self._lookup(key, absent[b].costs)
                else:
                    _back_off(self._row(key >> 16), self._row(key & 0xFFFF), absent[b].costs)
