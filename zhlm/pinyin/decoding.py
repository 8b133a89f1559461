"""from_pinyin and Reading."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from zhlm.io.checks import check_count, check_many, check_text, check_word
from zhlm.io.once import once
from zhlm.pickling import by_fields
from zhlm.pinyin import model, paths
from zhlm.pinyin.runs import Reader
from zhlm.pinyin.syllables import Parser

MAX_READINGS = 1_000
MAX_LETTERS = 2_000_000  # characters of one text, times the sentences asked for
WIDTH, BEAM = 8, 4.5  # ways kept at each place, and how far below the best they may be, as log10


@by_fields
@dataclass(frozen=True, slots=True)
class Reading:
    """A sentence that the pinyin may mean."""

    text: str
    score: float  # how likely it is, on a log10 scale: compare those of one input only


@once
def _parser(fuzzy: bool) -> Parser:
    return Parser(Reader(model.default(), fuzzy))


@lru_cache(maxsize=8)
def _user(words: tuple[str, ...]) -> tuple[model.Words, frozenset[str]]:
    """Return the words' lexicon, and those that are to stay as they are typed."""
    for word in words:
        check_word(word)
    stripped = [word.strip() for word in words]
    kept = frozenset(part.lower() for word in stripped if word.isascii() for part in word.split())
    return model.default().user_words(stripped), kept


def from_pinyin(text: str, n: int = 1, *, fuzzy: bool = False, words: Iterable[str] = ()) -> list[Reading]:
    """Return the n likeliest sentences for the pinyin, best first; fewer if it has no more.

    Spaces and tones are optional, and what is no syllable, or likelier an English word, passes through.
    fuzzy: let z, c and s stand for zh, ch and sh, n for ng, and l for n, and the other way round.
    words: words to prefer, such as names. One in Latin letters stays as it is typed.
    """
    check_text(text)
    check_count(n, "n", most=MAX_READINGS)
    check_many(words, "words")
    if len(text) * n > MAX_LETTERS:
        raise ValueError(
            f"text has {len(text):,} characters; for n={n} the limit is {MAX_LETTERS // n:,}. Pass it in parts."
        )
    listed = tuple(words)
    if not set(map(type, listed)) <= {str}:
        for word in listed:
            check_word(word)
    known, (user, kept) = model.default(), _user(listed)
    lattice = _parser(bool(fuzzy))(text, kept)
    passing = known.passing(lattice.passing)
    texts = known.bundled.texts, user.texts, passing.texts, [""]
    ends, arcs = known.decoder(lattice.edges, user.lexicon, passing.lexicon, WIDTH, BEAM, n > 1)
    if n == 1:
        return [Reading(paths.best_path(way, arcs, texts), score) for score, way in ends]
    found = list(islice(paths.sentences(ends, arcs, texts), n))
    if len(found) < n:  # a short text, which leaves few paths in the usual beam
        ends, arcs = known.decoder(lattice.edges, user.lexicon, passing.lexicon, WIDTH + 2 * n, float("inf"), True)
        found = list(islice(paths.sentences(ends, arcs, texts), n))
    return [Reading(sentence, score) for sentence, score in found]
