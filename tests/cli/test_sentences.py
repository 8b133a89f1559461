import json


def test_a_sentence_on_each_line(call):
    assert call("sentences", stdin="　好。 走吧，快点！\n\n完\n").stdout == "好。\n走吧，快点！\n\n完\n"
    assert call("sentences", "--text", "走吧，快点！", "--max-length", 4).stdout == "走吧，\n快点！\n"


def test_json_keeps_the_text_and_the_other_fields(call):
    done = call("sentences", "--field", "text", "--json", stdin='{"id": 1, "text": "好。\\n走"}\n')
    expected = {"id": 1, "text": "好。\n走", "sentences": ["好。\n", "走"], "spans": [[0, 3], [3, 4]]}
    assert json.loads(done.stdout) == expected
