"""The keys of Ludo that cannot go together."""

from collections.abc import Iterator

from boardrace.config.report import Conflict
from boardrace.core.errors import Problem
from boardrace.games import dice
from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.options import LudoRules


def clashes(board: LudoBoard, rules: LudoRules) -> Iterator[Problem]:
    if rules.teams and board.seats < 4:
        message = f"teams need four players, and there are {board.seats} seats; add a seat"
        yield Conflict("rules.teams", message, "board.seats")
    if board.finish == "column":
        yield from _column_clashes(board, rules)
    if board.stars and rules.capture_before_home:
        yield _excludes("board.stars", "stars", "rules.capture_before_home")
    if rules.capture_before_home and len(board.safe_squares) == board.arm:
        message = "capture_before_home needs a capture, but safe_squares covers the whole track"
        yield Conflict("rules.capture_before_home", message, "board.safe_squares")
    for key in ("entry_by_sum", "doubles_use_bottoms"):
        if getattr(rules, key) and not rules.split_dice:
            yield _needs(f"rules.{key}", key, "rules.split_dice", "true")
    if rules.split_dice and rules.six_counts_when_all_out:
        yield _excludes("rules.split_dice", "split_dice", "rules.six_counts_when_all_out")
    if rules.entry_capture == "when_full" and not rules.square_limit:
        yield _needs(
            "rules.entry_capture", 'entry_capture = "when_full"', "rules.square_limit", "2"
        )
    if rules.square_limit and board.pieces_out > rules.square_limit:
        message = f"pieces_out is {board.pieces_out}, but square_limit is {rules.square_limit}"
        yield Conflict("board.pieces_out", message, "rules.square_limit")
    if rules.pieces_to_win and rules.pieces_to_win > board.pieces:
        message = f"pieces_to_win is {rules.pieces_to_win}, but pieces is only {board.pieces}"
        yield Conflict("rules.pieces_to_win", message, "board.pieces")


def _column_clashes(board: LudoBoard, rules: LudoRules) -> Iterator[Problem]:
    place, setting = "board.finish", 'finish = "column"'
    if rules.square_limit != 1:
        yield _needs(place, setting, "rules.square_limit", "1")
    if rules.overshoot != "stay":
        yield _needs(place, setting, "rules.overshoot", '"stay"')
    if board.pieces > board.home_column:
        message = (
            f"{setting} needs a square for each piece, but pieces is {board.pieces} and "
            f"home_column is {board.home_column}"
        )
        yield Conflict(place, message, "board.pieces", "board.home_column")
    if board.pieces > 1 and not _can_always_move_one(rules):
        message = f"with {setting}, pieces could be left unable to close up; give the die a 1"
        yield Conflict("rules.die", message, "board.pieces", place)
    if board.stars:
        yield _excludes(place, setting, "board.stars")
    for key in ("home_bonus", "extra_roll_on_home", "pieces_to_win"):
        if getattr(rules, key):
            yield _excludes(place, setting, f"rules.{key}")


def _can_always_move_one(rules: LudoRules) -> bool:
    """Whether some roll gives a count of 1, both with a piece in base and with none."""
    thrown = dice.dice_of(rules)
    return all(
        any(1 in thrown.counts_of(roll, all_out) for roll in thrown.die)
        for all_out in (False, True)
    )


def _needs(place: str, setting: str, other: str, value: str) -> Problem:
    return Conflict(place, f"{setting} needs {other.partition('.')[2]} = {value}", other)


def _excludes(place: str, setting: str, other: str) -> Problem:
    message = f"{setting} cannot go with {other.partition('.')[2]}; remove one of them"
    return Conflict(place, message, other)
