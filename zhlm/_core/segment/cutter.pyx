"""Turns the lattice's paths into Python strings and offsets, at the fine or the coarse grain."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_New, PyUnicode_Substring
from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from zhlm._core.base.buffers cimport Buffer, Text, prefetch, reserve, text_of
from zhlm._core.base.trie cimport Node, Table, Trie, child_name, find_node, has_children, home_of
from zhlm._core.base.units cimport AFTER_SPACE, Unit
from zhlm._core.lm.store cimport UNK
from zhlm._core.segment.lattice cimport ADDED, Lattice, Place, Work, release, removed, word_of
from zhlm._core.segment.user_words cimport UserWords

cdef extern from "Python.h":
    bint PyObject_GC_IsTracked(object)
    void PyObject_GC_Track(void*)
    void PyObject_GC_UnTrack(void*)

cdef enum:
    SHARED_BITS = 14  # 2 ** this many recent short tokens each reuse one str
    LONGEST_SHARED = 3  # characters
    ADMITTED = 4  # one in this many new tokens becomes shared, so that rare words seldom push out common ones
    AHEAD = 256  # tokens whose shared strings are fetched beforehand
    WORTH_RELEASING = 200  # characters; for fewer, handing over the GIL costs more than it gives
    BETWEEN_SIGNALS = 1 << 20  # characters or tokens, between two looks for Ctrl-C
    KEPT_SCRATCH = 1 << 12  # characters; the scratch space of a longer call is freed


cdef struct Shared:
    uint64_t key  # up to three characters and their number
    PyObject* string


cdef struct Job:  # one call's scratch space and results
    Work work
    Buffer end_buffer
    int32_t* ends  # the offset at which each token ends, white space included
    int64_t count
    int64_t unchecked  # characters since the last look for signals
    const Table* user
    int mode


cdef void _free(Job* job) noexcept:
    if job != NULL:
        release(&job.work)
        free(job.end_buffer.data)
        free(job)


cdef void _join_compounds(Work* work, const Table* compounds) noexcept nogil:
    """Drop the stops inside compounds. Of those that overlap the longer wins, and then the commoner."""
    cdef Place* places = work.places
    cdef int k, last, i, start, count = 0
    cdef uint64_t name
    cdef const Node* node
    cdef double weight
    for k in range(work.stop_count - 1):  # the loads for each pair of words start before the first is needed
        name = 0
        for i in range(work.stops[k - 1] if k else 0, work.stops[k + 1]):
            name = child_name(name, work.units[i].symbol)
        prefetch(home_of(compounds, name))
    places[work.stop_count].weight = 0
    for k in reversed(range(work.stop_count)):  # places[k] is about the words from the k-th on
        places[k].weight, places[k].choice = places[k + 1].weight, k
        start = i = work.stops[k - 1] if k else 0
        name = 0
        for last in range(k, work.stop_count):
            if _is_users(work, i, work.stops[last]) or last > k and work.units[i].flags & AFTER_SPACE:
                break
            while i < work.stops[last]:
                name, i = child_name(name, work.units[i].symbol), i + 1
            if last == k:
                continue
            node = find_node(compounds, name)
            if node == NULL:
                break
            if node.value >= 0 and not removed(work, start, i):
                weight = places[last + 1].weight + (i - start) ** 2 + 1.0 / (2 + node.value)
                if weight > places[k].weight:
                    places[k].weight, places[k].choice = weight, last
            if not has_children(node):
                break
    k = 0
    while k < work.stop_count:
        work.stops[count], count, k = work.stops[places[k].choice], count + 1, places[k].choice + 1
    work.stop_count = count


cdef inline bint _is_users(const Work* work, int start, int end) noexcept nogil:
    cdef int i
    if work.match_count:
        for i in range(work.places[start].matches, work.places[start + 1].matches):
            if work.matches[i].end == end:
                return work.matches[i].value == ADDED
    return False


cdef inline uint64_t _key(const uint16_t* codes, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Return a number above 0 that stands for the token, if it is short enough to be shared."""
    return (
        codes[start] | <uint64_t>codes[(start + end) >> 1] << 16 | <uint64_t>codes[end - 1] << 32
        | <uint64_t>min(end - start, 0xFFFF) << 48
    )


cdef inline PyObject* _owned(token) noexcept:
    Py_INCREF(token)
    return <PyObject*>token


