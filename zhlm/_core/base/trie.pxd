cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

cdef enum:
    ABSENT = -1  # the value of a node that only leads to longer keys


cdef struct Node:
    uint32_t low  # the name's low half; bit 0 says that the node has children, bit 1 that the slot is taken
    uint32_t high
    int32_t value


cdef inline uint64_t child_name(uint64_t name, uint32_t symbol) noexcept nogil:
    """Return the name of the prefix one symbol longer. The root's name is 0."""
    name = (name + symbol + 1) * 0x9E3779B97F4A7C15ULL
    name = (name ^ (name >> 32)) * 0xD6E8FEB86659FD93ULL
    return name ^ (name >> 32)


cdef inline bint has_children(const Node* node) noexcept nogil:
    return node.low & 1


cdef struct Table:
    Node* nodes
    uint64_t capacity


cdef inline const Node* home_of(const Table* table, uint64_t name) noexcept nogil:
    """Return where the search for a name starts."""
    return &table.nodes[((name >> 32) * table.capacity) >> 32]


cdef inline Node* slot_of(const Table* table, uint64_t name) noexcept nogil:
    """Return the node of that name, or the free slot where it belongs."""
    cdef uint64_t i = home_of(table, name) - table.nodes
    cdef Node* node = &table.nodes[i]
    while node.low and (node.high != <uint32_t>(name >> 32) or node.low | 3 != <uint32_t>name | 3):
        i = i + 1 if i + 1 < table.capacity else 0
        node = &table.nodes[i]
    return node


cdef inline const Node* find_node(const Table* table, uint64_t name) noexcept nogil:
    cdef const Node* node = slot_of(table, name)
    return node if node.low else NULL


cdef inline int32_t find_key(const Table* table, const uint32_t* symbols, int length) noexcept nogil:
    """Return the key's value, or ABSENT."""
    cdef uint64_t name = 0
    cdef int i
    for i in range(length):
        name = child_name(name, symbols[i])
    cdef const Node* node = slot_of(table, name)
    return node.value if node.low else ABSENT


@cython.final
cdef class Trie:
    cdef Table table
    cdef uint64_t used
    cdef readonly int longest  # symbols in the longest key
    cdef readonly int readers  # calls that are reading it without the GIL; it must not change meanwhile

    cdef int _resize(self, uint64_t capacity) except -1
    cdef int insert(self, const uint32_t* symbols, int length, int32_t value) except -1
