"""The two errors that finding a language needs. The rest have sentences, and are in `errors`."""


class BoardraceError(Exception):
    """The base of every error that boardrace raises on purpose."""


class SetupError(BoardraceError, ValueError):
    """A player count, position or other argument that the game cannot be played with."""
