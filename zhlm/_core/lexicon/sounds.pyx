"""How characters sound, and how far what was typed is from a term."""

cimport cython
from libc.stdlib cimport free, malloc

from zhlm._core.base.buffers cimport Text, code_at, text_of

cdef extern from "Python.h":
    bint is_alphanumeric "Py_UNICODE_ISALNUM"(Py_UCS4 code) noexcept nogil

cdef enum:  # of each slip, where a wrong Han character is 100 and a wrong letter 50
    WRONG = 100
    WRONG_LETTER = 50
    SIGN = 2  # a space or a punctuation mark, put in or left out
    SAME_SOUND = 25
    NEAR_SOUND = 45
    SPELT = 4  # a character typed as its pinyin
    INITIAL = 12  # as the start of its pinyin
    MISSPELT = 35  # as pinyin with h or g put in or left out, or l for n
    RARE_READING = 3
    NO_START = 40  # all of the term before what was typed
    NO_END = 30  # all of it after


@cython.final
cdef class Sounds:
    def __cinit__(self, const uint16_t[:, ::1] readings, const uint16_t[::1] families, const uint8_t[:, ::1] spellings):
        cdef Py_ssize_t i, k, syllables = families.shape[0]
        cdef bint bad = readings.shape[1] != READINGS or spellings.shape[1] != SPELLING
        bad |= spellings.shape[0] != syllables
        for i in range(0 if bad else readings.shape[0]):
            for k in range(READINGS):
                bad |= readings[i, k] >= syllables
        for i in range(0 if bad else syllables):
            bad |= spellings[i, SPELLING - 1] != 0
        if bad:
            raise ValueError("the tables of sounds do not fit each other")
        self.readings, self.families, self.spellings = readings, families, spellings

    cdef uint32_t sound(self, uint32_t code, int k, bint initial) noexcept nogil:
        """Return the family of the character's kth reading, or the sound of its first letter; 0 if it has no kth."""
        cdef int syllable = self.syllable(code, k)
        if not syllable:
            return 0 if k else UNREAD + code
        return UNREAD + self.spellings[syllable, 0] if initial else self.families[syllable]

    cdef Likeness likeness(self, uint32_t a, uint32_t b) noexcept nogil:
        cdef Likeness best = UNLIKE
        cdef int i, j, one, other
        if a == b:
            return SAME
        for i in range(READINGS):
            one = self.syllable(a, i)
            for j in range(READINGS if one else 0):
                other = self.syllable(b, j)
                if not other:
                    break
                if one == other and (i == 0 or j == 0):
                    return HOMOPHONE
                if self.families[one] == self.families[other] and i + j < 3:
                    best = NEAR
        return best

    def alike(self, str a, str b):
        return self.likeness(ord(a), ord(b))

    def weight(self, str typed):
        cdef Text text = text_of(typed)
        return sum([_weight(self, code_at(&text, i)) for i in range(text.length)])

    def distances(self, str typed, list terms, int limit):
        cdef Text text = text_of(typed), term
        cdef int longest = max(map(len, terms), default=0)
        cdef int* table = <int*>malloc(sizeof(int) * <size_t>(text.length + 1) * (longest + 1))
        if table == NULL:
            raise MemoryError()
        try:
            found = []
            for word in terms:
                term = text_of(word)
                found.append(_distance(self, &text, &term, limit, table))
            return found
        finally:
            free(table)


cdef inline int _weight(Sounds sounds, uint32_t code) noexcept nogil:
    """Return the cost of getting the character wholly wrong."""
    if c'a' <= code <= c'z':
        return WRONG_LETTER
    if sounds.syllable(code, 0):
        return WRONG
    return SIGN if not is_alphanumeric(code) else WRONG_LETTER if code < 0x2E80 else WRONG


cdef inline void _lower(int* cell, int cost) noexcept nogil:
    cell[0] = min(cell[0], cost)


cdef inline int _replaced(Sounds sounds, uint32_t a, uint32_t b, int wrong) noexcept nogil:
    cdef Likeness likeness = SAME if a == b else sounds.likeness(a, b) if a > 0x7F else UNLIKE
    return 0 if likeness == SAME else SAME_SOUND if likeness == HOMOPHONE else NEAR_SOUND if likeness == NEAR else wrong


cdef int _distance(Sounds sounds, const Text* typed, const Text* term, int limit, int* table) noexcept nogil:
    """Return the least cost, up to `limit`, of the slips that turn the term into what was typed. Takes O(m n).

    table[j][i] is that of term[:j] and typed[:i]. A stray or missing character costs 4/5 of a wrong one, a swap 3/5.
    """
    cdef int m = typed.length, n = term.length, row = m + 1, best = limit, i, j, k, cost, stray, missing, syllable
    cdef uint32_t a, b
    cdef int* cell
    for j in range(n + 1):
        table[j * row] = NO_START if j else 0
        for i in range(1, row):
            table[j * row + i] = limit
    for j in range(n + 1):
        b = code_at(term, j) if j < n else 0
        missing = _weight(sounds, b)
        for i in range(row):
            cell = &table[j * row + i]
            cost = cell[0]
            if cost >= best:
                continue
            if j < n:
                _lower(cell + row, cost + missing * 4 // 5)
            if i == m:
                best = min(best, cost + (NO_END if j < n else 0))
                continue
            a = code_at(typed, i)
            stray = _weight(sounds, a)
            _lower(cell + 1, cost + stray * 4 // 5)
            if j == n:
                continue
            _lower(cell + row + 1, cost + _replaced(sounds, a, b, max(stray, missing)))
            if i + 1 < m and j + 1 < n and a == code_at(term, j + 1) and b == code_at(typed, i + 1):
                _lower(cell + 2 * row + 2, cost + stray * 3 // 5)
            for k in range(READINGS if c'a' <= a <= c'z' else 0):
                syllable = sounds.syllable(b, k)
                if not syllable:
                    break
                _spell(&sounds.spellings[syllable, 0], typed, i, cell + row, cost + RARE_READING * (k > 0))
    return best


cdef void _spell(const uint8_t* letters, const Text* typed, int start, int* cells, int cost) noexcept nogil:
    """Lower cells[k] for each way in which typed[start : start + k] spells the syllable, or its start."""
    cdef int i = start, k = 0
    cdef uint32_t letter, before = 0
    while True:
        letter = code_at(typed, i) if i < typed.length else 0
        if letter and (letter == letters[k] or letter in b'uv' and letters[k] in b'uv'):
            i, k = i + 1, k + 1
        elif k == 0 and (letter == c'l' and letters[0] == c'n' or letter == c'n' and letters[0] == c'l'):
            i, k, cost = i + 1, 1, cost + MISSPELT
        elif _is_optional(before, letters[k]):
            k, cost = k + 1, cost + MISSPELT
        elif _is_optional(before, letter):
            i, cost = i + 1, cost + MISSPELT
        else:
            return
        before = 0 if _is_optional(before, letter) else letters[k - 1]
        _lower(cells + i - start, cost + (INITIAL if letters[k] else SPELT))


cdef inline bint _is_optional(uint32_t before, uint32_t letter) noexcept nogil:
    """Return whether the letter is the h of zh, ch or sh, or the g of ng."""
    return letter == c'h' and before in (c'z', c'c', c's') or letter == c'g' and before == c'n'
