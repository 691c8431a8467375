"""Any game as text: its board, and whose turn it is."""

from collections.abc import Callable, Iterator, Sequence
from string import ascii_uppercase
from typing import Any, TypeAlias, cast

from boardrace.core.abilities import DrawsSvg
from boardrace.core.die import Roll, spoken
from boardrace.core.events import GameOver, NextTurn, as_option
from boardrace.core.question import RIGHT, WRONG, event_of, question_in
from boardrace.core.ruleset import StateLike
from boardrace.languages.sentences import joined, say, translate
from boardrace.languages.text import name_of, one_line, printable
from boardrace.play.starting import takes
from boardrace.play.steps import offers

Paint: TypeAlias = Callable[[str, int], str]
"""Colours a text for a seat."""


def letter(player: int) -> str:
    """A player's label. Letters keep players apart from the numbers of pieces and squares."""
    return ascii_uppercase[player] if player < len(ascii_uppercase) else str(player + 1)


def whose_letter(player: int, name: str) -> str:
    """Boards have room for a letter only, so this says whose it is."""
    return say("{token} is {player}", token=letter(player), player=name)


def unpainted(text: str, colour: int) -> str:
    return text


def in_language(method: Callable[..., object], language: str | None, *arguments: object) -> str:
    """What a ruleset's method gives. A plugin's may take no language."""
    asked = {"language": language} if language and takes(method, "language") else {}
    return str(method(*arguments, **asked))


def board_text(
    rules: object,
    state: Any,
    paint: Paint = unpainted,
    language: str | None = None,
) -> str:
    if to_text := getattr(rules, "to_text", None):
        return in_language(to_text, language, state, paint)
    return _positions_text(state, paint)


def _positions_text(state: StateLike, paint: Paint = unpainted) -> str:
    return "\n".join(
        f"{paint(letter(player), player)}  {printable(str(position))}"
        for player, position in enumerate(state.positions)
    )


def status(state: StateLike, roll: Roll | None, names: Sequence[str]) -> str:
    """Who is to play or to answer, and with what; or the result."""
    if state.is_over:
        return GameOver(state.ranking, state.winners).sentence(names)
    if question := question_in(state):
        return say("{player} is to answer.", player=names[question.player])
    player, counts = names[state.player], getattr(state, "counts", ())
    if counts and getattr(state, "roll", None) is not None:
        return say("{player} has {counts} left to play.", player=player, counts=spoken(counts))
    turn = NextTurn(state.player).sentence(names)
    if roll is not None:
        turn = say("{player} has rolled {roll}.", player=player, roll=spoken(roll))
    if not counts:
        return turn
    return joined([turn, say("{player} keeps the {steps}.", player=player, steps=spoken(counts))])


def game_text(rules: object, state: StateLike, roll: Roll | None) -> str:
    """The board and what happens next, in the language of the game's look."""
    look = getattr(getattr(rules, "config", None), "look", None)
    language = getattr(look, "language", None)
    lines = (printable(translate(line, language)) for line in _below_the_board(state, roll))
    board = board_text(rules, state) if offers(rules, "to_text", state) else _positions_text(state)
    return "\n".join([board, *lines])


def _below_the_board(state: StateLike, roll: Roll | None) -> Iterator[str]:
    names = [name_of(player) for player in range(len(state.positions))]
    key = joined((whose_letter(player, name) for player, name in enumerate(names)), ", ")
    yield joined([key, "."], "")
    if question := question_in(state):
        is_a_choice = question.card is not None and question.options != (RIGHT, WRONG)
        words = map(one_line, map(str, question.options)) if is_a_choice else None
        options = joined(words or map(as_option, question.options), " / ")
        yield joined([event_of(question).sentence(names), " (", options, ")"], "")
    yield status(state, roll, names)


def game_svg(rules: object, state: StateLike, roll: Roll | None) -> str | None:
    """`None` if the game has no picture. A plugin's `to_svg` may take no options."""
    if not offers(rules, "to_svg", state):
        return None
    to_svg, options = cast("DrawsSvg[StateLike]", rules).to_svg, {"turn": True, "roll": roll}
    return str(to_svg(state, **{key: options[key] for key in options if takes(to_svg, key)}))
