"""What the two built-in rulesets do alike: checking positions, and setting out a picture."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import attrs

from boardrace.core.errors import SetupError
from boardrace.core.text import brief
from boardrace.engine.race import R, Race
from boardrace.engine.setup import (
    check_cleared,
    check_memory,
    check_places,
    check_turn,
    with_places,
)
from boardrace.engine.state import MISSED_TURNS
from boardrace.render.style import Highlight, LastMove, Style, style_of


class BuiltIn(Race[R]):
    _GAME: ClassVar[str]
    _STATE: ClassVar[type]

    @property
    def title(self) -> str:
        """What its picture is headed: the config's `name`, or else the game's."""
        return self.config.name or self._GAME

    def validate(self, state: R) -> None:
        """Check a state that came from elsewhere.

        Raises:
            SetupError: It is not a state of this game.
        """
        if not isinstance(state, self._STATE):
            raise SetupError(f"{brief(state)} is not a {self._GAME} state.")
        self._read_positions(state.positions)
        check_turn(self._turns, self._die, state, waiting=getattr(state, "asked", False))
        for positions in filter(None, (state.positions, state.before_sixes)):
            finished = self._finished(self._read_positions(positions))
            check_places(self._turns, state, finished, bool(self.config.house_rules))
            check_cleared(self._course, state, positions)
        names = {rule.name for rule in self._referee.house_rules} | self._check_own(state)
        check_memory(state, names | {MISSED_TURNS} if self.config.house_rules else names)

    def to_svg(
        self,
        state: R | None = None,
        *,
        names: Sequence[str] = (),
        colours: Sequence[str] = (),
        highlight: Iterable[Highlight] = (),
        last_move: LastMove = None,
        low_ink: bool = False,
    ) -> str:
        """The board as an SVG document, with the pieces of `state`. Jupyter shows it inline.

        Args:
            state: The position. Without one, the board is empty.
            names: The players' names, in order.
            colours: Their colours, such as `"teal"` or `"#cde4f5"`, in place of the config's.
            highlight: Any mix of squares' numbers, `(player, piece)` pairs, and points from
                `geometry`.
            last_move: The events of the move that led to `state`, to draw the way that each piece
                went; or the `Move`, for one straight arrow.
            low_ink: Whether to leave large areas white, for printing.

        Raises:
            SetupError: `state` is not a state of this game, or an option does not fit it.
        """
        if state is not None:
            self.validate(state)
        style = style_of(
            self.title,
            self.config.look,
            self.geometry,
            state,
            seats=self._seats,
            seated=getattr(state, "seats", None),
            names=names,
            colours=colours,
            highlight=highlight,
            last_move=last_move,
            low_ink=low_ink,
        )
        return self._draw(state, style)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _set_up(
        self, start: R, positions: tuple[Any, ...], player: int, ranking: Iterable[int] | None
    ) -> R:
        state = attrs.evolve(start, positions=positions)
        state = with_places(self._turns, state, self._finished(positions), player, ranking)
        self.validate(state)
        return state

    def _finished(self, positions: Sequence[Any]) -> list[int]:
        return [owner for owner, each in enumerate(positions) if self._course.is_done(each)]

    @property
    @abstractmethod
    def geometry(self) -> Any: ...

    @property
    @abstractmethod
    def _seats(self) -> int: ...

    @abstractmethod
    def _read_positions(self, positions: Sequence[Any]) -> tuple[Any, ...]: ...

    @abstractmethod
    def _check_own(self, state: R) -> set[str]:
        """Check what only this game knows, and name what it remembers besides its rules."""

    @abstractmethod
    def _draw(self, state: R | None, style: Style) -> str: ...
