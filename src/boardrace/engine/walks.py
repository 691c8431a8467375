from boardrace.core.events import Bounced, Event, Walked


def walk_events(
    player: int, piece: int, start: int, path: tuple[int, ...], back: tuple[int, ...]
) -> tuple[Event, ...]:
    """A walk forward along `path`, and then `back` from the finish if it bounces."""
    walked = Walked(player, piece, start, path[-1], path)
    return (walked, Bounced(player, piece, path[-1], back[-1], back)) if back else (walked,)
