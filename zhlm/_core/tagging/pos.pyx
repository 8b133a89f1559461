"""Parts of speech for a list of words, left to right in one pass.

A lexicon offers each word a choice of tags; an unknown word gets the choice of its shape. Where there is more than
one, a log-linear model picks. The weight of (feature, tag) lies at the feature's hashed slot plus the tag, so a
feature costs one cache line.
"""

cimport cython
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdlib cimport free
from libc.string cimport memset

from zhlm._core.base.buffers cimport Text, code_at, prefetch, reserve, text_of
from zhlm._core.base.trie cimport ABSENT, child_name, find_key, home_of, slot_of
from zhlm._core.base.units cimport DIGIT, HAN, LETTER, NEWLINE, SPACE, Characters, entry_of

cdef extern from *:
    """
    #include <structmember.h>
    #define zhlm_slot_offset(descriptor) (((PyMemberDescrObject*)(descriptor))->d_member->offset)
    #define zhlm_is_slot(descriptor) \\
        (Py_IS_TYPE(descriptor, &PyMemberDescr_Type) \\
         && ((PyMemberDescrObject*)(descriptor))->d_member->type == T_OBJECT_EX)
    """
    Py_ssize_t slot_offset "zhlm_slot_offset"(object descriptor)
    bint is_slot "zhlm_is_slot"(object descriptor)
    object PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t items)
    bint PyObject_GC_IsTracked(object)
    void PyObject_GC_UnTrack(void*)

cdef enum:
    BLANK = -1  # the shape of white space within a line
    INNER_CHARACTERS = 8  # of an unknown word, that are features


cdef void release(Sentences* sentences) noexcept nogil:
    free(sentences.word_buffer.data)
    free(sentences.symbol_buffer.data)


cdef inline int _spell(const Characters* table, const Text* text, uint32_t* symbols) noexcept nogil:
    """Write the word folded and in lower case, and return its shape."""
    cdef uint32_t code, entry, kinds = 0
    cdef int i
    for i in range(text.length):
        code = code_at(text, i)
        entry = entry_of(table, code)
        kinds |= 1 << (entry & 31)
        code = entry >> 8 if entry >> 8 else code
        symbols[i] = code + 32 if c"A" <= code <= c"Z" else code
    if kinds & 1 << HAN:
        return LETTERS_AND_HAN if kinds & 1 << LETTER else DIGITS_AND_HAN if kinds & 1 << DIGIT else HAN_WORD
    if kinds & (1 << LETTER | 1 << DIGIT):
        return ALPHABETIC_WORD if kinds & 1 << LETTER else NUMERAL
    return LINE_END if kinds & 1 << NEWLINE else SIGNS if kinds & ~(1 << SPACE) else BLANK


def spelling(Scanner scanner not None, word):
    cdef Text text = text_of(word)
    cdef Buffer buffer = Buffer(NULL, 0)
    cdef uint32_t* symbols = <uint32_t*>reserve(&buffer, text.length * sizeof(uint32_t))
    try:
        shape = _spell(&scanner.table, &text, symbols)
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, symbols, text.length), shape if shape != BLANK else SIGNS
    finally:
        free(buffer.data)


cdef inline uint64_t _identity(const Word* word) noexcept nogil:
    """Return what stands for a word in features. One number or foreign word is as good as another."""
    return word.name if word.known or word.shape == HAN_WORD else word.shape


cdef inline uint64_t _pair(uint64_t a, uint64_t b) noexcept nogil:
    return a * 0xC2B2AE3D27D4EB4FULL + b


cdef inline void _fill(item, Py_ssize_t offset, value) noexcept:
    Py_INCREF(value)
    (<PyObject**>(<char*><PyObject*>item + offset))[0] = <PyObject*>value


@cython.final
cdef class Records:
    """Makes instances of a class with slots, ten times as fast as its __init__ does."""

    cdef type kind
    cdef Py_ssize_t offsets[4]

    def __cinit__(self, type kind not None, *fields):
        if len(fields) not in (2, 4) or len(set(fields)) < len(fields):
            raise TypeError("a record has two fields or four")
        self.kind = kind
        for i, field in enumerate(fields):
            descriptor = getattr(kind, field)
            if not is_slot(descriptor) or not issubclass(kind, descriptor.__objclass__):
                raise TypeError(f"{field} is not a slot")
            self.offsets[i] = slot_offset(descriptor)

    def __call__(self, list words not None, list tags not None):
        cdef Py_ssize_t i, position = 0
        cdef list made = [None] * len(words)
        cdef object start = 0
        if len(tags) != len(words):
            raise ValueError("each word needs one tag")
        for i, (word, tag) in enumerate(zip(words, tags)):
            item = made[i] = PyType_GenericAlloc(<PyTypeObject*>self.kind, 0)
            _fill(item, self.offsets[0], word)
            _fill(item, self.offsets[1], tag)
            if self.offsets[3]:
                position += len(<str?>word)
                _fill(item, self.offsets[2], start)
                start = position
                _fill(item, self.offsets[3], start)
                if PyObject_GC_IsTracked(item):  # a frozen record of strings and numbers is in no cycle
                    PyObject_GC_UnTrack(<void*>item)
        return made


