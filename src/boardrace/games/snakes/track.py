from boardrace.games.snakes.config import SnakesConfig


class Track:
    """Where a roll takes a token, whatever the other tokens do."""

    __slots__ = ("_entry_rolls", "_jumps", "_overshoot", "last")

    def __init__(self, config: SnakesConfig) -> None:
        self.last = config.board.squares
        self._jumps = dict([*config.board.ladders.items(), *config.board.snakes.items()])
        self._entry_rolls = frozenset(config.rules.entry_rolls)
        self._overshoot = config.rules.overshoot

    def awaits_entry(self, square: int) -> bool:
        return square == 0 and bool(self._entry_rolls)

    def landing(self, square: int, roll: int) -> int | None:
        """The square that the walk ends on, before any jump. `None` if the token cannot move."""
        if square == 0 and self._entry_rolls:
            return 1 if roll in self._entry_rolls else None
        excess = square + roll - self.last
        if excess <= 0:
            return square + roll
        if self._overshoot == "bounce":
            return self.last - excess
        return self.last if self._overshoot == "win" else None

    def end(self, square: int, roll: int) -> int | None:
        """Where the token comes to rest. One jump at most: they never chain."""
        landing = self.landing(square, roll)
        return None if landing is None else self._jumps.get(landing, landing)
