"""Habitual typos: written forms, such as 否者, that people fix again and again and that are never right."""

from zhlm.correction.protection import FREE, NO_GAP
from zhlm.correction.protocols import Candidate
from zhlm.correction.zh.model import Model

CONFIDENCE = 0.95
LEAST_GAIN = 2.0  # log10
_CONTEXT = 4  # characters on each side that the character model reads


def gain(model: Model, text: str, start: int, end: int, meant: str) -> float:
    """Return how much likelier the character model finds the text with `meant` for text[start:end], as log10."""
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    return model.prior.logprob(before, meant, after) - model.prior.logprob(before, text[start:end], after)


def typos(model: Model, text: str, allowed: bytes | None) -> list[Candidate]:
    """Return their edits. The character model must agree, since such a form may still arise across two words."""
    (forms, words), found = model.known.habitual, list[Candidate]()
    for start, end, number in forms.matches(text) if model.table == "learned" else ():
        meant = words[number]
        is_free = allowed is None or (allowed[start] & NO_GAP and all(m == FREE for m in allowed[start + 1 : end]))
        if is_free and (own := gain(model, text, start, end, meant)) > LEAST_GAIN:
            changed = [i for i in range(start, end) if text[i] != meant[i - start]]
            low, high = changed[0], changed[-1] + 1
            wrong, right = text[low:high], meant[low - start : high - start]
            kind, channel = _likeness(model, wrong, right)
            found.append(Candidate(low, high, right, kind, CONFIDENCE, channel, own, habitual=True))
    return found


def _likeness(model: Model, wrong: str, right: str) -> tuple[str, float]:
    """Return the kind of an edit that keeps the length, and log10 p(wrong | right)."""
    rates, index, table = model.settings["channel"], model.known.characters.index, model.confusions
    if len(wrong) > 1:
        return ("swap", rates["swap"]) if wrong == right[::-1] else ("homophone-word", rates["word"])
    for entry, (meant, logprob) in enumerate(table.of(index[wrong]), int(table.first[index[wrong]])):
        if meant == index[right]:
            return table.kind(entry), logprob
    return "other", rates["word"]


def joined(known: list[Candidate], ranked: list[Candidate]) -> list[Candidate]:
    """Return both, with one candidate for an edit that both have."""
    same = {candidate[:3]: candidate.confidence for candidate in ranked if not candidate.screened}
    edits = {c[:3]: c._replace(confidence=max(c.confidence, same.get(c[:3], 0))) for c in known}
    return [*(candidate for candidate in ranked if candidate[:3] not in edits), *edits.values()]
