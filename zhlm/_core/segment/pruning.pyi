def states(costs: bytes, flags: bytes, beam: int, plain: bool) -> list[int]:
    """Return 0 (no cut), 1 (open) or 2 (a cut) for each boundary around units with these flags.

    `plain` takes the way of processors that have no SSE2.
    """
