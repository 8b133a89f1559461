"""Runs the corrector over a text: propose, screen with a small forest, and rank with a large one."""

cimport cython
from libc.math cimport exp
from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free

from zhlm._core.base.buffers cimport Buffer, Text, reserve, text_of
from zhlm._core.correct.candidates cimport CHANGE, MAX_PIECE, SEPARATE, Candidate, Piece, Proposer
from zhlm._core.correct.features cimport FEATURES, QUICK_FEATURES, Features
from zhlm._core.segment.lattice cimport Work, release
from zhlm._core.lm.store cimport BOS
from zhlm._core.base.trees cimport Forest
from zhlm._core.base.units cimport AFTER_SPACE, IS_HAN, VERBATIM, Unit

QUICK_WIDTH, WIDTH = QUICK_FEATURES, FEATURES

cdef enum:
    LONG_PIECE = 400  # units; past this, a piece ends at the next punctuation
    HABIT_GAIN = 2  # log10; what the language model must gain for a logged error to count in a new sentence
    TRADITIONAL = 16  # a line is Traditional if one Han character in this many is


cdef struct Found:  # offsets are into the text
    Candidate candidate
    float features[FEATURES]


cdef struct Job:
    Text text
    const uint8_t* allowed  # for each character, or NULL
    float floor
    bint described
    Piece piece
    Work work
    Buffer units, found
    size_t count


cdef inline Found* _found(const Job* job, size_t index) noexcept nogil:
    """Without features, the results lie closer together."""
    return <Found*>(<char*>job.found.data + index * (sizeof(Found) if job.described else sizeof(Candidate)))


cdef bint _is_traditional(const Unit* units, int n) noexcept nogil:
    cdef int i, han = 0, folded = 0
    for i in range(n):
        han += units[i].flags & IS_HAN
        folded += units[i].flags & (IS_HAN | VERBATIM) == IS_HAN
    return folded * TRADITIONAL >= han


cdef int _piece_length(const Unit* units, int n) noexcept nogil:
    """A space between two Han characters ends a piece, as it ends a clause."""
    cdef int i
    for i in range(1, min(n, <int>MAX_PIECE)):
        if units[i - 1].flags & IS_HAN:
            if units[i].flags & (IS_HAN | AFTER_SPACE) == IS_HAN | AFTER_SPACE:
                return i
        elif i > LONG_PIECE:
            return i
    return min(n, <int>MAX_PIECE)


cdef inline float _logistic(double score) noexcept nogil:
    return 1 / (1 + exp(-score))


