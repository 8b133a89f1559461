from zhlm._core.base.units cimport Unit
from zhlm._core.segment.tags cimport Boundary

cdef enum:
    NO_BEAM = 1 << 13  # wider than any difference between two taggings of a boundary


cdef void prune(const Unit* units, int n, Boundary* boundaries, int beam) noexcept nogil
