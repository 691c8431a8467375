"""Games as release 0.1.0 played them, boiled down to digests.

It reads only what 0.1.0 had, so that it runs on that release too. The record was written with
that release first on the path: python -m tests.games.recording
"""

import hashlib
import json
import random
import re

import boardrace
from tests.support import DATA

RECORD = DATA / "games" / "0.1.0.json"
STATE = ("positions", "player", "sixes", "before_sixes", "ranking", "winners", "is_over")
MOVE = ("player", "roll", "piece", "start", "end", "forfeit")


def released_event_fields():
    api = (DATA.parent / "package" / "api.txt").read_text()
    found = re.findall(r"^boardrace\.events\.([A-Z]\w+)\((.*)\)", api, re.MULTILINE)
    return {name: fields.split(", ") for name, fields in found}


EVENTS = released_event_fields()


def fields(value, names):
    return [getattr(value, name, None) for name in names]


def digests(config, players, seed, rolls=500):
    """A digest for each side of a seeded game, so that a failure says which one changed."""
    rules, rng = boardrace.load(config), random.Random(seed)
    game = boardrace.Game(rules, players, seed=seed)
    seen = {part: [] for part in ("moves", "reasons", "events", "states", "observations")}
    sixes = [roll for roll in rules.config.rules.extra_roll_on if roll in rules.die(game.state)]
    while len(seen["moves"]) < rolls and not (state := game.state).is_over:
        # Extra sixes by hand make forfeits common.
        roll = game.roll(sixes[0] if sixes and rng.random() < 0.2 else None)
        moves = game.legal_moves
        refusals = [rules.why_not(state, roll, piece) for piece in range(3)]
        seen["moves"].append([fields(move, MOVE) for move in moves])
        seen["reasons"].append([refusal and refusal.reason for refusal in refusals])
        if hasattr(rules, "observe") and len(seen["moves"]) % 10 == 0:
            seen["observations"].append(
                [round(x, 9) for x in rules.observe(state, state.player, roll)]
            )
        for event in game.play(moves[int(rng.random() * len(moves))]):
            name = type(event).__name__
            seen["events"].append([name, fields(event, EVENTS[name])])
        seen["states"].append(fields(game.state, (*STATE, "seats", "tries")))
    seen["config"] = boardrace.to_config(rules)
    if isinstance(config, str):  # These presets had no name when they were recorded.
        seen["config"].pop("name", None)
    return {
        part: hashlib.sha256(json.dumps(values).encode()).hexdigest()[:10]
        for part, values in seen.items()
    }


def record():
    from hypothesis import HealthCheck, given, settings

    from tests.support import CLASSIC, PLAIN, player_counts, tables

    games = [
        (preset, players, players)
        for preset in boardrace.presets()
        for players in player_counts(boardrace.load(preset))
    ]
    for name in (CLASSIC, PLAIN):

        @settings(
            max_examples=150, derandomize=True, deadline=None, suppress_health_check=HealthCheck
        )
        @given(tables(name))
        def draw(table):
            games.append((boardrace.to_config(table[0]), *table[1:]))

        draw()
    rows = [json.dumps([*game, digests(*game)], separators=(",", ":")) for game in games]
    RECORD.write_text("[\n" + ",\n".join(rows) + "\n]\n")


if __name__ == "__main__":
    record()
