"""Finds the English words near a string, by one walk of a trie, and weighs each in its context."""

cimport cython
from libc.math cimport pow
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free

from zhlm._core.base.buffers cimport Buffer, reserve
from zhlm._core.lm.store cimport UNK, Store

cdef enum:
    START = 27  # the letters are a to z and the apostrophe, from 0; this stands before the first
    SYMBOLS = 28
    FOREIGN = 28  # any other character, which no slip explains
    LONGEST = 64  # letters in a word
    MOST_EDITS = 3
    WINDOW = 16  # words in a context
    MODELS = 2

cdef enum:  # the first index of the rates
    DROP, ADD, CHANGE, SWAP

ALPHABET = "abcdefghijklmnopqrstuvwxyz'^"
SLIPS = ("drop", "add", "change", "swap")


cdef struct Node:  # in depth-first order, so that a node's first child follows it
    int32_t end  # the first node that does not lie under it
    int32_t word  # or -1
    uint8_t letter
    uint8_t tallest  # letters in the longest path under it


cdef struct Found:
    int32_t word
    int edits
    double rate


cdef struct Search:
    const Node* nodes
    const double* rates
    uint8_t letters[LONGEST + 1]
    int length
    int most
    Buffer buffer
    int count


cdef inline double _rate(const Search* s, int slip, int first, int second) noexcept nogil:
    return 0 if second == FOREIGN else s.rates[(slip * SYMBOLS + first) * SYMBOLS + second]


cdef inline int _child(const Node* nodes, int node, int letter) noexcept nogil:
    cdef int child = node + 1
    while child < nodes[node].end and nodes[child].letter < letter:
        child = nodes[child].end
    return child if child < nodes[node].end and nodes[child].letter == letter else -1


cdef int _note(Search* s, int32_t word, int edits, double rate) except -1 nogil:
    cdef Found* found = <Found*>reserve(&s.buffer, (s.count + 1) * sizeof(Found))
    cdef int i
    for i in range(s.count):
        if found[i].word == word:
            found[i].edits, found[i].rate = min(edits, found[i].edits), max(rate, found[i].rate)
            return 0
    found[s.count] = Found(word, edits, rate)
    s.count += 1
    return 0


cdef int _walk(Search* s, int node, int j, int edits, double rate) except -1 nogil:
    """Go on from a node whose prefix was written as letters[:j], by `edits` slips of that joint rate."""
    cdef const Node* nodes = s.nodes
    cdef int child, before, letter, swapped
    while node >= 0 and s.length - j <= nodes[node].tallest + s.most - edits:
        if j == s.length and nodes[node].word >= 0:
            _note(s, nodes[node].word, edits, rate)
        if edits < s.most:
            before, child = nodes[node].letter, node + 1
            if j < s.length:
                _walk(s, node, j + 1, edits + 1, rate * _rate(s, ADD, before, s.letters[j]))
            while child < nodes[node].end:
                letter = nodes[child].letter
                _walk(s, child, j, edits + 1, rate * _rate(s, DROP, before, letter))
                if j < s.length and letter != s.letters[j]:
                    _walk(s, child, j + 1, edits + 1, rate * _rate(s, CHANGE, letter, s.letters[j]))
                    if j + 1 < s.length and letter == s.letters[j + 1]:
                        swapped = _child(nodes, child, s.letters[j])
                        _walk(s, swapped, j + 2, edits + 1, rate * _rate(s, SWAP, letter, s.letters[j]))
                child = nodes[child].end
        if j == s.length:
            break
        node, j = _child(nodes, node, s.letters[j]), j + 1
    return 0


cdef inline int _letter(Py_UCS4 code) noexcept nogil:
    return <int>code - 97 if 97 <= <int>code <= 122 else 26 if <int>code == 39 else FOREIGN


