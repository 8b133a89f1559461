"""Cuts text into units that are never split: grapheme clusters, numbers, alphabetic words, URLs.

Every look-ahead is bounded or consumed, so the time is linear. docs/segmenting.md states the rules.
"""

cimport cython
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdlib cimport free
from libc.string cimport strstr

from zhlm._core.base.buffers cimport code_at, reserve, text_of

cpdef enum:  # the latest revision of the rules
    READ_RADICALS = 3  # differs only in its table of characters

cdef enum:
    LOCAL_PART = 64  # the longest that an e-mail address has before its @
    HOST = 255
    SHORT_SIDE = 4  # letters on each side of the & of an abbreviation
    MEASURE = 6  # letters before the / of a rate
    HEX_ADDRESS = 45
    RUN = 256  # characters that are read in one tight loop
    LONG_LINE = 100000  # units; past this, a line ends after punctuation, and at twice this anywhere

# What a rate may be per, each between spaces. A power may follow.
cdef const char* DENOMINATORS = (
    b" s S ms us ns sec min h H hr d day yr L l mL ml dL dl uL ul m cm mm km kg Kg KG g mg t mol K Hz W kW kWh ha "
)


cdef struct Reader:
    const Text* text
    const Characters* table
    int revision


cdef inline int _class(const Reader* r, int i) noexcept nogil:
    return entry_of(r.table, code_at(r.text, i)) & 0xFF if 0 <= i < r.text.length else CONTROL


cdef inline uint32_t _narrow(const Reader* r, int i) noexcept nogil:
    """Return the code point with full-width ASCII narrowed, or 0 outside the text."""
    cdef uint32_t code = code_at(r.text, i) if 0 <= i < r.text.length else 0
    return code - 0xFEE0 if 0xFF01 <= code <= 0xFF5E else code


cdef inline bint _among(uint32_t code, const char* characters) noexcept nogil:
    while characters[0] and <uint32_t>characters[0] != code:
        characters += 1
    return characters[0] != 0


cdef inline bint _alnum(int kind) noexcept nogil:
    return kind == LETTER or kind == DIGIT


cdef inline bint _attaches(int kind) noexcept nogil:
    return kind == EXTEND or kind == ZWJ


cdef inline int _marks(const Reader* r, int i) noexcept nogil:
    while _attaches(_class(r, i)):
        i += 1
    return i


cdef int _cluster(const Reader* r, int i) noexcept nogil:
    """Return the end of the grapheme cluster at i (Unicode annex 29), or of the run of letters that it starts."""
    cdef int start = i, kind
    while _class(r, i) == PREPEND:
        i += 1
    kind = _class(r, i)
    if kind == CONTROL or kind == NEWLINE:
        return max(i, start + 1)
    i = _marks(r, i + 1 + (kind == REGIONAL and _class(r, i + 1) == REGIONAL))
    while (
        kind == _class(r, i) and (kind == SYLLABLE or kind == PICTURE and _class(r, i - 1) == ZWJ)
        or _alnum(kind) and _alnum(_class(r, i))
    ):
        i = _marks(r, i + 1)
    return i


cdef bint _connects(const Reader* r, int i, bint numeric) noexcept nogil:
    """Return whether the character at i joins the letters or digits on its two sides."""
    cdef uint32_t code = _narrow(r, i)
    cdef int after = _class(r, i + 1)
    if not _alnum(after):
        return False
    if code == c"-" or code == c"_":
        return True
    if code == c".":
        return after == DIGIT or not numeric  # "1.Introduction" is a list item
    if code == c"'" or code == 0x2019:
        return after == LETTER and not numeric
    if after != DIGIT or _class(r, i - 1) != DIGIT:
        return False
    if code_at(r.text, i) == c"," or code == c"," and code_at(r.text, i + 1) > 0xFF00:
        return _class(r, i + 2) == DIGIT and _class(r, i + 3) == DIGIT and _class(r, i + 4) != DIGIT
    return _among(code, b":/") or code == MIDDLE_DOT or code == 0x2236


