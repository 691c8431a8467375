"""A house rule that no option covers, made by wrapping Ludo: captures are compulsory."""

import boardrace
from boardrace.events import Captured
from boardrace.plugins import require_legal


class MustCapture:
    def __init__(self, ludo):
        self.ludo = ludo
        self.start, self.setup, self.die = ludo.start, ludo.setup, ludo.die

    def legal_moves(self, state, roll):
        moves = self.ludo.legal_moves(state, roll)
        return tuple(move for move in moves if self.captures(state, move)) or moves

    def apply(self, state, move):
        return self.ludo.apply(state, require_legal(self, state, move))

    def events(self, state, move):
        return self.ludo.events(state, require_legal(self, state, move))

    def captures(self, state, move):
        return any(isinstance(event, Captured) for event in self.ludo.events(state, move))


if __name__ == "__main__":
    ludo = boardrace.load("ludo")
    for name, rules in [("Standard", ludo), ("Must capture", MustCapture(ludo))]:
        result = boardrace.simulate(rules, players=2, games=30, seed=1, compiled=False)
        print(f"{name}: {result.mean_length:.0f} rolls a game")
