"""Seeded damage to our own files must give a ValueError or a working object. ZHLM_FUZZ_ROUNDS sets how much."""

import contextlib
import os
import random
import zlib

import numpy as np
import pytest

import zhlm
from tests.samples import FIXTURES
from zhlm.io.container import Container

ROUNDS = int(os.environ.get("ZHLM_FUZZ_ROUNDS", "150"))
TEXT = "今天研究生命 abc 3.5，蓝球比赛迫不待地去图书书馆𠀀 teh"

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 3, 20])):
        i, kind = rng.randrange(len(data)), rng.random()
        if kind < 0.8:
            data[i] = rng.choice([0, 1, 0x7F, 0xFF, rng.randrange(256), rng.choice(b"0123456789-. \n\t")])
        elif kind < 0.9:
            data[i:i] = data[rng.randrange(len(data)) :][:16]
        elif len(data) > 40:
            del data[i : i + rng.choice([1, 8, 20])]
    return bytes(data)


def try_language_model(path):
    model = zhlm.NgramModel.load(path)
    model.score(TEXT), model.token_scores(["今天"]), model.predict(["今天"]), model.quantize().score("今天")


def try_segmenter(path):
    segmenter = zhlm.Segmenter(path)
    assert "".join(segmenter(TEXT)) == "".join(zhlm.Segmenter(path, method="fmm")(TEXT)) == TEXT
    segmenter.search(TEXT), segmenter.nbest(TEXT, 2)


def try_corrector(path):
    corrector = zhlm.Corrector(path)
    assert corrector(TEXT).source == TEXT
    corrector.suggest(TEXT, 2, 4)


def try_word_list(path):
    (segmenter := zhlm.Segmenter()).load_words(path)
    assert "".join(segmenter(TEXT)) == TEXT


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("format-1/lm.zhlm", try_language_model),
        ("format-1/segmenter.zhlm", try_segmenter),
        ("format-1/corrector.zhlm", try_corrector),
        ("format-1/english.zhlm", try_corrector),
        ("format-2/corrector.zhlm", try_corrector),
        ("tiny.arpa", try_language_model),
        ("words.txt", try_word_list),
    ],
)
def test_damaged_files(tmp_path, name, use):
    original, refused = (FIXTURES / name).read_bytes(), 0
    for seed in range(ROUNDS):
        data = mutated(original, random.Random(seed))
        if name.endswith(".zhlm"):  # a true checksum lets the damage reach the checks behind it
            data = data[:-4] + zlib.crc32(data[:-4]).to_bytes(4, "little")
        (path := tmp_path / str(seed)).write_bytes(data)
        try:
            use(path)
        except ValueError:
            refused += 1
        path.unlink()
    assert 0 < refused < ROUNDS


def test_each_array_of_a_corrector_damaged_in_turn(tmp_path):
    original = Container.open(FIXTURES / "format-2/corrector.zhlm")
    rng, opened = np.random.default_rng(0), 0
    for name, view in list(original.arrays.items()) * max(ROUNDS // 150, 1):
        noisy = np.array(view).view(np.uint8)
        noisy[rng.random(len(noisy)) < 0.1] = rng.integers(256)
        for damaged in (
            noisy.view(view.format),
            np.array(view)[:-1],
            np.array(view)[:0],
            np.array(view).view(np.uint8),
        ):
            with contextlib.suppress(zhlm.ModelError):
                original.changed({}, {name: damaged}).save(tmp_path / "damaged")
                try_corrector(tmp_path / "damaged")
                opened += 1
    assert opened
