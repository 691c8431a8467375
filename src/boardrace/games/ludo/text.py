"""A Ludo board for a terminal. `B3` is piece 3 of player B; `B+` is a stack."""

from collections import defaultdict
from collections.abc import Callable

from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.geometry import LudoGeometry
from boardrace.games.ludo.state import LudoState
from boardrace.render.points import Point
from boardrace.render.terminal import letter


def draw(config: LudoConfig, state: LudoState, paint: Callable[[str, int], str]) -> str:
    board, geometry = config.board, LudoGeometry(config)
    cells = _cells(config, geometry, state, paint)
    if board.seats == 4:
        grid = [["  "] * round(geometry.width + 0.49) for _ in range(round(geometry.height + 0.49))]
        for (x, y), cell in cells.items():
            grid[int(y)][int(x)] = cell
        lines = [" ".join(row).rstrip() for row in grid]
    else:  # Arms at other angles do not fit a grid, so each is laid flat, above the next.
        lines = []
        for seat in range(board.seats):
            track, column = (
                " ".join(cells[geometry.point(seat, progress)] for progress in steps)
                for steps in (range(1, board.arm + 1), range(board.track, board.home + 1))
            )
            lines.append(f"{track}   column {column}")
    for player, (seat, hand) in enumerate(zip(state.seats, state.positions, strict=True)):
        places = ({0: "base", board.home: "home"}.get(at, str(at)) for at in hand)
        pieces = "  ".join(f"{piece}:{place:<4}" for piece, place in enumerate(places, 1))
        lines.append(f"{paint(letter(player), seat)}  {pieces}".rstrip())
    return "\n".join(lines)


def _cells(
    config: LudoConfig, geometry: LudoGeometry, state: LudoState, paint: Callable[[str, int], str]
) -> dict[Point, str]:
    board, cells = config.board, {}
    for seat in range(board.seats):
        for offset in range(board.arm):
            mark = " *" if offset in board.safe_squares else " ." if offset else " o"
            cells[geometry.point(seat, offset + 1)] = mark if offset else paint(mark, seat)
        for progress in range(board.track, board.home + 1):
            mark = " #" if progress == board.home else " :"
            cells[geometry.point(seat, progress)] = paint(mark, seat)
    stacks = defaultdict(list)
    for player, (seat, hand) in enumerate(zip(state.seats, state.positions, strict=True)):
        for piece, progress in enumerate(hand):
            stacks[geometry.point(seat, progress, piece)].append((player, piece))
    for point, stack in stacks.items():
        (first, piece), (last, _) = stack[0], stack[-1]
        second = str(piece + 1) if len(stack) == 1 else "+" if first == last else letter(last)
        cells[point] = paint(letter(first), state.seats[first]) + paint(second, state.seats[last])
    return cells
