import random
from collections import Counter
from itertools import accumulate, pairwise

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.samples import odd_text, save
from zhlm._core.base.trie import Trie
from zhlm._core.segment import repeats
from zhlm.cli import cli
from zhlm.io.container import pack_strings
from zhlm.text.characters import scanner

NEW = {"田不易", "玄霜诀", "灵砂"}
SCENES = [
    "{who}走进山洞，看见地上有一堆{what}。", "师父把{art}传给了{who}。", "“你的{what}是哪里来的？”{who}问道。",
    "修炼{art}需要大量{what}，{who}只好下山。", "大家都说{who}的{art}已经练成了。", "{what}越来越少，他们非常着急。",
    "第二天早上，{who}用{what}换了一把剑。", "这门{art}很难学，OK 也没有用。", "没有人知道{who}为什么离开。",
    "掌柜收下{what}就走了，{art}的事情再也没有人提起。",
]  # fmt: skip
STORY = [scene.format(who="田不易", art="玄霜诀", what="灵砂") for scene in SCENES]


def found_in(texts, **options):
    return {word.text for word in zhlm.discover_words(texts, **options)}


def test_names_and_terms_are_found_and_nothing_else():
    found = zhlm.discover_words(iter(STORY))
    assert {word.text for word in found} == NEW
    assert [word.count for word in found] == sorted(("".join(STORY).count(word) for word in NEW), reverse=True)
    assert all(0.5 <= word.score <= 1 for word in found)


def test_what_the_segmenter_has_is_not_new():
    segmenter = zhlm.Segmenter(words=["田不易"])
    segmenter.remove_word("灵砂")
    assert found_in(STORY, segmenter=segmenter) == {"玄霜诀"}


def test_words_come_as_they_are_written():
    assert "靈砂" in found_in([line.replace("灵", "靈") for line in STORY])


@given(st.lists(odd_text, max_size=4))
def test_odd_text_gives_only_strings_that_it_repeats(texts):
    assert all("\n".join(texts * 2).count(word.text) >= 2 for word in zhlm.discover_words(texts * 2))


def test_wrong_arguments_are_named():
    with pytest.raises(TypeError, match="list or another iterable"):
        zhlm.discover_words("一段文字")
    with pytest.raises(TypeError, match="must be a Segmenter"):
        zhlm.discover_words(STORY, segmenter="model.zhlm")


def test_the_kernel_counts_as_plain_python_does():
    rng = random.Random(0)
    lines = [["".join(rng.choices("甲乙丙", k=rng.randint(1, 2))) for _ in range(12)] for _ in range(20)]
    text = repeats.Repeats(scanner())
    for line in lines:
        text.add(line)
    runs = Counter("".join(line[a:b]) for line in lines for a in range(12) for b in range(a + 1, min(a + 4, 12) + 1))
    words = text.repeated(3)
    assert sorted(words) == sorted(run for run in runs if runs[run] >= 3 and len(run) > 1)

    uses = np.zeros((len(words), repeats.USES), np.int64)
    text.count(Trie.from_packed(pack_strings(words)), uses, np.zeros((0, 2, 1), np.uint32))
    for word, row in zip(words, uses, strict=True):
        places = [
            (i, i + len(word), [0, *accumulate(map(len, line))])
            for line in lines
            for i in range(24)
            if "".join(line).startswith(word, i)
        ]
        assert row[repeats.OCCURS] == len(places)
        assert row[repeats.CUT_AROUND] == sum(a in cuts and b in cuts for a, b, cuts in places)
        assert row[repeats.ONE_TOKEN] == sum((a, b) in pairwise(cuts) for a, b, cuts in places)


def test_the_command_writes_what_words_reads(tmp_path):
    story, words = str(save(tmp_path / "story.txt", STORY, "gbk", "\r\n")), str(tmp_path / "words.txt")
    assert CliRunner().invoke(cli, ["discover", story, "-o", words]).exit_code == 0
    assert set(CliRunner().invoke(cli, ["segment", story, "--words", words]).stdout.split()) >= NEW
    again = CliRunner().invoke(cli, ["discover", story, "--words", words])
    assert (again.stdout, again.stderr[:12]) == ("", "No new words")
