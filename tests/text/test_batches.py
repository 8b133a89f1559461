import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from zhlm.text import novel

shapes = given(st.integers(1, 4), st.integers(1, 6), st.integers(1, 60), st.integers(0, 99))


@shapes
def test_random_batches_do_not_overlap(batch_size, steps, spare, seed):
    batches = list(zhlm.seq_data_iter_random(range(batch_size * steps + spare), batch_size, steps, seed))
    xs, ys = map(np.concatenate, zip(*batches, strict=True))
    assert all(x.shape == (batch_size, steps) for x, _ in batches)
    assert (ys == xs + 1).all() and (np.diff(xs) == 1).all() and len(np.unique(xs)) == xs.size


@shapes
def test_sequential_rows_continue(batch_size, steps, spare, seed):
    batches = zhlm.seq_data_iter_sequential(range(batch_size * steps + spare), batch_size, steps, seed)
    xs, ys = map(np.hstack, zip(*batches, strict=True))
    assert (ys == xs + 1).all() and (np.diff(xs) == 1).all() and len(xs) == batch_size


def test_the_offset_is_random_and_seeded():
    def offsets():
        return [next(zhlm.seq_data_iter_sequential(range(100), 2, 5, seed))[0][0, 0] for seed in range(60)]

    assert offsets() == offsets()
    assert set(offsets()) == {0, 1, 2, 3, 4}


def test_a_short_corpus_is_refused():
    with pytest.raises(ValueError, match="11 tokens; there are 10"):
        zhlm.seq_data_iter_random(range(10), 2, 5)


def test_the_loader_takes_tokens_or_indices():
    loader = zhlm.SeqDataLoader(1, 3, False, 4, "今天学习比较枯燥")
    assert ["".join(loader.vocab.to_tokens(part[0])) for part in next(iter(loader))] == ["今天学", "天学习"]
    assert zhlm.SeqDataLoader(2, 2, True, 0, np.arange(50)).corpus.tolist() == list(range(50))


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serve a stand-in for the novel on loopback, and list the requests."""
    (tmp_path / "novel.txt").write_bytes(text := b"The Clock, by Nobody!\n" * 20)
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            requests.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(novel, "URL", f"http://127.0.0.1:{httpd.server_port}/novel.txt")
        monkeypatch.setattr(novel, "CHECKSUM", f"sha1:{hashlib.sha1(text).hexdigest()}")
        monkeypatch.setenv("ZHLM_DATA", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield requests
        httpd.shutdown()


def test_the_novel_is_downloaded_once(server):
    for _ in range(2):
        batches, vocab = zhlm.load_data_time_machine(2, 5, max_tokens=100)
    assert "".join(vocab.to_tokens(batches.corpus[:19])) == "the clock by nobody"
    assert (len(batches.corpus), server) == (100, ["/novel.txt"])


def test_a_wrong_checksum_keeps_nothing(server, tmp_path, monkeypatch):
    monkeypatch.setattr(novel, "CHECKSUM", "sha1:" + "0" * 40)
    with pytest.raises(OSError, match="could not download"):
        zhlm.load_data_time_machine(2, 5)
    assert not list((tmp_path / "cache").iterdir())
