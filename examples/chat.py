"""A chat bot that keeps nothing in memory: each room's game lives in SQLite.

Try it with: python examples/chat.py games.db ROOM USER MESSAGE
"""

import random
import re
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import boardrace
from boardrace.bots import random_bot

HELP = "Say: new PRESET NAME..., roll, pick CODE, board, skip, bot or quit."
TIMEOUT = 60  # Seconds that a player may keep the others waiting.
# The secret has a column of its own: it foretells the rolls, so no save holds it.
TABLE = "CREATE TABLE IF NOT EXISTS rooms (room TEXT PRIMARY KEY, save TEXT, secret TEXT, due REAL)"


class Refused(Exception):
    """A message that changes nothing."""


def handle(database, room, user, message, language=None, clock=time.time):
    """The reply to one message: its text, and the files to attach, by name."""
    with closing(sqlite3.connect(database, timeout=30, isolation_level=None)) as db, db:
        db.execute("BEGIN IMMEDIATE")  # Two messages at once must not both play the same turn.
        db.execute(TABLE)
        row = db.execute("SELECT save, secret, due FROM rooms WHERE room = ?", [room]).fetchone()
        save, secret, due = row or (None, None, 0)
        dice, is_late = boardrace.FairDice(secret), clock() >= due
        game = boardrace.Game.from_json(save, dice=dice) if save else None
        is_on, names = game and not game.state.is_over, game and game.metadata["names"]
        lines, events = [], ()
        try:
            match message.split():
                case ["new", preset, *names] if is_late or not is_on:
                    number = game.metadata["number"] + 1 if game else 1
                    game = new_game(preset, names, number, dice := boardrace.FairDice())
                    first = boardrace.events.name_of(0, names)  # It spells out escape codes.
                    lines = [f"{first} rolls first. The dice's commitment: {dice.commitment}"]
                case ["new", _, *_]:
                    raise Refused("A game is still going on here.")
                case ["board"] if game:
                    shown = {"names": names, "roll": game.pending_roll, "language": language}
                    png = boardrace.to_png(game.rules, game.state, turn=True, **shown)
                    return "", {"board.png": png}
                case words if is_on:
                    events = act(game, user, words, is_late) + play_for_others(game)
                case _:
                    raise Refused(HELP)
        except boardrace.IllegalMove as error:
            return error.describe(names, language), {}
        except (Refused, boardrace.BoardraceError) as error:
            return str(error), {}
        save, due = game.to_json(), clock() + TIMEOUT if lines or events else due
        db.execute("REPLACE INTO rooms VALUES (?, ?, ?, ?)", [room, save, dice.reveal(), due])
    lines += [event.describe(names, language) for event in events]
    if game.state.is_over:
        lines += [f"Check the dice: boardrace verify game.json {dice.reveal()}"]
        return "\n".join(lines), {"game.json": save.encode()}
    return "\n".join(lines + menu(game, names, language)) or "Done.", {}


def new_game(preset, names, number, dice):
    rules = boardrace.load(preset, files=False)  # A stranger names no file.
    if len(set(names)) < len(names):
        raise Refused("Each player needs a name of their own.")
    metadata = {"names": names, "bots": [], "number": number}
    return boardrace.Game(rules, len(names), dice=dice, metadata=metadata)


def act(game, user, words, is_late):
    """Do what one of the players says, and return the events."""
    names, bots = game.metadata["names"], game.metadata["bots"]
    if user not in names or user in bots:
        raise Refused("You have no seat in this game.")
    mover, called = names[game.state.player], boardrace.events.name_of(game.state.player, names)
    match words:
        case ["quit"]:
            return game.resign(names.index(user))
        case ["bot"]:
            bots.append(user)
            return ()
        case ["skip"] if is_late:
            return game.skip()
        case ["skip"]:
            raise Refused(f"{called} still has time.")
        case ["roll"] | ["pick", _] if user != mover:
            raise Refused(f"It is {called}'s turn.")
        case ["roll"]:
            game.roll()
            return ()
        case ["pick", code] if found := re.fullmatch(r"(\d{1,9})-(\d{1,9})-(\d{1,3})", code):
            number, revision, line = map(int, found.groups())
            if number == game.metadata["number"] and 0 < line <= len(game.legal_moves):
                return game.play(game.legal_moves[line - 1], revision=revision)
            raise Refused("That is not on the menu.")
    raise Refused(HELP)


def play_for_others(game):
    """Play the moves that leave no choice, and the turns of bots."""
    names, bots, events = game.metadata["names"], game.metadata["bots"], ()
    while not game.state.is_over:
        is_bot = names[game.state.player] in bots
        if is_bot and game.pending_roll is None:
            game.roll()
        if not is_bot and len(game.legal_moves) != 1:
            break
        events += game.play(random_bot(game.rules, game.state, game.legal_moves, random.Random()))
    return events


def menu(game, names, language):
    """Each code has the game's number and revision, so that it is good for this moment alone."""
    if not game.legal_moves:
        return []
    counts = game.rules.counts(game.state, game.pending_roll)
    moment = f"{game.metadata['number']}-{game.revision}"
    return [f"To play: {', '.join(map(str, counts))}"] + [
        f"pick {moment}-{line}: {move.describe(names, language)}"
        for line, move in enumerate(game.legal_moves, 1)
    ]


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    text, files = handle(*sys.argv[1:4], " ".join(sys.argv[4:]))
    print(text)
    for name, content in files.items():
        path = Path(f"{sys.argv[1]}-{name}")  # Beside the database, since a terminal attaches none.
        copies = 1
        while name == "game.json" and path.exists():  # It holds an earlier game.
            copies += 1
            path = Path(f"{sys.argv[1]}-game-{copies}.json")
        path.write_bytes(content)
        print(f"Attached: {path}")
