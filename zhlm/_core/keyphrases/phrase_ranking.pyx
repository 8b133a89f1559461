"""Ranks a text's candidates for keywords by a log-linear model.

A candidate's weight is exp(w . f), where the features f include the logs of its frequency and IDF, or its TextRank.
So it is TF-IDF, or TextRank, times a factor for how much the candidate looks like a term.
"""

from libc.math cimport exp, logf, sqrtf
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free

from zhlm._core.base.trie cimport ABSENT, child_name
from zhlm._core.keyphrases.phrases cimport DOT, LABEL, MAX_WORDS, NAME, NONE, NOUN, QUOTE
from zhlm._core.keyphrases.phrases cimport Candidate, Document, candidate_at, value_of, zeros
from zhlm._core.tagging.pos cimport ALPHABETIC_WORD, MARGIN, NUMERAL, Word

cpdef enum Feature:  # a number, whose weight is at this index
    FREQUENCY  # log of its occurrences; only for TF-IDF
    RARITY  # log of its IDF, or else of the mean of its words'; only for TF-IDF
    LEAST_RARITY  # log of the least IDF of its words, less RARITY; only for TF-IDF
    CENTRALITY  # log of its words' mean TextRank, each times its share of their occurrences; only for TextRank
    LATENESS  # log of the words before its first occurrence
    IN_OPENING  # whether it is in the first sentence, which is often a title
    LISTED  # whether it is a term of a word list
    LEFT_BOUND  # the share of its occurrences that follow the same content word, if that recurs
    RIGHT_BOUND  # the same for the word after
    FIRST_SHARE  # log of its share of the occurrences of its first word
    LAST_SHARE  # the same for its last word
    RECURRING_PHRASE  # whether it has several words and occurs more than once
    OPENING_LENGTH  # log of the words in the first sentence, if it is there
    OPENING_PLACE  # how far into that sentence it is, from 0 to 1
    RARE_REPEATS  # FREQUENCY, up to that of CONTEXTS, times RARITY; only for TF-IDF
    LONG_REPEATS  # the same, times its characters
    SAME_BEFORE  # the share of its occurrences that follow the same word, of any kind, as the one before did
    SAME_AFTER  # the same for the word after
    RECURRING_CHARACTER  # log of its occurrences, if it is one character
    LOST_LABEL  # the share of its occurrences that have a label after them
    NUMBERS  # how many of these there are

cdef enum Template:  # a feature with many values, whose weights are found by hashing
    SIZE  # in words and characters
    ROLES  # of all its words
    FIRST_ROLE  # with whether the word is one character
    LAST_ROLE
    WHOLE  # the candidate itself
    FIRST_WORD
    LAST_WORD
    FIRST_CHARACTER
    LAST_CHARACTER
    ROLE_BEFORE  # these are averaged over its occurrences
    ROLE_AFTER
    WORD_BEFORE
    WORD_AFTER
    QUOTED

cpdef enum:
    WEIGHTS = 1 << 16

cdef enum:
    CONTEXTS = 6  # occurrences whose neighbours are features
    MAX_FEATURES = 32 + 8 * CONTEXTS
    ABSTRACT = 200  # words; in a longer text counts say more, so a candidate's looks and place weigh less
    SHORT = 3  # words
    LATE = 200  # words; a first occurrence after this is no later

cdef float LEAST_TRUST = 0.5  # the least that they are scaled by
cdef float COVERED = 0.6  # a candidate is left out if more of its occurrences than this overlap better keywords


cdef struct Features:
    int count
    uint32_t slots[MAX_FEATURES]
    float values[MAX_FEATURES]


cdef inline void _number(Features* out, int slot, float value) noexcept:
    out.slots[out.count], out.values[out.count] = slot, value
    out.count += 1


cdef inline void _hashed(Features* out, Template template, uint64_t key, float value=1) noexcept:
    _number(out, NUMBERS + ((child_name(key * 64, template) >> 32) * (WEIGHTS - NUMBERS) >> 32), value)


cdef inline int _role(Document doc, int i) noexcept:
    """Names, labels and foreign words count as nouns: papers seldom have them as keywords, but news and manuals do."""
    return NOUN if doc.places[i].role == LABEL else min(doc.places[i].role, <int>NOUN)


cdef inline int _before(int cell) noexcept:
    return cell // MAX_WORDS - 1


cdef inline int _after(int cell) noexcept:
    return cell // MAX_WORDS + cell % MAX_WORDS + 1


