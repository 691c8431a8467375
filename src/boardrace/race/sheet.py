"""A game's rule sheet, gathered from its rules."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from boardrace.core.data import to_data
from boardrace.core.die import spoken
from boardrace.core.text import any_of, counted, either, one_line
from boardrace.engine.rule import HouseRule, Rule, summary, writes
from boardrace.race.rules import Overshoot

_TOPICS = (
    *("setting up", "moving", "coming on", "route", "jumps", "squares", "questions", "sixes"),
    *("counts", "capturing", "together", "rewards", "duties"),
)
_OF_SQUARES = ("jumps", "squares", "questions", "question list", "answer key")
_SUMMING_UP = ("rewards", "duties")  # Here the game has the last word, and not the first.


def rule_sheet(rules: Any) -> str:
    topics = _topics(rules)
    questions, _ = topics.pop("question list", ()), topics.pop("answer key", ())
    known = [topics.pop(topic, ()) for topic in _TOPICS]
    winning = [*topics.pop("winning", ()), *topics.pop("places", ())]
    house = [_of_house_rule(rules, rule) for rule in rules._house_rules]
    parts = [rules.title, *map(" ".join, (*known, *topics.values(), winning, *house))]
    parts = [one_line(part) for part in parts if part]
    return "\n\n".join([*parts, "Questions", "\n".join(questions)] if questions else parts)


def answer_key(rules: Any) -> str:
    lines = _topics(rules).get("answer key")
    return "\n".join(["Answer key", "", *map(one_line, lines)]) if lines else ""


def _topics(rules: Any) -> dict[object, list[str]]:
    topics: dict[object, list[str]] = defaultdict(list)
    own = list(rules.sentences())
    for topic, sentence in own:
        topics[topic] += [sentence] * (topic not in _SUMMING_UP)
    for rule in rules.rules:
        if not any(rule is each for each in rules._house_rules):
            for topic, sentence in _told(rules, rule):
                topics[topic or id(rule)].append(sentence)
    for topic in _OF_SQUARES:  # Each route may have its own rule for the same squares.
        topics[topic] = list(dict.fromkeys(topics[topic]))
    for topic, sentence in own:
        topics[topic] += [sentence] * (topic in _SUMMING_UP)
    return topics


def _told(rules: Any, rule: Rule) -> list[tuple[str, str]]:
    told = rule.sentences(rules)
    told = [told] if isinstance(told, str) else told
    return [(rule.topic, each) if isinstance(each, str) else each for each in told]


def _of_house_rule(rules: Any, rule: HouseRule) -> list[str]:
    if writes(rule, "sentences"):
        return ["House rule:", *(sentence for _, sentence in _told(rules, rule))]
    words = summary(type(rule)) or f'We play the rule called "{rule.name}".'
    options = [
        f"{name.replace('_', ' ')} is {_setting(value)}" for name, value in to_data(rule).items()
    ]
    return ["House rule:", words, *[f"In this game, {'; '.join(options)}."] * bool(options)]


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return either(map(_setting, value), "and") if value else "empty"
    return "not set" if value is None else json.dumps(value, ensure_ascii=False)


def usual_sentences(rules: Any) -> Iterator[tuple[str, str]]:
    """What the board, the dice and the constructor's options say by themselves."""
    dice, route, most = rules.dice, rules.board.routes[0], rules.players[-1]
    exactly = f"The game is for {either(rules.players)} players."
    yield "setting up", f"Up to {most} can play." if len(rules.players) >= most - 1 > 1 else exactly
    if in_teams := [players for players in rules.players if rules._turns._in_teams(players)]:
        yield "setting up", f"With {either(in_teams)} players, those opposite are partners."
    yield "setting up", f"Each player has {counted(rules.pieces, 'piece')}, to start in their base."
    if rules.pieces_out:
        yield "setting up", f"Put {counted(rules.pieces_out, 'piece')} on your first square."
    piece = "your piece" if rules.pieces == 1 else "one of your pieces"
    yield "moving", f"Take turns. On your turn, throw {dice.words}."
    guide = "numbers" if rules.board.numbered else "arrows"
    yield "moving", f"Move {piece} that many squares, following the {guide}."
    if rules.board.routes[1:]:
        yield "route", "Your pieces come on at the arrow of your colour."
        yield "route", "Nobody else uses a square of your colour."
    if route.finish not in route.cells and rules.board._squares:
        yield "route", "A piece is home when it steps off the last square, at the arrow there."
    elif len(route.home) > 1:
        yield "route", f"The last {len(route.home)} squares of your way are home."
    if rules.may_pass:
        yield "moving", "You may always pass, even if you could move."
    else:
        yield "moving", "You must move if you can. If you cannot, the throw is lost."
    for roll in dice.die:
        counts, all_out = dice.counts_of(roll), dice.counts_of(roll, all_out=True)
        if roll in dice.counts or counts[0] <= 0:
            yield "counts", f"A throw of {spoken(roll)} {_gives(counts)}."
        if all_out != counts:
            yield (
                "counts",
                f"With no piece in your base, a throw of {spoken(roll)} {_gives(all_out)}.",
            )
    if dice.kept:
        yield "sixes", f"If you throw {_named(dice.kept)}, keep it and throw again."
        yield "sixes", "Then play your throws one at a time, in any order, with any pieces."
        yield (
            "sixes",
            "If a move earns a throw, make it at once, and add it to those that are left.",
        )
    if dice.again:
        yield (
            "sixes",
            f"If you throw {_named(dice.again)}, make your move, if any, and then throw again.",
        )
    if dice.again and dice.three_sixes != "allow":
        undone = ", and the first two are taken back" if dice.three_sixes == "undo" else ""
        yield "sixes", f"But the third such throw in a row is lost{undone}."
    if route.most_ways > 1:
        yield (
            "route",
            "A move that starts where ways part may take either. One that passes goes straight on.",
        )
    if rules.stacking == "together" and rules.pieces > 1:
        yield "together", "Your pieces on one square move together."
    needed = rules.pieces_to_win
    pieces = counted(needed, "piece") if needed < rules.pieces else "all their pieces"
    goal = f"get {'their piece' if rules.pieces == 1 else pieces} home"
    if len(in_teams) < len(rules.players):
        yield "winning", f"The first player to {goal} wins."
    if in_teams:
        yield "winning", f"With partners, the first team in which both {goal} wins."
    if not any(isinstance(rule, Overshoot) for rule in rules.rules):
        yield from (("winning", sentence) for sentence in Overshoot("stay").sentences(rules))
    if rules.play_on and any(players > 2 for players in {*rules.players} - {*in_teams}):
        yield "winning", "The others play on for the next places, until only one is left."


def _named(rolls: Any) -> str:
    return any_of(sorted(rolls)) if {*map(type, rolls)} == {int} else either(map(spoken, rolls))


def _gives(counts: tuple[int, ...]) -> str:
    if counts[1:]:
        return f"gives moves of {either(counts, 'and')}"
    far = counted(abs(counts[0]), "square")
    return f"moves a piece {'back ' * (counts[0] < 0)}{far}" if counts[0] else "moves nothing"
