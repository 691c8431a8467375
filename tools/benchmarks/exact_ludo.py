"""How far the Ludo bots and `evaluate` are from perfect play, in a game small enough to solve.

The game is two-player Ludo with `pieces = 2` and `three_sixes = "skip"`. Its 2.9 million
positions are solved by value iteration, and the table is kept for the next run.

Each bot plays a perfect opponent, from both seats in turn. At each choice it loses the best
move's chance to win less the chosen move's; a point is a hundredth. The error of `evaluate` is
taken before each roll of those games, for the player who rolls.
"""

import argparse
import math
import os
import random
import statistics
import sys
import time
from pathlib import Path

import attrs
import numpy as np
from numba import njit

import boardrace
from boardrace.bots import bots_for

RULES = boardrace.load({"game": "ludo", "board": {"pieces": 2}, "rules": {"three_sixes": "skip"}})
CACHE = Path(__file__).resolve().parents[2] / ".cache" / "exact_ludo.npy"
SEED = 2026
TOLERANCE = 1e-10

BASE, START, LAST_ON_TRACK, HOME, TRACK = 0, 1, 51, 57, 52
NO_MOVE = (-1, -1)
# A hand is the progress of a player's two pieces. Which piece is which does not matter.
HANDS = np.array([(back, front) for front in range(HOME + 1) for back in range(front + 1)])
ALL_HOME = len(HANDS) - 1
# The table holds the chance that the player to roll wins, by their hand, the other's, and sixes.
SHAPE = (len(HANDS), len(HANDS), 3)


@njit
def hand_number(one, other):
    back, front = min(one, other), max(one, other)
    return front * (front + 1) // 2 + back


