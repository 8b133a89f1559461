import pytest

import zhlm


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("我們學校的藍球隊贏了這場比賽。", "我們學校的籃球隊贏了這場比賽。"),
        ("明天的會義改到下午舉行。", "明天的會議改到下午舉行。"),
        ("明天的會義改到下午舉行，请给我们提出建义。", "明天的會議改到下午舉行，请给我们提出建议。"),
        ("乾隆年间的会义内容", "乾隆年间的会议内容"),
    ],
)
def test_edits_are_in_the_script_of_their_clause(source, target):
    assert zhlm.correct(source).text == zhlm.Corrector().document(source).text == target


@pytest.mark.parametrize(
    ("context", "inside"), [("他看著家裡的電視，想著這裡的事。", "裡"), ("他看着家裏的電視，想着這裏的事。", "裏")]
)
def test_edits_take_the_regions_forms(context, inside):
    assert zhlm.correct(context + "請問你住在哪理？").text == context + f"請問你住在哪{inside}？"


def test_a_document_settles_a_line_that_could_be_either():
    assert (
        zhlm.Corrector().document("這是我們學校的通知。\n\n祝你身心建康，工作順力。").text.endswith("健康，工作順利。")
    )
    assert zhlm.Corrector().document("這是我們學校的通知。\n十分感些你的支持").text.endswith("感謝你的支持")


@pytest.mark.parametrize(
    "text", ["他看著窗外，說今天的籃球比賽很精彩。", "他看著我", "她的頭髮很長，後來剪短了。", "這碗麵條真好吃。"]
)
def test_good_text_is_left_alone(text):
    assert not zhlm.correct(text).edits


def test_suggestions_are_in_the_same_script():
    assert zhlm.Corrector().suggest("學校的藍球比賽", 3, 4)[0].text == "籃"


@pytest.mark.parametrize(
    "text",
    ["請檢查你的網路連線。", "請出示你的身分證件。", "這場比賽非常精采。", "你今天想吃甚麼？", "輸入這個點的座標。"],
)
def test_a_regional_word_is_no_error(text):
    assert not zhlm.Corrector(threshold=0.1)(text).edits and not zhlm.Corrector().document(text).edits


def test_simplified_text_still_gets_the_mainlands_word():
    assert zhlm.correct("你今天想吃甚么？").text == "你今天想吃什么？"
