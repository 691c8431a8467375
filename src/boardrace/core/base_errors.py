"""The two errors that finding a language needs. The rest have sentences, and are in `errors`."""


class BoardraceError(Exception):
    """The base of every error that boardrace raises on purpose.

    Examples:
        >>> try:
        ...     boardrace.load("ludo").start(players=9)
        ... except BoardraceError as error:
        ...     print(type(error).__name__)
        SetupError
    """


class SetupError(BoardraceError, ValueError):
    """A player count, position or other argument that the game cannot be played with.

    Examples:
        >>> try:
        ...     boardrace.load("ludo").start(players=9)
        ... except SetupError as error:
        ...     print(error)
        The number of players must be a whole number from 1 to 4, not 9.
    """