cdef inline object _substring(string, const Text* text, int start, int end):
    """Return string[start:end], of a string with two bytes to a character."""
    cdef const uint16_t* codes = <const uint16_t*>text.data + start
    if codes[0] <= 0xFF:  # it may need only one
        return PyUnicode_Substring(string, start, end)
    token = PyUnicode_New(end - start, 0xFFFF)
    memcpy(PyUnicode_DATA(token), codes, 2 * (end - start))
    return token


def track(list lists not None):
    for item in lists:
        if type(item) is list and not PyObject_GC_IsTracked(item):
            PyObject_GC_Track(<void*>item)
    return lists


@cython.final
cdef class Cutter:
    cdef Lattice lattice
    cdef Trie compounds
    cdef Shared shared[1 << SHARED_BITS]
    cdef unsigned misses
    cdef Job* spare  # taken and put back only under the GIL

    def __cinit__(self, Lattice lattice not None, Trie compounds=None):
        self.lattice, self.compounds = lattice, compounds

    def __dealloc__(self):
        cdef int i
        _free(self.spare)
        for i in range(1 << SHARED_BITS):
            Py_XDECREF(self.shared[i].string)

    cdef Job* _start(self, Trie user, int mode) except NULL:
        cdef Job* job = self.spare if self.spare != NULL else <Job*>calloc(1, sizeof(Job))
        if job == NULL:
            raise MemoryError()
        self.spare, job.count, job.unchecked, job.mode = NULL, 0, 0, mode
        job.user = &user.table if user.used else NULL
        user.readers += 1
        return job

    cdef void _finish(self, Job* job, Trie user, int64_t characters) noexcept:
        user.readers -= 1
        if self.spare == NULL and characters <= KEPT_SCRATCH:
            self.spare = job
        else:
            _free(job)

    cdef int _cut(self, Job* job, const Text* text) except -1 nogil:
        """Append the end of each of the text's tokens to job.ends."""
        cdef Work* work = &job.work
        cdef int position = 0, done = 0
        cdef Py_ssize_t start, i
        cdef const Unit* units
        cdef const int* stops
        cdef int32_t* out
        while position < text.length and self.lattice.read_line(work, text, &position, job.user):
            self.lattice.split(work, job.mode)
            if self.compounds is not None:
                _join_compounds(work, &self.compounds.table)
            job.ends = <int32_t*>reserve(&job.end_buffer, (job.count + 2 * work.stop_count) * sizeof(int32_t))
            out, units, stops, start = job.ends + job.count, work.units, work.stops, 0
            for i in range(work.stop_count):
                out[0] = units[start].start
                out += units[start].start > done
                start = stops[i]
                out[0] = done = units[start - 1].end
                out += 1
            job.count, job.unchecked = out - job.ends, job.unchecked + work.n
            if job.unchecked > BETWEEN_SIGNALS:
                job.unchecked = 0
                with gil:
                    PyErr_CheckSignals()
        if done < text.length:
            job.ends = <int32_t*>reserve(&job.end_buffer, (job.count + 1) * sizeof(int32_t))
            job.ends[job.count], job.count = text.length, job.count + 1
        return 0

    cdef inline Shared* _slot(self, uint64_t key) noexcept:
        return &self.shared[key * 0x9E3779B97F4A7C15ULL >> (64 - SHARED_BITS)]

    cdef list _tokens(self, string, const Text* text, const int32_t* ends, int64_t count, bint spans):
        cdef list tokens = PyList_New(count)
        cdef int64_t first = 0
        PyObject_GC_UnTrack(<void*>tokens)  # nothing may see it before it is full
        while first < count:
            self._fill(tokens, string, text, ends, first, min(count - first, <int64_t>AHEAD), spans)
            first += AHEAD
            if first % BETWEEN_SIGNALS == 0:
                PyErr_CheckSignals()
        return tokens

    cdef int _fill(
        self, list tokens, string, const Text* text, const int32_t* ends, int64_t first, Py_ssize_t count, bint spans
    ) except -1:
        """Make that many tokens from the first on. The shared take no branch, and their loads overlap."""
        cdef PyObject** items = PySequence_Fast_ITEMS(tokens) + first
        cdef uint64_t keys[AHEAD]
        cdef int32_t starts[AHEAD + 1]
        cdef PyObject* shared[AHEAD]
        cdef int missing[AHEAD]
        cdef Py_ssize_t i, k, misses = 0
        cdef Shared* slot
        starts[0] = ends[first - 1] if first else 0
        memcpy(starts + 1, ends + first, count * sizeof(int32_t))
        if spans or text.kind != 2:
            for i in range(count):
                token = (starts[i], starts[i + 1]) if spans else PyUnicode_Substring(string, starts[i], starts[i + 1])
                items[i] = _owned(token)
            return 0
        for i in range(count):
            keys[i] = _key(<const uint16_t*>text.data, starts[i], starts[i + 1])
            prefetch(self._slot(keys[i]))
        for i in range(count):
            slot = self._slot(keys[i])
            items[i] = <PyObject*>(<size_t>slot.string & -<size_t>(slot.key == keys[i]))
            shared[i - misses], missing[misses] = items[i], i
            prefetch(slot.string)
            misses += slot.key != keys[i]
        for k in range(count - misses):
            Py_INCREF(<object>shared[k])
        for k in range(misses):
            i = missing[k]
            token, slot = _substring(string, text, starts[i], starts[i + 1]), self._slot(keys[i])
            items[i], self.misses = _owned(token), self.misses + 1
            if self.misses % ADMITTED == 0 and starts[i + 1] - starts[i] <= LONGEST_SHARED:
                Py_XDECREF(slot.string)
                slot.key, slot.string = keys[i], _owned(token)
        return 0

    def cut(self, string, UserWords words not None, int mode, bint spans=False):
        cdef Text text = text_of(string)
        cdef Trie user = words.trie
        cdef Job* job = self._start(user, mode)
        try:
            if text.length < WORTH_RELEASING:
                self._cut(job, &text)
            else:
                with nogil:
                    self._cut(job, &text)
            tokens = self._tokens(string, &text, job.ends, job.count, spans)
            PyObject_GC_Track(<void*>tokens)
            return tokens
        finally:
            self._finish(job, user, text.length)

    def cut_many(self, tuple strings not None, UserWords words not None, int mode):
        cdef Py_ssize_t i, count = len(strings)
        cdef Buffer inputs = Buffer(NULL, 0)
        cdef int64_t characters = 0
        cdef Text* texts
        cdef int64_t* firsts
        cdef Trie user = words.trie
        cdef Job* job = self._start(user, mode)
        try:
            texts = <Text*>reserve(&inputs, count * sizeof(Text) + (count + 1) * sizeof(int64_t))
            firsts = <int64_t*>(texts + count)
            for i in range(count):
                texts[i] = text_of(strings[i])
                characters += texts[i].length
            firsts[0] = 0
            with nogil:
                for i in range(count):
                    self._cut(job, &texts[i])
                    firsts[i + 1] = job.count
            return [
                self._tokens(strings[i], &texts[i], job.ends + firsts[i], firsts[i + 1] - firsts[i], False)
                for i in range(count)
            ]
        finally:
            self._finish(job, user, characters)
            free(inputs.data)

    def known_words(self, string, UserWords words not None):
        cdef Text text = text_of(string)
        cdef Trie user = words.trie
        cdef Job* job = self._start(user, 0)
        cdef Work* work = &job.work
        cdef int position = 0, i
        found = set()
        try:
            while self.lattice.read_line(work, &text, &position, job.user):
                _find_words(work, &self.lattice.lexicon.table, self.lattice.words.size, found)
                if self.compounds is not None:
                    _find_words(work, &self.compounds.table, 0, found)
                for i in range(work.match_count):
                    if work.matches[i].value == ADDED:
                        found.add((work.units[work.matches[i].start].start, work.units[work.matches[i].end - 1].end))
                PyErr_CheckSignals()
            return sorted(found)
        finally:
            self._finish(job, user, text.length)


cdef int _find_words(const Work* work, const Table* table, int size, set found) except -1:
    """Add the offsets of the words of a lexicon of `size` ids, or with a size of 0 those of every key."""
    cdef int start, i
    cdef uint64_t name
    cdef const Node* node
    for start in range(work.n):
        name = 0
        for i in range(start, work.n):
            name = child_name(name, work.units[i].symbol)
            node = find_node(table, name)
            if node == NULL or i > start and work.units[i].flags & AFTER_SPACE:
                break
            if (word_of(node, size) != UNK if size else node.value >= 0) and not removed(work, start, i + 1):
                found.add((work.units[start].start, work.units[i].end))
    return 0
