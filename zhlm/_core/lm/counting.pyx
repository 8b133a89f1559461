"""Sort-based n-gram counting.

A record is `order` token ids (padded with 0 after </s>), the id before them, and a count. A run is a
matrix of records sorted by their tokens.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.string cimport memcmp

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.lm.store cimport BOS, EOS, MAX_ORDER

import numpy as np


def sort_shard(const int32_t[::1] ids, int order):
    # A radix sort of all rotations: knowing their order by k tokens gives the order by k + 1. O(n * order).
    cdef int64_t n = ids.shape[0], i, size = 0
    cdef int k
    cdef uint32_t position
    cdef bint ended
    cdef uint32_t* record
    if not 1 <= order <= MAX_ORDER or not 0 < n < 1 << 32 or ids[n - 1] != EOS:
        raise ValueError("a shard must hold whole sentences")
    counts = np.bincount(ids)
    cdef const int64_t[::1] starts = (np.cumsum(counts) - counts).astype(np.int64)
    cdef int64_t[::1] free = np.empty_like(starts)
    cdef uint32_t[::1] ranked = np.arange(n, dtype=np.uint32), spare = np.empty(n, np.uint32)
    cdef uint32_t* source = &ranked[0]
    cdef uint32_t* target = &spare[0]
    run = np.zeros((n, order + 2), np.uint32)
    cdef uint32_t[:, ::1] records = run
    with nogil:
        for k in range(order):
            free[:] = starts
            for i in range(n):
                prefetch(&ids[source[min(i + 16, n - 1)]])
                position = source[i] - 1 if source[i] else n - 1
                target[free[ids[position]]] = position
                free[ids[position]] += 1
            source, target = target, source
        for i in range(n):
            prefetch(&ids[source[min(i + 16, n - 1)]])
            position = source[i]
            record = &records[size, 0]
            ended = False
            for k in range(order):
                record[k] = 0 if ended else ids[position + k]
                ended |= record[k] == EOS
            record[order] = ids[position - 1] if position else EOS
            if size and memcmp(record - order - 2, record, (order + 1) * sizeof(uint32_t)) == 0:
                (record - 1)[0] += 1
            else:
                record[order + 1] = 1
                size += 1
    return run[:size]


cdef struct Cursor:
    const uint32_t* record
    const uint32_t* end
    Py_ssize_t run


cdef inline bint _before(const uint32_t* a, const uint32_t* b, int order) noexcept nogil:
    cdef int k
    for k in range(order):
        if a[k] != b[k]:
            return a[k] < b[k]
    return False


cdef inline void _sift(Cursor* heap, Py_ssize_t size, Py_ssize_t i, int order) noexcept nogil:
    cdef Py_ssize_t child
    while 2 * i + 1 < size:
        child = 2 * i + 1
        child += child + 1 < size and _before(heap[child + 1].record, heap[child].record, order)
        if not _before(heap[child].record, heap[i].record, order):
            return
        heap[i], heap[child] = heap[child], heap[i]
        i = child


cdef struct Open:  # the n-gram of one order that the merge is passing through
    uint32_t token
    int64_t serial  # counts the n-grams of this order, from 1
    int64_t raw  # occurrences
    int64_t preceders  # distinct tokens seen before it
    int64_t total  # sum of the counts of its continuations, pruned ones too
    int64_t first  # index of its first continuation
    int64_t kept  # n-grams of this order written so far
    int filled  # rows waiting in the output block


cdef enum:
    ROWS = 1 << 13


@cython.final
cdef class Tally:
    cdef Open open[MAX_ORDER + 1]
    cdef int order, depth
    cdef bint adjust
    cdef object write
    cdef const int64_t[::1] prune
    cdef int64_t[:, ::1] stamps  # stamps[k, token]: the last n-gram of order k + 1 that followed `token`
    cdef int64_t[:, :, ::1] rows
    cdef readonly object counts_of_counts, occurrences
    cdef int64_t[:, ::1] _counts_of_counts
    cdef int64_t[::1] _occurrences

    def __cinit__(self, int vocabulary, bint adjust, prune, write):
        self.order = len(prune)
        if not 1 <= self.order <= MAX_ORDER:
            raise ValueError("the order is out of range")
        self.adjust, self.write = adjust, write
        self.prune = np.array(prune, np.int64)
        self.stamps = np.zeros((self.order, vocabulary), np.int64)
        self.rows = np.empty((self.order, ROWS, 4), np.int64)
        self._counts_of_counts = self.counts_of_counts = np.zeros((self.order, 5), np.int64)
        self._occurrences = self.occurrences = np.zeros(vocabulary, np.int64)

    cdef int _flush(self, int k) except -1:
        self.write(k, np.asarray(self.rows[k, :self.open[k].filled]))
        self.open[k].filled = 0
        return 0

    cdef inline int _close(self, int depth) except -1:
        """Finish the open n-grams that are longer than `depth`."""
        cdef Open* gram
        cdef int64_t count
        cdef int64_t* row
        cdef int k
        while self.depth > depth:
            self.depth = k = self.depth - 1
            gram = &self.open[k]
            # Kneser-Ney counts preceders, except at the top order and where nothing can precede.
            count = gram.preceders if self.adjust and k + 1 < self.order and self.open[0].token != BOS else gram.raw
            if k:
                self.open[k - 1].total += count
            else:
                self._occurrences[gram.token] = gram.raw
                count *= gram.token != BOS
            if count < 5:
                self._counts_of_counts[k, count] += 1
            if k == 0 or gram.raw > self.prune[k]:
                row = &self.rows[k, gram.filled, 0]
                row[0], row[1], row[2], row[3] = gram.token, count, gram.total, gram.first
                gram.kept += 1
                gram.filled += 1
                if gram.filled == ROWS:
                    self._flush(k)
        return 0

    cdef inline int _add(self, const uint32_t* record) except -1:
        cdef int k, shared = 0
        cdef Open* gram
        cdef uint32_t before = record[self.order]
        while shared < self.depth and record[shared] == self.open[shared].token:
            shared += 1
        self._close(shared)
        if max(record[0], before) >= <uint32_t>self.stamps.shape[1]:
            raise ValueError("a token id is out of range")
        for k in range(self.order):
            gram = &self.open[k]
            if k >= shared:
                gram.token, gram.first = record[k], self.open[k + 1].kept
                gram.raw = gram.preceders = gram.total = 0
                gram.serial += 1
                self.depth = k + 1
            gram.raw += record[self.order + 1]
            gram.preceders += self.stamps[k, before] != gram.serial
            self.stamps[k, before] = gram.serial
            if record[k] == EOS:
                break
        return 0

    cdef bint _refill(self, Cursor* cursor, list runs, list blocks) except -1:
        cdef const uint32_t[::1] flat
        block = blocks[cursor.run] = next(runs[cursor.run], None)
        if block is None:
            return False
        flat = block
        if flat.shape[0] == 0 or flat.shape[0] % (self.order + 2):
            raise ValueError("a block must hold whole records")
        cursor.record = &flat[0]
        cursor.end = cursor.record + flat.shape[0]
        return True

    def merge(self, list runs not None):
        cdef bytearray memory = bytearray((len(runs) + 1) * sizeof(Cursor))
        cdef Cursor* heap = <Cursor*><char*>memory
        cdef list blocks = [None] * len(runs)
        cdef Py_ssize_t i, size = 0
        for i in range(len(runs)):
            heap[size].run = i
            size += self._refill(&heap[size], runs, blocks)
        for i in reversed(range(size // 2)):
            _sift(heap, size, i, self.order)
        while size:
            self._add(heap.record)
            heap.record += self.order + 2
            if heap.record == heap.end and not self._refill(heap, runs, blocks):
                size -= 1
                heap[0] = heap[size]
            _sift(heap, size, 0, self.order)
        self._close(0)
        for i in range(self.order):
            self._flush(i)


def link_suffixes(
    const uint32_t[::1] contexts, const uint32_t[::1] tokens, int64_t offset,
    const uint32_t[::1] first, const uint32_t[::1] lower_tokens, const double[::1] lower_probs,
    uint32_t[::1] links, double[::1] probs,
):
    cdef int64_t i, context, low, size, half, n = tokens.shape[0]
    if not contexts.shape[0] == links.shape[0] == probs.shape[0] == n or first.shape[0] == 0:
        raise ValueError("the arrays differ in size")
    if not lower_tokens.shape[0] == lower_probs.shape[0] == first[first.shape[0] - 1] - first[0]:
        raise ValueError("the block's offsets do not match it")
    with nogil:
        for i in range(n):
            context = contexts[i] - offset
            if not 0 <= context < first.shape[0] - 1 or first[context] >= first[context + 1]:
                continue
            low, size = first[context] - first[0], first[context + 1] - first[context]
            while size > 1:
                half = size >> 1
                low += half * (lower_tokens[low + half] <= tokens[i])
                size -= half
            links[i], probs[i] = low + first[0], lower_probs[low]