@njit
def as_i_count(progress):
    """Where an opponent's piece stands, as my own progress. -1 if it is off the track."""
    if not START <= progress <= LAST_ON_TRACK:
        return -1
    return (progress - START + TRACK // 2) % TRACK + START


@njit
def moved(mine, theirs, piece, roll):
    """Both hands after I move a piece, or `NO_MOVE`. This restates the library's rules."""
    start, stays = HANDS[mine, piece], HANDS[mine, 1 - piece]
    end = START if start == BASE else start + roll
    if (start == BASE and roll != 6) or end > HOME:
        return NO_MOVE
    back, front = HANDS[theirs, 0], HANDS[theirs, 1]
    if back == front and start < as_i_count(back) <= min(end, LAST_ON_TRACK):
        return NO_MOVE
    if end <= LAST_ON_TRACK:
        back = BASE if as_i_count(back) == end else back
        front = BASE if as_i_count(front) == end else front
    return hand_number(end, stays), hand_number(back, front)


@njit
def chance_after(table, mine, theirs, sixes):
    """My chance once I have moved. With no sixes in hand, the turn has passed."""
    if mine == ALL_HOME:
        return 1.0
    return table[mine, theirs, sixes] if sixes else 1.0 - table[theirs, mine, 0]


@njit
def chance_with(table, mine, theirs, sixes, roll):
    """My chance with this roll, played as well as it can be."""
    sixes = sixes + 1 if roll == 6 else 0
    if sixes == 3:
        return chance_after(table, mine, theirs, 0)
    best = -1.0
    for piece in range(2):
        my_next, their_next = moved(mine, theirs, piece, roll)
        if my_next >= 0:
            best = max(best, chance_after(table, my_next, their_next, sixes))
    return best if best >= 0 else chance_after(table, mine, theirs, sixes)


@njit
def sweep(table, order):
    """Bring each position up to date, in place. Returns the largest change."""
    change = 0.0
    for position in order:
        mine, theirs = divmod(position, ALL_HOME)
        below_six = 0.0
        for roll in range(1, 6):
            below_six += chance_with(table, mine, theirs, 0, roll)
        for sixes in (2, 1, 0):
            chance = (below_six + chance_with(table, mine, theirs, sixes, 6)) / 6
            change = max(change, abs(chance - table[mine, theirs, sixes]))
            table[mine, theirs, sixes] = chance
    return change


def solve():
    table = np.full(SHAPE, 0.5)
    table[ALL_HOME], table[:, ALL_HOME] = 1.0, 0.0
    # Only a capture or a pass fails to add progress, so the end of the race goes first.
    progress = HANDS[:ALL_HOME].sum(axis=1)
    order = np.argsort(-np.add.outer(progress, progress), axis=None, kind="stable")
    started, sweeps = time.process_time(), 1
    while (change := sweep(table, order)) > TOLERANCE:
        if sweeps % 10 == 0:
            print(f"Sweep {sweeps}: the largest change is {change:.1e}", flush=True)
        sweeps += 1
    print(f"Solved in {sweeps} sweeps and {time.process_time() - started:.0f} s of CPU")
    return table


def load_table(path):
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        table, unfinished = solve(), path.with_name(f"{path.name}.{os.getpid()}.part")
        with unfinished.open("wb") as file:
            np.save(file, table)
        unfinished.replace(path)
    try:
        table = np.load(path)
    except (OSError, ValueError, EOFError):
        table = None
    if getattr(table, "shape", None) != SHAPE:
        sys.exit(f"{path} is not a table of this game. Delete it, or name another file.")
    return table


def hands_of(state, player):
    return hand_number(*state.positions[player]), hand_number(*state.positions[1 - player])


def exact_chance(table, state, player):
    """The chance that `player` wins from one of the library's states, if both play perfectly."""
    if state.winners:
        return float(player in state.winners)
    chance = float(table[*hands_of(state, state.player), state.sixes])
    return chance if player == state.player else 1 - chance


def move_chances(table, state, moves):
    return [exact_chance(table, RULES.apply(state, move), state.player) for move in moves]


def sampled_states(count, rng):
    while count:
        hands = []
        for _ in range(2):
            # Left to chance, walls and pieces in base would be rare.
            first = rng.randint(BASE, HOME)
            hands.append((first, rng.choice([first, BASE, *rng.choices(range(HOME + 1), k=3)])))
        if (HOME, HOME) in hands:
            continue
        try:
            state = RULES.setup(hands, player=rng.randrange(2))
        except boardrace.SetupError:
            continue  # Two colours on one square.
        yield attrs.evolve(state, sixes=rng.randrange(3))
        count -= 1


def check(table, count):
    """Stop unless the moves here are the library's, and the table solves the library's game."""
    for state in sampled_states(count, random.Random(SEED)):
        player, expected = state.player, 0.0
        for roll in range(1, 7):
            moves = RULES.legal_moves(state, roll)
            expected += max(move_chances(table, state, moves)) / 6
            if roll == 6 and state.sixes == 2:
                continue
            played = [RULES.apply(state, move) for move in moves if move.piece is not None]
            restated = {moved(*hands_of(state, player), piece, roll) for piece in range(2)}
            if restated - {NO_MOVE} != {hands_of(after, player) for after in played}:
                sys.exit(f"The moves for a {roll} are not the library's at {state}.")
        if not abs(expected - exact_chance(table, state, player)) < 10 * TOLERANCE:
            sys.exit(f"The table does not fit the library's rules at {state}.")


def play(table, bot, number):
    """One game: the chance that the bot gave away, and each error of `evaluate`."""
    dice, rng = random.Random(f"dice {SEED} {number}"), random.Random(f"bot {SEED} {number}")
    state, seat, lost, errors = RULES.start(2), number % 2, 0.0, []
    while not state.winners:
        player = state.player
        errors.append(abs(RULES.evaluate(state, player) - exact_chance(table, state, player)))
        moves = RULES.legal_moves(state, dice.randint(1, 6))
        move = moves[0]
        if len(moves) > 1:
            chances = move_chances(table, state, moves)
            move = moves[chances.index(max(chances))]
            if player == seat:
                move = bot(RULES, state, moves, rng)
                lost += max(chances) - chances[moves.index(move)]
        state = RULES.apply(state, move)
    return lost, errors


def measure(table, bot, games):
    """Points lost a game, half the width of their 95% interval, and the mean error."""
    played = [play(table, bot, number) for number in range(games)]
    points = [100 * lost for lost, _ in played]
    margin = 1.96 * statistics.stdev(points) / math.sqrt(games)
    error = statistics.fmean(error for _, errors in played for error in errors)
    return statistics.fmean(points), margin, error


def main():
    bots = bots_for(RULES)
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("bots", nargs="*", help="by default, all but the slow monte-carlo")
    parser.add_argument("--games", type=int, default=2000, help="for each bot (default: 2000)")
    parser.add_argument(
        "--table",
        type=Path,
        default=CACHE,
        metavar="FILE",
        help="where the table is kept; it is built if missing (default: .cache/exact_ludo.npy)",
    )
    options = parser.parse_args()
    if unknown := [name for name in options.bots if name not in bots]:
        parser.error(f"there is no bot {unknown[0]}; choose from {', '.join(bots)}")
    if options.games < 2 or options.games % 2:
        parser.error("--games must be even and at least 2, so that both seats count alike")

    table, samples = load_table(options.table), 10_000
    check(table, samples)
    print(f"The moves and the table agree with the library on {samples:,} sampled positions")
    print(f"The first player wins {exact_chance(table, RULES.start(2), 0):.6f}")
    for name in options.bots or [name for name in bots if name != "monte-carlo"]:
        points, margin, error = measure(table, bots[name], options.games)
        print(
            f"{name}: loses {points:.2f} points a game over {options.games:,} games "
            f"(95%: {points - margin:.2f} to {points + margin:.2f}); "
            f"evaluate is off by {error:.4f} in them",
            flush=True,
        )


if __name__ == "__main__":
    main()
