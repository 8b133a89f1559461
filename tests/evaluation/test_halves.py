from zhlm.evaluation.halves import halves

SENTENCES = [
    "人民法院应当自收到申请之日起十五日内作出裁定。",
    "今天的天气很好，我们一起去公园散步吧。",
    "这家小店开业不到两年就赢得了街坊们的好评。",
    "研究人员比较了三种方法在新领域上的表现。",
    "部分列车将推迟发车，请旅客留意车站广播。",
    "好的",
]


def test_distinct_sentences_are_cut_in_the_middle():
    assert halves(SENTENCES, str) == (SENTENCES[:3], SENTENCES[3:])
    assert halves([], str) == ([], [])


def test_copies_and_near_copies_stay_on_one_side():
    near = "人民法院应当自收到申请之日起十五日内作出判决。"
    first, second = halves([*SENTENCES, near, "好的"], str)
    assert near in first and SENTENCES[0] in first and second.count("好的") == 2
    assert len(first) == len(second)
