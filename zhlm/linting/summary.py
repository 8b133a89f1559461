"""The tally of a run."""

from collections import Counter
from dataclasses import dataclass, field

_REASONS = 4  # for skipping, that are named


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@dataclass
class Summary:
    """What has happened so far."""

    checked: int = 0
    found: int = 0
    fixed: int = 0
    accepted: int = 0  # by a word list or a baseline that this run wrote
    known: int = 0  # from the baseline, and not among those found
    skipped: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)

    @property
    def status(self) -> int:
        """The exit status: 2 after an error, 1 if a finding is left, and else 0."""
        return 2 if self.errors else 1 if self.found > self.fixed + self.accepted else 0

    def __str__(self) -> str:
        parts = [f"{_counted(self.found, 'finding')} in {_counted(self.checked, 'file')}"]
        counts = {"fixed": self.fixed, "accepted": self.accepted, "more in the baseline": self.known}
        parts += [f"{count:,} {what}" for what, count in counts.items() if count]
        if self.skipped:
            reasons = [f"{count:,} {reason}" for reason, count in self.skipped.most_common(_REASONS)]
            reasons += ["…"] * (len(self.skipped) > _REASONS)
            parts.append(f"{_counted(self.skipped.total(), 'file')} skipped ({', '.join(reasons)})")
        return ", ".join(parts + [_counted(len(self.errors), "error")] * bool(self.errors))
