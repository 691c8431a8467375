"""The terminal, where one roll feeds several moves and house rules give reasons."""

import io

import attrs
import pytest

from boardrace import Game, IllegalMove
from boardrace.bots import random_bot
from boardrace.cli import files
from boardrace.cli.keys import Keys
from boardrace.cli.terminal_game import TerminalGame
from boardrace.plugins import HouseRule
from tests.play.long_rolls import Pairs, tipped_ludo
from tests.support import play_on
from tests.toy import Toy


@attrs.frozen
class Puddle(HouseRule):
    """No piece may stop on 14."""

    name = "puddle"

    def forbid(self, rules, state, move):
        return IllegalMove("puddle", "There is a puddle\x1b there.") if move.end == 14 else None


@pytest.fixture
def press(monkeypatch, capsys):
    def press(game, keys):
        monkeypatch.setattr("sys.stdin", io.StringIO(keys))
        with pytest.raises(EOFError):
            TerminalGame(game, [None, None], Keys(), lambda game: None).run(100)
        return capsys.readouterr().out

    return press


def ludo(hand, *dice):
    rules = tipped_ludo(Puddle())
    return Game(rules, state=rules.setup((hand, (0, 0, 0, 0))), dice=dice)


def test_a_pair_is_shown_a_count_is_picked_and_the_last_needs_no_key(press):
    game = Game(Pairs(), dice=[(1, 3)])
    shown = press(game, "r23")
    assert "Player 1 has rolled 1 and 3. Pick a count:" in shown
    assert "Pick one of 1, 3." in shown
    assert "Player 1 rolls 1 and 3." in shown
    assert ([move.count for move in game.history], game.state.player) == ([3, 1], 1)


def test_a_piece_is_picked_and_then_its_count(press):
    game = ludo((2, 20, 0, 0), 3)
    shown = press(game, "r11\nb\n2\n10\n1")
    assert "Player 1 rolled 3, and has 2 and 10 left to play" in shown
    assert "Player 1 rolled 3, and has 2 left to play" in shown
    assert shown.count("Player 1: Space") == 1
    assert game.state.positions[0] == (7, 30, 0, 0)


def test_undo_goes_back_to_the_last_key_and_keeps_the_roll(press):
    game = Game(Pairs(), dice=[(1, 3)])
    press(game, "r3u1")
    assert [move.count for move in game.history] == [1, 3]


def test_undo_in_the_middle_of_a_roll_takes_back_one_choice(press):
    game = ludo((2, 20, 0, 0), 3)
    press(game, "r11\n2\nu")
    assert (len(game.history), game.state.counts) == (1, (2, 10))


def test_a_house_rule_says_why_a_piece_or_a_count_cannot_be_played(press):
    assert "puddle\\x1b there. Pick one of 2, 3." in press(ludo((13, 20, 22, 0), 1), "r1")
    game = ludo((1, 57, 57, 57), 3)
    play_on(game, 1)
    game = Game(game.rules, state=attrs.evolve(game.state, counts=(2, 10, 11)))
    assert "there. Pick one of 2, 11." in press(game, "10\n")


def test_a_house_rule_says_why_it_left_no_choice(press):
    shown = press(ludo((13, 0, 0, 0), 1), "r")
    assert "Player 1 cannot move. There is a puddle" in shown
    assert "needs a 6" not in shown
    assert "\x1b" not in shown


def test_moves_that_no_count_tells_apart_are_numbered(press):
    game = Game(Toy(), dice=[3])
    press(game, "r2")
    assert game.state.positions == (3, 0)


def test_replay_shows_pairs_and_the_counts_left(cli, monkeypatch):
    game = Game(Pairs(), dice=[(1, 3)])
    monkeypatch.setattr(files, "open_save", lambda file, **_: game)
    game.roll()
    assert "is to play a 1 and 3." in cli("replay", "game.json").stdout
    play_on(game, 1)
    shown = cli("replay", "game.json").stdout
    assert "rolls 1 and 3." in shown
    assert "Player 1 rolled 1 and 3, and has 1 left to play." in shown


def test_the_limit_counts_rolls_and_the_last_is_played_out():
    game = Game(Pairs(), seed=1)
    assert not TerminalGame(game, [random_bot] * 2, Keys(), lambda game: None).run(3)
    assert (len(game.history), game.pending_roll) == (6, None)


def test_a_roll_that_never_ends_is_stopped(monkeypatch):
    class Endless(Pairs):
        def apply(self, state, move):
            return attrs.evolve(state, roll=move.roll, counts=(1,))

    monkeypatch.setattr("boardrace.cli.terminal_game.MOST_MOVES_IN_A_ROLL", 5)
    game = Game(Endless(), seed=1)
    assert not TerminalGame(game, [random_bot] * 2, Keys(), lambda game: None).run(3)
    assert len(game.history) == 5
