"""Players that are programs, and hints for people. A bot is a plain callable."""

from boardrace.bots.base import Bot, MonteCarlo, bots_for, random_bot
from boardrace.bots.chances import calibrated_chances
from boardrace.bots.hinting import Hint, hints

__all__ = ["Bot", "Hint", "MonteCarlo", "bots_for", "calibrated_chances", "hints", "random_bot"]
