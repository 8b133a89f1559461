import math
import random

import pytest
from hypothesis import given

import zhlm
from tests.samples import odd_text
from zhlm.lm.quality import LIMIT, Prices, Quality

FLUENT = [
    "周六早上，社区图书馆门口已经排起了长队。",
    "使用 kubectl apply 命令把 Pod 部署到 Kubernetes 集群。",
    "這間醫院的醫生經驗豐富，設備也很齊全。",
    "患者术后第3天出现发热，体温最高38.5℃。",
]
JUNK = [
    *("".join(random.Random(0).sample(line, len(line))) for line in FLUENT),
    *(FLUENT[0].encode().decode(codec, "replace") for codec in ("gbk", "cp1252", "big5")),
    "Сегодня очень хорошая погода.",
    "The library opens at nine on Saturdays.",
    "今日は図書館で本を読みました。",
    "오늘은 날씨가 좋습니다.",
    "★☆ ---- ，，。。!!! @@##",
    "点击这里" * 5,
    "哈" * 20,
    FLUENT[0] * 3,
    "",
]


def test_fluent_text_is_under_the_limit_and_junk_over_it():
    assert max(map(zhlm.quality, FLUENT)) < LIMIT < min(map(zhlm.quality, JUNK))


@pytest.mark.parametrize("strange", ["ж", "の", "\U0002a6a5", "\ufffd", "\ue000"])
def test_every_unknown_character_is_paid_for(strange):
    scores = [zhlm.quality(FLUENT[0] + strange * n) for n in range(4)]
    assert scores == sorted(set(scores))


def test_on_plain_chinese_it_is_the_models_own_cost():
    model, prices, text = zhlm.NgramModel.default("char"), Prices(), FLUENT[0]
    costs = []
    for token, logprob, *_ in model.token_scores(text):
        alone = min(-model.storage.arrays["1.logprob"][model.storage.id(token)], prices.unknown)
        costs.append(min(max(-logprob - prices.rarity * (alone - prices.typical), prices.least), prices.unknown))
    assert zhlm.quality(text) == pytest.approx(10 ** (sum(costs) / len(costs)))
    assert Quality(prices=Prices(unknown=99, rarity=0, least=0))(text) == pytest.approx(model.perplexity([text]))


def test_spaces_and_line_ends_change_nothing():
    assert zhlm.quality(" ".join(FLUENT[0]) + "\r\n") == zhlm.quality(FLUENT[0])


@given(odd_text)
def test_any_text_has_a_finite_score(text):
    assert 1 <= zhlm.quality(text) < math.inf


def test_a_model_of_ones_own():
    lines = ["學而時習之，不亦說乎？", FLUENT[0]]
    own, other = Quality(zhlm.NgramModel.train(lines[:1], 3)).batch(lines)
    assert own < LIMIT < other
    with pytest.raises(ValueError, match="model of characters"):
        Quality(zhlm.NgramModel.train(lines, token="word"))
    with pytest.raises(TypeError, match="must be a str"):
        zhlm.quality(None)
