"""Exact odds for a board, and boards designed to order. Needs the `analysis` extra."""

from boardrace.games.snakes.analysis.designer import design
from boardrace.games.snakes.analysis.odds import Odds, analyze
from boardrace.markov.distribution import Distribution
from boardrace.markov.table import TableOdds

__all__ = ["Distribution", "Odds", "TableOdds", "analyze", "design"]
