"""What a turn waits for."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeAlias

import attrs

from boardrace.core.die import Die, Roll, plain_roll, ticket_bounds
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import Asked
from boardrace.core.json_values import Json
from boardrace.languages.sentences import say
from boardrace.languages.text import brief

RIGHT, WRONG = "right", "wrong"
A_CARD = say("Take a question card.")
"""What a square asks until a `Game` has drawn a card for it."""

Options: TypeAlias = Iterable[Roll] | Mapping[Any, int | Fraction]
"""The answers to a question, all as likely; or each with its weight."""


@attrs.frozen(kw_only=True)
class Question:
    """What a rule or a square has asked, as `state.question` gives it. `Game.answer` answers it.

    Attributes:
        rule: The name of the rule that asks. It is empty for a square's own question.
        player: Who must answer, which need not be the mover.
        text: Its words.
        options: The answers that can be given.
        weights: How likely each is when no person gives one, as whole numbers.
        data: The rule's own JSON, for your program.
        piece: The mover's piece whose move led to it, if one did.
        square: Where that piece then stood, or else 0.
        is_on_the_way: Whether that move is unfinished, because the answer may lead the piece on.
        card: Its place in `config.questions`, if a `Game` drew it from the bank. Any choices are
            then the `options`, and their `weights` are equal, so as to give nothing away.

    Examples:
        >>> rules = boardrace.load({"squares": 30, "special": {4: {"question": "7 x 8?"}}})
        >>> question = rules.apply(rules.start(), rules.legal_moves(rules.start(), 4)[0]).question
        >>> question.player, question.text, question.options
        (0, '7 x 8?', ('right', 'wrong'))
    """

    rule: str
    player: int
    text: str
    options: tuple[Roll, ...]
    weights: tuple[int, ...]
    data: Json = None
    piece: int | None = None
    square: int = 0
    is_on_the_way: bool = False
    card: int | None = None


def question_in(state: object) -> Question | None:
    """A ruleset by hand may have no `question`, or may mean something else by it."""
    question = getattr(state, "question", None)
    return question if isinstance(question, Question) else None


def no_such_answer(answer: object, options: Iterable[Roll], player: int) -> IllegalMove:
    sentence = say(
        "{answer} is not one of the answers, which are {options}.",
        answer=brief(answer),
        options=brief(list(options))[1:-1],
    )
    return IllegalMove("bad_roll", sentence, player=player, rolls=tuple(options))


def die_of(question: Question) -> Die:
    return _die(question.options, question.weights)


@lru_cache(maxsize=256)
def _die(options: tuple[Roll, ...], weights: tuple[int, ...]) -> Die:
    return Die(dict(zip(options, weights, strict=True)))


def weights_of(die: Die) -> tuple[int, ...]:
    return tuple(upper - lower for lower, upper in pairwise((0, *ticket_bounds(die))))


def asking(player: int, square: int, text: str, options: Options, data: object) -> Asked:
    """The event by which a rule asks, from what it gave."""
    if not isinstance(text, str):
        raise SetupError(f"A question is a text, not {brief(text)}.")
    if isinstance(options, str | set | frozenset) or not isinstance(options, Iterable):
        raise SetupError(f'The options must be a list, as in ["yes", "no"], not {brief(options)}.')
    if not (given := options if isinstance(options, Mapping) else list(options)):
        raise SetupError("A question needs at least one option.")
    for option in (option for option in given if plain_roll(option) is None):
        raise SetupError(f"An option is a text or a whole number, not {brief(option)}.")
    die = Die(given)
    for option in (option for option in given if option not in die):
        raise SetupError(f"The option {brief(option)} needs a weight above 0.")
    return Asked(player, square, text, options=tuple(die), weights=weights_of(die), data=data)


def event_of(question: Question) -> Asked:
    return Asked(
        question.player,
        question.square,
        question.text,
        options=question.options,
        weights=question.weights,
        rule=question.rule,
        data=question.data,
    )
