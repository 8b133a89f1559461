"""The whole lattice of a text, kept for its n best paths and their probabilities. Scores are base-10 logarithms.

Only the edges are stored; the score of a link is worked out when it is needed.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, log10, pow
from libc.stdint cimport int32_t
from libc.stdlib cimport free
from libc.string cimport memset

from zhlm._core.base.buffers cimport Buffer, Text, reserve, text_of
from zhlm._core.base.trie cimport Trie
from zhlm._core.lm.store cimport BOS, EOS, UNK
from zhlm._core.segment.lattice cimport LOG_ZERO, Edge, Lattice, Work, release
from zhlm._core.segment.user_words cimport UserWords

from bisect import insort

cdef enum:
    KNOWN, UNKNOWN, NAME, USER

KINDS = ("known", "unknown", "name", "user")


cdef struct Vertex:  # an edge of the lattice. The start of the text and the end of each line are empty ones.
    int start  # offsets in the text
    int end
    int kind
    int32_t token  # as the word before
    int32_t scored  # as the word after; they differ at the end of a line
    bint single  # whether the tag model sees one unit
    int first  # of the edges that it may follow, which are listed by `sibling`
    int sibling
    int back  # the one that it follows on its best path
    double own[2]  # its score without the bigram, after a longer word and after a single unit
    double best
    double total  # the log of the sum over the paths that end with it
    double slack  # what the least detour from `back` loses


@cython.final
cdef class Graph:
    cdef Lattice lattice
    cdef Buffer buffer
    cdef Vertex* vertices
    cdef int count
    cdef object text
    cdef double scale

    def __cinit__(self, Lattice lattice not None, string, UserWords words not None, int mode, double scale):
        cdef Text text = text_of(string)
        cdef Trie user = words.trie
        cdef Work work
        cdef int position = 0
        self.lattice, self.text, self.scale, self.count = lattice, string, scale, 1
        self.vertices = <Vertex*>reserve(&self.buffer, sizeof(Vertex))
        memset(self.vertices, 0, sizeof(Vertex))
        self.vertices.token, self.vertices.single, self.vertices.sibling = BOS, True, -1
        memset(&work, 0, sizeof(Work))
        user.readers += 1
        try:
            while lattice.read_line(&work, &text, &position, &user.table):
                lattice.solve(&work, mode, True)
                self._append(&work)
                PyErr_CheckSignals()
        finally:
            user.readers -= 1
            release(&work)

    def __dealloc__(self):
        free(self.buffer.data)

    cdef int _append(self, const Work* work) except -1:
        """Add a solved line's edges. Its first edge is the last vertex so far."""
        cdef int offset = self.count - 1, i, k
        cdef const Edge* edge
        cdef Edge before
        cdef Vertex* vertex
        self.count = offset + work.edge_count
        self.vertices = <Vertex*>reserve(&self.buffer, <size_t>self.count * sizeof(Vertex))
        for i in range(1, work.edge_count):
            edge, vertex = &work.edges[i], &self.vertices[offset + i]
            vertex.end = work.units[edge.end - 1].end
            vertex.start = work.units[edge.start].start if edge.word != EOS else vertex.end
            vertex.kind = (
                USER if work.places[edge.start].pinned else KNOWN if edge.word != UNK
                else UNKNOWN if edge.token == UNK else NAME
            )
            vertex.scored, vertex.token = edge.token, BOS if edge.word == EOS else edge.token
            vertex.single, vertex.best = edge.end - edge.start <= 1, self.vertices[offset].best + edge.best
            vertex.first, vertex.back = offset + work.places[edge.start].edges, offset + edge.back
            vertex.sibling = offset + edge.sibling if edge.sibling >= 0 else -1
            for k in range(2):
                before.start, before.end = edge.start - 2 + k, edge.start
                vertex.own[k] = edge.own + self.lattice.link(work, &before, edge, 0)
            self._sum(vertex)
        return 0

    cdef inline double _bigram(self, int before, const Vertex* vertex) noexcept:
        return max(self.lattice.words.bigram(self.vertices[before].token, vertex.scored), <double>LOG_ZERO)

    cdef inline double _step(self, int before, const Vertex* vertex) noexcept:
        return self._bigram(before, vertex) + vertex.own[self.vertices[before].single]

    cdef void _sum(self, Vertex* vertex) noexcept:
        cdef int before = vertex.first
        cdef double step, term, top = -INFINITY, shares = 0
        vertex.slack = INFINITY
        while before >= 0:
            step = self._step(before, vertex)
            term = self.vertices[before].total + self.scale * step
            shares = shares * pow(10, top - term) + 1 if term > top else shares + pow(10, term - top)
            top = max(top, term)
            if before != vertex.back:
                vertex.slack = min(vertex.slack, vertex.best - self.vertices[before].best - step)
            before = self.vertices[before].sibling
        vertex.total = top + log10(shares)

    @property
    def log_total(self):
        return self.vertices[self.count - 1].total

    def __len__(self):
        return self.count

    cdef const Vertex* _at(self, int i) except NULL:
        if not 0 <= i < self.count:
            raise IndexError("there is no such edge")
        return &self.vertices[i]

    def edge(self, int i):
        cdef const Vertex* vertex = self._at(i)
        return vertex.start, vertex.end, KINDS[vertex.kind], vertex.back, vertex.best

    def step(self, int before, int i):
        self._at(before)
        return self._step(before, self._at(i)), self._bigram(before, self._at(i))

    def best_paths(self, Py_ssize_t n):
        # Each path leaves an earlier one at one edge, and from there follows the best links back to the start.
        cdef list waiting = [(0.0, 0, self.count - 1, [], 0)]  # (loss, serial, edge, a path backwards, its part to keep)
        cdef list path
        cdef Py_ssize_t serial = 0, found
        cdef int i, before
        cdef double loss, detour, limit
        cdef const Vertex* vertex
        for found in range(1, n + 1):
            if not waiting:
                return
            loss, _, i, earlier, kept = waiting.pop(0)
            path, limit = earlier[:kept], INFINITY if found < n else -INFINITY
            while i:
                path.append(i)
                vertex = &self.vertices[i]
                before = vertex.first if loss + vertex.slack < limit else -1
                while before >= 0:
                    detour = loss + max(vertex.best - self.vertices[before].best - self._step(before, vertex), 0)
                    if before != vertex.back and detour < limit:
                        serial += 1
                        insort(waiting, (detour, serial, before, path, len(path)))
                        if len(waiting) > n - found:
                            limit = waiting.pop()[0]
                    before = self.vertices[before].sibling
                i = vertex.back
            yield path[::-1], self.vertices[self.count - 1].best - loss

    def tokens(self, list path not None, dict shared not None):
        cdef list tokens = []
        cdef int done = 0
        cdef const Vertex* vertex
        for i in path:
            vertex = self._at(i)
            if vertex.start < vertex.end:
                if done < vertex.start:
                    tokens.append(self.text[done : vertex.start])
                token = shared.get(i)
                if token is None:
                    token = shared[i] = self.text[vertex.start : vertex.end]
                tokens.append(token)
                done = vertex.end
        return tokens + [self.text[done:]] if done < len(self.text) else tokens
