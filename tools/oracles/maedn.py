"""Whole games of `ludo-german` beside OpenSpiel's `maedn`. No difference is allowed."""

from importlib.metadata import version
from itertools import cycle

import pyspiel

from tools.oracles.comparison import Disagreement, sorted_hands

ROLLS = 200_000
CONFIG = {"extends": "ludo-german", "board": {"pieces_out": 0}, "rules": {"play_on": False}}
WRONG = {"must": ["enter"]}
PASS = 0


def engine():
    return f"open_spiel {version('open_spiel')}"


def turned(cells, seat):
    for _ in range(seat):
        cells = [(column, 10 - row) for row, column in cells]
    return cells


# Rows and columns of OpenSpiel's printed board, in the order in which each seat walks them.
QUARTER = [(4, 0), (4, 1), (4, 2), (4, 3), (4, 4), (3, 4), (2, 4), (1, 4), (0, 4), (0, 5)]
TRACK = [cell for seat in range(4) for cell in turned(QUARTER, seat)]
COLUMN = [(5, 1), (5, 2), (5, 3), (5, 4)]
ROUTES = [turned(TRACK + COLUMN, seat) for seat in range(4)]


def their_positions(theirs, seats):
    rows = str(theirs).splitlines()
    hands = []
    for player, seat in enumerate(seats):
        marks = [rows[row][2 * column] for row, column in ROUTES[seat]]
        out = [progress for progress, mark in enumerate(marks, 1) if mark == str(player + 1)]
        hands.append((0,) * (4 - len(out)) + tuple(out))
    return tuple(hands)


def action_of(move):
    return PASS if move.piece is None else move.start + 1


def compare(rules, rolls, rng, tally):
    tables = cycle((2, 3, 4))
    while tally.compared["rolls"] < rolls:
        play(rules, next(tables), rng, tally)
        tally.compared["games"] += 1


def play(rules, players, rng, tally):
    state = rules.start(players)
    theirs = pyspiel.load_game("maedn", {"players": players}).new_initial_state()

    def require_same(what, ours, other):
        if ours != other:
            raise Disagreement(what, state, roll, ours, other)

    while not state.is_over:
        roll = rng.randint(1, 6)
        tally.compared["rolls"] += 1
        theirs.apply_action(roll - 1)
        require_same("Whose turn it is", state.player, theirs.current_player())
        moves = rules.legal_moves(state, roll)
        require_same("The legal moves", set(map(action_of, moves)), set(theirs.legal_actions()))
        move = rng.choice(moves)
        after = rules.apply(state, move)
        theirs.apply_action(action_of(move))
        require_same(
            f"The positions after {move}",
            sorted_hands(after.positions),
            their_positions(theirs, state.seats),
        )
        require_same("Whether the game is over", after.is_over, theirs.is_terminal())
        winners = tuple(player for player, score in enumerate(theirs.returns()) if score > 0)
        require_same("The winner", after.winners, winners)
        state = after