cdef int _url(const Reader* r, int i, bint wide) noexcept nogil:
    """Return the end of a URL that has reached i, less the punctuation of the sentence around it."""
    cdef int end = i, depth = 0
    cdef uint32_t code
    while i < r.text.length:
        code = _narrow(r, i) if wide else code_at(r.text, i)
        if _alnum(_class(r, i)):
            i = end = _cluster(r, i)
            continue
        depth += _among(code, b"([") - _among(code, b")]")
        if depth < 0 or not _among(code, b"-._~:/?#[]@!$&'()*+,;=%|") or wide and _among(code, b",;"):
            break
        i += 1
        if not _among(code, b".:?!'([,;*|"):
            end = i
    return end


cdef int _email(const Reader* r, int start) noexcept nogil:
    """Return the end of an e-mail address at `start`, or 0."""
    cdef int i = start, end = 0, at
    cdef bint dotted = False
    while i < start + LOCAL_PART and (_alnum(_class(r, i)) or _among(_narrow(r, i), b"._%+-")):
        i += 1
    if _narrow(r, i) != c"@":
        return 0
    at = i
    for i in range(at + 1, at + HOST):
        if _alnum(_class(r, i)):
            end = i if dotted else 0
        elif _among(_narrow(r, i), b".-") and _narrow(r, i - 1) != c"." and i > at + 1:
            dotted |= _narrow(r, i) == c"."
        else:
            break
    return _cluster(r, end) if end else 0


cdef int _hex_address(const Reader* r, int start) noexcept nogil:
    """Return the end of an IPv6 or MAC address at `start`, or 0."""
    cdef int i, end = 0, group = 0, colons = 0
    cdef bint shortened = False
    for i in range(start, start + HEX_ADDRESS):
        if _narrow(r, i) == c":":
            shortened |= group == 0
            colons, group = colons + 1, 0
        elif _among(_narrow(r, i), b"0123456789abcdefABCDEF") and group < 4:
            group += 1
            end = i + 1
        else:
            break
    return end if (colons >= 5 or shortened and group) and not _alnum(_class(r, end)) else 0


cdef inline bint _capital(const Reader* r, int i) noexcept nogil:
    return c"A" <= _narrow(r, i) <= c"Z"


cdef int _letters(const Reader* r, int i, int step) noexcept nogil:
    """Return how many letters stand in a row from i on, or back from it, counting no further than past MEASURE."""
    cdef int count = 0
    while count <= MEASURE and _class(r, i + step * count) == LETTER:
        count += 1
    return count


cdef int _denominator(const Reader* r, int start) noexcept nogil:
    """Return the end of a unit of measure at `start`, such as h or cm3, or 0."""
    cdef char name[MEASURE + 3]
    cdef int i = start
    name[0] = c" "
    while i < start + MEASURE and c"a" <= _narrow(r, i) | 32 <= c"z":
        name[i - start + 1], i = _narrow(r, i), i + 1
    name[i - start + 1], name[i - start + 2] = c" ", 0
    i += _among(_narrow(r, i), b"23") or _narrow(r, i) == 0xB2 or _narrow(r, i) == 0xB3
    return i if strstr(DENOMINATORS, name) != NULL and not _alnum(_class(r, i)) else 0


cdef int _signed(const Reader* r, int start, int end) noexcept nogil:
    """Return the end of a word that goes on past a sign at `end`, as C++, C#, R&D, I/O and km/h do, or 0."""
    cdef uint32_t sign = _narrow(r, end)
    cdef int before = _letters(r, end - 1, -1), after = _letters(r, end + 1, 1), last = 0
    if not before:
        return 0
    if sign == c"+" and _narrow(r, end + 1) == c"+" and _narrow(r, end + 2) != c"+":
        return _cluster(r, end + 2) if _class(r, end + 2) == DIGIT else end + 2
    if sign == c"#" and end - start == 1 and not after:
        return end + 1 if _among(_narrow(r, start), b"ABCDEFGJQcf") else 0
    if sign == c"&" and end - start <= SHORT_SIDE and 0 < after <= SHORT_SIDE:
        return _cluster(r, end + 1) if _capital(r, end - 1) and _capital(r, end + after) else 0
    if sign != c"/" or before > MEASURE or _narrow(r, start - 1) == c"/":
        return 0
    if end - start == 1 and _capital(r, start) and _capital(r, end + 1) and _cluster(r, end + 1) == end + 2:
        return 0 if _among(_narrow(r, end + 2), b"/+#") else end + 2
    while _narrow(r, end) == c"/":
        last = end = _denominator(r, end + 1)
        if not end:
            break
    return last


