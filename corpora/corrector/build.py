"""Build dicts/corrector.zhlm: the character model and the context network."""

from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from corpora.corrector import character_model, lexicon, material, tables
from corpora.corrector.contrasts import Contrasts
from corpora.corrector.samples import Texts
from zhlm.correction.zh.overlay import KIND
from zhlm.correction.zh.slips import is_han
from zhlm.io.container import Container, prefixed
from zhlm.lm.model import NgramModel
from zhlm.lm.storage import PREFIX, Storage
from zhlm.lm.tables import unpack
from zhlm.text.characters import scanner

_LEAST_LOGPROB = -8.75  # of a character, in the network's bigrams


@dataclass(frozen=True)
class Start:
    """The material, and the character model that has not seen the held-out part of it."""

    texts: Texts
    groups: dict[str, list[str]]
    shares: list[float]  # of the groups, in the character model
    characters: NgramModel


@cache
def _material(data: Path) -> tuple[Texts, dict[str, list[str]]]:
    texts = Texts(material.pairs(data), material.held_out_sentences(data), material.held_out_prose(data))
    return texts, material.paragraphs(data, texts.pairs)


def start(data: Path, built: Container | None = None) -> Start:
    """Return what the corrector's files begin from. A file that goes with a `built` corrector needs its ids."""
    lines = chain(*_material(data)[1].values())
    return _start(data, tuple(character_model.vocabulary(lines) if built is None else Storage(built, PREFIX).tokens))


@cache
def _start(data: Path, tokens: tuple[str, ...]) -> Start:
    (texts, groups), index = _material(data), {token: i for i, token in enumerate(tokens)}
    parts = character_model.components(groups, index)
    shares = character_model.weights(parts, [pair.target for pair in texts.pairs])
    return Start(
        texts, groups, shares, character_model.mixture(parts, shares, character_model.frequencies(groups, index))
    )


def all_text(begun: Start) -> dict[str, list[str]]:
    """Return the groups with the held-out prose and the pairs' correct sides."""
    more = {group: list[str]() for group in begun.groups}
    more["technical"] += chain(*begun.texts.prose.values())
    for pair in begun.texts.pairs:
        more["technical" if pair.repository else "everyday"].append(pair.target)
    return {name: [*lines, *dict.fromkeys(map(scanner().symbols, more[name]))] for name, lines in begun.groups.items()}


def with_everything(begun: Start) -> NgramModel:
    """Return the character model of all the text."""
    groups, index = all_text(begun), begun.characters.storage.index
    parts = character_model.components(groups, index)
    return character_model.mixture(parts, begun.shares, character_model.frequencies(groups, index))


def contrasts(data: Path, characters: Storage) -> Contrasts:
    """Return what draws the network's examples."""
    like = tables.likeness_of(data, characters, dict[str, lexicon.Word]())[1]
    unigrams, pairs = unpack(characters.arrays, 2)
    backoff, alone = (np.nan_to_num(values).astype(np.float32) for values in (unigrams.backoff, unigrams.logprob))
    bigrams = np.add.outer(backoff, np.maximum(alone, _LEAST_LOGPROB))
    bigrams[pairs.parent, pairs.token] = pairs.logprob
    return Contrasts(like, np.array(list(map(is_han, characters.tokens))), bigrams * np.float32(np.log(10)))


def language(characters: NgramModel, network: dict[str, Any]) -> Container:
    """Return the file that holds both."""
    settings, arrays = characters.storage.as_part()
    return Container.build(KIND, settings, arrays | prefixed("network.", network))


def build(data: Path) -> Container:
    """Return the model."""
    from corpora.corrector import network

    begun = start(data)
    held_out = begun.characters.storage
    arrays = network.train(begun.groups, held_out.index, contrasts(data, held_out), network.STEPS, tqdm.write)
    return language(with_everything(begun), arrays)
