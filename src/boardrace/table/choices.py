"""The moves that a person may pick, each in one short line."""

import re
from collections.abc import Iterator, Sequence

import attrs

import boardrace
from boardrace.events import Captured, Event, ExtraRoll, PieceEvent, ReachedHome, Rolled, TurnedOff
from boardrace.languages import say, translate
from boardrace.table.log import Refusals, sentences
from boardrace.table.rolls import spoken
from boardrace.table.table_game import TableGame

_OF_NO_RULE = re.compile(r"(fork( \d+)?)?")  # A move's `kind`.


@attrs.frozen
class Choice:
    """A legal move.

    Attributes:
        text: Its words, which stand alone.
        brief: Its words once its piece has been picked, if they say enough.
        pieces: The pieces that pick it.
        end: The point where it ends.
    """

    text: str
    brief: str | None
    pieces: list[int]
    end: boardrace.Point | None


def choices(race: TableGame, refusals: Refusals, language: str) -> list[Choice]:
    found = [_choice(race, move, refusals, language) for move in race.moves]
    return [
        each if _is_told_apart(each, found) else attrs.evolve(each, brief=None) for each in found
    ]


def _is_told_apart(choice: Choice, offered: Sequence[Choice]) -> bool:
    """Whether the brief words of its piece's moves all differ."""
    briefs = [other.brief for other in offered if {*other.pieces} & {*choice.pieces}]
    return bool(briefs) and all(briefs) and len({*briefs}) == len(briefs)


def _choice(race: TableGame, move: boardrace.Move, refusals: Refusals, language: str) -> Choice:
    state = race.game.state
    events = race.game.rules.events(state, move)
    movers = move.piece, *getattr(move, "carries", ())
    pieces = [
        piece
        for piece, refusal in enumerate(refusals)
        if piece in movers or _stands_with(race, move, piece, refusal)
    ]
    way = [
        point
        for event in events
        if isinstance(event, PieceEvent)
        and (event.player, event.piece) == (state.player, move.piece)
        for point in race.board.path(state, event)
    ]
    return Choice(*_words(race, move, events, language), pieces, way[-1] if way else None)


def _stands_with(
    race: TableGame, move: boardrace.Move, piece: int, refusal: boardrace.IllegalMove | None
) -> bool:
    """Where a game moves only the first of a stack, any piece of the stack picks that move."""
    if move.piece is None or not refusal or refusal.reason != "stands_together":
        return False
    hand = race.game.state.positions[race.game.state.player]
    return bool(hand[piece] == hand[move.piece])


def _words(
    race: TableGame, move: object, events: Sequence[Event], language: str
) -> tuple[str, str | None]:
    """A choice's `text` and its `brief`. A plugin's own class of move is told by its events."""
    if not isinstance(move, boardrace.Move):
        deeds = (event for event in events if not isinstance(event, Rolled | ExtraRoll))
        return sentences(deeds, race.names_in(language), language) or repr(move), None
    gains = [translate(gain, language) for gain in _gains(race, move, events)]
    text = " ".join([move.describe(language=language), *gains])
    if not _OF_NO_RULE.fullmatch(move.kind):
        return text, None
    way = [translate(part, language) for part in _count_and_way(move)]
    if not gains and any(isinstance(event, ReachedHome) for event in events):
        gains.append(translate(say("Home!"), language))  # The full words say so by themselves.
    return text, " ".join([*way, *gains])


def _count_and_way(move: boardrace.Move) -> Iterator[str]:
    yield say("Play the {counts}.", counts=spoken(move.counts or move.count))
    for way in (leg.way for leg in move.legs if isinstance(leg, TurnedOff)):
        # Translators: After "Play the 3.", on a narrow button, so as short as can be.
        yield say("Side way.") if way == 1 else say("Side way {number}.", number=way)


def _gains(race: TableGame, move: boardrace.Move, events: Sequence[Event]) -> Iterator[str]:
    state = race.game.state
    if any(isinstance(event, Captured) and event.by == move.player for event in events):
        # Translators: Like "Wins!" and "Home!", this ends a button, and says what its move does.
        yield say("Captures!")
    if move.player in race.game.rules.apply(state, move).winners and not state.winners:
        yield say("Wins!")
