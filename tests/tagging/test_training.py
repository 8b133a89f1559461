import pickle

import pytest

import zhlm
from zhlm._core.tagging.pos import Records
from zhlm.io.container import Container
from zhlm.tagging import tagger
from zhlm.tagging import training as tag_training

LINES = ["他/P 花/V 钱/N", "一/M 朵/Q 花/N", "她/P 花/V 时间/N", "两/M 朵/Q 花/N"] * 20
LINES += [f"他/P 看/V {first}机/N" for first in "飞手电相耳主"] + [f"他/P {first}化/V 钱/N" for first in "美绿简优量淡"]
SENTENCES = [[tuple(item.split("/")) for item in line.split()] for line in LINES]


@pytest.fixture(scope="module")
def container():
    return Container.build(tagger.KIND, *tag_training.train(SENTENCES))


def test_context_and_spelling_are_learned(container):
    model = tagger.load(container)
    assert model.tags(["他", " ", "花", "一", "朵", "花"], {}) == ["P", "x", "V", "M", "Q", "N"]
    assert model.tags(["风机", "\n", "他", "硬化"], {}) == ["N", "x", "P", "V"]


def test_training_is_repeatable(container):
    assert Container.build(tagger.KIND, *tag_training.train(iter(SENTENCES))).data == container.data


def test_a_segmenter_carries_its_tagger(tmp_path):
    trained = zhlm.Segmenter.train([word for word, _ in s] for s in SENTENCES).train_tagger(SENTENCES)
    trained.save(tmp_path / "m")
    for segmenter in (
        zhlm.Segmenter(tmp_path / "m"),
        pickle.loads(pickle.dumps(trained)),
        trained.adapt([["他", "看"]]),
    ):
        assert [token.tag for token in segmenter.tag("她花钱")] == ["P", "V", "N"]


@pytest.mark.parametrize(
    ("sentences", "error", "message"),
    [
        ([], ValueError, "no tagged words"),
        ([["今天", "学习"]], TypeError, "with its tag"),
        (["今天/t"], TypeError, "each sentence"),
        ([[(chr(0x4E00 + i), f"t{i}") for i in range(300)]], ValueError, "300 different tags"),
    ],
)
def test_bad_sentences(sentences, error, message):
    with pytest.raises(error, match=message):
        tag_training.train(sentences)


@pytest.mark.parametrize("name", ["sizes", "starts", "choices", "weights"])
def test_damaged_tables_are_refused(container, name):
    array = container.arrays[tagger.PREFIX + name]
    damaged = bytes(9) if name == "weights" else memoryview(b"\x7f" * array.nbytes).cast(array.format)
    with pytest.raises(zhlm.ModelError, match="corrupt"):
        tagger.load(container.changed({}, {tagger.PREFIX + name: damaged}))


def test_records_need_slots():
    with pytest.raises(TypeError, match="not a slot"):
        Records(complex, "real", "imag")
