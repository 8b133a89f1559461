"""Segmentation by dynamic programming over a lattice of words. Scores are base-10 logarithms.

A path scores the sum over its words of log p(word | word before), plus `tag_weight` times the tag
model's log p of its units. An unknown word is <unk> to the word model, and its own spelling counts
`unknown_weight` times more; or it is a person's name, the class of names with a spelling of its own.
f(i, w) is the best score of a path that ends at i with the word w.
"""

cimport cython
from libc.math cimport INFINITY, log10
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from zhlm._core.base.buffers cimport code_at, prefetch, reserve
from zhlm._core.lm.store cimport BOS
from zhlm._core.segment.bigrams cimport LINKS
from zhlm._core.segment.pruning cimport NO_BEAM, prune
from zhlm._core.segment.tags cimport BE, BM, CLOSED, EB, FORCED, MM, OPEN, SB
from zhlm._core.base.trie cimport child_name, find_node, has_children, home_of
from zhlm._core.base.units cimport AFTER_SPACE, JOINS, folded

cdef enum:
    SHORT_WORD = 4  # units; a longer span goes on only while the lexicon does

cdef enum:  # roles of a span
    IF_KNOWN  # a word only if the lexicon has it
    ANY_WORD
    BRIDGE  # several words that pruning has settled, and whose scores decide nothing


cdef void release(Work* work) noexcept nogil:
    free(work.unit_buffer.data)
    free(work.boundary_buffer.data)
    free(work.place_buffer.data)
    free(work.stop_buffer.data)
    free(work.span_buffer.data)
    free(work.edge_buffer.data)
    free(work.match_buffer.data)
    free(work.path_buffer.data)


cdef inline Edge _edge(int start, int end, int32_t word) noexcept nogil:
    return Edge(start, end, word, word, -1, -1, 0, 0, 0)


cdef inline int _list_stops(Work* work, int longest) noexcept nogil:
    """List the stops, and as `starts` the stretches between them that are not settled. Return the number of those.

    A stretch is settled if it is surely one word, of at most `longest` units, and so are its two neighbours.
    """
    cdef const Boundary* boundaries = work.boundaries
    cdef int* stops = work.stops
    cdef int* starts = work.starts
    cdef Py_ssize_t b, k, n = work.n, count = 0, listed = 0
    cdef int start = 0
    cdef unsigned doubts  # a bit for each of the last stops, set if it is open
    for b in range(1, n + 1):
        stops[count] = b
        count += boundaries[b].state != CLOSED
    work.stop_count, stops[count] = count, n
    doubts = count and boundaries[stops[0]].state & OPEN
    for k in range(count):
        doubts = doubts << 1 | boundaries[stops[k + 1]].state & OPEN
        starts[listed] = k
        listed += (doubts & 15 | (stops[k] - start > longest)) != 0
        start = stops[k]
    return listed


cdef inline void _clear_places(Work* work) noexcept nogil:
    memset(work.places, 0, (<size_t>work.n + 1) * sizeof(Place))


cdef void _open(Work* work, int start, int end) noexcept nogil:
    """Undo the pruning of the boundaries from `start` to `end`."""
    cdef int b
    for b in range(max(start, 1), min(end + 1, work.n)):
        work.boundaries[b].state = FORCED if work.units[b].flags & AFTER_SPACE else OPEN


cdef void _close_pinned(Work* work) noexcept nogil:
    cdef int start, b
    for start in range(work.n):
        if work.places[start].pinned:
            for b in range(start + 1, work.places[start].pinned):
                work.boundaries[b].state = CLOSED
            work.boundaries[start].state = work.boundaries[work.places[start].pinned].state = FORCED


