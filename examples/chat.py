"""A chat-style handler that keeps nothing in memory: each room's game lives in SQLite.

Try it with: python examples/chat.py games.db ROOM USER MESSAGE
"""

import json
import random
import sqlite3
import sys
from contextlib import closing

import boardrace

HELP = "Say: new PRESET NAME NAME..., roll, or move NUMBER."


def handle(database, room, user, message, dice=None):
    """The reply to one message."""
    # Seeded dice can be foretold, so strangers get the system's.
    dice = dice or random.SystemRandom()
    with closing(sqlite3.connect(database, timeout=30, isolation_level=None)) as db, db:
        db.execute("BEGIN IMMEDIATE")  # Two messages at once must not both play the same turn.
        db.execute(
            "CREATE TABLE IF NOT EXISTS games (room TEXT PRIMARY KEY, names TEXT, save TEXT)"
        )
        row = db.execute("SELECT names, save FROM games WHERE room = ?", [room]).fetchone()
        try:
            match message.split():
                case ["new", preset, *names]:
                    rules = boardrace.load(preset, files=False)  # A stranger names no file.
                    game = boardrace.Game(rules, len(names), dice=dice)
                    reply = f"A new game. {names[0]} rolls first."
                case ["roll"] | ["move", _] as words if row:
                    names, game = json.loads(row[0]), boardrace.Game.from_json(row[1], dice=dice)
                    if not game.state.is_over and user != names[game.state.player]:
                        return f"It is {names[game.state.player]}'s turn."
                    reply = roll(game, names) if words == ["roll"] else move(game, names, words[1])
                case _:
                    return HELP
        except (boardrace.ConfigError, boardrace.IllegalMove, boardrace.SetupError) as error:
            return str(error)
        db.execute("REPLACE INTO games VALUES (?, ?, ?)", [room, json.dumps(names), game.to_json()])
        return reply


def roll(game, names):
    game.roll()
    if len(game.legal_moves) > 1:
        return f"You rolled {game.pending_roll}. Say move and one of {', '.join(offers(game))}."
    return tell(game.play(game.legal_moves[0]), names)


def move(game, names, number):
    if number in offers(game):
        return tell(game.play(offers(game)[number]), names)
    return f"Pick one of {', '.join(offers(game))}." if game.legal_moves else "Roll first."


def offers(game):
    return {str(move.piece + 1): move for move in game.legal_moves}


def tell(events, names):
    return " ".join(event.describe(names) for event in events)


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    print(handle(*sys.argv[1:4], " ".join(sys.argv[4:])))
