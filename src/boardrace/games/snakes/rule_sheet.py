"""What the rule sheet says of the board and the die. Each rule adds its own sentences."""

from collections.abc import Iterator

from boardrace.games import dice
from boardrace.games.snakes.config import SnakesConfig
from boardrace.languages.sentences import say, say_count


def sentences(config: SnakesConfig) -> Iterator[tuple[str, str]]:
    topics = {"setting up": _setting_up, "moving": _moving, "sixes": _sixes, "winning": _winning}
    yield from ((topic, sentence) for topic in topics for sentence in topics[topic](config))
    if config.rules.play_on and config.rules.max_players > 2:
        yield "places", say("The others play on for the next places, until only one is left.")


def _setting_up(config: SnakesConfig) -> Iterator[str]:
    board = config.board
    yield say("Up to {most} can play.", most=config.rules.max_players)
    yield say_count(
        "Each player has one token, which starts off the board.",
        "Each player has {count} tokens, which start off the board.",
        board.pieces,
    )
    if board.columns >= board.squares:
        yield say_count(
            "The board has one square, in one row.",
            "The board has {count} squares, in one row.",
            board.squares,
        )
    else:
        yield say_count(
            "The board has one square, in rows of {columns}.",
            "The board has {count} squares, in rows of {columns}.",
            board.squares,
            columns=board.columns,
        )


def _moving(config: SnakesConfig) -> Iterator[str]:
    yield say("Take turns.")
    yield dice.rolling(config.rules.die)
    if config.board.pieces == 1:
        yield say("Move your token forward that many squares, following the numbers.")
    else:
        yield say("Move one of your tokens forward that many squares, following the numbers.")
    if not config.rules.bump:
        yield say("Tokens can share a square.")


def _sixes(config: SnakesConfig) -> Iterator[str]:
    keys, special = config.rules, config.board.special.values()
    undo = {"undo": say("Go back to where you were before the first of the three.")}
    yield from dice.rolling_again(keys, undo, bool(keys.entry_rolls) or keys.overshoot == "stay")
    if not (six := dice.sixes(keys)):
        return
    if keys.bump and keys.three_sixes == "undo":
        yield say("Any token that those rolls sent off the board comes back too.")
    if any(entry.miss_turns for entry in special):
        yield say(
            "When you have to miss a turn, this turn ends too, even if you rolled {a_six}.",
            a_six=six,
        )
    if any(entry.roll_again for entry in special):
        yield say(
            "If a square lets you roll again after {a_six}, you get just one more roll.", a_six=six
        )


def _winning(config: SnakesConfig) -> Iterator[str]:
    last = config.board.squares
    if config.board.pieces == 1:
        yield say("The first player to reach square {last} wins.", last=last)
    else:
        yield say("The first player to get all their tokens to square {last} wins.", last=last)
