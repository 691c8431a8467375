"""A chat-style handler that keeps nothing in memory: each room's game lives in SQLite.

Try it with: python examples/chat.py games.db ROOM USER MESSAGE
"""

import random
import re
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import boardrace
from boardrace.bots import random_bot
from boardrace.events import Captured, Rolled

HELP = "Say: new PRESET NAME..., luck TEXT, roll, move PIECE [COUNT], board, skip, bot or quit."
TIMEOUT = 60  # Seconds that a player may keep the others waiting.
# The secret has a column of its own, so that the save can be shown to anyone.
TABLE = "CREATE TABLE IF NOT EXISTS rooms (room TEXT PRIMARY KEY, save TEXT, secret TEXT, due REAL)"


class Refused(Exception):
    """A message that changes nothing."""


def handle(database, room, user, message, clock=time.time):
    """The reply to one message: its text, and the files to attach, by name."""
    with closing(sqlite3.connect(database, timeout=30, isolation_level=None)) as db, db:
        db.execute("BEGIN IMMEDIATE")  # Two messages at once must not both play the same turn.
        db.execute(TABLE)
        row = db.execute("SELECT save, secret, due FROM rooms WHERE room = ?", [room]).fetchone()
        save, secret, due = row or (None, None, 0)
        dice, is_late = boardrace.FairDice(secret), clock() >= due
        game = boardrace.Game.from_json(save, dice=dice) if save else None
        is_on, before = game and not game.state.is_over, game and game.state
        try:
            match message.split():
                case ["new", preset, *names] if is_late or not is_on:
                    dice, before = boardrace.FairDice(), None
                    game = new_game(preset, names, dice)
                    lines = [f"{names[0]} rolls first. The dice's commitment: {dice.commitment}"]
                case ["new", *_]:
                    raise Refused("A game is still going on here.")
                case ["board"] if game:
                    return picture(game)
                case words if is_on:
                    lines = act(game, dice, user, words, is_late) + play_bots(game)
                case _:
                    raise Refused(HELP)
        except boardrace.IllegalMove as error:
            return error.describe(game.metadata["names"]), {}
        except (Refused, boardrace.ConfigError, boardrace.SetupError) as error:
            return str(error), {}
        if game.state != before:
            due = clock() + TIMEOUT
        save = game.to_json()
        db.execute("REPLACE INTO rooms VALUES (?, ?, ?, ?)", [room, save, dice.reveal(), due])
    if game.state.is_over:
        return "\n".join(lines + summary(game, dice)), {"game.json": save.encode()}
    return "\n".join(lines), {}


def new_game(preset, names, dice):
    rules = boardrace.load(preset, files=False)  # A stranger names no file.
    if len(set(names)) < len(names):
        raise Refused("Each player needs a name of their own.")
    return boardrace.Game(rules, len(names), dice=dice, metadata={"names": names, "bots": []})


def act(game, dice, user, words, is_late):
    """Do what one of the players says, and tell what happened."""
    names, bots = game.metadata["names"], game.metadata["bots"]
    if user not in names or user in bots:
        raise Refused("You have no seat in this game.")
    mover = names[game.state.player]
    match words:
        case ["luck", *text]:
            dice.add_text(f"{user}: {' '.join(text)}")
            return [f"Mixed into the dice: {dice.texts[-1]}"]
        case ["quit"]:
            return tell(game, game.resign(names.index(user)))
        case ["bot"]:
            bots.append(user)
            return [f"A bot takes {user}'s seat."]
        case ["skip"] if is_late:
            return tell(game, game.skip())
        case ["skip"]:
            raise Refused(f"{mover} still has time.")
        case ["roll"] | ["move", *_] if user != mover:
            raise Refused(f"It is {mover}'s turn.")
        case ["roll"]:
            roll = game.roll()
            if len(game.legal_moves) == 1:
                return play(game, game.legal_moves[0])
            return [f"You rolled {roll}.", *offer(game)]
        case ["move", *numbers] if re.fullmatch(r"\d\d?( \d\d?)?", " ".join(numbers)):
            piece, *count = map(int, numbers)  # With two dice, a piece may have a choice of counts.
            return play(game, game.find_move(piece - 1, *count))
    raise Refused(HELP)


def play(game, move):
    """Play a move, and whatever is forced by the rest of its roll."""
    lines = tell(game, game.play(move))
    if len(game.legal_moves) == 1:
        return lines + play(game, game.legal_moves[0])
    return lines + offer(game)


def offer(game):
    pieces = dict.fromkeys(str(move.piece + 1) for move in game.legal_moves)
    return [f"Say move and one of {', '.join(pieces)}."] if pieces else []


def play_bots(game):
    names, bots, lines = game.metadata["names"], game.metadata["bots"], []
    while not game.state.is_over and names[game.state.player] in bots:
        if game.pending_roll is None:
            game.roll()
        move = random_bot(game.rules, game.state, game.legal_moves, random.Random())
        lines += tell(game, game.play(move))
    return lines


def tell(game, events):
    return [event.describe(game.metadata["names"]) for event in events]


def picture(game):
    try:
        png = boardrace.to_png(game.rules, game.state, names=game.metadata["names"])
    except boardrace.MissingExtra:
        return "This server cannot draw the board.", {}
    return "Here is the board.", {"board.png": png}


def summary(game, dice):
    """Each player's figures, and all that anyone needs to check the dice."""
    events = [event for step in game.replay() for event in step.events]
    rolls = Counter(event.player for event in events if isinstance(event, Rolled))
    captures = Counter(event.by for event in events if isinstance(event, Captured))
    checked = boardrace.verify_dice(game.to_json(), dice.reveal())
    return [
        *(
            f"{name}: rolls {rolls[player]}, captures {captures[player]}."
            for player, name in enumerate(game.metadata["names"])
        ),
        f"Rolls verified: {checked}. Check them with the commitment that you saw at the start:",
        f"boardrace verify game.json {dice.reveal()} --commitment COMMITMENT",
    ]


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    text, files = handle(*sys.argv[1:4], " ".join(sys.argv[4:]))
    print(text)
    for name, content in files.items():
        path = Path(f"{sys.argv[1]}-{name}")  # Beside the database, since a terminal attaches none.
        path.write_bytes(content)
        print(f"Attached: {path}")
