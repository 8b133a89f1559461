"""The n-gram store: a read-only trie of sorted arrays. All logarithms are base 10."""

cimport cython
from cpython.buffer cimport Py_buffer
from cpython.dict cimport PyDict_GetItemWithError
from cpython.object cimport PyObject
from libc.stdlib cimport free

from zhlm._core.base.buffers cimport Buffer, prefetch, reserve

cdef extern from "Python.h":
    Py_buffer* PyMemoryView_GET_BUFFER(object view)

cdef enum:
    BLOCK = 256  # positions that are searched side by side

ctypedef fused Token:
    uint16_t
    uint32_t


cdef struct Search:
    uint32_t low, size, token, index


cdef void _find_block(
    const Level* level, const Token* children, const int64_t* parents, const int32_t* tokens, int n, int64_t* found
) noexcept nogil:
    cdef Search searches[BLOCK]
    cdef Search search
    cdef uint32_t half
    cdef int count = 0, kept, i
    for i in range(n):
        found[i] = -1
        if parents[i] >= 0:
            search.low, search.token, search.index = first_child(level, parents[i]), tokens[i], i
            search.size = min(<uint32_t>first_child(level, parents[i] + 1) - search.low, search.token + 1)
            prefetch(&children[search.low + (search.size >> 1)])
            searches[count] = search
            count += search.size > 0
    while count:
        kept = 0
        for i in range(count):
            search = searches[i]
            half = search.size >> 1
            search.low += half & -<uint32_t>(children[search.low + half] <= search.token)
            search.size -= half
            prefetch(&children[search.low + (search.size >> 1)])
            found[search.index] = <int64_t>search.low | -<int64_t>(search.size > 1)
            searches[kept] = search
            kept += search.size > 1
        count = kept
    for i in range(n):
        found[i] |= -<int64_t>(found[i] < 0 or children[found[i]] != <uint32_t>tokens[i])


