from boardrace.core.events import Bounced, Event, Walked


def walk_events(
    player: int,
    piece: int,
    start: int,
    path: tuple[int, ...],
    back: tuple[int, ...],
    by_piece: bool = False,
) -> tuple[Event, ...]:
    """A walk forward along `path`, and then `back` from the finish if it bounces."""
    walked = Walked(player, piece, start, path[-1], path, by_piece=by_piece)
    if not back:
        return (walked,)
    return walked, Bounced(player, piece, path[-1], back[-1], back, by_piece=by_piece)