@cython.final
cdef class Checker:
    cdef Proposer proposer
    cdef Features features
    cdef Forest screen, ranker
    cdef float screen_floor

    def __cinit__(self, Proposer proposer not None, Features features not None, Forest screen, Forest ranker, float screen_floor):
        if features.prior is not proposer.prior or features.entries.shape[0] != proposer.right.shape[0]:
            raise ValueError("the features do not fit the candidates")
        if screen is not None and screen.width > QUICK_FEATURES or ranker is not None and ranker.width > FEATURES:
            raise ValueError("the ranker reads a feature that does not exist")
        self.proposer, self.features, self.screen, self.ranker = proposer, features, screen, ranker
        self.screen_floor = screen_floor

    cdef void _load(self, Job* job, const Unit* units, int n) noexcept nogil:
        cdef Piece* piece = &job.piece
        cdef int i, allowed
        piece.units, piece.n, piece.ids[0], piece.allowed[n + 1] = units, n + 1, BOS, 0
        piece.word_count = 0
        for i in range(n):
            allowed = CHANGE if units[i].flags & (IS_HAN | VERBATIM) == IS_HAN | VERBATIM else 0
            if i and allowed and units[i - 1].flags & IS_HAN:
                allowed |= SEPARATE
            piece.allowed[i + 1] = allowed & (job.allowed[units[i].start] if job.allowed != NULL else allowed)
            piece.ids[i + 1] = self.proposer.prior.id_of(units[i].symbol)

    cdef int _report(self, Job* job, const Candidate* candidate, const float* features) except -1 nogil:
        cdef int i
        reserve(&job.found, job.count * (sizeof(Found) if job.described else sizeof(Candidate)) + sizeof(Found))
        cdef Found* found = _found(job, job.count)
        found.candidate = candidate[0]
        found.candidate.start = job.piece.units[candidate.start - 1].start
        found.candidate.end = found.candidate.start + candidate.end - candidate.start
        for i in range(FEATURES if job.described else 0):
            found.features[i] = features[i]
        job.count += 1
        return 0

    cdef int _rank(self, Job* job) except -1 nogil:
        """Report the candidates at each place where one reaches the floor."""
        cdef Piece* piece = &job.piece
        cdef Candidate* candidate
        cdef float features[FEATURES]
        cdef float best = 0
        cdef int i, first = 0, j, logged
        for i in range(FEATURES):
            features[i] = 0
        for i in range(piece.count):
            candidate = &piece.candidates[i]
            if self.screen is not None or job.described:
                self.features.quick(piece, i, features)
            if self.screen is not None:
                candidate.confidence = _logistic(self.screen.score(features))
                if candidate.confidence < self.screen_floor:
                    candidate.confidence = -1 + candidate.confidence  # still an alternative, but never an edit
                else:
                    self.features.slow(piece, candidate, &job.work, features)
                    candidate.confidence = _logistic(self.ranker.score(features)) if self.ranker is not None else 0
                # The ranker never met the user's own words, so their logged errors speak for themselves.
                if candidate.gain > HABIT_GAIN:
                    logged = self.features.remembered(piece, candidate) >> 8
                    if logged:
                        candidate.confidence = max(candidate.confidence, logged / <float>(logged + 1))
            if job.described:
                if candidate.confidence >= 0:
                    self._report(job, candidate, features)
                continue
            best = candidate.confidence if i == first else max(best, candidate.confidence)
            if i + 1 == piece.count or candidate[1].start != candidate.start:
                for j in range(first, i + 1 if best >= job.floor else first):
                    self._report(job, &piece.candidates[j], NULL)
                first = i + 1
        return 0

    cdef int _run(self, Job* job) except -1 nogil:
        cdef int position = 0, n, size
        cdef const Unit* units
        while position < job.text.length:
            n = self.proposer.prior.scanner.line(&job.text, &position, &job.units)
            units = <const Unit*>job.units.data
            if _is_traditional(units, n):
                continue
            while n:
                size = _piece_length(units, n)
                if size > 1:
                    self._load(job, units, size)
                    self.proposer.propose(&job.piece)
                    self._rank(job)
                units, n = units + size, n - size
        return 0

    def __call__(self, string, bytes allowed, float floor, bint described=False):
        cdef Text text = text_of(string)
        cdef const Found* found
        cdef const Candidate* candidate
        cdef size_t i
        if allowed is not None and len(allowed) != text.length:
            raise ValueError("the mask has the wrong length")
        cdef Job* job = <Job*>calloc(1, sizeof(Job))
        if job == NULL:
            raise MemoryError()
        try:
            job.text, job.floor, job.described = text, floor, described
            job.allowed = <const uint8_t*>allowed if allowed is not None else NULL
            with nogil:
                self._run(job)
            results = []
            for i in range(job.count):
                found = _found(job, i)
                candidate = &found.candidate
                right = "".join([chr(self.proposer.prior.symbols[candidate.ids[k]]) for k in range(candidate.size)])
                results.append((
                    candidate.start, candidate.end, right, candidate.operation, candidate.entry,
                    candidate.confidence, candidate.gain,
                    (<const char*>found.features)[:sizeof(found.features)] if described else b"",
                ))
            return results
        finally:
            release(&job.work)
            free(job.piece.buffer.data)
            free(job.units.data)
            free(job.found.data)
            free(job)
