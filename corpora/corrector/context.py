"""The step that trains dicts/network.zhlm, on none of the text that the judges are fitted on."""

import numpy as np
from tqdm import tqdm

from corpora.corrector import contrasts, lexicon, material, network, pairs, tables
from corpora.work import Work
from zhlm.correction.zh import confusions
from zhlm.correction.zh.model import NETWORK
from zhlm.correction.zh.slips import is_han
from zhlm.io.container import Container
from zhlm.lm.storage import PREFIX, Storage
from zhlm.lm.tables import unpack

READINGS = {"technical": 3.0, "everyday": 2.0, "reference": 1.0, "other": 0.7}  # of each group, by the network
_LEAST_LOGPROB = -8.75  # of a character, in the network's bigrams


def build(work: Work) -> None:
    """Train the context network."""
    known, real = Storage(Container.open(work.draft("held-out-characters")), PREFIX), pairs.read(work.data)
    groups = material.with_more_prose(work.data, work.recall("groups"), real)
    encoded, size = [contrasts.encode(lines, known.index) for lines in groups.values()], len(known.tokens)
    ids, ends = np.concatenate(encoded), np.cumsum([0, *map(len, encoded)])
    syllables, like = tables.likeness_of(work.data, known, dict[str, lexicon.Word]())
    unigrams, seen = unpack(known.arrays, 2)
    backoff, alone = (np.nan_to_num(values).astype(np.float32) for values in (unigrams.backoff, unigrams.logprob))
    bigrams, errors = np.add.outer(backoff, np.maximum(alone, _LEAST_LOGPROB)), np.zeros((size, size), np.float32)
    bigrams[seen.parent, seen.token] = seen.logprob
    np.add.at(errors, tuple(confusions.substitutions(tables.habits(real).slips, known.index).T), 1)
    keys, counts = network.commonest_pairs(ids, size)
    han, words = np.array(list(map(is_han, known.tokens))), contrasts.Homophones(keys, counts, syllables[:, 0])
    rivals = contrasts.Contrasts(like, han, bigrams * np.float32(np.log(10)), errors, words)
    trained, shares = network.Network(size, keys, ids), np.diff(ends) * [READINGS[group] for group in groups]
    batches = network.batches(rivals, ids, ends, shares)
    for steps, share in network.ROUNDS:
        network.train(trained, batches, steps, share, tqdm.write)
    Container.build(NETWORK, {}, trained.arrays()).save(work.model(NETWORK))
