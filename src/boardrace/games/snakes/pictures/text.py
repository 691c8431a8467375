"""A Snakes and Ladders board for a terminal."""

from collections.abc import Callable

from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.state import SnakesState
from boardrace.languages.sentences import joined, say, translate
from boardrace.render.special import signs
from boardrace.render.terminal import letter

_WIDEST, _TALLEST = 15, 25
_LOOK_AHEAD = 12


def draw(
    config: SnakesConfig, state: SnakesState, paint: Callable[[str, int], str], language: str | None
) -> str:
    board, geometry = config.board, SnakesGeometry(config)

    def jump(square: int) -> str:
        if square in board.ladders:
            return f"^{board.ladders[square]}"
        return f"v{board.snakes[square]}" if square in board.snakes else ""

    def sign(square: int) -> str:
        return (
            signs.of(board.special[square], jump(square))
            if square in board.special
            else jump(square)
        )

    tokens = [(player, paint(letter(player), player), at) for player, _, at in state.tokens]
    if geometry.width > _WIDEST or geometry.height > _TALLEST:
        lines = []
        for player, token, square in tokens:
            if player in state.resigned:
                lines.append(translate(say("{token} has left", token=token), language))
                continue
            near = range(square + 1, square + _LOOK_AHEAD + 1)
            ahead = " ".join(f"{other}{sign(other)}" for other in near if sign(other))
            place = say(
                "{token} on {square} of {last}", token=token, square=square, last=board.squares
            )
            lines.append(f"{translate(place, language)}  {ahead}".rstrip())
        return "\n".join(lines)

    used = [sign(square) for square in range(1, board.squares + 1)]
    room = max(4, *map(len, used))
    rows = [[" " * (3 + room)] * int(geometry.width) for _ in range(int(geometry.height) - 1)]
    for square in range(1, board.squares + 1):
        here = [token for _, token, at in tokens if at == square]
        shown = here if len(here) <= 4 else [*here[:3], "+"]
        mark = "".join(shown) + " " * (room - len(shown)) if here else sign(square).ljust(room)
        x, y = geometry.square(square)
        rows[int(y)][int(x)] = f"{square:>3}{mark}"
    places = (_place(token, at, player in state.resigned) for player, token, at in tokens)
    summary, (jumps,) = (
        translate(joined(places, ", "), language),
        signs.key("^v", language, signs.JUMPS),
    )
    lines = [*("|".join(row).rstrip() for row in rows), f"{summary}   {jumps}"]
    return "\n".join([*lines, *signs.key(used, language)])


def _place(token: str, square: int, has_left: bool) -> str:
    if has_left:
        # Translators: {token} is a player's letter, under the board in a terminal.
        return say("{token} has left", token=token)
    if square:
        return say("{token} on {square}", token=token, square=square)
    return say("{token} off", token=token)
