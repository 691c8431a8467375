"""Exact odds, perfect play, and boards designed to order. Needs the `analysis` extra."""

import boardrace.analysis.markov  # noqa: F401  First: it names the extra, if that is missing.
from boardrace.analysis.designer import design
from boardrace.analysis.markov.distribution import Distribution
from boardrace.analysis.markov.table import TableOdds
from boardrace.analysis.odds import Odds, analyze
from boardrace.analysis.solver.solution import Solution, solve

__all__ = ["Distribution", "Odds", "Solution", "TableOdds", "analyze", "design", "solve"]
