"""Text copied from a PDF is read as the text that it looks like."""

import unicodedata

import pytest

import zhlm
from zhlm.lexicon.scripts import Line, converter
from zhlm.text.characters import scanner
from zhlm.text.radicals import as_characters

AS_IN_A_PDF = str.maketrans("用人工比大文一户长门见理", "⽤⼈⼯⽐⼤⽂⼀⼾⻓⻔⻅\uf9e4")
CLEAN = "用户使用人工智能处理长文，一进门就看见大家在比赛。"
COPIED = CLEAN.translate(AS_IN_A_PDF)


def test_each_is_read_as_one_character_in_its_own_script():
    assert as_characters(COPIED) == CLEAN
    assert as_characters("⾞⻋，Ａ①⺅") == "車车，Ａ①⺅"


def test_the_scanner_folds_each_as_it_folds_its_character():
    codes = [*range(0x2E80, 0x2FE0), *range(0xF900, 0xFB00), *range(0x2F800, 0x2FA1E)]
    text = "".join(map(chr, codes))
    assert scanner().fold(text) == scanner().fold(as_characters(text))
    assert not any(unicodedata.decomposition(character) for character in as_characters(text))


@pytest.mark.parametrize("options", [{}, {"grain": "coarse"}, {"method": "fmm"}, {"words": ["处理长文", "就看⻅"]}])
def test_tokens_are_those_of_clean_text_and_show_what_was_given(options):
    segmenter = zhlm.Segmenter(**options)
    assert segmenter(COPIED) == [token.translate(AS_IN_A_PDF) for token in segmenter(CLEAN)]
    assert [token.tag for token in segmenter.tag(COPIED)] == [token.tag for token in segmenter.tag(CLEAN)]
    assert {as_characters(word) for word in options.get("words", ())} <= set(segmenter(CLEAN))


def test_keywords():
    assert [k.text for k in zhlm.keywords(COPIED)] == [k.text.translate(AS_IN_A_PDF) for k in zhlm.keywords(CLEAN)]


def test_quality():
    assert zhlm.quality(COPIED) == zhlm.quality(CLEAN)


def test_the_corrector_reads_characters_and_tells_the_script_by_them():
    assert Line(COPIED).simplified == CLEAN and not Line(COPIED).is_traditional(0)
    assert Line("⾺⾞").simplified == "马车" and Line("⾺⾞").is_traditional(0)
    assert zhlm.correct("今天下午有⼀场蓝球⽐赛").text == "今天下午有⼀场篮球⽐赛"


def test_opencc_reads_no_file_of_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "tw2s.json").write_text('{"干": "乾"}', "utf-8")
    monkeypatch.chdir(tmp_path)
    assert converter.__wrapped__("tw2s")("會議") == "会议"
