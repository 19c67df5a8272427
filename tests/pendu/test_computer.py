import gzip
import json
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from marelle.pendu.lexicon import Lexicon, read_lexicon
from marelle.pendu.opponent import Guess, choose_letter
from marelle.pendu.picker import LONGEST, SPELLING, Word, classroom_words, code_of, draw, find_theme, word_of
from marelle.pendu.rules import Phase, Rules, read_word
from marelle.pendu.words import LEVELS, THEMES
from marelle.play.codes import CodeError

SMALL = Lexicon(["chat", "char", "chou", "plat", "été", "aujourd'hui", "château", "gâteau"])


@pytest.mark.parametrize(
    ("masked", "tried", "letter", "reason"),
    [
        ("____", "", "A", "cette lettre est dans 3 des 4 mots encore possibles (75 %)."),
        ("__A_", "AL", "C", "cette lettre est dans chacun des 2 mots encore possibles."),
        ("É_É", "E", "T", "un seul mot connu convient, et il contient cette lettre."),
        ("RÂ_EAU", "RAEU", "T", "aucun mot connu ne convient, mais cette lettre irait bien entre A et E."),
        ("ZZ_ZZ", "Z", "E", "aucun mot connu ne convient ; c’est la plus fréquente des lettres qui restent."),
    ],
)
def test_each_guess_comes_with_its_reason(masked, tried, letter, reason):
    assert choose_letter(SMALL, masked, tried) == Guess(letter, reason)


def test_a_revealed_letter_cannot_hide_behind_a_blank():
    assert choose_letter(Lexicon(["papa", "paru"]), "PA__", "PA").reason.startswith("un seul mot")


@given(st.text(SPELLING, min_size=1, max_size=12))
def test_the_opponent_never_repeats_a_letter_whatever_the_word(word):
    phase = Phase(word)
    while not phase.over:
        letter = choose_letter(SMALL, phase.masked, phase.tried).letter
        assert letter not in phase.tried
        phase = phase.guess(letter)


def test_the_lexicon_is_built_from_bytes_and_knows_the_classroom_words():
    words = read_lexicon(gzip.compress(json.dumps({"zébu": 50, "etc.": 9}).encode())).words
    assert {"ZEBU", "COEUR"} <= set(words)
    assert "ETC" not in words


def test_the_classroom_has_a_thousand_different_playable_words():
    words = [word.text for word in classroom_words()]
    assert len(set(words)) == len(words) >= 1000
    assert all(read_word(word, Rules.USUAL) == word and set(word) <= set(SPELLING) for word in words)
    assert all(len(classroom_words(theme, level)) >= 20 for theme in THEMES for level in LEVELS)


def test_themes_are_found_as_people_type_them():
    assert [find_theme(name) for name in ("ECOLE", "sport", "vetements", "")] == ["école", "sports", "vêtements", None]


def test_no_word_comes_back_before_the_others_have_come():
    words = classroom_words("mer", "facile")
    assert sorted(islice(draw(words, Random(1)), len(words))) == sorted(words)


@given(st.text(SPELLING, max_size=LONGEST - 1))
def test_a_code_spells_its_word(text):
    assert word_of(code_of(Word(text + "A"))).text == text + "A"


def test_a_code_with_nothing_to_guess_is_refused():
    with pytest.raises(CodeError):
        word_of(code_of(Word("--")))


def test_a_code_of_version_1_still_opens():
    code = (Path(__file__).parents[1] / "formats" / "pendu-code-v1.txt").read_text()
    assert word_of(code) == Word("CHÂTEAU", "ville")
