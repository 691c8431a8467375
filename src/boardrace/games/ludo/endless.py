"""Refusing a Ludo config under which a game could go on for ever, and saying why."""

from typing import Any

from boardrace.core.dead_ends import goes_in_circles, stranded_positions
from boardrace.core.die import Die, Roll
from boardrace.core.errors import ConfigError, Problem
from boardrace.core.ruleset import Ruleset
from boardrace.games import common, dice
from boardrace.games.ludo.counts import counts_of
from boardrace.games.ludo.seating import player_counts
from boardrace.games.ludo.tables import Tables


def refuse_endless(ruleset: Ruleset[Any, Any], tables: Tables) -> None:
    if problem := _problem(ruleset, tables):
        raise ConfigError([problem])


def _problem(ruleset: Ruleset[Any, Any], tables: Tables) -> Problem | None:
    board, rules = tables.config.board, tables.config.rules
    die = dice.die_of(rules)
    # Each of two dice can show a 1, so no piece is stranded when they are split.
    stranded = [] if rules.split_dice else _stranded(tables, die)
    undone = rules.three_sixes not in ("skip", "allow") and all(dice.is_six(rules, r) for r in die)
    if undone and (stranded or board.pieces > 1 or rules.split_dice):
        return common.EVERY_TURN_UNDONE
    # The smallest count that a player is sure to get, whether or not a piece is in base.
    smallest = max(min(counts_of(rules, roll, out)[0] for roll in die) for out in (False, True))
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
            f"{tables.routes.goal}; give the die a 1{bounce if board.finish == 'home' else ''}",
        )
    # A deadlock needs a ring of obstacles, each within the smallest count of the next.
    if _most_obstacles(tables) * smallest >= board.track:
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
    counts = player_counts(tables.config)
    if len(die) == 1 and any(goes_in_circles(ruleset, count) for count in counts):
        return Problem(
            "rules.die", "pieces would capture each other for ever; add a face to the die"
        )
    return None


def _stranded(tables: Tables, die: Die) -> list[int]:
    """Where a player's last piece could be left with no way to the finish."""
    board, rules, routes = tables.config.board, tables.config.rules, tables.routes
    rolls: list[Roll] = list(die)

    def step(progress: int, face: int) -> int:
        (count,) = counts_of(rules, rolls[face], all_out=progress > 0)
        return min(routes.destination(progress, count) or progress, routes.goal)

    sixes = [face for face, roll in enumerate(rolls) if dice.is_six(rules, roll)]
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


def _most_obstacles(tables: Tables) -> int:
    """How many squares of the track could bar a landing at once."""
    board, rules = tables.config.board, tables.config.rules
    if rules.square_limit:  # Pieces of any colours can fill a square.
        crowded = board.seats * board.pieces // min(rules.square_limit, 2)
    else:
        crowded = board.seats * (board.pieces // 2) if tables.blocks.squares else 0
    guarded = len(board.safe_squares) + rules.safe_start if rules.safe_landing != "share" else 0
    return min(crowded + board.seats * guarded, board.seats * board.pieces)
