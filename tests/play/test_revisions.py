import json

import pytest

import boardrace
from boardrace import Game, IllegalMove
from tests.support import DATA, LUDO, resealed

ludo = boardrace.load(LUDO)


def test_a_command_from_a_round_ago_is_refused_though_the_roll_is_the_same():
    game = Game(ludo, dice=[6, 1, 6])
    game.roll()
    kept, offered = boardrace.to_data(game.legal_moves[0]), game.revision
    game.skip()
    game.skip()
    game = Game.from_json(game.to_json(), dice=[6])
    game.roll()
    move, before = game.find_move(kept), game.to_json()
    with pytest.raises(IllegalMove, match="out of date") as error:
        game.play(move, revision=offered)
    assert (error.value.reason, error.value.facts["revision"]) == ("stale", game.revision)
    assert game.to_json() == before
    assert game.play(move, revision=game.revision)


def test_every_change_gives_a_new_revision_and_a_save_keeps_it():
    game, seen = Game(ludo, 3, seed=1), [0]
    for act in [
        Game.roll,
        lambda game: game.play(game.legal_moves[0]),
        *(Game.undo, Game.redo, Game.roll, Game.skip, Game.undo, Game.undo, Game.redo),
        lambda game: game.resign(2),
    ]:
        act(game)
        assert game.revision > seen[-1]
        seen.append(game.revision)
        game = Game.from_json(game.to_json())
        assert game.revision == seen[-1]


def test_looking_and_being_refused_leave_the_revision_alone():
    game = Game(ludo, seed=1)
    game.roll()
    before = game.revision
    assert game.legal_moves
    assert list(game.replay()) == []
    game.metadata["note"] = "a"
    for refused in (game.roll, game.undo, game.redo):
        with pytest.raises(IllegalMove):
            refused()
    assert game.revision == before


def test_saves_from_before_revisions_get_the_same_one_each_time():
    saves = [path.read_text() for path in DATA.rglob("*.json")]
    old = [text for text in saves if '"history"' in text and '"revision"' not in text]
    game = Game.from_json(text := next(text for text in old if json.loads(text)["seed"]))
    assert game.revision == Game.from_json(text).revision > 0


@pytest.mark.parametrize("revision", ["3", 1.5, True, None])
def test_a_saved_revision_is_a_whole_number(revision):
    save = {**json.loads(Game(ludo).to_json()), "revision": revision}
    with pytest.raises(boardrace.SaveError, match="revision"):
        Game.from_json(resealed(save))


def test_while_a_bonus_is_owed_roll_acts_the_same_before_and_after_a_reload():
    rules = boardrace.load("parchis")
    game = Game(rules, state=rules.setup([(6, 0, 0, 0), (43, 0, 0, 0)]), seed=1)
    game.roll(3)
    game.play(game.find_move(0))
    assert game.state.counts == (20,)
    save = game.to_json()
    for each in (game, Game.from_json(save)):
        assert (each.roll(), each.roll(), each.pending_roll) == (3, 3, 3)
        assert each.to_json() == save


def test_after_an_undo_roll_acts_the_same_before_and_after_a_reload():
    game = Game(ludo, seed=1)
    rolled = game.roll()
    game.play(game.legal_moves[0])
    game.undo()
    save, offered = game.to_json(), game.revision
    for each in (game, Game.from_json(save)):
        assert (each.roll(), each.roll(), each.roll(rolled)) == (rolled,) * 3
        assert each.to_json() == save
        each.roll(rolled % 6 + 1)
        assert each.revision > offered
        with pytest.raises(IllegalMove, match="before rolling"):
            each.roll()
