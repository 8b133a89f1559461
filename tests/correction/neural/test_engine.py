"""The forward pass and the loading of its weights, on a small random BERT."""

import json
import sys

import numpy as np
import pytest

from tests.correction.neural import tiny
from tests.correction.neural.tiny import CHARACTERS
from zhlm.correction.neural import checkpoints, readers
from zhlm.correction.neural.runtime import Runtime
from zhlm.correction.neural.tables import Patch, tapped
from zhlm.correction.neural.weights import DEFAULT

conversion = pytest.importorskip("zhlm.correction.neural.conversion", reason="needs the neural extra")
ROWS = [(2, 5, 6, 7, 9, 10, 11, 12, 3), (2, 8, 3), (2, *range(5, 15), *range(5, 15), 3)]
SPOTS = [(0, 1), (0, 4), (0, 5), (1, 1), (2, 2), (2, 20)]
PATCHES = [*(Patch(*spot, (tiny.MASK,)) for spot in SPOTS), Patch(0, 2, (tiny.MASK,) * 2), Patch(2, 19, (7, 8))]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ZHLM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(readers, "_gpu", lambda: None)
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path):
    tiny.save(tmp_path / "model")
    return tmp_path / "model"


def started(name, characters=CHARACTERS):
    """Return the table that a new process would."""
    readers._load.cache_clear()
    return readers.load(str(name), characters).read(ROWS, SPOTS)[0]


@pytest.mark.parametrize(("quantised", "error"), [(False, 1e-4), (True, 0.15)])
def test_both_passes_are_those_of_the_plain_reference(tmp_path, quantised, error):
    tensors = tiny.save(tmp_path)
    model = conversion.converted(checkpoints.read(tmp_path), CHARACTERS, quantised=quantised)
    table, states, patched = Runtime(model, 1).read(ROWS, SPOTS)
    assert table == pytest.approx(np.array([tiny.table(tensors, ROWS[r])[i] for r, i in SPOTS]), abs=error)
    expected = [np.hstack([tiny.forward(tensors, row)[1][n] for n in tapped(tiny.DEPTH)]) for row in ROWS]
    assert states == pytest.approx(np.vstack(expected), abs=error)
    tables, windows = [], []
    for patch in PATCHES:
        own, layers = tiny.forward(tensors, ROWS[patch.row], patch)
        tables.append(own[patch.window[1:-1]])
        windows.append(np.hstack([layers[n][patch.window] for n in tapped(tiny.DEPTH)]))
    assert patched(PATCHES).table == pytest.approx(np.vstack(tables), abs=error)
    assert patched(PATCHES).states == pytest.approx(np.vstack(windows), abs=error)


def test_a_row_depends_on_neither_its_batch_nor_the_threads(folder):
    model = conversion.converted(checkpoints.read(folder), CHARACTERS)
    table, states, patched = Runtime(model, 2).read(ROWS, SPOTS)
    alone = Runtime(model, 1).read(ROWS[2:], [(0, 2), (0, 20)])
    assert (table[-2:] == alone.table).all() and (states[-len(ROWS[2]) :] == alone.states).all()
    for among, own in zip(patched(PATCHES), alone.patched([PATCHES[-1]._replace(row=0)]), strict=True):
        assert (among[-len(own) :] == own).all()
    assert (Runtime(model, 1).read(ROWS[1:2], [(0, 1)])[0] == table[3]).all()  # one token, and so one scale


def test_two_products_fit_in_sixteen_bits_as_they_must_without_vnni(folder):
    import onnx

    graph = onnx.load_from_string(conversion.converted(checkpoints.read(folder), CHARACTERS)).graph
    matrices = [array for array in map(onnx.numpy_helper.to_array, graph.initializer) if array.dtype == np.int8]
    assert len(matrices) == 6 * tiny.DEPTH + 2
    assert all(2 * 255 * int(abs(matrix.astype(int)).max()) < 2**15 for matrix in matrices)


def test_a_character_without_a_token_is_never_likely(folder):
    table = started(folder, CHARACTERS + "猫")
    assert (table[:, -1] < -1000).all() and table[:, :-1] == pytest.approx(started(folder), abs=0.1)


def test_weights_are_converted_once_and_again_when_they_change(folder, monkeypatch):
    first = started(folder)
    with monkeypatch.context() as patch:
        patch.delattr(conversion, "converted")
        assert (started(folder) == first).all()
    tiny.save(folder, seed=1)
    assert abs(started(folder) - first).max() > 1


def test_a_cache_that_is_damaged_or_cannot_be_made_changes_nothing(folder, cache, monkeypatch, capfd):
    first = started(folder)
    (file,) = cache.iterdir()
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    assert (started(folder) == first).all() and file.read_bytes() == whole
    monkeypatch.setenv("ZHLM_CACHE", str(file / "below a file"))
    assert (started(folder) == first).all() and capfd.readouterr() == ("", "")


def test_few_converted_files_are_kept(folder, cache):
    for size in range(2, 8):
        started(folder, CHARACTERS[:size])
    assert len(list(cache.iterdir())) == 4


def test_a_folder_can_stand_in_for_the_default_model(folder, monkeypatch):
    monkeypatch.setenv("ZHLM_NEURAL_MODEL", str(folder))
    assert (started(DEFAULT) == started(folder)).all()
    monkeypatch.setenv("ZHLM_NEURAL_MODEL", str(folder / "gone"))
    with pytest.raises(ValueError, match=r"gone: .* no such folder"):
        started(DEFAULT)


def test_a_vocabulary_is_read_from_the_tokenizer_or_with_windows_line_ends(folder):
    first = started(folder)
    (folder / "vocab.txt").write_bytes("\r\n".join(tiny.TOKENS).encode("utf-8-sig"))
    assert (started(folder) == first).all()
    (folder / "vocab.txt").unlink()
    ids = {token: i for i, token in enumerate(tiny.TOKENS)}
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": ids}}))
    assert (started(folder) == first).all()


@pytest.mark.parametrize(
    ("file", "contents", "message"),
    [
        ("model.safetensors", "version https://git-lfs.github.com/spec/v1", "model.safetensors is damaged"),
        ("vocab.txt", "[UNK]\n[CLS]\n[SEP]\n[MASK]\nthe", "a token for each Chinese character"),
        ("config.json", '{"model_type": "bert", "num_hidden_layers": 3}', r"it lacks 'bert\.encoder\.layer\.2"),
        ("config.json", '{"model_type": "electra"}', "pip install torch transformers"),
    ],
)
def test_a_folder_that_cannot_be_read_says_why(folder, monkeypatch, file, contents, message):
    monkeypatch.setitem(sys.modules, "transformers", None)
    (folder / file).write_text(contents)
    with pytest.raises(ValueError, match=f"cannot be loaded as a masked language model: .*{message}"):
        started(folder)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ImportError, match=r"zhlm\[neural\]"):
        started(DEFAULT)
