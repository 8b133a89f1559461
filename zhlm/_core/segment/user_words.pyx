"""One segmenter's added and removed words.

No method runs Python code or lets go of the GIL, so each is atomic for threads and for fork without a lock.
"""

cimport cython

from zhlm._core.segment.lattice cimport REMOVED


@cython.final
cdef class UserWords:
    def __cinit__(self):
        self.trie, self.values, self.tags, self.revision = Trie(), {}, {}, 0

    def __len__(self):
        return len(self.values)

    def set(self, str key not None, int value, str tag=None):
        self.trie = self.trie.with_key(key, value)
        self.values[key] = value
        self.revision += 1
        if value == REMOVED:
            self.tags.pop(key, None)
        elif tag:
            self.tags[key] = tag

    def get(self, str key not None):
        return self.values.get(key)

    def snapshot(self):
        return self.values.copy(), self.tags.copy()
