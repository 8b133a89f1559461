from itertools import pairwise
from operator import mul

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.samples import cases, odd_text, save
from zhlm.correction.results import apply
from zhlm.correction.zh.model import default
from zhlm.evaluation.suites.hard import HARD

FAULTY = ["蓝球比赛", "人工只能", "我们去图书书馆", "孩子们迫不待地打开了礼物", "这个问题必须尽快决解", "，"]


@pytest.mark.parametrize(
    ("source", "target", "kind"),
    [
        ("蓝球比赛", "篮球比赛", "homophone"),
        ("人工只能", "人工智能", "homophone"),
        ("我们要保护自蓝环境。", "我们要保护自然环境。", "near-sound"),
        ("他们己经回家了。", "他们已经回家了。", "shape"),
        ("她高兴的跳了起来。", None, "de"),
        ("大家都在全力以付地工作。", "大家都在全力以赴地工作。", "idiom"),
        ("政府出台了新的经济正侧。", "政府出台了新的经济政策。", "homophone-word"),
        ("请大家注意意安全。", "请大家注意安全。", "extra"),
        ("我们需要使用使用这个工具。", "我们需要使用这个工具。", "extra"),
        ("中华人民共国成立了。", "中华人民共和国成立了。", "missing"),
        ("我们要保护境环，节约用水。", "我们要保护环境，节约用水。", "swap"),
    ],
)
def test_kinds_of_error(source, target, kind):
    result = zhlm.correct(source)
    assert [edit.kind for edit in result.edits] == [kind]
    assert result.text == target or (target is None and result.edits[0].right in "地得")


MISSED = {
    "cor-16": "a missing character seldom gets enough confidence",
    "cor-211": "the right character is not among those confused with the written one",
    "cor-316": "the language models prefer the commoner sentence",
    "cor-320": "the right edit has too little confidence",
    "cor-321": "a stray word seldom gets enough confidence",
    "cor-325": "the language models prefer the commoner word",
}


@pytest.mark.parametrize("case", cases("cor"), ids=lambda case: case["id"])
def test_cases(case, request):
    if case["id"] in MISSED:
        request.applymarker(pytest.mark.xfail(reason=MISSED[case["id"]], strict=True))
    given = {key: case[key] for key in ("protect", "replacements", "language", "terms") if key in case}
    assert zhlm.Corrector(**given)(case["text"]).text == case["expect"]


REPEATS = st.builds(mul, st.sampled_from(["太慢了", "在吗", "下达", "好", "不要香菜", "开会", "的"]), st.integers(2, 7))


@pytest.mark.parametrize("channel", ["learned", "ocr", "simple"])
@given(st.lists(st.one_of(odd_text, st.sampled_from(FAULTY), REPEATS), max_size=6).map("".join), st.booleans())
def test_edits_are_ordered_and_touch_only_han(channel, text, as_document):
    corrector = zhlm.Corrector(threshold=0.02, channel=channel)
    result = corrector.document(text) if as_document else corrector(text)
    assert result.source == text and apply(text, result.edits) == result.text
    assert all(a.end <= b.start for a, b in pairwise(result.edits))
    for edit in result.edits:
        assert text[edit.start : edit.end] == edit.wrong != edit.right and 0.02 <= edit.confidence <= 1
        assert all(character >= "\u3007" and character.isalnum() for character in edit.wrong + edit.right)


def test_offsets_hold_after_changes_of_length():
    result = zhlm.correct("🎉请大家注意意安全。中华人民共国成立了。\n蓝球比赛")
    assert [(e.start, e.wrong, e.right) for e in result.edits] == [(6, "意", ""), (15, "", "和"), (21, "蓝", "篮")]


def test_errors_close_together():
    assert zhlm.correct("祝你身体建康，万事如义。").text == "祝你身体健康，万事如意。"
    assert zhlm.correct("我喜欢看蓝球比塞。").text == "我喜欢看篮球比赛。"


@pytest.mark.parametrize(
    "text",
    [
        "我们先商量商量，再好好考虑考虑。",
        "她高高兴兴地走了，家家户户都亮着灯。",
        "经济的快速发展带来了巨大的变化。",
        "一共三千五百零七元，第二十一条。",
        "\0\ud800\u0378",
        "",
        "欧阳靖琪和司徒昀来了。",
    ],
)
def test_good_text_is_left_alone(text):
    assert zhlm.correct(text) == zhlm.Correction(text, text, [])


@pytest.mark.parametrize("piece", HARD.values())
def test_long_hard_input(piece):
    result = zhlm.correct(piece * 5000 + "。明天有蓝球比赛")
    assert result.text == piece * 5000 + "。明天有篮球比赛"


@pytest.mark.parametrize(
    "text",
    [
        "設定画面で変更できます。何か得られる実例です。",
        "実行方法",
        "使用方法説明\n\nこの機能を使うには、事前準備が必要です。",
        "屏幕上写着「開発環境を構築します」，我看不懂。",
    ],
)
def test_japanese_is_left_alone(text):
    eager = zhlm.Corrector(threshold=0.2)
    assert not eager(text).edits and not eager.document(text).edits