@cython.final
cdef class Store:
    def __cinit__(self, arrays, int order, floor=None, bint validate=True):
        cdef int k
        cdef Level* level
        if not 1 <= order <= MAX_ORDER:
            raise ValueError(f"order {order} is out of range")
        self.order = order
        self.backs_off = floor is None
        self.floor = 0 if floor is None else floor
        self._arrays = []
        for k in range(order):
            level = &self.levels[k]
            name = f"{k + 1}."
            level.size = len(arrays[name + "logprob"])
            self._values(&level.logprob, arrays, name + "logprob", level.size)
            if k and memoryview(arrays[name + "token"]).format == "H":
                level.narrow = <const uint16_t*>self._address(arrays[name + "token"], "H", level.size)
            elif k:
                level.wide = <const uint32_t*>self._address(arrays[name + "token"], "I", level.size)
            if k + 1 == order:
                break
            self._values(&level.backoff, arrays, name + "backoff", level.size)
            if name + "step" in arrays:
                level.shift = min(max(<int>arrays[name + "shift"][0], 0), 16)
                level.step = <const uint16_t*>self._address(arrays[name + "step"], "H", level.size + 1)
            level.first = <const uint32_t*>self._address(
                arrays[name + "first"], "I", (level.size >> level.shift) + 1
            )
        if not EOS < self.levels[0].size < 1 << 31:
            raise ValueError("the vocabulary lacks the sentence marks")
        self.size = self.levels[0].size
        if validate:
            self._validate()

    cdef const void* _address(self, array, str codes, int64_t size) except NULL:
        view = memoryview(array)
        code = "I" if view.format == "L" and view.itemsize == 4 else view.format  # numpy's uint32 on Windows
        if code not in codes or view.shape != (size,) or not view.c_contiguous:
            raise ValueError("an n-gram array has the wrong type or size")
        self._arrays.append(view)
        return PyMemoryView_GET_BUFFER(view).buf if size else <void*>self.levels

    cdef int _values(self, Values* values, arrays, str name, int64_t size) except -1:
        code = memoryview(arrays[name]).format
        if code == "B":
            values.codes = <const uint8_t*>self._address(arrays[name], "B", size)
            values.floats = <const float*>self._address(arrays[name + ".codebook"], "f", 256)
        elif code == "f":
            values.floats = <const float*>self._address(arrays[name], "f", size)
        else:
            values.doubles = <const double*>self._address(arrays[name], "d", size)
        return 0

    cdef int _validate(self) except -1:
        cdef int k
        cdef int64_t i
        cdef const Level* level
        cdef bint bad = False
        for k in range(self.order - 1):
            level = &self.levels[k]
            bad |= first_child(level, 0) != 0 or first_child(level, level.size) != level[1].size
            for i in range(level.size):
                bad |= first_child(level, i) > first_child(level, i + 1)
            for i in range(level[1].size):
                bad |= token_at(level + 1, i) >= <uint32_t>self.size
        if bad:
            raise ValueError("an n-gram offset or token is out of range")
        return 0

    cdef void find_many(
        self, int k, const int64_t* parents, const int32_t* tokens, int n, int64_t* found
    ) noexcept nogil:
        """Do `find_child` on level k for each (parent, token); a parent of -1 finds nothing.

        The binary searches advance in step, so that their cache misses overlap.
        """
        cdef const Level* level = &self.levels[k]
        while n > 0:
            if level[1].narrow != NULL:
                _find_block(level, level[1].narrow, parents, tokens, min(n, <int>BLOCK), found)
            else:
                _find_block(level, level[1].wide, parents, tokens, min(n, <int>BLOCK), found)
            parents, tokens, found, n = parents + BLOCK, tokens + BLOCK, found + BLOCK, n - BLOCK

    cdef void score(
        self, const int32_t* ids, const uint8_t* history, int64_t n, double* logprobs, uint8_t* lengths
    ) noexcept nogil:
        """Give each ids[i] its log p after the history[i] ids before it, and the longest n-gram matched.

        history[i] is at most i and at most history[i - 1] + 1. `lengths` may be NULL.
        """
        cdef int64_t nodes[BLOCK]
        cdef int64_t parents[BLOCK]
        cdef double scores[BLOCK]
        cdef uint8_t matched[BLOCK]
        cdef int64_t done = 0, start, node
        cdef int i, k, size
        while done < n:
            start = done - min(<int>history[done], self.order - 1)
            size = min(n - start, <int64_t>BLOCK)
            for i in range(size):
                nodes[i] = ids[start + i]
                scores[i] = value_at(&self.levels[0].logprob, nodes[i])
                matched[i] = 1
            for k in range(1, self.order):
                for i in range(size):
                    parents[i] = nodes[i - 1] if i and history[start + i] >= k else -1
                self.find_many(k - 1, parents, ids + start, size, nodes)
                if self.levels[k].logprob.codes != NULL:  # what the next steps read lies far apart
                    for i in range(size):
                        node = max(nodes[i], 0)
                        prefetch(&self.levels[k].logprob.codes[node])
                        if self.levels[k].step != NULL:
                            prefetch(&self.levels[k].step[node])
                            prefetch(&self.levels[k].backoff.codes[node])
                for i in range(size):
                    if nodes[i] >= 0:
                        scores[i] = value_at(&self.levels[k].logprob, nodes[i])
                        matched[i] = k + 1
                    elif parents[i] >= 0:
                        scores[i] = value_at(&self.levels[k - 1].backoff, parents[i]) + (
                            scores[i] if self.backs_off else 0
                        )
                    elif not self.backs_off and history[start + i] >= k:
                        scores[i] = self.floor
            for i in range(done - start, size):
                logprobs[start + i] = scores[i]
                if lengths != NULL:
                    lengths[start + i] = matched[i]
            done = start + size

    cdef inline double _backed_off(self, int64_t previous, int32_t token) noexcept nogil:
        cdef double unigram = value_at(&self.levels[0].logprob, token)
        if self.order == 1:
            return unigram
        return value_at(&self.levels[0].backoff, previous) + (unigram if self.backs_off else 0)

    cdef double bigram(self, int32_t previous, int32_t token) noexcept nogil:
        """Return log p(token | previous)."""
        cdef int64_t node = find_child(self.levels, previous, token) if self.order > 1 else -1
        return value_at(&self.levels[1].logprob, node) if node >= 0 else self._backed_off(previous, token)

    cdef void bigrams(self, const int64_t* previous, const int32_t* tokens, int n, double* logprobs) noexcept nogil:
        """Do `bigram` for up to BLOCK pairs."""
        cdef int64_t nodes[BLOCK]
        cdef int i
        if self.order > 1:
            self.find_many(0, previous, tokens, n, nodes)
        for i in range(n):
            if self.order > 1 and nodes[i] >= 0:
                logprobs[i] = value_at(&self.levels[1].logprob, nodes[i])
            else:
                logprobs[i] = self._backed_off(previous[i], tokens[i])

    def score_rows(self, const int32_t[::1] ids, int width, double[::1] out):
        cdef int64_t row, rows = out.shape[0]
        cdef uint8_t history[BLOCK]
        cdef double scores[BLOCK]
        cdef int i, count
        if not 1 <= width <= MAX_ORDER or ids.shape[0] != rows * width:
            raise ValueError("the rows have the wrong shape")
        for row in range(rows * width):
            if not 0 <= ids[row] < self.size:
                raise ValueError("a token id is out of range")
        with nogil:
            for i in range(BLOCK):
                history[i] = i % width
            row = 0
            while row < rows:
                count = min(rows - row, <int64_t>(BLOCK // width))
                self.score(&ids[row * width], history, count * width, scores, NULL)
                for i in range(count):
                    out[row + i] = scores[i * width + width - 1]
                row += count


@cython.final
cdef class Encoder:
    cdef dict index
    cdef object split, missing
    cdef Buffer buffer
    cdef readonly Py_ssize_t size

    def __cinit__(self, dict index not None, split, missing):
        self.index, self.split, self.missing = index, split, missing

    def __dealloc__(self):
        free(self.buffer.data)

    cpdef int add(self, sentence) except -1:
        cdef PyObject* known
        cdef int32_t token_id
        cdef Py_ssize_t i = self.size
        cdef list tokens = sentence if type(sentence) is list else self.split(sentence)
        for token in tokens:
            known = PyDict_GetItemWithError(self.index, token)
            if known != NULL:
                token_id = <object>known
            elif self.missing is None and isinstance(token, str):
                token_id = UNK
            elif isinstance(token, str):
                token_id = self.missing(token)
            else:
                raise TypeError(f"tokens must be str, not {type(token).__name__}.")
            i += 1
            (<int32_t*>reserve(&self.buffer, (i + 2) * sizeof(int32_t)))[i] = (
                UNK if token_id == BOS or token_id == EOS else token_id
            )
        cdef int32_t* ids = <int32_t*>reserve(&self.buffer, (i + 2) * sizeof(int32_t))
        ids[self.size], ids[i + 1] = BOS, EOS
        self.size = i + 2
        return 0

    def take(self):
        ids = (<char*>self.buffer.data)[:self.size * sizeof(int32_t)] if self.size else b""
        self.size = 0
        return ids

    cdef double* _score(self, Store store, Buffer* scratch) except NULL:
        """Return the log p of each id, followed in `scratch` by the lengths matched."""
        cdef const int32_t* ids = <const int32_t*>self.buffer.data
        cdef Py_ssize_t i, n = self.size
        cdef double* logprobs = <double*>reserve(scratch, n * (sizeof(double) + 2))
        cdef uint8_t* lengths = <uint8_t*>(logprobs + n)
        cdef uint8_t* history = lengths + n
        for i in range(n):
            if not 0 <= ids[i] < store.size:
                raise ValueError("a token id is out of range")
            history[i] = 0 if ids[i] == BOS or i == 0 else min(history[i - 1] + 1, <int>MAX_ORDER)
        if n < BLOCK:  # over before another thread could take the GIL
            store.score(ids, history, n, logprobs, lengths)
        else:
            with nogil:
                store.score(ids, history, n, logprobs, lengths)
        return logprobs

    cpdef list sentence_scores(self, Store store):
        cdef Buffer scratch = Buffer(NULL, 0)
        cdef const int32_t* ids = <const int32_t*>self.buffer.data
        cdef double* logprobs
        cdef double total = 0
        cdef Py_ssize_t i
        cdef list scores = []
        try:
            logprobs = self._score(store, &scratch)
            for i in range(self.size):
                total = 0 if ids[i] == BOS else total + logprobs[i]
                if ids[i] == EOS:
                    scores.append(total)
        finally:
            free(scratch.data)
        return scores

    def token_scores(self, Store store not None):
        cdef Buffer scratch = Buffer(NULL, 0)
        cdef const int32_t* ids = <const int32_t*>self.buffer.data
        cdef double* logprobs
        cdef Py_ssize_t i
        try:
            logprobs = self._score(store, &scratch)
            return [
                (logprobs[i], (<uint8_t*>(logprobs + self.size))[i], ids[i] == UNK)
                for i in range(self.size)
                if ids[i] != BOS
            ]
        finally:
            free(scratch.data)


def score_sentences(Store store not None, dict index not None, split, missing, sentences):
    cdef Encoder encoder = Encoder.__new__(Encoder, index, split, missing)
    for sentence in sentences:
        encoder.add(sentence)
    return encoder.sentence_scores(store)
