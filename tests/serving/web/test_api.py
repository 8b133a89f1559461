import json

import pytest

from tests.linting.ooxml.documents import docx, p
from zhlm.linting.ooxml.reading import text_of


def check(client, text, **more):
    return client.post("api/check", json={"text": text, "format": "text", "switches": {}, "words": [], **more})


def send(client, path, head, data):
    return client.post(f"api/{path}", data=json.dumps(head).encode() + b"\n" + data)


def test_a_finding_is_described_for_the_page(client):
    found, doubtful = check(client, "😀\ud83d`蓝球` 蓝球己经开始。", format="markdown").json()
    assert [found[key] for key in ("start", "end", "before", "wrong", "after")] == [8, 9, "", "蓝", "球"]
    assert (found["candidates"], found["reason"], found["safe"], doubtful["safe"]) == (
        ["篮", "兰"],
        "同音字",
        True,
        False,
    )


def test_switches_and_words_are_each_clients_own(client):
    def kinds(**more):
        return [finding["kind"] for finding in check(client, "他高兴的笑，去打蓝球。。", **more).json()]

    (client.folder / "zhlm.toml").write_text('select = ["style"]')
    assert client.get("api/settings").json()["switches"] == {
        "de": True,
        "style": True,
        "spacing": False,
        "english": False,
    }
    assert kinds(switches={"de": False, "style": False}) == ["homophone"]
    assert kinds(words=["蓝球"]) == ["de", "doubled"]
    assert kinds() == ["de", "homophone", "doubled"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_a_text_file_is_read_in_its_own_encoding(client, encoding):
    text = "# 通知\r\n\r\n明天下午学校有一场蓝球比赛，请大家准时参加。\r\n"
    opened = send(client, "open", "通知.MD", text.encode(encoding)).json()
    assert opened == {"text": text, "format": "markdown", "bom": encoding != "utf-8"}


def test_a_word_document_is_opened_checked_and_revised(client):
    data = docx(p("一场", "<w:r><w:br/><w:object/></w:r>", "蓝球"))
    opened = send(client, "open", "a.docx", data).json()
    (found,) = check(client, opened["text"], format=opened["format"]).json()
    assert found["safe"] and not found["held"]
    revised = send(client, "revise", [[found["start"], found["end"], "篮", "同音字"]], data)
    assert text_of(revised.content) == "一场\v\ufffc篮球\n"


@pytest.mark.parametrize(
    ("path", "head", "data", "cause"),
    [
        ("open", "a.pdf", b"%PDF", "cannot read PDF"),
        ("open", "a.docx", b"text", "not a readable Word document"),
        ("open", "a.txt", bytes(range(256)) * 4, "binary"),
        ("open", None, b"", "name"),
        ("revise", [[0, 99, "", ""]], docx(p("字")), "not in one paragraph"),
        ("revise", [[0, 1, "\0", ""]], docx(p("字")), "XML"),
        ("revise", {}, b"", "list of revisions"),
        ("check", {"text": "", "format": "text", "switches": {"no": True}, "words": []}, b"", "switches"),
        ("check", {"text": "", "format": "no", "switches": {}, "words": []}, b"", "no format"),
        ("check", [], b"]", "JSON"),
    ],
    ids=range(10),
)
def test_bad_input_is_refused_with_its_cause(client, path, head, data, cause):
    answer = send(client, path, head, data)
    assert answer.status_code == 400 and cause in answer.text
