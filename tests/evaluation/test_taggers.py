import pytest

from zhlm.evaluation.taggers import score_keywords, score_tags, text_of, wrong_tags


def pairs(line):
    return [tuple(item.split("/")) for item in line.split()]


def test_joint_scores():
    gold, output = [pairs("王/nr 明/nr 的/u ３/m 项/q 研究/vn 。/w")], [pairs("王明/nrt 的/uj 3项/m 研究/v 。/x")]
    joint, words = score_tags(gold, output)
    assert (joint.hits, words.hits, joint.found, joint.wanted) == (3, 4, 5, 6)
    assert text_of(gold[0]) == "王明的3项研究。" and list(wrong_tags(gold, output)) == [["1", "研究", "vn", "v"]]


def test_universal_tags_are_mapped_only_for_a_tagger_without_them():
    gold = [pairs("他/PRON 会/AUX 去/VERB 北京/PROPN")]
    assert score_tags(gold, [pairs("他/r 会/v 去/v 北京/n")])[0].hits == 3
    assert score_tags(gold, [pairs("他/PRON 会/VERB 去/VERB 北京/PROPN")])[0].hits == 3


def test_keyword_scores_are_averaged_over_documents():
    assert score_keywords([["GPU", "梯度"], ["电池"]], [["gpu"], []]) == pytest.approx((50, 25, 100 / 3))
