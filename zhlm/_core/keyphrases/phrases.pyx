"""Finds and counts the words and phrases that may be a text's keywords: its runs of content words."""

cimport cython
from libc.stdint cimport uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.base.trie cimport child_name, has_children, home_of
from zhlm._core.tagging.pos cimport ALPHABETIC_WORD, HAN_WORD, LINE_END, NUMERAL, SIGNS, release

cdef enum:
    MAX_CHARACTERS = 40  # in a candidate
    OPENING = 40  # words; a first sentence counts up to here
    WINDOW = 5  # words within which two are linked, as in jieba's TextRank
    ROUNDS = 10

cdef float DAMPING = 0.85
cdef float LEAST_IDF = 1e-3


cdef inline bint _joins(Py_UCS4 sign, const Word* left, const Word* right) noexcept:
    """Return whether the sign makes one term of two words, as in L-谷氨酸, 歼-20 and TCP/IP."""
    if sign == "/":
        return left.shape == right.shape == ALPHABETIC_WORD
    return sign == "-" and (left.shape != right.shape or left.shape == ALPHABETIC_WORD)


@cython.final
cdef class Lists:
    def __cinit__(
        self, PosModel tagger not None, bytes roles not None, Trie stop_words not None, Trie terms not None,
        Trie idfs not None, float usual,
    ):
        if len(roles) != len(tagger.names) or max(roles) > FOREIGN:
            raise ValueError("each tag needs one role")
        self.tagger, self.roles, self.stop_words, self.terms, self.idfs = tagger, roles, stop_words, terms, idfs
        self.usual = usual

    cdef float idf(self, uint64_t name, float otherwise) noexcept:
        cdef int32_t steps = value_of(self.idfs, name)
        return max(otherwise if steps == ABSENT else steps / <float>IDF_STEPS, LEAST_IDF)


