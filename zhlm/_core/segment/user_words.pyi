class UserWords:
    """Maps folded words to lattice.ADDED or lattice.REMOVED, and some to a tag."""

    tags: dict[str, str]  # live; only `set` may change it
    revision: int  # rises with each change
    def __len__(self) -> int: ...
    def set(self, key: str, value: int, tag: str | None = None) -> None:
        """Add or remove a word. Added again without a tag, it keeps the one that it had."""

    def get(self, key: str) -> int | None: ...
    def snapshot(self) -> tuple[dict[str, int], dict[str, str]]:
        """Return copies of the values and the tags."""
