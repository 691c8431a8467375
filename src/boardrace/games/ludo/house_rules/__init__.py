"""The house rules that Ludo's own keys stand for."""

from collections.abc import Iterator

from boardrace.engine.house_rule import HouseRule
from boardrace.games.ludo.house_rules.barring import (
    BlocksBar,
    BlocksPart,
    EnterFullStart,
    ProtectedSquaresBar,
    SquareLimit,
)
from boardrace.games.ludo.house_rules.duties import DUTIES
from boardrace.games.ludo.house_rules.following import (
    CaptureBeforeHome,
    CaptureReward,
    EntryTries,
    HomeReward,
    LastToBase,
    LeaderToBase,
    StarJump,
)
from boardrace.games.ludo.tables import Tables


def house_rules_of(tables: Tables) -> Iterator[HouseRule]:
    """In the order in which they are asked."""
    board, rules = tables.config.board, tables.config.rules
    if rules.blocks in ("wall", "safe", "barrier"):
        yield BlocksBar(tables, rules.blocks)
    if rules.safe_landing == "barred":
        yield ProtectedSquaresBar(tables)
    if rules.square_limit:
        yield SquareLimit(tables, rules.square_limit)
    if board.stars:
        yield StarJump(tables)
    for duty in rules.must:
        yield DUTIES[duty](tables)
    if rules.entry_tries > 1:
        yield EntryTries(tables, rules.entry_tries)
    if rules.three_sixes == "last_to_base":
        yield LastToBase(board.column)
    if rules.three_sixes == "leader_to_base":
        yield LeaderToBase(tables)

    yield from tables.config.house_rules

    # These come last, so that they see what any other rule has done.
    if rules.extra_roll_on_capture or rules.capture_bonus:
        yield CaptureReward(rules.extra_roll_on_capture, rules.capture_bonus)
    if rules.extra_roll_on_home or rules.home_bonus:
        yield HomeReward(board.home, rules.extra_roll_on_home, rules.home_bonus)
    if rules.capture_before_home:
        yield CaptureBeforeHome()
    if rules.entry_capture == "when_full":
        yield EnterFullStart(tables)
    if not rules.blocks_move_together:
        yield BlocksPart(tables)
