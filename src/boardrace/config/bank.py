"""A bank of questions, as a config lists it. `bank_sheet.py` reads one from a spreadsheet."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import attrs

from boardrace.config.bank_header import role_of
from boardrace.config.report import nearest
from boardrace.config.trust import is_trusted
from boardrace.config.values import Several, Text, Unreadable, entries, items
from boardrace.core.errors import ConfigError
from boardrace.languages.text import brief, either

KEY = "questions"
MOST_CARDS = 2_000
MOST_CHOICES = 8
TOO_MANY = f"the bank is past the limit of {MOST_CARDS:,} questions; split it into several"
LETTERS = tuple(ascii_uppercase[:MOST_CHOICES])

_WORDS, _CHOICE = Text(1000), Text(300)
_EXAMPLE = '{ question = "7 x 8?", answer = "56", choices = ["54", "56"] }'


@attrs.frozen
class Card:
    """One question of a bank, as `rules.config.questions` lists them.

    Attributes:
        question: Its words.
        answer: The right answer. If there are choices, it is one of them. It is empty in a game
            that was opened from a save for spectators.
        choices: What a player picks from. With none, the player answers aloud.

    Raises:
        ConfigError: A text is empty or too long, or the answer is not among the choices.

    Examples:
        >>> rules = boardrace.load({"questions": [{"question": "7 x 8?", "answer": 56}]})
        >>> rules.config.questions
        (Card(question='7 x 8?', answer='56', choices=()),)
    """

    question: str
    answer: str
    choices: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        try:
            question, answer = _WORDS.read(self.question), _WORDS.read(self.answer)
            choices = tuple(dict.fromkeys(filter(None, Several(_CHOICE).read(self.choices))))
        except Unreadable as error:
            raise ConfigError(str(error)) from None
        if fault := _fault(question, answer, choices):
            raise ConfigError(fault)
        object.__setattr__(self, "question", question)
        object.__setattr__(self, "answer", answer)
        object.__setattr__(self, "choices", choices if choices[1:] else ())


def _fault(question: str, answer: str, choices: Sequence[str]) -> str | None:
    if not question:
        return "the question is missing; give it, or remove the answer"
    if len(choices) > MOST_CHOICES:
        return f"{len(choices):,} choices are past the limit of {MOST_CHOICES}"
    if not answer:  # A save for spectators has none.
        return None if is_trusted() else f"{brief(question)} has no answer; give it one"
    if choices and answer not in choices:
        return f"the answer {brief(answer)} is not {either(map(brief, choices))}; give its words"
    return None


class Bank:
    """Reads `questions`. By now the loader has put a file's questions in place of its name."""

    def read(self, value: object) -> tuple[Card, ...]:
        if (parts := () if value is None else items(value)) is None:
            raise Unreadable(
                f"expected a list of questions, each as in {_EXAMPLE}, not {brief(value)}. "
                "To name a file of them, use boardrace.load"
            )
        if len(parts) > MOST_CARDS:
            raise Unreadable(TOO_MANY)
        cards, faults = [], []
        for number, part in enumerate(parts, 1):
            try:
                cards.append(_card(part))
            except (Unreadable, ConfigError) as error:
                faults.append(f"item {number}: {error}")
        if faults:
            raise Unreadable(". Also, ".join(faults[:10]))
        return tuple(cards)

    def schema(self) -> dict[str, Any]:
        words = {**_WORDS.schema(), "type": ["string", "integer"]}
        choices = {"type": "array", "items": {**words, "maxLength": _CHOICE.longest}}
        card = {
            "type": "object",
            "properties": {"question": words, "answer": words, "choices": choices},
            "required": ["question", "answer"],
        }
        cards = {"type": "array", "items": card, "maxItems": MOST_CARDS}
        return {"anyOf": [cards, {"type": "string"}]}


def _card(part: object) -> Card:
    if isinstance(part, Card):
        return part
    if (pair := items(part)) is not None and len(pair) == 2:
        return Card(*pair)
    if (pairs := entries(part)) is None:
        raise Unreadable(f"expected a question such as {_EXAMPLE}, not {brief(part)}")
    given: dict[str, Any] = {}
    for key, value in pairs:
        if (field := _field_of(key)) in given:
            raise Unreadable(f"{brief(key)} says what another key does; keep one of them")
        if field:
            given[field] = value
    answer = _WORDS.read("" if given.get("answer") is None else given["answer"])
    if isinstance(given.get("choices"), str):
        raise Unreadable(f"choices must be a list, as in {_EXAMPLE}")
    choices = Several(_CHOICE).read(given.get("choices"))
    if wrong := Several(_CHOICE).read(given.get("wrong")):
        choices = (answer, *wrong, *choices)
    elif answer not in choices and answer.upper() in LETTERS[: len(choices)]:
        answer = choices[LETTERS.index(answer.upper())]
    return Card(given.get("question", ""), answer, choices)


def _field_of(key: object) -> str | None:
    """`None` for a key that the bank has for some other purpose, such as a topic."""
    fields = {"question": "question", "front": "question", "wrong": "wrong", "choice": "choices"}
    fields |= dict.fromkeys(("right", "answer", "back"), "answer")
    role = role_of(key) if isinstance(key, str) else None
    near = None if role else nearest(key, ("question", "answer", "choices"))
    if near and not str(key).casefold().startswith(near):  # A question_id is no slip.
        raise Unreadable(f"{brief(key)} is unknown; the nearest key is {near!r}")
    if role and role.place is not None:
        raise Unreadable(f"{brief(key)} seems to be a choice; list them all under choices")
    return fields[role.name] if role else None


def questions_option() -> tuple[Card, ...]:
    doc = (
        "A bank of questions for the squares to draw from: the name of a file beside this one, or "
        f"a list such as [{_EXAMPLE}]."
    )
    # A game is often looked up by its config, and hashing a whole bank would slow that down.
    return attrs.field(default=(), hash=False, metadata={"doc": doc, "reader": Bank()})


def bank_in(config: object) -> tuple[Card, ...]:
    """A plugin's config may have no `questions`, or have given that name to a key of its own."""
    cards = getattr(config, KEY, ())
    return cards if type(cards) is tuple and cards and type(cards[0]) is Card else ()


def as_data(card: Card) -> dict[str, object]:
    choices = {"choices": list(card.choices)} if card.choices else {}
    return {"question": card.question, "answer": card.answer, **choices}
