"""A Ludo state as a learning agent sees it. The layout is documented, so it is fixed."""

from boardrace.core.die import Roll, total
from boardrace.core.move import Move
from boardrace.core.ruleset import Ruleset
from boardrace.games.ludo import actions
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.counts import counts_of
from boardrace.games.ludo.reach import reach_of
from boardrace.games.ludo.state import LudoState

_OUTLOOK = 6


def observe(
    rules: Ruleset[LudoState, Move],
    config: LudoConfig,
    state: LudoState,
    player: int,
    roll: Roll | None,
) -> list[float]:
    board, players = config.board, len(state.positions)
    is_mover = state.player == player and not state.is_over
    # In the middle of a roll, the state's own die has only that roll.
    rolls = list(rules.die(state if state.roll is None else rules.start(players)))
    largest = max(map(total, rolls))
    seen = [
        0.0 if roll is None else total(roll) / largest,
        float(is_mover),
        state.sixes / 2,
        state.tries / config.rules.entry_tries,
    ]
    moves = rules.legal_moves(state, roll) if is_mover and roll is not None else ()
    outlooks = [0.0] * (_OUTLOOK * actions.how_many(config))
    for move in moves:
        if move.piece is not None:
            at = _OUTLOOK * actions.action_of(config, move)
            outlooks[at : at + _OUTLOOK] = _outlook(rules, config, state, move)
    seen += outlooks
    in_turn = [(player + step) % players for step in range(players)]
    for owner in in_turn:
        seat = (state.seats[owner] - state.seats[player]) % board.seats
        for progress in state.positions[owner]:
            square = board.track_square(seat, progress)
            seen += [
                max(progress, 0) / board.home,
                float(progress == 0),
                float(progress >= board.column.start),
                0.0 if square is None else (square + 1) / board.track,
            ]
    if config.rules.capture_before_home:
        tables = reach_of(config).tables
        seen += [float(not tables.is_lapping(state, owner)) for owner in in_turn]
    if isinstance(rolls[0], tuple):
        seen += [
            die / largest for die in (sorted(roll) if isinstance(roll, tuple | list) else (0, 0))
        ]
    left = _counts_left(config, state, roll)
    actions.require_declared(config, left)
    if counts := actions.possible_counts(config):
        seen += [float(state.earned_roll is not None)]
        seen += [1 - 0.5 ** left.count(count) for count in counts]
    return seen


def _counts_left(config: LudoConfig, state: LudoState, roll: Roll | None) -> tuple[int, ...]:
    """None, if the roll is played whole."""
    if state.counts or roll is None:
        return state.counts
    counts = counts_of(config.rules, roll, 0 not in state.positions[state.player])
    return () if counts == (total(roll),) else counts


def _outlook(
    rules: Ruleset[LudoState, Move], config: LudoConfig, state: LudoState, move: Move
) -> list[float]:
    board, start, after = config.board, move.start or 0, rules.apply(state, move).positions
    end = after[move.player][move.piece or 0]  # A house rule may move it on from `move.end`.
    captures = any(
        was != now and owner != move.player
        for owner, (was, now) in enumerate(zip(state.positions, after, strict=True))
    )
    return [
        1.0,
        max(end, 0) / board.home,
        float(start == 0),
        float(captures),
        float(start < board.column.start <= end),
        float(end == board.home),
    ]
