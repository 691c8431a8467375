import json
import random
from pathlib import Path

import pytest

import boardrace
from boardrace import Game, SaveError, to_data
from tests.support import DATA, LUDO, SNAKES, example, play_on, python

ludo = boardrace.load(LUDO)
KEPT = DATA / "saves"
EXPECTED = json.loads((KEPT / "expected.json").read_text())


def saved(rules=ludo, moves=30, **options):
    game = Game(rules, **options or {"seed": 7})
    play_on(game, moves)
    return game


@pytest.fixture
def mercy_is_installed(own_registry):
    boardrace.plugins.register(example("boardrace-mercy/boardrace_mercy.py").Mercy)


def opened(name, text=None):
    dice = random.Random(0) if EXPECTED[name]["next_rolls"] is None else None
    if secret := EXPECTED[name].get("secret"):
        dice = boardrace.FairDice(secret)
    return Game.from_json(text or (KEPT / name).read_text("utf-8"), dice=dice)


@pytest.mark.parametrize("name", EXPECTED)
def test_saves_of_every_release_still_open_and_go_on_the_same_way(name, mercy_is_installed):
    expected, game = EXPECTED[name], opened(name)
    assert game.state == boardrace.state_from_data(game.rules, expected["state"])
    for key in expected["state"].keys() - {"memory"}:
        assert to_data(getattr(game.state, key)) == expected["state"][key]
    assert to_data(game.pending_roll) == expected["pending"]
    assert "title" not in expected or game.rules.title == expected["title"]
    assert (game.can_redo, game.metadata) == (expected["can_redo"], expected.get("metadata", {}))
    assert expected["next_rolls"] is None or to_data(play_on(game, 12)) == expected["next_rolls"]


@pytest.mark.parametrize("name", EXPECTED)
def test_saves_of_every_release_are_written_back_whole_in_the_newest_format(
    name, mercy_is_installed
):
    game = opened(name)
    text, kept = game.to_json(), json.loads((KEPT / name).read_text("utf-8"))
    written, again = json.loads(text), opened(name, text)
    assert written["version"] == 4
    for key in ("by_hand", "history", "pending", "undone", "ahead", "positions"):
        assert written[key] == kept[key]
    assert again.start_state == game.start_state
    assert (again.rules, again.seed, again.metadata) == (game.rules, game.seed, game.metadata)
    assert play_on(again, 12) == play_on(game, 12)


@pytest.mark.parametrize(
    ("name", "rolls"),
    [
        ("2-ludo-fair-dice.json", 41),
        ("2-snakes-skip-fair-dice.json", 5),
        ("3-snakes-skip-fair-dice.json", 5),
    ],
)
def test_a_kept_save_with_fair_dice_is_still_verified(name, rolls):
    for text in ((KEPT / name).read_text("utf-8"), opened(name).to_json()):
        assert boardrace.verify_dice(text, EXPECTED[name]["secret"]) == rolls


def test_a_name_is_no_rule(cli):
    text = (KEPT / "2-ludo-quick-numbers.json").read_text("utf-8")
    assert "name" not in json.loads(text)["config"]
    for source in ("ludo-quick", {"extends": "ludo-quick", "name": "Ours"}):
        rules = boardrace.load(source)
        assert Game.from_json(text, rules=rules).rules is rules
    Path("game.json").write_text(Game(rules).to_json())
    assert "Resuming" in cli("play", "ludo-quick", "--save", "game.json").stderr


def test_a_save_resumes_in_another_process_with_the_board_file_gone(tmp_path):
    board = tmp_path / "board.toml"
    board.write_text('name = "Mine"\nsquares = 200\nladders = {3 = 22}')
    game = saved(boardrace.load(board), 5)
    game.roll()
    board.unlink()
    code = (
        "import sys, boardrace\n"
        "game = boardrace.Game.from_json(sys.stdin.read())\n"
        "for _ in range(20): game.play(game.legal_moves[0]); game.roll()\n"
        "print(game.rules.config.name, game.state)"
    )
    printed = python(code, input=game.to_json())
    play_on(game, 20)
    assert printed == f"Mine {game.state}\n"


def test_injected_dice_must_be_given_again():
    text = saved(dice=random.Random(1)).to_json()
    with pytest.raises(SaveError, match="dice were injected"):
        Game.from_json(text)
    assert Game.from_json(text, dice=[4]).roll() == 4


def test_a_game_from_a_setup_keeps_its_start():
    start = ludo.setup(((14, 0, 0, 0), (3, 0, 0, 0)), player=1, seats=(1, 2))
    game = saved(state=start, seed=1)
    resumed = Game.from_json(game.to_json())
    assert (resumed.start_state, resumed.state) == (start, game.state)


def test_a_save_cut_short_anywhere_is_refused():
    text = saved().to_json().rstrip()
    for length in range(len(text)):
        with pytest.raises(SaveError, match="line"):
            Game.from_json(text[:length])


def test_layout_and_encoding_do_not_matter():
    game = saved()
    text = json.dumps(json.loads(game.to_json()), indent=4, sort_keys=True)
    assert Game.from_json(text.replace("\n", "\r\n").encode("utf-16")).state == game.state


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        (lambda save: save.update(version=5), "version: .* newer"),
        (lambda save: save.update(behaviour=9), "behaviour: .* version 9"),
        (lambda save: save.update(format="other"), "format: "),
        (lambda save: save.pop("history"), "history: this key is missing"),
        (lambda save: save.update(extra=1), "extra: "),
        (lambda save: save.update(players=9), "players: "),
        (lambda save: save["history"][3].__setitem__(0, 9), r"history\[3\]"),
        (lambda save: save["history"][4].__setitem__(1, 7), r"history\[4\]"),
        (lambda save: save["history"].pop(), "positions: |checksums: "),
        (lambda save: save["positions"][0].__setitem__(0, 57), "positions: "),
        (lambda save: save["config"]["rules"].update(play_on=False), "config: it was edited"),
        (lambda save: save["config"].update(game="chess"), "'chess' is not installed"),
    ],
)
def test_an_edited_save_names_the_first_bad_place(edit, place):
    save = json.loads(saved().to_json())
    edit(save)
    with pytest.raises(SaveError, match=place):
        Game.from_json(json.dumps(save))


@pytest.mark.parametrize("junk", [None, True, -1, 1.5, "x", [], [[]], [[None]], {}, {"a": 1}])
def test_junk_in_any_key_is_a_save_error(junk):
    save = json.loads(saved(moves=3).to_json())
    for key in (key for key in save if json.dumps(save[key]) != json.dumps(junk)):
        with pytest.raises(SaveError):
            Game.from_json(json.dumps({**save, key: junk}))


def test_a_save_is_refused_under_other_rules():
    with pytest.raises(SaveError, match="other rules"):
        Game.from_json(saved().to_json(), rules=boardrace.load("ludo-stars"))


def test_a_states_data_holds_no_seed():
    assert "424242" not in json.dumps(boardrace.to_data(saved(seed=424242).state))


@pytest.mark.parametrize(
    "change",
    [{"positions": [101, 0]}, {"player": "0"}, {"sixes": 3}, {"winners": [1]}, {"seed": 1}],
)
def test_an_impossible_states_data_is_refused(change):
    rules = boardrace.load(SNAKES)
    with pytest.raises(SaveError, match="not a state of this game"):
        boardrace.state_from_data(rules, boardrace.to_data(rules.start()) | change)
