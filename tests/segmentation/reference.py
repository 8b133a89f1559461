"""The segmenter's search in plain Python, for text of Han characters only."""

from itertools import pairwise, product
from math import inf, log10

from zhlm._core.segment import names
from zhlm._core.segment.tags import EDGE, TRANSITIONS, B, E, S
from zhlm.segmentation.training import tags_of
from zhlm.text.cutting import NAME, STEP

SURNAMES = [[names.SURNAME], [names.COMPOUND_FIRST, names.COMPOUND_SECOND]]
GIVEN_NAMES = [[names.GIVEN_ONLY], [names.GIVEN_FIRST, names.GIVEN_SECOND]]


def tag_score(model, tagged):
    """Return the log p of each (symbol, tag) after the one before it, summed."""
    return -STEP * sum(
        model.tags.lookup(a << 16 | b)[TRANSITIONS.index((a_tag, b_tag))] for (a, a_tag), (b, b_tag) in pairwise(tagged)
    )


def name_score(model, word):
    """Return the log p of the word's spelling under the shape of name that suits it best."""
    table, scores = model.container.arrays["names"], [-inf]
    foreign = [names.FOREIGN_FIRST, *[names.FOREIGN_INNER] * (len(word) - 2), names.FOREIGN_LAST]
    for shape in [foreign, *(surname + given for surname, given in product(SURNAMES, GIVEN_NAMES))]:
        if len(shape) == len(word):
            costs = [table[names.row_of(ord(c)) * names.ROLES + role] for c, role in zip(word, shape, strict=True)]
            scores.append(-inf if names.IMPOSSIBLE in costs else -STEP * sum(costs))
    return max(scores)


def reading(model, text, start, end):
    """Return what the word model sees for text[start:end], and the score of its spelling if it is a name."""
    settings, word = model.container.settings, text[start:end]
    if model.knows(word):
        return word, 0
    if "names" in model.container.arrays:
        tagged = list(zip(map(ord, word), tags_of(len(word)), strict=True))
        before = ord(text[start - 1]) if start else EDGE
        spelling = max(tag_score(model, [(before, tag), (tagged[0][0], B)]) for tag in (E, S)) + tag_score(
            model, tagged
        )
        as_name = settings["name_bonus"] + settings["name_weight"] * name_score(model, word)
        odds = log10(model.counts[model.lexicon.get(NAME)] / model.counts[0])
        if as_name + odds > settings["unknown_bonus"] + settings["unknown_weight"] * spelling:
            return NAME, as_name
    return "<unk>", 0


def step(model, text, first, start, end):
    """Return the score of the word text[start:end] after text[first:start]. An empty one is an end of the line."""
    settings, before, word = model.container.settings, text[first:start], text[start:end]
    token, score = reading(model, text, start, end) if word else ("</s>", 0)
    if token in ("<unk>", NAME) and len(word) > settings["longest_unknown"]:
        return -1e9
    tagged = [(ord(before[-1]), tags_of(len(before))[-1]) if before else (EDGE, S)]
    tagged += zip(map(ord, word), tags_of(len(word)), strict=True) if word else [(EDGE, S)]
    spelling = tag_score(model, tagged)
    score += model.words.logprob(token, [reading(model, text, first, start)[0] if before else "<s>"])
    if token == "<unk>":
        score += settings["unknown_bonus"] + settings["unknown_weight"] * spelling
    return score + settings["tag_weight"] * spelling


def dynamic_programming(model, text):
    """Return the best score. f[i][j] is that of the best path that ends with the word text[j:i]."""
    f = [{0: 0.0}]
    for i in range(1, len(text) + 1):
        f.append({j: max(s + step(model, text, k, j, i) for k, s in f[j].items()) for j in range(i)})
    return max(score + step(model, text, j, len(text), len(text)) for j, score in f[-1].items())


def brute_force(model, text):
    """Return every (score, words), best first."""
    paths = []
    for cuts in product((False, True), repeat=len(text) - 1):
        ends = [0, *(i for i, cut in enumerate(cuts, 1) if cut), len(text)]
        marks = [0, *ends, len(text)]
        score = sum(step(model, text, *marks[i : i + 3]) for i in range(len(ends)))
        paths.append((score, [text[a:b] for a, b in pairwise(ends)]))
    return sorted(paths, reverse=True)
