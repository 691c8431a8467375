"""The table without its page."""

import ast
import json
import random
from importlib import import_module

import pytest

import boardrace
from boardrace.plugins import register
from boardrace.table.board import TableBoard
from boardrace.table.menu import Entry, menu_of
from boardrace.table.table import Table
from boardrace.table.table_game import Refused
from boardrace.table.words import accepted, first_known
from tests.asking import at_the_toll
from tests.support import PRESETS, PUBLIC_MODULES, ROOT, TRADITIONAL, example, forget_plugins
from tests.toy import Toy


@pytest.fixture
def senet():
    register(example("boardrace-senet/boardrace_senet.py").plugin)
    yield
    forget_plugins()


def test_every_game_on_the_menu_has_pieces_that_pick_its_moves(senet):
    table = Table(menu_of([]), random.Random(1))
    for name in (*PRESETS, *TRADITIONAL, "senet"):
        table.new(name, None)
        race = table.race
        while not (race.moves or race.game.state.is_over or race.game.history[25:]):
            race.roll()
        view = json.loads(json.dumps(table.view("en")))
        for move, shown in zip(race.game.legal_moves, view["moves"], strict=True):
            assert move.piece is None or (move.piece in shown["pieces"] and shown["end"]), name
        assert view["moves"] or view["log"], name


@pytest.mark.parametrize(
    ("name", "players", "is_shown"),
    [("ludo", 2, True), ("ludo", 3, False), ("royal-game-of-ur", 2, False)],
)
def test_a_hint_and_the_meter_give_only_a_calibrated_chance(name, players, is_shown):
    table = Table(menu_of([]), random.Random(1))
    table.new(name, players)
    while not table.race.game.legal_moves:
        table.race.roll()
    table.race.advise()
    view = table.view("en")
    assert (view["hint"]["chance"] is not None, view["win_chances"] is not None) == (is_shown,) * 2


def test_a_game_that_evaluates_but_does_not_say_that_it_is_calibrated_has_no_meter():
    class Guessing(Toy):
        def evaluate(self, state, player):
            return 0.5

    assert TableBoard("toy", Guessing(), 0).win_chances(Guessing().start()) is None


def test_each_route_has_its_own_answer(tmp_path):
    config = {
        "game": "race",
        "die": [1],
        "board": {
            "map": "a1 a2 a3\nb1 b2 b3",
            "routes": ["a1-a3", "b1-b3"],
            "special": {f"{row}1": {"question": "Which row?", "answer": row} for row in "ab"},
        },
    }
    (file := tmp_path / "rows.json").write_text(json.dumps(config))
    table = Table(menu_of([str(file)]), random.Random(1))
    for row in "ab":
        table.race.roll()
        assert table.view("en")["question"]["answer"] is None
        table.race.reveal()
        assert table.view("en")["question"]["answer"] == row
        table.race.roll("right")


def table_of(rules, rolls):
    return Table({"own": Entry("own", False, lambda _: rules)}, rolls)


def test_a_rule_asks_its_player_whether_a_person_or_a_bot():
    table = table_of(at_the_toll().rules, [3, "prize 2"])
    table.seat(0, "random")
    table.race.roll()
    view = table.view("en")
    assert (view["state"]["player"], view["next_to_act"]) == (0, 1)
    assert view["question"]["text"] == "A question for Player 2: May they stay?"
    assert view["question"]["options"][1] == {"answer": "no", "text": 'Answer "no".'}
    with pytest.raises(Refused):
        table.race.roll()
    with pytest.raises(boardrace.IllegalMove):
        table.race.roll("right")
    table.race.roll("no")
    table.race.roll()
    assert [move.roll for move in table.race.game.history] == [3, "no", "prize 2"]
    assert table.view("en")["stuck"] == [[None], []]


def test_a_roll_of_a_changed_die_is_not_shown_as_a_fall_of_sticks():
    rules = boardrace.load({"extends": "yut-nori", "house_rules": [example("arcade.py").Boots()]})
    table = table_of(rules, [9])
    table.race.game.hand("boots", 10)
    assert table.view("en")["lots"]
    table.race.roll()
    view = table.view("en")
    assert (view["faces"][0]["value"], view["lots"]) == (9, None)


def test_a_file_gives_a_new_edition_only_when_its_board_changes(tmp_path):
    (file := tmp_path / "draft.toml").write_text("squares = 30")
    entry = menu_of([str(file)])[str(file)]
    for text, edition, error in [
        ("squares = 30 # The same.", 1, None),
        ("squares = ", 1, "line 1"),
        (None, 1, "cannot be read"),
        ("squares = 30", 1, None),
        ("squares = 40\n", 2, None),
    ]:
        file.write_text(text) if text else file.unlink()
        assert entry.board().edition == edition
        assert error in entry.error if error else entry.error is None


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ja-JP, es-MX;q=0.9, de;q=0.8", "es"),
        ("de;q=0,en", "en"),
        ("de;q=0.000", "en"),
        ("de;q=0.2, fr ; Q=0.7, pt;q=0.7", "fr"),
        ("de;q=much, pt", "pt"),
        ("ja-JP, *", "en"),
        ("", "en"),
    ],
)
def test_the_language_is_the_browsers_favourite_of_those_that_we_have(header, language):
    assert first_known([None, "", *accepted(header)]) == language


