import pytest

from tests.samples import babble
from zhlm import ModelError, NgramModel

# As SRILM writes it: a blank first line, no <unk>, -99 for <s>, and back-offs only where they are not 0.
SRILM = """
\\data\\
ngram 1=4
ngram 2=2

\\1-grams:
-0.6\t</s>
-99\t<s>\t-0.2
-0.5\t我\t-0.3
-0.4\t好

\\2-grams:
-0.1\t<s> 我
-0.25\t我 好

\\end\\
"""


@pytest.mark.parametrize("text", [SRILM, SRILM.replace("\n", "\r\n"), SRILM.replace("\t", "  "), "\ufeffnotes" + SRILM])
def test_files_as_other_tools_write_them(tmp_path, text):
    (tmp_path / "m").write_bytes(text.encode())
    model = NgramModel.load(tmp_path / "m")
    assert model.score(["我", "好"]) == pytest.approx(-0.1 - 0.25 - 0.6)
    assert model.score(["我", "我"]) == pytest.approx(-0.1 - 0.3 - 0.5 - 0.3 - 0.6)
    assert model.logprob("新") == -100


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-0.4\t好", "x\t好", ":10: .*not a number"),
        ("-0.4\t好", "0.4\t好", ":10: .*out of range"),
        ("ngram 2=2", "ngram 2=3", ":16: the header promises 3"),
        ("我 好", "我 坏", ":14: '坏' is not among"),
        ("我 好", "<s> 我", ":14: .*twice"),
        ("\\end\\", "", "truncated"),
    ],
)
def test_a_malformed_file_names_its_line(tmp_path, old, new, message):
    (tmp_path / "m").write_text(SRILM.replace(old, new), "utf-8")
    with pytest.raises(ModelError, match=message):
        NgramModel.load(tmp_path / "m")


@pytest.mark.parametrize("name", ["m.arpa", "m.arpa.gz"])
def test_round_trip(tmp_path, name):
    model = NgramModel.train(babble(500), 4)
    model.to_arpa(tmp_path / name)
    assert NgramModel.load(tmp_path / name).score_batch(babble(50, 1)) == pytest.approx(
        model.score_batch(babble(50, 1))
    )


@pytest.mark.parametrize("smoothing", ["add-k", "mle"])
def test_no_approximation_is_written(tmp_path, smoothing):
    with pytest.raises(ValueError, match="cannot be written exactly"):
        NgramModel.train(babble(5), 2, smoothing).to_arpa(tmp_path / "m")
    assert not list(tmp_path.iterdir())


def test_tokens_with_odd_white_space_survive(tmp_path):
    sentences = [["a\f", "\vb", "\f"], ["\u3000", "a\f", "\x85"]]
    (model := NgramModel.train(sentences)).to_arpa(tmp_path / "m.arpa")
    loaded = NgramModel.load(tmp_path / "m.arpa")
    assert loaded.vocabulary == model.vocabulary
    assert loaded.score_batch(sentences) == pytest.approx(model.score_batch(sentences))


def test_a_sorted_file_whose_chinese_comes_late(tmp_path):
    NgramModel.train([[f"word{n}" for n in range(15_000)], ["今天"]], 1).to_arpa(tmp_path / "m.arpa")
    assert "今天" in NgramModel.load(tmp_path / "m.arpa").vocabulary


@pytest.mark.parametrize("header", ["iARPA", "qARPA 2 256 256"])
def test_irstlm_files_are_refused(tmp_path, header):
    (tmp_path / "m").write_text(f"{header}\n\n" + SRILM, "utf-8")
    with pytest.raises(ModelError, match=r"m:1: this is IRSTLM's .ARPA.*compile-lm"):
        NgramModel.load(tmp_path / "m")
