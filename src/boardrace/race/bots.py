"""Bots for any race. They know a game only by asking it."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache

import attrs

from boardrace.core.abilities import restated_as
from boardrace.core.move import Move
from boardrace.core.ruleset import require_moves
from boardrace.engine.state import RaceState, pieces_of
from boardrace.race.bare import AnyRace

_SWEEPS = 60
_PARTS = 2**20
_MOST_WEIGHED = 2000


@restated_as("greedy")
def greedy(rules: AnyRace, state: RaceState, moves: Sequence[Move], rng: random.Random) -> Move:
    """Take the move that gains the most at once, in its own progress and in captures."""
    require_moves(moves)
    return max(moves, key=lambda move: _lead(rules, rules.apply(state, move), state.player))


def expert(rules: AnyRace, state: RaceState, moves: Sequence[Move], rng: random.Random) -> Move:
    """As `greedy`, but it also weighs what the opponents could capture next.

    If a move leaves counts to play, it is judged by the best move that can follow it.
    """
    require_moves(moves)
    player = state.player

    def worth(after: RaceState, depth: int) -> float:
        if after.roll is not None and not after.asked and depth:
            following = rules.legal_moves(after, after.roll)
            return max(worth(rules.apply(after, move), depth - 1) for move in following)
        is_exposed = after.player != player and not after.is_over
        return _lead(rules, after, player) - (_danger(rules, after, player) if is_exposed else 0.0)

    return max(moves, key=lambda move: worth(rules.apply(state, move), 1))


def _lead(rules: AnyRace, state: RaceState, player: int) -> float:
    """How many rolls the player's side is ahead of the average opponent."""
    if state.winners:
        return math.inf if player in state.winners else -math.inf
    side = (player, *rules.partners(state, player))
    behind: list[float] = [
        sum(rolls_to_go(rules, _seat(state, owner))[at] for at in pieces_of(hand)) + missed
        for owner, (hand, missed) in enumerate(
            zip(state.positions, state.missed_turns, strict=True)
        )
    ]
    theirs = [rolls for owner, rolls in enumerate(behind) if owner not in (*side, *state.resigned)]
    in_hand = (len(state.counts) or 1) if state.player == player else 0
    return (
        sum(theirs) / (len(theirs) or 1) * len(side) - sum(behind[each] for each in side) + in_hand
    )


def _danger(rules: AnyRace, state: RaceState, player: int) -> float:
    """The rolls that the player can expect to lose to captures before their next turn."""
    to_go, hand = rolls_to_go(rules, _seat(state, player)), pieces_of(state.positions[player])
    friends, danger = (player, *rules.partners(state, player), *state.ranking, *state.resigned), 0.0
    for rival in (each for each in range(len(state.positions)) if each not in friends):
        theirs = attrs.evolve(state, player=rival, sixes=0, roll=None, counts=(), questions=())
        for roll, chance in rules.die(theirs).items():
            moves: Sequence[Move] = rules.legal_moves(theirs, roll)
            if roll in rules.dice.kept:
                moves = [m for p in range(rules.pieces) for m in rules.moves_of(theirs, roll, p)]
            victims = (
                [piece for who, piece in rules.captures(theirs, m) if who == player] for m in moves
            )
            losses = (sum(to_go[0] - to_go[hand[piece]] for piece in each) for each in victims)
            danger += float(chance) * max(losses, default=0.0)
    return danger


def _seat(state: RaceState, player: int) -> int:
    return state.seats[player] if state.seats else 0


@lru_cache(maxsize=32)
def rolls_to_go(rules: AnyRace, seat: int) -> dict[int, float]:
    """About how many rolls a piece needs from each position, with the board to itself."""
    route, dice = rules.board.routes[seat], rules.dice
    counts = [
        (roll, n, float(chance)) for roll, chance in dice.die.items() for n in dice.counts_of(roll)
    ]
    stride = sum(abs(count) * chance for _, count, chance in counts)
    to_go = {at: 0 if at in route.home else abs(route.finish - at) / stride for at in route.places}
    # A large board keeps that first guess.
    places = sorted(route.places - route.home, reverse=True) if len(to_go) <= _MOST_WEIGHED else []
    ends = {
        at: [
            ([m.end or 0 for m in rules.lone_moves(at, roll, count, seat) if not m.against], chance)
            for roll, count, chance in counts
        ]
        for at in places
    }
    # With other pieces to play it, a roll that this one cannot use is not wholly lost.
    wasted = 1 / rules.pieces
    for _ in range(_SWEEPS):
        for at, steps in ends.items():
            moving = [
                (1 + min(map(to_go.__getitem__, each)), chance) for each, chance in steps if each
            ]
            if share := sum(chance for _, chance in moving):
                waiting = wasted * (sum(chance for _, chance in steps) - share)
                to_go[at] = (sum(rolls * chance for rolls, chance in moving) + waiting) / share
    # Sums of these are exact in any order, so every Python and the kernel break a tie alike.
    return {at: round(rolls * _PARTS) / _PARTS for at, rolls in to_go.items()}
