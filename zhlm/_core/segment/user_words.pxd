cimport cython

from zhlm._core.base.trie cimport Trie


@cython.final
cdef class UserWords:
    cdef Trie trie
    cdef dict values
    cdef readonly dict tags
    cdef readonly object revision
