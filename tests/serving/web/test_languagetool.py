import json

import pytest

TEXT = "😀明天的会义改期。\r\n𠀀他去了图馆，要注意意安全。。"


def check(client, **form):
    answer = client.post("v2/check", data={"language": "zh-CN", **form})
    assert answer.status_code == 200, answer.text
    return answer.json()["matches"]


def cut(text, offset, length):
    return text.encode("utf-16-le")[2 * offset : 2 * (offset + length)].decode("utf-16-le")


def marked(text, matches):
    return [(cut(text, m["offset"], m["length"]), *(each["value"] for each in m["replacements"])) for m in matches]


def rules(client, **form):
    return [match["rule"]["id"] for match in check(client, text=TEXT, **form)]


def test_matches_count_utf16_units_and_hold_what_the_specification_requires(client):
    matches = check(client, text=TEXT)
    assert marked(TEXT, matches) == [("会义", "会议"), ("图馆", "图书馆"), ("注意意", "注意")]
    assert [cut(**match["context"]) for match in matches] == ["会义", "图馆", "注意意"]
    assert [matches[0][key] for key in ("shortMessage", "sentence")] == ["同音字", "😀明天的会义改期。"]
    assert matches[0]["message"] == "同音字：“会义”建议改为“会议”。"
    assert matches[0]["rule"]["category"] == {"id": "TYPOS", "name": "错别字"}
    answer = client.get("v2/check", params={"language": "auto", "text": ""}).json()
    assert answer["matches"] == [] and answer["language"]["detectedLanguage"]["code"] == "zh-CN"
    assert answer["software"].keys() >= {"name", "version", "buildDate", "apiVersion"}
    assert {"name": "Chinese", "code": "zh", "longCode": "zh-CN"} in client.get("v2/languages").json()


def test_a_form_need_not_escape_its_chinese(client):
    answer = client.post("v2/check", data="language=zh&text=蓝球".encode())
    assert marked("蓝球", answer.json()["matches"]) == [("蓝球", "篮球", "兰球")]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["😀", ("<p title='蓝球😀'>", None), "会义"], [("会义", "会议")]),
        (["一场", ("<b>", None), "蓝", ("</b>", None), "球"], [("蓝", "篮", "兰")]),
        (["去图", ("<b>", None), "馆"], [("图", "图书")]),
        (["开会", ("</p>", "\n\n"), "义务"], []),
        (["一场蓝", ("&#29699;", "球")], [("蓝", "篮", "兰")]),
        ([("<img>", "会义"), "\ud83d"], []),
    ],
)
def test_markup_counts_in_offsets_and_is_neither_checked_nor_replaced(client, pieces, expected):
    def item(piece):
        return {"text": piece} if isinstance(piece, str) else {"markup": piece[0], "interpretAs": piece[1] or ""}

    source = "".join(piece if isinstance(piece, str) else piece[0] for piece in pieces)
    assert marked(source, check(client, data=json.dumps({"annotation": list(map(item, pieces))}))) == expected


def test_data_may_hold_plain_text(client):
    assert check(client, data=json.dumps({"text": TEXT})) == check(client, text=TEXT)


def test_rules_and_categories_are_switched(client):
    typos = ["HOMOPHONE", "MISSING", "EXTRA"]
    assert rules(client, enabledCategories="STYLE") == rules(client, level="picky") == [*typos, "DOUBLED"]
    assert rules(client, disabledRules="EXTRA,WHITESPACE_RULE") == typos[:2]
    assert rules(client, disabledCategories="TYPOS", enabledRules="MISSING") == ["MISSING"]
    assert rules(client, enabledRules="DOUBLED", enabledOnly="true") == ["DOUBLED"]


def test_matches_never_overlap_so_that_all_can_be_replaced(client):
    fixed = text = "先装好github工具,再去图馆a看蓝球\u200b。。"
    matches = check(client, text=text, enabledCategories="STYLE,SPACING")
    for match in reversed(matches):
        fixed = (
            fixed[: match["offset"]] + match["replacements"][0]["value"] + fixed[match["offset"] + match["length"] :]
        )
    assert all(match["length"] for match in matches) and fixed == "先装好 GitHub 工具，再去图书馆 a 看篮球。"


def test_the_folders_settings_and_words_are_obeyed_as_they_change(client):
    (client.folder / "zhlm.toml").write_text('select = ["doubled"]\nignore = ["extra"]\nmessages = "en"')
    (client.folder / "zhlm-words.txt").write_text("会义\n", "utf-8")
    assert rules(client) == ["MISSING", "DOUBLED"]
    assert check(client, text=TEXT)[0]["shortMessage"] == "a missing character"
    (client.folder / "zhlm.toml").write_text("treshold = 1")
    answer = client.post("v2/check", data={"language": "zh", "text": TEXT})
    assert answer.status_code == 500 and "Did you mean 'threshold'" in answer.text


@pytest.mark.parametrize(
    "form",
    [
        "language=zh",
        "text=a",
        "text=a&language=xx",
        "text=%FF&language=zh",
        "text=a&data={}&language=zh",
        "text=a&language=zh&level=high",
        "text=a&language=zh&enabledOnly=true",
        "text=a&language=zh&enabledOnly=true&enabledRules=DE&disabledRules=EXTRA",
        *(f"language=zh&data={data}" for data in ("{", "[]", '{"text":1}', '{"text":"","annotation":[]}')),
        *(
            f'language=zh&data={{"annotation":[{item}]}}'
            for item in ("1", "{}", '{"text":"a","markup":"b"}', '{"text":"a","interpretAs":"b"}', '{"markup":null}')
        ),
        pytest.param("language=zh&data=" + "[" * 100_000, id="deep"),
    ],
)
def test_a_bad_request_gets_400_and_its_cause(client, form):
    answer = client.post("v2/check", data=form)
    assert answer.status_code == 400 and answer.text.startswith("Error: ")


def test_a_real_client(client, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with pytest.importorskip("language_tool_python").LanguageTool("zh-CN", remote_server=client.address) as tool:
        assert tool.correct(TEXT) == "😀明天的会议改期。\r\n𠀀他去了图书馆，要注意安全。。"
        tool.picky = True
        tool.disable_spellchecking()
        assert [match.rule_id for match in tool.check(TEXT)] == ["DOUBLED"]
