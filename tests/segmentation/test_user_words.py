import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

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


@pytest.mark.parametrize(("encoding", "end"), SAVED_AS)
@pytest.mark.parametrize("form", ["{}", "{} 5", "{} 5 nz", "{}\t5\tnz", "{},5,nz", '"{}",5', "{};5", " {} ,,"])
def test_word_lists_as_people_save_them(tmp_path, encoding, end, form):
    words = ["星禾广场", "云栈平台", "Wi-Fi 6", "machine learning", "人工智能实验室", "自然语言处理"]
    segmenter = zhlm.Segmenter()
    segmenter.load_words(save(tmp_path / "w", [row for w in words for row in (form.format(w), "")], encoding, end))
    assert segmenter(TEXT) == ["星禾广场", "的", "云栈平台", "支持", "Wi-Fi 6", "和", "machine learning"]


@pytest.mark.parametrize("entry", ["云桥 -3", "云桥 3.5 n", "云桥\tmany\tn", "云桥,1,2", "云" * 1001, ",5"])
def test_a_bad_entry_names_its_line_and_adds_nothing(tmp_path, entry):
    segmenter = zhlm.Segmenter()
    with pytest.raises(ValueError, match=r"w\.txt:3: "):
        segmenter.load_words(save(tmp_path / "w.txt", ["云栈平台", "", entry]))
    assert segmenter(TEXT) == zhlm.segment(TEXT)


def test_a_tag_needs_no_count(tmp_path):
    segmenter = zhlm.Segmenter()
    segmenter.load_words(save(tmp_path / "w", ["云栈平台 nz", "machine learning n"]))
    assert {"云栈平台", "machine learning"} <= set(segmenter(TEXT))


def test_a_word_longer_than_any_unknown_one():
    assert zhlm.Segmenter(words=["今天学习" * 200])("今天学习" * 200 + "了") == ["今天学习" * 200, "了"]
