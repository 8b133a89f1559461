"""The segmenter's search in plain Python, for text of Han characters only."""

from itertools import pairwise, product

from zhlm._core.segment.tags import EDGE, TRANSITIONS, S
from zhlm.segmentation.model import STEP
from zhlm.segmentation.training import tags_of


def step(model, before, word):
    """Return the score of `word` after `before`. The empty word is the start or end of the line."""
    settings = model.container.settings
    unknown = bool(word) and not model.knows(word)
    if unknown and len(word) > settings["longest_unknown"]:
        return -1e9
    tagged = [(ord(before[-1]), tags_of(len(before))[-1]) if before else (EDGE, S)]
    tagged += zip(map(ord, word), tags_of(len(word)), strict=True) if word else [(EDGE, S)]
    spelling = -STEP * sum(
        model.tags.lookup(a << 16 | b)[TRANSITIONS.index((a_tag, b_tag))] for (a, a_tag), (b, b_tag) in pairwise(tagged)
    )
    score = model.words.logprob(word or "</s>", [before or "<s>"]) + settings["tag_weight"] * spelling
    return score + unknown * (settings["unknown_bonus"] + settings["unknown_weight"] * spelling)


def dynamic_programming(model, text):
    """Return the best score. f[i][w] is that of the best path that ends at i with the word w."""
    f = [{"": 0.0}]
    for i in range(1, len(text) + 1):
        f.append({text[j:i]: max(s + step(model, w, text[j:i]) for w, s in f[j].items()) for j in range(i)})
    return max(score + step(model, word, "") for word, score in f[-1].items())


def brute_force(model, text):
    """Return every (score, words), best first."""
    paths = []
    for cuts in product((False, True), repeat=len(text) - 1):
        ends = [0, *(i for i, cut in enumerate(cuts, 1) if cut), len(text)]
        words = [text[a:b] for a, b in pairwise(ends)]
        paths.append((sum(step(model, a, b) for a, b in pairwise(["", *words, ""])), words))
    return sorted(paths, reverse=True)
