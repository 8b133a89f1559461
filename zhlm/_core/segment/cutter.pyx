"""Turns the lattice's paths into Python strings, offsets and graphs."""

cimport cython
from cpython.unicode cimport PyUnicode_Substring
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from zhlm._core.base.buffers cimport Buffer, Text, reserve, text_of
from zhlm._core.segment.lattice cimport ADDED, EXACT, FORWARD_MATCH, Edge, Lattice, Work, release, removed, word_of
from zhlm._core.lm.store cimport EOS, UNK
from zhlm._core.base.trie cimport Node, Table, Trie, child_name, find_node
from zhlm._core.base.units cimport AFTER_SPACE, VERBATIM, Unit

cdef extern from "Python.h":
    bint PyObject_GC_IsTracked(object)
    void PyObject_GC_Track(void*)
    void PyObject_GC_UnTrack(void*)

cdef enum:
    SHARED_STRINGS = 1 << 16  # the commonest words each reuse one str
    WORTH_RELEASING = 200  # characters; for fewer, handing over the GIL costs more than it gives
    USUAL_LINE = 1000


cdef inline int _emit(Buffer* out, int64_t* size, int end, int32_t word) except -1 nogil:
    cdef int32_t* piece = <int32_t*>reserve(out, (size[0] + 1) * 2 * sizeof(int32_t)) + 2 * size[0]
    piece[0], piece[1] = end, word
    size[0] += 1
    return 0


def track(list lists not None):
    for item in lists:
        if type(item) is list and not PyObject_GC_IsTracked(item):
            PyObject_GC_Track(<void*>item)
    return lists


@cython.final
cdef class Cutter:
    cdef Lattice lattice
    cdef list strings

    def __cinit__(self, Lattice lattice not None):
        self.lattice, self.strings = lattice, [None] * min(lattice.words.size, <int>SHARED_STRINGS)

    cdef int _cut(
        self, Work* work, const Text* text, const Table* user, int mode, Buffer* out, int64_t* size
    ) except -1 nogil:
        """Append (end offset, word id if its str can be shared) for each token, white space included."""
        cdef int position = 0, done = 0, i, u, flags
        cdef const Edge* edge
        cdef size_t room = min(text.length, <int>USUAL_LINE) + 2  # spares growing the buffers step by step
        reserve(&work.unit_buffer, room * sizeof(Unit))
        reserve(&work.edge_buffer, room * sizeof(Edge))
        reserve(out, (size[0] + room) * 2 * sizeof(int32_t))
        while position < text.length and self.lattice.read_line(work, text, &position, user):
            self.lattice.solve(work, mode, False)
            for i in range(work.path_length):
                edge = &work.path[i]
                if work.units[edge.start].start > done:
                    _emit(out, size, work.units[edge.start].start, UNK)
                done, flags = work.units[edge.end - 1].end, VERBATIM
                for u in range(edge.start, edge.end):
                    flags &= work.units[u].flags
                flags *= done - work.units[edge.start].start == edge.end - edge.start
                _emit(out, size, done, edge.word if flags and edge.word < SHARED_STRINGS else UNK)
        if done < text.length:
            _emit(out, size, text.length, UNK)
        return 0

    cdef list _tokens(self, string, const int32_t* pieces, int64_t count, bint spans, bint untracked):
        cdef list tokens = [None] * count
        cdef int start = 0
        cdef int32_t end, word
        cdef int64_t i
        for i in range(count):
            end, word = pieces[2 * i], pieces[2 * i + 1]
            if spans:
                token = start, end
            elif word == UNK:
                token = PyUnicode_Substring(string, start, end)
            else:
                token = self.strings[word]
                if token is None:
                    token = self.strings[word] = PyUnicode_Substring(string, start, end)
            tokens[i], start = token, end
        if untracked:
            PyObject_GC_UnTrack(<void*>tokens)
        return tokens

    def cut(self, tuple strings not None, Trie user not None, int mode, bint spans, bint untracked=False):
        cdef Py_ssize_t i, count = len(strings)
        cdef Work work
        cdef Buffer out = Buffer(NULL, 0), inputs = Buffer(NULL, 0)
        cdef int64_t size = 0, characters = 0
        cdef Text* texts = <Text*>reserve(&inputs, count * sizeof(Text) + (count + 1) * sizeof(int64_t))
        cdef int64_t* firsts = <int64_t*>(texts + count)
        cdef const Table* table = &user.table if user.used else NULL
        memset(&work, 0, sizeof(Work))
        user.readers += 1
        try:
            for i in range(count):
                texts[i] = text_of(strings[i])
                characters += texts[i].length
            firsts[0] = 0
            if count == 1 and characters < WORTH_RELEASING:
                self._cut(&work, texts, table, mode, &out, &size)
                firsts[1] = size
            else:
                with nogil:
                    for i in range(count):
                        self._cut(&work, &texts[i], table, mode, &out, &size)
                        firsts[i + 1] = size
            return [
                self._tokens(strings[i], <int32_t*>out.data + 2 * firsts[i], firsts[i + 1] - firsts[i], spans, untracked)
                for i in range(count)
            ]
        finally:
            user.readers -= 1
            release(&work)
            free(out.data)
            free(inputs.data)

    def graph(self, string, Trie user not None, int mode):
        cdef Text text = text_of(string)
        cdef Work work
        cdef int position = 0, i, j
        cdef const Edge* edge
        lines = []
        memset(&work, 0, sizeof(Work))
        user.readers += 1
        try:
            while self.lattice.read_line(&work, &text, &position, &user.table):
                self.lattice.solve(&work, EXACT if mode == FORWARD_MATCH else mode, True)
                edges = []
                for i in range(1, work.edge_count):
                    edge, links = &work.edges[i], []
                    j = work.places[edge.start].edges
                    while j >= 0:
                        bigram = self.lattice.words.bigram(work.edges[j].word, edge.word)
                        links.append((j - 1, edge.own + self.lattice.link(&work, &work.edges[j], edge, bigram), bigram))
                        j = work.edges[j].sibling
                    edges.append((
                        work.units[edge.start].start if edge.word != EOS else work.units[edge.end - 1].end,
                        work.units[edge.end - 1].end,
                        "user" if work.places[edge.start].pinned else "unknown" if edge.word == UNK else "known",
                        links,
                    ))
                lines.append(edges)
            return lines
        finally:
            user.readers -= 1
            release(&work)

    def known_words(self, string, Trie user not None):
        cdef Text text = text_of(string)
        cdef Work work
        cdef int position = 0, start, i
        cdef uint64_t name
        cdef const Node* node
        found = set()
        memset(&work, 0, sizeof(Work))
        user.readers += 1
        try:
            while self.lattice.read_line(&work, &text, &position, &user.table):
                for start in range(work.n):
                    name = 0
                    for i in range(start, work.n):
                        name = child_name(name, work.units[i].symbol)
                        node = find_node(&self.lattice.lexicon.table, name)
                        if node == NULL or i > start and work.units[i].flags & AFTER_SPACE:
                            break
                        if word_of(node, self.lattice.words.size) != UNK and not removed(&work, start, i + 1):
                            found.add((work.units[start].start, work.units[i].end))
                for i in range(work.match_count):
                    if work.matches[i].value == ADDED:
                        found.add((work.units[work.matches[i].start].start, work.units[work.matches[i].end - 1].end))
            return sorted(found)
        finally:
            user.readers -= 1
            release(&work)
