"""Refusing a Ludo config under which a game could go on for ever, and saying why."""

from functools import cache
from itertools import product
from math import gcd
from typing import Any

import attrs

from boardrace.core.dead_ends import gets_stuck, opening_a_save, stranded_positions
from boardrace.core.die import Die, Roll
from boardrace.core.errors import ConfigError, Problem
from boardrace.games import common


def refuse_endless(game: Any) -> None:
    if problem := _problem(game):
        raise ConfigError([problem])


def _problem(game: Any) -> Problem | None:
    board, rules = game.config.board, game.config.rules
    die = game.dice.die
    # Each of two dice can show a 1, so no piece is stranded when they are split.
    stranded = [] if rules.split_dice else _stranded(game, die)
    undone = rules.three_sixes not in ("skip", "allow") and all(r in game.dice.again for r in die)
    if undone and (stranded or board.pieces > 1 or rules.split_dice):
        return common.EVERY_TURN_UNDONE
    # The smallest count that a player is sure to get, whether or not a piece is in base.
    smallest = max(min(game.dice.counts_of(roll, out)[0] for roll in die) for out in (False, True))
    if board.finish == "column" and board.pieces > 1 and smallest > 1:
        return Problem(
            "rules.die",
            'with finish = "column", pieces could be left unable to close up; give the die a 1',
        )
    if stranded:
        bounce = ', or set overshoot = "bounce"' if rules.overshoot == "stay" else ""
        return Problem(
            "rules.die",
            f"a piece at {stranded[-1]} can never finish: no rolls of this die lead to exactly "
            f"{game.course.goal}; give the die a 1{bounce if board.finish == 'home' else ''}",
        )
    # A deadlock needs a ring of obstacles, each within the smallest count of the next.
    if _most_obstacles(game) * smallest >= board.track:
        if rules.square_limit or rules.safe_landing != "share":
            key = "square_limit" if rules.square_limit else "safe_landing"
            return Problem(
                f"rules.{key}",
                f"with this {key}, pieces could bar each other all round the track; use a longer "
                "track, fewer pieces or a die with a smaller face",
            )
        return Problem(
            "rules.die",
            f"with no roll below {smallest}, blocks could bar each other all round the track; "
            'give the die a smaller face, use fewer pieces, or set blocks = "none"',
        )
    return None if opening_a_save.get() else _stalemate(game, die)


def _stalemate(game: Any, die: Die) -> Problem | None:
    """Each piece could finish alone, but in some seats the players keep each other from it."""
    board, rules = game.config.board, game.config.rules
    turn_never_ends = rules.three_sixes == "allow" and all(r in game.dice.again for r in die)
    if rules.capture_before_home and turn_never_ends and not _prey_waits(game):
        return Problem(
            "rules.extra_roll_on",
            "every roll earns another, so a turn never ends, and with capture_before_home a player "
            "could be left with nobody to capture; take a roll out of extra_roll_on",
        )
    if rules.capture_before_home and board.pieces == 1 and _out_of_step(game, die):
        return Problem(
            "rules.capture_before_home",
            "this die can keep two pieces out of step, so that neither can ever capture; give the "
            "die more faces, or turn capture_before_home off",
        )
    if len(die) > 1 and not turn_never_ends:  # Other rolls break up a forced round of moves.
        return None
    starts = [game.start(count) for count in game.players if count > 1]
    if not rules.teams:
        starts += [attrs.evolve(starts[0], seats=(0, seat)) for seat in range(1, board.seats)]
    if any(gets_stuck(game, start) for start in dict.fromkeys(starts)):
        cure = "take a roll out of extra_roll_on" if len(die) > 1 else "add a face to the die"
        return Problem("rules.die", f"pieces could capture or bar each other for ever; {cure}")
    return None


def _prey_waits(game: Any) -> bool:
    """Whether the first player has a piece to capture from the start, and nobody else needs one."""
    board, rules = game.config.board, game.config.rules
    exposed = 1 not in game.course.protected and (board.pieces_out == 1 or rules.blocks == "none")
    return bool(board.pieces_out) and exposed and not (rules.play_on or rules.teams)


