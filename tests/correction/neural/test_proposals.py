"""The parts of the second opinion that need no masked model."""

import numpy as np
from hypothesis import given

from tests.samples import odd_text
from zhlm.correction.neural import options
from zhlm.correction.neural.opinion import Judges
from zhlm.correction.neural.options import Sentence
from zhlm.correction.neural.pieces import LONGEST, Vocabulary, pieces
from zhlm.correction.neural.sites import sites
from zhlm.correction.protection import FREE, KEEP
from zhlm.correction.protocols import Candidate, Passage
from zhlm.io.container import bundled

VOCABULARY = Vocabulary({"好": 5, "。": 6, "python": 7, "「": 8, "」": 9}, 1, 2, 0, 3)
CONFUSIONS = Judges(bundled("opinion")).confusions


def test_a_foreign_run_is_one_token_and_a_sentence_keeps_its_quote():
    found = list(pieces("“好Python好a.b = 1。”好", VOCABULARY))
    assert [piece.ids for piece in found] == [(1, 8, 5, 7, 5, 0, 6, 9, 2), (1, 5, 2)]


@given(odd_text)
def test_pieces_are_bounded_and_hold_every_han_character(text):
    text += "好好，" * 100
    found = list(pieces(text, VOCABULARY))
    offsets = [offset for piece in found for offset in piece.offsets]
    assert offsets == sorted(set(offsets)) and all(len(piece.offsets) <= LONGEST for piece in found)
    assert {i for i, character in enumerate(text) if character == "好"} <= set(offsets)


def proposed(text, meant):
    """Return the offsets at which a model that is sure of one character everywhere gets to propose it."""
    sentences = [Sentence(0, Passage(text, None, []), piece, []) for piece in pieces(text, VOCABULARY)]
    places = list(options.places(sentences, CONFUSIONS))
    table = np.full((len(places), len(CONFUSIONS.characters)), -60, np.float32)
    table[:, CONFUSIONS.columns[meant]] = 0
    return [places[option.place].offset for option in options.proposed(sentences, places, table, 0, CONFUSIONS)]


def test_a_numeral_is_changed_only_as_a_lone_homophone():
    assert proposed("一经", "已") == [0, 1]
    assert proposed("十一", "已") == proposed("三", "多") == proposed("三", "四") == proposed("5 白", "百") == []


def test_kinds():
    pairs = {"蓝篮": "homophone", "的地": "de", "己已": "shape", "鲁努": "near-sound", "猫树": "other"}
    assert {pair: CONFUSIONS.kind(*map(CONFUSIONS.columns.get, pair)) for pair in pairs} == pairs


def spans(text, allowed=None, candidates=()):
    (piece,) = pieces(text, VOCABULARY)
    return [site[2:5] for site in sites(0, Sentence(0, Passage(text, allowed, []), piece, list(candidates)))]


def test_sites_are_the_gaps_and_the_lone_characters():
    assert spans("你好吗。") == [(1, 1, ""), (2, 2, ""), (3, 3, ""), (0, 1, ""), (1, 2, ""), (2, 3, "")]
    assert (0, 2, "好你") in spans("你好吗。", candidates=[Candidate(0, 2, "好你", "swap", 0.1, -5, 1)])


def test_no_site_spoils_a_number_a_reduplication_or_a_protected_word():
    assert spans("三十。") == [(2, 2, "")] and spans("看看。") == [(1, 1, ""), (2, 2, "")]
    assert spans("你好吗。", bytes([KEEP, KEEP, KEEP, FREE])) == [(3, 3, "")]
