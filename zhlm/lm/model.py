"""NgramModel. numpy and the training code are imported by the methods that need them."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from zhlm._core.base.trie import Trie
from zhlm._core.lm.scorer import Scorer
from zhlm._core.lm.store import score_sentences
from zhlm.io.checks import MAX_TEXT, check_choice, check_count, check_many
from zhlm.io.container import Container, looks_like_container, pack_strings
from zhlm.io.dicts import place_of
from zhlm.io.once import once_property
from zhlm.io.writing import StrPath
from zhlm.lm.marks import BOS, BOS_ID, EOS, EOS_ID, UNK_ID
from zhlm.lm.storage import KIND, Storage
from zhlm.pickling import by_fields, reduced
from zhlm.text.parallel import map_chunks

if TYPE_CHECKING:
    from zhlm.lm.tables import Floats


@by_fields
class TokenScore(NamedTuple):
    """How a model rates one token in its context."""

    token: str
    logprob: float  # base 10
    ngram_length: int  # of the longest n-gram that the model has seen
    unknown: bool

    @property
    def surprisal(self) -> float:
        """-log2 p, in bits."""
        return -self.logprob / math.log10(2)


class NgramModel:
    """An immutable n-gram language model. Get one from `train`, `load` or `default`.

    A sentence or context is a sequence of tokens, or a str, which is split as `token` says.
    Logarithms are base 10.
    """

    def __init__(self, container: Container, prefix: str = "") -> None:
        self.storage = Storage(container, prefix)

    @classmethod
    def train(
        cls,
        sentences: Iterable[Iterable[str]],
        order: int = 2,
        smoothing: str = "kneser-ney",
        k: float = 1.0,
        *,
        token: str | None = None,
        prune: Sequence[int] = (),
        memory: int | str = "1G",
        temp_dir: "StrPath | None" = None,
        cluster: Any = None,
    ) -> "NgramModel":
        """Train on sentences, which are read once and need not fit in memory.

        smoothing: "kneser-ney" (interpolated, modified), "add-k" or "mle".
        token: how a str is split: "char" (if not given), "word" or "segment".
        prune: drop the n-grams of order n seen at most prune[n - 1] times; the last count repeats.
        memory, temp_dir: the budget for working memory, and where the rest goes.
        cluster: the address of a Dask scheduler that will count the shards.
        """
        from zhlm.lm.training import train

        return cls(
            train(
                sentences, order, smoothing, k,
                token=token, prune=prune, memory=memory, temp_dir=temp_dir, cluster=cluster,
            )
        )  # fmt: skip

    @classmethod
    def load(cls, path: StrPath) -> "NgramModel":
        """Open a saved model, or read an ARPA file, which may be compressed."""
        container = open_model(path)
        container.require(KIND)
        return cls(container)

    @classmethod
    def default(cls, token: str = "word") -> "NgramModel":
        """Return the bundled "word" bigram or "char" model of Chinese."""
        check_choice(token, "token", ("word", "char"))
        return cls(*place_of(f"{token} model"))

    def save(self, path: StrPath) -> None:
        """Write the model atomically."""
        own = self.storage
        (Container.build(KIND, own.settings, own.arrays) if own.prefix else own.container).save(path)

    def to_arpa(self, path: StrPath) -> None:
        """Write the model as ARPA text, compressed if the name ends in .gz or .xz."""
        from zhlm.lm import arpa

        arpa.write(path, self.storage.tokens, self.storage.levels("written exactly as ARPA"))

    @property
    def order(self) -> int:
        """The length of the longest n-grams."""
        return self.storage.store.order

    @property
    def token(self) -> str:
        """How a str is split: "word", "char" or "segment"."""
        return str(self.storage.settings["token"])

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of n-grams of each order."""
        return tuple(len(self.storage.arrays[f"{n + 1}.logprob"]) for n in range(self.order))

    @once_property
    def vocabulary(self) -> tuple[str, ...]:
        """The tokens over which each distribution sums to one, with <unk> and </s> and without <s>."""
        return (*self.storage.tokens[:BOS_ID], *self.storage.tokens[BOS_ID + 1 :])

    def logprob(self, token: str, context: Iterable[str] = ()) -> float:
        """Return log10 p(token | context). Start the context with "<s>" to mean the start of a sentence."""
        from array import array

        ids, result = array("i", [*self._context(context), self.storage.id(token)]), array("d", [0])
        self.storage.store.score_rows(ids, len(ids), result)
        return -math.inf if token == BOS else result[0]

    def prob(self, token: str, context: Iterable[str] = ()) -> float:
        """Return p(token | context)."""
        return 10 ** self.logprob(token, context)

    def score(self, tokens: Iterable[str]) -> float:
        """Return the log10 p of a sentence, with its start and end marks."""
        if type(tokens) is str and len(tokens) <= MAX_TEXT:
            return self._scorer((tokens,))[0]
        return self._score_tokens((tokens,))[0]

    def score_batch(self, sentences: Iterable[Iterable[str]], threads: int | None = None) -> list[float]:
        """Return each sentence's score, on `threads` threads (default: one for each core)."""
        check_many(sentences, "sentences")
        listed = list(sentences)
        texts: list[Any] = listed
        plain = set(map(type, texts)) == {str} and max(map(len, texts)) <= MAX_TEXT
        score = self._scorer if plain else self._score_tokens
        return map_chunks(lambda chunk: score(tuple(chunk)), listed, threads)

    def token_scores(self, tokens: Iterable[str]) -> list[TokenScore]:
        """Return the score of each token, and last of the end mark."""
        encoder = self.storage.encoder()
        encoder.add(words := self.storage.split(tokens))
        scores = encoder.token_scores(self.storage.store)
        return [TokenScore(word, *score) for word, score in zip([*words, EOS], scores, strict=True)]

    def perplexity(self, sentences: Iterable[Iterable[str]]) -> float:
        """Return 10 ** -(mean log10 p), over every token, known or not, and every end mark."""
        return self.storage.evaluate(sentences)[0]

    def rank(self, hypotheses: Iterable[Any]) -> list[tuple[Any, float]]:
        """Return (hypothesis, score) pairs, likeliest first."""
        check_many(hypotheses, "hypotheses")
        listed = list(hypotheses)
        return sorted(zip(listed, self.score_batch(listed), strict=True), key=lambda pair: -pair[1])

    def predict(self, context: Iterable[str] = (), n: int = 10) -> list[tuple[str, float]]:
        """Return the n likeliest next tokens with their probabilities. "</s>" may be one; "<unk>" is not."""
        check_count(n, "n")
        logprobs = self._next(self._context(context))
        best = (-logprobs).argsort(kind="stable")[:n]
        return [(self.storage.tokens[i], float(10 ** logprobs[i])) for i in best if logprobs[i] > -math.inf]

    def generate(
        self,
        context: Iterable[str] = (),
        length: int = 20,
        seed: int | None = None,
        *,
        temperature: float = 1.0,
        top_k: int | None = None,
    ) -> list[str]:
        """Sample up to `length` tokens that continue a sentence starting with `context`; stop at its end.

        A temperature of 0 always takes the likeliest token.
        """
        import numpy as np

        check_count(length, "length", least=0)
        if top_k is not None:
            check_count(top_k, "top_k")
        if not 0 <= temperature < math.inf:
            raise ValueError(f"temperature must be 0 or more, not {temperature}.")
        random, start = np.random.default_rng(seed), self.storage.split(context)
        history, tokens = self._context(start if start[:1] == [BOS] else [BOS, *start]), list[str]()
        while len(tokens) < length:
            logprobs = self._next(history)
            if logprobs.max() == -math.inf:
                raise ValueError("this model has seen nothing follow the context. Use a smoothed one.")
            if top_k or not temperature:
                logprobs[(-logprobs).argsort(kind="stable")[top_k if temperature else 1 :]] = -math.inf
            weights = 10 ** ((logprobs - logprobs.max()) / (temperature or 1))
            if (chosen := int(random.choice(len(weights), p=weights / weights.sum()))) == EOS_ID:
                break
            tokens.append(self.storage.tokens[chosen])
            history = [*history, chosen][max(len(history) + 2 - self.order, 0) :]
        return tokens

    def prune(self, ngrams: int) -> "NgramModel":
        """Return a model with at most that many n-grams in all, chosen by relative entropy."""
        from zhlm.lm import pruning

        check_count(ngrams, "ngrams")
        self.storage.require_backoff("pruned")
        return NgramModel(self.storage.rebuilt(pruning.prune(self.storage.store, self.storage.arrays, ngrams)))

    def quantize(self) -> "NgramModel":
        """Return a model that stores each probability and back-off above the unigrams in one byte."""
        return NgramModel(self.storage.rebuilt(self.storage.levels("quantised"), quantize=True))

    @staticmethod
    def fit_weights(models: Sequence["NgramModel"], held_out: Iterable[Iterable[str]]) -> list[float]:
        """Return the weights for `mix` that make the held-out sentences likeliest."""
        import numpy as np

        from zhlm.lm import mixing

        check_many(held_out, "held_out")
        _require_like_tokens(models)
        if not models or not (sentences := list(map(models[0].storage.split, held_out))):
            raise ValueError("fitting weights needs at least one model and one held-out sentence.")
        scores = np.array([[s[1::2] for tokens in sentences for s in m.token_scores(tokens)] for m in models])
        logprobs, unknown = scores[..., 0], scores[..., 1] > 0
        return mixing.fit_weights(10**logprobs * (~unknown | unknown.all(axis=0))).tolist()

    @classmethod
    def mix(cls, models: Sequence["NgramModel"], weights: Sequence[float]) -> "NgramModel":
        """Return one model in which each n-gram of any of them has the weighted mean probability."""
        import numpy as np

        from zhlm.lm import mixing, tables

        _require_like_tokens(models)
        shares = np.array(weights, float)
        if shares.shape != (len(models),) or not 0 < shares.sum() < math.inf or shares.min() < 0:
            raise ValueError(f"weights must be {len(models)} numbers, none negative and not all 0: {weights}.")
        own_levels = [model.storage.levels("mixed") for model in models]
        tokens, levels = mixing.mix(
            [m.storage.store for m in models], own_levels, [m.storage.tokens for m in models], shares / shares.sum()
        )
        settings = {**models[0].storage.settings, "order": len(levels), "smoothing": "mixture"}
        return cls(Container.build(KIND, settings, {**tables.pack(levels), "vocabulary": pack_strings(tokens)}))

    def __repr__(self) -> str:
        return f"<NgramModel order={self.order} token={self.token!r} ngrams={sum(self.sizes):,}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(type(self), self.storage.container, self.storage.prefix)

    @once_property
    def _scorer(self) -> Callable[[tuple[Any, ...]], list[float]]:
        """What scores sentences that are each a str."""
        storage = self.storage
        if self.token == "segment" or storage.settings.get("folded"):
            return self._score_tokens
        vocabulary = Trie.from_packed(storage.arrays["vocabulary"])
        return Scorer(storage.store, vocabulary, self.token == "word", storage.radicals)

    def _score_tokens(self, sentences: tuple[Any, ...]) -> list[float]:
        return score_sentences(
            self.storage.store, self.storage.index, self.storage.split, self.storage.missing, sentences
        )

    def _context(self, context: Iterable[str]) -> list[int]:
        tokens = self.storage.split(context)
        return [self.storage.id(token) for token in tokens[max(len(tokens) + 1 - self.order, 0) :]]

    def _next(self, context: list[int]) -> "Floats":
        """Return the log p of each token id after the context, with <unk> and <s> ruled out."""
        import numpy as np

        from zhlm.lm.tables import score_rows

        rows = np.empty((self.storage.store.size, len(context) + 1), np.int32)
        rows[:, :-1], rows[:, -1] = context, np.arange(len(rows))
        logprobs = score_rows(self.storage.store, rows)
        logprobs[[UNK_ID, BOS_ID]] = -math.inf
        return logprobs


def _require_like_tokens(models: Sequence[NgramModel]) -> None:
    if len({model.token == "char" for model in models}) > 1:
        raise ValueError(
            "a model of characters cannot be mixed with a model of words. Train all of them with the same token=."
        )


def open_model(path: StrPath) -> Container:
    """Open a model file of any kind, or read an ARPA file."""
    if looks_like_container(path):
        return Container.open(path)
    from zhlm.lm import arpa, tables, training

    tokens, levels = arpa.read(path)
    settings = {"order": len(levels), "smoothing": "arpa", "token": training.guess_token_kind(tokens)}
    container = Container.build(KIND, settings, {**tables.pack(levels), "vocabulary": pack_strings(tokens)})
    container.name = str(path)
    return container
