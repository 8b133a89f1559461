"""Computes the features that table.pxd names. Logs are base 10."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memmove, memset

from zhlm._core.base.buffers cimport prefetch
from zhlm._core.base.trie cimport Node, Table, child_name, find_key, find_node, home_of
from zhlm._core.base.units cimport IS_HAN, JOINS, Unit
from zhlm._core.correct.candidates cimport DOUBLE, MAX_SPAN
from zhlm._core.correct.collocations cimport REACH, Side
from zhlm._core.correct.network cimport pilot_weight
from zhlm._core.correct.prior cimport CONTEXT, COST_STEPS
from zhlm._core.correct.table cimport Character, Row, Scored
from zhlm._core.lm.store cimport BOS, UNK
from zhlm._core.segment.lattice cimport BEAM

cdef enum:
    SIDE = 7  # units of context in a window
    WINDOW = 2 * SIDE + MAX_SPAN
    LEXICON_SIDE = 4
    NEARBY = 8
    ECHO = 100  # how far to look for the same pair of characters
    TOPIC_SIDE = 40  # units on each side that give the topic
    NONE = -20  # stands for a score that does not exist


def _flat(fields, prefix=""):
    for name, field in fields.items():
        yield from _flat(field, f"{prefix}{name}.") if isinstance(field, dict) else [(field, prefix + name)]


def names():
    cdef Row row
    cdef size_t i
    for i in range(sizeof(Row) // sizeof(float)):
        (<float*>&row)[i] = i
    return [name for _, name in sorted(_flat(row))]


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


cdef void _ngrams(const Piece* piece, const Candidate* candidate, Quick* out) noexcept nogil:
    cdef int i, start = candidate.start, low = max(start - NEARBY, 1), high = min(candidate.end + NEARBY, piece.n)
    cdef float total = 0
    out.new, out.next, out.rest = candidate.scores[0], candidate.scores[1], candidate.scores[2]
    out.old, out.old_next = Scored(piece.logprobs[start], piece.lengths[start]), Scored(0, 0)
    if start + 1 < piece.n:
        out.old_next = Scored(piece.logprobs[start + 1], piece.lengths[start + 1])
    for i in range(low, high):
        total += piece.logprobs[i] if i < start or i > candidate.end else 0
    out.previous_logprob, out.nearby_logprob = piece.logprobs[start - 1], total / max(high - low - 2, 1)


cdef void _rivals(const Piece* piece, int index, Quick* out) noexcept nogil:
    cdef const Candidate* candidate = &piece.candidates[index]
    cdef const Candidate* other
    cdef float here = NONE, near = NONE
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
    out.lead_here, out.lead_nearby, out.rivals = out.posterior - here, out.posterior - near, count


cdef void _echoes(const Piece* piece, const Candidate* candidate, Quick* out) noexcept nogil:
    cdef const int32_t* ids = &piece.ids[0]
    cdef int start = candidate.start, end = candidate.end, i, old = 0, new = 0, old_alone = 0, new_alone = 0, away
    cdef int32_t left = ids[start - 1], right = ids[end] if end < piece.n else BOS, head = ids[start], tail = ids[end - 1]
    cdef int32_t first = candidate.ids[0] if candidate.size else right
    cdef int32_t last = candidate.ids[candidate.size - 1] if candidate.size else left
    for i in range(max(start - ECHO, 1), min(end + ECHO, piece.n)):
        away = (i < start) | (i > end)
        old += away & ((ids[i - 1] == left) & (ids[i] == head) | (ids[i - 1] == tail) & (ids[i] == right))
        new += away & ((ids[i - 1] == left) & (ids[i] == first) | (ids[i - 1] == last) & (ids[i] == right))
        old_alone, new_alone = old_alone + (away & (ids[i] == head)), new_alone + (away & (ids[i] == first))
    out.written_pairs, out.meant_pairs = min(old, 2), min(new, 2)
    out.written_alone, out.meant_alone = min(old_alone, 2), min(new_alone, 2)


cdef int _recall(const Table* memory, const Piece* piece, const Candidate* candidate, int* in_context) noexcept nogil:
    """Return how often the edit is remembered, and set how often with its left neighbour plus with its right one.

    The keys are ids: those written, BECOMES and those meant; then nothing, a left neighbour, or BECOMES and a right one.
    """
    cdef uint32_t key[MAX_SPAN + 5]
    cdef int i, n = 0, count
    for i in range(candidate.start, candidate.end):
        key[n], n = piece.ids[i], n + 1
    key[n], n = BECOMES, n + 1
    for i in range(candidate.size):
        key[n], n = candidate.ids[i], n + 1
    key[n], n = BECOMES, n + 1
    count, in_context[0] = find_key(memory, key, n), 0
    if count > 0:
        key[n] = piece.ids[candidate.start - 1]
        in_context[0] = max(find_key(memory, key, n + 1), 0)
        key[n], key[n + 1] = BECOMES, piece.ids[candidate.end] if candidate.end < piece.n else BOS
        in_context[0] += max(find_key(memory, key, n + 2), 0)
    return max(count, 0)


cdef inline void _extend(Side* side, int32_t row) noexcept nogil:
    if side.count < REACH:
        side.rows[side.count] = row
        side.count += 1


@cython.final
cdef class Features:
    def __cinit__(
        self, Prior prior not None, Lattice lattice not None, Vectors vectors not None,
        Collocations collocations not None, Network network not None, *,
        Trie lexicon not None, word_costs, word_classes, Trie memory not None, Trie habits, traits, entries,
    ):
        self.prior, self.lattice, self.network = prior, lattice, network
        self.vectors, self.collocations = vectors, collocations
        self.lexicon, self.word_costs, self.word_classes = lexicon, word_costs, word_classes
        self.memory, self.habits, self.traits, self.entries = memory, habits, traits, entries
        if (
            traits.shape != (prior.general.size, GROUP + 1) or network.size != prior.general.size
            or self.entries.shape[1] * sizeof(float) != sizeof(Entry) or len(word_costs) != len(word_classes)
        ):
            raise ValueError("a feature table has the wrong shape")

    cdef void prepare(self, Piece* piece) noexcept nogil:
        """Begin a piece."""
        cdef int i
        piece.technical = piece.word_count = piece.read_start = 0
        for i in range(1, piece.n):
            piece.technical += self.traits[piece.ids[i], <int>TECHNICAL] / (piece.n + NEARBY)

    cdef int logged(self, const Piece* piece, const Candidate* candidate) noexcept nogil:
        """Return how often the user has logged this edit, beside its left neighbour plus beside its right one."""
        cdef int count = 0
        if self.habits is not None:
            _recall(&self.habits.table, piece, candidate, &count)
        return count

    cdef void _characters(self, const Piece* piece, const Candidate* candidate, Quick* out) noexcept nogil:
        cdef int i = candidate.start
        cdef const float* written = &self.traits[piece.ids[i], 0]
        cdef const float* meant = &self.traits[candidate.ids[0] if candidate.size else UNK, 0]
        cdef const float* left = &self.traits[piece.ids[i - 1], 0]
        cdef const float* following = &self.traits[piece.ids[candidate.end] if candidate.end < piece.n else UNK, 0]
        cdef int frequency = FREQUENCY, group = GROUP, surname = SURNAME, given = GIVEN_NAME, foreign = FOREIGN_NAME
        out.written, out.meant = Character(written[frequency], written[group]), Character(meant[frequency], meant[group])
        out.left, out.following = Character(left[frequency], left[group]), Character(following[frequency], following[group])
        out.error_rate = written[<int>ERROR_RATE]
        out.written_technical, out.meant_technical = written[<int>TECHNICAL], meant[<int>TECHNICAL]
        out.surname, out.given_name, out.foreign_name = written[surname], written[given], written[foreign]
        out.after_surname, out.before_given_name = left[surname] + written[given], written[surname] + following[given]
        out.ends_name = self.traits[piece.ids[max(i - 2, 0)], surname] + left[given] + written[given]
        out.beside_foreign_name = max(left[foreign], following[foreign])

    cdef float _tentative(self, const Piece* piece, const Candidate* candidate) noexcept nogil:
        cdef int32_t ids[2 * CONTEXT + 2]
        cdef uint8_t history[2 * CONTEXT + 2]
        cdef uint8_t lengths[2 * CONTEXT + 2]
        cdef double logprobs[2 * CONTEXT + 2]
        cdef int i, reach = self.prior.reach, before = min(candidate.start, reach), after = min(piece.n - candidate.end, reach)
        cdef float total = -candidate.scores[1].logprob - candidate.scores[2].logprob
        memmove(ids, &piece.ids[candidate.start - before], before * sizeof(int32_t))
        ids[before], ids[before + 1] = self.prior.id_of(0x4E00), self.prior.id_of(0x4E0B)  # 一下
        memmove(ids + before + 2, &piece.ids[candidate.end], after * sizeof(int32_t))
        for i in range(before + 2 + after):
            history[i] = min(i, reach)
        self.prior.score(ids, history, before + 2 + after, logprobs, lengths)
        for i in range(before, before + 2 + after):
            total += logprobs[i]
        return total

    cdef void quick(self, const Piece* piece, int index, Quick* out) noexcept nogil:
        cdef const Candidate* candidate = &piece.candidates[index]
        cdef int in_context
        out.posterior, out.gain, out.channel = candidate.gain + candidate.channel, candidate.gain, candidate.channel
        out.operation, out.growth = <int>candidate.operation, candidate.size - candidate.end + candidate.start
        out.preference, out.technical = candidate.preference, piece.technical
        out.from_start, out.to_end = min(candidate.start, 3), min(piece.n - candidate.end, 3)
        out.entry = Entry(NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE)
        if candidate.entry >= 0:
            out.entry = (<const Entry*>&self.entries[candidate.entry, 0])[0]
        out.seen = _recall(&self.memory.table, piece, candidate, &in_context)
        out.seen_in_context = in_context
        out.tentative = self._tentative(piece, candidate) if candidate.operation == DOUBLE else NONE
        _ngrams(piece, candidate, out)
        _rivals(piece, index, out)
        _echoes(piece, candidate, out)
        self._characters(piece, candidate, out)

    cdef void _reading(self, const Piece* piece, const Candidate* candidate, bint edited, Reading* out) noexcept nogil:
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
        out[0] = Reading(best[window.n], likeliest, longest, longest_logprob, word_class, before, after)

    cdef void lexical(self, const Piece* piece, const Candidate* candidate, bint fresh, Lexical* out) noexcept nogil:
        """Unless `fresh`, `out` already describes the same written span."""
        if fresh:
            self._reading(piece, candidate, False, &out.written)
        self._reading(piece, candidate, True, &out.meant)
        out.gain = out.meant.logprob - out.written.logprob
        out.posterior = out.gain + candidate.channel

    cdef int _segment(self, Piece* piece, Work* work) except -1 nogil:
        cdef int i
        self.lattice.load(work, <Unit*>piece.units, piece.n - 1)
        self.lattice.solve(work, BEAM, False)
        for i in range(work.path_length):
            piece.word_starts[i], piece.word_rows[i] = work.path[i].start + 1, self.vectors.row_of(work.path[i].name)
        piece.word_count, piece.word_starts[work.path_length] = work.path_length, piece.n
        return 0

    cdef void _fit(
        self, const Piece* piece, const Edge* edge, int start, int end, bint first, bint last, Fit* out
    ) noexcept nogil:
        """Describe a word of a window's path, perhaps its `first` or `last`, in the place of units[start:end]."""
        cdef int32_t context[2 * TOPIC_SIDE + 2]
        cdef int32_t word = self.vectors.row_of(edge.name)
        cdef Side sides[2]
        cdef int i, count = 0, low = start, high = end
        sides[0].count, sides[1].count = not first, not last
        if not first:
            sides[0].rows[0], low = self.vectors.row_of((edge - 1).name), start - edge.start + (edge - 1).start
            out.left, out.twin = self.vectors.adjacency(sides[0].rows[0], word), self.vectors.kinship(sides[0].rows[0], word)
        if not last:
            sides[1].rows[0], high = self.vectors.row_of(edge[1].name), end + edge[1].end - edge.end
            out.right = self.vectors.adjacency(word, sides[1].rows[0])
            out.twin = max(out.twin, self.vectors.kinship(word, sides[1].rows[0]))
        for i in range(piece.word_count):
            if 0 <= start - piece.word_starts[i + 1] < TOPIC_SIDE or 0 <= piece.word_starts[i] - end < TOPIC_SIDE:
                context[count], count = piece.word_rows[i], count + 1
            if piece.word_starts[i] >= high:
                _extend(&sides[1], piece.word_rows[i])
        for i in reversed(range(piece.word_count)):
            if piece.word_starts[i + 1] <= low:
                _extend(&sides[0], piece.word_rows[i])
        self.vectors.topicality(word, context, count, &out.topic)
        self.collocations.company(word, sides, &out.company)

    cdef int _words(self, const Piece* piece, const Candidate* candidate, bint edited, Work* work, Words* out) except -1 nogil:
        cdef Window window
        cdef const Edge* edge
        cdef int i, k, start, end
        cdef float anywhere
        _window(piece, candidate, &self.prior.symbols[0], edited, SIDE, &window)
        memset(out, 0, sizeof(Words))
        if not window.n:
            return 0
        self.lattice.load(work, window.units, window.n)
        self.lattice.solve(work, BEAM, True)
        out.score = work.path[work.path_length - 1].best
        for i in range(work.path_length):
            edge = &work.path[i]
            out.bigrams += max(self.lattice.words.bigram((edge - 1).token if i else BOS, edge.token), <double>NONE) - (
                3 * (edge.end - edge.start) if edge.word == UNK else 0
            )
            if edge.start <= window.start < edge.end:
                out.length, out.frequency = edge.end - edge.start, self.lattice.frequency(edge.word)
                out.frequency_before = self.lattice.frequency((edge - 1).word) if i else 0
                out.frequency_after = self.lattice.frequency(edge[1].word) if i + 1 < work.path_length else 0
                for k in range(max(i - 1, 0), min(i + 2, work.path_length)):
                    if work.path[k].end - work.path[k].start == 1:
                        anywhere = self.traits[window.ids[work.path[k].start], <int>FREQUENCY]
                        out.stranded = max(out.stranded, anywhere - self.lattice.frequency(work.path[k].word))
                start, end = candidate.start + edge.start - window.start, candidate.end + edge.end - window.end
                self._fit(piece, edge, start, end, i == 0, i + 1 == work.path_length, &out.fit)
        return 0

    cdef float _bridge(self, const Piece* piece, const Candidate* candidate, const int32_t* filler, int size) noexcept nogil:
        """Return the log p of the bigrams across the candidate's place, with the filler in it."""
        cdef int32_t last = piece.ids[candidate.start - 1]
        cdef float total = 0
        cdef int i
        for i in range(size):
            total, last = total + self.prior.bigram(last, filler[i]), filler[i]
        return total + (self.prior.bigram(last, piece.ids[candidate.end]) if candidate.end < piece.n else 0)

    cdef void _context(self, Piece* piece, const Candidate* candidate, Slow* out) noexcept nogil:
        """Ask the network about what is written and what is meant. Of a longer repeat it says nothing."""
        cdef const int32_t* written = &piece.ids[candidate.start]
        cdef int width = candidate.end - candidate.start
        out.written_suits = out.meant_suits = 0
        if width <= 2:
            if piece.read_start != candidate.start or piece.read_width != width:
                self.network.read(piece.ids, piece.n, candidate.start, candidate.end, &piece.place)
                piece.read_start, piece.read_width = candidate.start, width
            out.written_suits = self.network.score(&piece.place, written, width)
            out.meant_suits = self.network.score(&piece.place, candidate.ids, candidate.size)
        out.residual = out.meant_suits - out.written_suits
        out.network_gain = out.residual + pilot_weight() * (
            self._bridge(piece, candidate, candidate.ids, candidate.size) - self._bridge(piece, candidate, written, width)
        )

    cdef int slow(self, Piece* piece, const Candidate* candidate, bint fresh, Work* work, Slow* out) except -1 nogil:
        """Unless `fresh`, `out` already describes the same written span."""
        cdef size_t i
        if not piece.word_count:
            self._segment(piece, work)
        if fresh:
            self._words(piece, candidate, False, work, &out.written)
        self._words(piece, candidate, True, work, &out.meant)
        self._context(piece, candidate, out)
        for i in range(sizeof(Fit) // sizeof(float)):
            (<float*>&out.fit_gain)[i] = (<float*>&out.meant.fit)[i] - (<float*>&out.written.fit)[i]
        out.score_gain, out.word_gain = out.meant.score - out.written.score, out.meant.bigrams - out.written.bigrams
        out.word_posterior, out.network_posterior = out.word_gain + candidate.channel, out.network_gain + candidate.channel
        out.blend = candidate.channel + 0.35 * candidate.gain + 0.15 * out.word_gain + 0.45 * out.network_gain
        out.wide_blend = out.blend + 0.35 * out.fit_gain.company.total
        return 0
