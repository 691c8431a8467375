"""What tests in several folders share."""

import importlib.util
import json
import os
import random
import subprocess
import sys
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pytest
import rfc8785
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import boardrace
from boardrace.cli import main
from boardrace.config import registry
from boardrace.languages import catalogs
from boardrace.testing import configs

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-m", "boardrace"]
PUBLIC_MODULES = [
    "boardrace",
    *("boardrace.analysis", "boardrace.bots", "boardrace.events", "boardrace.languages"),
    *("boardrace.games.ludo", "boardrace.games.race", "boardrace.games.snakes"),
    *("boardrace.plugins", "boardrace.race", "boardrace.rl", "boardrace.testing"),
]
SNAKES, LUDO = "snakes-and-ladders", "ludo"
CLASSIC = "Ludo under the keys of 0.1.0"  # For `tables` and `races`, in place of a game.
PLAIN = "Snakes and Ladders under the keys of 0.1.0"  # Likewise.
SHARED_KEYS = {"die", "extra_roll_on", "entry_rolls", "play_on", "three_sixes", "overshoot"}
FIRST_KEYS = {
    CLASSIC: {
        *SHARED_KEYS,
        *("seats", "home_column", "pieces", "safe_squares", "blocks", "teams", "entry_tries"),
        *("extra_roll_on_capture", "extra_roll_on_home"),
    },
    PLAIN: {*SHARED_KEYS, "squares", "columns", "ladders", "snakes", "bump", "max_players"},
}
FAMILY = [
    *("ludo-danish", "ludo-german", "ludo-indian", "ludo-rush", "ludo-two-dice"),
    *("parcheesi", "parchis"),
]
TRADITIONAL = ["game-of-the-goose", "pachisi", "royal-game-of-ur", "yut-nori", "yut-nori-back-do"]
PRESETS = [
    *(SNAKES, "chutes-and-ladders"),
    *(LUDO, "ludo-quick", "ludo-six", "ludo-stars", "ludo-teams"),
    *FAMILY,
]


class Step(NamedTuple):
    before: object
    move: object
    after: object


def is_six(rules, roll):
    if roll in ("right", "wrong"):
        return False
    house, dice = rules.config.rules, roll if isinstance(roll, tuple) else (roll,)
    doubles = getattr(house, "extra_roll_on_doubles", False) and dice[0] == dice[1]
    return doubles or sum(dice) in house.extra_roll_on


def walk(rules, players, seed, rolls=400, state=None):
    """Random play with every face as likely as the next, so that runs of sixes are common."""
    rng, state = random.Random(seed), state or rules.start(players)
    for _ in range(rolls):
        if state.is_over:
            return
        faces = list(rules.die(state))
        faces += [roll for roll in faces if is_six(rules, roll)]
        move = rng.choice(rules.legal_moves(state, rng.choice(faces)))
        after = rules.apply(state, move)
        yield Step(state, move, after)
        state = after


def player_counts(rules):
    counts = []
    for count in range(2, 13):
        try:
            counts.append(len(rules.start(count).positions))
        except boardrace.SetupError:
            continue
    return counts


@st.composite
def first_configs(draw, kind):
    """Random configs, less the keys and values that came after 0.1.0."""
    config = draw(configs(LUDO if kind == CLASSIC else SNAKES))
    board, rules = (
        {key: value for key, value in config[part].items() if key in FIRST_KEYS[kind]}
        for part in ("board", "rules")
    )
    if rules["three_sixes"].endswith("_to_base"):
        rules["three_sixes"] = draw(st.sampled_from(["undo", "skip", "allow"]))
    if rules.get("blocks") in ("barrier", "strong"):
        rules["blocks"] = draw(st.sampled_from(["wall", "safe", "none"]))
    return {"game": config["game"], "board": board, "rules": rules}


