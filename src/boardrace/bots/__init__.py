"""Players that are programs. A bot is a plain callable."""

from boardrace.bots.base import Bot, random_bot
from boardrace.bots.monte_carlo import MonteCarlo
from boardrace.bots.names import bots_for

__all__ = ["Bot", "MonteCarlo", "bots_for", "random_bot"]
