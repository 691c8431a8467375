"""Exact odds, perfect play, and boards designed to order. Needs the `analysis` extra."""

from boardrace.games.snakes.analysis.designer import design
from boardrace.games.snakes.analysis.odds import Odds, analyze
from boardrace.markov.distribution import Distribution
from boardrace.markov.table import TableOdds
from boardrace.solver.solution import Solution, solve

__all__ = ["Distribution", "Odds", "Solution", "TableOdds", "analyze", "design", "solve"]
