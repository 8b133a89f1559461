"""The cost per character of a text as Chinese. Logs are base 10. lm/quality.py says what each price is for."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from zhlm._core.base.buffers cimport Buffer, Text, code_at, reserve, text_of
from zhlm._core.base.trie cimport Trie, child_name, find_key
from zhlm._core.base.units cimport ALPHABETIC, HAN, IS_HAN, LETTER, SYLLABLE, Scanner, Unit, entry_of, folded
from zhlm._core.lm.store cimport BOS, EOS, MAX_ORDER, UNK, Store, value_at

cdef enum:
    RUN = 4  # units in a row that count as a repeat
    SLOTS = 1024  # runs remembered; a later one takes an earlier one's slot, so long texts are not held to account
    PLANE = 0x10000  # code points whose ids are kept in an array
    STRETCH = 100000  # characters between looks for Ctrl-C


cdef struct Prices:
    double unknown, foreign, allowance, repeats, rarity, typical, least


cdef struct Totals:
    double cost
    int64_t counted  # characters that the cost is shared among
    int64_t han, other, characters, units, repeated
    uint64_t run  # the latest RUN units, by 16 bits of each one's name
    int64_t covered  # units up to which repeats are counted
    uint32_t seen[SLOTS]


cdef inline void _note(Totals* totals, uint64_t name) noexcept nogil:
    """Count the units that the run ending in this one repeats."""
    totals.run = totals.run << (64 // RUN) | <uint16_t>name
    totals.units += 1
    if totals.units < RUN:
        return
    cdef uint64_t run = child_name(totals.run, 0)
    cdef uint32_t* slot = &totals.seen[(run >> 32) & (SLOTS - 1)]
    if slot[0] == <uint32_t>run | 1:
        totals.repeated += min(totals.units - totals.covered, <int64_t>RUN)
        totals.covered = totals.units
    slot[0] = <uint32_t>run | 1


@cython.final
cdef class Judge:
    cdef Scanner scanner
    cdef Store store
    cdef Trie vocabulary
    cdef bint folds
    cdef Prices prices
    cdef int32_t ids[PLANE]

    def __cinit__(self, Scanner scanner not None, Store store not None, Trie vocabulary not None, bint folds, prices):
        self.scanner, self.store, self.vocabulary, self.folds, self.prices = scanner, store, vocabulary, folds, prices
        for code in range(PLANE):
            self.ids[code] = self._look_up(code)

    cdef inline int32_t _look_up(self, uint32_t code) noexcept nogil:
        cdef int32_t token = find_key(&self.vocabulary.table, &code, 1)
        return token if EOS < token < self.store.size else UNK

    cdef inline double _priced(self, int32_t token, double logprob) noexcept nogil:
        """Return the cost of a token in its context, with some of its rarity forgiven."""
        cdef double alone = min(-value_at(&self.store.levels[0].logprob, token), self.prices.unknown)
        cdef double cost = -logprob - self.prices.rarity * (alone - self.prices.typical)
        return min(max(cost, self.prices.least), self.prices.unknown)

    cdef int _line(self, const Text* text, const Unit* units, int n, Buffer* scratch, Totals* totals) except -1 nogil:
        cdef double* logprobs = <double*>reserve(scratch, (<size_t>n + 2) * (8 + 4 + 1))
        cdef int32_t* ids = <int32_t*>(logprobs + n + 2)
        cdef uint8_t* history = <uint8_t*>(ids + n + 2)
        cdef int i, at, kind, size, strange
        cdef uint32_t code
        cdef uint64_t name
        ids[0], history[0] = BOS, 0
        for i in range(1, n + 1):
            code = units[i - 1].symbol if self.folds else code_at(text, units[i - 1].start)
            ids[i], history[i] = self.ids[code] if code < PLANE else self._look_up(code), min(i, <int>MAX_ORDER)
        ids[n + 1], history[n + 1] = EOS, min(n + 1, <int>MAX_ORDER)
        self.store.score(ids, history, n + 2, logprobs, NULL)
        totals.cost += self._priced(EOS, logprobs[n + 1])
        totals.counted += 1

        for i in range(n):
            size, strange, name = units[i].end - units[i].start, 0, units[i].symbol
            if units[i].flags & IS_HAN or entry_of(&self.scanner.table, code_at(text, units[i].start)) & 0xFF == HAN:
                totals.han += 1
                strange = ids[i + 1] == UNK
            else:
                totals.other += size
                for at in range(units[i].start, units[i].end):
                    code = code_at(text, at)
                    kind = entry_of(&self.scanner.table, code) & 0xFF
                    if folded(&self.scanner.table, code) > 0x7F or code < 0x20:
                        strange += kind == LETTER or kind == SYLLABLE or ids[i + 1] == UNK
                    if units[i].symbol == ALPHABETIC:  # words differ, while numbers repeat one another
                        name = child_name(name, code)
            totals.cost += strange * self.prices.unknown if strange else self._priced(ids[i + 1], logprobs[i + 1])
            totals.counted += max(strange, 1)
            totals.characters += size
            _note(totals, name)
        return 0

    cdef double _cost(self, const Text* text, Buffer* units, Buffer* scratch) except? -1 nogil:
        cdef Totals totals
        cdef int position = 0, heeded = 0, n
        memset(&totals, 0, sizeof(totals))
        while position < text.length:
            n = self.scanner.line(text, &position, units)
            if n:
                self._line(text, <Unit*>units.data, n, scratch, &totals)
            if position - heeded > STRETCH:
                heeded = position
                with gil:
                    PyErr_CheckSignals()
        if not totals.units:
            return self.prices.foreign
        cdef double cost = totals.cost / totals.counted
        cdef double excess = max(totals.other - self.prices.allowance * totals.han, 0.0) / totals.characters
        cost += excess * max(self.prices.foreign - cost, 0.0)
        excess = max(<double>totals.repeated / totals.units - self.prices.repeats, 0.0) / (1 - self.prices.repeats)
        return cost + excess * max(self.prices.unknown - cost, 0.0)

    def __call__(self, tuple strings not None):
        cdef Py_ssize_t i, count = len(strings)
        cdef Buffer units = Buffer(NULL, 0), scratch = Buffer(NULL, 0), inputs = Buffer(NULL, 0)
        cdef Text* texts = <Text*>reserve(&inputs, count * (sizeof(Text) + sizeof(double)))
        cdef double* costs = <double*>(texts + count)
        try:
            for i in range(count):
                texts[i] = text_of(strings[i])
            with nogil:
                for i in range(count):
                    costs[i] = self._cost(&texts[i], &units, &scratch)
            return [10.0 ** costs[i] for i in range(count)]
        finally:
            free(units.data)
            free(scratch.data)
            free(inputs.data)
