"""The corrector's p(c): a general character model, mixed with one of the user's domain. Logs are base 10."""

cimport cython
from libc.math cimport exp, log10

from zhlm._core.lm.store cimport BOS, UNK

cdef double LN_10 = 2.302585092994046


@cython.final
cdef class Prior:
    def __cinit__(
        self, Scanner scanner not None, Store general not None, const uint32_t[::1] symbols, const uint16_t[::1] ids,
        const uint8_t[:, ::1] after, const uint8_t[:, ::1] before,
        Store domain, const int32_t[::1] domain_ids, double domain_share,
    ):
        cdef Py_ssize_t i
        self.common = after.shape[0]
        cdef bint bad = not (
            BOS < self.common == after.shape[1] == before.shape[0] == before.shape[1] <= general.size
            and symbols.shape[0] == general.size == domain_ids.shape[0]
        )
        for i in range(ids.shape[0]):
            bad |= ids[i] >= general.size
        for i in range(symbols.shape[0]):
            bad |= symbols[i] > 0x10FFFF
        for i in range(domain_ids.shape[0] if domain is not None else 0):
            bad |= not 0 <= domain_ids[i] < domain.size
        if bad:
            raise ValueError("the character tables do not fit the language model")
        self.scanner, self.general, self.symbols, self.ids = scanner, general, symbols, ids
        self.after, self.before = after, before
        self.domain, self.domain_ids, self.domain_share = domain, domain_ids, domain_share
        self.reach = max(min(max(general.order, 0 if domain is None else domain.order) - 1, <int>CONTEXT), 1)

    cdef int32_t id_of(self, uint32_t symbol) noexcept nogil:
        return self.ids[symbol] if symbol < self.ids.shape[0] else UNK

    cdef float bigram(self, int32_t previous, int32_t token) noexcept nogil:
        """Return a quick estimate of log p(token | previous)."""
        if previous < self.common and token < self.common:
            return self.after[previous, token] * (-1.0 / COST_STEPS)
        return self.general.bigram(previous, token)

    cdef void score(
        self, const int32_t* ids, const uint8_t* history, int n, double* logprobs, uint8_t* lengths
    ) noexcept nogil:
        """Do `Store.score` under the mixture."""
        cdef int32_t own_ids[MAX_SCORED]
        cdef double own[MAX_SCORED]
        cdef uint8_t own_lengths[MAX_SCORED]
        cdef int i
        self.general.score(ids, history, n, logprobs, lengths)
        if self.domain is None:
            return
        for i in range(n):
            own_ids[i] = self.domain_ids[ids[i]]
        self.domain.score(own_ids, history, n, own, own_lengths)
        for i in range(n):
            logprobs[i] = log10(
                (1 - self.domain_share) * exp(LN_10 * logprobs[i]) + self.domain_share * exp(LN_10 * own[i]) + 1e-20
            )
            lengths[i] = max(lengths[i] if self.domain_share < 1 else 0, own_lengths[i])

    def logprob(self, before, middle, after):
        cdef int32_t ids[MAX_SCORED]
        cdef double logprobs[MAX_SCORED]
        cdef uint8_t history[MAX_SCORED]
        cdef uint8_t lengths[MAX_SCORED]
        cdef int i, n = 1
        before = self.scanner.symbols(before)[-CONTEXT:]
        symbols = before + self.scanner.symbols(middle) + self.scanner.symbols(after)[:self.reach]
        if len(symbols) >= MAX_SCORED:
            raise ValueError("the span is too long")
        ids[0], history[0] = BOS, 0
        for symbol in symbols:
            ids[n], history[n] = self.id_of(ord(symbol)), min(n, self.reach)
            n += 1
        self.score(ids, history, n, logprobs, lengths)
        return sum([logprobs[i] for i in range(1 + len(before), n)])
