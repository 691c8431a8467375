"""A whole game from one file: `game = "race"`."""

from boardrace.config.plugin import Plugin
from boardrace.games.common import presets_of
from boardrace.games.race.board import RaceBoard
from boardrace.games.race.config import RaceGameConfig
from boardrace.games.race.options import RaceRules
from boardrace.games.race.rules import RaceGame
from boardrace.games.race.special import RaceSquare

plugin: Plugin = Plugin(
    name="race",
    config=RaceGameConfig,
    ruleset=RaceGame,
    presets=presets_of(__name__, __file__),
    version=1,
)
"""The game's registration.

Examples:
    >>> plugin.name, "pachisi" in plugin.presets
    ('race', True)
"""

__all__ = ["RaceBoard", "RaceGame", "RaceGameConfig", "RaceRules", "RaceSquare", "plugin"]
