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


# The presets that have no `name` in saves of formats 1 and 2, by the checksum of their config.
OLD_TITLES = {
    "ac5c5957": "Chutes and Ladders",
    "ccaf9d07": "Quick Ludo",
    "a84cd23d": "Ludo for Six",
    "7e628c39": "Ludo with Stars",
    "e517eac1": "Team Ludo",
}

GAMES = {"ludo": _ludo, "snakes-and-ladders": _snakes}

# Never add to these: a name that a user's plugin took before a preset was added stays theirs.
FIRST_PRESETS = (
    "chutes-and-ladders",
    "ludo",
    "ludo-quick",
    "ludo-six",
    "ludo-stars",
    "ludo-teams",
    "snakes-and-ladders",
)
