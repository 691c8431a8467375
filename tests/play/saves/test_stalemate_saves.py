"""Saves by 0.3.0, in which a game went on although nobody could ever move again."""

import json

import pytest

import boardrace
from boardrace import Game, SaveError
from boardrace.events import Stalemate
from tests.support import DATA, SNAKES, play_on, resealed

STUCK = ((6, 5, 4, 3), (3, 4, 1, 2))
MOVES_TO_IT = 15


def kept(name):
    return (DATA / "saves" / "stalemate" / f"{name}.json").read_text("utf-8")


def assert_drawn(game):
    assert (game.state.is_over, game.state.winners, game.state.positions) == (True, (), STUCK)
    assert (game.pending_roll, game.can_redo) == (None, False)
    assert Stalemate() in list(game.replay())[-1].events
    assert Game.from_json(game.to_json()).to_json() == game.to_json()


@pytest.mark.parametrize(
    "name", ["stopped", "passed", "pending", "skipped", "resigned", "undone", "ahead"]
)
def test_whatever_followed_it_opens_as_the_draw(name):
    game = Game.from_json(kept(name))
    assert_drawn(game)
    assert len(list(game.replay())) == MOVES_TO_IT
    assert [json.loads(game.to_json())[key] for key in ("by_hand", "ahead")] == [[], []]


def test_steps_that_were_undone_are_redone_as_far_as_the_draw():
    game = Game.from_json(kept("undone-to-before"))
    assert (len(game.history), game.state.is_over) == (MOVES_TO_IT - 2, False)
    game.redo(), game.redo()
    assert_drawn(game)


def test_a_game_that_began_there_is_drawn_by_its_first_pass():
    game = Game.from_json(kept("from-the-start"))
    assert_drawn(game)
    assert len(game.history) == 1


def test_a_drawn_game_keeps_the_rolls_that_were_seen_beyond_it():
    save = json.loads(kept("stopped")) | {"ahead": [2]}
    assert json.loads(Game.from_json(resealed(save)).to_json())["ahead"] == [2]


def test_an_edit_after_the_draw_is_still_noticed():
    save = json.loads(kept("passed"))
    with pytest.raises(SaveError, match="checksums"):
        Game.from_json(json.dumps(save | {"history": save["history"][:-1]}))
    with pytest.raises(SaveError, match="positions"):
        Game.from_json(resealed(save | {"positions": [[7, 5, 4, 3], [3, 4, 1, 2]]}))


@pytest.mark.parametrize("key", ["history", "undone", "pending"])
def test_nothing_may_follow_a_win(key):
    game = Game(boardrace.load(SNAKES), seed=2)
    play_on(game)
    save = json.loads(game.to_json())
    save[key] = 1 if key == "pending" else [*save[key], [1, None]]
    with pytest.raises(SaveError, match=f"^{key}.*The game is over"):
        Game.from_json(resealed(save))
