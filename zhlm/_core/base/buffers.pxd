# Raw memory for the kernels: growable scratch space, and views of Python strings.

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.stdlib cimport realloc

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define zhlm_prefetch(address) __builtin_prefetch(address)
    #else
    #define zhlm_prefetch(address) ((void)0)
    #endif
    """
    void prefetch "zhlm_prefetch"(const void* address) noexcept nogil


cdef struct Buffer:
    void* data
    size_t capacity  # bytes


cdef inline void* reserve(Buffer* buffer, size_t size) except NULL nogil:
    """Return the buffer's memory, grown to at least `size` bytes with its content kept."""
    cdef void* data
    if size >= buffer.capacity:
        size += size // 2 + 256
        data = realloc(buffer.data, size)
        if data == NULL:
            with gil:
                raise MemoryError()
        buffer.data = data
        buffer.capacity = size
    return buffer.data


cdef struct Text:  # valid while its str is alive
    const void* data
    int kind
    int length


cdef inline Text text_of(string) except *:
    if not isinstance(string, str):
        raise TypeError(f"expected a str, not {type(string).__name__}")
    if PyUnicode_GET_LENGTH(string) >= 1 << 27:
        raise ValueError("the text is too long")
    return Text(PyUnicode_DATA(string), PyUnicode_KIND(string), PyUnicode_GET_LENGTH(string))


cdef inline uint32_t code_at(const Text* text, int i) noexcept nogil:
    if text.kind == 2:
        return (<const uint16_t*>text.data)[i]
    if text.kind == 1:
        return (<const uint8_t*>text.data)[i]
    return (<const uint32_t*>text.data)[i]
