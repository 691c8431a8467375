"""The engine under every game: a `Race` is a board, dice and a list of rules."""

from boardrace.config.bank import Card
from boardrace.config.special import AnswerEffect, SpecialSquare
from boardrace.core.json_values import Json
from boardrace.core.question import Question
from boardrace.dice.dice import Dice, Lots
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Route
from boardrace.engine.rule import HouseRule, Rule, When
from boardrace.engine.rulebook import Landing, Rulebook
from boardrace.engine.state import RaceState
from boardrace.race.board import Board
from boardrace.race.pictures.cells import Cells
from boardrace.race.pictures.race_geometry import RaceGeometry
from boardrace.race.race import Race, RaceConfig
from boardrace.race.rules.captures import Capture, Swap
from boardrace.race.rules.crowding import SquareLimit
from boardrace.race.rules.entering import Enter
from boardrace.race.rules.finishing import Overshoot
from boardrace.race.rules.rewards import Reward
from boardrace.race.rules.squares import Squares
from boardrace.render.places import BoardCell, Link, Tray

__all__ = [
    "AnswerEffect",
    "Board",
    "BoardCell",
    "Capture",
    "Card",
    "Cells",
    "Dice",
    "Enter",
    "HouseRule",
    "Json",
    "Landing",
    "Link",
    "Lots",
    "Outcome",
    "Overshoot",
    "Question",
    "Race",
    "RaceConfig",
    "RaceGeometry",
    "RaceState",
    "Reward",
    "Route",
    "Rule",
    "Rulebook",
    "SpecialSquare",
    "SquareLimit",
    "Squares",
    "Swap",
    "Tray",
    "When",
]
