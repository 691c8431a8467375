"""What the rule sheet says of a race's players, board and dice. Each rule adds its own."""

from collections.abc import Iterator, Sequence
from itertools import chain

from boardrace.core.die import is_doubles, spoken
from boardrace.core.turns import in_teams
from boardrace.dice.wording import named, sixes_of
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import either, pieces_needed
from boardrace.race.bare import AnyRace
from boardrace.race.rules.captures import Capture
from boardrace.race.rules.entering import Enter
from boardrace.race.rules.finishing import Overshoot, longest_count
from boardrace.race.rules.places import on_each, on_the_way
from boardrace.race.rules.rewards import Reward
from boardrace.race.rules.square_effects import SquareEffects, all_squares


def usual_sentences(rules: AnyRace) -> Iterator[tuple[str, str]]:
    topics = {
        "setting up": _setting_up(rules),
        "moving": _moving(rules),
        "coming on": _coming_on(rules),
        "route": rules.board.sentences(),
        "sixes": _sixes(rules),
        "counts": chain(_missing_turns(rules), _counts(rules)),
        "together": _together(rules),
        "rewards": _rewards(rules),
        "duties": _duties(rules),
        "winning": _winning(rules),
        "places": _places(rules),
    }
    return ((topic, sentence) for topic, said in topics.items() for sentence in said)


def _in_teams(rules: AnyRace) -> list[int]:
    return [players for players in rules.players if in_teams(rules._referee.turns, players)]


def _has(rules: AnyRace, kind: type) -> bool:
    return any(isinstance(rule, kind) for rule in rules.rules)


def _is_alone(rules: AnyRace) -> bool:
    """Whether each player has one piece, which no other player can move."""
    return rules.pieces == 1 and not _has(rules, Capture)


def _begins_off_the_board(rules: AnyRace) -> bool:
    return not all(map(all, rules.start_on))


def _setting_up(rules: AnyRace) -> Iterator[str]:
    fewest, most, with_partners = rules.players[0], rules.players[-1], _in_teams(rules)
    if with_partners == rules.players:
        yield say(
            "The game is for {players} players, in teams of two.", players=either(with_partners)
        )
        yield say("Partners sit across the table from each other.")
    elif len(rules.players) == most > 1:
        yield say("Up to {most} can play.", most=most)
    elif len(rules.players) == most - fewest + 1 > 2:
        yield say("The game is for {fewest} to {most} players.", fewest=fewest, most=most)
    else:
        yield say_count(
            "The game is for {players} player.",
            "The game is for {players} players.",
            most,
            players=either(rules.players),
        )
    if with_partners not in ([], rules.players):
        yield say(
            "With {players} players, those opposite are partners.", players=either(with_partners)
        )
    yield say_count("Each player has one piece.", "Each player has {count} pieces.", rules.pieces)
    yield from _placing(rules)


def _placing(rules: AnyRace) -> Iterator[str]:
    first, *others = rules.start_on
    if all(hand == first for hand in others):
        yield from _placing_of(rules, first)
    else:
        for seat, hand in enumerate(rules.start_on, 1):
            if any(hand):
                yield say("Seat {seat}:", seat=seat)
                yield from _placing_of(rules, hand)
    if not _begins_off_the_board(rules):
        return
    if _is_alone(rules) and not _has(rules, Enter) and not any(map(any, rules.start_on)):
        yield say("Your piece starts off the board.")
    else:
        yield say("A piece waits in its base, off the board, until it comes on.")


def _placing_of(rules: AnyRace, hand: Sequence[int]) -> Iterator[str]:
    out = sorted(filter(None, hand))
    if out and rules.pieces == 1:
        yield say("Your piece starts {on_square}.", on_square=on_the_way(rules.board, out))
        return
    for count in dict.fromkeys(map(out.count, out)):
        squares = sorted({at for at in out if out.count(at) == count})
        yield say_count(
            "Put one piece {on_square}.",
            "Put {count} pieces {on_square}.",
            count,
            on_square=on_each(rules.board, squares),
        )


