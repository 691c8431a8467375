"""A game's rule sheet, gathered from its rules."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, TypeAlias

from boardrace.core.abilities import QUESTIONS
from boardrace.core.data import to_data
from boardrace.core.die import Roll, is_doubles, spoken, total
from boardrace.core.turns import in_teams
from boardrace.dice.dice import Dice
from boardrace.engine.rule import AnyRule, HouseRule, summary, writes
from boardrace.languages.sentences import joined, say, say_as, say_count, translate
from boardrace.languages.text import any_of, either, one_line, pieces_needed
from boardrace.race.bare import AnyRace
from boardrace.race.rules.finishing import Overshoot

Sentence: TypeAlias = tuple[str, str]
"""A topic, and what is said under it."""

_TOPICS = (
    *("setting up", "moving", "coming on", "route", "jumps", "squares", "questions", "sixes"),
    *("counts", "capturing", "together", "rewards", "duties"),
)
_OF_SQUARES = ("jumps", "squares", "questions", "question list", "answer key")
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
    parts = list(filter(None, map(paragraph, (title, *known, *topics.values(), winning, *house))))
    if questions:
        parts += translate(QUESTIONS, language), "\n".join(paragraph([line]) for line in questions)
    return "\n\n".join(parts)


def answer_key(rules: AnyRace, own: Iterable[Sentence], language: str | None) -> str:
    answers = _topics(rules, list(own)).get("answer key")
    lines = [say("Answer key"), "", *answers] if answers else []
    return "\n".join(one_line(translate(line, language)) for line in lines)


def _topics(rules: AnyRace, own: list[Sentence]) -> dict[object, list[str]]:
    """`own` are the game's sentences, besides those of its rules."""
    topics: dict[object, list[str]] = defaultdict(list)
    for topic, sentence in own:
        if topic not in _SUMMING_UP:
            topics[topic].append(sentence)
    for rule in rules.rules:
        if not any(rule is each for each in rules._house_rules):
            for topic, sentence in _told(rules, rule):
                topics[topic or id(rule)].append(sentence)
    for topic in _OF_SQUARES:  # Each route may have its own rule for the same squares.
        topics[topic] = list(dict.fromkeys(topics[topic]))
    for topic, sentence in own:
        if topic in _SUMMING_UP:
            topics[topic].append(sentence)
    return topics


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


def usual_sentences(rules: AnyRace) -> Iterator[tuple[str, str]]:
    """What the board, the dice and the constructor's options say by themselves."""
    topics = {
        "setting up": _setting_up,
        "moving": _moving,
        "route": _route,
        "sixes": _sixes,
        "counts": _counts,
        "winning": _winning,
    }
    yield from ((topic, sentence) for topic in topics for sentence in topics[topic](rules))
    if rules.stacking == "together" and rules.pieces > 1:
        yield "together", say("Your pieces on one square move together.")


def _in_teams(rules: AnyRace) -> list[int]:
    return [players for players in rules.players if in_teams(rules._referee.turns, players)]


def _setting_up(rules: AnyRace) -> Iterator[str]:
    most = rules.players[-1]
    if len(rules.players) == most > 1:
        yield say("Up to {most} can play.", most=most)
    else:
        yield say_count(
            "The game is for {players} player.",
            "The game is for {players} players.",
            most,
            players=either(rules.players),
        )
    if with_partners := _in_teams(rules):
        yield say(
            "With {players} players, those opposite are partners.", players=either(with_partners)
        )
    yield say_count("Each player has one piece.", "Each player has {count} pieces.", rules.pieces)
    if rules.pieces_out:
        yield say_count(
            "Put one piece on your first square.",
            "Put {count} pieces on your first square.",
            rules.pieces_out,
        )
    if rules.pieces_out < rules.pieces:
        yield say("A piece waits in its base, off the board, until it comes on.")


def _moving(rules: AnyRace) -> Iterator[str]:
    yield say("Take turns.")
    yield rules.dice.sentence
    if rules.pieces == 1:
        yield say("Move your piece forward that many squares.")
    else:
        yield say("Move one of your pieces forward that many squares.")
    yield say("Follow the numbers.") if rules.board.numbered else say("Follow the arrows.")
    if rules.may_pass:
        yield say("You may always pass, even if you could move.")
    else:
        yield say("You must move if you can. If you cannot, the roll is lost.")


