"""The ranker's file before it has met a sentence: word tables and the confusions of each channel."""

from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any

import Levenshtein
import numpy as np
from tqdm import tqdm

from corpora.boosting import Part
from corpora.corrector import channel, lexicon, likeness, particles
from corpora.corrector.pairs import Pair
from zhlm.correction.zh import confusions, slips
from zhlm.correction.zh.model import RANKER, Knowledge, Language, Model, blank
from zhlm.correction.zh.slips import Habits, is_han
from zhlm.io.container import Container
from zhlm.lm.storage import PREFIX, Storage

# Log10 values. `loose` and `tight` trade recall on the training pairs against time.
SEARCH: dict[str, Any] = {
    "channel": {"substitute": -9, "word": -3.6, "idiom": -5, "delete": -3.3, "double": -3, "insert": -3.3, "swap": -4},
    "loose": -4.5,
    "tight": -3.5,
    "floors": (0, 0),
    "margin": 3e4,  # for the simple channel: the best F1 on the training pairs
    "threshold": 0.5,
}
OCR_SEARCH = SEARCH | {
    "channel": dict.fromkeys(SEARCH["channel"], -30) | {"idiom": -4, "delete": -3.3, "double": -4, "insert": -4}
}
SAYS = 4
LURE_SAMPLE = 10  # one paragraph in this many shows which pairs of characters are often both plausible


def habits(pairs: list[Pair]) -> Habits:
    """Return what the real pairs teach. One author's habit is no rule, so a repository has only a few says in each."""
    found = Habits()
    for repository in dict.fromkeys(pair.repository for pair in pairs):
        own = slips.learn((pair[:2] for pair in pairs if pair.repository == repository), Levenshtein.opcodes)
        kept, said = [], Counter[tuple[str, str]]()
        for slip in own.slips:
            said[slip[1:3]] += 1
            if set(channel.TRADITIONAL).isdisjoint(slip.written) and (not repository or said[slip[1:3]] <= SAYS):
                kept.append(slip)
        found = found.joined(Habits(kept, own.exposure))
    return found


def likeness_of(data: Path, characters: Storage, words: dict[str, lexicon.Word]) -> tuple[Any, channel.Likeness]:
    """Return each id's syllables, and how alike each pair is."""
    tokens, counts = characters.tokens, np.asarray(characters.arrays["counts"]) + 1
    syllables, sounds = likeness.sounds(data, tokens)
    usable = np.array([is_han(token) and token not in channel.TRADITIONAL for token in tokens])
    swappable, frequency = lexicon.swappable(words, characters.index), np.log10(counts / counts.sum())
    keys, shapes = likeness.one_key(data, tokens), likeness.shapes(data, tokens)
    return syllables, channel.Likeness(sounds, keys, shapes, swappable, frequency, usable)


def words_and_channels(data: Path, characters: Storage, technical: list[str], pairs: list[Pair]) -> Part:
    """Return the word tables, and each channel's confusions with no errors known."""
    words = lexicon.read(data, set(characters.tokens), technical)
    (syllables, like), real = likeness_of(data, characters, words), habits(pairs)
    errors, exposure = (
        confusions.substitutions(real.slips, characters.index),
        confusions.exposure_of(real, characters.index),
    )
    return (
        Part({}, lexicon.arrays(data, words, characters, syllables, like.sound, technical))
        | Part(SEARCH, channel.learned(like, errors, exposure)).named("learned.")
        | Part(OCR_SEARCH, channel.ocr(like)).named("ocr.")
    )


def untrained(data: Path, language: Language, groups: dict[str, list[str]], pairs: list[Pair]) -> Container:
    """Return the file with no forests and no known errors."""
    paragraphs = list(chain(*groups.values()))
    settings, arrays = words_and_channels(data, Storage(language.characters, PREFIX), groups["technical"], pairs)
    arrays |= {"particles": particles.train(paragraphs, arrays)}
    container = Container.build(RANKER, settings, arrays)
    model = Model(Knowledge(language, container), "learned", blank())
    lures = channel.alarms(model, tqdm(paragraphs[::LURE_SAMPLE], "lures", leave=False))
    return container.changed({}, {"learned.lures": np.rint(20 * np.log1p(lures)).astype(np.uint8)})
