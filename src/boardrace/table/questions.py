"""What it takes to put a question to a player. The terminal asks in the same way."""

from collections.abc import Sequence
from typing import cast

import attrs

import boardrace
from boardrace.events import Answered, Asked, Event
from boardrace.languages import say
from boardrace.race import Card, Question, Race, RaceState, Squares


def question_in(state: object) -> Question | None:
    """A ruleset by hand may have no `question`, or may mean something else by it."""
    question = getattr(state, "question", None)
    return question if isinstance(question, Question) else None


def next_to_act(state: boardrace.StateLike) -> int:
    """Whoever is asked, or else the mover."""
    question = question_in(state)
    return question.player if question else state.player


def as_event(question: Question) -> Asked:
    return Asked(question.player, question.square, question.text)


def card_in(rules: object, state: RaceState) -> Card | None:
    """The card from the bank that is being asked, if one is."""
    question = question_in(state)
    if question is None or question.card is None:
        return None
    return cast("Card", cast("Race", rules).config.questions[question.card])


def has_choices(rules: object, state: RaceState) -> bool:
    """Whether the game marks the answer itself."""
    card = card_in(rules, state)
    return bool(card and card.choices)


def worded_options(rules: object, state: RaceState, language: str | None) -> list[str]:
    """What a menu calls each option. It does not give away what will come of it."""
    if state.question and has_choices(rules, state):
        return [" ".join(str(choice).split()) for choice in state.question.options]
    race = cast("Race", rules)  # Only a `Race`, or a wrapper of one, asks.
    moves = (race.legal_moves(state, option)[0] for option in race.die(state))
    return [move.describe(language=language) for move in moves]


@attrs.frozen
class Corrected(Event):
    """What a player should have picked."""

    answer: str

    def sentence(self, names: Sequence[str]) -> str:
        return say('The right answer is "{answer}".', answer=" ".join(self.answer.split()))


def with_correction(rules: object, before: RaceState, events: Sequence[Event]) -> list[Event]:
    """The events of an answer, with the right choice after a wrong one."""
    told, card = list(events), card_in(rules, before)
    if card and card.choices and isinstance(told[0], Answered) and not told[0].is_right:
        told.insert(1, Corrected(card.answer))
    return told


def right_answer(rules: object, state: RaceState) -> str | None:
    """The answer to show once a player has tried aloud, if the square or its card has one."""
    if card := card_in(rules, state):
        return None if card.choices else card.answer
    race, question = cast("Race", rules), question_in(state)
    if question is None or question.rule:
        return None
    for rule in getattr(race, "rules", ()):
        is_asking = isinstance(rule, Squares) and question.square in rule.questions
        if is_asking and rule.is_for(race.routes(state)[state.player], state.player):
            return cast("Squares", rule).special[question.square].answer
    return None
