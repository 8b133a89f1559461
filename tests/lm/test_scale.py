import os
import signal

import pytest

from tests.samples import babble
from zhlm import NgramModel

SENTENCES = babble(30_000)


def saved(model):
    return bytes(model._container.data)


@pytest.fixture(scope="module")
def whole():
    return saved(NgramModel.train(SENTENCES, 4))


def test_spilling_gives_the_same_model(whole, tmp_path):
    assert saved(NgramModel.train(iter(SENTENCES), 4, memory="1M", temp_dir=tmp_path)) == whole
    assert not list(tmp_path.iterdir())


def test_a_cluster_gives_the_same_model_also_when_a_worker_dies(whole):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster) as client:
        assert saved(NgramModel.train(SENTENCES, 4, memory="1M", cluster=cluster.scheduler_address)) == whole
        done = client.run(lambda dask_worker: (os.getpid(), dask_worker.state.executed_count))
        assert all(count for _, count in done.values())
        victim = next(iter(done.values()))[0]

        def killing():
            for number, sentence in enumerate(SENTENCES):
                if number == len(SENTENCES) // 2:
                    os.kill(victim, signal.SIGKILL)
                yield sentence

        assert saved(NgramModel.train(killing(), 4, memory="1M", cluster=cluster.scheduler_address)) == whole
