"""Which question of a bank comes next. Like the dice, that is the game's and not the rules'.

The rules know only that a square asks for a card, and that the answer is right or wrong. So the
odds, the bots and the rolls of a seed are the same whatever the bank holds.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

import attrs

from boardrace.config.bank import LETTERS, Card, bank_in
from boardrace.core.errors import SetupError
from boardrace.core.events import Asked, Event
from boardrace.core.numbers import as_whole
from boardrace.core.question import A_CARD, RIGHT, WRONG, Question, event_of, no_such_answer
from boardrace.core.ruleset import wrapped_by
from boardrace.dice.splitmix import side_stream, word
from boardrace.dice.throwers import Seed, fresh_seed
from boardrace.engine.state import RaceState

S = TypeVar("S")
T = TypeVar("T")

KEY_BITS = 32
# Such a choice stays last. These are not in the catalogs, which must not change a seed's game.
_OF_THE_ABOVE = re.compile(
    r"\b(of the above|of these|[al]as anteriores|ci-dessus|oben genannten)\b", re.IGNORECASE
)
_STREAM = -2  # The bots have those from 0.


def cards_of(rules: object) -> tuple[Card, ...]:
    configs = (getattr(each, "config", None) for each in (rules, *wrapped_by(rules)))
    return next(filter(None, map(bank_in, configs)), ())


def key_for(seed: Seed | None) -> int:
    return side_stream(fresh_seed() if seed is None else seed, _STREAM).getrandbits(KEY_BITS)


def shuffled(things: Sequence[T], key: int) -> list[T]:
    """Saves hold the key, so this must not change as `random.shuffle` may."""
    return [things[at] for at in sorted(range(len(things)), key=lambda at: word(key, at))]


def choices_of(card: Card, key: int) -> list[str]:
    """They are sorted first. Many banks list the right one first, and a shuffle can be undone."""
    choices = shuffled(sorted(card.choices), key)
    return sorted(choices, key=lambda choice: bool(_OF_THE_ABOVE.search(choice)))


def printed_choices(card: Card, number: int) -> dict[str, str]:
    """A card's choices by their letters, as its printed copy and the answer key have them."""
    return dict(zip(LETTERS, choices_of(card, word(0, number)), strict=False))


class Deck:
    """A bank, shuffled by a key. When it runs out, it is shuffled again.

    Attributes:
        drawn_at: For each card drawn, how many steps of the game had been taken by then.
    """

    def __init__(self, cards: Sequence[Card], key: int, drawn_at: Sequence[int] = ()) -> None:
        self.cards, self.key, self.drawn_at = cards, key, list(drawn_at)

    def draw_for(self, state: S, steps: int) -> S:
        """`dealt`, for a step that is new. The cards of any undone steps go back on top."""
        del self.drawn_at[bisect_right(self.drawn_at, steps - 1) :]
        if isinstance(state, RaceState) and any(map(_wants_a_card, state.questions)):
            self.drawn_at.append(steps)
        return self.dealt(state, steps)

    def dealt(self, state: S, steps: int) -> S:
        """The state after this many steps, with the card on any square that asks for one."""
        if not isinstance(state, RaceState) or not any(map(_wants_a_card, state.questions)):
            return state
        draw = bisect_right(self.drawn_at, steps) - 1
        questions = (self._put(q, draw) if _wants_a_card(q) else q for q in state.questions)
        return attrs.evolve(state, questions=tuple(questions))

    def mark(self, question: Question, answer: object) -> object:
        """Right or wrong, for one of a card's choices. Any other answer stays as it is."""
        if question.card is None or not (card := self.cards[question.card]).choices:
            return answer
        choice = answer if (number := as_whole(answer)) is None else str(number)
        if not isinstance(choice, str) or choice not in card.choices:
            raise no_such_answer(answer, question.options, question.player)
        if not card.answer:
            raise SetupError("This game is from a save for spectators, which has no answers.")
        return RIGHT if choice == card.answer else WRONG

    def _put(self, question: Question, draw: int) -> Question:
        round_, place = divmod(draw, len(self._numbers))
        number = self._order(round_)[place]
        card = self.cards[number]
        question = attrs.evolve(question, text=card.question, card=number)
        if not (choices := tuple(choices_of(card, word(~self.key, draw)))):
            return question
        return attrs.evolve(question, options=choices, weights=(1,) * len(choices))

    def _order(self, round_: int) -> list[int]:
        """No card comes twice running, not even across a shuffle."""
        if len(self._numbers) < 3:
            return shuffled(self._numbers, self.key)
        order = shuffled(self._numbers, word(self.key, round_))
        if round_ and order[0] == shuffled(self._numbers, word(self.key, round_ - 1))[-1]:
            order[:2] = order[1], order[0]
        return order

    @cached_property
    def _numbers(self) -> list[int]:
        """Where each card is in the bank. One that the bank repeats is still one card."""
        return sorted({card: number for number, card in enumerate(self.cards)}.values())


def _wants_a_card(question: Question) -> bool:
    return question.card is None and not question.rule and question.text == A_CARD


def told_with_card(events: tuple[Event, ...], after: object) -> tuple[Event, ...]:
    """The events that led to a state, once that has been dealt. A question is always the last."""
    question = after.question if isinstance(after, RaceState) else None
    if question and question.card is not None and events and type(events[-1]) is Asked:
        return (*events[:-1], event_of(question))
    return events
