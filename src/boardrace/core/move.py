import attrs

from boardrace.core.die import Roll, total


@attrs.frozen(weakref_slot=False, repr=False)
class Move:
    """One use of a roll: a piece's move, a pass or a forfeit.

    Take moves from `legal_moves`. A move names its player and its start, so one kept from an
    earlier position is refused.

    Attributes:
        player: Who moves.
        roll: The roll it uses.
        piece: Which of the player's pieces moves. `None` for a pass or a forfeit.
        start: Where that piece stands.
        end: Where it lands, after any bounce or jump. A rule may then send it elsewhere.
        forfeit: Whether this is the third six, which ends the turn.
        counts: What it spends, where a roll gives several counts or a move has earned one.
            Empty for a move that simply spends its whole roll.
    """

    player: int
    roll: Roll
    piece: int | None = None
    start: int | None = None
    end: int | None = None
    forfeit: bool = False
    counts: tuple[int, ...] = attrs.field(default=(), kw_only=True)

    @property
    def count(self) -> int:
        """The steps that it spends: the sum of `counts`, or else of the dice."""
        if self.counts:
            return sum(self.counts)
        return self.roll if type(self.roll) is int else total(self.roll)

    def __repr__(self) -> str:
        shown = (
            f"{field.name}={value!r}"
            for field in attrs.fields(type(self))
            if (value := getattr(self, field.name)) is not field.default
        )
        return f"{type(self).__name__}({', '.join(shown)})"
