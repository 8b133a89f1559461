"""The detector, as the recipe trains it and as the second opinion runs it."""

import numpy as np
import pytest

from tests.correction.neural import tiny
from zhlm.correction.neural import readers
from zhlm.correction.neural.detector import FAULTS, Detector, signature
from zhlm.io.container import bundled

ARRAYS = bundled("opinion").part("detector.")[1]


def test_a_token_depends_only_on_its_two_neighbours():
    states = np.random.default_rng(0).normal(size=(300, len(ARRAYS["signature"]))).astype(np.float32)
    whole = Detector(ARRAYS)(states)
    assert whole.shape == (300, len(FAULTS))
    for start, end in ((0, 3), (7, 12), (100, 233)):
        assert (Detector(ARRAYS)(states[start:end])[1:-1] == whole[start + 1 : end - 1]).all()


def test_it_suits_only_the_model_that_it_studied(tmp_path, monkeypatch):
    pytest.importorskip("onnx", reason="needs the neural extra")
    monkeypatch.setenv("ZHLM_CACHE", str(tmp_path))
    for seed in (0, 1):
        tiny.save(tmp_path / str(seed), seed)
    studied, other = (readers.load(str(tmp_path / str(seed)), tiny.CHARACTERS) for seed in (0, 1))
    detector = Detector({**ARRAYS, "signature": signature(studied)})
    assert detector.suits(studied) and not detector.suits(other) and not Detector(ARRAYS).suits(studied)
