"""Well-known names, common terms and misspellings, by how many repositories of Chinese prose use them."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from corpora.english import jargon
from corpora.english.build import word_counts
from corpora.rules.variants import dictionary
from zhlm.io.container import bundled
from zhlm.linting.rules.english import neighbours
from zhlm.linting.rules.latin import TERM
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX

Usage = Mapping[str, Mapping[str, float]]  # for a word in lower case, the votes for each way to write it
CASE_POLICE = "case-police@2.2.1"
LISTS = ("abbreviates", "brands", "general", "products", "softwares")
NAME_VOTES, NAME_SHARE = 8, 0.7  # that a name needs, if no list has it
FAMOUS_VOTES, FAMOUS_SHARE = 15, 0.85  # that an ordinary word needs, such as React
LISTED_SHARE = 0.35  # that a list's spelling needs, and at which a spelling with capitals is accepted beside it
SHOUTED_SHARE = 0.1  # at which a name all in capitals is accepted
EDITORS = 2  # repositories whose editors must have given an ordinary word or an acronym its capitals
MANY_EDITORS = 8  # and with this many, it is a name however the prose writes it
TERM_VOTES = 4
ORDINARY = 30_000  # the commonest English words
COMMON = 10_000  # those of them whose misspellings are kept, though the prose does not use them
SHORT = 5  # letters in a misspelling that is more often a name, unless two letters are swapped in it


def usage(repositories: Iterable[str]) -> Usage:
    """Return the votes. A repository shares one vote among its ways to write a word between Chinese words."""
    votes: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for prose in repositories:
        counts = Counter(
            found[0]
            for found in TERM.finditer(prose)
            if not (
                prose[found.start() - 2 : found.start()].isascii() or prose[found.end() : found.end() + 2].isascii()
            )
        )
        totals = Counter(word.lower() for word in counts.elements())
        for word, count in counts.items():
            votes[word.lower()][word] += count / totals[word.lower()]
    return votes


def _ranked() -> list[str]:
    counts = word_counts()
    return sorted(counts, key=counts.__getitem__, reverse=True)


def _listed() -> dict[str, str]:
    lists = jargon.npm_files(CASE_POLICE, [f"dict/{name}.json" for name in LISTS])
    names = (name for each in lists for name in json.loads(each).values())
    return {name.lower(): name for name in names if TERM.fullmatch(name)}


def _ordinary() -> set[str]:
    """Return the common English words that a dictionary's definitions write in lower case."""
    return set(_ranked()[:ORDINARY]).intersection(re.findall(r"\b[a-z]+\b", dictionary()))


def _is_name(name: str, ways: Mapping[str, float], editors: int, *, listed: bool, ordinary: bool) -> bool:
    """An ordinary word or an acronym is often a variable too, so it takes more evidence."""
    total = sum(ways.values())
    share = ways.get(name, 0) / total if total >= TERM_VOTES else 1
    if editors >= MANY_EDITORS or (listed and editors >= EDITORS):
        return True
    if listed and not (ordinary and name.istitle()):
        return share >= LISTED_SHARE
    if total < NAME_VOTES or share < NAME_SHARE or name[0].islower():
        return False
    famous = total >= FAMOUS_VOTES and share >= FAMOUS_SHARE and not name.isupper()
    return famous or editors >= EDITORS or not (ordinary or name.isupper())


def names(votes: Usage, edits: Mapping[tuple[str, str], int]) -> tuple[dict[str, str], set[str]]:
    """Return each name under its lower case, and the other spellings of those that are right too."""
    listed, ordinary, found, others = _listed(), _ordinary(), {}, set[str]()
    for key in {*votes, *listed}:
        ways = votes.get(key, {})
        name = listed.get(key) or max(sorted(ways), key=lambda way: (way != key, ways[way]))
        editors = edits.get((key, name), 0) - edits.get((name, key), 0)
        if (
            len(key) > 2
            and name != key
            and _is_name(name, ways, editors, listed=key in listed, ordinary=key in ordinary)
        ):
            found[key], total = name, max(sum(ways.values()), NAME_VOTES)
            for way in ways.keys() - {key, key.capitalize(), name}:
                if ways[way] / total >= (SHOUTED_SHARE if way.isupper() and name.istitle() else LISTED_SHARE):
                    others.add(way)
    return found | {f"{key[:-3]}js": name for key, name in found.items() if key.endswith(".js")}, others


def spelling(votes: Usage, names: Mapping[str, str]) -> tuple[set[str], set[str], dict[str, str]]:
    """Return the common terms, the other words that are one slip from them, and what each misspelling stands for."""
    listed, uses = jargon.codespell(), Counter({key: round(sum(ways.values())) for key, ways in votes.items()})
    known = {*NgramModel(bundled("english"), PREFIX).storage.index, *names}
    terms = {word for word in uses if uses[word] >= TERM_VOTES and word in known and re.fullmatch("[a-z]+", word)}
    known |= {word for word in uses if uses[word] >= TERM_VOTES and word not in listed}
    wanted, misspellings = {*uses, *_ranked()[:COMMON]}, {}
    for wrong, rights in listed.items():
        right, *others = sorted(rights, key=uses.__getitem__, reverse=True)
        swapped = sorted(wrong) == sorted(right)
        plain = re.fullmatch("[a-z]{4,}", wrong) and right in wanted and wrong not in known
        if plain and (swapped or (len(wrong) > SHORT and not any(uses[other] > 1 for other in others))):
            misspellings[wrong] = right
    return terms, {word for word in known if neighbours(word, terms)}, misspellings
