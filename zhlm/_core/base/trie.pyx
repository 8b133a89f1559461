"""The trie behind the lexicon, user words, protected words and the English word list.

A node is named by a 62-bit hash of its prefix and kept in one open-addressed table. So a step is one
probe, a whole key is also one probe, and an insertion moves nothing.
"""

cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from zhlm._core.base.buffers cimport Buffer, Text, code_at, prefetch, reserve, text_of

cdef enum:
    BATCH = 16  # packed keys whose nodes are fetched together


cdef inline void _foresee(const Table* table, const uint32_t* symbols, Py_ssize_t length) noexcept nogil:
    """Start to load the nodes of a key."""
    cdef uint64_t name = 0
    cdef Py_ssize_t i
    for i in range(length):
        name = child_name(name, symbols[i])
        prefetch(home_of(table, name))


@cython.final
cdef class Trie:
    def __cinit__(self, Py_ssize_t nodes=0):
        self._resize(max(nodes, 0) * 3 // 2 + 16)

    def __dealloc__(self):
        free(self.table.nodes)

    cdef int _resize(self, uint64_t capacity) except -1:
        cdef Table grown = Table(<Node*>calloc(capacity, sizeof(Node)), capacity)
        cdef Node node
        cdef uint64_t i
        if grown.nodes == NULL:
            raise MemoryError()
        for i in range(self.table.capacity):
            node = self.table.nodes[i]
            if node.low:
                slot_of(&grown, <uint64_t>node.high << 32 | node.low)[0] = node
        free(self.table.nodes)
        self.table = grown
        return 0

    cdef int insert(self, const uint32_t* symbols, int length, int32_t value) except -1:
        cdef uint64_t name = 0
        cdef Node* node
        cdef int i
        if self.readers:
            raise RuntimeError("the trie is being read; change a copy")
        if 4 * (self.used + length) > 3 * self.table.capacity:
            self._resize(3 * (self.used + length))
        for i in range(length):
            name = child_name(name, symbols[i])
            node = slot_of(&self.table, name)
            if not node.low:
                node[0] = Node((<uint32_t>name | 3) - 1, <uint32_t>(name >> 32), ABSENT)
                self.used += 1
            if i + 1 < length:
                node.low |= 1
            else:
                node.value = value
        self.longest = max(self.longest, length)
        return 0

    @staticmethod
    def from_packed(const unsigned char[::1] packed, const int32_t[::1] values=None):
        # Decodes the UTF-8 in place: making a str for each word would double the start-up time.
        cdef Py_ssize_t i, count = 0, done = 0, size = 0, length = 0
        cdef int waiting = 0, k
        cdef Py_ssize_t[BATCH + 1] starts
        cdef unsigned char byte
        cdef uint32_t* symbols = NULL
        cdef Buffer buffer = Buffer(NULL, 0)
        for i in range(packed.shape[0]):
            count += packed[i] == 0xFF
        if values is not None and values.shape[0] != count:
            raise ValueError("each key needs one value")
        cdef Trie trie = Trie(count * 3 // 2)
        starts[0] = 0
        try:
            for i in range(packed.shape[0]):
                byte = packed[i]
                if byte == 0xFF:
                    _foresee(&trie.table, symbols + size - length, length)
                    waiting, length = waiting + 1, 0
                    starts[waiting] = size
                    if waiting == BATCH or done + waiting == count:
                        for k in range(waiting):
                            trie.insert(
                                symbols + starts[k], starts[k + 1] - starts[k], done if values is None else values[done]
                            )
                            done += 1
                        waiting = size = 0
                elif byte & 0xC0 != 0x80:
                    symbols = <uint32_t*>reserve(&buffer, (<size_t>size + 1) * sizeof(uint32_t))
                    symbols[size] = byte & (0x7F if byte < 0x80 else 0x1F if byte < 0xE0 else 0x0F)
                    size, length = size + 1, length + 1
                elif length:
                    symbols[size - 1] = symbols[size - 1] << 6 | byte & 0x3F
        finally:
            free(buffer.data)
        return trie

    def with_key(self, key, int32_t value):
        cdef Text text = text_of(key)
        cdef Buffer buffer = Buffer(NULL, 0)
        cdef uint32_t* symbols = <uint32_t*>reserve(&buffer, text.length * sizeof(uint32_t))
        cdef Trie trie = self
        cdef int i
        try:
            for i in range(text.length):
                symbols[i] = code_at(&text, i)
            if self.readers:
                trie = Trie()
                trie._resize(self.table.capacity)
                memcpy(trie.table.nodes, self.table.nodes, self.table.capacity * sizeof(Node))
                trie.used, trie.longest = self.used, self.longest
            trie.insert(symbols, text.length, value)
        finally:
            free(buffer.data)
        return trie

    def get(self, key):
        cdef Text text = text_of(key)
        cdef uint64_t name = 0
        cdef int i
        for i in range(text.length):
            name = child_name(name, code_at(&text, i))
        cdef const Node* node = find_node(&self.table, name)
        return ABSENT if node == NULL else node.value

    def matches(self, string):
        cdef Text text = text_of(string)
        cdef uint64_t name
        cdef const Node* node
        cdef int start, i
        found = []
        for start in range(text.length):
            name = 0
            for i in range(start, text.length):
                name = child_name(name, code_at(&text, i))
                node = find_node(&self.table, name)
                if node == NULL:
                    break
                if node.value != ABSENT:
                    found.append((start, i + 1, node.value))
        return found
