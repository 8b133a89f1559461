"""List the replacements for a span of Chinese text. Logs are base 10."""

from collections.abc import Iterator
from itertools import combinations, product

from zhlm._core.correct.features import Trait
from zhlm.correction.zh.model import Model
from zhlm.lm.marks import UNK_ID
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX
from zhlm.text.characters import scanner

_PAIRED = 8  # confusions of each character that are tried two at a time


def variants(model: Model, before: str, written: str, after: str) -> Iterator[tuple[str, float]]:
    """Yield (c, log p(written | c)) for what lies within two edits. A c may come more than once."""
    known, rates = model.known, model.settings["channel"]
    tokens, index = known.characters.tokens, known.characters.index
    ids = [index.get(character, UNK_ID) for character in scanner().fold(written)]
    options = [[(tokens[right], logprob) for right, logprob in model.confusions.of(i)] for i in ids]
    for i, character in enumerate(written):
        head, tail = written[:i], written[i + 1 :]
        yield from ((head + right + tail, logprob) for right, logprob in options[i])
        doubled = character in ((before + head)[-1:], (tail + after)[:1])
        yield (
            head + tail,
            rates["double"] if doubled else rates["delete"] + float(known.traits[ids[i], Trait.FREQUENCY]),
        )
        if tail:
            yield head + tail[0] + character + tail[1:], rates["swap"]
            for word in known.homophones(ids[i], ids[i + 1]):
                yield head + word + tail[1:], rates["word"]
    for i, j in combinations(range(len(written)), 2):
        for (a, first), (b, second) in product(options[i][:_PAIRED], options[j][:_PAIRED]):
            yield written[:i] + a + written[i + 1 : j] + b + written[j + 1 :], first + second
    characters = NgramModel(known.characters.container, PREFIX)
    for i in range(len(written) + 1):
        for character, _ in characters.predict((before + written[:i])[-4:], 30):
            if known.syllables[index[character], 0]:
                yield written[:i] + character + written[i:], rates["insert"]
