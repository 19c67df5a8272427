import re

import pytest
from support.games import play

from marelle.cli.errors import CommandError

WRONG = list("bdfgjkmpqvw")


def pendu(*arguments, entries=()):
    return play("pendu", *arguments, entries=entries)


def ending(result):
    return result.stdout.splitlines()[-3:]


@pytest.fixture
def chat(tmp_path):
    path = tmp_path / "mots.txt"
    path.write_text("chât\n", encoding="utf-8")
    return path


def test_on_a_screen_the_computer_s_reasons_do_not_follow_into_the_next_word(chat, monkeypatch):
    monkeypatch.setattr("marelle.cli.pendu_lines.has_screen", lambda: True)
    monkeypatch.setattr("marelle.cli.pendu_lines._SECONDS_TO_READ", 0)
    own_word, _, next_word = pendu("--contre-ordinateur", "--mots", chat, entries=["lapin"]).stdout.partition(
        "Joueur 1"
    )
    assert "Je propose" in own_word
    assert "Le mot LAPIN est trouvé" in next_word
    assert "Je propose" not in next_word


def test_a_whole_match_through_a_real_pipe(marelle):
    entries = ["\ufeffété", "e", "t", "chat", *WRONG, "oui", "a", "a", "b", "b", "non"]
    result = marelle("pendu", stdin="\r\n".join(entries))
    assert (result.returncode, result.stderr) == (0, "")
    assert ending(result) == ["Score joueur 1 : 1", "Score joueur 2 : 3", "joueur 2 gagne"]


def test_the_screen():
    screen = pendu(entries=["élan", "e", "z", "y"]).stdout.split("\n\n")[3]
    assert screen.splitlines() == [
        *("Joueur 2", "Score joueur 1 : 0", "Score joueur 2 : 0"),
        *(" " * 9, *["  |      "] * 5, " ---     "),
        *("É___", "Lettres essayées : E Z Y", "Erreurs : 2/11"),
    ]


def test_the_original_rules_reward_the_loser():
    result = pendu("--regles-origine", entries=["é", "a", "é", "a", "b", *"z" * 11, "non"])
    assert ending(result) == ["Score joueur 1 : 2", "Score joueur 2 : 0", "joueur 1 gagne"]


def test_invalid_entries_are_asked_again_and_cost_nothing():
    result = pendu(entries=["", "secret1", "a", "", "ab", "3", "annuler", "aide", "code", "z", "z", "a", "b", "b"])
    assert len(result.stderr.splitlines()) == 8
    assert "déjà essayé la lettre Z" in result.stdout
    assert "secret" not in result.output.lower()
    assert "Erreurs : 2/" not in result.stdout
    assert ending(result)[-1] == "match nul"


def test_a_command_can_be_the_secret_word():
    assert "AIDE est trouvé" in pendu(entries=["aide", *"aide"]).stdout


@pytest.mark.parametrize("last", [[], ["quitter", "b"]])
def test_leaving_shows_the_scores_and_not_the_word(last):
    result = pendu(entries=["a", "a", "zèbre", *last])
    assert (result.exit_code, ending(result)[-1]) == (0, "joueur 2 gagne")
    assert "ZÈBRE" not in result.output


def test_restarting_clears_the_scores():
    assert ending(pendu(entries=["a", "a", "b", "recommencer"]))[-1] == "match nul"


def test_solo_has_one_phase_a_round(chat):
    result = pendu("--solo", "--mots", chat, entries=[*"chat", "oui", *"chat", "OUI", *WRONG, "non"])
    assert ending(result) == ["Score joueur 1 : 2", "Score joueur 2 : 1", "joueur 1 gagne"]


def test_a_listed_word_loses_its_accents_under_the_original_rules(chat):
    assert "\n__A_\n" in pendu("--mots", chat, "--regles-origine", entries="a").stdout


def test_a_seed_and_a_code_give_the_same_words_again():
    entries = [*"abcdefghijklmnopqrstuvwxyz"]
    first = pendu("--theme", "Mer", "--niveau", "moyen", "--graine", 4, entries=entries)
    code = re.search(r"P1-\S+", first.stderr)[0]
    assert "Thème : mer" in first.stdout
    assert pendu("--theme", "mer", "--niveau", "moyen", "--graine", 4, entries=entries).stdout == first.stdout
    assert pendu("--code", code.lower(), entries=entries).stdout == first.stdout


def test_the_computer_guesses_explains_and_picks(chat):
    result = pendu("--contre-ordinateur", "--mots", chat, entries=["ordinateur", "?", *WRONG, "non"])
    assert re.search(r"Je propose E : cette lettre est dans [\d ]+ des [\d ]+ mots encore possibles", result.stdout)
    assert "Indice : essayez E, car " in result.stderr
    assert ending(result) == ["Score joueur 1 : 0", "Score joueur 2 : 2", "joueur 2 gagne"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--solo", "--contre-ordinateur"], "ne vont pas ensemble"),
        (["--mots", "x", "--niveau", "facile"], "ne vont pas ensemble"),
        (["--theme", "dragons"], "animaux"),
        (["--code", "P1-HV3C-7WTC-76K1"], "abîmé"),
    ],
)
def test_wrong_calls(arguments, cause):
    with pytest.raises(CommandError, match=cause) as error:
        pendu(*arguments)
    assert error.value.status == 2
