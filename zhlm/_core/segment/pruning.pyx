"""Settles the boundaries that the tag model alone is sure of, by a forward and a backward pass over its costs."""

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from zhlm._core.base.buffers cimport Buffer, reserve
from zhlm._core.base.units cimport AFTER_SPACE, JOINS
from zhlm._core.segment.tags cimport B, BE, BM, E, EB, ES, FORCED, M, ME, MM, OPEN, S, SB, SS

# The eight transitions of a boundary fill one SSE2 register, which every x86-64 processor has. A letter below is the
# least cost with that tag. Each step takes s off them all, which keeps them within 16 bits.
cdef extern from *:
    """
    #if defined(__SSE2__) || defined(_M_X64)
    #include <emmintrin.h>
    #define ZHLM_HAS_LANES 1
    typedef struct { __m128i costs, s; } zhlm_lanes;
    static const short zhlm_apart[2][8] = {{0}, {0, 0, 0, 0, 32767, 32767, 32767, 32767}};

    static inline zhlm_lanes zhlm_line_end(int forward) {
        const short x = 32767;
        zhlm_lanes end;
        end.costs = forward ? _mm_setr_epi16(x, x, 0, 0, x, x, x, x) : _mm_setr_epi16(x, 0, x, 0, x, x, x, x);
        end.s = _mm_setzero_si128();
        return end;
    }

    static inline __m128i zhlm_cross(const zhlm_lanes* at, const unsigned char* costs, int apart) {
        __m128i step = _mm_unpacklo_epi8(_mm_loadl_epi64((const __m128i*)costs), _mm_setzero_si128());
        step = _mm_or_si128(step, _mm_loadu_si128((const __m128i*)zhlm_apart[apart]));
        return _mm_adds_epi16(at->costs, _mm_subs_epi16(step, at->s));
    }

    static inline void zhlm_forward(zhlm_lanes* at, const unsigned char* costs, int apart, void* before) {
        __m128i x = zhlm_cross(at, costs, apart);
        _mm_storeu_si128((__m128i*)before, at->costs);
        x = _mm_min_epi16(x, _mm_shuffle_epi32(x, 0xB1));                   /* b s b s m e m e */
        x = _mm_shufflelo_epi16(x, 0x05);                                   /* s s b b m e m e */
        at->s = _mm_shuffle_epi32(x, 0);
        at->costs = _mm_shuffle_epi32(_mm_shufflehi_epi16(x, 0x05), 0xD2);  /* e e s s b b m m */
    }

    static inline int zhlm_backward(zhlm_lanes* at, const unsigned char* costs, int apart, const void* before) {
        __m128i x = zhlm_cross(at, costs, apart), both;
        x = _mm_min_epi16(x, _mm_srli_epi32(x, 16));                        /* e . s . b . m . */
        both = _mm_adds_epi16(x, _mm_loadu_si128((const __m128i*)before));
        both = _mm_min_epi16(both, _mm_srli_epi64(both, 32));               /* cut . . . joined . . . */
        at->s = _mm_shuffle_epi32(_mm_shufflelo_epi16(x, 0xAA), 0);
        x = _mm_shufflelo_epi16(_mm_shuffle_epi32(x, 0x36), 0x88);          /* b s b s m . e . */
        at->costs = _mm_shufflehi_epi16(x, 0x88);                           /* b s b s m e m e */
        return (short)_mm_extract_epi16(both, 4) - (short)_mm_cvtsi128_si32(both);
    }
    #else
    #define ZHLM_HAS_LANES 0
    typedef int zhlm_lanes;
    #define zhlm_line_end(forward) 0
    #define zhlm_forward(at, costs, apart, before) ((void)0)
    #define zhlm_backward(at, costs, apart, before) 0
    #endif
    """
    const bint HAS_LANES "ZHLM_HAS_LANES"
    ctypedef struct Lanes "zhlm_lanes":
        pass
    Lanes line_end "zhlm_line_end"(bint forward) noexcept nogil
    void step_forward "zhlm_forward"(Lanes* at, const uint8_t* costs, bint apart, void* before) noexcept nogil
    # Returns how much more the best tagging without a cut costs than the best with one.
    int step_backward "zhlm_backward"(Lanes* at, const uint8_t* costs, bint apart, const void* before) noexcept nogil

cdef enum:
    NEVER = 1 << 28


