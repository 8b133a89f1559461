import multiprocessing
import signal
import sys
from multiprocessing.connection import wait

import pytest

from zhlm.linting import workers

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="the work is handed over by a fork"),
    pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning"),
]


def test_a_worker_that_dies_with_half_a_result_written_ends_the_run():
    go = multiprocessing.Event()

    def work(batch):
        if batch == [0]:
            return batch
        go.wait()
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        return [bytes(4_000_000)]  # more than a pipe holds

    with workers.results(work, [[0], [1]], 2) as done:
        assert next(done) == 0
        sentinels = [child.sentinel for child in multiprocessing.active_children()]
        go.set(), wait(sentinels)
        with pytest.raises(OSError, match="a worker process was stopped"):
            next(done)


def test_an_interruption_leaves_no_worker():
    before = multiprocessing.active_children()
    with pytest.raises(KeyboardInterrupt), workers.results(lambda batch: [bytes(4_000_000)], [[0]] * 8, 2) as done:
        next(done)
        raise KeyboardInterrupt
    assert multiprocessing.active_children() == before