def _coming_on(rules: AnyRace) -> Iterator[str]:
    if _begins_off_the_board(rules) and not (_has(rules, Enter) or _is_alone(rules)):
        yield say("A piece comes on with an ordinary move, whose first step is onto the board.")


def _is_split(rules: AnyRace) -> bool:
    return all(rules.dice.counts.get(roll) == roll for roll in rules.dice.die)


def _moving(rules: AnyRace) -> Iterator[str]:
    yield say("Take turns.")
    yield rules.dice.sentence
    if _is_split(rules):
        yield say("Each die is a move of its own, and you choose which to play first.")
        yield say("For each, move one of your pieces forward that many squares.")
    elif rules.pieces == 1:
        yield say("Move your piece forward that many squares.")
    else:
        yield say("Move one of your pieces forward that many squares.")
    if rules.board.numbered:
        yield say("Follow the numbers.")
    elif rules.board._squares:  # A game that draws its own picture tells its own way.
        yield say("Follow the arrows.")
    if rules.may_pass:
        yield say("You may always pass, even if you could move.")
        return
    yield say("You must move if you can.")
    if _is_split(rules):
        yield say("What you cannot play is lost.")
    else:
        yield say("If you cannot, the roll is lost.")


def _sixes(rules: AnyRace) -> Iterator[str]:
    dice = rules.dice
    if dice.kept:
        yield say("If you roll {a_six}, keep it and roll again.", a_six=named(dice.kept, dice.die))
        yield say("Then play your rolls one at a time, in any order, with any pieces.")
        yield say("If a move earns a roll, make it at once, and add it to those that are left.")
    if not dice.again:
        return
    six = sixes_of(dice)
    yield say("If you roll {a_six}, make your move, if any, and then roll again.", a_six=six)
    if dice.three_sixes == "allow":
        yield say("There is no limit to how often you can do that.")
        return
    yield say(
        "But if you roll {a_six} three times in a row, do not move the third time.", a_six=six
    )
    yield say("Your turn is over.")
    if dice.three_sixes == "skip":
        yield say("Your first two rolls still count.")
    elif dice.three_sixes == "undo" and _is_alone(rules):
        yield say("Go back to where you were before the first of the three.")
    elif dice.three_sixes == "undo":
        yield say("Put every piece back where it was before the first of the three.")
        if _has(rules, Capture):
            yield say("That goes for your opponents' pieces too.")


def _missing_turns(rules: AnyRace) -> Iterator[str]:
    special = (entry for each in all_squares(rules) for entry in each.every_effect())
    if rules.dice.again and any(entry.miss_turns for entry in special):
        yield say(
            "When you have to miss a turn, this turn ends too, even if you rolled {a_six}.",
            a_six=sixes_of(rules.dice),
        )


def _counts(rules: AnyRace) -> Iterator[str]:
    dice = rules.dice
    for roll in dice.die:
        counts, shown = dice.counts_of(roll), spoken(roll)
        if counts == (0,):
            yield say("A roll of {roll} moves nothing.", roll=shown)
        elif counts[0] < 0 and not counts[1:]:
            yield say_count(
                "A roll of {roll} moves a piece back one square.",
                "A roll of {roll} moves a piece back {count} squares.",
                -counts[0],
                roll=shown,
            )
        elif roll in dice.counts and not _is_split(rules):
            yield say(
                "A roll of {roll} gives you {counts} to play.", roll=shown, counts=spoken(counts)
            )
    yield from _all_out(rules)
    goes_back = any(dice.counts_of(roll)[0] < 0 for roll in dice.die)
    if goes_back:
        if not all(rules.board.first in route.back for route in rules.board.routes):
            yield say("A piece cannot step back off the board.")
        yield from rules.board.stepping_back()


def _all_out(rules: AnyRace) -> Iterator[str]:
    dice = rules.dice
    given = {roll: each for roll, each in dice.all_out.items() if each != dice.counts_of(roll)}
    if len(single := {*given.values()}) == 1 and len(counts := single.pop()) == 1:
        yield say_count(
            "If you roll {a_six} with no piece in your base, move one square instead.",
            "If you roll {a_six} with no piece in your base, move {count} squares instead.",
            counts[0],
            a_six=named(given, dice.die),
        )
    elif given and given == _with_bottoms(rules):
        yield say(
            "If you roll doubles with no piece in your base, you also play the two numbers "
            "underneath the dice, which makes four moves."
        )
    else:
        for roll, counts in given.items():
            yield say(
                "With no piece in your base, a roll of {roll} gives you {counts} to play.",
                roll=spoken(roll),
                counts=spoken(counts),
            )