@cython.final
cdef class PosModel:
    def __cinit__(
        self,
        Scanner scanner not None,
        names,
        const unsigned char[::1] words,
        const int32_t[::1] offered,
        const int32_t[::1] starts,
        const uint8_t[::1] choices,
        const int8_t[::1] weights,
        const uint8_t[::1] doubts,
        str blank not None,
    ):
        cdef Py_ssize_t i, count = starts.shape[0] - 1, tags = len(names)
        cdef bint bad = count <= LINE_END or tags > MAX_TAGS or not MAX_TAGS < weights.shape[0] < 1 << 31
        bad |= doubts.shape[0] != tags
        for i in range(count):
            bad |= not 0 <= starts[i] < starts[i + 1] <= choices.shape[0] or starts[i + 1] - starts[i] > MAX_TAGS
        for i in range(choices.shape[0]):
            bad |= choices[i] >= tags
        for i in range(offered.shape[0]):
            bad |= not 0 <= offered[i] < count
        if bad:
            raise ValueError("the tagger's tables are out of range")
        self.scanner, self.names, self.doubts, self.blank = scanner, tuple(map(str, names)), doubts, blank
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.lexicon = Trie.from_packed(words, offered)
        self.starts, self.choices, self.weights, self.slots = starts, choices, weights, weights.shape[0] - MAX_TAGS

    cdef void offer(self, Word* word, int32_t choice) noexcept nogil:
        """Give the word that choice of tags, or for ABSENT that of unknown words like it."""
        word.known = choice != ABSENT
        word.choice = choice if word.known else word.shape
        word.likely = self.choices[self.starts[word.choice]]

    cdef int read(self, list words, Sentences* out) except -1:
        """Spell the words and look them up."""
        cdef Word end = Word(0, 0, 0, -1, LINE_END, LINE_END, NO_TAG, NO_TAG, False)
        cdef Word* word
        cdef Text text
        cdef int i, k, shape, used = 0, count = MARGIN
        out.words = <Word*>reserve(&out.word_buffer, (<size_t>len(words) + 2 * MARGIN) * sizeof(Word))
        for i in range(len(words)):
            text = text_of(words[i])
            if used + text.length >= 1 << 27:
                raise ValueError("the text is too long")
            out.symbols = <uint32_t*>reserve(&out.symbol_buffer, (<size_t>used + text.length) * sizeof(uint32_t))
            shape = _spell(&self.scanner.table, &text, out.symbols + used)
            if shape == BLANK:
                continue
            word = &out.words[count]
            word[0] = end
            count += 1
            if shape != LINE_END:
                word.first_symbol, word.length, word.index, word.shape = used, text.length, i, shape
                for k in range(used, used + text.length):
                    word.name = child_name(word.name, out.symbols[k])
                prefetch(home_of(&self.lexicon.table, word.name))
                used += text.length
        for i in range(MARGIN):
            out.words[i] = out.words[count + i] = end
        out.count = count + MARGIN
        for i in range(MARGIN, count):
            word = &out.words[i]
            if word.shape != LINE_END:
                node = slot_of(&self.lexicon.table, word.name)
                self.offer(word, node.value if node.low else ABSENT)
        return 0

    cdef int features(self, const Word* word, const uint32_t* symbols, uint32_t* slots) noexcept nogil:
        """Write the slot of each feature of the word, whose left neighbours have their tags. Return their number."""
        cdef const Word* before = word - 1
        cdef const Word* after = word + 1
        cdef const Word* earlier = before if before.shape == LINE_END else word - 2
        cdef const Word* later = after if after.shape == LINE_END else word + 2
        cdef uint64_t own = _identity(word), left = _identity(before), right = _identity(after)
        cdef uint64_t keys[MAX_FEATURES]
        cdef const uint32_t* spelt = symbols + word.first_symbol
        cdef int i, count = 16, size = word.length, part = min(size - 1, 2), brief = min(size, 6)
        keys[0] = word.choice
        keys[1] = _pair(before.tag, word.likely)
        keys[2] = _pair(earlier.tag, before.tag)
        keys[3] = _pair(after.choice, word.likely)
        keys[4] = _pair(after.likely, later.likely)
        keys[5] = _pair(_pair(before.tag, after.likely), word.likely)
        keys[6] = _pair(left, word.known)
        keys[7] = _pair(right, word.known)
        keys[8] = _pair(_identity(earlier), before.tag)
        keys[9] = _pair(_identity(later), after.likely)
        keys[10] = _pair(_pair(before.length, after.length), brief)
        if word.known:
            keys[11] = own
            keys[12] = _pair(own, before.tag)
            keys[13] = _pair(own, after.likely)
            keys[14] = _pair(own, left)
            keys[15] = _pair(own, right)
        else:
            keys[11] = _pair(word.shape, brief)
            keys[12] = _pair(spelt[0], min(size, 4))
            keys[13] = _pair(spelt[size - 1], min(size, 4))
            keys[14] = spelt[0]
            keys[15] = spelt[size - 1]
            keys[16] = _pair(spelt[size - 1 - (size > 1)], spelt[size - 1])
            keys[17] = _pair(spelt[0], spelt[size > 1])
            keys[18] = _pair(_likely(self, spelt, part), brief)  # the tags of the words that it starts and ends with
            keys[19] = _pair(_likely(self, spelt + size - part, part), brief)
            keys[20] = _pair(_likely(self, spelt, 1), _likely(self, spelt + size - 1, 1))
            keys[21] = _pair(_likely(self, spelt, size - 1), brief)
            keys[22] = _pair(size > 1 and spelt[0] == spelt[1], size > 2 and spelt[size - 1] == spelt[size - 2])
            count = 23 + min(size - 1, <int>INNER_CHARACTERS)
            for i in range(23, count):
                keys[i] = spelt[i - 22]
        for i in range(count):
            slots[i] = (child_name(keys[i] * 64, min(i, 23)) >> 32) * self.slots >> 32
        return count

    cdef void decide(self, Sentences* sentences) noexcept nogil:
        """Tag each word that has no tag yet."""
        cdef uint32_t slots[MAX_FEATURES]
        cdef const int8_t* weights
        cdef Word* word
        cdef int i, k, f, count, score, best
        for i in range(MARGIN, sentences.count - MARGIN):
            word = &sentences.words[i]
            if word.tag != NO_TAG or word.shape == LINE_END:
                continue
            word.tag = word.likely
            if self.starts[word.choice + 1] - self.starts[word.choice] == 1:
                continue
            count, best = self.features(word, sentences.symbols, slots), -1 << 30
            for k in range(self.starts[word.choice], self.starts[word.choice + 1]):
                weights, score = &self.weights[self.choices[k]], 0 if word.known else -self.doubts[self.choices[k]]
                for f in range(count):
                    score += weights[slots[f]]
                if score > best:
                    word.tag, best = self.choices[k], score

    cdef dict solve(self, list words, dict given, Sentences* out):
        """Tag the words in `out`. Return the tags that the user has given, by the word's index."""
        cdef dict fixed = {}
        cdef Word* word
        cdef int i
        self.read(words, out)
        for i in range(out.count if given else 0):
            word = &out.words[i]
            if word.shape == LINE_END:
                continue
            if tag := given.get(words[word.index]) or given.get(self.scanner.fold(words[word.index])):
                fixed[word.index] = tag
                if tag in self.numbers:  # its neighbours may go by it
                    word.tag = word.likely = self.numbers[tag]
        self.decide(out)
        return fixed

    def tags(self, list words not None, dict given not None):
        cdef Sentences sentences
        cdef list tags = [self.blank] * len(words)
        cdef int i
        memset(&sentences, 0, sizeof(Sentences))
        try:
            fixed = self.solve(words, given, &sentences)
            for i in range(sentences.count):
                if sentences.words[i].shape != LINE_END:
                    tags[sentences.words[i].index] = self.names[sentences.words[i].tag]
        finally:
            release(&sentences)
        for index, tag in fixed.items():
            tags[index] = tag
        return tags


cdef inline int _likely(PosModel model, const uint32_t* symbols, int length) noexcept nogil:
    """Return the commonest tag of the word spelt so, or NO_TAG."""
    cdef int32_t choice = find_key(&model.lexicon.table, symbols, length) if length > 0 else ABSENT
    return NO_TAG if choice == ABSENT else model.choices[model.starts[choice]]
