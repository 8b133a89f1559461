class Trie:
    """Maps strings to integers from 0; -1 means absent."""

    longest: int
    def __init__(self, nodes: int = 0) -> None: ...
    @staticmethod
    def from_packed(packed: memoryview | bytes, values: object = None) -> Trie:
        """Return a trie that maps each of the packed strings to its 32-bit value, or else to its index."""

    def with_key(self, key: str, value: int) -> Trie:
        """Set a key and return the trie that has it: this one, or a copy if a kernel is reading this one."""

    def get(self, key: str) -> int: ...
    def matches(self, string: str) -> list[tuple[int, int, int]]:
        """Return (start, end, value) for every key that occurs in the string, in order."""
