"""The tally of a run."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from zhlm.linting.findings import Finding
from zhlm.linting.messages import say

_REASONS = 4  # for skipping, that are named


@dataclass
class Summary:
    """What has happened so far."""

    language: str | None = None
    checked: int = 0
    found: int = 0
    fixed: int = 0
    accepted: int = 0  # by a word list or a baseline that this run wrote
    known: int = 0  # from the baseline, and not among those found
    failing: int = 0  # left, and no warnings
    warnings: int = 0  # left
    doubtful: int = 0  # left by a fix, for --unsafe-fixes
    held: int = 0  # left by a fix, for a person
    skipped: Counter[str] = field(default_factory=Counter)
    unread: list[str] = field(default_factory=list)  # what was said of each skipped file that may hold prose
    notes: list[str] = field(default_factory=list)  # on what a report had to leave out
    errors: list[str] = field(default_factory=list)

    @property
    def status(self) -> int:
        """The exit status: 2 after an error, 1 if a finding is left that is no warning, and else 0."""
        return 2 if self.errors else 1 if self.failing else 0

    def leave(self, findings: Iterable[Finding]) -> None:
        """Count findings that were neither fixed nor accepted."""
        for finding in findings:
            self.warnings += finding.warning
            self.failing += not finding.warning

    def __str__(self) -> str:
        found, checked = self._counted(self.found, "finding"), self._counted(self.checked, "file")
        counts = {
            "{:,} fixed": self.fixed,
            "{:,} accepted": self.accepted,
            "{:,} doubtful left for --unsafe-fixes": self.doubtful,
            "{:,} left for a person": self.held,
            "{:,} more in the baseline": self.known,
        }
        said = [say("{0} in {1}", self.language).format(found, checked)]
        said += [say(what, self.language).format(count) for what, count in counts.items() if count]
        said += [self._counted(self.warnings, "warning")] * bool(self.warnings)
        if self.skipped:
            reasons = [f"{count:,} {say(why, self.language)}" for why, count in self.skipped.most_common(_REASONS)]
            reasons += ["…"] * (len(self.skipped) > _REASONS)
            files = self._counted(self.skipped.total(), "file")
            said.append(say("{0} skipped ({1})", self.language).format(files, ", ".join(reasons)))
        said += [self._counted(len(self.errors), "error")] * bool(self.errors)
        return say(", ", self.language).join(said)

    def _counted(self, number: int, noun: str) -> str:
        plural = number != 1 and self.language != "zh"
        return f"{number:,} {say(noun, self.language)}{'s' * plural}"
