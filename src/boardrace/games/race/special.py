"""The special squares of a race, which have four more keys than those of Snakes and Ladders."""

from collections.abc import Mapping
from typing import Any, ClassVar

import attrs

from boardrace.config.options import option
from boardrace.config.special import SpecialMap, SpecialSquare, effects_of
from boardrace.config.values import Choice, Maybe
from boardrace.core.errors import ConfigError
from boardrace.games.race.cells import OneCell, cells_in, in_order
from boardrace.render.icons import ICONS


@attrs.frozen(kw_only=True)
class RaceSquare(SpecialSquare):
    """One entry of a race's `[board.special]`.

    Attributes:
        go_to (int | str | None):

    Raises:
        ConfigError: A value is out of range, two effects clash, or an answer has no question.

    Examples:
        >>> rules = boardrace.load({"game": "race", "special": {7: {"safe": True}}})
        >>> rules.config.board.special[7] == RaceSquare(safe=True)
        True
    """

    go_to: Any = option(
        None,
        "The cell to which a piece that lands here is sent. 0 takes it off the board, and so "
        'does "start", unless a cell has that name.',
        Maybe(OneCell()),
    )
    move_again: bool = option(
        False, "Whether a piece that lands here goes as far again, the way that it was going."
    )
    safe: bool = option(False, "Whether a piece that stands here cannot be captured.")
    trap: bool = option(
        False,
        "Whether a piece that stands here can leave only while another is here too. A player "
        "who has no other piece to move gets no turn.",
    )
    icon: str | None = option(None, "A picture to show on the square.", Maybe(Choice(tuple(ICONS))))

    key_aliases: ClassVar[Mapping[str, str]] = {**SpecialSquare.key_aliases, "picture": "icon"}

    def __attrs_post_init__(self) -> None:
        SpecialSquare.__attrs_post_init__(self)
        others = [key for key in effects_of(self) if key in ("go_to", "move")]
        if self.question:
            others.append("question")
        holding = [key for key in ("move_again", "trap") if getattr(self, key)]
        if holding and (clash := [*holding, *others][:2])[1:]:
            raise ConfigError(f"it has {clash[0]} and {clash[1]}; a square can have only one")


def leads_on(square: RaceSquare) -> bool:
    """Whether a piece that lands here goes somewhere else."""
    return square.go_to is not None or square.move is not None or square.move_again


SPECIAL = SpecialMap(RaceSquare, cells_in, in_order)
