"""A translation is right for any name, any place and any kind of dice."""

import re

import pytest

import boardrace
from boardrace.events import Captured, CountEarned, Finished, GameOver, NextTurn
from boardrace.languages import translate
from boardrace.languages.text import either
from tests.languages.test_telling import LANGUAGES, all_that_is_told
from tools import catalogs

# The words that merge with a vowel, or with the article that "Player 1" would then need.
MERGING = {"es": "a|de", "fr": "à|de|que|le|la", "pt": "a|de|em|por|para"}
OF_DICE = {"de": r"[Ww]ürfl|ürfel", "es": r"\bdados?\b", "fr": r"\bdés?\b", "pt": r"\bdados?\b"}


def every_form(code):
    for message in list(catalogs.read(code))[1:]:
        yield from message.string if message.pluralizable else [message.string]


@pytest.mark.parametrize("code", MERGING)
def test_no_word_that_would_merge_stands_before_a_name(code):
    merging = re.compile(rf"\b({MERGING[code]}) \{{(player|by|token)\}}", re.IGNORECASE)
    assert list(filter(merging.search, every_form(code))) == []


@pytest.mark.parametrize(
    ("code", "event", "told"),
    [
        ("fr", Captured(0, 0, 3, 0, 1, by_piece=True), "Anne se fait prendre son pion 1 par Inés."),
        ("fr", GameOver((0, 1), (0, 1), as_team=True), "Anne et Inés gagnent en équipe."),
        ("fr", Finished(0, 1), "Anne termine à la 1re place."),
        ("fr", Finished(0, 2), "Anne termine à la 2e place."),
        ("fr", CountEarned(0, 20, "capture"), "Anne gagne un bonus de 20 pas pour la capture."),
        ("es", Finished(0, 1), "Anne termina en 1.ª posición."),
        ("es", NextTurn(2), "Ahora juega Jugador 3."),
        ("es", GameOver((0, 1), (0, 1), as_team=True), "Anne e Inés ganan en equipo."),
        (
            "pt",
            Captured(2, 3, 3, 0, 0, by_piece=True),
            "Anne faz uma captura: Jogador 3 perde a peça 4.",
        ),
        ("pt", GameOver((2, 3), (2, 3), as_team=True), "Jogador 3 e Jogador 4 vencem em equipe."),
    ],
)
def test_an_event_reads_right(code, event, told):
    assert event.describe(["Anne", "Inés"], code) == told


@pytest.mark.parametrize(
    ("word", "last", "joins"),
    [
        *(("and", name, "e") for name in ("Inés", "Íñigo", "Hilda")),
        *(("and", name, "y") for name in ("Hugo", "Hierro", "Yago", 8)),
        *(("or", last, "u") for last in (8, 11, 80, 11000, "Óscar", "Horacio")),
        *(("or", last, "o") for last in (1, 18, 110, -8, "Inés")),
    ],
)
def test_a_spanish_conjunction_changes_before_its_own_sound(word, last, joins):
    assert translate(either(["Ana y Inés", last], word), "es-MX") == f"Ana y Inés {joins} {last}"


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("preset", ["yut-nori-back-do", "pachisi", "chowka-bara"])
def test_sticks_and_cowries_are_not_called_dice(code, preset):
    rules = boardrace.load(preset)
    game = boardrace.Game(rules, seed=1)
    with pytest.raises(boardrace.IllegalMove) as unrolled:
        game.play(0)
    told = " ".join([*all_that_is_told(rules, code, 150), unrolled.value.describe(language=code)])
    assert re.findall(OF_DICE[code], told) == []


@pytest.mark.parametrize(
    ("code", "preset", "words"),
    [
        ("es", "chutes-and-ladders", "Pueden jugar hasta 4 personas."),
        ("fr", "chutes-and-ladders", "Le jeu se joue à 4 joueurs au maximum."),
        ("de", "chutes-and-ladders", "Bis zu 4 Personen können mitspielen."),
        ("es", "ludo-danish", "situada 4 u 11 pasos"),
        ("fr", "game-of-the-goose", "Si vous tombez sur la case 42 (« Labyrinthe »)"),
        ("de", "yut-nori", "Liegt keine flache Seite oben, zählt der Wurf 5."),
    ],
)
def test_a_rule_sheet_reads_right(code, preset, words):
    assert words in boardrace.load(preset).rule_sheet(code)