@cython.final
cdef class Document:
    def __cinit__(self, list words not None, dict given not None, Lists lists not None, bint textrank):
        self.words, self.lists, self.textrank = list(words), lists, textrank
        lists.tagger.solve(self.words, given, &self.text)
        self.places = <Place*>zeros(self.text.count, sizeof(Place))
        self.cells = <Cell*>zeros(<size_t>self.text.count * MAX_WORDS, sizeof(Cell))
        memset(self.cells, NONE, <size_t>self.text.count * MAX_WORDS * sizeof(Cell))
        self._cast()
        self._attach()
        self._gather()
        if textrank:
            self._rank()

    def __dealloc__(self):
        release(&self.text)
        free(self.places)
        free(self.cells)
        free(self.candidates)

    cdef uint64_t _extended(self, uint64_t name, const Word* word) noexcept:
        cdef int k
        for k in range(word.first_symbol, word.first_symbol + word.length):
            name = child_name(name, self.text.symbols[k])
        return name

    cdef int _role(self, const Word* word) noexcept:
        cdef const uint32_t* spelt = self.text.symbols + word.first_symbol
        cdef int k
        if word.shape == LINE_END or word.length > MAX_CHARACTERS:
            return PUNCTUATION
        if word.shape == SIGNS:
            return DOT if spelt[0] == 0xB7 else QUOTE if <Py_UCS4>spelt[0] in '《》“”「」『』"' else PUNCTUATION
        for k in range(1, word.length if word.shape == ALPHABETIC_WORD else 0):
            if <Py_UCS4>spelt[k] in "@：":  # an address, whose colon is folded
                return PUNCTUATION
        return NUMBER if word.shape == NUMERAL else (<const uint8_t*>self.lists.roles)[word.tag]

    cdef int _ordinal(self, int start) noexcept:
        """Return the end of the words that number a part of a text, as 第三条 and 第 2 章 do, or else `start`."""
        cdef const Word* word = &self.text.words[start]
        cdef int end = start, read = 0, k
        cdef Py_UCS4 symbol
        while word.length and word.shape != LINE_END:
            end += 1
            for k in range(word.length):
                symbol, read = self.text.symbols[word.first_symbol + k], read + 1
                if read > 2 and k == word.length - 1 and symbol in "编篇卷册部分章节段条款项页步课讲题名":
                    return end
                if not (symbol == "第" if read == 1 else symbol in "0123456789.零〇一二三四五六七八九十百千部"):
                    return start
            word += 1
        return start

    cdef void _cast(self) noexcept:
        """Give each word its role and IDF, and find the end of the first sentence."""
        cdef const Word* word
        cdef const Node* node
        cdef uint64_t name
        cdef int i, end, stopped = 0
        for i in range(self.text.count):
            prefetch(home_of(&self.lists.idfs.table, self.text.words[i].name))
        for i in range(self.text.count):
            word = &self.text.words[i]
            name, end = word.name, i + 1
            while self.text.words[end - 1].length and (node := find_node(&self.lists.stop_words.table, name)) != NULL:
                stopped = max(stopped, end) if node.value != ABSENT else stopped  # it may be several words
                name, end = self._extended(name, &self.text.words[end]), end + 1
                if not has_children(node):
                    break
            self.places[i].role, stopped = self._role(word), max(stopped, self._ordinal(i))
            if i < stopped and self.places[i].role >= DOT:
                self.places[i].role = STOP
            if self.places[i].role > DOT:
                self.places[i].idf = self.lists.idf(word.name, self.lists.usual)
            if not self.opening and i > 0 and (word - 1).shape != LINE_END:
                if word.shape == LINE_END or i > OPENING or <Py_UCS4>self.text.symbols[word.first_symbol] in "。！？":
                    self.opening = i

    cdef int _attach(self) except -1:
        """Find the labels, and the hyphens and slashes that lie inside a term."""
        cdef const Word* word
        cdef Place* place
        cdef Py_UCS4 last
        cdef int i
        cdef bint tight
        for i in range(1, self.text.count - 1):
            word, place = &self.text.words[i], &self.places[i]
            if word.shape == HAN_WORD or word.shape == LINE_END or (place - 1).role < DOT:
                continue
            last = self.text.symbols[word.first_symbol + word.length - 1]
            if word.shape == SIGNS:
                if word.length == 1 and (word + 1).index == (word - 1).index + 2 and _joins(last, word - 1, word + 1):
                    place.role, place.idf = DOT, self.lists.usual
            elif word.shape == NUMERAL and last != "%" and (place + 1).role != MEASURE and (place + 1).role != NUMBER:
                tight = word.length > 1 and word.index == (word - 1).index + 1
                if (place - 1).role >= NAME or tight and ((place - 1).role >= VERB or (place - 1).role == DOT):
                    place.role = LABEL
            elif word.shape == ALPHABETIC_WORD and word.length == 1 and NOUN <= (place - 1).role < FOREIGN:
                if (place + 1).role < ADJECTIVE or place.role == STOP and (word + 1).shape == HAN_WORD:
                    place.role = LABEL
            if place.role == LABEL:
                place.idf = self.lists.usual
        return 0

    cdef bint _apart(self, int i) except -1:
        """Return whether white space parts word i from the last. One space by a foreign word or label does not."""
        cdef const Word* word = &self.text.words[i]
        if word.index == (word - 1).index + 1:
            return False
        if ALPHABETIC_WORD not in (word.shape, (word - 1).shape) and self.places[i].role != LABEL:
            return True
        return self.words[word.index - 1] != " "

    cdef bint _stands(self, int start, int end, int length) noexcept:
        """Return whether the words from `start` to `end`, which have that many characters, may be a keyword."""
        cdef int i, first = self.places[start].role, last = self.places[end].role
        if first == DOT or SUFFIX <= first <= LABEL or DOT <= last <= ADVERB:
            return False
        if length == 1:
            return NOUN <= first < FOREIGN
        for i in range(start, end + 1):
            if self.places[i].role >= ADJECTIVE and (self.places[i].role != FOREIGN or self.text.words[i].length > 1):
                return True
        return False

    cdef int _gather(self) except -1:
        """Count the runs of content words. The last are taken first, so that each list of cells is in order."""
        cdef int start, end, length, cell, run = 0
        cdef uint64_t name, slot, most = 0, mask = 15
        cdef Candidate* candidate
        cdef const Word* word
        for start in range(self.text.count):
            run = min(run + 1, <int>MAX_WORDS) if self.places[start].role >= DOT else 0
            most += run
        while mask < 3 * most // 2:
            mask = 2 * mask + 1
        self.candidates = <Candidate*>zeros(most, sizeof(Candidate))
        cdef int32_t* index = <int32_t*>zeros(mask + 1, sizeof(int32_t))  # by name: the candidate plus one, or 0
        try:
            for start in range(self.text.count - 1, -1, -1):
                name, length = 0, 0
                for end in range(start, start + MAX_WORDS):
                    word = &self.text.words[end]
                    length += word.length
                    if self.places[end].role < DOT or length > MAX_CHARACTERS or end > start and self._apart(end):
                        break
                    name = self._extended(name, word) if end > start else word.name
                    slot = name & mask
                    while index[slot] and self.candidates[index[slot] - 1].name != name:
                        slot = (slot + 1) & mask
                    if not index[slot]:
                        self.candidates[self.count] = Candidate(name, NONE, NONE, 0, 0, 0, 0, 0, 0, 0)
                        self.count = index[slot] = self.count + 1
                        prefetch(home_of(&self.lists.idfs.table, name))
                        prefetch(home_of(&self.lists.terms.table, name))
                    candidate, cell = &self.candidates[index[slot] - 1], start * MAX_WORDS + end - start
                    self.cells[cell] = Cell(index[slot] - 1, candidate.first)
                    candidate.first, candidate.count = cell, candidate.count + 1
                    candidate.model = cell if self._stands(start, end, length) else candidate.model
        finally:
            free(index)
        for start in range(self.text.count):
            for cell in range(start * MAX_WORDS + 1, (start + 1) * MAX_WORDS):
                if self.cells[cell].candidate == NONE:
                    break
                run = candidate_at(self, cell).count
                candidate = candidate_at(self, cell - 1)  # the run without its last word
                candidate.right_bound = max(candidate.right_bound, run)
                candidate = candidate_at(self, cell + MAX_WORDS - 1)  # and without its first
                candidate.left_bound = max(candidate.left_bound, run)
        return 0

    cdef void _rank(self) noexcept:
        """Run TextRank (Mihalcea and Tarau, 2004) on the content words, linked where they stand near each other."""
        cdef int round, i, j
        cdef Candidate* a
        cdef Candidate* b
        for round in range(ROUNDS + 1):  # the first counts the links
            for i in range(self.text.count):
                if self.places[i].role < ADJECTIVE:
                    continue
                a = candidate_at(self, i * MAX_WORDS)
                for j in range(i + 1, min(i + WINDOW, self.text.count)):
                    if self.places[j].role < ADJECTIVE:
                        continue
                    b = candidate_at(self, j * MAX_WORDS)
                    if round:
                        a.incoming += b.rank / b.links
                        b.incoming += a.rank / a.links
                    else:
                        a.links += 1
                        b.links += 1
            for i in range(self.count):
                a = &self.candidates[i]
                a.rank, a.incoming = 1 - DAMPING + DAMPING * a.incoming if round else 1, 0
