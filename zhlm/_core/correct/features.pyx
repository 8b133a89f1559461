"""What the ranker knows about a candidate edit. A change here needs the ranker retrained. Logs are base 10."""

cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.segment.lattice cimport BEAM, Edge
from zhlm._core.correct.prior cimport COST_STEPS
from zhlm._core.lm.store cimport BOS, UNK
from zhlm._core.base.trie cimport Node, child_name, find_key, find_node, home_of
from zhlm._core.base.units cimport IS_HAN, JOINS, Unit

cdef enum:  # columns of `characters`
    FREQUENCY, SURNAME, GIVEN_NAME, FOREIGN_NAME, ERROR_RATE, GROUP, CHARACTER_COLUMNS

cdef enum:
    ENTRY_COLUMNS = 8
    SIDE = 7  # units of context in a window
    WINDOW = 2 * SIDE + 2
    LEXICON_SIDE = 4
    NEARBY = 8
    ECHO = 100  # how far to look for the same pair of characters
    TOPIC_SIDE = 40  # units on each side that give the topic
    WORD_FEATURES = 13
    NONE = -20  # stands for a score that does not exist


cdef struct Window:  # the text around a candidate, as written or as edited; the candidate is [start:end]
    int32_t ids[WINDOW]
    Unit units[WINDOW]
    int n, start, end


cdef void _window(
    const Piece* piece, const Candidate* candidate, const uint32_t* symbols, bint edited, int side, Window* window
) noexcept nogil:
    cdef int i, n = 0
    for i in range(max(candidate.start - side, 1), candidate.start):
        window.ids[n], window.units[n], n = piece.ids[i], piece.units[i - 1], n + 1
    window.start, window.end = n, n + (candidate.size if edited else candidate.end - candidate.start)
    for i in range(candidate.size if edited else 0):
        window.ids[n], window.units[n] = candidate.ids[i], Unit(0, 0, symbols[candidate.ids[i]], IS_HAN | JOINS)
        n += 1
    for i in range(candidate.end if edited else candidate.start, min(candidate.end + side, piece.n)):
        window.ids[n], window.units[n], n = piece.ids[i], piece.units[i - 1], n + 1
    window.n = n


cdef inline float* _put(float* out, float value) noexcept nogil:
    out[0] = value
    return out + 1


cdef float* _ngrams(const Piece* piece, const Candidate* candidate, float* out) noexcept nogil:
    """12 features: the character model's view of both versions, and of the text nearby."""
    cdef int i, low = max(candidate.start - NEARBY, 1), high = min(candidate.end + NEARBY, piece.n)
    cdef float total = 0
    for i in range(3):
        out = _put(_put(out, candidate.logprobs[i]), candidate.lengths[i])
    for i in range(candidate.start, candidate.start + 2):
        out = _put(_put(out, piece.logprobs[i] if i < piece.n else 0), piece.lengths[i] if i < piece.n else 0)
    for i in range(low, high):
        total += piece.logprobs[i] if i < candidate.start or i > candidate.end else 0
    return _put(_put(out, piece.logprobs[candidate.start - 1]), total / max(high - low - 2, 1))


cdef float* _rivals(const Piece* piece, int index, float* out) noexcept nogil:
    """3 features: the lead over the best other edit here and nearby, and how many there are here."""
    cdef const Candidate* candidate = &piece.candidates[index]
    cdef const Candidate* other
    cdef float here = NONE, near = NONE, own = candidate.gain + candidate.channel
    cdef int i = index, count = 0
    while i and piece.candidates[i - 1].start >= candidate.start - 2:
        i -= 1
    while i < piece.count and piece.candidates[i].start <= candidate.start + 2:
        other = &piece.candidates[i]
        if i != index and other.start == candidate.start:
            here, count = max(here, other.gain + other.channel), count + 1
        elif i != index:
            near = max(near, other.gain + other.channel)
        i += 1
    return _put(_put(_put(out, own - here), own - near), count)


cdef float* _echoes(const Piece* piece, const Candidate* candidate, float* out) noexcept nogil:
    """4 features: how often the writer uses either version again, in a pair of characters and alone."""
    cdef const int32_t* ids = &piece.ids[0]
    cdef int start = candidate.start, end = candidate.end, i, old = 0, new = 0, old_alone = 0, new_alone = 0
    cdef int32_t left = ids[start - 1], right = ids[end] if end < piece.n else BOS
    cdef int32_t first = candidate.ids[0] if candidate.size else right
    cdef int32_t last = candidate.ids[candidate.size - 1] if candidate.size else left
    for i in range(max(start - ECHO, 1), min(end + ECHO, piece.n)):
        if i < start or i > end:
            old += (ids[i - 1] == left) & (ids[i] == ids[start]) | (ids[i - 1] == ids[end - 1]) & (ids[i] == right)
            new += (ids[i - 1] == left) & (ids[i] == first) | (ids[i - 1] == last) & (ids[i] == right)
            old_alone, new_alone = old_alone + (ids[i] == ids[start]), new_alone + (ids[i] == first)
    return _put(_put(_put(_put(out, min(old, 2)), min(new, 2)), min(old_alone, 2)), min(new_alone, 2))


