import json
from pathlib import Path

import pytest

from tests.linting.projects import BALL, MEETING, read, write

TEXT = "看蓝球，请注意意安全，他己经走了。"


@pytest.mark.parametrize(
    ("answers", "text", "status"),
    [
        ("n;what;y", "看蓝球，请注意安全，他己经走了。", 1),
        ("a", "看篮球，请注意安全，他己经走了。", 1),
        ("ALL;ｙ", "看篮球，请注意安全，他已经走了。", 0),
        ("add;abort;yikes;a b;y please", TEXT, 1),
        ("1;q", "看兰球，请注意意安全，他己经走了。", 1),
        ("e;排球;e 留心;e;∅", "看排球，请留心安全，他走了。", 0),
        ("e;;e;\x1b[A;n", TEXT, 1),
        ("u;y;u", TEXT, 1),
        ("a;u;n;y;u;u;e 排球", "看排球，请注意意安全，他己经走了。", 1),
    ],
)
def test_answers(check, answers, text, status):
    write({"a.txt": TEXT.encode("utf-16")})
    check("--interactive", stdin=answers.replace(";", "\n") + "\n", status=status)
    assert Path("a.txt").read_bytes() == text.encode("utf-16")


def test_undo_leads_back_to_an_earlier_file_and_out_of_the_word_list(check):
    write({"a.md": BALL, "b.md": f"{BALL}\n\n{MEETING}"})
    assert "1 fixed." in check("-i", stdin="y\nu\nw\nu\nn\ny\n").stderr
    assert read("a.md") == BALL and "篮球" in read("b.md") and not Path("zhlm-words.txt").exists()


def test_a_typed_word_leaves_markup_whole(check):
    cell = {"cell_type": "markdown", "metadata": {}, "source": [BALL]}
    write({"a.md": "看**蓝**球", "b.ipynb": json.dumps({"cells": [cell], "nbformat": 4}, ensure_ascii=False)})
    assert "Replace 蓝 with" in check("-i", stdin='e\n排\ne "排球"\n', status=0).stdout
    assert read("a.md") == "看**排**球"
    assert json.loads(read("b.ipynb"))["cells"][0]["source"] == [BALL.replace("蓝球", '"排球"')]


def test_a_word_is_added_to_a_list(check):
    write({"a.md": f"{BALL}\n\n{BALL}\n\n{MEETING}", "sub/b.md": BALL})
    result = check("-i", stdin="w\ny\n", status=0)
    assert result.stdout.count("Fix?") == 2 and "1 fixed, 3 accepted" in result.stderr
    assert read("zhlm-words.txt") == "蓝球\n"
    assert check(status=0).output == ""


def test_a_word_list_keeps_its_encoding_and_line_ends(check):
    before = "衣见钟情\r\n默默无蚊\r\n百衣百顺".encode("gbk")
    write({"a.md": BALL, "words.txt": before})
    check("-i", "--protect-file", "words.txt", stdin="w\n", status=0)
    assert Path("words.txt").read_bytes() == before + "\r\n蓝球\r\n".encode("gbk")
