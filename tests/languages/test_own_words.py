"""Only our presets' titles and labels are translated."""

import json
import pickle
import random

import pytest

import boardrace
from boardrace import Game
from boardrace.events import LandedOn
from boardrace.languages import say
from boardrace.race import Board, Dice, Race, RaceConfig, Route
from boardrace.table.menu import menu_of
from boardrace.table.table import Table
from tests.support import PRESETS, TRADITIONAL, command
from tools import catalogs

GOOSE = {"extends": "game-of-the-goose"}
OWN_WELL = {"label": "Well", "miss_turns": 1}


def reopened(rules):
    return Game.from_json(Game(rules, seed=1).to_json()).rules


@pytest.fixture(
    params=[lambda rules: rules, reopened, lambda rules: pickle.loads(pickle.dumps(rules))],
    ids=["loaded", "reopened", "pickled"],
)
def load(request):
    return lambda config: request.param(boardrace.load(config))


def landing_on(rules, square):
    start = square - 3
    state = rules.setup([(start,), (0,)] if rules.game == "race" else (start, 0))
    (move,) = rules.legal_moves(state, 3 if 3 in rules.die(state) else (1, 2))
    (landed,) = (event for event in rules.events(state, move) if isinstance(event, LandedOn))
    return pickle.loads(pickle.dumps(landed)).describe(language="es")


def printed(rules):
    return [rules.rule_sheet("es"), rules.to_svg(language="es")]


@pytest.mark.parametrize(
    "config",
    [
        {"squares": 40, "special": {31: OWN_WELL}},
        {"game": "race", "squares": 40, "special": {31: OWN_WELL}},
        GOOSE | {"special": {31: OWN_WELL}},
    ],
    ids=["snakes", "race", "goose"],
)
def test_a_users_label_stays(load, config):
    rules = load(config)
    for told in (landing_on(rules, 31), *printed(rules)):
        assert ("Well" in told, "Pozo" in told) == (True, False)
    assert "Pozo" not in rules.to_text(rules.start(), language="es")


@pytest.mark.parametrize("changes", [{}, {"name": "Ours", "overshoot": "win"}])
def test_an_inherited_label_is_translated(load, changes):
    rules = load(GOOSE | changes)
    for told in (landing_on(rules, 19), *printed(rules)):
        assert ("Inn" in told, "Posada" in told) == (False, True)


def test_one_board_may_have_our_inn_and_the_users(load):
    special = boardrace.to_config(boardrace.load(GOOSE))["board"]["special"]
    rules = load(GOOSE | {"special": special | {"10": special["19"]}})
    assert landing_on(rules, 10).endswith("Inn.")
    assert landing_on(rules, 19).endswith("Posada.")
    for told in (*printed(rules), rules.to_text(rules.start(), language="es")):
        assert ("Inn" in told, "Posada" in told) == (True, True)


def test_a_finish_word_stays():
    assert ">Well<" in boardrace.load({"squares": 9, "finish_word": "Well"}).to_svg(language="es")


@pytest.mark.parametrize(
    ("config", "title"),
    [
        ({"game": "race", "name": "The race"}, "The race"),
        ({"game": "race", "name": "The Game of the Goose"}, "The Game of the Goose"),
        ({"squares": 30, "name": "Snakes and Ladders"}, "Snakes and Ladders"),
        ({"squares": 30, "name": "Chutes and Ladders"}, "Chutes and Ladders"),
        ({"squares": 30, "name": "Questions"}, "Questions"),
        ({"game": "ludo", "name": "Quick Ludo"}, "Quick Ludo"),
        (GOOSE | {"name": "The Royal Game of Ur"}, "The Royal Game of Ur"),
        ({"game": "race"}, "La carrera"),
        ({"squares": 30}, "Serpientes y escaleras"),
        ({"extends": "ludo-quick", "pieces": 3}, "Ludo rápido"),
        (
            GOOSE | {"special": {31: OWN_WELL}, "overshoot": "win"},
            "El juego de la oca (reglas neerlandesas)",
        ),
    ],
)
def test_a_title_is_translated_only_if_it_is_ours(load, config, title):
    sheet, picture = printed(load(config))
    assert sheet.startswith(f"{title}\n")
    assert f"<title>{title}</title>" in picture


@pytest.mark.parametrize("preset", [*PRESETS, *TRADITIONAL])
def test_every_presets_title_is_translated(preset):
    rules = boardrace.load(preset)
    title = catalogs.read("es").get(rules.title, "title").string
    assert rules.rule_sheet("es").startswith(f"{title}\n")


@pytest.mark.parametrize(
    ("config", "title"),
    [
        ({"game": "race", "name": "The race"}, "The race"),
        (GOOSE, "El juego de la oca (reglas neerlandesas)"),
    ],
)
def test_the_terminal_and_the_table_agree(tmp_path, config, title):
    (file := tmp_path / "board.json").write_text(json.dumps(config))
    assert command("play", file, "--language", "es", keys="q\n").stdout.startswith(f"{title}\n")
    assert Table(menu_of([str(file)]), random.Random(1)).view("es")["title"] == title


@pytest.mark.parametrize(("its", "title"), [("The race", "The race"), (say("Start"), "Salida")])
def test_a_plugins_title_is_translated_if_it_is_said(its, title):
    class Dash(Race):
        called = its

    dash = Dash(RaceConfig(), Board("a b c", Route("a b c")), Dice([1]))
    assert dash.rule_sheet("es").startswith(f"{title}\n")