@cython.final
cdef class Features:
    def __cinit__(
        self, Prior prior not None, Lattice lattice not None, Vectors vectors not None, Trie lexicon not None,
        Trie memory not None, word_costs, word_classes, characters, entries,
    ):
        self.prior, self.lattice, self.vectors, self.lexicon, self.memory = prior, lattice, vectors, lexicon, memory
        self.word_costs, self.word_classes, self.characters, self.entries = word_costs, word_classes, characters, entries
        if (
            characters.shape != (prior.general.size, CHARACTER_COLUMNS)
            or self.entries.shape[1] != ENTRY_COLUMNS or len(word_costs) != len(word_classes)
        ):
            raise ValueError("a feature table has the wrong shape")

    cdef int remembered(self, const Piece* piece, const Candidate* candidate) noexcept nogil:
        """Return the sum of what `memory` holds for this error with its left neighbour and with its right one."""
        cdef uint32_t key[4]
        if candidate.entry < 0:
            return 0
        key[0], key[1], key[2] = piece.ids[candidate.start - 1], piece.ids[candidate.start], candidate.ids[0]
        key[3] = piece.ids[candidate.end] if candidate.end < piece.n else UNK
        return max(find_key(&self.memory.table, key, 3), 0) + max(find_key(&self.memory.table, key + 1, 3), 0)

    cdef float* _characters(self, const Piece* piece, const Candidate* candidate, float* out) noexcept nogil:
        """25 features: the two characters, signs of a name, and the same error in the training pairs."""
        cdef int i = candidate.start, k
        cdef int32_t wrong = piece.ids[i], right = candidate.ids[0] if candidate.size else UNK
        cdef int32_t left = piece.ids[i - 1], following = piece.ids[candidate.end] if candidate.end < piece.n else UNK
        for k in range(CHARACTER_COLUMNS):
            out = _put(out, self.characters[wrong, k])
        out = _put(_put(out, self.characters[right, FREQUENCY]), self.characters[right, GROUP])
        out = _put(_put(out, self.characters[left, GROUP]), self.characters[following, GROUP])
        out = _put(out, self.characters[left, SURNAME] + self.characters[wrong, GIVEN_NAME])
        out = _put(out, self.characters[wrong, SURNAME] + self.characters[following, GIVEN_NAME])
        out = _put(
            out,
            self.characters[piece.ids[max(i - 2, 0)], SURNAME]
            + self.characters[left, GIVEN_NAME] + self.characters[wrong, GIVEN_NAME],
        )
        out = _put(out, max(self.characters[left, FOREIGN_NAME], self.characters[following, FOREIGN_NAME]))
        for k in range(ENTRY_COLUMNS):
            out = _put(out, self.entries[candidate.entry, k] if candidate.entry >= 0 else NONE)
        out = _put(out, self.remembered(piece, candidate) & 0xFF)
        return _put(_put(out, min(i, 3)), min(piece.n - candidate.end, 3))

    cdef float* _lexicon(self, const Piece* piece, const Candidate* candidate, bint edited, float* out) noexcept nogil:
        """7 features: the window's best unigram score, the words over the candidate, and the classes beside it."""
        cdef Window window
        cdef float best[WINDOW + 1]
        cdef float logprob, likeliest = NONE, longest_logprob = NONE
        cdef int start, i, longest = 0, word_class = 0, before = -1, after = 0
        cdef uint64_t name
        cdef const Node* node
        _window(piece, candidate, &self.prior.symbols[0], edited, LEXICON_SIDE, &window)
        for i in range(window.n + 1):
            best[i] = -8 * i
        for start in range(window.n - 1):
            name = child_name(0, window.units[start].symbol)
            for i in range(start + 1, min(start + 3, window.n)):
                name = child_name(name, window.units[i].symbol)
                prefetch(home_of(&self.lexicon.table, name))
        for start in range(window.n):
            name, best[start + 1] = 0, max(best[start + 1], best[start] - 8)
            for i in range(start, window.n):
                name = child_name(name, window.units[i].symbol)
                node = find_node(&self.lexicon.table, name)
                if node == NULL:
                    break
                if not 0 <= node.value < self.word_costs.shape[0]:
                    continue
                logprob = self.word_costs[node.value] * (-1.0 / COST_STEPS)
                best[i + 1] = max(best[i + 1], best[start] + logprob)
                if i > start and start < window.end and i >= window.start:
                    likeliest = max(likeliest, logprob)
                    if i - start + 1 > longest:
                        longest, longest_logprob, word_class = i - start + 1, logprob, self.word_classes[node.value]
                before = self.word_classes[node.value] if before < 0 and i + 1 == window.start else before
                after = self.word_classes[node.value] if start == window.end else after
        out = _put(_put(_put(_put(out, best[window.n]), likeliest), longest), longest_logprob)
        return _put(_put(_put(out, word_class), before), after)

    cdef void quick(self, const Piece* piece, int index, float* out) noexcept nogil:
        """Write the first QUICK_FEATURES."""
        cdef const Candidate* candidate = &piece.candidates[index]
        out = _put(_put(_put(out, candidate.gain + candidate.channel), candidate.gain), candidate.channel)
        out = _put(_put(out, candidate.operation), candidate.size - candidate.end + candidate.start)
        out = self._characters(piece, candidate, _echoes(piece, candidate, _rivals(piece, index, _ngrams(piece, candidate, out))))
        cdef float* edited = self._lexicon(piece, candidate, False, out)
        cdef float* rest = self._lexicon(piece, candidate, True, edited)
        rest[0], rest[1] = edited[0] - out[0], edited[0] - out[0] + candidate.channel
        rest[2] = candidate.preference

    cdef int _segment(self, Piece* piece, Work* work) except -1 nogil:
        cdef int i
        self.lattice.load(work, <Unit*>piece.units, piece.n - 1)
        self.lattice.solve(work, BEAM, False)
        for i in range(work.path_length):
            piece.word_starts[i], piece.word_rows[i] = work.path[i].start + 1, self.vectors.row_of(work.path[i].name)
        piece.word_count, piece.word_starts[work.path_length] = work.path_length, piece.n
        return 0

    cdef void _topic(self, const Piece* piece, int32_t word, int start, int end, float* out) noexcept nogil:
        """5 features: how well the word in the place of units[start:end] suits the other words nearby."""
        cdef int32_t context[2 * TOPIC_SIDE + 2]
        cdef int i, count = 0
        for i in range(piece.word_count):
            if 0 <= start - piece.word_starts[i + 1] < TOPIC_SIDE or 0 <= piece.word_starts[i] - end < TOPIC_SIDE:
                context[count], count = piece.word_rows[i], count + 1
        self.vectors.topicality(word, context, count, out)

    cdef int _words(self, const Piece* piece, const Candidate* candidate, bint edited, Work* work, float* out) except -1 nogil:
        """WORD_FEATURES: the segmenter's two scores for the window, and the words at and beside the candidate."""
        cdef Window window
        cdef const Edge* edge
        cdef int i, start, end
        cdef int32_t word
        _window(piece, candidate, &self.prior.symbols[0], edited, SIDE, &window)
        self.lattice.load(work, window.units, window.n)
        self.lattice.solve(work, BEAM, True)
        for i in range(WORD_FEATURES):
            out[i] = 0
        out[0] = work.path[work.path_length - 1].best
        for i in range(work.path_length):
            edge = &work.path[i]
            out[1] += max(self.lattice.words.bigram((edge - 1).word if i else BOS, edge.word), <double>NONE) - (
                3 * (edge.end - edge.start) if edge.word == UNK else 0
            )
            if edge.start <= window.start < edge.end:
                out[2], out[3] = edge.end - edge.start, self.lattice.frequency(edge.word)
                out[4] = self.lattice.frequency((edge - 1).word) if i else 0
                out[5] = self.lattice.frequency(edge[1].word) if i + 1 < work.path_length else 0
                word = self.vectors.row_of(edge.name)
                out[6] = self.vectors.adjacency(self.vectors.row_of((edge - 1).name) if i else -1, word)
                out[7] = self.vectors.adjacency(word, self.vectors.row_of(edge[1].name) if i + 1 < work.path_length else -1)
                start, end = candidate.start + edge.start - window.start, candidate.end + edge.end - window.end
                self._topic(piece, word, start, end, out + 8)
        return 0

    cdef int slow(self, Piece* piece, const Candidate* candidate, Work* work, float* out) except -1 nogil:
        """Write the rest of the FEATURES."""
        out += QUICK_FEATURES
        cdef float* edited = out + WORD_FEATURES
        cdef float* rest = edited + WORD_FEATURES
        cdef int i
        if not piece.word_count:
            self._segment(piece, work)
        self._words(piece, candidate, False, work, out)
        self._words(piece, candidate, True, work, edited)
        for i in range(6, WORD_FEATURES):
            rest = _put(rest, edited[i] - out[i])
        cdef float words = edited[1] - out[1]
        rest = _put(_put(_put(rest, edited[0] - out[0]), words), words + candidate.channel)
        rest[0] = candidate.channel + 0.5 * candidate.gain + 0.25 * words
        return 0