@st.composite
def tables(draw, *games, **forced):
    """A ruleset with a random board and house rules, a player count, and a seed."""
    config = draw(st.one_of([first_configs(g) if g in FIRST_KEYS else configs(g) for g in games]))
    if "pieces" in forced:
        config["board"]["pieces"] = forced.pop("pieces")
    config["rules"] |= forced
    try:
        rules = boardrace.load(config)
    except boardrace.ConfigError:
        draw(st.nothing())
    return rules, draw(st.sampled_from(player_counts(rules))), draw(st.integers(0, 2**32))


@cache
def drawn_tables(profile, game, **forced):
    drawn = []

    @given(tables(game, **forced))
    @settings(settings.get_profile(profile))
    def keep(table):
        drawn.append(table)

    keep()
    return drawn


def shared_tables(*games, **forced):
    """Like `tables`, but drawn once for all tests, as loading costs more than most checks do.

    There are as many for each game as the profile has examples, and they do not shrink. So the
    thorough profile draws afresh.
    """
    profile = settings.get_current_profile_name()
    if profile == "thorough":
        return tables(*games, **forced)
    numbers = range(settings.get_profile(profile).max_examples)
    places = st.sampled_from([(game, number) for number in numbers for game in games])
    return places.map(lambda place: drawn_tables(profile, place[0], **forced)[place[1]])


@lru_cache(maxsize=500)
def steps_at(table):
    return tuple(walk(*table))


def races(*games, **forced):
    """A ruleset from `shared_tables`, and the steps of a random game under it."""
    return shared_tables(*games, **forced).map(lambda table: (table[0], list(steps_at(table))))


def alone(rules, state):
    """A state of Snakes and Ladders in which player 0 is next, with no turns to miss."""
    return state if state.player == 0 else rules.setup(state.positions)


def hands(state):
    """The positions of either game, as a list of pieces for each player."""
    return [list(hand) if isinstance(hand, tuple) else [hand] for hand in state.positions]


def roll_through(rules, state, *rolls):
    """Play the first legal move for each roll."""
    for roll in rolls:
        state = rules.apply(state, rules.legal_moves(state, roll)[0])
    return state


def play_on(game, moves=100_000):
    """Play the last legal move each time, and return the rolls."""
    rolls = []
    while len(rolls) < moves and not game.state.is_over:
        rolls.append(game.roll() if game.pending_roll is None else game.pending_roll)
        game.play(game.legal_moves[-1])
    return rolls


def resealed(save):
    """The text of an edited save, with the checksums that the page on the format asks for."""
    play = {key: value for key, value in save.items() if key not in ("config", "checksums")}
    parts = {"config": save["config"], "play": play}
    sums = {key: f"{zlib.crc32(rfc8785.dumps(part)):08x}" for key, part in parts.items()}
    return json.dumps(save | {"checksums": sums})


def command(*args, keys="", code=0, **options):
    """Run a command in this process. Any exception but an exit fails the test."""
    result = CliRunner().invoke(main, list(map(str, args)), keys, catch_exceptions=False, **options)
    assert result.exit_code == code, result.output
    return result


def schema():
    """The JSON Schema of the games that are registered now."""
    return json.loads(command("schema").stdout)


def example(path):
    """Import a file under examples/."""
    if module := sys.modules.get(Path(path).stem):  # A second copy's classes would not pickle.
        return module
    spec = importlib.util.spec_from_file_location(Path(path).stem, ROOT / "examples" / path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def need(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def run(*args, **options):
    """The output of a program that must succeed."""
    options = {"capture_output": True, "text": True, "timeout": 300, **options}
    done = subprocess.run([str(arg) for arg in args], **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def python(code, **options):
    return run(sys.executable, "-c", code, **options)


def forget_plugins():
    """Drop what was registered, and look for installed packages again."""
    catalogs._added.clear()
    catalogs.catalog_for.cache_clear()
    for each in (registry.GAMES, registry.HOUSE_RULES):
        vars(each).pop("entries", None)
