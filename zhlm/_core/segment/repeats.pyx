"""Finds the strings that a segmented text repeats, and counts how they are used. Time and memory are linear."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from zhlm._core.base.buffers cimport Buffer, Text, code_at, reserve, text_of
from zhlm._core.base.trie cimport Node, Trie, child_name, find_node, has_children, slot_of
from zhlm._core.base.units cimport HAN, MIDDLE_DOT, Scanner, entry_of, folded
from zhlm._core.lm.store cimport UNK
from zhlm._core.segment.lattice cimport KNOWN_ONLY, Edge, Lattice, Work, release
from zhlm._core.segment.tags cimport BE, BM, ME, MM

cdef enum:
    GAP = 0  # the code that stands for a run of anything but Han characters and middle dots
    STARTS = 1 << 24  # the bit of a code that starts a token
    CODE = STARTS - 1
    LONGEST = 10  # characters
    MOST_TOKENS = 4
    BETWEEN_SIGNALS = 1 << 20

cpdef enum:  # columns of `Repeats.count`: how many of a string's occurrences there are, and are of each sort
    OCCURS, CUT_BEFORE, CUT_AFTER, CUT_AROUND, ONE_TOKEN, USES

cpdef enum:  # columns of `describe`
    WORDS, SINGLES, FIRST_LENGTH, LAST_LENGTH, FIRST_FREQUENCY, LAST_FREQUENCY, LEAST_FREQUENCY, MOST_FREQUENCY
    BIGRAMS, UNIGRAMS, SPELLING, AS_NAME, TRAITS


@cython.final
cdef class Repeats:
    cdef Scanner scanner
    cdef Buffer buffer
    cdef uint32_t* codes  # as written, with a GAP first and last
    cdef readonly int64_t size

    def __cinit__(self, Scanner scanner not None):
        self.scanner, self.size = scanner, 1
        self.codes = <uint32_t*>reserve(&self.buffer, sizeof(uint32_t))
        self.codes[0] = GAP | STARTS

    def __dealloc__(self):
        free(self.buffer.data)

    def add(self, list tokens not None):
        cdef Text text
        cdef uint32_t code
        cdef int i
        try:
            for token in tokens:
                text = text_of(token)
                self.codes = <uint32_t*>reserve(&self.buffer, (self.size + text.length + 1) * sizeof(uint32_t))
                for i in range(text.length):
                    code = code_at(&text, i)
                    if entry_of(&self.scanner.table, code) & 0xFF == HAN or self._symbol(code) == MIDDLE_DOT:
                        self.codes[self.size] = code | (STARTS if i == 0 else 0)
                        self.size += 1
                    else:
                        self._gap()
        finally:
            self._gap()

    cdef inline void _gap(self) noexcept:
        if self.codes[self.size - 1] & CODE != GAP:
            self.codes[self.size] = GAP | STARTS
            self.size += 1

    cdef inline uint32_t _symbol(self, uint32_t code) noexcept nogil:
        return folded(&self.scanner.table, code & CODE)

    cdef inline int _runs(self, int64_t start, uint64_t* names, int* lengths) noexcept nogil:
        """List the runs of whole tokens from `start` that have two characters or more, and return how many."""
        cdef uint64_t name = 0
        cdef int length = 0, tokens = 0, count = 0
        if not self.codes[start] & STARTS:
            return 0
        while length < LONGEST and tokens < MOST_TOKENS and self.codes[start + length] & CODE != GAP:
            name, length = child_name(name, self._symbol(self.codes[start + length])), length + 1
            if self.codes[start + length] & STARTS:
                names[count], lengths[count] = name, length
                count, tokens = count + (length > 1), tokens + 1
        return count

    def repeated(self, int least):
        # A first pass counts in one byte for each hash, so that the second keeps few strings that are too rare.
        cdef uint64_t slots = 2 * self.size + (1 << 20)
        cdef bytearray memory = bytearray(slots)
        cdef uint8_t* rough = memory
        cdef Trie exact = Trie()
        cdef uint64_t names[MOST_TOKENS]
        cdef int lengths[MOST_TOKENS]
        cdef uint32_t codes[LONGEST]
        cdef int64_t start
        cdef int k, i
        cdef Node* node
        found = []
        for start in range(self.size):
            for k in range(self._runs(start, names, lengths)):
                rough[names[k] % slots] += rough[names[k] % slots] < 255
            if start % BETWEEN_SIGNALS == 0:
                PyErr_CheckSignals()
        for start in range(self.size):
            for k in range(self._runs(start, names, lengths)):
                if rough[names[k] % slots] < min(least, 255):
                    continue
                node = slot_of(&exact.table, names[k])
                if not node.low or node.value < 0:
                    for i in range(lengths[k]):
                        codes[i] = self._symbol(self.codes[start + i])
                    exact.insert(codes, lengths[k], 0)
                    node = slot_of(&exact.table, names[k])
                node.value += node.value <= least
                if node.value == least:
                    for i in range(lengths[k]):
                        codes[i] = self.codes[start + i] & CODE
                    found.append(PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, codes, lengths[k]))
            if start % BETWEEN_SIGNALS == 0:
                PyErr_CheckSignals()
        return found

    def count(self, Trie keys not None, int64_t[:, ::1] uses, uint32_t[:, :, ::1] neighbours):
        cdef int64_t start, end, place
        cdef uint64_t name, state = 0
        cdef const Node* node
        cdef int64_t* row
        cdef bint before, after, inside
        if uses.shape[1] != USES or neighbours.shape[1] != 2:
            raise ValueError("the arrays have the wrong shape")
        for start in range(1, self.size):
            name, end, before, inside = 0, start, self.codes[start] & STARTS != 0, False
            while self.codes[end] & CODE != GAP:
                name, end = child_name(name, self._symbol(self.codes[end])), end + 1
                node, after = find_node(&keys.table, name), self.codes[end] & STARTS != 0
                if node == NULL:
                    break
                if 0 <= node.value < uses.shape[0]:
                    row = &uses[node.value, 0]
                    place, row[OCCURS] = row[OCCURS], row[OCCURS] + 1
                    row[CUT_BEFORE] += before
                    row[CUT_AFTER] += after
                    row[CUT_AROUND] += before & after
                    row[ONE_TOKEN] += before & after & (not inside)
                    if node.value < neighbours.shape[0]:
                        if place >= neighbours.shape[2]:  # reservoir sampling (Vitter 1985)
                            state = child_name(state, 0)
                            place = state % <uint64_t>(place + 1)
                        if place < neighbours.shape[2]:
                            neighbours[node.value, 0, place] = self._symbol(self.codes[start - 1])
                            neighbours[node.value, 1, place] = self._symbol(self.codes[end])
                if not has_children(node):
                    break
                inside |= after
            if start % BETWEEN_SIGNALS == 0:
                PyErr_CheckSignals()


cdef void _describe(Lattice lattice, const Work* work, float* out) noexcept:
    cdef const Edge* first = work.path
    cdef const Edge* last = work.path + work.path_length - 1
    cdef double frequency
    cdef int i
    memset(out, 0, TRAITS * sizeof(float))
    out[WORDS], out[FIRST_LENGTH], out[LAST_LENGTH] = work.path_length, first.end, last.end - last.start
    out[FIRST_FREQUENCY], out[LAST_FREQUENCY] = lattice.frequency(first.word), lattice.frequency(last.word)
    out[MOST_FREQUENCY] = -INFINITY
    for i in range(work.path_length):
        frequency = lattice.frequency(first[i].word)
        out[SINGLES] += first[i].end - first[i].start == 1
        out[LEAST_FREQUENCY] = min(out[LEAST_FREQUENCY], frequency)
        out[MOST_FREQUENCY] = max(out[MOST_FREQUENCY], frequency)
        out[UNIGRAMS] += frequency
        known = i and first[i].word != UNK
        out[BIGRAMS] += lattice.words.bigram(first[i - 1].word, first[i].word) if known else frequency
    for i in range(1, work.n):
        out[SPELLING] += work.boundaries[i].costs[(BE if i == 1 else ME) if i + 1 == work.n else (BM if i == 1 else MM)]
    out[AS_NAME] = lattice.names.spelling(work.units, work.n)


def describe(Lattice lattice not None, list strings not None, float[:, ::1] traits):
    cdef Work work
    cdef Text text
    cdef int position
    cdef Py_ssize_t i
    if traits.shape[0] != len(strings) or traits.shape[1] != TRAITS:
        raise ValueError("the array has the wrong shape")
    memset(&work, 0, sizeof(Work))
    try:
        for i in range(traits.shape[0]):
            string = strings[i]
            text, position = text_of(string), 0
            if lattice.read_line(&work, &text, &position, NULL):
                lattice.solve(&work, KNOWN_ONLY, False)
                _describe(lattice, &work, &traits[i, 0])
    finally:
        release(&work)
