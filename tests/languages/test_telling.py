"""All that a player reads comes in their language, and the language changes nothing else."""

import json
import pickle
import re
from xml.etree.ElementTree import fromstring

import attrs
import pytest
from hypothesis import given, settings

import boardrace
from boardrace import ConfigError, Game, SetupError
from boardrace.events import Event, name_of
from boardrace.languages import say
from boardrace.testing import configs
from tests.support import PRESETS, TRADITIONAL, command, play_on

LANGUAGES = ["de", "es", "fr", "pt"]
ENGLISH = re.compile(r"\b(the|and|you|your|is|to|of|piece|square|roll|rolls|Player|or|home)\b|[{}]")
EFFECTS = {
    2: {"go_to": 0},
    3: {"go_to": 12},
    4: {"move": 12},
    15: {"move": -12},
    6: {"miss_turns": 1},
    7: {"miss_turns": 9},
    8: {"roll_again": True},
}
QUIZ = {"squares": 9, "special": {n: {"question": "7?", "answer": "7"} for n in range(1, 7)}}


def all_that_is_told(rules, language, moves):
    game = Game(rules, seed=1)
    yield rules.rule_sheet(language).partition("\n")[2]
    while len(game.history) < moves and not game.state.is_over:
        roll = game.roll()
        refusals = (rules.why_not(game.state, roll, piece) for piece in range(rules.pieces + 1))
        for told in (*filter(None, refusals), *game.play(game.legal_moves[-1])):
            yield told.describe(language=language)
    yield rules.to_text(game.state, language=language)


@pytest.mark.parametrize("preset", [*PRESETS, *TRADITIONAL])
def test_no_english_is_left_in_a_preset(preset):
    told = " ".join(all_that_is_told(boardrace.load(preset), "de", 120))
    assert ENGLISH.findall(told) == []


@pytest.mark.parametrize("game", ["ludo", "race", "snakes-and-ladders"])
def test_no_english_is_left_under_any_key(game):
    @given(configs(game))
    @settings(max_examples=settings().max_examples // 2)
    def check(config):
        told = " ".join(all_that_is_told(boardrace.load(config), "es", 20))
        assert ENGLISH.findall(told.replace("Is 7 < 8?", "")) == []

    check()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("es", "Jugador 1 avanza 1 casilla con la ficha 1. Jugador 1 avanza 2 casillas"),
        ("fr", "Joueur 1 avance le pion 1 d'une case. Joueur 1 avance le pion 1 de 2 cases"),
        ("de", "Spieler 1 zieht Figur 1 ein Feld vor. Spieler 1 zieht Figur 1 um 2 Felder"),
        ("pt", "Jogador 1 avança 1 casa com a peça 1. Jogador 1 avança 2 casas"),
    ],
)
def test_each_language_has_the_games_own_words_and_plurals(language, words):
    rules = boardrace.load("ludo-quick")
    state = rules.setup(((3, 0), (0, 0)))
    walks = (rules.events(state, rules.legal_moves(state, roll)[0])[1] for roll in (1, 2))
    assert " ".join(walk.describe(language=language) for walk in walks).startswith(words)


def test_a_pass_gives_its_reasons_with_names():
    rules = boardrace.load("ludo-quick")
    state = rules.setup(((25, 0), (1, 1)))
    passed = pickle.loads(pickle.dumps(rules.events(state, rules.legal_moves(state, 3)[0])[1]))
    assert passed.describe(["{1}"], "es") == (
        "{1} no puede mover. Una barrera corta el paso. Hace falta un 6 para salir."
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "config",
    [
        {"squares": 100, "special": EFFECTS},
        {"shape": "spiral", "squares": 63, "special": EFFECTS | {9: {"move_again": True}}},
        "game-of-the-goose",
    ],
    ids=["snakes", "spiral", "goose"],
)
def test_words_fit_their_squares_and_badges(config, language):
    picture = fromstring(boardrace.load(config).to_svg(language=language))
    lines = [text.text or "" for text in picture.findall(".//{*}text")]
    english = {"Start", "Home", "Roll again", "Bridge"} - ({"Start"} if language == "de" else set())
    assert not [line for line in lines if "…" in line or line in english]
    assert picture.find("{*}g[@class='notes']") is None
    # A word that is too long for its square would be cut, and its end would stand alone.
    words = set(
        re.findall(r"\w+", boardrace.languages.catalogs._shipped(language).decode(errors="ignore"))
    )
    assert not {word for line in lines for word in re.findall(r"[^\W\d]+", line)} - words


def test_the_look_sets_the_language_of_print_outs_and_an_argument_overrides_it():
    rules = boardrace.load(QUIZ | {"look": {"language": "es-MX"}})
    assert "\n\nPreguntas\n\nCasilla 1: 7?" in rules.rule_sheet()
    assert rules.answer_key().startswith("Soluciones\n\nCasilla 1: 7? Respuesta: 7")
    assert ">Salida<" in rules.to_svg()
    assert rules.rule_sheet("en") == boardrace.load(QUIZ).rule_sheet()
    assert boardrace.load(boardrace.to_config(rules)).config.look.language == "es"


def test_an_unknown_language_is_named_in_a_config_and_on_the_command_line():
    with pytest.raises(ConfigError, match="look.language: 'it' is not a language here; use de, en"):
        boardrace.load(QUIZ | {"look": {"language": "it"}})
    for name in ("play", "rules", "draw"):
        assert "Use de, en, es" in command(name, "ludo", "--language", "it", code=2).stderr
    with pytest.raises(SetupError, match="no language 'it'"):
        boardrace.to_pdf(boardrace.load("ludo"), language="it")


def test_the_language_changes_no_save_and_no_equality():
    plain, spanish = boardrace.load(QUIZ), boardrace.load(QUIZ | {"language": "es"})
    games = [Game(rules, seed=1) for rules in (plain, spanish)]
    assert play_on(games[0], 9) == play_on(games[1], 9)
    assert games[0].to_json() == games[1].to_json()
    assert (plain, hash(plain)) == (spanish, hash(spanish))
    assert Game.from_json(games[0].to_json(), rules=spanish).rules is spanish


def test_an_event_that_writes_describe_can_be_asked_in_any_language():
    @attrs.frozen
    class Dazed(Event):
        def describe(self, names=()):
            return f"{name_of(0, names)} is dazed."

    class Passing(Dazed):
        def describe(self, names=()):
            return say("{player} passes.", player=name_of(0, names))

    assert Dazed().describe(["Ada"], language="es") == "Ada is dazed."
    assert (str(Passing()), Passing().describe(language="es")) == (
        "Player 1 passes.",
        "Jugador 1 pasa.",
    )


def test_the_terminal_game_is_played_and_retold_in_a_language(tmp_path):
    (board := tmp_path / "quiz.json").write_text(json.dumps(QUIZ | {"look": {"language": "es"}}))
    save = tmp_path / "game.json"
    told = command("play", board, "--seed", 1, "--save", save, keys="h\nr\n \ns\ng\nn\nu\n").output
    for words in ("A es Jugador 1 (rojo)", "Pista:", "La respuesta: 7", "Jugador 1 acierta."):
        assert words in told
    assert ENGLISH.findall(told.replace(str(save), "")) == []
    assert "Eine Frage an Spieler 1" in command("replay", save, "--language", "de").stdout


def test_a_choice_is_offered_in_a_language():
    told = command(
        "play", "parcheesi", "--seed", 1, "--language", "fr", keys="r\nh\n9\n1\n2\n" * 30
    ).output
    assert "Choisissez un pion" in told
    assert ENGLISH.findall(told) == []
