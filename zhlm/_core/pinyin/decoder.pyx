"""Finds the likeliest words over a lattice of syllables, under a word bigram and a character n-gram.

A beam search, linear in the length. At each place the word model ranks every way to get there, the character model
and the words' associations score the best of those, and ways that neither n-gram model could tell apart later are
merged. Logs are base 10.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from zhlm._core.base.buffers cimport Buffer, Text, code_at, reserve, text_of
from zhlm._core.base.trie cimport ABSENT, Node, Trie, child_name, find_key, find_node, has_children
from zhlm._core.correct.collocations cimport REACH, Collocations, Side
from zhlm._core.correct.table cimport Company
from zhlm._core.correct.vectors cimport Vectors
from zhlm._core.lm.store cimport BOS, EOS, UNK, Store, find_child, value_at

cdef enum:
    PLANE = 0x10000  # code points that the tables cover
    LONGEST = 64  # syllables in a word
    HISTORY = 5  # the most characters of context
    PAUSES = 4  # ways at each place that are tried with a pause
    TONES = 4
    TONED = 21  # syllables of a word whose tones are compared

cdef enum:  # the lexicons; a pause, which is a comma that was not typed, has none
    BUNDLED, USER, PASSING, PAUSE

CODE_POINTS = PLANE


cdef struct Entry:
    int32_t word  # in the word model
    int32_t first  # of its characters
    int32_t length
    int32_t next  # the next entry with the same syllables, or ABSENT
    float logprob  # of this reading


cdef struct Edge:  # a syllable; or if `syllable` is negative, the entry -1 - syllable of what passes through
    int start
    int end
    int syllable
    int tone  # from 1, or 0 for any
    double logprob


cdef struct Match:  # the entries whose syllables lie between two places
    int start
    int sibling  # the next match with the same end
    int lexicon
    int32_t entry
    double logprob
    uint64_t tones  # three bits for each syllable


cdef struct Way:  # a path's last word, and what the models remember of the path
    double score
    double rest  # the part of the score that the character model has no say in
    int back
    int lexicon
    int32_t entry
    int32_t word
    int32_t context[HISTORY]  # the index of its last 1, 2, ... characters among the n-grams, or -1


cdef struct Place:
    int edges  # the first that starts here or later
    int matches  # the head of the list of those that end here, which has the longest first
    int last_match
    int ways  # the first that ends here; their scores fall, but the last is the one that pauses


cdef struct Merge:  # a way that lost to `winner`
    int winner
    Way way


cdef struct Work:
    Buffer edge_buffer, place_buffer, match_buffer, way_buffer, short_buffer, merge_buffer
    Edge* edges
    Place* places
    Match* matches
    Way* ways
    Merge* merges
    int match_count, way_count, merge_count, width
    double beam
    bint keeps_merges
    const Entry* entries[PAUSE]
    const uint32_t* characters[PAUSE]


@cython.final
cdef class Lexicon:
    cdef Trie trie
    cdef Buffer entry_buffer, character_buffer
    cdef readonly int size

    def __cinit__(self, list texts not None, list keys not None, list words not None, list logprobs not None):
        cdef uint32_t symbols[LONGEST]
        cdef Text text, key
        cdef Entry* entries
        cdef uint32_t* characters
        cdef int i, k, used = 0
        self.size, self.trie = len(texts), Trie(len(texts))
        if not len(keys) == len(words) == len(logprobs) == self.size:
            raise ValueError("the lists differ in length")
        entries = <Entry*>reserve(&self.entry_buffer, self.size * sizeof(Entry))
        for i in reversed(range(self.size)):
            text, key = text_of(texts[i]), text_of(keys[i])
            characters = <uint32_t*>reserve(&self.character_buffer, <size_t>(used + text.length) * sizeof(uint32_t))
            for k in range(text.length):
                characters[used + k] = code_at(&text, k)
            entries[i] = Entry(words[i], used, text.length, ABSENT, logprobs[i])
            used += text.length
            if 0 < key.length <= LONGEST:
                for k in range(key.length):
                    symbols[k] = code_at(&key, k)
                entries[i].next = find_key(&self.trie.table, symbols, key.length)
                self.trie.insert(symbols, key.length, i)

    def __dealloc__(self):
        free(self.entry_buffer.data)
        free(self.character_buffer.data)


@cython.final
cdef class Associations:
    cdef Vectors vectors
    cdef Collocations collocations
    cdef const int32_t[::1] rows
    cdef double adjacent, near, far

    def __cinit__(
        self, Vectors vectors not None, Collocations collocations not None, const int32_t[::1] rows not None, *,
        double adjacent, double near, double far,
    ):
        if max(rows) >= vectors.values.shape[0]:
            raise ValueError("a word's row is out of range")
        self.vectors, self.collocations, self.rows = vectors, collocations, rows
        self.adjacent, self.near, self.far = adjacent, near, far

    cdef double _suits(self, const Way* ways, int back, int32_t word) noexcept nogil:
        """Return how well the word goes with those of the path that ends with ways[back]."""
        cdef Side sides[2]
        cdef Company company
        cdef int32_t row = self.rows[word]
        if row < 0 or not back:
            return 0
        sides[0].count = sides[1].count = 0
        while back and sides[0].count < REACH:
            sides[0].rows[sides[0].count], back = self.rows[ways[back].word], ways[back].back
            sides[0].count += 1
        self.collocations.company(row, sides, &company)
        return (
            self.adjacent * self.vectors.adjacency(sides[0].rows[0], row)
            + self.near * company.before + self.far * company.far
        )


cdef int _add_match(Work* work, int end, Match match) except -1 nogil:
    work.matches = <Match*>reserve(&work.match_buffer, (<size_t>work.match_count + 1) * sizeof(Match))
    if work.places[end].matches < 0:
        work.places[end].matches = work.match_count
    else:
        work.matches[work.places[end].last_match].sibling = work.match_count
    work.matches[work.match_count], work.places[end].last_match = match, work.match_count
    work.match_count += 1
    return 0


cdef int _match(Work* work, Trie trie, Match match, int place, uint64_t name, int depth) except -1 nogil:
    """Note the words that go on at `place` from the prefix `name`, which has `depth` syllables."""
    cdef const Edge* edge
    cdef const Node* node
    cdef Match longer
    cdef int i
    for i in range(work.places[place].edges, work.places[place + 1].edges):
        edge = &work.edges[i]
        node = find_node(&trie.table, child_name(name, edge.syllable)) if edge.syllable >= 0 else NULL
        if node != NULL:
            longer = match
            longer.entry = node.value
            longer.logprob += edge.logprob
            if depth < TONED:
                longer.tones |= <uint64_t>edge.tone << 3 * depth
            if node.value != ABSENT:
                _add_match(work, edge.end, longer)
            if has_children(node):
                _match(work, trie, longer, edge.end, child_name(name, edge.syllable), depth + 1)
    return 0


cdef inline void _insert(Way* ways, int* count, int most, const Way* way) noexcept nogil:
    """Put the way in a list of falling scores, from which the last drops if it is full."""
    cdef int i = min(count[0], most - 1)
    count[0] = i + 1
    while i and ways[i - 1].score < way.score:
        ways[i] = ways[i - 1]
        i -= 1
    ways[i] = way[0]


cdef inline bint _alike(const Way* a, const Way* b) noexcept nogil:
    cdef int k
    for k in range(HISTORY):
        if a.context[k] != b.context[k]:
            return False
    return a.word == b.word


@cython.final
cdef class Decoder:
    cdef Store words, characters
    cdef Associations associations
    cdef Lexicon lexicon
    cdef const uint16_t[::1] ids
    cdef const uint8_t[::1] tones
    cdef double share, bonus, pause, user_logprob, rare_tone, wrong_tone
    cdef int history, comma_word, comma_character

    def __cinit__(
        self, Store words not None, Store characters not None, Associations associations not None,
        Lexicon lexicon not None, const uint16_t[::1] ids not None, const uint8_t[::1] tones not None,
        int comma_word, int comma_character, *,
        double share, double bonus, double pause, double user_logprob, double rare_tone, double wrong_tone,
    ):
        if not ids.shape[0] == tones.shape[0] == PLANE or max(ids) >= characters.size:
            raise ValueError("the tables of characters have the wrong shape")
        if not (0 <= comma_word < words.size and 0 <= comma_character < characters.size):
            raise ValueError("the comma's id is out of range")
        if associations.rows.shape[0] != words.size:
            raise ValueError("each word needs a row")
        self.associations = associations
        self.pause, self.comma_word, self.comma_character = pause, comma_word, comma_character
        self.words, self.characters, self.lexicon, self.ids, self.tones = words, characters, lexicon, ids, tones
        self.share, self.bonus, self.user_logprob = share, bonus, user_logprob
        self.rare_tone, self.wrong_tone, self.history = rare_tone, wrong_tone, min(characters.order - 1, HISTORY)
        self._check(lexicon)

    cdef int _check(self, Lexicon lexicon) except -1:
        cdef int i
        for i in range(lexicon.size):
            if not 0 <= (<Entry*>lexicon.entry_buffer.data)[i].word < self.words.size:
                raise ValueError("a word's id is out of range")
        return 0

    cdef double _advance(self, int32_t* context, int32_t token) noexcept nogil:
        """Return the character's log p, and move the context on."""
        cdef double logprob = value_at(&self.characters.levels[0].logprob, token)
        cdef int64_t parent, node = token
        cdef int k
        for k in range(self.history):
            parent, context[k] = context[k], node
            node = find_child(&self.characters.levels[k], parent, token) if parent >= 0 else -1
            if node >= 0:
                logprob = value_at(&self.characters.levels[k + 1].logprob, node)
            elif parent >= 0:
                logprob += value_at(&self.characters.levels[k].backoff, parent)
        return logprob

    cdef double _toned(self, const uint32_t* characters, int length, uint64_t tones) noexcept nogil:
        """Return the log p of the tones typed. The table has a bit for each usual tone, and above those the rare."""
        cdef double logprob = 0
        cdef int i, tone, known
        for i in range(length if tones else 0):
            tone, tones = tones & 7, tones >> 3
            known = self.tones[characters[i]] >> (tone - 1) if tone and characters[i] < PLANE else 1
            logprob += 0 if known & 1 else self.rare_tone if known >> TONES & 1 else self.wrong_tone
        return logprob

    cdef int _shortlist(self, const Work* work, int end, Way* best, int most) noexcept nogil:
        """Fill `best` with the ways to `end` that the word model ranks highest, and return their number."""
        cdef const Match* match
        cdef const Entry* entry
        cdef Way way
        cdef int count = 0, back, paused, number = work.places[end].matches
        cdef double own, logprob, floor = -INFINITY
        while number >= 0:
            match = &work.matches[number]
            number, way.lexicon, way.entry = match.sibling, match.lexicon, match.entry
            while way.entry != ABSENT:
                entry = &work.entries[match.lexicon][way.entry]
                own = match.logprob + entry.logprob + self.bonus
                own += self._toned(work.characters[match.lexicon] + entry.first, entry.length, match.tones)
                # Context seldom makes a word likelier than this.
                logprob = min(value_at(&self.words.levels[0].logprob, entry.word) + work.beam / 2, 0.0)
                back, paused = work.places[match.start].ways - 1, work.places[match.start + 1].ways - 1
                while back < paused:
                    back += 1
                    if work.ways[back].score + own + (logprob if match.lexicon == BUNDLED else 0) < floor:
                        back = max(back, paused - 1)
                        continue
                    way.back, way.word, way.rest = back, entry.word, work.ways[back].score + own
                    way.score = self.words.bigram(work.ways[back].word, entry.word)
                    way.score = way.rest + (max(way.score, self.user_logprob) if match.lexicon == USER else way.score)
                    if way.score > floor:
                        _insert(best, &count, most, &way)
                        floor = max(best[0].score - work.beam, best[most - 1].score if count == most else -INFINITY)
                way.entry = entry.next
        return count

    cdef int _arrive(self, Work* work, int end) except -1 nogil:
        """Add the best ways that end at a place."""
        cdef int most = 2 * work.width
        cdef Way* best = <Way*>reserve(&work.short_buffer, 2 * most * sizeof(Way))
        cdef Way* scored = best + most
        cdef const Entry* entry
        cdef const uint32_t* characters
        cdef int i, k, count = 0, first = work.way_count
        cdef double logprob
        for i in range(self._shortlist(work, end, best, most)):
            entry, logprob = &work.entries[best[i].lexicon][best[i].entry], 0
            characters = work.characters[best[i].lexicon] + entry.first
            best[i].context = work.ways[best[i].back].context
            for k in range(entry.length):
                logprob += self._advance(best[i].context, self.ids[characters[k]] if characters[k] < PLANE else UNK)
            logprob = max(logprob, self.user_logprob) if best[i].lexicon == USER else logprob
            best[i].score += self.share * (best[i].rest + logprob - best[i].score)
            best[i].score += self.associations._suits(work.ways, best[i].back, best[i].word)
            _insert(scored, &count, most, &best[i])
        work.ways = <Way*>reserve(&work.way_buffer, (<size_t>first + most) * sizeof(Way))
        for i in range(count):
            k = first
            while k < work.way_count and not _alike(&work.ways[k], &scored[i]):
                k += 1
            if k < work.way_count and work.keeps_merges:
                work.merges = <Merge*>reserve(&work.merge_buffer, (<size_t>work.merge_count + 1) * sizeof(Merge))
                work.merges[work.merge_count] = Merge(k, scored[i])
                work.merge_count += 1
            elif k == work.way_count and k - first < work.width and scored[i].score > scored[0].score - work.beam:
                work.ways[k] = scored[i]
                work.way_count += 1
        return 0

    cdef int _pause(self, Work* work, int place) except -1 nogil:
        """Add the best way to go on from a place with a comma."""
        cdef Way way, best
        cdef double word
        cdef int back
        for back in range(work.places[place].ways, min(work.way_count, work.places[place].ways + PAUSES)):
            way = work.ways[back]
            word = self.words.bigram(way.word, self.comma_word)
            way.score += self.pause + word + self.share * (self._advance(way.context, self.comma_character) - word)
            way.back, way.word, way.lexicon, way.entry = back, self.comma_word, PAUSE, 0
            if back == work.places[place].ways or way.score > best.score:
                best = way
        work.ways = <Way*>reserve(&work.way_buffer, (<size_t>work.way_count + 1) * sizeof(Way))
        work.ways[work.way_count] = best
        work.way_count += 1
        return 0

    cdef int _search(self, Work* work, int last, Trie user) except -1 nogil:
        cdef const Edge* edge
        cdef int place, i
        work.ways, work.way_count = <Way*>reserve(&work.way_buffer, sizeof(Way)), 1
        work.ways[0].score, work.ways[0].back, work.ways[0].word = 0, -1, BOS
        for i in range(HISTORY):
            work.ways[0].context[i] = -1 if i else BOS
        for place in range(last + 1):
            if place:
                self._arrive(work, place)
            if 0 < place < last and work.way_count > work.places[place].ways:
                self._pause(work, place)
            work.places[place + 1].ways = work.way_count
            if work.way_count > work.places[place].ways:
                _match(work, self.lexicon.trie, Match(place, -1, BUNDLED, 0, 0, 0), place, 0, 0)
                _match(work, user, Match(place, -1, USER, 0, 0, 0), place, 0, 0)
                for i in range(work.places[place].edges, work.places[place + 1].edges):
                    edge = &work.edges[i]
                    if edge.syllable < 0:
                        _add_match(work, edge.end, Match(place, -1, PASSING, -1 - edge.syllable, edge.logprob, 0))
        return 0

    cdef double _ending(self, const Way* last) noexcept:
        cdef Way way = last[0]
        return (1 - self.share) * self.words.bigram(way.word, EOS) + self.share * self._advance(way.context, EOS)

    def __call__(
        self, list edges not None, Lexicon user not None, Lexicon passing not None, int width, double beam,
        bint whole,
    ):
        cdef Work work
        cdef Lexicon lexicon
        cdef int i, last
        cdef list ends = []
        cdef dict arcs = {}
        if not 1 <= width <= 1 << 20:
            raise ValueError("the beam's width is out of range")
        self._check(user)
        self._check(passing)
        memset(&work, 0, sizeof(Work))
        work.width, work.beam, work.keeps_merges = width, beam, whole
        for i, lexicon in enumerate([self.lexicon, user, passing]):
            work.entries[i] = <Entry*>lexicon.entry_buffer.data
            work.characters[i] = <uint32_t*>lexicon.character_buffer.data
        try:
            last = _load(&work, edges, passing.size)
            with nogil:
                self._search(&work, last, user.trie)
            for i in range(work.places[last].ways, work.way_count):
                ends.append((work.ways[i].score + self._ending(&work.ways[i]), i))
            if whole:
                for i in range(1, work.way_count):
                    arcs[i] = [_arc(&work.ways[i])]
                for i in range(work.merge_count):
                    arcs[work.merges[i].winner].append(_arc(&work.merges[i].way))
            elif ends:
                ends = [max(ends)]
                i = ends[0][1]
                while i > 0:
                    arcs[i] = [_arc(&work.ways[i])]
                    i = work.ways[i].back
            return ends, arcs
        finally:
            _release(&work)


