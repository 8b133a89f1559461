cimport cython
from libc.stdint cimport int32_t, uint64_t

from zhlm._core.base.buffers cimport Buffer, Text
from zhlm._core.lm.store cimport EOS, UNK, Store
from zhlm._core.segment.bigrams cimport Bigrams
from zhlm._core.segment.names cimport NameModel
from zhlm._core.segment.tags cimport Boundary, TagModel
from zhlm._core.base.trie cimport Node, Table, Trie
from zhlm._core.base.units cimport Scanner, Unit

cpdef enum:  # modes
    BEAM, EXACT, KNOWN_ONLY, FORWARD_MATCH

cdef enum:
    LOG_ZERO = -99  # so that paths through an impossible word can still be compared

cpdef enum:  # values in the trie of user words
    REMOVED, ADDED


cdef struct Span:  # units[start:end], which may be a word
    int start
    int end
    int cost  # of the tags inside it, in steps
    int role  # what it may be
    uint64_t name  # in the lexicon


cdef struct Edge:  # a word over units[start:end], and the best path that ends with it
    int start
    int end
    int32_t word  # in the lexicon, or UNK
    int32_t token  # what the word model sees: the word, or for a name outside the lexicon the class of names
    int back  # the edge before it on that path
    int sibling  # the next edge with the same end
    double own  # the part of its score that does not depend on the word before
    double best
    uint64_t name  # in the lexicon


cdef struct Match:  # a user word over units[start:end]
    int start
    int end
    int value
    double weight


cdef struct Place:  # what the lattice knows at a boundary
    int edges  # head of the list of edges that end here
    int matches  # first of the matches that start here or later
    int pinned  # the end of the user word that must start here, or 0
    int cover  # the edge of the best path that holds the unit after this boundary
    int choice
    double weight


cdef struct Work:  # one thread's scratch space, holding one line
    Buffer unit_buffer, boundary_buffer, place_buffer, stop_buffer, span_buffer, edge_buffer, match_buffer, path_buffer
    Unit* units
    Boundary* boundaries
    Place* places
    int* stops  # the boundaries after the first at which a word may end; after `split`, those at which one does
    int* starts  # the indexes of the stops whose words `_spans` must list
    Span* spans
    Edge* edges
    Match* matches
    Edge* path  # the answer of `solve`
    int n, stop_count, span_count, edge_count, match_count, path_length


cdef void release(Work* work) noexcept nogil


cdef inline bint removed(const Work* work, int start, int end) noexcept nogil:
    cdef int i
    if work.match_count and end - start > 1:
        for i in range(work.places[start].matches, work.places[start + 1].matches):
            if work.matches[i].end == end:
                return work.matches[i].value == REMOVED
    return False


cdef inline int32_t word_of(const Node* node, int size) noexcept nogil:
    return node.value if node != NULL and EOS < node.value < size else UNK


@cython.final
cdef class Lattice:
    cdef Scanner scanner
    cdef Store words
    cdef Bigrams bigrams
    cdef Trie lexicon
    cdef TagModel tags
    cdef NameModel names
    cdef const float[::1] counts
    cdef double log_total, tag_weight, unknown_weight, unknown_bonus, user_logprob
    cdef int beam, longest_unknown

    cdef int load(self, Work* work, Unit* units, size_t n) except -1 nogil
    cdef int read_line(self, Work* work, const Text* text, int* position, const Table* user) except -1 nogil
    cdef int solve(self, Work* work, int mode, bint scored) except -1 nogil
    cdef int split(self, Work* work, int mode) except -1 nogil
    cdef double frequency(self, int32_t word) noexcept nogil
    cdef int32_t word_at(self, const Work* work, int start, int end) noexcept nogil
    cdef int _match_user_words(self, Work* work, const Text* text, const Table* user) except -1 nogil
    cdef double link(self, const Work* work, const Edge* before, const Edge* edge, double bigram) noexcept nogil
    cdef int _prune(self, Work* work, int mode) except -1 nogil
    cdef int _spans(self, Work* work, int mode, bint bridged) except -1 nogil
    cdef void _score_unknown(self, const Work* work, const Span* span, Edge* edge) noexcept nogil
    cdef int _connect(self, Work* work) except -1 nogil
    cdef void _relax(self, Work* work, bint scored) noexcept nogil
    cdef int _search(self, Work* work, int mode, bint scored) except -1 nogil
    cdef bint _fits(self, const Work* work, const Match* match) noexcept nogil
    cdef bint _pin_user_words(self, Work* work) noexcept nogil
    cdef void _forward_match(self, Work* work) noexcept nogil