def _out_of_step(game: Any, die: Die) -> bool:
    """Whether two players with a piece each could go round for ever, and never capture.

    A player with more pieces can share the rolls among them, and so get into step.
    """
    board, rules = game.config.board, game.config.rules
    steps = {roll: sum(game.dice.counts_of(roll, all_out=True)) for roll in die}
    sixes = {steps[roll] for roll in die if roll in game.dice.again}
    others = {steps[roll] for roll in die if roll not in game.dice.again}
    to_base = bool(sixes) and rules.three_sixes.endswith("_to_base")

    # A piece only ever stands a multiple of `stride` from its start square.
    stride = gcd(board.track, *(n for roll in die for n in game.dice.counts_of(roll, all_out=True)))
    if board.arm % stride:
        return True
    if set(range(0, board.arm, stride)) <= set(board.safe_squares):
        comes_on_again = to_base or rules.safe_landing == "sent_back"
        if rules.entry_capture == "normal" or not comes_on_again:
            return True

    # How far a whole turn can take a piece, and how far any of its moves.
    turns = others | {six + other for six, other in product(sixes, others)}
    if rules.three_sixes == "skip":
        turns |= {first + second for first, second in product(sixes, sixes)}
    elif sixes and rules.three_sixes != "allow":
        turns.add(0)
    if not turns:  # The first never ends, so the other piece waits to be captured.
        return False
    reach, turn = turns | sixes, min(turns)
    # All turns go equally far, but for multiples of `period`. So a round leaves the gap between
    # the pieces as it was, and it must be one that the first or the second player can close.
    period = gcd(board.track, *(other - turn for other in turns))
    closed = {gap % period for far in reach for gap in (far, turn - far)}
    # The gaps are those between the seats, unless one piece can fall a move behind the other.
    all_enter = not any(
        game.lone_moves(0, roll, game.dice.counts_of(roll)[0])[0].against for roll in die
    )
    start_together = board.pieces_out or (all_enter and not (sixes and others))
    held_up = game.course.protected and (rules.safe_landing != "share" or rules.square_limit == 1)
    captured_race_on = rules.play_on or rules.teams
    keep_time = start_together and not held_up and not captured_race_on
    return not closed.issuperset(range(0, period, gcd(period, board.arm) if keep_time else stride))


def _stranded(game: Any, die: Die) -> list[int]:
    """Where a player's last piece could be left with no way to the finish."""
    board, rules, routes = game.config.board, game.config.rules, game.course
    dice, is_steered = game.dice, common.is_steered(game.config)
    # Two large dice fall in a thousand ways, and only a house rule can tell most of them apart.
    alike = {(dice.counts_of(r), dice.counts_of(r, True), r in dice.again): r for r in die}
    rolls: list[Roll] = list(die if is_steered else alike.values())

    @cache
    def step(progress: int, face: int) -> int:
        (count,) = dice.counts_of(rolls[face], all_out=progress > 0)
        end: int = progress + count
        if progress and end < routes.goal and end not in routes.stars and not is_steered:
            return end
        (move,) = game.lone_moves(progress, rolls[face], count)
        return int(min(progress if move.against else move.end, routes.goal))

    sixes = [face for face, roll in enumerate(rolls) if roll in dice.again]
    other_counts = rules.capture_bonus or rules.home_bonus or rules.six_counts_when_all_out
    anywhere = bool(other_counts or board.stars or rules.capture_before_home)
    # A piece that the third six may or may not send to base must be able to finish either way.
    forfeits = (
        ["skip", "restart"] if rules.three_sixes.endswith("_to_base") else [rules.three_sixes]
    )
    alone, faces = board.pieces == 1, range(len(rolls))
    found = [
        stranded_positions(routes.goal, step, faces, sixes, forfeit, alone=alone, anywhere=anywhere)
        for forfeit in forfeits
    ]
    return max(found, key=len)


def _most_obstacles(game: Any) -> int:
    """How many squares of the track could bar a landing at once."""
    board, rules = game.config.board, game.config.rules
    if rules.square_limit:  # Pieces of any colours can fill a square.
        crowded = board.seats * board.pieces // min(rules.square_limit, 2)
    else:
        crowded = board.seats * (board.pieces // 2) if game.course.block_squares else 0
    guarded = len(board.safe_squares) + rules.safe_start if rules.safe_landing != "share" else 0
    return int(min(crowded + board.seats * guarded, board.seats * board.pieces))
