"""The Game of the Goose, under the Dutch rules that Groote, Wiedijk and Zantema analysed."""

from collections import Counter
from itertools import product

from boardrace import IllegalMove
from boardrace.events import Bounced, Sent, WalkedBack
from boardrace.plugins import Plugin
from boardrace.race import Board, Dice, Overshoot, Race, RaceConfig, Route, Rule, Squares

GEESE = (5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59)
TRAPS = {31: "Well", 52: "Prison"}
SPECIAL = {
    6: {"label": "Bridge", "go_to": 12},
    19: {"label": "Inn", "miss_turns": 1},
    42: {"label": "Maze", "go_to": 30},
    58: {"label": "Death", "go_to": 0},
}
SPIRAL = """
     1  2  3  4  5  6  7  8  9
    28 29 30 31 32 33 34 35 10
    27 48 49 50 51 52 53 36 11
    26 47 60 61 62 63 54 37 12
    25 46 59 58 57 56 55 38 13
    24 45 44 43 42 41 40 39 14
    23 22 21 20 19 18 17 16 15
"""
BOARD = Board(SPIRAL, Route(map(str, range(1, 64)), home=[63]), numbered=True)
PAIRS = Counter(tuple(sorted(pair)) for pair in product(range(1, 7), repeat=2))


class FlyingStart(Rule):
    """From the start, a 3 and a 6 go to 26, and a 4 and a 5 go to 53."""

    def steer(self, rules, route, move):
        end = {(3, 6): 26, (4, 5): 53}.get(move.roll)
        return move.stopping_at(0).then(Sent, end) if move.start == 0 and end else move


class Geese(Rule):
    """On a goose, move as far again, in the direction that you were going."""

    def steer(self, rules, route, move):
        while move.end in GEESE:
            if isinstance(move.legs[-1], Bounced | WalkedBack):
                move = move.walking(route.paths(move.end, -move.count)[0], WalkedBack)
                continue
            move = move.walking(path := route.paths(move.end, move.count)[0])
            if too_far := move.count - len(path):
                move = move.walking(route.paths(route.finish, -too_far)[0], Bounced)
        return move

    def marks(self, rules):
        return dict.fromkeys(GEESE, "Goose")


class Traps(Rule):
    """In the well or the prison, you can move only while another token is there too.
    If nobody can ever move again, the game is a draw.
    """

    def forbid(self, rules, state, move):
        if is_trapped(move.start, state.positions):
            return IllegalMove("trapped", "Another token must come to the rescue.")
        return None

    def follow(self, rules, outcome):
        tokens = in_the_race(outcome.positions, outcome.state)
        if all(is_trapped(at, tokens) for at in tokens):
            outcome.draw()

    def marks(self, rules):
        return TRAPS


def in_the_race(positions, state):
    return [at for player, at in enumerate(positions) if player not in state.resigned]


def is_trapped(at, positions):
    return at in TRAPS and positions.count(at) == 1


class NoSharing(Rule):
    """If you would end on another token, even at the start, stay where you are. Only the well and
    the prison have room for more.
    """

    def forbid(self, rules, state, move):
        has_room = move.end in TRAPS or move.end == move.start
        if not has_room and move.end in in_the_race(state.positions, state):
            return IllegalMove("square_full", "That square is taken.")
        return None


class Goose(Race):
    game, called = "goose", "The Game of the Goose"

    def __init__(self, config=None):
        dice = Dice(PAIRS, words="two dice, and add them up")
        rules = [
            FlyingStart(),
            Overshoot("bounce"),
            Geese(),
            Squares(SPECIAL),
            Traps(),
            NoSharing(),
        ]
        super().__init__(
            config or RaceConfig(), BOARD, dice, rules, players=range(2, 7), tokens=True
        )


plugin = Plugin(name="goose", config=RaceConfig, ruleset=Goose)
