import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from zhlm.io.once import once, once_property


def slowly(calls):
    calls.append(1)
    time.sleep(0.02)
    return object()


def test_threads_that_ask_together_share_one_load():
    calls = []
    load = once(lambda name: slowly(calls))

    class Model:
        table = once_property(lambda self: slowly(calls))

    model = Model()
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(load, "aaabbb"))) == len(calls) == 2
        assert len(set(pool.map(lambda _: model.table, range(6)))) == 1 and len(calls) == 3


def test_a_failed_load_is_tried_again():
    answers = [7]
    load = once(lambda: 1 / answers.pop())
    answers.append(0)
    with pytest.raises(ZeroDivisionError):
        load()
    assert load() == load() == 1 / 7