cdef tuple _arc(const Way* way):
    return way.score, way.back, way.lexicon, way.entry


cdef int _load(Work* work, list edges, int passing) except -1:
    """Copy the edges, make the places, and return the last."""
    cdef Edge* edge
    cdef int i, place, last = 0, count = len(edges)
    work.edges = <Edge*>reserve(&work.edge_buffer, count * sizeof(Edge))
    for i in range(count):
        edge = &work.edges[i]
        edge.start, edge.end, edge.syllable, edge.tone, edge.logprob = edges[i]
        if not (work.edges[i - 1].start if i else 0) <= edge.start < edge.end < 1 << 30:
            raise ValueError("the edges are out of order")
        if edge.syllable < -passing or not 0 <= edge.tone <= TONES:
            raise ValueError("an edge is out of range")
        last = max(last, edge.end)
    work.places, i = <Place*>reserve(&work.place_buffer, (<size_t>last + 2) * sizeof(Place)), 0
    for place in range(last + 2):
        while i < count and work.edges[i].start < place:
            i += 1
        work.places[place] = Place(i, -1, -1, 0)
    return last


cdef void _release(Work* work) noexcept:
    free(work.edge_buffer.data)
    free(work.place_buffer.data)
    free(work.match_buffer.data)
    free(work.way_buffer.data)
    free(work.short_buffer.data)
    free(work.merge_buffer.data)
