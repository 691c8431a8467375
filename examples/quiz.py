"""The library inside another game: a times-table quiz, where a right answer earns the roll."""

import random

import boardrace
from boardrace.events import NextTurn
from boardrace.plugins import Turns

RULES = boardrace.load(
    {"squares": 30, "ladders": {3: 14, 11: 22}, "snakes": {17: 4, 27: 12}, "overshoot": "win"}
)


def quiz(names, ask=input, tell=print, rng=None):
    rng = rng or random.Random()
    state = RULES.start(len(names))
    while not state.is_over:
        name, a, b = names[state.player], rng.randint(2, 12), rng.randint(2, 12)
        if ask(f"{name}, what is {a} x {b}? ").strip() != str(a * b):
            tell(f"It is {a * b}. No roll for {name}.")
            state = Turns().end_turn(state)
            continue
        (move,) = RULES.legal_moves(state, rng.randint(1, 6))
        events = RULES.events(state, move)
        tell(" ".join(event.describe(names) for event in events if not isinstance(event, NextTurn)))
        state = RULES.apply(state, move)
    return names[state.winners[0]]


if __name__ == "__main__":
    try:
        quiz(["Red", "Green"])
    except (EOFError, KeyboardInterrupt):
        print()
