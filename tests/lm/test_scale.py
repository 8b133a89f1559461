from tests.samples import babble
from zhlm import NgramModel
from zhlm.lm.model import parts_of

SENTENCES = babble(30_000)


def saved(model):
    return bytes(parts_of(model).container.data)


def test_spilling_gives_the_same_model(tmp_path):
    whole = saved(NgramModel.train(SENTENCES, 4))
    assert saved(NgramModel.train(iter(SENTENCES), 4, memory="1M", temp_dir=tmp_path)) == whole
    assert not list(tmp_path.iterdir())
