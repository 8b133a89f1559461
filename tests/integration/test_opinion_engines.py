"""The second opinion's engines against transformers, and the fetching of weights from a hub of the test's own."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from tests.correction.neural import tiny
from tests.correction.neural.tiny import CHARACTERS, MASK
from zhlm.correction.neural import checkpoints, readers, weights
from zhlm.correction.neural.detector import FAULTS
from zhlm.correction.neural.opinion import Judges
from zhlm.correction.neural.pieces import pieces
from zhlm.correction.neural.runtime import Runtime
from zhlm.correction.neural.tables import Patch
from zhlm.correction.neural.weights import DEFAULT, REVISION
from zhlm.evaluation.suites.opinion import word_pieces
from zhlm.io.container import bundled

torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
conversion = pytest.importorskip("zhlm.correction.neural.conversion", reason="needs the neural extra")
Transformers = pytest.importorskip("zhlm.correction.neural.pytorch").Transformers
ROWS, SPOTS = [(2, 5, 6, 7, 9, 3), (2, 8, 3)], [(0, 1), (0, 4), (1, 1)]
LINES = ["公司发行的债权今天到期，投资者将收回本金和利息。", "用 `pip install` 按装 NumPy 2.4 的 unbelievable 软件包。"]


def theirs(folder, columns=slice(5, None)):
    """Return what gives a row's table as transformers computes it."""
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder).eval().requires_grad_(False)
    return lambda row: model(torch.tensor([row])).logits[0][:, columns].log_softmax(1).numpy()


def electra(folder):
    tiny.save(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.AutoConfig.for_model("electra", vocab_size=len(tiny.TOKENS), initializer_range=0.2, **sizes)
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(folder)


def test_the_real_model_is_read_as_transformers_reads_it():
    checkpoint = checkpoints.read(folder := weights.folder(DEFAULT))
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, do_lower_case=False)
    rows = [word_pieces(line, checkpoint.vocabulary) for line in LINES]
    assert list(map(list, rows)) == tokenizer(LINES)["input_ids"]
    characters = "".join(token for token in checkpoint.vocabulary.ids if len(token) == 1 and "一" <= token <= "鿿")
    expected = np.vstack([*map(theirs(folder, tokenizer.convert_tokens_to_ids(list(characters))), rows)])
    spots = [(number, place) for number, row in enumerate(rows) for place in range(len(row))]

    def ours(quantised):
        return Runtime(conversion.converted(checkpoint, characters, quantised=quantised), 1).read(rows, spots)[0]

    assert abs(ours(False) - expected).max() < 1e-3
    divergence = (np.exp(expected) * (expected - ours(True))).sum(1)  # Kullback-Leibler, in nats
    han = set(tokenizer.convert_tokens_to_ids(list(characters)))
    assert divergence[[rows[number][place] in han for number, place in spots]].mean() < 0.02


def test_the_detector_says_the_same_of_the_real_model_under_transformers():
    judges = Judges(bundled("opinion"))
    characters = judges.confusions.characters
    engines = readers.load(DEFAULT, characters), Transformers(weights.folder(DEFAULT), characters, "cpu")
    (piece,) = pieces("这家公司的产已经销往三十多个国加。", engines[0].vocabulary)
    ours, exact = (judges.detector(engine.read([piece.ids], [(0, 1)]).states)[1:-1] for engine in engines)
    assert all(map(judges.detector.suits, engines)) and abs(ours - exact).mean() < 0.5
    assert exact[:, FAULTS.index("missing")].argmax() == 6 and exact[:, FAULTS.index("wrong")].argmax() == 15


def test_the_plain_reference_is_transformers(tmp_path):
    assert tiny.table(tiny.save(tmp_path), ROWS[0]) == pytest.approx(theirs(tmp_path)(ROWS[0]), abs=1e-4)


@pytest.mark.parametrize("rows_in_a_pass", [1, 64])  # as on a processor, and as on a GPU
def test_another_architecture_is_run_by_transformers(tmp_path, rows_in_a_pass):
    electra(tmp_path)
    plain, reader = theirs(tmp_path), readers.load(str(tmp_path), CHARACTERS)
    reader._rows = rows_in_a_pass
    table, _, patched = reader.read(ROWS, SPOTS)
    assert table == pytest.approx(np.array([plain(ROWS[r])[i] for r, i in SPOTS]), abs=1e-4)
    expected = [plain((*ROWS[r][:i], MASK, *ROWS[r][i + 1 :]))[i] for r, i in SPOTS]
    assert patched([Patch(*spot, (MASK,)) for spot in SPOTS]).table == pytest.approx(np.array(expected), abs=1e-4)


@pytest.mark.parametrize("form", ["pickled", "bfloat16"])
def test_a_bert_saved_in_another_form_takes_the_quick_way(tmp_path, monkeypatch, form):
    monkeypatch.setenv("ZHLM_CACHE", str(tmp_path / "cache"))
    tensors = tiny.save(tmp_path)
    model = transformers.AutoModelForMaskedLM.from_pretrained(tmp_path)
    (tmp_path / "model.safetensors").unlink()
    if form == "pickled":
        torch.save(model.state_dict(), tmp_path / "pytorch_model.bin")
    else:
        model.bfloat16().save_pretrained(tmp_path)
    reader = readers.load(str(tmp_path), CHARACTERS)
    assert isinstance(reader, Runtime)
    assert reader.read(ROWS, SPOTS)[0][:2] == pytest.approx(tiny.table(tensors, ROWS[0])[[1, 4]], abs=0.15)


def test_no_code_of_a_model_is_run(tmp_path):
    tiny.save(tmp_path)
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModelForMaskedLM": "own.Model"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(ValueError, match="cannot be loaded"):
        readers.load(str(tmp_path), CHARACTERS)
    assert not (tmp_path / "ran").exists()


@pytest.fixture
def hub(tmp_path):
    """A mirror that serves a tiny model under the default's name. `asked` has its requests; `env` points to it."""
    tiny.save(served := tmp_path / "served")

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.asked.append(self.path)
            file = served / self.path.rpartition("/")[2]
            self.data = file.read_bytes() if file.is_file() and file.name not in server.refused else b""
            self.send_response(200 if self.data else 404)
            self.send_header("Content-Length", len(self.data))
            self.send_header("ETag", hashlib.sha256(self.data).hexdigest())
            self.send_header("X-Repo-Commit", REVISION)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.refused = [], set()
        server.env = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "NO_PROXY": "127.0.0.1"}
        server.env |= {name: str(tmp_path / name) for name in ("HF_HOME", "ZHLM_CACHE", "XDG_CACHE_HOME")}
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_weights_are_fetched_once_at_their_revision(hub, run, tmp_path):
    arguments, hub.refused = ("correct", "--neural", "--text", "蓝球比赛"), {"vocab.txt"}
    message = run(*arguments, env=hub.env, status=2).stderr
    assert "HF_ENDPOINT" in message and message.count("\n") == 1
    hub.refused, hub.asked = set(), []
    first = run(*arguments, env=hub.env).stdout
    fetched = {path for path in hub.asked if "/resolve/" in path}
    assert fetched == {f"/{DEFAULT}/resolve/{REVISION}/{file}" for file in ("vocab.txt", "config.json")}
    hub.asked = []
    assert run(*arguments, env=hub.env | {"ZHLM_CACHE": str(tmp_path / "another")}).stdout == first
    assert run(*arguments, env=hub.env | {"HF_HOME": str(tmp_path / "empty")}).stdout == first
    assert not hub.asked and not list((tmp_path / "XDG_CACHE_HOME").glob("Microsoft"))  # the runtime's telemetry
