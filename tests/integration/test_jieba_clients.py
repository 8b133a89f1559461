"""Programs written for jieba, unchanged, on zhlm."""

import subprocess
import sys

import pytest

SWAP = "import sys\nfrom zhlm.compat import jieba\nsys.modules['jieba'] = jieba\njieba.add_word('云栈平台')\n"


def test_sphinx_indexes_chinese(tmp_path):
    pytest.importorskip("sphinx", reason="needs the integration extra")
    (tmp_path / "conf.py").write_text(SWAP + "language = 'zh_CN'\n", "utf-8")
    (tmp_path / "index.rst").write_text("标题\n====\n\n云栈平台让学习不再枯燥。\n", "utf-8")
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", tmp_path, tmp_path / "html"], check=True)
    index = (tmp_path / "html/searchindex.js").read_text("utf-8")
    assert all(f'"{word.encode("unicode_escape").decode()}"' in index for word in ("云栈平台", "枯燥"))


def test_spacys_chinese_tokenizer():
    pytest.importorskip("spacy", reason="needs the integration extra")
    code = """
import spacy
nlp = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
assert [token.text for token in nlp("今天学习 云栈平台")] == ["今天", "学习", "云栈平台"]
"""
    assert subprocess.run([sys.executable, "-c", SWAP + code]).returncode == 0
