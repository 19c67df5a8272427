from functools import reduce

import pytest

from marelle.pendu.match import Match
from marelle.pendu.rules import Phase, Refused, Rules, gallows, read_letter, read_word


def played(word, letters, rules=Rules.USUAL):
    return reduce(Phase.guess, letters, Phase(read_word(word, rules), rules))


@pytest.mark.parametrize(
    ("word", "letters", "masked"),
    [("élève", "E", "É_È_E"), ("e\u0301te\u0301", "E", "É_É"), ("cœur", "OR", "_O__R"), ("Garçon", "CG", "G__Ç__")],
)
def test_a_letter_reveals_its_accented_forms(word, letters, masked):
    assert played(word, letters).masked == masked


def test_the_hyphens_of_a_listed_word_show_from_the_start():
    assert Phase("ARC-EN-CIEL").masked == "___-__-____"


def test_the_eleventh_mistake_hangs():
    assert not played("a", "BCDEFGHIJK").over
    assert played("a", "BCDEFGHIJKL").hanged
    assert not played("a", "BCDEFGHIJKLA").found


@pytest.mark.parametrize(("rules", "mistakes"), [(Rules.USUAL, 1), (Rules.ORIGINAL, 3)])
def test_letters_played_again(rules, mistakes):
    phase = played("ab", "ZZZAA", rules)
    assert (phase.mistakes, phase.tried) == (mistakes, "ZA")


@pytest.mark.parametrize(
    ("rules", "letters", "scores"),
    [
        (Rules.USUAL, "A", (0, 1)),
        (Rules.USUAL, "BCDEFGHIJKL", (1, 0)),
        (Rules.ORIGINAL, "A", (1, 0)),
        (Rules.ORIGINAL, "BCDEFGHIJKL", (0, 1)),
    ],
)
def test_who_scores_when_player_2_guesses(rules, letters, scores):
    assert Match(rules=rules).scored(played("a", letters, rules), guesser=2).scores == scores


def test_the_gallows_grows_a_stroke_a_mistake():
    strokes = [len("".join(gallows(mistakes)).replace(" ", "")) for mistakes in range(12)]
    assert strokes == [0, 3, 8, 9, 14, 15, 16, 17, 18, 19, 20, 21]
    assert gallows(8)[2:5] == ["  |   O  ", "  |  -+  ", "  |      "]
    assert gallows(11)[4] == "  |  / \\ "


@pytest.mark.parametrize("entry", ["", " ", "a b", "r2d2", "arc-en-ciel", "a_b", "да", "\u0301", "x\u0301y", "?"])
def test_invalid_words(entry):
    with pytest.raises(Refused):
        read_word(entry, Rules.USUAL)


@pytest.mark.parametrize("entry", ["", "ab", "1", "_", "œ", "ß", "ж", "\u0301"])
def test_invalid_letters(entry):
    with pytest.raises(Refused):
        read_letter(entry, Rules.USUAL)


@pytest.mark.parametrize("read", [read_word, read_letter])
def test_the_original_rules_refuse_accents(read):
    with pytest.raises(Refused, match="sans accent"):
        read("é", Rules.ORIGINAL)


def test_an_accented_guess_is_its_plain_letter():
    assert read_letter(" e\u0300 ", Rules.USUAL) == "E"
