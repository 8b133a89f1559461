"""zhlm bench --only english"""

import random
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path

import zhlm
from zhlm.evaluation import peers
from zhlm.evaluation.samples import RATE, rates
from zhlm.evaluation.timing import Row, each
from zhlm.io.container import bundled
from zhlm.lm.storage import PREFIX

_LINES, _WORDS = 200, 12


def _symspell() -> Callable[[str], object] | None:
    if (module := peers.installed("symspellpy")) is None:
        return None
    speller, folder = module.SymSpell(max_dictionary_edit_distance=2, prefix_length=7), files("symspellpy")
    speller.load_dictionary(str(folder / "frequency_dictionary_en_82_765.txt"), 0, 1)
    speller.load_bigram_dictionary(str(folder / "frequency_bigramdictionary_en_243_342.txt"), 0, 2)
    return lambda line: speller.lookup_compound(line, max_edit_distance=2)


def _sample(misspelt: float) -> list[str]:
    """Return lines of words drawn by their frequency, of which this share has a letter changed."""
    rng = random.Random(0)
    likeliest = zhlm.NgramModel(bundled("english"), PREFIX).predict((), 30_000)
    words, weights = zip(*((word, p) for word, p in likeliest if word.isalpha()), strict=True)
    drawn = rng.choices(words, weights, k=_LINES * _WORDS)
    for i, word in enumerate(drawn):
        if rng.random() < misspelt:
            place = rng.randrange(len(word))
            drawn[i] = word[:place] + rng.choice("aeioulnrst") + word[place + 1 :]
    return [" ".join(drawn[i : i + _WORDS]) for i in range(0, len(drawn), _WORDS)]


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed beside symspellpy. The lines given are Chinese, so it makes English ones."""
    corrector, symspell = zhlm.Corrector(language="en"), _symspell()
    for name, misspelt in (("no word", 0.0), ("one word in ten", 0.1), ("every other word", 0.5)):
        sample = _sample(misspelt)
        ours, theirs = rates(sample, each(corrector, sample), each(symspell, sample), repeats=3)
        yield Row(f"correct English, {name} misspelt", RATE, ours, "symspellpy lookup_compound", theirs)
