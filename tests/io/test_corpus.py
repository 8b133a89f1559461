import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import odd_text, save
from zhlm.io.corpus import read_corpus
from zhlm.io.records import Record, to_json
from zhlm.io.segmented import read_segmented


def test_a_folder_gives_its_text_files_in_order(tmp_path):
    for folder in ("b", ".git"):
        (tmp_path / folder).mkdir()
        save(tmp_path / folder / "1.txt", ["我们明天去图书馆看书"], "gbk")
    (tmp_path / "a.gz").write_bytes(gzip.compress("今天\n\n".encode()))
    (tmp_path / "c.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(300))
    save(tmp_path / "model.arpa", ["\\data\\"])
    with pytest.warns(UserWarning, match=r"c\.png: skipped"):
        assert list(read_corpus([str(tmp_path)])) == ["今天", "我们明天去图书馆看书"]


def test_an_empty_folder_is_named(tmp_path):
    with pytest.raises(ValueError, match="no text file"):
        list(read_corpus([str(tmp_path)]))


def test_json_is_never_taken_for_text(tmp_path):
    path = [str(save(tmp_path / "a.txt", ['{"id": 1, "text": "今天\\n明天"}', "", '{"text": "后天"}', '{"id": 3}']))]
    with pytest.raises(ValueError, match=r"JSON Lines.*--field: text"):
        list(read_corpus(path))
    texts = read_corpus(path, field="text")
    assert [next(texts) for _ in range(3)] == ["今天", "明天", "后天"]
    with pytest.raises(ValueError, match=r"a\.txt:4: there is no field 'text', only 'id'"):
        next(texts)
    with pytest.raises(ValueError, match="this is JSON"):
        list(read_corpus([str(save(tmp_path / "a.json", [json.dumps([{"text": "今天"}], indent=1)]))]))


def test_a_record_keeps_the_rest_as_written():
    line = '{"n":1.10, "text" : "\\u84dd", "score":{"text":"}"},"big":1e999 }'
    updated = Record.read(line, "text", "a:1").updated({"text": "篮", "score": 2})
    assert updated == '{"n":1.10, "text" : "篮", "score":{"text":"}"},"big":1e999 , "zhlm_score": 2}'


@given(st.dictionaries(st.text(), st.one_of(odd_text, st.lists(st.integers()))), odd_text)
def test_a_record_reads_back(others, text):
    line = Record.read(json.dumps({**others, "text": ""}), "text", "a:1").updated({"text": text})
    assert json.loads(line) == json.loads(json.dumps({**others, "text": text}))


def test_json_holds_no_raw_control_character():
    assert to_json("中\x1b\x7f\x9b\u2028\u202e\ud800") == '"中\\u001b\\u007f\\u009b\\u2028\\u202e\\ud800"'


def test_segmented_text(tmp_path):
    assert list(read_segmented(save(tmp_path / "a", ["今天\t学习", "", "很 / 好"]))) == [["今天", "学习"], ["很", "好"]]
    with pytest.raises(ValueError, match="no line has two words"):
        list(read_segmented(save(tmp_path / "a", ["今天学习"])))


@pytest.mark.parametrize(
    "line", ["我们/r 去/v [北京/ns 大学/n]nt", "我们_PN 去_VV 北京_NR 大学_NN", "我们 | 去 | 北京 | 大学"]
)
def test_tags_are_no_part_of_segmented_words(tmp_path, line):
    assert list(read_segmented(save(tmp_path / "a.txt", [line]))) == [["我们", "去", "北京", "大学"]]


@pytest.mark.parametrize("form", ["{} B", "{}\tB-LOC", "{}\tns\tO", "{} 12 n", "1\t{0}\t{0}\tNOUN\tNN\t_\t0\troot"])
def test_a_word_on_each_line_is_no_sentence(tmp_path, form):
    with pytest.raises(ValueError, match="a word or character on each line"):
        list(read_segmented(save(tmp_path / "a.txt", map(form.format, "今天学习"))))
