"""The `[board]` of a race."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

import attrs

from boardrace.config.cells import MOST_CELLS, Cell
from boardrace.config.options import option
from boardrace.config.special import SpecialMap, SpecialSquare
from boardrace.config.values import Maybe, Whole
from boardrace.core.frozen_map import FrozenMap
from boardrace.games.keys import MOST_PIECES
from boardrace.games.race.maps import CellToCell, MapRows, Ways
from boardrace.games.written.jumps import JumpMap

SPECIAL = SpecialMap(by_name=True)

Shape: TypeAlias = Literal["serpentine", "spiral", "loop", "line"]


@attrs.frozen(kw_only=True)
class BoardKeys:
    """`RaceBoard` adds the check that these fit together, which takes their course."""

    squares: int = option(
        40, "How many squares the board has, if it has no map.", Whole(2, MOST_CELLS)
    )
    shape: Shape = option(
        "serpentine", "How those squares are laid out.\n\nThey are numbered from the bottom left."
    )
    columns: int | None = option(
        None,
        "How many squares wide that shape is.\n\nIf it is not set, a width is chosen.",
        Maybe(Whole(1, MOST_CELLS)),
    )
    map: tuple[str, ...] = option(
        (),
        "The board, drawn in rows: a name for each cell, and `.` for a gap. Repeat a name to make "
        "one large cell.",
        MapRows(),
    )
    routes: tuple[str, ...] = option(
        (),
        'The cells that pieces follow, such as "a1-a4 m1 m2": one route for all, or one for each '
        "seat.\n\n"
        "If there is none, pieces follow the cells' numbers. On a numbered board that all follow, "
        "a position is the number of the square. On any other, positions count the route's cells "
        "from 1, then each fork's cells, and then the finish if it is off the board.",
        Ways(),
    )
    forks: tuple[str, ...] = option(
        (),
        "Side ways, each from the cell where it leaves a route to the cell where it rejoins it, "
        "or to `home`.",
        Ways(),
    )
    step_back: Mapping[Cell, Cell] = option(
        FrozenMap(),
        "Where a step backward from a cell leads, if not to the cell before.\n\n"
        "Every route that passes such a cell must also have the cell to which it leads.",
        CellToCell(),
    )
    home_squares: int | None = option(
        None,
        "How many of a route's last cells are home. With 0, a piece finishes by stepping off the "
        "end.\n\n"
        "If it is not set, it is 1 when all players follow one route over numbered squares, or "
        "when the route ends on a cell named `home`. Otherwise it is 0.",
        Maybe(Whole(0, MOST_PIECES)),
    )
    lap: int | None = option(
        None,
        "How many squares a lap has, for capture_before_home.\n\n"
        "They are counted from the first square that a route shares with another. If it is not "
        "set, a lap ends on the last square that it shares.",
        Maybe(Whole(2, MOST_CELLS)),
    )
    ladders: Mapping[int, int] = option(
        FrozenMap(), "Each ladder's foot and top, which must be numbered cells.", JumpMap()
    )
    snakes: Mapping[int, int] = option(
        FrozenMap(), "Likewise, each snake's head and tail.", JumpMap()
    )
    special: Mapping[Cell, SpecialSquare] = option(
        FrozenMap(),
        'The cells that show or do something. One key may name several, as in "a4 b4".',
        SPECIAL,
    )
    pieces: int = option(1, "How many pieces each player has.", Whole(1, MOST_PIECES))
    pieces_out: int = option(
        0, "How many of each player's pieces begin on their first cell.", Whole(0, MOST_PIECES)
    )
    drawn_as: Literal["squares", "points"] = option(
        "squares", 'Whether cells are drawn as "squares", or as "points" joined by lines.'
    )