cdef void _word(const Reader* r, Unit* unit) noexcept nogil:
    """Finish the unit that starts with a letter or digit."""
    cdef int start = unit.start, i = start, end, special = 0, separators = 0, last_dot = -1
    cdef bint numeric = True, wide = code_at(r.text, start) > 0xFF00
    cdef uint32_t code
    while True:
        end = _cluster(r, i)
        for i in range(i, end):
            numeric &= _class(r, i) == DIGIT
        if not _connects(r, end, numeric):
            break
        code = _narrow(r, end)
        separators += 0 if code == c"," else 1 if code == c"." or code == MIDDLE_DOT else 2
        last_dot = end if code == c"." else last_dot
        i = end + 1

    code = _narrow(r, end)
    if code == c":" and _narrow(r, end + 1) == c"/" and _narrow(r, end + 2) == c"/":
        special = _url(r, end, wide)
    elif last_dot >= 0 and (_class(r, last_dot + 1) == LETTER or separators >= 3) and (
        code == c"/" or code == c":" and _class(r, end + 1) == DIGIT
    ):
        special = _url(r, end, wide)  # a host without a scheme, then a path or a port
    elif code < 0x80 and _among(code, b"@%+._-"):
        special = _email(r, start)
    elif code == c":":
        special = _hex_address(r, start)
    if special <= end and code < 0x80 and r.revision >= SIGNED_WORDS and _among(code, b"+#&/"):
        special = _signed(r, start, end)

    if special > end:
        unit.end, unit.symbol = _marks(r, special), ALPHABETIC
    elif numeric and (code == c"%" or code == 0x2030):
        unit.end, unit.symbol = _marks(r, end + 1), PERCENTAGE
    elif numeric and separators > 1:
        unit.end, unit.symbol = end, NUMERIC_CODE
    elif numeric:
        unit.end, unit.flags = end, JOINS
        unit.symbol = SMALL_NUMBER if end - start <= 2 else YEAR if end - start == 4 and not separators else NUMBER
    elif end - start == 1:
        code = _narrow(r, start)
        unit.end, unit.symbol = end, code - 32 if c"a" <= code <= c"z" else code
    else:
        unit.end, unit.symbol = end, ALPHABETIC


cdef inline int _simple_run(
    const Characters* table, const uint16_t* codes, int start, int most, Unit* units
) noexcept nogil:
    """Read up to `most` Han characters and signs that are each a unit, and return how many. Most text is such."""
    cdef Characters own = table[0]  # which no store to `units` can change
    cdef int[4] flags = [0, IS_HAN | JOINS, VERBATIM, IS_HAN | JOINS | VERBATIM]
    cdef uint32_t entry, symbol
    cdef Py_ssize_t i = start, end = start + most
    while i < end:
        entry = entry_of(&own, codes[i])
        symbol = entry >> 8 if entry >> 8 else codes[i]
        if entry & 0xFF > HAN or symbol == MIDDLE_DOT:
            break
        units[0] = Unit(i, i + 1, symbol, flags[(entry & HAN) + 2 * (entry <= HAN)])
        units, i = units + 1, i + 1
    return i - start - (i > start and _attaches(entry_of(&own, codes[i]) & 0xFF))


