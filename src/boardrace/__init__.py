"""Rules for dice race games."""

from typing import TYPE_CHECKING

from boardrace.config import registry as _registry
from boardrace.config.loader import presets, to_config
from boardrace.core.data import state_from_data, to_data
from boardrace.core.die import Roll
from boardrace.core.errors import (
    BoardraceError,
    ConfigError,
    IllegalMove,
    LimitError,
    MissingExtra,
    PluginError,
    Problem,
    SaveError,
    SetupError,
)
from boardrace.core.lazy import import_on_use as _import_on_use
from boardrace.core.move import Move
from boardrace.core.ruleset import MoveLike, Ruleset, StateLike
from boardrace.core.state import State
from boardrace.core.version import VERSION as _VERSION
from boardrace.dice.fair_dice import FairDice
from boardrace.games.built_in import GAMES as _GAMES
from boardrace.play.game import Game
from boardrace.play.saves.verifying import verify_dice
from boardrace.play.steps import Step
from boardrace.render.points import Point, Spot
from boardrace.render.printing.export import to_pdf, to_png
from boardrace.simulation.result import Simulation
from boardrace.simulation.run import simulate

if TYPE_CHECKING:
    from boardrace import analysis as analysis
    from boardrace import bots as bots
    from boardrace import events as events
    from boardrace import games as games
    from boardrace import plugins as plugins
    from boardrace import race as race
    from boardrace import rl as rl
    from boardrace import testing as testing

    # The same function, with the concrete type of each built-in preset.
    from boardrace.games.typed_load import load
else:
    from boardrace.config.loader import load

__version__: str = _VERSION
"""The release that is installed, as major, minor and patch numbers.

Examples:
    >>> tuple(map(int, boardrace.__version__.split(".")[:2])) >= (0, 2)
    True
"""

_registry.GAMES.built_in.update(_GAMES)
_import_on_use(
    "boardrace", "analysis", "bots", "events", "languages", "plugins", "race", "rl", "testing"
)
_import_on_use("boardrace.games", "ludo", "race", "snakes")

__all__ = [
    "BoardraceError",
    "ConfigError",
    "FairDice",
    "Game",
    "IllegalMove",
    "LimitError",
    "MissingExtra",
    "Move",
    "MoveLike",
    "PluginError",
    "Point",
    "Problem",
    "Roll",
    "Ruleset",
    "SaveError",
    "SetupError",
    "Simulation",
    "Spot",
    "State",
    "StateLike",
    "Step",
    "load",
    "presets",
    "simulate",
    "state_from_data",
    "to_config",
    "to_data",
    "to_pdf",
    "to_png",
    "verify_dice",
]
