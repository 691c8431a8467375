"""Players that are programs, and hints for people. A bot is a plain callable."""

from boardrace.bots.base import Bot, random_bot
from boardrace.bots.hinting import Hint, hints
from boardrace.bots.monte_carlo import MonteCarlo
from boardrace.bots.names import bots_for

__all__ = ["Bot", "Hint", "MonteCarlo", "bots_for", "hints", "random_bot"]
