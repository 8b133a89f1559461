"""Joint word and tag F1 for taggers, and F1 for keywords. Rates are percentages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import mean

from zhlm.evaluation import peers
from zhlm.evaluation.metrics import Hits, word_spans
from zhlm.segmentation.segmenter import Segmenter

Pairs = Sequence[tuple[str, str]]
Tagger = Callable[[str], Pairs]

_KEPT = ("nr", "ns", "nt", "nz", "vn")  # any other of jieba's tags counts by its first letter
_NARROW = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}
_UNIVERSAL = {
    "ADJ": "a b z",
    "ADP": "p f",
    "ADV": "d",
    "CCONJ": "c",
    "INTJ": "e o",
    "NOUN": "n vn t s q j g",
    "NUM": "m",
    "PART": "u y k h",
    "PRON": "r",
    "PROPN": "nr ns nt nz",
    "PUNCT": "w",
    "VERB": "v i l",
    "X": "x",
}
_TO_UNIVERSAL = {tag: name for name, tags in _UNIVERSAL.items() for tag in tags.split()}
_MERGED = {"AUX": "VERB", "DET": "PRON", "SCONJ": "CCONJ", "SYM": "PUNCT"}  # jieba's tags do not tell these apart


def zhlm_tagger(segmenter: Segmenter) -> Tagger:
    """Return the segmenter's `tag`, as pairs."""
    return lambda text: [(token.word, token.tag) for token in segmenter.tag(text)]


def jieba_tagger() -> Tagger | None:
    """Return jieba.posseg, with its dictionary loaded."""
    if peers.jieba() is None:
        return None
    cut = peers.installed("jieba.posseg").cut
    return lambda text: [(pair.word, pair.flag) for pair in cut(text)]


def text_of(sentence: Pairs) -> str:
    """Return what a tagger is given: the words joined, with digits and letters half-width."""
    return "".join(word for word, _ in sentence).translate(_NARROW)


def is_universal(sentences: Iterable[Pairs]) -> bool:
    """Return whether the tags are those of Universal Dependencies."""
    return all(tag in _UNIVERSAL or tag in _MERGED for sentence in sentences for _, tag in sentence)


def _class_of(word: str, tag: str) -> str:
    if not any(map(str.isalnum, word)):
        return "w"
    if tag.isupper():  # not of jieba's family
        return tag
    return "x" if tag == "eng" else tag[:2] if tag.startswith(_KEPT) else tag[0].lower()


def items(sentence: Pairs, universal: bool = False) -> list[tuple[int, int, str]]:
    """Return (start, end, class) for each word, with a person's surname and given name as one."""
    found: list[tuple[int, int, str]] = []
    for (word, tag), (start, end) in zip(sentence, word_spans(word for word, _ in sentence), strict=True):
        if (name := _class_of(word, tag)) == "nr" and found and found[-1][2] == "nr":
            start = found.pop()[0]
        found.append((start, end, name))
    if universal:
        return [(start, end, _TO_UNIVERSAL.get(name) or _MERGED.get(name, name)) for start, end, name in found]
    return found


def score_tags(gold: Sequence[Pairs], outputs: Sequence[Pairs]) -> tuple[Hits, Hits]:
    """Return the scores of words with their tags, and of the words alone.

    If the gold tags are universal and the tagger's are not, both are mapped to the classes that they share.
    """
    universal = is_universal(gold) and not is_universal(outputs)
    joint, words = Hits(), Hits()
    for sentence, output in zip(gold, outputs, strict=True):
        wanted, found = set(items(sentence, universal)), set(items(output, universal))
        joint.hits += len(wanted & found)
        words.hits += len({item[:2] for item in wanted} & {item[:2] for item in found})
        joint.wanted = words.wanted = joint.wanted + len(wanted)
        joint.found = words.found = joint.found + len(found)
    return joint, words


def wrong_tags(gold: Sequence[Pairs], outputs: Sequence[Pairs]) -> Iterator[list[str]]:
    """Yield the sentence's number, the word and the two classes, for each word that is cut right and tagged wrong."""
    universal = is_universal(gold) and not is_universal(outputs)
    for number, (sentence, output) in enumerate(zip(gold, outputs, strict=True), 1):
        wanted = {(start, end): name for start, end, name in items(sentence, universal)}
        for start, end, name in items(output, universal):
            if wanted.get((start, end), name) != name:
                yield [str(number), text_of(sentence)[start:end], wanted[start, end], name]


def score_keywords(gold: Iterable[Iterable[str]], outputs: Iterable[Iterable[str]]) -> tuple[float, float, float]:
    """Return precision, recall and F1, each averaged over the documents. Matches are exact, with case folded."""
    scores = []
    for keywords, output in zip(gold, outputs, strict=True):
        wanted, found = {word.casefold() for word in keywords}, {word.casefold() for word in output}
        scores.append(Hits(len(wanted & found), len(found), len(wanted)))
    return mean(s.precision for s in scores), mean(s.recall for s in scores), mean(s.f1 for s in scores)
