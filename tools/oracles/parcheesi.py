"""The positions in which a roll of `parcheesi` can end, beside Racket's `games/parcheesi`."""

import json
import subprocess
from pathlib import Path

from tools.oracles.comparison import Disagreement, sorted_hands

ROLLS = 10_000
CONFIG = {"extends": "parcheesi"}
WRONG = {"blocks_move_together": True}

BASE, HOME = 0, 72
UNPLAYED = "a count goes unplayed when the one piece tried would re-form a block"


def engine():
    command = ["racket", "-e", "(display (version))"]
    return f"Racket {subprocess.check_output(command, text=True)}"


def frozen(positions):
    return tuple(map(tuple, positions))


def ask(racket, state, roll, third_doubles):
    question = {
        "positions": state.positions,
        "player": state.player,
        "roll": roll,
        "third_doubles": third_doubles,
    }
    print(json.dumps(question), file=racket.stdin, flush=True)
    answer = racket.stdout.readline()
    if not answer:
        raise RuntimeError(f"Racket stopped without answering {question}.")
    return json.loads(answer)


def explore(rules, state, roll):
    """The states in which the roll can end, and the legal moves at each point on the way."""
    ends, on_the_way, waiting, seen = [], {}, [state], {state}
    while waiting:
        current = waiting.pop()
        moves = rules.legal_moves(current, roll)
        on_the_way[current.positions, current.counts] = moves
        for move in moves:
            after = rules.apply(current, move)
            if after not in seen:
                seen.add(after)
                (ends if after.is_over or rules.needs_roll(after) else waiting).append(after)
    return ends, on_the_way


def reforms_block(at_roll, before, after):
    """Whether the piece that moved joins one that it stood with at the roll, on another square."""
    [piece] = [piece for piece in range(4) if before[piece] != after[piece]]
    return at_roll[piece] != BASE and any(
        at_roll[other] == at_roll[piece] and after[other] == after[piece] != HOME
        for other in range(4)
        if other != piece
    )


def count_unplayed(state, on_the_way, end):
    """Whether Racket stops where we go on, having tried only pieces that would re-form a block."""
    positions, player = frozen(end["positions"]), state.player
    moves = on_the_way.get((positions, tuple(end["left"])), ())
    tried = dict(end["tried"])
    return bool(moves) and all(
        move.piece is not None
        and move.start != BASE
        and move.count in tried
        and reforms_block(state.positions[player], positions[player], tried[move.count][player])
        for move in moves
    )


def compare(rules, rolls, rng, tally):
    tally.explained[UNPLAYED] = 0
    command = ["racket", str(Path(__file__).with_suffix(".rkt"))]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as racket:
        while tally.compared["rolls"] < rolls:
            play(racket, rules, rng, tally)
            tally.compared["games"] += 1


def play(racket, rules, rng, tally):
    state, doubles = rules.start(4), 0
    while not state.is_over:
        roll = tuple(sorted((rng.randint(1, 6), rng.randint(1, 6))))
        tally.compared["rolls"] += 1
        doubles = doubles + 1 if roll[0] == roll[1] else 0
        ends, on_the_way = explore(rules, state, roll)
        if doubles == 3:
            compare_penalty(racket, state, roll, ends, tally)
            doubles = 0
        else:
            compare_ends(racket, state, roll, ends, on_the_way, tally)
        state = rng.choice(ends)


def compare_penalty(racket, state, roll, ends, tally):
    tally.compared["third doubles"] += 1
    # Of two leaders on one square, either may go back.
    ours = [sorted_hands(end.positions) for end in ends]
    theirs = [sorted_hands(ask(racket, state, roll, third_doubles=True))]
    if ours != theirs:
        raise Disagreement("The penalty for third doubles", state, roll, ours, theirs)


def compare_ends(racket, state, roll, ends, on_the_way, tally):
    ours = {end.positions for end in ends}
    tally.compared["endings"] += len(ours)
    theirs = ask(racket, state, roll, third_doubles=False)
    if only_ours := ours - {frozen(end["positions"]) for end in theirs}:
        raise Disagreement("An ending that only we allow", state, roll, min(only_ours), "refused")
    only_theirs = [end for end in theirs if frozen(end["positions"]) not in ours]
    for end in only_theirs:
        if not count_unplayed(state, on_the_way, end):
            raise Disagreement("An ending that only Racket allows", state, roll, "refused", end)
    if only_theirs:
        tally.explained[UNPLAYED] += 1
