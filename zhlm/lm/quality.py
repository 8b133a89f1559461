"""How much a text reads like fluent Chinese: a perplexity per character that junk cannot make low."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from zhlm._core.base.trie import Trie
from zhlm._core.lm.quality import Judge
from zhlm.io.checks import MAX_TEXT, check_text
from zhlm.io.once import once
from zhlm.lm.model import NgramModel
from zhlm.text.characters import scanner
from zhlm.text.parallel import map_chunks

LIMIT = 350.0  # what `zhlm filter` keeps by default; chosen by `python -m corpora.quality.build`


@dataclass(frozen=True, slots=True)
class Prices:
    """What the model cannot price itself. Costs are -log10 p. `python -m corpora.quality.build` chooses them."""

    unknown: float = 5.0  # the cost of each unknown character and letter outside ASCII, and the most that any costs
    foreign: float = 4.0  # the cost of each character that is not Han, beyond the allowance
    allowance: float = 4.0  # such characters for each Han one; within it, a Latin term or number counts as one
    repeats: float = 0.3  # the share of a text that may repeat what came before; the rest costs as if unknown
    rarity: float = 1.0  # the share of a character's rarity that is forgiven, since rare subjects are no junk
    typical: float = 2.5  # the cost out of context at which nothing is forgiven or added; it only sets the scale
    least: float = 1.5  # that any character costs: the rest of a word is as easy to foresee in junk as in fluent text


class Quality:
    """Scores texts by a model of characters: the bundled one, unless another is given."""

    def __init__(self, model: NgramModel | None = None, prices: Prices | None = None) -> None:
        model = model or NgramModel.default("char")
        if model.token != "char":
            raise ValueError("quality needs a model of characters, not of words. Train one with --token char.")
        storage = model.storage
        vocabulary, folds = Trie.from_packed(storage.arrays["vocabulary"]), bool(storage.settings.get("folded"))
        self._judge = Judge(scanner(), storage.store, vocabulary, folds, asdict(prices or Prices()))

    def __call__(self, text: str) -> float:
        """Return the text's perplexity per character."""
        check_text(text)
        return self._judge((text,))[0]

    def batch(self, texts: Sequence[str], threads: int | None = 1) -> list[float]:
        """Return the same for each text."""
        if texts and len(longest := max(texts, key=len)) > MAX_TEXT:
            check_text(longest)
        return map_chunks(lambda chunk: self._judge(tuple(chunk)), list(texts), threads)


@once
def _default() -> Quality:
    return Quality()


def quality(text: str) -> float:
    """Return the text's perplexity per character as Chinese. Lower is better: fluent text is mostly under 200.

    Unlike `NgramModel.perplexity`, it pays for every unknown character, for text that is not Chinese, and for repeats.
    """
    return _default()(text)
