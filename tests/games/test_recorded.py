"""Games as releases played them, boiled down to digests."""

import hashlib
import json
import random

import attrs
import pytest

import boardrace
from tests.support import DATA

GAMES = json.loads((DATA / "games" / "0.1.0.json").read_text())
PRESET_GAMES = {
    preset: games
    for release in ("0.3.0", "0.4.0")
    for preset, games in json.loads((DATA / "games" / f"{release}.json").read_text()).items()
}
STATE = ("positions", "player", "sixes", "before_sixes", "ranking", "winners", "is_over")
MOVE = ("player", "roll", "piece", "start", "end", "forfeit")


LATER_FIELDS = (
    *("from_a_stop", "by_piece", "reasons", "why", "in_team", "as_team", "is_chosen"),
    *("on_square", "steps", "turns_left"),
)


def fields(value, names):
    return [getattr(value, name, None) for name in names]


def digest(values):
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:10]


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
        if rules.game == "ludo" and len(seen["moves"]) % 10 == 0:
            seen["observations"].append(
                [round(x, 9) for x in rules.observe(state, state.player, roll)]
            )
        for event in game.play(moves[int(rng.random() * len(moves))]):
            names = [name for name in attrs.fields_dict(type(event)) if name not in LATER_FIELDS]
            seen["events"].append([type(event).__name__, fields(event, names)])
        seats, tries = game.state.seats or None, getattr(game.state, "tries", None)
        seen["states"].append([*fields(game.state, STATE), seats, tries])
    written = boardrace.to_config(rules)
    # These were keys then, and are spellings now.
    written["rules"] |= {key: getattr(rules.config.rules, key) for key in ("bump", "max_players")}
    seen["config"] = {"game": written["game"]} | {
        section: {key: written[section][key] for key in keys}
        for section, keys in config_keys(written["game"]).items()
    }
    return {part: digest(values) for part, values in seen.items()}


def config_keys(game):
    configs = (config for config, *_ in GAMES if isinstance(config, dict))
    config = next(config for config in configs if config["game"] == game)
    return {section: config[section] for section in ("board", "rules")}


@pytest.mark.parametrize("part", range(4))
def test_seeded_games_go_as_they_did_in_the_first_release(part):
    for config, players, seed, recorded in GAMES[part::4]:
        assert digests(config, players, seed) == recorded, (config, players, seed)


def choices_and_states(preset, players):
    game, rng, seen = boardrace.Game(boardrace.load(preset), players, seed=1), random.Random(1), []
    while len(seen) < 1000 and not game.state.is_over:
        game.roll()
        moves = game.legal_moves
        game.play(moves[int(rng.random() * len(moves))])
        offered = [fields(move, (*MOVE, "counts", "kind", "carries")) for move in moves]
        seen.append([offered, fields(game.state, (*STATE, "counts"))])
    return seen


@pytest.mark.parametrize("preset", PRESET_GAMES)
def test_each_preset_plays_as_it_was_released(preset):
    for players, recorded in PRESET_GAMES[preset].items():
        assert digest(choices_and_states(preset, int(players))) == recorded, players
