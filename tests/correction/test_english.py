import math
from collections import Counter

import Levenshtein
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.samples import FIXTURES, odd_text
from zhlm._core.correct.speller import Speller
from zhlm.correction.channels import distance
from zhlm.correction.en import spelling
from zhlm.correction.en.engine import English
from zhlm.correction.results import apply
from zhlm.io.container import Container
from zhlm.migrations.correctors import upgraded

ENGLISH = zhlm.Corrector(language="en")
short = st.text("abc", min_size=1, max_size=5)


def test_suggest_ranks_in_context():
    assert ENGLISH.suggest("My favourite foot is apple", 13, 17)[0].text == "food"
    assert ENGLISH("a pice of cake").text == "a piece of cake"
    assert ENGLISH("at a low pice").text == "at a low price"


@pytest.mark.parametrize("smoothing", ["kneser-ney", "add-k", "mle"])
def test_a_small_model_finds_a_real_word_error(smoothing):
    model = zhlm.NgramModel.train(["my favourite food is apple", "my foot hurts"], 2, smoothing, token="word")
    corrector = zhlm.Corrector(model, language="en")
    assert corrector("My favourite foot is apple").text == "My favourite food is apple"
    assert not corrector("My foot hurts").edits


def test_case_is_kept():
    assert ENGLISH("Teh quick brwon fox saw THIER acomodation.").text == "The quick brown fox saw THEIR accommodation."


def test_good_text_is_left_alone():
    text = "Ask Zhang: my favorite colour isn't on GitHub, the GPU or https://exmaple.com/teh (see src/teh)."
    assert not ENGLISH(text).edits


@given(odd_text)
def test_any_text(text):
    result = ENGLISH(text + " teh end")
    assert apply(result.source, result.edits) == result.text and result.text.endswith(" end")


def test_adapt_protect_and_save(tmp_path):
    assert ENGLISH("start the brokr").edits
    assert not zhlm.Corrector(language="en", protect=["BroKr"])("start the brokr").edits
    ENGLISH.adapt(["Each node runs a zorblatt."], [("a zrobaltt", "a zorblatt")]).save(tmp_path / "m")
    assert zhlm.Corrector(tmp_path / "m")("start a zorbaltt, teh end").text == "start a zorblatt, the end"
    assert (tmp_path / "m").stat().st_size < 10_000


def test_a_file_of_format_1_becomes_an_overlay():
    whole = Container.open(FIXTURES / "format-1/english.zhlm")
    overlay = English(upgraded(whole), None).overlay
    assert not overlay.part("lm.")[1] and overlay.part("domain.") == whole.part("domain.")
    for container in (upgraded(whole), overlay):
        assert [edit.right for edit in English(container, None).edits("teh accomodation", None, 0.25)] == [
            "the",
            "accommodation",
        ]


def test_pairs_teach_a_slip_and_adapting_again_keeps_it():
    taught = ENGLISH.adapt(pairs=[("qable", "table"), ("qime", "time"), ("qoday", "today")] * 5).adapt(
        ["Some more text."]
    )
    channels = [{s.text: s.channel for s in c.suggest("qiger", 0, 5)} for c in (ENGLISH, taught)]
    assert channels[1]["tiger"] > 10 * channels[0]["tiger"]


@pytest.mark.parametrize(
    "word", ["frontend", "middleware", "webhook", "linter", "subcommands", "unmockable", "tokenstream"]
)
def test_technical_words_are_left_alone(word):
    assert not ENGLISH(f"We use the {word} for each request.").edits


def test_american_and_british_spellings_both_stand():
    assert not ENGLISH("It was dropped in favor of a job that can be canceled, in favour of one we organised.").edits


def test_technical_words_are_corrected_too():
    assert ENGLISH("The frontned calls the middlewear.").text.startswith("The frontend calls")


def test_options_calls_and_dot_files_are_left_alone():
    assert not ENGLISH("Pass --verbos or -recieve to recieve() in .confg and %teh%.").edits


def test_a_word_that_a_document_repeats_is_a_term():
    lines = [
        "Start the brokr first.",
        "Then the brokr listens.",
        "Each brokr has a name.",
        "Stop the brokr when you recieve it.",
    ]
    assert ENGLISH.document(lines[0]).text == "Start the broker first."
    assert [edit.wrong for edit in ENGLISH.document("\n".join(lines)).edits] == ["recieve"]


def test_a_habitual_slip_is_no_term():
    assert ENGLISH.document("We saw teh cat and teh dog in the garden by the house.").text.count("the") == 4


def test_a_channel_must_weigh_no_error():
    corrector = zhlm.Corrector(language="en", channel=lambda written, meant: float(written != meant))
    with pytest.raises(ValueError, match="written as itself"):
        corrector("teh food")


@given(short, short)
def test_distance_is_levenshtein_with_swaps(a, b):
    plain = Levenshtein.distance(a, b)
    assert plain / 2 <= distance(a, b) <= plain
    assert distance(a + "xy" + b, a + "yx" + b) == 1 == distance(a + b, a + "x" + b)


COUNTS = spelling.count([("acb", "abc"), ("aab", "ab"), ("bc", "bac")]) + Counter({"a>c": 40})
RATES = spelling.rates(COUNTS)


@given(st.lists(short, unique=True, min_size=1), short)
def test_the_speller_agrees_with_the_plain_channel_and_model(words, key):
    model = zhlm.NgramModel.train([words], 2, token="word")
    parts = model.storage
    ids = np.column_stack([range(parts.store.size)] * 2).astype(np.int32)
    speller = Speller(parts.tokens, RATES, ids, parts.store, parts.store, 0)
    _, found = speller.weigh(key, [parts.id(words[0]), 0], 1, 2, 0)
    assert {parts.tokens[i]: n for i, n, *_ in found} == {w: n for w in words if 0 < (n := distance(w, key)) <= 2}
    for number, _, rate, prior in found:
        ways = spelling.explanations(word := parts.tokens[number], key)
        assert rate == pytest.approx(max(math.prod(spelling.rate(COUNTS, slip) for slip in way) for way in ways))
        assert prior == pytest.approx(model.prob(word, words[:1]))