cdef inline int _breadth(const Word* word) noexcept:
    """Return the word's length, or for a foreign word that of a Chinese one that says as much."""
    return min(word.length, 3) if word.shape == ALPHABETIC_WORD else word.length


cdef inline bint _competes(Document doc, const Candidate* candidate) noexcept:
    """A long run of words that stands once, and not in the opening, is not worth scoring unless it is a known term.

    A character alone must recur, and so must a number after a common word, which is more often a quantity.
    """
    if candidate.model == NONE:
        return False
    cdef int last = candidate.model // MAX_WORDS + candidate.model % MAX_WORDS
    cdef const Word* word = &doc.text.words[last]
    cdef bint character = candidate.model % MAX_WORDS == 0 and word.length == 1
    if character or word.shape == NUMERAL and doc.places[last - 1].role < NAME:
        return candidate.count > 1
    return (
        candidate.model % MAX_WORDS < SHORT
        or candidate.count > 1
        or candidate.first // MAX_WORDS < doc.opening
        or value_of(doc.lists.terms, candidate.name) != ABSENT
    )


cdef void _describe(Document doc, const Candidate* candidate, Features* out) noexcept:
    cdef int start = candidate.model // MAX_WORDS, size = candidate.model % MAX_WORDS + 1, i, cell, counted
    cdef int length = 0, later
    cdef const Word* words = doc.text.words
    cdef const Word* first = &doc.text.words[start]
    cdef const Word* last = first + size - 1
    cdef float total = 0, least = doc.places[start].idf, count = candidate.count, idf = 1
    cdef float share = 1.0 / min(candidate.count, <int>CONTEXTS)
    cdef const Candidate* alone
    cdef uint64_t roles = 0
    for i in range(start, start + size):
        alone = candidate_at(doc, i * MAX_WORDS)
        total += alone.rank * count / alone.count if doc.textrank else doc.places[i].idf
        least = min(least, doc.places[i].idf) if doc.places[i].role != DOT else least
        roles, length = roles * 16 + _role(doc, i), length + _breadth(&doc.text.words[i])
    out.count = 0
    if doc.textrank:
        _number(out, CENTRALITY, logf(total / size))
    else:
        idf = doc.lists.idf(candidate.name, total / size) if size > 1 else total
        _number(out, FREQUENCY, logf(count))
        _number(out, RARITY, logf(idf))
        _number(out, LEAST_RARITY, logf(least / idf))
    _number(out, LEFT_BOUND, candidate.left_bound / count if candidate.left_bound > 1 else 0)
    _number(out, RIGHT_BOUND, candidate.right_bound / count if candidate.right_bound > 1 else 0)
    if size == length == 1:
        _number(out, RECURRING_CHARACTER, logf(count))
    counted = out.count
    _number(out, LATENESS, logf(1 + min(candidate.first // MAX_WORDS - MARGIN, <int>LATE) / 10.0))
    _number(out, IN_OPENING, candidate.first // MAX_WORDS < doc.opening)
    if candidate.first // MAX_WORDS < doc.opening:
        _number(out, OPENING_LENGTH, logf(doc.opening - MARGIN))
        _number(out, OPENING_PLACE, <float>(candidate.first // MAX_WORDS - MARGIN) / (doc.opening - MARGIN))
    if not doc.textrank:
        _number(out, RARE_REPEATS, -logf(share) * logf(idf))
        _number(out, LONG_REPEATS, -logf(share) * min(length, 6))
    _number(out, LISTED, value_of(doc.lists.terms, candidate.name) != ABSENT)
    if size > 1:
        _number(out, FIRST_SHARE, logf(count / candidate_at(doc, start * MAX_WORDS).count))
        _number(out, LAST_SHARE, logf(count / candidate_at(doc, (start + size - 1) * MAX_WORDS).count))
        _number(out, RECURRING_PHRASE, candidate.count > 1)
        _hashed(out, FIRST_WORD, first.name)
        _hashed(out, LAST_WORD, last.name)
    _hashed(out, SIZE, size * 16 + min(length, 12))
    _hashed(out, ROLES, roles)
    _hashed(out, FIRST_ROLE, _role(doc, start) * 4 + (first.length == 1) * 2 + (size == 1))
    _hashed(out, LAST_ROLE, _role(doc, start + size - 1) * 4 + (last.length == 1) * 2 + (size == 1))
    _hashed(out, WHOLE, candidate.name)
    if first.shape != ALPHABETIC_WORD:
        _hashed(out, FIRST_CHARACTER, doc.text.symbols[first.first_symbol])
    if last.shape != ALPHABETIC_WORD:
        _hashed(out, LAST_CHARACTER, doc.text.symbols[last.first_symbol + last.length - 1])
    cell = candidate.first
    for i in range(min(candidate.count, <int>CONTEXTS)):
        _surround(doc, _before(cell), _after(cell), share, out)
        if (later := doc.cells[cell].following) != NONE:
            _number(out, SAME_BEFORE, share * (words[_before(cell)].name == words[_before(later)].name))
            _number(out, SAME_AFTER, share * (words[_after(cell)].name == words[_after(later)].name))
        cell = later
    if doc.text.count > ABSTRACT:
        share = max(sqrtf(<float>ABSTRACT / doc.text.count), LEAST_TRUST)
        for i in range(counted, out.count):
            out.values[i] *= share


cdef inline void _surround(Document doc, int before, int after, float share, Features* out) noexcept:
    cdef const Word* words = doc.text.words
    cdef int left = doc.places[before].role, right = doc.places[after].role
    _hashed(out, ROLE_BEFORE, left * 2 + (words[before].length == 1 and left > DOT), share)
    _hashed(out, ROLE_AFTER, right * 2 + (words[after].length == 1 and right > DOT), share)
    _hashed(out, WORD_BEFORE, words[before].name, share)
    _hashed(out, WORD_AFTER, words[after].name, share)
    _number(out, LOST_LABEL, share * (right == LABEL))
    _hashed(out, QUOTED, left == right == QUOTE, share)


cdef str _text(Document doc, const Candidate* candidate):
    cdef const Word* first = &doc.text.words[candidate.model // MAX_WORDS]
    return "".join(doc.words[first.index : first[candidate.model % MAX_WORDS].index + 1])


cdef bint _claim(Document doc, const Candidate* candidate) noexcept:
    """Take the candidate's words, unless better keywords have covered it."""
    cdef int i, cell = candidate.first, covered = 0
    cdef bint overlaps
    while cell != NONE:
        overlaps = False
        for i in range(cell // MAX_WORDS, _after(cell)):
            overlaps |= doc.places[i].taken
        covered, cell = covered + overlaps, doc.cells[cell].following
    if covered > COVERED * candidate.count:
        return False
    cell = candidate.first
    while cell != NONE:
        for i in range(cell // MAX_WORDS, _after(cell)):
            doc.places[i].taken = True
        cell = doc.cells[cell].following
    return True


def best(Document doc not None, const float[::1] weights, Py_ssize_t n):
    cdef Features features
    cdef Candidate* candidate
    cdef int i, f, size = 0
    if weights.shape[0] != WEIGHTS:
        raise ValueError("the weights do not fit the features")
    cdef Candidate** heap = <Candidate**>zeros(doc.count, sizeof(Candidate*))
    found = []
    try:
        for i in range(doc.text.count):
            doc.places[i].taken = False
        for i in range(doc.count):
            candidate = &doc.candidates[i]
            if _competes(doc, candidate):
                _describe(doc, candidate, &features)
                candidate.score = 0
                for f in range(features.count):
                    candidate.score += weights[features.slots[f]] * features.values[f]
                heap[size], size = candidate, size + 1
        for i in range(size // 2 - 1, -1, -1):
            _sift(heap, size, i)
        while size and len(found) < n:
            candidate, size = heap[0], size - 1
            heap[0] = heap[size]
            _sift(heap, size, 0)
            if _claim(doc, candidate):
                found.append((_text(doc, candidate), exp(candidate.score)))
        return found
    finally:
        free(heap)


def features(Document doc not None):
    cdef Features features
    cdef int i, f
    found = []
    for i in range(doc.count):
        if _competes(doc, &doc.candidates[i]):
            _describe(doc, &doc.candidates[i], &features)
            values = [(features.slots[f], features.values[f]) for f in range(features.count)]
            found.append((_text(doc, &doc.candidates[i]), values))
    return found


cdef inline bint _ahead(const Candidate* a, const Candidate* b) noexcept:
    return a.score > b.score or a.score == b.score and a.first < b.first


cdef void _sift(Candidate** heap, int size, int i) noexcept:
    cdef int child = 2 * i + 1
    while child < size:
        child += child + 1 < size and _ahead(heap[child + 1], heap[child])
        if not _ahead(heap[child], heap[i]):
            return
        heap[i], heap[child] = heap[child], heap[i]
        i, child = child, 2 * child + 1
