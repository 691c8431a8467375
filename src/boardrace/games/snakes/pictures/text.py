"""A Snakes and Ladders board for a terminal."""

from collections.abc import Callable

from boardrace.config.special import SpecialSquare
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.state import SnakesState
from boardrace.render.terminal import letter

_WIDEST, _TALLEST = 15, 25
_LOOK_AHEAD = 12
_KEY = {
    "+": "forward",
    "-": "back",
    ">": "go to",
    "z": "miss turns",
    "@": "roll again",
    "?": "question",
    "*": "label",
}


def draw(config: SnakesConfig, state: SnakesState, paint: Callable[[str, int], str]) -> str:
    board, geometry = config.board, SnakesGeometry(config)

    def jump(square: int) -> str:
        if square in board.ladders:
            return f"^{board.ladders[square]}"
        return f"v{board.snakes[square]}" if square in board.snakes else ""

    def sign(square: int) -> str:
        if (special := board.special.get(square)) is None:
            return jump(square)
        effect = jump(square) or _effect(special)
        return f"?{effect}" if special.question else effect or ("*" if special.label else "")

    tokens = [(player, paint(letter(player), player), at) for player, _, at in state.tokens]
    if geometry.width > _WIDEST or geometry.height > _TALLEST:
        lines = []
        for player, token, square in tokens:
            if player in state.resigned:
                lines.append(f"{token} has left")
                continue
            near = range(square + 1, square + _LOOK_AHEAD + 1)
            ahead = " ".join(f"{other}{sign(other)}" for other in near if sign(other))
            lines.append(f"{token} on {square} of {board.squares}  {ahead}".rstrip())
        return "\n".join(lines)

    signs = [sign(square) for square in range(1, board.squares + 1)]
    room = max(4, *map(len, signs))
    rows = [[" " * (3 + room)] * int(geometry.width) for _ in range(int(geometry.height) - 1)]
    for square in range(1, board.squares + 1):
        here = [token for _, token, at in tokens if at == square]
        shown = here if len(here) <= 4 else [*here[:3], "+"]
        mark = "".join(shown) + " " * (room - len(shown)) if here else sign(square).ljust(room)
        x, y = geometry.square(square)
        rows[int(y)][int(x)] = f"{square:>3}{mark}"
    summary = ", ".join(
        f"{token} {'has left' if player in state.resigned else f'on {at}' if at else 'off'}"
        for player, token, at in tokens
    )
    lines = [*("|".join(row).rstrip() for row in rows), f"{summary}   (^ ladder, v snake)"]
    used = set("".join(signs))
    if key := [f"{symbol} {meaning}" for symbol, meaning in _KEY.items() if symbol in used]:
        lines.append(f"({', '.join(key)})")
    return "\n".join(lines)


def _effect(special: SpecialSquare) -> str:
    if special.go_to is not None:
        return f">{special.go_to}"
    if special.move is not None:
        return f"{special.move:+}"
    if special.miss_turns:
        return f"z{special.miss_turns}"
    return "@" if special.roll_again else ""
