import Levenshtein
import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhlm
from tests.samples import odd_text
from zhlm._core.base.trie import Trie
from zhlm.correction.channels import distance
from zhlm.correction.results import apply
from zhlm.io.container import pack_strings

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
    assert ENGLISH("write a docstring").edits
    assert not zhlm.Corrector(language="en", protect=["DocString"])("write a docstring").edits
    ENGLISH.adapt(["Each function has a docstring."], [("a dcostring", "a docstring")]).save(tmp_path / "m")
    assert zhlm.Corrector(tmp_path / "m")("write a docstrnig").text == "write a docstring"


@given(short, short)
def test_distance_is_levenshtein_with_swaps(a, b):
    plain = Levenshtein.distance(a, b)
    assert plain / 2 <= distance(a, b) <= plain
    assert distance(a + "xy" + b, a + "yx" + b) == 1 == distance(a + b, a + "x" + b)


@given(st.lists(short, unique=True), short)
def test_the_trie_finds_exactly_the_near_words(words, key):
    expected = {i: distance(word, key) for i, word in enumerate(words) if distance(word, key) <= 2}
    assert Trie.from_packed(pack_strings(words)).near(key, "abc", 2) == expected
