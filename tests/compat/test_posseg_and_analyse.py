import inspect
import pickle

import pytest

from zhlm.compat import jieba
from zhlm.compat.jieba import analyse, posseg

TEXT = "容器平台管理容器，我们用 Docker 部署容器和数据库。2024年，平台支持数据库备份，数据库运行稳定。"


@pytest.mark.parametrize("HMM", [True, False])
def test_posseg_cuts_as_the_tokenizer(HMM):
    text = TEXT + "  记者欧阳昀珩\r\n"
    assert inspect.isgenerator(posseg.cut(text))
    assert [word for word, _ in posseg.cut(text.encode(), HMM)] == jieba.lcut(text, HMM=HMM)


def test_pairs():
    found = posseg.lcut("我爱北京 3")
    assert " ".join(map(str, found)) == "我/r 爱/v 北京/ns  /x 3/m"
    first = found[0]
    assert repr(first) == "pair('我', 'r')" and vars(first) == {"word": "我", "flag": "r"}
    assert first.encode("gbk") == "我/r".encode("gbk") and sorted(found)[0].word == " "
    assert pickle.loads(pickle.dumps(found)) == found and {first, posseg.pair("我", "r")} == {first}
    first.flag = "n"
    assert first != posseg.pair("我", "r")


def test_tags_belong_to_one_tokenizer():
    own = posseg.POSTokenizer(jieba.Tokenizer())
    own.tokenizer.add_word("容器平台", tag="PRODUCT")
    own.word_tag_tab["备份"] = "nz"
    assert {"容器平台/PRODUCT", "备份/nz"} <= set(map(str, own.cut(TEXT)))
    assert not {"PRODUCT", "nz"} & {pair.flag for pair in posseg.cut(TEXT)}
    assert own.word_tag_tab["北京"] == "ns" and "云栈平台" not in own.word_tag_tab
    with pytest.raises(NotImplementedError):
        own.tokenize(TEXT)


def test_the_bundled_table_sinks_numbers_and_function_words():
    found = analyse.extract_tags("我们 2024 2024 2024 ... 我们因为数据库而停机，我们修好了數據庫。")
    assert set(found[:2]) <= {"数据库", "數據庫", "停机", "修好"} and {"我们", "2024"} <= set(found[-4:])
    assert analyse.extract_tags("") == analyse.textrank("") == []


def test_a_missing_file_is_named(tmp_path):
    for call in (analyse.set_idf_path, analyse.set_stop_words):
        with pytest.raises(FileNotFoundError, match="missing"):
            call(tmp_path / "missing")
