"""Our language model beside KenLM's, an outside implementation."""

import shutil
import subprocess

import pytest

from tests.samples import babble, save
from zhlm import NgramModel

kenlm = pytest.importorskip("kenlm", reason="needs the integration extra")
TRAIN, HELD_OUT = babble(20_000), [*babble(300, seed=1), ["never", "w0", "seen"]]


@pytest.mark.parametrize("shrink", [lambda model: model, lambda model: model.prune(20_000).quantize()])
def test_kenlm_scores_our_export_alike(tmp_path, shrink):
    model = shrink(NgramModel.train(TRAIN, 3))
    model.to_arpa(path := tmp_path / "m.arpa")
    theirs = kenlm.Model(str(path))
    expected = [logprob for s in HELD_OUT for logprob, _, _ in theirs.full_scores(" ".join(s))]
    for ours in (model, NgramModel.load(path)):
        assert [t.logprob for s in HELD_OUT for t in ours.token_scores(s)] == pytest.approx(expected, abs=1e-4)


@pytest.mark.skipif(not shutil.which("lmplz"), reason="needs KenLM's lmplz on the PATH; .ci/run builds it")
@pytest.mark.parametrize(("order", "prune"), [(3, ()), (5, ()), (4, (0, 0, 1))])
def test_lmplz_estimates_the_same_model(tmp_path, order, prune):
    text = save(tmp_path / "text", map(" ".join, TRAIN))
    flags = ["-o", order, "-S", "100M", "-T", tmp_path, "--discount_fallback", *(["--prune", *prune] if prune else [])]
    subprocess.run(
        ["lmplz", *map(str, flags), "--text", text, "--arpa", tmp_path / "m"], check=True, capture_output=True
    )
    ours, theirs = NgramModel.train(TRAIN, order, prune=prune), NgramModel.load(tmp_path / "m")
    assert ours.sizes == theirs.sizes
    assert ours.perplexity(HELD_OUT) == pytest.approx(theirs.perplexity(HELD_OUT), rel=1e-4)