@cython.final
cdef class Lattice:
    def __cinit__(
        self, Scanner scanner not None, Store words not None, const float[::1] counts, Trie lexicon not None,
        TagModel tags not None, NameModel names not None, *, double tag_weight, double unknown_weight, double unknown_bonus,
        double user_logprob, int beam, int longest_unknown,
    ):
        cdef Py_ssize_t i
        cdef double total = 1
        if counts.shape[0] != words.size:
            raise ValueError("the word counts have the wrong size")
        if not 0 <= names.token < words.size:
            raise ValueError("the class of names is not in the vocabulary")
        for i in range(counts.shape[0]):
            total += counts[i]
        self.scanner, self.words, self.counts, self.lexicon, self.tags = scanner, words, counts, lexicon, tags
        self.names, self.bigrams = names, Bigrams(words)
        self.log_total, self.user_logprob = log10(total), user_logprob
        self.tag_weight, self.unknown_weight, self.unknown_bonus = tag_weight, unknown_weight, unknown_bonus
        self.beam, self.longest_unknown = min(max(beam, 0), <int>NO_BEAM), min(longest_unknown, 64)

    cdef double frequency(self, int32_t word) noexcept nogil:
        """Return the log of the word's share of the training text."""
        return log10((self.counts[word] if word > EOS else 0) + 0.5) - self.log_total

    cdef int32_t word_at(self, const Work* work, int start, int end) noexcept nogil:
        """Return the id of the word that units[start:end] spell, or UNK."""
        cdef uint64_t name = 0
        cdef int i
        for i in range(start, end):
            name = child_name(name, work.units[i].symbol)
        return word_of(find_node(&self.lexicon.table, name), self.words.size)

    cdef int load(self, Work* work, Unit* units, size_t n) except -1 nogil:
        """Make `work` ready to solve these units."""
        work.n, work.units, work.match_count = n, units, 0
        work.boundaries = <Boundary*>reserve(&work.boundary_buffer, (n + 1) * sizeof(Boundary))
        work.places = <Place*>reserve(&work.place_buffer, (n + 1) * sizeof(Place))
        work.stops = <int*>reserve(&work.stop_buffer, 2 * (n + 2) * sizeof(int))
        work.starts = work.stops + n + 2
        work.path = <Edge*>reserve(&work.path_buffer, n * sizeof(Edge))
        return 0

    cdef int read_line(self, Work* work, const Text* text, int* position, const Table* user) except -1 nogil:
        """Load the next line into `work`, and return its number of units. `user` may be NULL."""
        cdef int n = self.scanner.line(text, position, &work.unit_buffer)
        self.load(work, <Unit*>work.unit_buffer.data, n)
        if user != NULL:
            self._match_user_words(work, text, user)
        return n

    cdef int _match_user_words(self, Work* work, const Text* text, const Table* user) except -1 nogil:
        """Find the user words that start and end where units do."""
        cdef int start, last, i
        cdef uint64_t name
        cdef const Node* node
        _clear_places(work)
        for start in range(work.n):
            name, last = 0, start
            for i in range(work.units[start].start, work.units[work.n - 1].end):
                name = child_name(name, folded(&self.scanner.table, code_at(text, i)))
                node = find_node(user, name)
                if node == NULL:
                    break
                last += i == work.units[last].end
                if node.value >= 0 and i + 1 == work.units[last].end:
                    work.matches = <Match*>reserve(&work.match_buffer, (<size_t>work.match_count + 1) * sizeof(Match))
                    work.matches[work.match_count] = Match(start, last + 1, node.value, 0)
                    work.match_count += 1
                if not has_children(node):
                    break
            work.places[start + 1].matches = work.match_count
        return 0

    cdef int solve(self, Work* work, int mode, bint scored) except -1 nogil:
        """Put the line's words in work.path. Unless `scored`, scores that decide nothing are skipped."""
        if not work.match_count:
            _clear_places(work)
        if mode == FORWARD_MATCH:
            self._forward_match(work)
            return 0
        self._prune(work, mode)
        self._search(work, mode, scored)
        if work.match_count and self._pin_user_words(work):
            self._search(work, mode, scored)
        return 0

    cdef int split(self, Work* work, int mode) except -1 nogil:
        """Put in work.stops the ends of the words that `solve` would find, looking up only those that are in doubt."""
        cdef int i, count = 0
        if mode == BEAM and not work.match_count:
            self._prune(work, mode)
            self._spans(work, mode, True)
            if self._connect(work):
                self._relax(work, False)
                i = work.edges[work.edge_count - 1].back
                while i > 0:
                    work.boundaries[work.edges[i].end].state, i = FORCED, work.edges[i].back
                for i in range(work.stop_count):
                    work.stops[count] = work.stops[i]
                    count += work.boundaries[work.stops[i]].state == FORCED
                work.stop_count = count
                return 0
        self.solve(work, mode, False)
        for i in range(work.path_length):
            work.stops[i] = work.path[i].end
        work.stop_count = work.path_length
        return 0

    cdef int _prune(self, Work* work, int mode) except -1 nogil:
        cdef int i
        self.tags.costs(work.units, work.n, work.boundaries)
        self.names.favour_lists(work.units, work.n, work.boundaries)
        prune(work.units, work.n, work.boundaries, self.beam if mode == BEAM else NO_BEAM)
        for i in range(work.match_count):
            if work.matches[i].value == REMOVED:
                _open(work, work.matches[i].start, work.matches[i].end)
        return 0

    cdef double link(self, const Work* work, const Edge* before, const Edge* edge, double bigram) noexcept nogil:
        """Return the part of a word's score that depends on the word before."""
        cdef int cost = work.boundaries[before.end].costs[2 * (before.end - before.start <= 1) + (edge.end - edge.start <= 1)]
        return max(bigram, <double>LOG_ZERO) - cost * (self.tag_weight + self.unknown_weight * (edge.token == UNK))

    cdef int _spans(self, Work* work, int mode, bint bridged) except -1 nogil:
        """List the spans that may be words, and start to fetch their nodes of the lexicon."""
        cdef const Table* lexicon = &self.lexicon.table
        cdef const Unit* units = work.units
        cdef const Boundary* boundaries = work.boundaries
        cdef int longest_unknown = 1 if mode == KNOWN_ONLY else self.longest_unknown
        cdef int listed = _list_stops(work, longest_unknown if bridged else 0)
        cdef Py_ssize_t i, k, start, end, column, done = 0, count = 0
        cdef int inner, cost, state
        cdef bint joins, pinned, free_form
        cdef uint64_t name
        cdef Span* spans
        for i in range(listed):
            k = work.starts[i]
            start = work.stops[k - 1] if k else 0
            spans = <Span*>reserve(&work.span_buffer, (<size_t>count + work.n - start + 2) * sizeof(Span))
            spans[count] = Span(done, start, 0, BRIDGE, 0)
            count, done = count + (done < start), work.stops[k]
            end, name, inner, cost, column = start + 1, child_name(0, units[start].symbol), 0, 0, 0
            joins, free_form = units[start].flags & JOINS != 0, True
            pinned = work.match_count and work.places[start].pinned != 0
            while True:
                state = boundaries[end].state
                spans[count] = Span(start, end, cost, IF_KNOWN + free_form, name)
                count += state != CLOSED
                prefetch(home_of(lexicon, name & -<uint64_t>(state != CLOSED)))
                if state == FORCED:
                    break
                # The costs of the word's inner boundaries, were it to end after the next unit or go on.
                cost = inner + boundaries[end].costs[BE + column]
                inner, column = inner + boundaries[end].costs[BM + column], MM - BM
                name, end = child_name(name, units[end].symbol), end + 1
                joins &= (units[end - 1].flags & JOINS != 0) & (end - start <= longest_unknown)
                free_form = joins | pinned
                if end - start > SHORT_WORD and not free_form and find_node(lexicon, name) == NULL:
                    break
        spans = <Span*>reserve(&work.span_buffer, (<size_t>count + 1) * sizeof(Span))
        spans[count] = Span(done, work.n, 0, BRIDGE, 0)
        work.spans, work.span_count = spans, count + (done < work.n)
        return 0

    cdef void _score_unknown(self, const Work* work, const Span* span, Edge* edge) noexcept nogil:
        """Add the spelling of a word outside the lexicon: as a name, if it is likelier to be one."""
        cdef double as_word = self.unknown_bonus - span.cost * self.unknown_weight
        cdef double as_name = self.names.spelling(work.units + span.start, span.end - span.start)
        cdef const Boundary* first = &work.boundaries[span.start]
        if as_name + self.names.odds > as_word - min(first.costs[EB], first.costs[SB]) * self.unknown_weight:
            edge.own, edge.token = edge.own + as_name, self.names.token
        else:
            edge.own += as_word

    cdef int _connect(self, Work* work) except -1 nogil:
        """Make edges of the spans that are words and can be reached, then </s>. Return whether a path is complete."""
        cdef size_t most = work.span_count + 3  # after the edges, `_relax` lists some of their indexes
        cdef Edge* edges = <Edge*>reserve(&work.edge_buffer, most * (sizeof(Edge) + sizeof(int)))
        cdef Place* places = work.places
        cdef const Span* span
        cdef Edge* edge
        cdef int32_t word
        cdef int i, kept = 1
        for i in range(work.span_count):
            places[work.spans[i].start].edges = places[work.spans[i].end].edges = -1
        places[work.n].edges = -1
        edges[0], places[0].edges = _edge(0, 0, BOS), 0
        for i in range(work.span_count):
            span, edge = &work.spans[i], &edges[kept]
            if places[span.start].edges < 0 or removed(work, span.start, span.end):
                continue
            word = UNK if span.role == BRIDGE else word_of(find_node(&self.lexicon.table, span.name), self.words.size)
            edge[0] = Edge(
                span.start, span.end, word, word, places[span.start].edges, places[span.end].edges,
                -span.cost * self.tag_weight, -INFINITY, span.name,
            )
            if word == UNK:
                if span.role == IF_KNOWN:
                    continue
                if span.role == ANY_WORD:
                    self._score_unknown(work, span, edge)
            places[span.end].edges, kept = kept, kept + 1
        edges[kept] = Edge(work.n, work.n, EOS, EOS, places[work.n].edges, -1, 0, -INFINITY, 0)
        edges[kept + 1].start, work.edges, work.edge_count = -1, edges, kept + 1
        return places[work.n].edges >= 0

    cdef void _relax(self, Work* work, bint scored) noexcept nogil:
        """Work out f for each edge. The bigrams are looked up a block at a time, so their cache misses overlap."""
        cdef Edge* edges = work.edges
        cdef int64_t previous[LINKS]
        cdef int32_t words[LINKS]
        cdef int sources[LINKS]
        cdef int targets[LINKS]
        cdef double bigrams[LINKS]
        cdef double score
        cdef double[2] least = [-INFINITY, 0]
        cdef Py_ssize_t i, k, count, before = -1, edge_count = work.edge_count, kept = 0
        cdef int* deciding = <int*>(edges + edge_count + 1)
        cdef bint idle
        cdef Edge* edge
        for i in range(1, edge_count):  # where every path takes the one step to an edge, its score decides nothing
            edge = &edges[i]
            idle = (
                (not scored) & (edges[edge.back].sibling < 0) & (work.boundaries[edge.start].state == FORCED)
                & ((edges[i - 1].start != edge.start) | (i == 1)) & (edges[i + 1].start != edge.start)
            )
            edge.best, deciding[kept] = least[idle], i
            kept += not idle
        i = 0
        while i < kept:
            count = 0
            while count < LINKS and i < kept:
                edge = &edges[deciding[i]]
                before += (edge.back + 1) & -(before < 0)  # the first edge that it may follow
                previous[count], words[count] = edges[before].token, edge.token
                sources[count], targets[count] = before, deciding[i]
                before, count = edges[before].sibling, count + 1
                i += before < 0
            self.bigrams.score(previous, words, count, bigrams)
            for k in range(count):
                edge = &edges[targets[k]]
                score = edges[sources[k]].best + edge.own + self.link(work, &edges[sources[k]], edge, bigrams[k])
                edge.back += (sources[k] - edge.back) * (score > edge.best)  # a branch here is hard to predict
                edge.best = max(edge.best, score)

    cdef int _search(self, Work* work, int mode, bint scored) except -1 nogil:
        cdef int i, k
        self._spans(work, mode, False)
        if not self._connect(work):  # pruning left a stretch that no word spans; single units always do
            _open(work, 0, work.n)
            _close_pinned(work)
            self._spans(work, mode, False)
            self._connect(work)
        self._relax(work, scored)
        work.path_length, i = 0, work.edges[work.edge_count - 1].back
        while i > 0:
            work.path_length, i = work.path_length + 1, work.edges[i].back
        i = work.edges[work.edge_count - 1].back
        for k in reversed(range(work.path_length)):
            work.path[k], i = work.edges[i], work.edges[i].back
        return 0

    cdef bint _fits(self, const Work* work, const Match* match) noexcept nogil:
        """Return whether a user word is likelier than the known words that it would tear."""
        cdef const Edge* first = &work.path[work.places[match.start].cover]
        cdef const Edge* last = &work.path[work.places[match.end - 1].cover]
        cdef bint tears_first = first.start < match.start and first.word != UNK
        cdef bint tears_last = last.end > match.end and last.word != UNK
        if not (tears_first or tears_last):
            return True
        cdef double gain = self.user_logprob
        if tears_first:
            gain += self.frequency(self.word_at(work, first.start, match.start))
        if tears_last:
            gain += self.frequency(self.word_at(work, match.end, last.end))
        while first <= last:
            gain -= self.frequency(first.word)
            first += 1
        return gain > 0

    cdef bint _pin_user_words(self, Work* work) noexcept nogil:
        """Choose among the user words that fit, favouring long ones and then those that keep the path's cuts."""
        cdef Place* places = work.places
        cdef Match* match
        cdef int i, b
        cdef bint any_pinned = False
        for i in range(work.path_length):
            for b in range(work.path[i].start, work.path[i].end):
                places[b].cover = i
        for b in reversed(range(work.n)):
            places[b].weight, places[b].choice = places[b + 1].weight, 0
            for i in range(places[b].matches, places[b + 1].matches):
                match = &work.matches[i]
                if match.value == ADDED and self._fits(work, match):
                    match.weight = places[match.end].weight + (match.end - b) ** 2 - 0.25 * (
                        (work.path[places[b].cover].start != b)
                        + (work.path[places[match.end - 1].cover].end != match.end)
                    )
                    if match.weight >= places[b].weight:
                        places[b].weight, places[b].choice = match.weight, match.end
        b = 0
        while b < work.n:
            i = places[b].pinned = places[b].choice
            if i:
                any_pinned = True
                _open(work, work.path[places[b].cover].start, work.path[places[i - 1].cover].end)
            b = max(i, b + 1)
        _close_pinned(work)
        return any_pinned

    cdef void _forward_match(self, Work* work) noexcept nogil:
        """Take the longest word at each position."""
        cdef int start = 0, end, i
        cdef uint64_t name
        cdef const Node* node
        work.path_length = 0
        while start < work.n:
            name, end = 0, start + 1
            for i in range(start, work.n):
                name = child_name(name, work.units[i].symbol)
                node = find_node(&self.lexicon.table, name)
                if node == NULL or i > start and work.units[i].flags & AFTER_SPACE:
                    break
                if word_of(node, self.words.size) != UNK and not removed(work, start, i + 1):
                    end = i + 1
            for i in range(work.places[start].matches, work.places[start + 1].matches):
                end = max(end, work.matches[i].end) if work.matches[i].value == ADDED else end
            work.path[work.path_length] = _edge(start, end, self.word_at(work, start, end))
            work.path_length += 1
            start = end
