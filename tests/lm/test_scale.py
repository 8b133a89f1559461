from tests.samples import babble
from zhlm import NgramModel

SENTENCES = babble(30_000)


def saved(model):
    return bytes(model.storage.container.data)


def test_spilling_gives_the_same_model(tmp_path):
    whole = saved(NgramModel.train(SENTENCES, 4))
    assert saved(NgramModel.train(iter(SENTENCES), 4, memory="1M", temp_dir=tmp_path)) == whole
    assert not list(tmp_path.iterdir())
