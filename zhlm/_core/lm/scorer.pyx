"""Scores sentences straight from their str, with no Python object for each token. Logs are base 10."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free

from zhlm._core.base.buffers cimport Buffer, Text, code_at, prefetch, reserve, text_of
from zhlm._core.lm.store cimport BOS, EOS, MAX_ORDER, UNK, Store
from zhlm._core.base.trie cimport Node, Trie, child_name, find_node, home_of

cdef extern from "Python.h":
    bint Py_UNICODE_ISSPACE(uint32_t code) noexcept nogil

cdef enum:
    WORTH_RELEASING = 1000  # characters; for fewer, handing over the GIL costs more than it gives
    SLOTS = 1608  # no two radicals or compatibility ideographs leave the same remainder


@cython.final
cdef class Scorer:
    cdef Store store
    cdef Trie vocabulary
    cdef bint by_word, keeps_spaces
    cdef uint32_t written[SLOTS]
    cdef uint32_t read[SLOTS]

    def __cinit__(self, Store store not None, Trie vocabulary not None, bint by_word, dict radicals not None):
        self.store, self.vocabulary, self.by_word = store, vocabulary, by_word
        self.keeps_spaces = not by_word and vocabulary.get(" ") >= 0
        for code, character in radicals.items():
            self.written[code % SLOTS], self.read[code % SLOTS] = code, character

    cdef int _names(self, const Text* text, uint64_t* names) noexcept nogil:
        """Write the trie's name for each token from index 1 on, and return how many there are."""
        cdef int i, count = 0
        cdef uint32_t code
        cdef bint inside = False
        for i in range(text.length):
            code = code_at(text, i)
            if not (self.keeps_spaces or 0x3000 < code) and Py_UNICODE_ISSPACE(code):
                inside = False
                continue
            if not 0x2FFF < code < 0xF900 and self.written[code % SLOTS] == code:
                code = self.read[code % SLOTS]
            count += not inside
            names[count], inside = child_name(names[count] if inside else 0, code), self.by_word
        for i in range(1, count + 1):
            prefetch(home_of(&self.vocabulary.table, names[i]))
        return count

    cdef int _score(self, const Text* text, Buffer* scratch, double* total) except -1 nogil:
        cdef size_t room = <size_t>text.length + 2
        cdef uint64_t* names = <uint64_t*>reserve(scratch, room * (8 + 8 + 4 + 1))
        cdef double* logprobs = <double*>(names + room)
        cdef int32_t* ids = <int32_t*>(logprobs + room)
        cdef uint8_t* history = <uint8_t*>(ids + room)
        cdef int i, n = self._names(text, names) + 2
        cdef const Node* node
        for i in range(1, n - 1):
            node = find_node(&self.vocabulary.table, names[i])
            ids[i] = node.value if node != NULL and EOS < node.value < self.store.size else UNK
        ids[0], ids[n - 1], total[0] = BOS, EOS, 0
        for i in range(n):
            history[i] = min(i, <int>MAX_ORDER)
        self.store.score(ids, history, n, logprobs, NULL)
        for i in range(1, n):
            total[0] += logprobs[i]
        return 0

    def __call__(self, tuple strings not None):
        cdef Py_ssize_t i, count = len(strings)
        cdef int64_t characters = 0
        cdef Buffer scratch = Buffer(NULL, 0), inputs = Buffer(NULL, 0)
        cdef Text* texts = <Text*>reserve(&inputs, count * (sizeof(Text) + sizeof(double)))
        cdef double* totals = <double*>(texts + count)
        try:
            for i in range(count):
                texts[i] = text_of(strings[i])
                characters += texts[i].length
            if count == 1 and characters < WORTH_RELEASING:
                self._score(texts, &scratch, totals)
            else:
                with nogil:
                    for i in range(count):
                        self._score(&texts[i], &scratch, &totals[i])
            return [totals[i] for i in range(count)]
        finally:
            free(scratch.data)
            free(inputs.data)
