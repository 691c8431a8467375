"""What the rule sheet of Ludo says of its board and dice. Each rule adds its own sentences."""

from collections.abc import Iterator
from typing import Any

from boardrace.games import dice
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.pictures.layout import Layout
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import either, pieces_needed

_UNDO = say("Put every piece back where it was before the first of the three, even a captured one.")


def sentences(game: Any) -> Iterator[tuple[str, str]]:
    config, rules = game.config, game.config.rules
    topics = {
        "setting up": _setting_up(config),
        "moving": _moving(config),
        "route": _route(config),
        "sixes": dice.rolling_again(rules, {"undo": _UNDO}),
        "counts": _long_rolls(config),
        "winning": _winning(config),
    }
    yield from ((topic, sentence) for topic in topics for sentence in topics[topic])
    if bool(game.dice.again) + rules.extra_roll_on_capture + rules.extra_roll_on_home > 1:
        yield "rewards", say("One roll never earns more than one extra roll.")
    if sum(any(rule.sentences(game)) for rule in game.rules if rule.topic == "duties") > 1:
        yield (
            "duties",
            say("If you have to choose between these, do the one that comes first here."),
        )


def _setting_up(config: LudoConfig) -> Iterator[str]:
    board = config.board
    if config.rules.teams:
        yield say(
            "The game is for {players} players, in teams of two.",
            players=either(range(4, board.seats + 1, 2)),
        )
        yield say("Partners sit across the table from each other.")
    else:
        yield say("Up to {most} can play.", most=board.seats)
    yield say_count("Each player has one piece.", "Each player has {count} pieces.", board.pieces)
    if not board.pieces_out:
        yield say_count("Put it in your base.", "Put them in your base.", board.pieces)
    elif board.pieces_out == board.pieces:
        yield say_count(
            "Put it on your start square.", "Put them on your start square.", board.pieces
        )
    else:
        yield say_count(
            "Put one piece on your start square, and the rest in your base.",
            "Put {count} pieces on your start square, and the rest in your base.",
            board.pieces_out,
        )


def _moving(config: LudoConfig) -> Iterator[str]:
    rules = config.rules
    yield say("Take turns.")
    yield dice.rolling(rules.die, adds=not rules.split_dice)
    if rules.split_dice:
        yield say("Each die is a move of its own, and you choose which to play first.")
        yield say("For each, move one of your pieces forward that many squares.")
        yield say("You must move if you can. What you cannot play is lost.")
        return
    if config.board.pieces == 1:
        yield say("Move your piece forward that many squares.")
    else:
        yield say("Move one of your pieces forward that many squares.")
    yield say("You must move if you can. If you cannot, the roll is lost.")


def _route(config: LudoConfig) -> Iterator[str]:
    board = config.board
    if Layout(board).is_clockwise:
        yield say(
            "Pieces go clockwise round the track, which has {squares} squares.", squares=board.track
        )
    else:
        yield say(
            "Pieces go anticlockwise round the track, which has {squares} squares.",
            squares=board.track,
        )
    yield say_count(
        "When a piece is one step short of a full lap, it turns into your own home column.",
        "When a piece is {count} steps short of a full lap, it turns into your own home column.",
        board.skipped_squares + 1,
    )
    yield say_count(
        "It has one square, and nobody else can go there.",
        "It has {count} squares, and nobody else can go there.",
        board.home_column,
    )


def _long_rolls(config: LudoConfig) -> Iterator[str]:
    rules = config.rules
    if rules.six_counts_when_all_out and (six := dice.sixes(rules)):
        yield say_count(
            "If you roll {a_six} with no piece in your base, move one square instead.",
            "If you roll {a_six} with no piece in your base, move {count} squares instead.",
            rules.six_counts_when_all_out,
            a_six=six,
        )
    if rules.doubles_use_bottoms:
        yield say(
            "If you roll doubles with no piece in your base, you also play the two numbers "
            "underneath the dice, which makes four moves."
        )


def _winning(config: LudoConfig) -> Iterator[str]:
    board, rules = config.board, config.rules
    needed = rules.pieces_to_win or board.pieces
    pieces, is_home = pieces_needed(needed, board.pieces), board.finish == "home"
    if not rules.teams:
        if is_home:
            yield say("The first player to get {pieces} home wins.", pieces=pieces)
        else:
            yield say(
                "The first player to get {pieces} into their home column wins.", pieces=pieces
            )
        if rules.play_on:
            yield say("The others play on for the next places, until only one is left.")
    else:
        if is_home:
            yield say(
                "A player finishes by getting {pieces} home, and then takes no more turns.",
                pieces=pieces,
            )
        else:
            yield say(
                "A player finishes by getting {pieces} into their home column, and then takes no "
                "more turns.",
                pieces=pieces,
            )
        yield say("The first team in which both partners have finished wins.")
    if needed < board.pieces and (rules.teams or rules.play_on):
        yield say("When you finish, put your other pieces back in your base.")
