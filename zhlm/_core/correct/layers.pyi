BLOCK: int
