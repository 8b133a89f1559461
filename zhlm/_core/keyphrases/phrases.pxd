cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport calloc

from zhlm._core.base.trie cimport ABSENT, Node, Trie, find_node
from zhlm._core.tagging.pos cimport PosModel, Sentences, Word

cpdef enum Role:  # what a word can do in a phrase
    FUNCTION  # never part of one
    STOP  # a stop word; nor is this
    PUNCTUATION  # nor this
    QUOTE  # nor this: a quotation mark or the mark of a title
    DOT  # only inside one, as in a foreign name or TCP/IP
    NUMBER  # not alone, nor last
    ADVERB  # not alone, nor last
    SUFFIX  # not alone, nor first
    MEASURE  # the same; it makes the number before it a quantity
    LABEL  # the same: a number or letter that belongs to the word before, as in Windows 11 and 维生素 D
    ADJECTIVE  # this and those below may stand anywhere
    VERB
    VERBAL_NOUN
    NOUN
    NAME
    FOREIGN

cpdef enum:
    IDF_STEPS = 65536  # a table of IDFs holds this many steps to the unit

cdef enum:
    MAX_WORDS = 5  # in a candidate
    NONE = -1


cdef struct Place:  # a word of the text
    float idf
    uint8_t role
    bint taken  # by a keyword


cdef struct Cell:  # cell start * MAX_WORDS + size - 1 is the run of `size` words from `start`
    int32_t candidate  # or NONE
    int32_t following  # the cell of the candidate's next occurrence, or NONE


cdef struct Candidate:
    uint64_t name  # of its spelling, in a trie
    int32_t first  # the cell of its first occurrence
    int32_t model  # that of the first that may be a keyword, or NONE
    int32_t count
    int32_t left_bound  # the count of its commonest extension by a word to the left
    int32_t right_bound
    float score
    float rank  # TextRank, of a single word
    float links
    float incoming


cdef inline int32_t value_of(Trie trie, uint64_t name) noexcept:
    cdef const Node* node = find_node(&trie.table, name)
    return ABSENT if node == NULL else node.value


cdef inline void* zeros(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count + 1, size)
    if memory == NULL:
        raise MemoryError()
    return memory


@cython.final
cdef class Lists:
    cdef PosModel tagger
    cdef bytes roles
    cdef Trie stop_words, terms, idfs
    cdef float usual

    cdef float idf(self, uint64_t name, float otherwise) noexcept


@cython.final
cdef class Document:
    cdef Sentences text
    cdef Place* places
    cdef Cell* cells
    cdef Candidate* candidates
    cdef int count, opening
    cdef list words
    cdef Lists lists
    cdef bint textrank

    cdef uint64_t _extended(self, uint64_t name, const Word* word) noexcept
    cdef int _role(self, const Word* word) noexcept
    cdef int _ordinal(self, int start) noexcept
    cdef void _cast(self) noexcept
    cdef int _attach(self) except -1
    cdef bint _apart(self, int i) except -1
    cdef bint _stands(self, int start, int end, int length) noexcept
    cdef int _gather(self) except -1
    cdef void _rank(self) noexcept


cdef inline Candidate* candidate_at(Document document, int cell) noexcept:
    return &document.candidates[document.cells[cell].candidate]