@cython.final
cdef class Speller:
    cdef Buffer buffer
    cdef Node* nodes
    cdef int size
    cdef const double[::1] rates
    cdef const int32_t[:, ::1] ids
    cdef Store general, domain
    cdef double shares[MODELS]

    def __cinit__(
        self, list words not None, const double[::1] rates not None, const int32_t[:, ::1] ids not None,
        Store general not None, Store domain not None, double share,
    ):
        cdef Py_ssize_t i
        if rates.shape[0] != len(SLIPS) * SYMBOLS * SYMBOLS or ids.shape[0] != len(words) or ids.shape[1] != MODELS:
            raise ValueError("the speller's tables have the wrong shape")
        for i in range(ids.shape[0]):
            if not (0 <= ids[i, 0] < general.size and 0 <= ids[i, 1] < domain.size):
                raise ValueError("a word's id is out of range")
        self.rates, self.ids, self.general, self.domain = rates, ids, general, domain
        self.shares[0], self.shares[1] = 1 - share, share
        self._build(words)

    def __dealloc__(self):
        free(self.buffer.data)

    cdef int _build(self, list words) except -1:
        cdef int path[LONGEST + 1]
        cdef int number, depth, letter, known = 0
        cdef str word
        cdef bytes spelt
        cdef list offered = []
        for number, word in enumerate(words):
            if 0 < len(word) <= LONGEST and self._is_known(number):
                spelt = bytes([_letter(code) for code in word])
                if FOREIGN not in spelt:
                    offered.append((spelt, number))
        path[0] = self._add(START)
        for spelt, number in sorted(offered):
            for depth in range(len(spelt)):
                letter = spelt[depth]
                if depth >= known or self.nodes[path[depth + 1]].letter != letter:
                    path[depth + 1], known = self._add(letter), depth + 1
            self.nodes[path[known]].word = number
            for depth in range(known + 1):
                self.nodes[path[depth]].end = self.size
                self.nodes[path[depth]].tallest = max(self.nodes[path[depth]].tallest, known - depth)
        return 0

    cdef int _add(self, int letter) except -1:
        self.nodes = <Node*>reserve(&self.buffer, (self.size + 1) * sizeof(Node))
        self.size += 1
        self.nodes[self.size - 1] = Node(self.size, -1, letter, 0)
        return self.size - 1

    cdef inline bint _is_known(self, int word) noexcept nogil:
        return self.shares[0] > 0 and self.ids[word, 0] != UNK or self.shares[1] > 0 and self.ids[word, 1] != UNK

    cdef double _prior(self, const int32_t* words, int start, int count) noexcept nogil:
        """Return p(words[start:] | words[:start]). A word that one model knows takes nothing from the other's <unk>."""
        cdef int32_t ids[WINDOW]
        cdef uint8_t history[WINDOW]
        cdef double logprobs[WINDOW]
        cdef double probs[WINDOW]
        cdef double total = 1
        cdef int i, model
        for i in range(count):
            history[i], probs[i] = i, 0
        for model in range(MODELS):
            if self.shares[model] <= 0:
                continue
            for i in range(count):
                ids[i] = self.ids[words[i], model]
            if model == 0:
                self.general.score(ids, history, count, logprobs, NULL)
            else:
                self.domain.score(ids, history, count, logprobs, NULL)
            for i in range(start, count):
                if ids[i] != UNK or not self._is_known(words[i]) and (model == 0 or self.shares[0] <= 0):
                    probs[i] += self.shares[model] * pow(10, min(0.0, max(logprobs[i], -30.0)))
        for i in range(start, count):
            total *= probs[i]
        return total

    def weigh(self, str written not None, list context not None, int place, int edits, double least):
        cdef int32_t words[WINDOW]
        cdef int i, count = len(context)
        cdef double own, prior
        cdef const Found* found
        cdef list weighed = []
        cdef Search search
        if not 0 <= place < count <= WINDOW or not 0 <= edits <= MOST_EDITS:
            raise ValueError("the context or the number of edits is out of range")
        for i in range(count):
            words[i] = context[i]
            if not 0 <= words[i] < self.ids.shape[0]:
                raise ValueError("a word's number is out of range")
        own = self._prior(words, place, count)
        if len(written) > LONGEST:
            return own, weighed
        search.nodes, search.rates, search.length, search.most = self.nodes, &self.rates[0], len(written), edits
        search.buffer, search.count = Buffer(NULL, 0), 0
        for i in range(search.length):
            search.letters[i] = _letter(written[i])
        try:
            with nogil:
                _walk(&search, 0, 0, 0, 1)
            found = <Found*>search.buffer.data
            for i in range(search.count):
                if found[i].edits and found[i].rate >= least * own:
                    words[place] = found[i].word
                    prior = self._prior(words, place, count)
                    if found[i].rate * prior >= least * own:
                        weighed.append((found[i].word, found[i].edits, found[i].rate, prior))
        finally:
            free(search.buffer.data)
        return own, weighed