cdef void prune(const Unit* units, int n, Boundary* boundaries, int beam) noexcept nogil:
    """Settle each boundary where the best tagging with a cut and the best without differ by over `beam`."""
    cdef Py_ssize_t i
    cdef int flags = 0
    for i in range(n):
        flags |= units[i].flags
    if not HAS_LANES:
        _plain(units, n, boundaries, beam)
    elif flags & AFTER_SPACE:
        _in_lanes(units, n, boundaries, beam, AFTER_SPACE)
    else:
        _in_lanes(units, n, boundaries, beam, 0)  # compiled apart, without the tests for spaces


cdef inline int _negative(int number) noexcept nogil:
    """Return 1 or 0. Of a comparison, a compiler would make a branch that is hard to predict."""
    return <unsigned>number >> 31


cdef inline void _in_lanes(const Unit* units, int n, Boundary* boundaries, int beam, int space) noexcept nogil:
    cdef Lanes at = line_end(True)
    cdef Py_ssize_t i
    cdef int lead, left, joins, right = units[n - 1].flags if n else 0
    for i in range(n):
        step_forward(&at, boundaries[i].costs, units[i].flags & space != 0, boundaries[i].forward)
    step_forward(&at, boundaries[n].costs, False, boundaries[n].forward)
    at = line_end(False)
    step_backward(&at, boundaries[n].costs, True, boundaries[n].forward)
    boundaries[n].state = FORCED
    for i in range(n - 1, 0, -1):
        lead = step_backward(&at, boundaries[i].costs, right & space != 0, boundaries[i].forward)
        left = units[i - 1].flags
        joins = (left & right & JOINS) // JOINS
        boundaries[i].state = OPEN + _negative(beam - lead) - (_negative(lead + beam) & joins)
        right = left
    boundaries[0].state = FORCED


cdef void _plain(const Unit* units, int n, Boundary* boundaries, int beam) noexcept nogil:
    """Prune on any processor. `forward` is the least cost up to the left unit, by its tag."""
    cdef int32_t b = NEVER, m = NEVER, e = NEVER, s = 0, apart, cut, joined
    cdef const uint8_t* c
    cdef int32_t* before
    cdef bint joins
    cdef int i
    for i in range(n + 1):
        c, before = boundaries[i].costs, boundaries[i].forward
        before[B], before[M], before[E], before[S] = b, m, e, s
        apart = NEVER if i < n and units[i].flags & AFTER_SPACE else 0
        b, s, m, e = (
            min(e + c[EB], s + c[SB]),
            min(e + c[ES], s + c[SS]),
            min(b + c[BM], m + c[MM]) + apart,
            min(b + c[BE], m + c[ME]) + apart,
        )
    b, m, e, s = NEVER, NEVER, NEVER, 0
    for i in range(n, 0, -1):
        c, before = boundaries[i].costs, boundaries[i].forward
        apart = NEVER if i == n or units[i].flags & AFTER_SPACE else 0
        e, s, b, m = (
            min(b + c[EB], s + c[ES]),
            min(b + c[SB], s + c[SS]),
            min(m + c[BM], e + c[BE]) + apart,
            min(m + c[MM], e + c[ME]) + apart,
        )
        cut, joined = min(before[E] + e, before[S] + s), min(before[B] + b, before[M] + m)
        joins = (apart == 0) & (units[i - 1].flags & units[min(i, n - 1)].flags & JOINS != 0)
        boundaries[i].state = OPEN + ((apart != 0) | (joined - cut > beam)) - ((cut - joined > beam) & joins)
    boundaries[0].state = FORCED


def states(const uint8_t[::1] costs, const uint8_t[::1] flags, int beam, bint plain):
    cdef int i, n = flags.shape[0]
    if costs.shape[0] != 8 * (n + 1):
        raise ValueError("each boundary needs eight costs")
    cdef Buffer buffer = Buffer(NULL, 0)
    cdef Boundary* boundaries = <Boundary*>reserve(&buffer, (<size_t>n + 1) * (sizeof(Boundary) + sizeof(Unit)))
    cdef Unit* units = <Unit*>(boundaries + n + 1)
    try:
        for i in range(n + 1):
            memcpy(boundaries[i].costs, &costs[8 * i], 8)
            units[i].flags = flags[i] if i < n else 0
        (_plain if plain else prune)(units, n, boundaries, min(max(beam, 0), <int>NO_BEAM))
        return [boundaries[i].state for i in range(n + 1)]
    finally:
        free(buffer.data)
