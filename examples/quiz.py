"""A times-table quiz on special squares: a right answer climbs, and a wrong one slides."""

import boardrace
from boardrace.events import Asked, NextTurn

# Each square's sum, and what the answer decides there besides a snake or a ladder.
SUMS = {
    3: (7, 8, {}),
    6: (6, 9, {"roll_again": True}),
    9: (4, 7, {"miss_turns": 1}),
    11: (9, 9, {}),
    15: (8, 6, {"move": 3}),
    17: (7, 7, {}),
    21: (12, 6, {"move": -2}),
    27: (11, 12, {}),
}
RULES = boardrace.load(
    {
        "squares": 30,
        "ladders": {3: 14, 11: 22},
        "snakes": {17: 4, 27: 12},
        "special": {
            square: {"question": f"What is {a} x {b}?", "answer": a * b, **effect}
            for square, (a, b, effect) in SUMS.items()
        },
        "overshoot": "win",
    }
)


def quiz(names, ask=input, tell=print, seed=None):
    game, answer = boardrace.Game(RULES, len(names), seed=seed), None
    while not game.state.is_over:
        game.roll(answer)  # With no answer to give, this throws the die.
        answer = None
        for event in game.play(game.legal_moves[0]):
            if isinstance(event, Asked):
                right = RULES.config.board.special[event.square].answer
                reply = ask(f"{event.describe(names)} ")
                answer = "right" if reply.strip() == right else "wrong"
            elif not isinstance(event, NextTurn):
                tell(event.describe(names))
    return names[game.state.winners[0]]


if __name__ == "__main__":
    try:
        quiz(["Red", "Green"])
    except (EOFError, KeyboardInterrupt):
        print()
