import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.samples import SEGMENTED, odd_text
from tests.segmentation import reference
from zhlm._core.segment.graph import Graph
from zhlm._core.segment.lattice import EXACT
from zhlm.segmentation.model import Model

han = st.lists(st.sampled_from([*"研究生命的起源龘王斯", "研究", "比较", "今天"]), min_size=1, max_size=4).map("".join)


def unpruned(segmenter):
    return zhlm.Segmenter._of(Model(segmenter.engine.model.container.changed({"beam": 1e4}, {})), "dp", {})


SEGMENTERS = {"small": unpruned(zhlm.Segmenter.train(SEGMENTED)), "bundled": unpruned(zhlm.Segmenter())}


@pytest.mark.parametrize("name", SEGMENTERS)
@given(han)
def test_the_kernel_agrees_with_the_reference_and_brute_force(name, text):
    segmenter = SEGMENTERS[name]
    paths = reference.brute_force(segmenter.engine.model, text)
    scores = {tuple(words): score for score, words in paths}
    assert reference.dynamic_programming(segmenter.engine.model, text) == pytest.approx(paths[0][0])
    assert scores[tuple(segmenter(text))] == pytest.approx(paths[0][0])
    assert segmenter.explain(text).score == pytest.approx(paths[0][0])

    listed = segmenter.nbest(text, 200)
    assert [scores[tuple(tokens)] for tokens, _ in listed] == pytest.approx([score for score, _ in paths])
    assert len({tuple(tokens) for tokens, _ in listed}) == len(paths)
    assert sum(probability for _, probability in listed) == pytest.approx(1)


@given(
    st.lists(st.one_of(han, st.sampled_from([*map("".join, SEGMENTED), "，", " ", "\n", "王岚溪", "3", "a"]))).map(
        "".join
    )
)
def test_the_fast_path_finds_what_the_whole_search_does(text):
    engine = zhlm.Segmenter().engine
    graph = Graph(engine.model.lattice, text, engine.user, engine.mode, 1)
    assert engine.cut(text) == graph.tokens(next(graph.best_paths(1))[0], {})


def test_nbest_keeps_the_best_when_it_drops_the_rest():
    segmenter, text = zhlm.Segmenter(), "研究生命起源\n今天学习 比较枯燥"
    assert all(segmenter.nbest(text, n) == segmenter.nbest(text, 500)[:n] for n in (1, 2, 3, 7, 40))


def test_skipping_scores_and_blocks_of_links_changes_nothing():
    segmenter, text = zhlm.Segmenter(), "，".join(map("".join, SEGMENTED)) * 20
    engine = segmenter.engine
    assert engine.cutter.cut(text, engine.user, EXACT) == segmenter.explain(text).tokens


@given(odd_text)
def test_nbest_starts_with_the_segmentation_and_always_rejoins(text):
    segmenter = zhlm.Segmenter(words=["习比", "a 1"])
    listed = segmenter.nbest(text, 3)
    assert listed[0].tokens == segmenter(text)
    assert all("".join(tokens) == text for tokens, _ in listed)


def test_explain():
    text = str(zhlm.Segmenter().explain("研究生命起源"))
    assert "f(i)" in text and "研究 / 生命 where the runner-up has 研究生 / 命" in text
    picture = ElementTree.fromstring(zhlm.Segmenter().explain("<研究&\x1b")._repr_svg_())
    assert {"<", "研究", "&", "\\x1b"} <= {element.text for element in picture}


def test_an_explanation_can_be_pickled():
    explanation = zhlm.Segmenter().explain("研究生命的起源")
    assert str(pickle.loads(pickle.dumps(explanation))) == str(explanation)


def test_limits_are_refused_at_once():
    with pytest.raises(ValueError, match="10,000"):
        zhlm.Segmenter().nbest("今天", 10_001)
    with pytest.raises(ValueError, match="100,000 characters"):
        zhlm.Segmenter().explain("哈" * 100_001)
