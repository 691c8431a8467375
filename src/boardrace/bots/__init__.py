"""Players that are programs, and hints for people. A bot is a plain callable."""

from boardrace.bots.base import Bot, MonteCarlo, bots_for, random_bot
from boardrace.bots.hinting import Hint, hints

__all__ = ["Bot", "Hint", "MonteCarlo", "bots_for", "hints", "random_bot"]
