import multiprocessing
import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, takewhile

import pytest

import zhlm
from tests.samples import SAVED_AS, save

TEXT = "星禾广场的云栈平台支持Wi-Fi 6和machine learning"


@pytest.fixture
def segmenter():
    segmenter = zhlm.Segmenter(words=["云栈平台", "Wi-Fi 6"])
    segmenter.remove_word("支持")
    return segmenter


def test_words_belong_to_one_object(segmenter):
    assert {"云栈平台", "Wi-Fi 6"} <= set(segmenter(TEXT)) and "支持" not in segmenter(TEXT)
    assert "云栈平台" not in zhlm.segment(TEXT) and "支持" in zhlm.Segmenter()(TEXT)


def test_words_survive_pickle_and_save(segmenter, tmp_path):
    segmenter.save(tmp_path / "m")
    loaded = zhlm.Segmenter(tmp_path / "m")
    assert loaded(TEXT) == pickle.loads(pickle.dumps(segmenter))(TEXT) == segmenter(TEXT)
    loaded.remove_word("云栈平台")
    assert pickle.loads(pickle.dumps(loaded))(TEXT) == loaded(TEXT) != segmenter(TEXT)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_workers_give_the_same_results(segmenter, method):
    corrector = zhlm.Corrector(protect=["蓝球"])
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(segmenter, [TEXT]) == [segmenter(TEXT)]
        assert pool.map(corrector, ["蓝球比赛和人工只能"]) == [corrector("蓝球比赛和人工只能")]


def test_threads_read_while_others_add(segmenter):
    words = [f"{chr(0x3400 + i)}{chr(0x3400 + j)}，" for i in range(80) for j in range(80)]
    expected = segmenter(TEXT * 200)
    with ThreadPoolExecutor(4) as pool:
        reads = [pool.submit(lambda: [segmenter(TEXT * 200) for _ in range(50)]) for _ in range(2)]
        list(pool.map(segmenter.add_word, words))
    assert all(tokens == expected for read in reads for tokens in read.result())
    assert segmenter("".join(words)) == words


@pytest.mark.filterwarnings("ignore:.*may be one word")
@pytest.mark.parametrize(("encoding", "end"), SAVED_AS)
@pytest.mark.parametrize("form", ["{}", "{} 5", "{} 5 nz", "{}\t5\tnz", "{},5,nz", '"{}",5', "{};5", " {} ,,"])
def test_word_lists_as_people_save_them(tmp_path, encoding, end, form):
    words = ["星禾广场", "云栈平台", "Wi-Fi 6", "machine learning", "人工智能实验室", "自然语言处理"]
    segmenter = zhlm.Segmenter()
    segmenter.load_words(save(tmp_path / "w", [row for w in words for row in (form.format(w), "")], encoding, end))
    assert segmenter(TEXT) == ["星禾广场", "的", "云栈平台", "支持", "Wi-Fi 6", "和", "machine learning"]


@pytest.mark.parametrize("entry", ["云桥 -3", "云桥 3.5 n", "云桥\t-1\tn", "云桥,1,2", "云" * 1001, ",5"])
def test_a_bad_entry_names_its_line_and_adds_nothing(tmp_path, entry):
    segmenter = zhlm.Segmenter()
    with pytest.raises(ValueError, match=r"w\.txt:3: "):
        segmenter.load_words(save(tmp_path / "w.txt", ["云栈平台", "", entry]))
    assert segmenter(TEXT) == zhlm.segment(TEXT)


@pytest.mark.filterwarnings("ignore:.*may be one word")
@pytest.mark.parametrize("lines", [["iPhone 15"], ["云桥 5", "iPhone 15 1"], ["云桥\t5", "iPhone 15\t"]])
def test_a_word_that_ends_in_a_number(tmp_path, lines):
    segmenter = zhlm.Segmenter()
    segmenter.load_words(save(tmp_path / "w", lines))
    assert segmenter("买iPhone 15手机") == ["买", "iPhone 15", "手机"]


def test_a_word_keeps_its_tag_until_it_is_removed(segmenter, tmp_path):
    segmenter.add_word("云栈平台", "nz")
    segmenter.load_words(save(tmp_path / "w", ["雲棧平台", "星禾广场 3 ns", "云桥 n", "云桥 0"]))
    segmenter.save(tmp_path / "m")
    for copy in (segmenter, zhlm.Segmenter(tmp_path / "m"), pickle.loads(pickle.dumps(segmenter))):
        assert copy.engine.user.tags == {"云栈平台": "nz", "星禾广场": "ns"}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_while_a_thread_adds_words(segmenter):
    def child():
        segmenter.add_word("星禾广场")
        assert segmenter(TEXT)[0] == "星禾广场"

    children = [multiprocessing.get_context("fork").Process(target=child, daemon=True) for _ in range(6)]
    with ThreadPoolExecutor(1) as pool:
        pool.submit(list, map(segmenter.add_word, takewhile(lambda _: not children[-1].pid, cycle(["云桥" * 400]))))
        for process in children:
            process.start()
    for process in children:
        process.join(20)
    assert [process.exitcode for process in children] == [0] * len(children)


def test_a_tag_needs_no_count(tmp_path):
    segmenter = zhlm.Segmenter()
    segmenter.load_words(save(tmp_path / "w", ["云栈平台 nz", "machine learning n"]))
    assert {"云栈平台", "machine learning"} <= set(segmenter(TEXT))


def test_a_word_longer_than_any_unknown_one():
    assert zhlm.Segmenter(words=["今天学习" * 200])("今天学习" * 200 + "了") == ["今天学习" * 200, "了"]
