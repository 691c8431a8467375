"""The games that ship with boardrace, each imported when it is first needed.

They use no entry point, since a frozen app has no package metadata. The imports are statements,
and not strings, so that the tools that freeze an app can follow them.
"""

from boardrace.config.plugin import Plugin


def _ludo() -> Plugin:
    from boardrace.games.ludo import plugin

    return plugin


def _snakes() -> Plugin:
    from boardrace.games.snakes import plugin

    return plugin


def _race() -> Plugin:
    from boardrace.games.race import plugin

    return plugin


GAMES = {"ludo": _ludo, "race": _race, "snakes-and-ladders": _snakes}
