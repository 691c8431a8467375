"""The `[board]` of Ludo."""

from collections.abc import Iterator, Mapping
from typing import Literal

import attrs

from boardrace.config.options import make_canonical, option
from boardrace.config.report import Conflict
from boardrace.config.special import SpecialMap, SpecialSquare
from boardrace.config.values import Maybe, Several, Whole
from boardrace.core.errors import ConfigError, Problem
from boardrace.core.frozen_map import FrozenMap

_OFFSETS = Several(Whole(), as_set=True)
_ARM_KEYS = ("board.home_column", "board.track_per_seat")


@attrs.frozen(kw_only=True)
class LudoBoard:
    """The `[board]` of Ludo.

    A piece's *progress* is 0 in its base and 1 on its start square. It runs round the track, up
    the `column`, and ends at `home`.

    Raises:
        ConfigError: A value is out of range.

    Examples:
        >>> board = LudoBoard(seats=6, pieces=2)
        >>> board.track, board.home
        (78, 83)
    """

    seats: int = option(4, "How many arms the board has, one for each player.", Whole(3, 8))
    home_column: int = option(
        5,
        "How many squares lead from the track to each home.",
        Whole(1, 20),
    )
    pieces: int = option(4, "How many pieces each player has.", Whole(1, 8))
    safe_squares: tuple[int, ...] = option(
        (),
        "Where pieces are safe from capture, such as [0, 8].\n\n"
        "They are counted in steps from every start square, so that example makes each start "
        "square safe, and the square 8 steps after it.",
        _OFFSETS,
    )
    track_per_seat: int | None = option(
        None,
        "The steps from one start square to the next. If not set, twice home_column plus three.",
        Maybe(Whole(4, 50)),
    )
    skipped_squares: int = option(
        1,
        "How many track squares, just before its start square, a piece never visits.\n\n"
        "With 0, it makes a full lap before it turns into its home column.",
        Whole(0, 49),
    )
    finish: Literal["home", "column"] = option(
        "home",
        'With "home", pieces end in the middle. With "column", each ends on its own square of the '
        "home column.",
    )
    pieces_out: int = option(
        0,
        "How many of each player's pieces begin on the start square.",
        Whole(0, 8),
    )
    stars: tuple[int, ...] = option(
        (),
        "Squares from which a piece jumps to the next star, or home from the last.\n\n"
        "They are counted in steps from every start square, as in [4, 11]. The piece lands on "
        "both stars, and stays on the first if it may not land on the second. The end of its move "
        "is the last star on which it landed, even if it was then sent back.",
        _OFFSETS,
    )
    special: Mapping[int, SpecialSquare] = option(
        FrozenMap(),
        "The squares that show or do something, counted in steps from every start square.\n\n"
        "So each arm has the square, and every piece meets it on each arm. A go_to counts from "
        "the same start square as the square that has it, but go_to = 0 is the base.",
        SpecialMap(),
    )

    def __attrs_post_init__(self) -> None:
        make_canonical(self, "board.")
        if problems := list(self._problems()):
            raise ConfigError(problems)

    @property
    def arm(self) -> int:
        """The track squares from one seat's start square to the next: 13 as standard."""
        return self.track_per_seat or 2 * self.home_column + 3

    @property
    def track(self) -> int:
        """The squares of the shared track: 52 as standard."""
        return self.seats * self.arm

    @property
    def column(self) -> range:
        """Each progress in a home column: 52 to 56 as standard."""
        return range(self.home - self.home_column, self.home)

    @property
    def home(self) -> int:
        """The progress after the column: 57 as standard. With `finish = "column"` it is unused."""
        return self.track - self.skipped_squares + self.home_column + 1

    def track_square(self, seat: int, progress: int) -> int | None:
        """The square of the shared track, from 0, where this piece stands. `None` if off it.

        A piece that must go round again has progress `-k` when it is `k` before its start square.
        """
        track = self.track
        if progress == 0 or not -self.skipped_squares <= progress <= track - self.skipped_squares:
            return None
        return (self.arm * seat + progress - (progress > 0)) % track

    def is_safe(self, square: int) -> bool:
        """Whether this square of the shared track is one of the safe squares."""
        return square % self.arm in self.safe_squares

    def _problems(self) -> Iterator[Problem]:
        last = self.arm - 1
        if outside := [offset for offset in self.safe_squares if not 0 <= offset <= last]:
            message = (
                f"{outside[0]} is not an offset from 0 to {last}; offsets count from every "
                "seat's start square, which is 0, so the usual stars are [0, 8]"
            )
            yield Conflict("board.safe_squares", message, *_ARM_KEYS)
        if outside := [offset for offset in self.stars if not 1 <= offset <= last]:
            message = (
                f"{outside[0]} is not an offset from 1 to {last}; offsets count from every "
                "seat's start square, which cannot be a star"
            )
            yield Conflict("board.stars", message, *_ARM_KEYS)
        if self.skipped_squares > last:
            message = (
                f"{self.skipped_squares} would skip the start square before a player's own; with "
                f"track_per_seat = {self.arm}, the most is {last}"
            )
            yield Conflict("board.skipped_squares", message, *_ARM_KEYS)
        if self.pieces_out > self.pieces:
            message = f"pieces_out is {self.pieces_out}, but pieces is only {self.pieces}"
            yield Conflict("board.pieces_out", message, "board.pieces")
