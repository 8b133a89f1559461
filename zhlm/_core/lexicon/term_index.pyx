"""Inverted indexes of a list of terms by their sounds: one to look a query up, and one to scan running text."""

cimport cython
from cpython.tuple cimport PyTuple_GET_ITEM
from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t

from zhlm._core.base.buffers cimport Text, code_at, prefetch, text_of
from zhlm._core.base.trie cimport child_name
from zhlm._core.lexicon.sounds cimport UNLIKE, Sounds

import numpy as np

cdef enum:
    LONGEST = 1000  # characters in a term or a query
    MOST_KEYS = 12 * (LONGEST + 2)
    KEYED = 2  # readings of a character that make keys
    SHORT = 4  # a term of up to this length has no room for two anchors and a character between them
    AHEAD = 8  # terms that are fetched from memory before their turn
    EDGE = 1023  # the sound before a term and after it

cdef enum:  # kinds of key
    WHOLE, PAIR, INITIALS, FRONT, BACK, ENDS


cdef struct Keys:
    int count
    uint32_t names[MOST_KEYS]


cdef inline void _add(Keys* keys, int kind, uint32_t a, uint32_t b, uint32_t c) noexcept nogil:
    """Add a key, unless one of its sounds is none."""
    if a and b and c:
        keys.names[keys.count] = child_name(child_name(kind, a), <uint64_t>b * 2053 + c) >> 32
        keys.count += 1


cdef inline uint32_t _sound(Sounds sounds, const Text* text, int i, int k, bint initial) noexcept nogil:
    """Return the kth sound of text[i], or 0 if it has none or repeats the first."""
    if not 0 <= i < text.length:
        return 0 if k else EDGE
    cdef uint32_t code = code_at(text, i), sound = sounds.sound(code, k, initial)
    return 0 if k and sound == sounds.sound(code, 0, initial) else sound