@pytest.mark.parametrize(
    "text", ["他说了一句「ありがとう」，就去看蓝球比赛了。", "我们の蓝球比赛", "これは本です。\n明天有蓝球比赛。"]
)
def test_chinese_beside_japanese_is_corrected(text):
    assert zhlm.correct(text).text == zhlm.Corrector().document(text).text == text.replace("蓝", "篮")


def test_protected_words_stay_and_errors_beside_them_go():
    assert zhlm.Corrector(protect=["蓝球"])("蓝球比赛和人工只能").text == "蓝球比赛和人工智能"
    assert not zhlm.Corrector(protect=["中华人民共国"])("中华人民共国成立了。").edits


def test_fixed_replacements(tmp_path):
    path = save(tmp_path / "r.csv", ["登陆系统,登录系统", "AI,人工智能", "云栈,云栈平台"], "gbk", "\r\n")
    corrector = zhlm.Corrector(replacements=path, protect=["AI课"])
    result = corrector("AI和EMAIL，AI课，云栈和云栈平台，蓝球比赛")
    assert result.text == "人工智能和EMAIL，AI课，云栈平台和云栈平台，篮球比赛"
    assert [edit.kind for edit in result.edits] == ["replacement", "replacement", "homophone"]


@pytest.mark.parametrize(
    ("rule", "source", "target"),
    [
        ("网路", "局域网路由器的网路安全", "局域网路由器的网络安全"),
        ("人民", "人民用人民币", "网络用人民币"),
        ("帐", "帐号", "网络号"),
    ],
)
def test_a_replacement_respects_words(rule, source, target):
    assert zhlm.Corrector(replacements={rule: "网络"}, threshold=1)(source).text == target


def test_kinds_can_be_ignored():
    assert (
        zhlm.Corrector(ignore=("de",))("她高兴的跳了起来，要去看蓝球比赛。").text
        == "她高兴的跳了起来，要去看篮球比赛。"
    )
    with pytest.raises(ValueError, match="homophone"):
        zhlm.Corrector(ignore=["typo"])


def test_a_channel_must_give_correct_text_a_chance():
    with pytest.raises(ValueError, match="positive"):
        zhlm.Corrector(channel=lambda written, meant: float(written != meant))("蓝球比赛")


def test_threshold():
    confidence = zhlm.correct("蓝球比赛").edits[0].confidence
    assert zhlm.Corrector(threshold=confidence - 0.001)("蓝球比赛").edits
    assert not zhlm.Corrector(threshold=confidence + 0.001)("蓝球比赛").edits
    with pytest.raises(ValueError, match="from 0 to 1"):
        zhlm.Corrector(threshold=50)


def test_suggest_shows_both_factors():
    found = zhlm.Corrector().suggest("蓝球比赛", 0, 2)
    products = [s.channel * s.prior for s in found]
    assert found[0].text == "篮球" and products == sorted(products, reverse=True) and products[-1] > 0
    assert zhlm.Corrector().suggest("中华人民共国", 5, 5)[0].text == "和"
    with pytest.raises(ValueError, match="end must be"):
        zhlm.Corrector().suggest("蓝球", 1, 3)


def test_the_channel_can_be_replaced():
    simple = zhlm.Corrector(channel="simple")
    assert {s.channel for s in simple.suggest("经济正侧", 2, 4)} == {0.8, 0.4}
    assert simple("人工只能").text == "人工智能"
    only_blue = zhlm.Corrector(channel=lambda written, meant: 1 if written == meant else 0.01 * (written == "蓝"))
    assert only_blue("蓝球比赛，人工只能").text == "篮球比赛，人工只能"


def test_the_ocr_channel_goes_by_shape():
    ocr = zhlm.Corrector(channel="ocr")
    assert ocr("今天夭气很好").text == "今天天气很好"
    assert "智" not in [s.text for s in ocr.suggest("人工只能", 2, 3)]


@pytest.mark.parametrize("token", ["char", "word"])
def test_a_users_language_model(token):
    corrector = zhlm.Corrector(zhlm.NgramModel.train(["蓝球 比赛", "蓝球 很 好"] * 20, 3, token=token))
    own = [edit.confidence for edit in corrector("蓝球比赛").edits]
    assert max(own, default=0) < zhlm.correct("蓝球比赛").edits[0].confidence


def test_batch_keeps_order():
    assert zhlm.Corrector().batch(FAULTY * 20, threads=3) == list(map(zhlm.correct, FAULTY * 20))


@pytest.mark.parametrize("value", [None, b"abc"])
def test_only_text_is_taken(value):
    with pytest.raises(TypeError, match="must be a str"):
        zhlm.correct(value)


def test_a_stray_character_is_likelier_beside_one_of_its_sound():
    def channel(text, at):
        checker = default("learned").unscreened
        (found,) = (c for c in checker.listed(checker.propose(text, None, 0)) if (c.start, c.right) == (at, ""))
        return found.channel

    assert channel("这是一些基础只知识。", 6) > channel("这是一些基础知只识。", 7) > channel("这是一些基只础知识。", 5)
