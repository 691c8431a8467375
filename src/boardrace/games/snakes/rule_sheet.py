"""The rules of one Snakes and Ladders config, in sentences to read out."""

from collections.abc import Iterator, Mapping

from boardrace.core.text import either, one_line
from boardrace.games import rule_sheet as words
from boardrace.games.common import die_from
from boardrace.games.rule_sheet import counted
from boardrace.games.snakes.config import SnakesBoard, SnakesConfig
from boardrace.games.snakes.special import effects_of
from boardrace.games.snakes.track import RIGHT, Track

_THIRD_SIX = {
    "undo": "Go back to where you were before the first of the three.",
    "restart": "Take your token off the board, and start again.",
}
_OVERSHOOT = {
    "bounce": "You must land on it exactly. If you roll too much, go up to it and count the rest "
    "backwards. The square where you stop counts as usual.",
    "stay": "You must land on it exactly. If you roll too much, stay where you are.",
    "win": "You do not need the exact number.",
}


def rule_sheet(config: SnakesConfig) -> str:
    track = Track(config)
    paragraphs = [
        _setting_up(config),
        _moving(config),
        _jumps(config.board),
        _special_squares(config.board, track),
        _landing(config, track),
        _sixes(config),
        _winning(config),
        *words.house_rules(config.house_rules),
    ]
    questions = [_question(config.board, track, square) for square in track.questions]
    return words.sheet(config.name or "Snakes and Ladders", paragraphs, questions)


def _setting_up(config: SnakesConfig) -> Iterator[str]:
    board = config.board
    yield f"Up to {config.rules.max_players} can play."
    yield "Each player has one token, which starts off the board."
    rows = "one row" if board.columns >= board.squares else f"rows of {board.columns}"
    yield f"The board has {counted(board.squares, 'square')}, in {rows}."


def _moving(config: SnakesConfig) -> Iterator[str]:
    rules = config.rules
    yield words.rolling(rules.die)
    yield "Move your token forward that many squares, following the numbers."
    if entry := words.possible(rules.entry_rolls, rules.die):
        yield f"A token that is off the board must wait for {words.any_of(entry)}."
        yield "That roll puts it on square 1."
    if rules.bump:
        yield "If your token comes to rest on other tokens, they go off the board and start again."
        if rules.play_on:
            yield "Tokens on the last square are safe."
    else:
        yield "Tokens can share a square."


def _jumps(board: SnakesBoard) -> Iterator[str]:
    if board.ladders:
        yield "If you land at the foot of a ladder, climb to its top."
        yield _ends("ladder", board.ladders)
    if board.snakes:
        yield "If you land on the head of a snake, slide down to its tail."
        yield _ends("snake", board.snakes)


def _ends(kind: str, jumps: Mapping[int, int]) -> str:
    ends = either((f"{start} to {end}" for start, end in sorted(jumps.items())), "and")
    return f"The {kind} goes from {ends}." if len(jumps) == 1 else f"The {kind}s go from {ends}."


def _special_squares(board: SnakesBoard, track: Track) -> Iterator[str]:
    for square, special in board.special.items():
        if effects_of(special) and square not in track.questions:
            yield f"If you land on square {_named(board, square)}, {_effect(board, square)}."


def _landing(config: SnakesConfig, track: Track) -> Iterator[str]:
    special = config.board.special
    if track.questions:
        yield "If you land on a square with a question, answer it. The questions are listed below."
        if any(at in track.leads_to or effects_of(special[at]) for at in track.questions):
            yield "Your answer decides what happens on that square, so answer before anything else."
        percent = config.rules.right_answer_percent
        yield f"A computer player gets {percent} in every 100 answers right."
    acting = {*track.leads_to, *track.questions, *(at for at in special if effects_of(special[at]))}
    if not acting.isdisjoint(track.leads_to.values()):
        yield "Only the square where your roll ends counts."
        yield "If it takes you to another square, stay there, whatever that square shows."


def _sixes(config: SnakesConfig) -> Iterator[str]:
    rules, special = config.rules, config.board.special
    can_be_stuck = bool(rules.entry_rolls) or rules.overshoot == "stay"
    yield from words.rolling_again(rules, _THIRD_SIX, can_be_stuck)
    if six := words.sixes(rules):
        if rules.bump and rules.three_sixes == "undo":
            yield "Any token that those rolls sent off the board comes back too."
        if any(entry.miss_turns for entry in special.values()):
            yield f"When you have to miss a turn, this turn ends too, even if you rolled {six}."
        if any(entry.roll_again for entry in special.values()):
            yield f"If a square lets you roll again after {six}, you get just one more roll."


def _winning(config: SnakesConfig) -> Iterator[str]:
    yield f"The first player to reach square {config.board.squares} wins."
    if max(die_from(config.rules.die)) > 1:
        yield _OVERSHOOT[config.rules.overshoot]
    if config.rules.play_on and config.rules.max_players > 2:
        yield "The others play on for the next places, until only one is left."


def _question(board: SnakesBoard, track: Track, square: int) -> str:
    line = f"Square {_named(board, square)}: {one_line(track.questions[square])}"
    if not (effect := _effect(board, square)):
        return line
    return f"{line} (If you are {'right' if track.acts(square, RIGHT) else 'wrong'}, {effect}.)"


def answer_key(board: SnakesBoard) -> str:
    lines = [
        one_line(
            f"Square {_named(board, square)}: {special.question or ''} Answer: {special.answer}"
        )
        for square, special in board.special.items()
        if special.answer
    ]
    return "\n".join(["Answer key", "", *lines]) if lines else ""


def _named(board: SnakesBoard, square: int) -> str:
    label = board.special[square].label
    return f"{square} ({one_line(label)})" if label else str(square)


def _effect(board: SnakesBoard, square: int) -> str | None:
    special = board.special[square]
    if square in board.ladders:
        return f"climb the ladder to square {board.ladders[square]}"
    if square in board.snakes:
        return f"slide down the snake to square {board.snakes[square]}"
    if special.go_to == 0 or special.move == -square:
        return "go off the board and start again"
    if special.go_to:
        return f"go {'forward' if special.go_to > square else 'back'} to square {special.go_to}"
    if special.move:
        way = "forward" if special.move > 0 else "back"
        return f"go {way} {counted(abs(special.move), 'square')}"
    if special.miss_turns:
        return f"miss {counted(special.miss_turns, 'turn')}"
    return "roll again" if special.roll_again else None
