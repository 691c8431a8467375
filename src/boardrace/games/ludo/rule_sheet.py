"""What the rule sheet of Ludo says of its board and dice. Each rule adds its own sentences."""

from collections.abc import Iterator
from typing import Any

from boardrace.core.text import counted, either
from boardrace.games import dice
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.pictures.layout import Layout

_UNDO = "Put every piece back where it was before the first of the three, even a captured one."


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
        yield "rewards", "One roll never earns more than one extra roll."
    if sum(any(rule.sentences(game)) for rule in game.rules if rule.topic == "duties") > 1:
        yield "duties", "If you have to choose between these, do the one that comes first here."


def _setting_up(config: LudoConfig) -> Iterator[str]:
    board = config.board
    if config.rules.teams:
        yield f"The game is for {either(range(4, board.seats + 1, 2))} players, in teams of two."
        yield "Partners sit across the table from each other."
    else:
        yield f"Up to {board.seats} can play."
    yield f"Each player has {counted(board.pieces, 'piece')}."
    where = "on your start square" if board.pieces_out else "in your base"
    if board.pieces_out in (0, board.pieces):
        yield f"Put {'it' if board.pieces == 1 else 'them'} {where}."
    else:
        yield f"Put {counted(board.pieces_out, 'piece')} {where}, and the rest in your base."


def _moving(config: LudoConfig) -> Iterator[str]:
    rules = config.rules
    if rules.split_dice:
        yield f"Take turns. On your turn, roll {dice.named(rules.die).rstrip(',')}."
        yield "Each die is a move of its own, and you choose which to play first."
        yield "For each, move one of your pieces forward that many squares."
        yield "You must move if you can. What you cannot play is lost."
    else:
        yield dice.rolling(rules.die)
        piece = "your piece" if config.board.pieces == 1 else "one of your pieces"
        yield f"Move {piece} forward that many squares."
        yield "You must move if you can. If you cannot, the roll is lost."


def _route(config: LudoConfig) -> Iterator[str]:
    board = config.board
    way = "clockwise" if Layout(board).is_clockwise else "anticlockwise"
    yield f"Pieces go {way} round the track, which has {board.track} squares."
    short = counted(board.skipped_squares + 1, "step")
    yield f"When a piece is {short} short of a full lap, it turns into your own home column."
    yield f"It has {counted(board.home_column, 'square')}, and nobody else can go there."


def _long_rolls(config: LudoConfig) -> Iterator[str]:
    rules = config.rules
    if rules.six_counts_when_all_out and (six := dice.sixes(rules)):
        far = counted(rules.six_counts_when_all_out, "square")
        yield f"If you roll {six} with no piece in your base, move {far} instead."
    if rules.doubles_use_bottoms:
        yield (
            "If you roll doubles with no piece in your base, you also play the two numbers "
            "underneath the dice, which makes four moves."
        )


def _winning(config: LudoConfig) -> Iterator[str]:
    board, rules = config.board, config.rules
    needed = rules.pieces_to_win or board.pieces
    pieces = "their piece" if board.pieces == 1 else "all their pieces"
    if needed < board.pieces:
        pieces = counted(needed, "piece")
    goal = f"{pieces} {'home' if board.finish == 'home' else 'into their home column'}"
    if rules.teams:
        yield f"A player finishes by getting {goal}, and then takes no more turns."
        yield "The first team in which both partners have finished wins."
    else:
        yield f"The first player to get {goal} wins."
        if rules.play_on:
            yield "The others play on for the next places, until only one is left."
    if needed < board.pieces and (rules.teams or rules.play_on):
        yield "When you finish, put your other pieces back in your base."
