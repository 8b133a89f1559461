"""The two steps that judge a batch's sites, each up to its forest's features. The recipe fits on these too."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from zhlm.correction.neural import site_features
from zhlm.correction.neural.confusions import Confusions
from zhlm.correction.neural.described import Described, Trees
from zhlm.correction.neural.features import gain_of, log_odds
from zhlm.correction.neural.options import NUMERALS
from zhlm.correction.neural.site_features import NONE, doubts
from zhlm.correction.neural.sites import Site, sites
from zhlm.correction.neural.substituting import Passes
from zhlm.correction.neural.tables import Row, Spot
from zhlm.correction.protocols import Candidate

SUSPECT = -2.6  # the least log-odds from the first forest for which a site is read again
_SIDE = 9  # tokens on each side of an edit that are read again
_CHANNEL = -3.3  # log10; it is only reported, and the forests do not read it


class Rewrite(NamedTuple):
    """An edit at the site of that number."""

    site: int
    edit: Candidate


class Rewriting:
    """The sites of a batch that has been read as it is written. `first` describes them, or is None if it has none.

    rivals: the judged edits of one character for another, each after the number of its passage.
    """

    def __init__(self, passes: Passes, rivals: Iterable[tuple[int, Candidate]]) -> None:
        self._passes, self._reader, self._sentences = passes, passes.reader, passes.batch.sentences
        self._columns = {place[:2]: place.written for place in passes.places}
        best: dict[tuple[int, int], float] = {}
        for number, edit in sorted(rivals, key=lambda rival: rival[1].confidence):
            best.update(((number, offset), edit.confidence) for offset in range(edit.start, edit.end))
        odds = [log_odds(best.get((self._sentences[p.row].number, p.offset), 0)) for p in passes.places]
        self.sites = [site for row, sentence in enumerate(self._sentences) for site in sites(row, sentence)]
        self.first = None
        if self.sites:
            self.first = Described(
                self.sites, site_features.screen_features(passes.batch, self.sites, odds, passes.prior)
            )

    def given(self) -> Iterator[tuple[int, Candidate]]:
        """Yield the n-gram model's candidates that are judged here, each after the number of its passage."""
        return ((self.number(site), candidate) for site in self.sites for candidate in site.candidates)

    def number(self, site: Site) -> int:
        """Return the number of the site's passage."""
        return self._sentences[site.row].number

    def edits(self, described: Described[Rewrite]) -> Iterator[tuple[int, Candidate]]:
        """Yield each edit after the number of its passage."""
        return ((self.number(self.sites[site]), edit) for site, edit in described.options)

    def second(self, screen: Trees) -> Described[Rewrite] | None:
        """Read the sites that the first forest suspects as if they were edited, and return the edits there, or None."""
        if self.first is None or not len(numbers := np.flatnonzero((scores := screen(self.first)) > SUSPECT)):
            return None
        suspects = [self.sites[number] for number in numbers]
        columns, fillings = self._read(suspects)
        rows = [
            (i, edit, logprob)
            for i, site in enumerate(suspects)
            for edit, logprob in self._options(site, fillings.get(i), self._passes.confusions)
        ]
        if not rows:
            return None
        which, texts = [i for i, _, _ in rows], [self._sentences[suspects[i].row].passage.text for i, _, _ in rows]
        edits, prior = [edit for _, edit, _ in rows], self._passes.prior
        known = {name: column[numbers[which]] for name, column in self.first.features.items()}
        known |= {name: column[which] for name, column in columns.items()}
        known |= {
            "screen": scores[numbers[which]],
            "over neighbours": _over_neighbours(suspects, scores[numbers])[which],
            "filling": np.array([logprob for _, _, logprob in rows]),
            "filling frequency": np.array([prior.logprob(e.right) if e.start == e.end else NONE for e in edits]),
            "own confidence": np.array([log_odds(edit.confidence) for edit in edits]),
            "own gain": np.array([gain_of(text, *e[:3], prior) for text, e in zip(texts, edits, strict=True)]),
            "meant word": np.array([site_features.meant_word(t, *e[:3]) for t, e in zip(texts, edits, strict=True)]),
        }
        known["evidence"] = known["before gain"] + known["after gain"] + 2 * (known["own gain"] + known["filling"])
        return Described([Rewrite(numbers[i], edit) for i, edit, _ in rows], known)

    def _edited(self, site: Site) -> tuple[Row, int, int]:
        """Return the tokens around the site once it is edited, and the places of those before and after the edit."""
        ids, vocabulary = self._sentences[site.row].piece.ids, self._reader.vocabulary
        before, after = ids[1 : site.token][-_SIDE:], ids[site.after : -1][:_SIDE]
        middle = [vocabulary.mask] if site.start == site.end else list(map(vocabulary.id, site.right))
        return (ids[0], *before, *middle, *after, ids[-1]), len(before), len(before) + len(middle) + 1

    def _read(self, suspects: Sequence[Site]) -> tuple[dict[str, Any], dict[int, Any]]:
        """Return the features that the masked model gives each site, and the log p of each filling of each gap."""
        written = {
            (name, i): (site.row, token)
            for i, site in enumerate(suspects)
            for name, token in (("before", site.token - 1), ("own", site.token), ("after", site.after))
            if (site.row, token) in self._columns and (name != "own" or site.start < site.end)
        }
        edited = list(map(self._edited, suspects))
        beside = {
            (name, i): (i, edited[i][2] if name == "after" else edited[i][1]) for name, i in written if name != "own"
        }
        gaps = {i: (i, edited[i][1] + 1) for i, site in enumerate(suspects) if site.start == site.end}
        names = "masked before", "masked own", "masked after", "edited before", "edited after", "edited doubt"
        columns = {name: np.full(len(suspects), NONE) for name in (*names, "best filling", "second filling")}

        logprobs = _rows_at(self._passes.masked, written.values())
        for (name, i), spot in written.items():
            columns[f"masked {name}"][i] = max(logprobs[spot][self._columns[spot]], NONE)
        plain: dict[Spot, Any] = {}
        if spots := sorted([*beside.values(), *gaps.values()]):
            table, masked = self._reader.read([row for row, _, _ in edited], spots)
            plain, logprobs = dict(zip(spots, table, strict=True)), _rows_at(masked, beside.values())
        for (name, i), spot in beside.items():
            column = self._columns[written[name, i]]
            columns[f"edited {name}"][i] = max(logprobs[spot][column], NONE)
            columns["edited doubt"][i] = max(columns["edited doubt"][i], doubts(plain[spot][None], column)[0])
        for i, spot in gaps.items():
            columns["second filling"][i], columns["best filling"][i] = np.sort(plain[spot])[-2:]
        columns |= {
            f"{name} gain": columns[f"edited {name}"] - columns[f"masked {name}"] for name in ("before", "after")
        }
        return columns, {i: plain[spot] for i, spot in gaps.items()}

    def _options(self, site: Site, fillings: Any, confusions: Confusions) -> Iterator[tuple[Candidate, float]]:
        """Yield the edits at a site, each with the log p of its filling, or 0."""
        text = self._sentences[site.row].passage.text
        for candidate in site.candidates:
            column = confusions.columns.get(candidate.right)
            yield candidate, 0 if fillings is None else NONE if column is None else fillings[column]
        new = "" if fillings is None else confusions.characters[fillings.argmax()]
        if new in (candidate.right for candidate in site.candidates) or (site.candidates and fillings is None):
            return
        if not new or (new not in NUMERALS and new not in text[site.start - 1 : site.start + 1]):
            gain = gain_of(text, site.start, site.end, new, self._passes.prior)
            edit = Candidate(site.start, site.end, new, "missing" if new else "extra", 0.0, _CHANNEL, gain)
            yield edit, fillings.max() if new else 0


def _rows_at(masked: Any, spots: Iterable[Spot]) -> dict[Spot, Any]:
    wanted = sorted(set(spots))
    return dict(zip(wanted, masked(wanted), strict=True)) if wanted else {}


def _over_neighbours(suspects: Sequence[Site], scores: Any) -> Any:
    row, token = np.array([site[:2] for site in suspects]).T
    near = (row[:, None] == row) & (abs(token[:, None] - token) <= 2)
    np.fill_diagonal(near, False)
    return scores - np.where(near, scores, SUSPECT).max(1)
