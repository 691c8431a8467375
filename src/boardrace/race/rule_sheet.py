"""A game's rule sheet, gathered from its rules."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from boardrace.config.bank import bank_in
from boardrace.config.options import notes_in
from boardrace.core.abilities import QUESTIONS
from boardrace.core.data import to_data
from boardrace.engine.rule import AnyRule, HouseRule, summary, writes
from boardrace.languages.sentences import fields_in, joined, say, say_as, sentences_in, translate
from boardrace.languages.text import either, one_line
from boardrace.play.deck import printed_choices
from boardrace.race.bare import AnyRace
from boardrace.race.board import CellName
from boardrace.race.rules.places import counts_the_way

Sentence: TypeAlias = tuple[str, str]
"""A topic, and what is said under it."""

_TOPICS = (
    *("setting up", "moving", "coming on", "route", "jumps", "squares", "questions", "sixes"),
    *("counts", "capturing", "together", "rewards", "duties"),
)
_SUMMING_UP = ("rewards", "duties")  # Here the game has the last word, and not the first.


def rule_sheet(rules: AnyRace, own: Iterable[Sentence], language: str | None) -> str:
    def paragraph(sentences: Iterable[str]) -> str:
        return one_line(" ".join(translate(sentence, language) for sentence in sentences))

    topics = _topics(rules, list(own))
    questions, _ = topics.pop("question list", []), topics.pop("answer key", [])
    known = [topics.pop(topic, ()) for topic in _TOPICS]
    winning = [*topics.pop("winning", ()), *topics.pop("places", ())]
    house = [_of_house_rule(rules, rule) for rule in rules._house_rules]
    title = [joined([rules._title_in(language)])]  # Joined, so that it is not looked up again.
    notes = [[joined([note])] for note in notes_in(rules.config)]
    paragraphs = (title, *known, *topics.values(), winning, *house, *notes)
    parts = list(filter(None, map(paragraph, paragraphs)))
    if questions:
        parts += translate(QUESTIONS, language), "\n".join(paragraph([line]) for line in questions)
    return "\n\n".join(parts)


def answer_key(rules: AnyRace, own: Iterable[Sentence], language: str | None) -> str:
    answers = [*_topics(rules, list(own)).get("answer key", ()), *_answers_of_cards(rules)]
    lines = [say("Answer key"), "", *answers] if answers else []
    return "\n".join(one_line(translate(line, language)) for line in lines)


def _answers_of_cards(rules: AnyRace) -> Iterator[str]:
    for number, card in enumerate(bank_in(rules.config), 1):
        letters = (key for key, its in printed_choices(card, number).items() if its == card.answer)
        answer = "".join(f"{letter}) " for letter in letters) + card.answer
        if answer:
            yield say("Card {number}: {answer}", number=number, answer=answer)


def cells_named(rules: AnyRace, own: Iterable[Sentence]) -> set[str]:
    """The name of each cell that the rule sheet speaks of."""
    sentences = (each for said in _topics(rules, list(own)).values() for each in said)
    return {field for each in sentences for field in fields_in(each) if isinstance(field, CellName)}


def _topics(rules: AnyRace, own: list[Sentence]) -> dict[object, list[str]]:
    """`own` are the game's sentences, besides those of its rules."""
    topics: dict[object, list[str]] = defaultdict(list)
    own = [(topic, each) for topic, said in own for each in sentences_in(said)]
    for topic, sentence in own:
        if topic not in _SUMMING_UP:
            topics[topic].append(sentence)
    for rule in rules.rules:
        if not any(rule is each for each in rules._house_rules):
            for topic, sentence in _told(rules, rule):
                topics[topic or id(rule)].append(sentence)
    for topic, sentence in own:
        if topic in _SUMMING_UP:
            topics[topic].append(sentence)
    corrections = _corrections(rules)
    topics = {topic: list(_corrected(said, corrections)) for topic, said in topics.items()}
    if any(counts_the_way(sentence) for topic in _TOPICS for sentence in topics.get(topic, ())):
        counting = say("To number the squares of your way, count your start square as 1.")
        topics.setdefault("route", []).extend(_corrected([counting], corrections))
    return topics


def _corrections(rules: AnyRace) -> dict[str, str | None]:
    return {
        untrue.rstrip("."): true
        for rule in rules.rules
        for untrue, true in rule.corrections(rules).items()
    }


def _corrected(sentences: Iterable[str], corrections: Mapping[str, str | None]) -> Iterator[str]:
    for sentence in sentences:
        if true := corrections.get(sentence.rstrip("."), sentence):
            yield true


def _told(rules: AnyRace, rule: AnyRule) -> list[tuple[str, str]]:
    told = rule.sentences(rules)
    told = [told] if isinstance(told, str) else told
    return [(rule.topic, each) if isinstance(each, str) else each for each in told]


def _of_house_rule(rules: AnyRace, rule: HouseRule[Any]) -> list[str]:
    heading = say("House rule:")
    if writes(rule, "sentences"):
        return [heading, *(sentence for _, sentence in _told(rules, rule))]
    words = summary(type(rule)) or say('We play the rule called "{name}".', name=rule.name)
    settings = {name.replace("_", " "): value for name, value in to_data(rule).items()}
    options = [
        say("{option} is {value}", option=say(name), value=_setting(value))
        for name, value in settings.items()
    ]
    if not options:
        return [heading, words]
    return [heading, words, say("In this game, {options}.", options=joined(options, "; "))]


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return say_as("setting", "on") if value else say_as("setting", "off")
    if isinstance(value, list):
        return either(map(_setting, value), "and") if value else say_as("setting", "empty")
    return say_as("setting", "not set") if value is None else json.dumps(value, ensure_ascii=False)
