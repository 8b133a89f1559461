"""Finds the edits worth ranking, by p(w | c) p(c). Logs are base 10.

Bigram tables weigh every candidate; the whole n-gram model then scores the few that come within `loose`
of the text as written, and those within `tight` are kept. The time for each character is bounded.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcmp

from zhlm._core.base.buffers cimport prefetch, reserve
from zhlm._core.correct.particles cimport DE, DEI, DI
from zhlm._core.correct.prior cimport CONTEXT, COST_STEPS, MAX_SCORED
from zhlm._core.lm.store cimport EOS, UNK, Level, find_child, first_child, token_at, value_at
from zhlm._core.base.trie cimport Node, child_name, find_node, home_of

cdef enum:
    KEPT = 6  # substitutions for each character
    IDIOM_LENGTH = 4
    BLANK = 0x5F  # "_"
    INSERTABLE = 1024  # the commonest characters; a rarer one must have followed the two before it, or mend a JARRING gap
    SURPRISING = -2  # the log p below which a character may lack one before it, or spoil an idiom
    JARRING = -4
    BIGRAM_SLACK = 1  # by how much two bigrams may understate an insertion
    WORD_SLACK = 2  # and three a word
    FOLLOWER_CONTEXT = 3
    MAX_FOLLOWERS = 200  # the commonest
    LEAST_FOLLOWER = -2
    LEAST_COST = 1  # two bigrams in a row are hardly ever likelier than 1 in 10
    WORD_COST = 3  # and three hardly ever likelier than 1 in 1,000
    WINDOW = 2 * CONTEXT + 2

cdef float FALSE_START = -0.9, ECHO = -1.2  # log shares of the stray characters, for one that sounds like the next or the last


cdef struct Best:  # the highest scores so far, falling
    float scores[KEPT + 1]
    int items[KEPT + 1]


cdef inline void _clear(Best* best, float floor) noexcept nogil:
    cdef int k
    for k in range(KEPT):
        best.scores[k], best.items[k] = floor, -1


cdef inline void _offer(Best* best, float score, int item) noexcept nogil:
    cdef int k = KEPT
    while k and best.scores[k - 1] < score:
        best.scores[k], best.items[k] = best.scores[k - 1], best.items[k - 1]
        k -= 1
    best.scores[k], best.items[k] = score, item


cdef inline float _written(const Piece* piece, int start, int end) noexcept nogil:
    """Return the log p of units[start:end] and of the one after, as they stand."""
    cdef float total = 0
    cdef int i
    for i in range(start, min(end + 1, piece.n)):
        total += piece.logprobs[i]
    return total


cdef inline bint _repeats(const Piece* piece, int start, int width) noexcept nogil:
    """Return whether that many units from `start` on are the same as those before."""
    if start <= width or start + width > piece.n:
        return False
    return memcmp(&piece.ids[start], &piece.ids[start - width], width * sizeof(int32_t)) == 0


cdef bint _in_range(const uint32_t[::1] first, Py_ssize_t size) noexcept:
    cdef Py_ssize_t i
    for i in range(first.shape[0]):
        if first[i] > size or i and first[i] < first[i - 1]:
            return False
    return True


@cython.final
cdef class Proposer:
    def __cinit__(
        self, Prior prior not None, first, right, channel, *, syllables, word_first, words, numeral, frequency,
        Trie idioms not None, Particles particles not None, operation_channel,
        float loose, float tight,
    ):
        cdef Py_ssize_t i, size = prior.general.size
        self.prior, self.first, self.right, self.channel, self.idioms = prior, first, right, channel, idioms
        self.syllables, self.word_first, self.words, self.numeral = syllables, word_first, words, numeral
        self.particles, self.operation_channel = particles, operation_channel
        self.frequency, self.loose, self.tight = frequency, loose, tight
        self.syllable_count = <int>((<double>self.word_first.shape[0]) ** 0.5)
        if not (
            self.first.shape[0] - 1 == self.syllables.shape[0] == self.numeral.shape[0] == len(frequency) == size
            and self.syllables.shape[1] == 2 and self.words.shape[1] == 3
            and self.operation_channel.shape[0] == SWAP + 1
            and self.right.shape[0] == self.channel.shape[0]
            and self.word_first.shape[0] == self.syllable_count * self.syllable_count + 1
            and _in_range(self.first, self.right.shape[0]) and _in_range(self.word_first, self.words.shape[0])
            and right.max(initial=0) < size and words[:, :2].max(initial=0) < size
            and syllables.max(initial=0) < self.syllable_count
        ):
            raise ValueError("a confusion table is out of range")

    cdef int _entry(self, int32_t wrong, int32_t right) noexcept nogil:
        cdef uint32_t entry
        for entry in range(self.first[wrong], self.first[wrong + 1]):
            if self.right[entry] == right:
                return entry
        return -1

    cdef bint _alters_number(self, const Piece* piece, const Candidate* candidate) noexcept nogil:
        """Return whether the edit adds, drops or moves a numeral, or rewrites one as or beside another."""
        cdef bint old = False, new = False
        cdef bint left = self.numeral[piece.ids[candidate.start - 1]]
        cdef bint right = candidate.end < piece.n and self.numeral[piece.ids[candidate.end]]
        cdef int i
        for i in range(candidate.start, candidate.end):
            old |= self.numeral[piece.ids[i]]
        for i in range(candidate.size):
            new |= self.numeral[candidate.ids[i]]
        if candidate.operation == IDIOM:
            return False
        if candidate.operation >= DELETE:
            return old or new or left and right
        return old and (new or left or right) or new and (left or right)

    cdef inline float _stray(self, const Piece* piece, int i) noexcept nogil:
        """Return the log p that unit i is typed where nothing was meant.

        That is as often as it is common, unless it sounds like a neighbour: an input method leaves 只知识 and 根据具.
        """
        cdef float share = self.frequency[piece.ids[i]]
        cdef uint16_t sound = self.syllables[piece.ids[i], 0]
        if sound and i + 1 < piece.n and sound == self.syllables[piece.ids[i + 1], 0]:
            share = FALSE_START
        elif sound and sound == self.syllables[piece.ids[i - 1], 0]:
            share = ECHO
        return self.operation_channel[<int>DELETE] + share

    cdef int _add(
        self, Piece* piece, int start, int end, int size, int32_t a, int32_t b, Operation operation, int entry
    ) except -1 nogil:
        piece.candidates = <Candidate*>reserve(&piece.buffer, (piece.count + 1) * sizeof(Candidate))
        cdef Candidate* candidate = &piece.candidates[piece.count]
        cdef Candidate* other = candidate
        candidate.start, candidate.end, candidate.size, candidate.operation = start, end, size, operation
        candidate.ids[0], candidate.ids[1], candidate.entry, candidate.confidence = a, b, entry, 0
        candidate.channel = self.channel[entry] if entry >= 0 else self.operation_channel[<int>operation]
        if operation == DELETE:
            candidate.channel = self._stray(piece, start)
        candidate.preference = 0
        if size == 1 == end - start:
            candidate.preference = self.particles.preference(piece.units, piece.n - 1, start - 1, self.prior.symbols[a])
        while other > piece.candidates and (other - 1).start == start:
            other -= 1
            if other.end == end and other.size == size and other.ids[0] == a and other.ids[1] == b:
                return 0
        piece.count += not self._alters_number(piece, candidate)
        return 0

    cdef inline float _quick(
        self, const Piece* piece, int start, int end, int size, int32_t a, int32_t b
    ) noexcept nogil:
        """Return the edit's gain, with the new characters scored by bigrams."""
        cdef int32_t last = piece.ids[start - 1]
        cdef float total = -_written(piece, start, end)
        if size:
            total, last = total + self.prior.bigram(last, a), a
        if size > 1:
            total, last = total + self.prior.bigram(a, b), b
        return total + (self.prior.bigram(last, piece.ids[end]) if end < piece.n else 0)

    cdef int _substitutions(self, Piece* piece, int i) except -1 nogil:
        cdef int32_t left = piece.ids[i - 1], following = piece.ids[i + 1] if i + 1 < piece.n else UNK, right
        cdef int common = self.prior.common, k
        cdef const uint8_t* after = &self.prior.after[left if left < common else UNK, 0]
        cdef const uint8_t* before = &self.prior.before[following if following < common else UNK, 0]
        cdef uint32_t entry, low = self.first[piece.ids[i]], high = self.first[piece.ids[i] + 1]
        cdef const uint16_t* rights = &self.right[0]
        cdef const float* channel = &self.channel[0]
        cdef float written = _written(piece, i, i + 1), score
        cdef float weight = 1.0 / COST_STEPS if i + 1 < piece.n and following < common else 0
        cdef Best best
        _clear(&best, written + self.loose - (0 if weight or i + 1 == piece.n else piece.logprobs[i + 1]))
        for entry in range(low, high):
            if channel[entry] - LEAST_COST <= best.scores[KEPT - 1]:
                high = entry
                break
            if rights[entry] < common:
                prefetch(&after[rights[entry]])
                prefetch(&before[rights[entry]])
        for entry in range(low, high):
            right = rights[entry]
            if right < common:
                score = channel[entry] - after[right] * <float>(1.0 / COST_STEPS) - before[right] * weight
            else:
                score = channel[entry] + self.prior.bigram(left, right)
                if weight and score > best.scores[KEPT - 1]:
                    score += self.prior.bigram(right, following)
            if score > best.scores[KEPT - 1]:
                _offer(&best, score, entry)
        for k in range(KEPT):
            if best.items[k] >= 0:
                self._add(piece, i, i + 1, 1, self.right[best.items[k]], 0, SUBSTITUTE, best.items[k])
        return 0

    cdef int _particles(self, Piece* piece, int i) except -1 nogil:
        """Propose the one of 的, 地 and 得 that grammar prefers, whatever the n-grams say."""
        cdef uint32_t symbol
        cdef int32_t other
        cdef int entry, k
        for k in range(3):
            symbol = DE if k == 0 else DI if k == 1 else DEI
            if symbol != piece.units[i - 1].symbol and self.particles.preference(piece.units, piece.n - 1, i - 1, symbol) > 0:
                other = self.prior.id_of(symbol)
                entry = self._entry(piece.ids[i], other)
                if entry >= 0:
                    self._add(piece, i, i + 1, 1, other, 0, SUBSTITUTE, entry)
        return 0

    cdef int _homophones(self, Piece* piece, int i) except -1 nogil:
        """Propose the words that sound like units i and i + 1, and share neither."""
        cdef int reading, key, k, count
        cdef uint32_t word
        cdef const uint16_t* own
        cdef Best best
        _clear(&best, self.tight - self.operation_channel[<int>WORD] - WORD_SLACK)
        if -_written(piece, i, i + 2) - WORD_COST <= best.scores[0]:
            return 0
        for reading in range(4):
            key = self.syllables[piece.ids[i], reading >> 1] * self.syllable_count
            key += self.syllables[piece.ids[i + 1], reading & 1]
            for word in range(self.word_first[key], self.word_first[key + 1]):
                own = &self.words[word, 0]
                if own[0] != piece.ids[i] and own[1] != piece.ids[i + 1]:
                    _offer(&best, self._quick(piece, i, i + 2, 2, own[0], own[1]) - own[2] / <float>COST_STEPS, word)
        for k in range(2):
            if best.items[k] >= 0:
                own, count = &self.words[best.items[k], 0], piece.count
                self._add(piece, i, i + 2, 2, own[0], own[1], WORD, -1)
                if piece.count > count:
                    piece.candidates[count].channel -= own[2] / <float>COST_STEPS
        return 0

    cdef int _idioms(self, Piece* piece, int i) except -1 nogil:
        """Propose the character that completes an idiom, in the place of unit i or before it."""
        cdef int width, blank, k, j, count = 0
        cdef uint64_t names[2 * IDIOM_LENGTH]
        cdef int widths[2 * IDIOM_LENGTH]
        cdef const Node* node
        for width in range(2):
            if not piece.allowed[i] & (CHANGE if width else SEPARATE):
                continue
            for blank in range(1 - width, min(IDIOM_LENGTH - 1 + width, i)):
                if i - blank + IDIOM_LENGTH - 1 + width > piece.n:
                    continue
                names[count], widths[count] = 0, width
                for k in range(IDIOM_LENGTH):
                    j = i - blank + k - (k > blank and not width)
                    names[count] = child_name(names[count], BLANK if k == blank else piece.units[j - 1].symbol)
                prefetch(home_of(&self.idioms.table, names[count]))
                count += 1
        for k in range(count):
            node = find_node(&self.idioms.table, names[k])
            if node != NULL and EOS < node.value < self.prior.general.size and node.value != piece.ids[i]:
                j = self._entry(piece.ids[i], node.value) if widths[k] else -1
                self._add(piece, i, i + widths[k], 1, node.value, 0, IDIOM, j)
        return 0

    cdef int _deletions(self, Piece* piece, int i) except -1 nogil:
        """Propose to drop unit i, or the units from there on that repeat those before. Three in a row are meant."""
        cdef const int32_t* ids = piece.ids
        cdef int width, k
        cdef bint same
        for width in range(1, min(MAX_SPAN + 1, i, piece.n - i + 1)):
            same = ids[i] > EOS
            for k in range(i, i + width):
                same = same and ids[k] == ids[k - width] and piece.allowed[k] & CHANGE
            if not same:
                continue
            if piece.n > 2 * width + 1 and not (_repeats(piece, i - width, width) or _repeats(piece, i + width, width)):
                self._add(piece, i, i + width, 0, 0, 0, DOUBLE, -1)
            return 0
        if piece.n > 3 and i + 1 < piece.n and ids[i + 1] != ids[i]:
            if self._quick(piece, i, i + 1, 0, 0, 0) + self._stray(piece, i) > self.tight:
                self._add(piece, i, i + 1, 0, 0, 0, DELETE, -1)
        return 0

    cdef int _insertions(self, Piece* piece, int i) except -1 nogil:
        """Propose the characters that best bridge unit i and the one before: by bigrams, and after a longer context."""
        cdef int32_t left = piece.ids[i - 1], right = piece.ids[i]
        cdef int k, size = self.prior.common if piece.logprobs[i] < JARRING else min(self.prior.common, <int>INSERTABLE)
        cdef const uint8_t* after
        cdef const uint8_t* before
        cdef short least = 1000
        cdef float floor = piece.logprobs[i] + self.tight - self.operation_channel[<int>INSERT]
        cdef Best best
        _clear(&best, floor - BIGRAM_SLACK)
        if left < self.prior.common and right < self.prior.common:
            after, before = &self.prior.after[left, 0], &self.prior.before[right, 0]
            for k in range(size):
                least = min(least, <short>(after[k] + before[k]))
            if least < -COST_STEPS * best.scores[0]:
                for k in range(size):
                    if after[k] + before[k] <= least + COST_STEPS and self.syllables[k, 0]:
                        _offer(&best, (after[k] + before[k]) * (-1.0 / COST_STEPS), k)
        self._insert(piece, i, best.items[0])
        self._insert(piece, i, best.items[1])
        for k in range(2, min(self.prior.general.order, i + 1, <int>FOLLOWER_CONTEXT + 1)):
            self._followers(piece, i, k, floor)
        return 0

    cdef int _followers(self, Piece* piece, int i, int length, float floor) except -1 nogil:
        """Propose the two best bridges among the characters that have followed the `length` units before unit i."""
        cdef const Level* level = &self.prior.general.levels[0]
        cdef int64_t context = piece.ids[i - length], first, child
        cdef int32_t token
        cdef int k
        cdef float logprob
        cdef Best best
        for k in range(i - length + 1, i):
            context, level = find_child(level, context, piece.ids[k]), level + 1
            if context < 0:
                return 0
        _clear(&best, floor)
        first = first_child(level, context)
        for child in range(first, min(first_child(level, context + 1), first + MAX_FOLLOWERS)):
            token, logprob = token_at(level + 1, child), value_at(&level[1].logprob, child)
            if logprob > max(best.scores[1], <float>LEAST_FOLLOWER) and self.syllables[token, 0]:
                _offer(&best, logprob + self.prior.bigram(token, piece.ids[i]), token)
        self._insert(piece, i, best.items[0])
        return self._insert(piece, i, best.items[1])

    cdef int _insert(self, Piece* piece, int i, int32_t token) except -1 nogil:
        if token >= 0 and token != piece.ids[i]:
            self._add(piece, i, i, 1, token, 0, INSERT, -1)
        return 0

    cdef void _rescore(self, Piece* piece, int low, int high) noexcept nogil:
        """Give candidates[low:high] their gain under the whole model."""
        cdef int32_t ids[MAX_SCORED]
        cdef uint8_t history[MAX_SCORED]
        cdef uint8_t lengths[MAX_SCORED]
        cdef double logprobs[MAX_SCORED]
        cdef int reach = self.prior.reach, n = 0, c, i, start, part
        cdef Candidate* candidate
        for c in range(low, high):
            candidate, start = &piece.candidates[c], n
            for i in range(max(candidate.start - reach, 0), candidate.start):
                ids[n], n = piece.ids[i], n + 1
            for i in range(candidate.size):
                ids[n], n = candidate.ids[i], n + 1
            for i in range(candidate.end, min(candidate.end + reach, piece.n)):
                ids[n], n = piece.ids[i], n + 1
            for i in range(start, n):
                history[i] = min(i - start, reach)
        if n:
            self.prior.score(ids, history, n, logprobs, lengths)
        n = 0
        for c in range(low, high):
            candidate = &piece.candidates[c]
            n += min(candidate.start, reach)
            for part in range(3):
                candidate.scores[part] = Scored(0, 0)
            for i in range(candidate.size + min(reach, piece.n - candidate.end)):
                part = 0 if i < candidate.size else 1 if i == candidate.size else 2
                candidate.scores[part].logprob += logprobs[n]
                candidate.scores[part].order, n = max(candidate.scores[part].order, lengths[n]), n + 1
            candidate.gain = candidate.scores[0].logprob + candidate.scores[1].logprob + candidate.scores[2].logprob
            candidate.gain -= _written(piece, candidate.start, candidate.end + reach - 1)

    cdef int propose(self, Piece* piece) except -1 nogil:
        """Fill in the piece's scores and candidates."""
        cdef uint8_t history[MAX_PIECE + 1]
        cdef const int32_t* ids = piece.ids
        cdef int i, kept = 0, step = MAX_SCORED // WINDOW
        for i in range(piece.n):
            history[i] = min(i, self.prior.reach)
        self.prior.score(ids, history, piece.n, piece.logprobs, piece.lengths)
        piece.count = piece.logprobs[0] = 0
        for i in range(1, piece.n):
            if not piece.allowed[i]:
                continue
            if min(piece.logprobs[i], piece.logprobs[min(i + 1, piece.n - 1)]) < SURPRISING:
                self._idioms(piece, i)
            if piece.allowed[i] & SEPARATE and piece.logprobs[i] < SURPRISING:
                self._insertions(piece, i)
            if not piece.allowed[i] & CHANGE:
                continue
            self._substitutions(piece, i)
            self._particles(piece, i)
            self._deletions(piece, i)
            if piece.allowed[i + 1] == CHANGE | SEPARATE:
                self._homophones(piece, i)
                if ids[i] != ids[i + 1] and min(ids[i], ids[i + 1]) > EOS and (
                    self._quick(piece, i, i + 2, 2, ids[i + 1], ids[i]) + self.operation_channel[<int>SWAP] > self.tight
                ):
                    self._add(piece, i, i + 2, 2, ids[i + 1], ids[i], SWAP, -1)
        for i in range((piece.count + step - 1) // step):
            self._rescore(piece, i * step, min((i + 1) * step, piece.count))
        for i in range(piece.count):
            piece.candidates[kept] = piece.candidates[i]
            kept += piece.candidates[i].gain + piece.candidates[i].channel > self.tight or (
                piece.candidates[i].operation == IDIOM and piece.candidates[i].entry >= 0
                or piece.candidates[i].preference > 0
            )
        piece.count = kept
        return 0
