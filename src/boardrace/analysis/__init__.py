"""Exact odds, perfect play, and boards designed to order. Needs the `analysis` extra."""

import boardrace.markov  # noqa: F401  First: it names the extra, if that is missing.
from boardrace.analysis.designer import design
from boardrace.analysis.odds import Odds, analyze
from boardrace.markov.distribution import Distribution
from boardrace.markov.table import TableOdds
from boardrace.solver.solution import Solution, solve

__all__ = ["Distribution", "Odds", "Solution", "TableOdds", "analyze", "design", "solve"]
