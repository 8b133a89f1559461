"""Proposes the edits of a text that pass two small forests, and ranks them with a large one and a perceptron."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport exp
from libc.stdint cimport uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from zhlm._core.base.buffers cimport Buffer, Text, reserve, text_of
from zhlm._core.base.trees cimport Forest
from zhlm._core.base.units cimport AFTER_SPACE, IS_HAN, VERBATIM, Unit
from zhlm._core.correct.candidates cimport CHANGE, MAX_PIECE, SEPARATE, Candidate, Piece, Proposer
from zhlm._core.correct.features cimport Features
from zhlm._core.correct.perceptron cimport Perceptron
from zhlm._core.correct.table cimport Lexical, Quick, Row
from zhlm._core.lm.store cimport BOS
from zhlm._core.segment.lattice cimport Work, release

cdef enum:
    LONG_PIECE = 400  # units; past this, a piece ends at the next punctuation
    HABIT_GAIN = 2  # log10; what the language model must gain for a logged error to count in a new sentence
    QUICK_REACH = 20  # the later stages hardly ever raise the first screen's confidence more than this many times
    LEXICAL_REACH = 7
    SIGNAL_UNITS = 50000  # between two looks for Ctrl-C


cdef struct Job:
    Text text
    const uint8_t* allowed  # for each character, or NULL
    float floor
    Work work
    Buffer units, found, rows
    size_t count, row_count
    Piece piece  # last, since it is large and needs no clearing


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


cdef inline int _gap(const Unit* units, int i) noexcept nogil:
    """Return the offset for a character put before unit i: beside a Han character, if a space lies there."""
    return units[i - 1].end if units[i - 1].flags & IS_HAN else units[i].start


cdef inline bint _moves(const Candidate** last, const Candidate* candidate) noexcept nogil:
    """Make the candidate the last, and return whether its span is another than that of the one before."""
    cdef bint moved = last[0] == NULL or last[0].start != candidate.start or last[0].end != candidate.end
    last[0] = candidate
    return moved


cdef inline float _logistic(double score) noexcept nogil:
    return 1 / (1 + exp(-score))


@cython.final
@cython.no_gc
cdef class Found:
    cdef readonly int start, end, operation, entry
    cdef readonly str right
    cdef readonly float confidence, channel, gain
    cdef readonly bint screened


@cython.final
@cython.no_gc
cdef class Proposals:
    cdef Candidate* candidates  # with offsets into the text
    cdef Row* rows  # one for each candidate that is not screened out
    cdef size_t count, row_count
    cdef float floor

    def __dealloc__(self):
        free(self.candidates)
        free(self.rows)

    def features(self):
        return (<const char*>self.rows)[:self.row_count * sizeof(Row)] if self.row_count else b""


@cython.final
cdef class Checker:
    cdef Proposer proposer
    cdef Features features
    cdef Forest quick, lexical, slow
    cdef Perceptron perceptron
    cdef float quick_floor, lexical_floor

    def __cinit__(
        self, Proposer proposer not None, Features features not None, forests=(), floors=(0, 0), Perceptron perceptron=None
    ):
        if perceptron is not None and perceptron.width * sizeof(float) > sizeof(Row):
            raise ValueError("the perceptron reads a feature that there is not")
        if features.prior is not proposer.prior or features.entries.shape[0] != proposer.right.shape[0]:
            raise ValueError("the features do not fit the candidates")
        for forest, size in zip(forests, [sizeof(Quick), sizeof(Quick) + sizeof(Lexical), sizeof(Row)]):
            if forest.width * sizeof(float) > size:
                raise ValueError("a forest reads a feature that comes at a later stage")
        self.proposer, self.features, self.perceptron = proposer, features, perceptron
        self.quick, self.lexical, self.slow = [*forests, None, None, None][:3]
        self.quick_floor, self.lexical_floor = floors

    cdef bint _load(self, Job* job, const Unit* units, int n) noexcept nogil:
        """Return whether anything in the piece may be edited."""
        cdef Piece* piece = &job.piece
        cdef int i, allowed, any_allowed = 0
        piece.units, piece.n, piece.ids[0], piece.allowed[n + 1] = units, n + 1, BOS, 0
        for i in range(n):
            allowed = CHANGE if units[i].flags & (IS_HAN | VERBATIM) == IS_HAN | VERBATIM else 0
            if i and (units[i - 1].flags | units[i].flags) & IS_HAN:
                allowed |= SEPARATE
            if job.allowed != NULL:
                allowed &= job.allowed[units[i].start] & CHANGE | (job.allowed[_gap(units, i)] & SEPARATE if i else 0)
            piece.allowed[i + 1], any_allowed = allowed, any_allowed | allowed
            piece.ids[i + 1] = self.proposer.prior.id_of(units[i].symbol)
        return any_allowed

    cdef int _report(self, Job* job, const Candidate* candidate) except -1 nogil:
        """Keep the candidate, with offsets into the text."""
        cdef Candidate* found = <Candidate*>reserve(&job.found, (job.count + 1) * sizeof(Candidate)) + job.count
        cdef int i = candidate.start - 1, width = candidate.end - candidate.start
        found[0] = candidate[0]
        found.start = job.piece.units[i].start if width else _gap(job.piece.units, i)
        found.end = found.start + width
        job.count += 1
        return 0

    cdef int _screen(self, Job* job, int index, Row* row, const Candidate** read) except -1 nogil:
        """Describe a candidate further and further, until a screen drops it or one is missing."""
        cdef Piece* piece = &job.piece
        cdef Candidate* candidate = &piece.candidates[index]
        cdef int logged = self.features.logged(piece, candidate) if candidate.gain > HABIT_GAIN else 0
        candidate.screened = True
        self.features.quick(piece, index, &row.quick)
        if self.quick is not None:
            candidate.confidence = _logistic(self.quick.score(<float*>row))
            if candidate.confidence < max(self.quick_floor, job.floor / <int>QUICK_REACH) and not logged:
                return 0
            self.features.lexical(piece, candidate, _moves(&read[0], candidate), &row.lexical)
        if self.lexical is not None:
            candidate.confidence = _logistic(self.lexical.score(<float*>row))
            if candidate.confidence < max(self.lexical_floor, job.floor / <int>LEXICAL_REACH) and not logged:
                return 0
            self.features.slow(piece, candidate, _moves(&read[1], candidate), &job.work, &row.slow)
        # The ranker never met the user's own words, so their logged errors speak for themselves.
        candidate.screened, candidate.confidence = False, logged / <float>(logged + 1)
        (<Row*>reserve(&job.rows, (job.row_count + 1) * sizeof(Row)))[job.row_count] = row[0]
        job.row_count += 1
        return 0

    cdef int _sift(self, Job* job) except -1 nogil:
        """Report the candidates at each place where one passes the screens."""
        cdef Piece* piece = &job.piece
        cdef const Candidate* read[2]  # those whose written spans the row's lexical and slow features describe
        cdef Row row
        cdef bint wanted = False
        cdef int i, j, first = 0
        read[0] = read[1] = NULL
        memset(&row, 0, sizeof(row))
        self.features.prepare(piece)
        for i in range(piece.count):
            self._screen(job, i, &row, read)
            wanted |= not piece.candidates[i].screened
            if i + 1 == piece.count or piece.candidates[i + 1].start != piece.candidates[i].start:
                for j in range(first, i + 1 if wanted else first):
                    self._report(job, &piece.candidates[j])
                    (<Candidate*>job.found.data)[job.count - 1].opens = j == first
                first, wanted = i + 1, False
        return 0

    cdef int _run(self, Job* job) except -1 nogil:
        cdef int position = 0, unseen = 0, n, size
        cdef const Unit* units
        while position < job.text.length:
            n = self.proposer.prior.scanner.line(&job.text, &position, &job.units)
            units = <const Unit*>job.units.data
            while n:
                size = _piece_length(units, n)
                if size > 1 and self._load(job, units, size):
                    self.proposer.propose(&job.piece)
                    self._sift(job)
                units, n, unseen = units + size, n - size, unseen + size
                if unseen > SIGNAL_UNITS:
                    unseen = 0
                    with gil:
                        PyErr_CheckSignals()
        return 0

    cdef Found _found(self, const Candidate* candidate):
        cdef Found found = Found.__new__(Found)
        found.start, found.end, found.operation, found.entry = candidate.start, candidate.end, candidate.operation, candidate.entry
        found.right = "".join([chr(self.proposer.prior.symbols[candidate.ids[k]]) for k in range(candidate.size)])
        found.confidence, found.screened = candidate.confidence, candidate.screened
        found.channel, found.gain = candidate.channel, candidate.gain
        return found

    def propose(self, string, bytes allowed, float floor):
        cdef Text text = text_of(string)
        if allowed is not None and len(allowed) != text.length:
            raise ValueError("the mask has the wrong length")
        cdef Proposals proposals = Proposals.__new__(Proposals)
        cdef Job* job = <Job*>malloc(sizeof(Job))
        if job == NULL:
            raise MemoryError()
        memset(job, 0, sizeof(Job) - sizeof(Piece))
        job.piece.buffer = Buffer(NULL, 0)
        try:
            job.text, job.floor = text, floor
            job.allowed = <const uint8_t*>allowed if allowed is not None else NULL
            with nogil:
                self._run(job)
            proposals.count, proposals.row_count, proposals.floor = job.count, job.row_count, floor
            return proposals
        finally:
            proposals.candidates, proposals.rows = <Candidate*>job.found.data, <Row*>job.rows.data
            release(&job.work)
            free(job.piece.buffer.data)
            free(job.units.data)
            free(job)

    def listed(self, Proposals proposals not None):
        return [self._found(&proposals.candidates[i]) for i in range(proposals.count)]

    def rank(self, Proposals proposals not None):
        cdef Candidate* candidates = proposals.candidates
        cdef const Row* row = proposals.rows
        cdef size_t i, first = 0
        cdef double odds
        cdef bint wanted = False
        if self.slow is None:
            raise ValueError("there is no ranker")
        with nogil:
            for i in range(proposals.count):
                if not candidates[i].screened:
                    odds = self.slow.score(<float*>row) + (0 if self.perceptron is None else self.perceptron.score(<float*>row))
                    candidates[i].confidence, row = max(_logistic(odds), candidates[i].confidence), row + 1
        found = []
        for i in range(proposals.count):
            wanted |= not candidates[i].screened and candidates[i].confidence >= proposals.floor
            if i + 1 == proposals.count or candidates[i + 1].opens:
                if wanted:
                    found += [self._found(&candidates[k]) for k in range(first, i + 1)]
                first, wanted = i + 1, False
        return found