def _route(rules: AnyRace) -> Iterator[str]:
    route = rules.board.routes[0]
    if rules.board.routes[1:]:
        yield say("Your pieces come on at the arrow of your colour.")
        others = {cell for each in rules.board.routes[1:] for cell in each.cells.values()}
        if not others.issuperset(route.cells.values()):
            yield say("Nobody else uses a square of your colour.")
    if any(each.most_ways > 1 for each in rules.board.routes):
        yield say(
            "A move that starts where ways part may take either. One that passes goes straight on."
        )
    if route.finish not in route.cells and rules.board._squares:
        yield say("A piece is home when it steps off the last square, at the arrow there.")
    elif len(route.home) > 1:
        yield say("The last {squares} squares of your way are home.", squares=len(route.home))


def _sixes(rules: AnyRace) -> Iterator[str]:
    dice = rules.dice
    if dice.kept:
        yield say("If you roll {a_six}, keep it and roll again.", a_six=_named(dice.kept, dice))
        yield say("Then play your rolls one at a time, in any order, with any pieces.")
        yield say("If a move earns a roll, make it at once, and add it to those that are left.")
    if not dice.again:
        return
    six = _named(dice.again, dice)
    yield say("If you roll {a_six}, make your move, if any, and then roll again.", a_six=six)
    if dice.three_sixes != "allow":
        yield say(
            "But if you roll {a_six} three times in a row, do not move the third time.", a_six=six
        )
        yield say("Your turn is over.")
    if dice.three_sixes == "undo":
        yield say(
            "Put every piece back where it was before the first of the three, even a captured one."
        )


def _named(rolls: Collection[Roll], dice: Dice) -> str:
    if {*map(type, rolls)} == {int}:
        return any_of(sorted(map(total, rolls)))
    doubles = {roll for roll in dice.die if is_doubles(roll)}
    words: list[str] = [say("doubles")] if doubles and doubles <= {*rolls} else []
    rest = {*rolls} - doubles if words else {*rolls}
    totals = sorted(set(map(total, rest)))
    if rest and all(roll in rolls for roll in dice.die if total(roll) in totals):
        return either([*words, say("a total of {totals}", totals=either(totals))])
    return either([*words, *(spoken(roll) for roll in dice.die if roll in rest)])


def _counts(rules: AnyRace) -> Iterator[str]:
    dice = rules.dice
    is_split = all(dice.counts.get(roll) == roll for roll in dice.die)
    if is_split:
        yield say("Each die is a move of its own, and you choose which to play first.")
    for roll in dice.die:
        counts, all_out, shown = dice.counts_of(roll), dice.counts_of(roll, True), spoken(roll)
        if counts == (0,):
            yield say("A roll of {roll} moves nothing.", roll=shown)
        elif counts[0] < 0 and not counts[1:]:
            yield say_count(
                "A roll of {roll} moves a piece back one square.",
                "A roll of {roll} moves a piece back {count} squares.",
                -counts[0],
                roll=shown,
            )
        elif roll in dice.counts and not is_split:
            yield say(
                "A roll of {roll} gives you {counts} to play.", roll=shown, counts=spoken(counts)
            )
        if all_out != counts:
            yield say(
                "With no piece in your base, a roll of {roll} gives you {counts} to play.",
                roll=shown,
                counts=spoken(all_out),
            )
    goes_back = any(dice.counts_of(roll)[0] < 0 for roll in dice.die)
    if goes_back:
        yield say("A piece cannot step back off the board.")
    if goes_back and any(route.most_ways > 1 for route in rules.board.routes):
        yield say("Where a side way joins the main way, a step back follows the main way.")


def _winning(rules: AnyRace) -> Iterator[str]:
    pieces, with_partners = pieces_needed(rules.pieces_to_win, rules.pieces), _in_teams(rules)
    alone = {*rules.players} - {*with_partners}
    if alone:
        yield say("The first player to get {pieces} home wins.", pieces=pieces)
    else:
        yield say(
            "A player finishes by getting {pieces} home, and then takes no more turns.",
            pieces=pieces,
        )
    if with_partners and alone:
        yield say("But with partners, it is the first team in which both have done so.")
    elif with_partners:
        yield say("The first team in which both partners have finished wins.")
    if not any(isinstance(rule, Overshoot) for rule in rules.rules):
        yield from Overshoot("stay").sentences(rules)
    if rules.play_on and max(alone, default=0) > 2:
        yield say("The others play on for the next places, until only one is left.")
