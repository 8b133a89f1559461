"""A second opinion on doubtful edits, from a masked language model. Logs are natural here."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from zhlm.correction.protocols import Candidate, Passage

# The band and the weights are a logistic regression's on held-out training pairs, with bert-base-chinese.
DOUBTFUL = (0.05, 0.9)
_CONTEXT = 24  # characters on each side
_BATCH = 16


def combined(confidence: float, meant: float, written: float) -> float:
    """Return the confidence, given the masked model's log p of the replacement and of what is written."""
    lead = max(-8.0, min(meant - written, 8.0))
    odds = 0.43 * math.log(confidence / (1 - confidence)) + 0.3 * lead + 0.27 * max(meant, -12.0) - 0.26
    return 1 / (1 + math.exp(-odds))


@cache
def _load(name: str) -> tuple[Any, Any]:
    try:
        import torch  # noqa: F401
        from transformers import AutoModelForMaskedLM, AutoTokenizer
    except ImportError:
        raise ImportError("a second opinion needs torch and transformers: install zhlm's 'neural' extra.") from None
    try:
        tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForMaskedLM.from_pretrained(name).eval()
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ValueError(f"{name}: cannot be loaded as a masked language model: {cause}") from None
    if tokenizer.mask_token_id is None or tokenizer.convert_tokens_to_ids("学") in (None, tokenizer.unk_token_id):
        raise ValueError(f"{name}: a second opinion needs a model with a token for each Chinese character.")
    return tokenizer, model


class Opinion:
    """Rescores the doubtful edits that keep the text's length. name: a model on Hugging Face, or its folder."""

    floor, threshold = DOUBTFUL[0], 0.58

    def __init__(self, name: str) -> None:
        self._tokenizer, self._model = _load(name)

    def __call__(self, passages: Sequence[Passage]) -> list[list[Candidate]]:
        """Return the candidates with their new confidences."""
        return [self._judged(passage.text, passage.candidates) for passage in passages]

    def _judged(self, text: str, found: list[Candidate]) -> list[Candidate]:
        spots: dict[tuple[int, int], list[int]] = {}
        for i, (start, end, right, _, confidence, *_) in enumerate(found):
            known = self._tokenizer.unk_token_id not in self._ids(text[start:end] + right)
            if DOUBTFUL[0] < confidence < DOUBTFUL[1] and len(right) == end - start and known:
                spots.setdefault((start, end), []).append(i)
        spans, judged = list(spots), list(found)
        for batch in (spans[i : i + _BATCH] for i in range(0, len(spans), _BATCH)):
            for (start, end), logprobs in zip(batch, self._predict(text, batch), strict=True):
                for i in spots[start, end]:
                    meant, written = (
                        float(logprobs[range(end - start), self._ids(word)].sum())
                        for word in (found[i][2], text[start:end])
                    )
                    judged[i] = found[i]._replace(confidence=combined(found[i].confidence, meant, written))
        return judged

    def _ids(self, word: str) -> list[int]:
        return self._tokenizer.convert_tokens_to_ids(list(word))

    def _predict(self, text: str, spans: Sequence[tuple[int, int]]) -> list[Any]:
        """Return, for each span masked in turn, the log p of every token at each of its places."""
        import torch

        tokenizer, rows, places = self._tokenizer, [], []
        for start, end in spans:
            sides = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
            # The tokenizer cannot take a lone surrogate.
            left, right = (
                tokenizer.encode(s.encode(errors="replace").decode(), add_special_tokens=False) for s in sides
            )
            masks = [tokenizer.mask_token_id] * (end - start)
            rows.append(torch.tensor([tokenizer.cls_token_id, *left, *masks, *right, tokenizer.sep_token_id]))
            places.append(slice(1 + len(left), 1 + len(left) + len(masks)))
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=tokenizer.pad_token_id)
        with torch.inference_mode():
            logits = self._model(input_ids=ids, attention_mask=ids != tokenizer.pad_token_id).logits
            return [row[place].log_softmax(-1) for row, place in zip(logits, places, strict=True)]