@cython.final
cdef class Scanner:
    def __cinit__(self, const uint16_t[::1] blocks, const uint32_t[::1] entries, int revision):
        cdef Py_ssize_t i
        cdef bint bad = blocks.shape[0] != 0x1100
        for i in range(blocks.shape[0]):
            bad |= (blocks[i] + 1) * 256 > entries.shape[0]
        for i in range(entries.shape[0]):
            bad |= entries[i] >> 8 > 0x10FFFF
        if bad:
            raise ValueError("the character table is out of range")
        if not PLAIN_WORDS <= revision <= READ_RADICALS:
            raise ValueError(f"revision {revision} of the units is unknown")
        self._arrays, self.revision = (blocks, entries), revision
        self.table = Characters(&blocks[0], &entries[0])

    cdef int line(self, const Text* text, int* position, Buffer* units) except -1 nogil:
        """Put the units of the next line that has any in `units`, and return their number."""
        cdef Reader reader = Reader(text, &self.table, self.revision)
        cdef int i = position[0], count = 0, kind, run, spaced = 0
        cdef uint32_t code, entry
        cdef Unit* unit = NULL
        while i < text.length:
            if count >= LONG_LINE and (count == 2 * LONG_LINE or not unit.flags & JOINS):  # bounds the lattice's memory
                break
            if text.kind == 2 and not spaced and count < LONG_LINE:
                run = min(text.length - 1 - i, min(LONG_LINE - count, <int>RUN))
                unit = <Unit*>reserve(units, (<size_t>count + run + 1) * sizeof(Unit)) + count
                run = _simple_run(&self.table, <const uint16_t*>text.data, i, run, unit)
                i, count, unit = i + run, count + run, unit + run - 1
                if count == LONG_LINE and not unit.flags & JOINS:
                    break
            code = code_at(text, i)
            entry = entry_of(&self.table, code)
            kind = entry & 0xFF
            if kind == NEWLINE and count:
                break
            if kind == SPACE or kind == NEWLINE:
                i, spaced = _marks(&reader, i + 1) if kind == SPACE else i + 1, AFTER_SPACE
                continue
            unit = <Unit*>reserve(units, (<size_t>count + 1) * sizeof(Unit)) + count
            unit[0] = Unit(i, i + 1, entry >> 8 if entry >> 8 else code, 0)
            if kind == HAN and not _attaches(_class(&reader, i + 1)):
                unit.flags = IS_HAN | JOINS
            elif _alnum(kind):
                _word(&reader, unit)
            else:
                unit.end = _cluster(&reader, i)
                unit.flags = JOINS if kind == HAN or unit.symbol == MIDDLE_DOT else 0
                unit.symbol = ALPHABETIC if kind == SYLLABLE else unit.symbol
            unit.flags |= spaced | (VERBATIM if unit.symbol == code and unit.end == i + 1 else 0)
            i, count, spaced = unit.end, count + 1, 0
        position[0] = i
        return count

    def symbols(self, string):
        cdef Text text = text_of(string)
        cdef Buffer units = Buffer(NULL, 0), out = Buffer(NULL, 0)
        cdef int position = 0, size = 0, i
        cdef uint32_t* symbols = <uint32_t*>reserve(&out, <size_t>text.length * sizeof(uint32_t))
        try:
            while position < text.length:
                for i in range(self.line(&text, &position, &units)):
                    symbols[size] = (<Unit*>units.data)[i].symbol
                    size += 1
            return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, symbols, size)
        finally:
            free(units.data)
            free(out.data)

    def spans(self, string):
        cdef Text text = text_of(string)
        cdef Buffer units = Buffer(NULL, 0)
        cdef int position = 0, i
        found = []
        try:
            while position < text.length:
                for i in range(self.line(&text, &position, &units)):
                    found.append(((<Unit*>units.data)[i].start, (<Unit*>units.data)[i].end))
            return found
        finally:
            free(units.data)

    def fold(self, string):
        cdef Text text = text_of(string)
        cdef Buffer out = Buffer(NULL, 0)
        cdef uint32_t* codes = <uint32_t*>reserve(&out, <size_t>text.length * sizeof(uint32_t))
        cdef int i
        try:
            for i in range(text.length):
                codes[i] = folded(&self.table, code_at(&text, i))
            return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, codes, text.length)
        finally:
            free(out.data)
