"""For those who write a game or a house rule: registration, building blocks and abilities."""

from boardrace.config.plugin import DraftsConfigs, Plugin, Respells
from boardrace.config.registry import register
from boardrace.core.abilities import (
    Compiles,
    ContinuesRolls,
    DrawsSvg,
    DrawsText,
    Evaluates,
    Explains,
    HasRuleSheet,
    Leaves,
    Observable,
    Totals,
    Validates,
)
from boardrace.core.die import Die
from boardrace.core.numbers import require_players
from boardrace.core.ruleset import require_legal
from boardrace.core.turns import Turns
from boardrace.race import HouseRule, Outcome
from boardrace.render.diagram import Diagram, Square
from boardrace.render.geometry import Geometry, HasGeometry
from boardrace.render.look import Look

__all__ = [
    "Compiles",
    "ContinuesRolls",
    "Diagram",
    "Die",
    "DraftsConfigs",
    "DrawsSvg",
    "DrawsText",
    "Evaluates",
    "Explains",
    "Geometry",
    "HasGeometry",
    "HasRuleSheet",
    "HouseRule",
    "Leaves",
    "Look",
    "Observable",
    "Outcome",
    "Plugin",
    "Respells",
    "Square",
    "Totals",
    "Turns",
    "Validates",
    "register",
    "require_legal",
    "require_players",
]
