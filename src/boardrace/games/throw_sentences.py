"""What the rule sheet says to throw, and how it counts."""

from collections.abc import Iterator, Mapping

from boardrace.games.die_keys import DieSpec, lots_of
from boardrace.languages.sentences import joined, say, say_count
from boardrace.languages.text import either


def throwing(die: DieSpec, adds: bool, scores: Mapping[int, int], marked_score: int | None) -> str:
    return joined([_throwing(die, adds), *_scoring(die, scores, marked_score)])


def _throwing(die: DieSpec, adds: bool) -> str:
    if isinstance(die, Mapping):
        throws = sum(die.values())
        chances = (
            say("{roll} ({times} in {throws})", roll=face, times=weight, throws=throws)
            for face, weight in die.items()
        )
        return say("On your turn, roll a die that shows {faces}.", faces=either(chances))
    match lots_of(die):
        case number, "binary":
            return say_count(
                "On your turn, throw one binary die, and count the marked tips that are up.",
                "On your turn, throw {count} binary dice, and count the marked tips that are up.",
                number,
            )
        case number, "sticks":
            return say_count(
                "On your turn, throw one stick, and count the flat sides that are up.",
                "On your turn, throw {count} sticks, and count the flat sides that are up.",
                number,
            )
        case number, "cowries":
            return say_count(
                "On your turn, throw one cowrie, and count the mouths that are up.",
                "On your turn, throw {count} cowries, and count the mouths that are up.",
                number,
            )
        case number, "coins":
            return say_count(
                "On your turn, toss one coin, and count the heads that are up.",
                "On your turn, toss {count} coins, and count the heads that are up.",
                number,
            )
    return _rolling(die, adds)


def _scoring(die: DieSpec, scores: Mapping[int, int], marked_score: int | None) -> Iterator[str]:
    for throw, score in scores.items():
        if not (lots := lots_of(die)):
            yield say("A roll of {roll} counts as {score}.", roll=throw, score=score)
        elif throw:
            yield say_count(
                "A throw with just one up counts as {score}.",
                "A throw with {count} up counts as {score}.",
                throw,
                score=score,
            )
        else:
            yield _of_none_up(lots[1], score)
    if marked_score is not None:
        yield say("One of them is marked.")
        yield say("If it alone is up, that counts as {score}.", score=marked_score)


def _of_none_up(kind: str, score: int) -> str:
    match kind:
        case "binary":
            return say("A throw with no marked tip up counts as {score}.", score=score)
        case "sticks":
            return say("A throw with no flat side up counts as {score}.", score=score)
        case "cowries":
            return say("A throw with no mouth up counts as {score}.", score=score)
    return say("A throw with no head up counts as {score}.", score=score)


def _rolling(die: int | tuple[int, ...] | str, adds: bool) -> str:
    if isinstance(die, tuple):
        return say("On your turn, roll a die marked {faces}.", faces=either(die, "and"))
    dice, sides = map(int, die.split("d")) if isinstance(die, str) else (1, die)
    fields = {"dice": dice, "sides": sides}
    match dice > 1, adds, sides:
        case False, _, 6:
            return say("On your turn, roll the die.")
        case False, _, 1:
            return say("On your turn, roll a die marked {faces}.", faces=1)
        case False, _, _:
            return say("On your turn, roll a die numbered 1 to {sides}.", **fields)
        case True, True, 6:
            return say("On your turn, roll {dice} dice and add them up.", **fields)
        case True, True, 1:
            return say("On your turn, roll {dice} dice, each marked 1, and add them up.", **fields)
        case True, True, _:
            return say(
                "On your turn, roll {dice} dice, each numbered 1 to {sides}, and add them up.",
                **fields,
            )
        case True, False, 6:
            return say("On your turn, roll {dice} dice.", **fields)
        case True, False, 1:
            return say("On your turn, roll {dice} dice, each marked 1.", **fields)
    return say("On your turn, roll {dice} dice, each numbered 1 to {sides}.", **fields)