def private_names(code):
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Import(names):
                yield from (each.name for each in names if each.name.startswith("boardrace."))
            case ast.ImportFrom(module, names) if module.split(".")[0] == "boardrace":
                public = import_module(module).__all__ if module in PUBLIC_MODULES else ()
                if not module.startswith("boardrace.table."):
                    yield from (each.name for each in names if each.name not in public)
            case ast.Attribute(ast.Name("boardrace"), name) if name not in boardrace.__all__:
                yield name
            case ast.Attribute(owner, name) if name[0] == "_" and ast.unparse(owner) != "self":
                yield name
            case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(name), *_]):
                yield from [name] * name.startswith("_")


def test_the_table_uses_public_names_only():
    sample = "from boardrace.languages.text import brief; boardrace.core; a._b; getattr(a, '_c')"
    assert [*private_names(sample)] == ["brief", "core", "_b", "_c"]
    files = sorted((ROOT / "src" / "boardrace" / "table").glob("*.py"))
    assert files
    assert [name for file in files for name in private_names(file.read_text("utf-8"))] == []


def test_a_finished_race_outlasts_stray_rolls_and_new_races():
    table = Table(menu_of([]), random.Random(1))
    table.new("snakes-and-ladders", 2)
    table.race.roll()
    begun = table.race
    table.new("snakes-and-ladders", 2)
    table.seat(0, "random"), table.seat(1, "random")
    while not table.race.game.state.is_over:
        table.race.roll()
    finished = table.race
    table.new("snakes-and-ladders", 2)
    table.seat(0, "person")
    table.race.roll()
    stray = table.race
    table.new("ludo", 2)
    for race in (stray, finished, begun, stray):
        table.back()
        assert table.race is race


def test_the_table_marks_a_choice_and_tells_the_right_one_only_afterwards():
    card = {"question": "Which gas?", "answer": "Neon", "choices": ["Neon", "Iron"]}
    table = table_of(boardrace.load({"ladders": {3: 22}, "questions": [card]}), [3, 3])
    table.race.roll()
    question = table.view("en")["question"]
    assert sorted(option["text"] for option in question["options"]) == ["Iron", "Neon"]
    assert (question["has_answer"], question["answer"]) == (False, None)
    with pytest.raises(boardrace.IllegalMove):
        table.race.roll("right")
    table.race.roll("Iron")
    assert table.view("en")["log"][0] == 'Player 1 is wrong. The right answer is "Neon".'
    table.race.roll()
    table.race.roll("Neon")
    assert table.race.game.state.positions == (3, 22)


@pytest.mark.parametrize("name", ["parcheesi", "yut-nori", "juego-de-la-oca", "pachisi"])
def test_undo_shows_the_table_as_it_was_and_the_same_rolls_come_again(name):
    table, rng = Table(menu_of([]), random.Random(1)), random.Random(2)
    table.new(name, 2)
    race, seen = table.race, []

    def shown():
        return {key: value for key, value in table.view("en").items() if key != "version"}

    def play(option):
        return race.move(option) if race.moves else race.roll()

    while len(race.log) < 40 and not race.game.state.is_over:
        before, lines, option = shown(), len(race.log), rng.randrange(len(race.moves) or 1)
        play(option)
        if len(race.log) > lines:
            seen.append((before, option))
    end = race.game.state
    for before, _ in reversed(seen):
        race.undo()
        assert shown() == before
    with pytest.raises(Refused):
        race.undo()
    for before, option in seen:
        if before["moves"] and not race.moves:
            race.roll()
        play(option)
    assert race.game.state == end


def test_a_name_changes_the_whole_log_and_stays_for_the_next_race():
    table = Table(menu_of([]), [3, 3, 3])
    table.new("snakes-and-ladders", 3)
    table.race.roll()
    assert table.view("en")["log"][0].startswith("Player 1 rolls")
    table.name(0, " Ann \n Lee\x1b ")
    table.name(2, "Bo")
    assert table.view("en")["log"][0].startswith(r"Ann Lee\x1b rolls")
    table.new("ludo", 2)
    table.name(1, "bo")
    table.name(1, "")
    with pytest.raises(Refused):
        table.name(0, "Jugador 2")
    table.name(1, "bo")
    table.new("ludo", 3)
    assert table.view("es")["names"] == [r"Ann Lee\x1b", "bo", "Jugador 3"]


def test_the_menu_has_titles_in_the_players_language_and_outlasts_a_broken_preset():
    def load(name):
        if name == "parchis":
            raise RuntimeError
        return boardrace.load(name)

    view = Table(menu_of([], load), random.Random(1)).view("es")
    boards = dict(view["boards"])
    assert (boards["game-of-the-goose"], boards["parchis"]) == (
        "El juego de la oca (reglas neerlandesas)",
        "parchis",
    )
    assert len({*boards.values()}) == len(boardrace.presets())
    assert view["seat_choices"][:2] == [("person", "Persona"), ("random", "Bot fácil")]