cdef void _add_pairs(Keys* keys, Sounds sounds, const Text* text, int kind, int i) noexcept nogil:
    """Add a key for each way to read text[i] and text[i + 1], in either order unless one is an edge."""
    cdef uint32_t a, b
    cdef int k
    for k in range(KEYED * KEYED):
        a, b = _sound(sounds, text, i, k // KEYED, False), _sound(sounds, text, i + 1, k % KEYED, False)
        _add(keys, kind, min(a, b), max(a, b), 1 + (a == EDGE))


cdef inline void _add_whole(Keys* keys, const Text* text, int start, int end) noexcept nogil:
    cdef uint64_t name = 0
    cdef int i
    for i in range(start, end):
        name = child_name(name, code_at(text, i))
    _add(keys, WHOLE, name >> 32 | 1, 1, 1)


cdef void _add_grams(Keys* keys, Sounds sounds, const Text* text, bint initials) noexcept nogil:
    """Add the keys for look-up: the whole text, each two sounds in a row, and perhaps each three initials."""
    cdef int i, k
    _add_whole(keys, text, 0, text.length)
    for i in range(-1, text.length):
        _add_pairs(keys, sounds, text, PAIR, i)
        for k in range(8 if initials and i < text.length - 1 else 0):
            _add(
                keys, INITIALS, _sound(sounds, text, i, k & 1, True),
                _sound(sounds, text, i + 1, k >> 1 & 1, True), _sound(sounds, text, i + 2, k >> 2, True),
            )


@cython.final
cdef class Postings:
    """The terms of each key's bucket, which are terms[starts[bucket] : starts[bucket + 1]].

    It is built by a counting sort: `add` each term's keys, `allot`, and `add` them again, the last term first.
    """

    cdef uint32_t mask
    cdef bint allotted
    cdef uint32_t[::1] starts
    cdef int32_t[::1] terms

    def __cinit__(self, Py_ssize_t keys):
        self.mask = (1 << min(max(int(keys).bit_length(), 16), 23)) - 1
        self.starts = np.zeros(self.mask + 2, np.uint32)

    cdef void add(self, const Keys* keys, int term) noexcept nogil:
        cdef uint32_t bucket
        cdef int k
        for k in range(keys.count):
            bucket = keys.names[k] & self.mask
            self.starts[bucket] += -1 if self.allotted else 1
            if self.allotted:
                self.terms[self.starts[bucket]] = term

    cdef int allot(self) except -1:
        self.starts = np.cumsum(self.starts, dtype=np.uint32)
        self.terms, self.allotted = np.empty(self.starts[self.mask + 1], np.int32), True
        return 0

    cdef inline uint32_t size(self, uint32_t name) noexcept nogil:
        return self.starts[(name & self.mask) + 1] - self.starts[name & self.mask]


@cython.final
cdef class Grams:
    cdef Sounds sounds
    cdef Postings postings

    def __cinit__(self, Sounds sounds not None, terms):
        cdef Keys keys
        cdef int number, filling
        terms = tuple(terms)
        self.sounds, self.postings = sounds, Postings(4 * sum(map(len, terms)))
        for filling in range(2):
            for number in reversed(range(len(terms))):
                self._keys(terms[number], True, &keys)
                self.postings.add(&keys, number)
            if not filling:
                self.postings.allot()

    cdef int _keys(self, string, bint initials, Keys* keys) except -1:
        cdef Text text = _checked(string)
        keys.count = 0
        _add_grams(keys, self.sounds, &text, initials)
        return 0

    def sharing(self, spellings, bint initials):
        cdef Keys keys
        cdef Postings postings = self.postings
        cdef uint32_t bucket
        cdef int k
        found, terms = {}, np.asarray(postings.terms)
        for spelling in spellings:
            self._keys(spelling, initials, &keys)
            for k in range(keys.count):
                if postings.size(keys.names[k]):
                    bucket = keys.names[k] & postings.mask
                    found[bucket] = terms[postings.starts[bucket] : postings.starts[bucket + 1]]
        return list(found.values())


cdef Text _checked(string) except *:
    if len(string) > LONGEST:
        raise ValueError("the term is too long")
    return text_of(string)


@cython.final
cdef class Anchors:
    """One slip cannot spoil both a pair of sounds in a term's front half and one in its back half. So each term is
    indexed by the rarest pair of each half, and a short one by its first and last characters as well."""

    cdef Sounds sounds
    cdef Postings postings
    cdef tuple terms
    cdef uint16_t[:, ::1] offsets  # of each term's two pairs

    def __cinit__(self, Grams grams not None, terms):
        cdef Keys keys
        cdef Text term
        cdef int number, n, half, at, filling
        self.sounds, self.terms = grams.sounds, tuple(terms)
        self.postings, self.offsets = Postings(16 * len(self.terms)), np.zeros((len(self.terms), 2), np.uint16)
        for filling in range(2):
            for number in reversed(range(len(self.terms))):
                term = _checked(self.terms[number])
                n = term.length
                if not filling and n > 2:
                    self.offsets[number, 0] = _rarest(grams, &term, 0, n // 2 - 1)
                    self.offsets[number, 1] = _rarest(grams, &term, min(n // 2 + 1, n - 2), n - 1)
                keys.count = 0
                if n == 1:
                    _add_whole(&keys, &term, 0, 1)
                for half in range(min(n - 1, 2)):
                    at = self.offsets[number, half]
                    _add_pairs(&keys, self.sounds, &term, FRONT + half, at)
                if 2 < n <= SHORT:
                    _add(&keys, ENDS, code_at(&term, 0) + 1, code_at(&term, n - 1) + 1, n)
                self.postings.add(&keys, number)
            if not filling:
                self.postings.allot()

    def scan(self, string):
        cdef Text text = text_of(string)
        cdef Keys keys
        cdef int i, half, n
        cdef set found = set()
        for i in range(text.length):
            keys.count = 0
            _add_whole(&keys, &text, i, i + 1)
            self._try(&keys, &text, i, -1, found)
            for half in range(2):
                keys.count = 0
                _add_pairs(&keys, self.sounds, &text, FRONT + half, i)
                self._try(&keys, &text, i, half, found)
            keys.count = 0
            for n in range(3, min(<int>SHORT, text.length - i) + 1):
                _add(&keys, ENDS, code_at(&text, i) + 1, code_at(&text, i + n - 1) + 1, n)
            self._try(&keys, &text, i, -1, found)
        return sorted(found)

    cdef int _try(self, const Keys* keys, const Text* text, int at, int half, set found) except -1:
        """Add the spans that fit a term of these keys, whose pair of that half (or whose start, for -1) is at `at`."""
        cdef Postings postings = self.postings
        cdef Text term
        cdef uint32_t bucket, entry, stop
        cdef int k, number, start, end, shift
        for k in range(keys.count):
            bucket = keys.names[k] & postings.mask
            stop = postings.starts[bucket + 1]
            for entry in range(postings.starts[bucket], stop):
                number = postings.terms[min(entry + AHEAD, stop - 1)]
                prefetch(<char*>PyTuple_GET_ITEM(self.terms, number))
                prefetch(<char*>PyTuple_GET_ITEM(self.terms, number) + 64)
                prefetch(&self.offsets[number, 0])
                number = postings.terms[entry]
                term = text_of(self.terms[number])
                for shift in range(-1, 2):
                    start = at - (self.offsets[number, half] if half >= 0 else 0)
                    end = start + term.length
                    start, end = (start - shift, end) if half == 1 else (start, end + shift)
                    if 0 <= start < end <= text.length and _fits(self.sounds, text, start, end, &term):
                        found.add((start, end, number))
        return 0


cdef int _rarest(Grams grams, const Text* term, int first, int stop) noexcept:
    """Return where, from `first` and before `stop`, the pair of sounds starts that the fewest terms have."""
    cdef Keys keys
    cdef uint32_t least = 0xFFFFFFFFU
    cdef int i, best = first
    for i in range(first, stop):
        keys.count = 0
        _add_pairs(&keys, grams.sounds, term, PAIR, i)
        if grams.postings.size(keys.names[0]) < least:
            least, best = grams.postings.size(keys.names[0]), i
    return best


cdef bint _fits(Sounds sounds, const Text* text, int start, int end, const Text* term) noexcept nogil:
    """Return whether text[start:end] is near enough to the term, as `Anchors.scan` says."""
    cdef int m = end - start, n = term.length, shorter = min(m, n), front = 0, back = 0, unlike = 0, i
    while front < shorter and code_at(text, start + front) == code_at(term, front):
        front += 1
    while back < shorter and code_at(text, end - 1 - back) == code_at(term, n - 1 - back):
        back += 1
    if m != n:
        return shorter > 2 and front > 0 and back > 0 and front + back >= shorter
    if front == n or n > 2 and front + back == n - 1:
        return True
    if n > 2 and front + back == n - 2 and code_at(text, start + front) == code_at(term, front + 1):
        if code_at(text, start + front + 1) == code_at(term, front):
            return True
    for i in range(front, n - back):
        unlike += sounds.likeness(code_at(text, start + i), code_at(term, i)) == UNLIKE
        if unlike > (n > SHORT):
            return False
    return n > 1
