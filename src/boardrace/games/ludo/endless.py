"""Refusing a Ludo config under which a game could go on for ever, and saying why."""

from typing import Any

from boardrace.core.dead_ends import goes_in_circles, stranded_positions
from boardrace.core.errors import ConfigError, Problem
from boardrace.core.ruleset import Ruleset
from boardrace.games import common
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.routes import destination
from boardrace.games.ludo.seating import player_counts


def refuse_endless(ruleset: Ruleset[Any, Any], config: LudoConfig) -> None:
    if problem := _problem(ruleset, config):
        raise ConfigError([problem])


def _problem(ruleset: Ruleset[Any, Any], config: LudoConfig) -> Problem | None:
    board, rules = config.board, config.rules
    die = common.die_from(rules.die)
    stranded = stranded_positions(
        board.home,
        lambda progress, roll: destination(config, progress, roll) or progress,
        die,
        rules.extra_roll_on,
        rules.three_sixes,
        alone=board.pieces == 1,
    )
    undone = common.undoes_every_turn(die, rules.extra_roll_on, rules.three_sixes)
    if undone and (stranded or board.pieces > 1):
        return common.EVERY_TURN_UNDONE
    if stranded:
        bounce = ', or set overshoot = "bounce"' if rules.overshoot == "stay" else ""
        return Problem(
            "rules.die",
            f"a piece at {stranded[-1]} can never finish: no rolls of this die lead to exactly "
            f"{board.home}; give the die a 1{bounce}",
        )
    # A deadlock needs a ring of blocks, each within the smallest roll of the next.
    can_block = rules.blocks != "none" and len(board.safe_squares) < board.arm
    if can_block and board.seats * (board.pieces // 2) * min(die) >= board.track:
        return Problem(
            "rules.die",
            f"with no roll below {min(die)}, blocks could bar each other all round the track; "
            'give the die a smaller face, use fewer pieces, or set blocks = "none"',
        )
    if len(die) == 1 and any(goes_in_circles(ruleset, count) for count in player_counts(config)):
        return Problem(
            "rules.die", "pieces would capture each other for ever; add a face to the die"
        )
    return None
