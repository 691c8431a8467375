"""Where a bank's questions are asked, and what each answer does."""

import pytest

import boardrace
from boardrace import ConfigError, Game
from boardrace.analysis import analyze
from boardrace.race import Board, Dice, Race, RaceConfig, Route, Squares
from boardrace.race.rules.square_effects import all_squares
from tests.support import EVERY_PRESET

BANK = [["7 x 8?", "56"]]


def with_bank(**keys):
    return boardrace.load({"questions": BANK, **keys})


def test_every_snake_and_ladder_asks_unless_it_has_a_question_of_its_own():
    rules = with_bank(ladders={3: 22, 5: 8}, snakes={17: 4}, special={5: {"question": "Why?"}})
    assert (rules.squares.draws, rules.squares.questions[5]) == ({3, 17}, "Why?")
    assert "take a question card. If you are right, climb the ladder." in rules.rule_sheet()


def test_squares_that_are_marked_are_the_only_ones_that_ask():
    assert with_bank(special={7: {"question": True}}).squares.draws == {7}


def test_without_jumps_one_square_in_four_asks_and_moves_a_piece_on():
    squares = with_bank(squares=24, special={13: {"miss_turns": 1}}).squares
    assert squares.draws == {3, 7, 12, 15, 19}  # Saves depend on these. 11 would lead onto 13.
    assert (squares.rest(3, "right"), squares.rest(3, "wrong")) == (5, 3)


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_every_preset_takes_a_bank_and_treats_its_seats_alike(preset):
    rules = with_bank(extends=preset)
    draws = [squares.draws for squares in all_squares(rules)]
    assert draws[0]
    assert all(each == draws[0] for each in draws)
    game, asked = Game(rules, seed=2), 0
    for _ in range(1000):
        game.roll()
        game.play(game.legal_moves[0])
        asked += game.state.asked
        if asked == 2 or game.state.is_over:
            break
    assert asked


def test_a_long_board_spreads_its_questions_out():
    assert len(with_bank(squares=30_000).squares.draws) == 4999


@pytest.mark.parametrize("game", ["snakes-and-ladders", "ludo", "race"])
@pytest.mark.parametrize(
    ("keys", "right", "wrong"),
    [
        ({"if_right": 2, "if_wrong": -2}, (2, 1, 0), (-2, 1, 0)),
        ({"right": {"move": -1}, "wrong": "miss a turn"}, (-1, 1, 0), (0, 1, 1)),
        ({"if_right": "roll again", "if_wrong": {"move": 1}}, (0, 0, 0), (1, 1, 0)),
    ],
)
def test_each_answer_has_its_own_effect(game, keys, right, wrong):
    rules = with_bank(game=game, special={6: {"question": True, **keys}})
    (at,) = [at for at in all_squares(rules)[0].draws if at < 10]
    hands = [[start] + [0] * (rules.pieces - 1) for start in (at - 2, 0)]
    state = rules.setup([hand[0] if game.startswith("snakes") else hand for hand in hands])
    asked = rules.apply(state, rules.legal_moves(state, 2)[0])
    for answer, expected in (("right", right), ("wrong", wrong)):
        after = rules.apply(asked, rules.legal_moves(asked, answer)[0])
        assert (after.pieces(0)[0] - at, after.player, after.missed_turns[0]) == expected


def test_both_effects_are_told_and_shown():
    special = {
        3: {"question": True, "if_wrong": -2},
        7: {"question": True, "right": 2, "wrong": -2},
    }
    rules = with_bank(squares=30, ladders={3: 16}, special=special)
    sheet, text = rules.rule_sheet(), rules.to_text(rules.start())
    assert "If you are right, climb the ladder. If you are wrong, go back 2 squares." in sheet
    assert "If you are right, go forward 2 squares. If you are wrong, go back 2 squares." in sheet
    assert "3?^16/-2" in text
    assert "7?+2/-2" in text
    assert [rules.to_svg().count(f'data-sign="{sign}"') for sign in ("tick", "cross")] == [1, 2]
    cells = rules.geometry.cells
    assert {link.end.name for link in cells.links(cells.named(7))} == {5, 8, 9}


def test_the_odds_count_both_effects():
    special = {1: {"question": True, "if_right": 2, "if_wrong": {"go_to": 0}}}
    rules = with_bank(
        squares=3, die=[1], extra_roll_on=[], special=special, right_answer_percent=20
    )
    assert analyze(rules).expected_turns == pytest.approx(5)


@pytest.mark.parametrize(
    ("square", "message"),
    [
        ({"if_right": 2}, "it has if_right but no question"),
        ({"question": True, "answer": "x"}, "remove answer"),
        ({"question": True, "move": 2, "if_wrong": -2}, "put move under if_right or if_wrong"),
        ({"question": True, "if_wrong": {"label": "x"}}, "it can have only go_to, move"),
        ({"question": True, "if_wrong": -9}, "if_wrong: move = -9 must not lead past"),
        ({"question": True, "if_right": 1}, "a right answer takes the ladder on 3"),
    ],
)
def test_an_effect_that_cannot_be_is_refused(square, message):
    with pytest.raises(ConfigError, match=message):
        with_bank(ladders={3: 22}, special={3: square})


def test_a_square_needs_a_bank_and_a_bank_needs_a_square():
    with pytest.raises(ConfigError, match="special.3: there is no bank"):
        boardrace.load({"special": {3: {"question": True}}})
    with pytest.raises(ConfigError, match="no square is free to ask them"):
        with_bank(squares=3, die=2, extra_roll_on=[])


def test_a_plugin_draws_from_a_bank_too():
    def race(bank, special):
        board = Board("a b c d", Route("a b c d"))
        return Race(RaceConfig(questions=bank), board, Dice(2), [Squares(special)])

    game = Game(race(BANK, {2: {"question": True}}), dice=[2])
    game.roll()
    assert game.play(game.legal_moves[0])[-1].question == "7 x 8?"
    with pytest.raises(ConfigError, match="no square of this game draws"):
        race(BANK, {})
    with pytest.raises(ConfigError, match="needs a bank"):
        race([], {2: {"question": True}})