def _with_bottoms(rules: AnyRace) -> dict[object, tuple[int, ...]]:
    sides = len(list(filter(is_doubles, rules.dice.die)))
    faces = range(1, sides + 1)
    return {(face, face): tuple(sorted((face, sides + 1 - face) * 2)) for face in faces}


def _together(rules: AnyRace) -> Iterator[str]:
    if rules.stacking == "together" and rules.pieces > 1:
        yield say("Your pieces on one square move together.")


def _rewards(rules: AnyRace) -> Iterator[str]:
    rewards = [rule for rule in rules.rules if isinstance(rule, Reward)]
    special = [entry for squares in all_squares(rules) for entry in squares.every_effect()]
    for_captures = [reward for reward in rewards if reward.deed == "capture"]
    asks = any(entry.question for entry in special)
    if asks and for_captures and not for_captures[0].at_questions:
        yield say("But a capture on a square with a question earns nothing.")
    ways_to_a_roll = [reward for reward in rewards if not reward.count]
    others = [rules.dice.again, any(entry.roll_again for entry in special)]
    if len([*ways_to_a_roll, *filter(None, others)]) > 1:
        yield say("One roll never earns more than one extra roll.")


def _duties(rules: AnyRace) -> Iterator[str]:
    told = [rule for rule in rules.rules if rule.topic == "duties" and any(rule.sentences(rules))]
    if len(told) > 1:
        yield say("If you have to choose between these, do the one that comes first here.")


def _winning(rules: AnyRace) -> Iterator[str]:
    pieces, with_partners = pieces_needed(rules.pieces_to_win, rules.pieces), _in_teams(rules)
    alone, route = {*rules.players} - {*with_partners}, rules.board.routes[0]
    last = rules.board.number_at(route, route.finish) if rules.board.numbered else None
    if not alone:
        yield say(
            "A player finishes by getting {pieces} home, and then takes no more turns.",
            pieces=pieces,
        )
    elif last and rules.pieces == 1:
        yield say("The first player to reach square {last} wins.", last=last)
    elif last:
        yield say(
            "The first player to get {pieces} to square {last} wins.", pieces=pieces, last=last
        )
    else:
        yield say("The first player to get {pieces} home wins.", pieces=pieces)
    if with_partners and alone:
        yield say("But with partners, the winner is the first team in which both have done so.")
    elif with_partners:
        yield say("The first team in which both partners have finished wins.")
    if not _has(rules, Overshoot):
        yield from Overshoot("stay").sentences(rules)


def _acts_near_home(rules: AnyRace, squares: SquareEffects) -> bool:
    """Whether a piece that counts backwards from the finish can end on a square that acts."""
    return any(
        0 < route.steps_left(at) < longest_count(rules)
        for route in squares.routes_on(rules.board)
        for at in squares.acting | squares.questions.keys()
        if at in route.cells
    )


def _places(rules: AnyRace) -> Iterator[str]:
    overshoots = (rule.does for rule in rules.rules if isinstance(rule, Overshoot))
    overshoot = next(overshoots, "stay")
    if overshoot == "stay" and any(each.move_again for each in all_squares(rules)):
        yield say("If moving again would take you too far, stay on that square.")
    if overshoot == "bounce" and any(_acts_near_home(rules, each) for each in all_squares(rules)):
        yield say("The square where you stop counts as usual.")
    with_partners = _in_teams(rules)
    plays_on = rules.play_on and max({*rules.players} - {*with_partners}, default=0) > 2
    if plays_on:
        yield say("The others play on for the next places, until only one is left.")
    if rules.pieces_to_win < rules.pieces and (plays_on or with_partners):
        yield say("When you finish, put your other pieces back in your base.")
