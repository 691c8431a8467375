"""What the page is told about a race."""

from collections.abc import Iterable, Sequence
from typing import Any

import boardrace
from boardrace.events import Event, ExtraRoll, NextTurn, PieceEvent, Rolled, name_of
from boardrace.languages import say, say_count, translate
from boardrace.table.questions import as_event, next_to_act, option_keys, worded_options
from boardrace.table.table_game import PERSON, Played, Refusals, TableGame

Data = dict[str, Any]


def describe(race: TableGame, language: str) -> Data:
    board, game, state = race.board, race.game, race.game.state
    names = [translate(name_of(player), language) for player in range(len(race.seats))]
    hinted = race.hint.move.piece if race.hint else None
    refusals = race.why_not()
    return {
        "board": board.name,
        "edition": board.edition,
        "title": (board.rule_sheet(language) or board.title).partition("\n")[0],
        "names": names,
        "rule_sheet": board.rule_sheet(language),
        "player_counts": board.player_counts,
        "seat_choices": [PERSON, *board.bots],
        "seats": race.seats,
        "teams": race.teams,
        "svg": board.svg(
            state,
            names=names if getattr(state, "seats", ()) else (),  # To label the bases.
            highlight=[(state.player, hinted)] if hinted in board.pieces(state) else (),
            last_move=race.last_events,
            language=language,
        ),
        "height": board.geometry and board.geometry.height,
        "spots": board.geometry and board.geometry.pieces(state),
        "text": board.text(state, names, language),
        "state": {**plain(state), **turn_of(state)},
        "next_to_act": next_to_act(state),
        "last_roll": race.last_roll,
        "lots": lots(race),
        "counts": counts_left(game),
        "question": question(race, language),
        "moves": [choice(race, move, refusals, language) for move in game.legal_moves],
        "why_not": reasons(refusals, language),
        "passes": {player: reasons(each, language) for player, each in race.passes.items()},
        "hint": hint(race),
        "win_chances": board.win_chances(state),
        "chances_are_exact": board.odds is not None,
        "places": [translate(line, language) for line in places(state, race.teams)],
        "log": [sentences(events, language) for events in race.log],
    }


def told(played: Played, language: str) -> list[Data]:
    """The events of a move, for the page to animate."""
    return [
        {**plain(event), "text": event.describe(language=language), "points": points}
        for event, points in played
    ]


def sentences(events: Iterable[Event], language: str) -> str:
    shown = (event for event in events if not isinstance(event, NextTurn))
    return " ".join(event.describe(language=language) for event in shown)


def reasons(refusals: Refusals, language: str) -> list[str | None]:
    return [refusal.describe(language=language) if refusal else None for refusal in refusals]


def plain(value: object) -> Data:
    """A plugin's own classes may have no plain form. The page does without it."""
    try:
        data = boardrace.to_data(value)
    except boardrace.SaveError:
        return {}
    return data if isinstance(data, dict) else {}


def turn_of(state: Any) -> Data:
    return {key: getattr(state, key) for key in ("player", "ranking", "winners", "is_over")}


def lots(race: TableGame) -> Data | None:
    """How they last fell. Before the first throw, they lie as for any roll."""
    if not (thrown := race.board.lots):
        return None
    if race.last_roll is not None and race.last_roll not in thrown.up:
        return None  # A rule changed the die, so no fall of the lots would be true.
    up = thrown.up.get(race.last_roll) or next(iter(thrown.up.values()))
    return {"kind": thrown.kind, "up": up, "is_marked": thrown.is_marked}


def counts_left(game: boardrace.Game[Any, Any]) -> Sequence[int]:
    """What the mover has to play, where that is not simply the last roll."""
    rules = game.rules
    counts: Sequence[int] = getattr(game.state, "counts", ())
    if counts and game.legal_moves and hasattr(rules, "counts"):
        counts = rules.counts(game.state, game.legal_moves[0].roll)  # A roll joins those kept.
    return counts


def question(race: TableGame, language: str) -> Data | None:
    if not race.question:
        return None
    words = worded_options(race.game.rules, race.game.state, language)
    keys = option_keys(race.game.rules, race.game.state)
    return {
        "text": as_event(race.question).describe(language=language),
        "options": [
            {"answer": option, "text": text, "key": key}
            for option, text, key in zip(race.question.options, words, keys, strict=True)
        ],
        "has_answer": bool(race.answer),
        "answer": race.answer if race.has_tried else None,
    }


def choice(race: TableGame, move: Any, refusals: Refusals, language: str) -> Data:
    """A legal move: its words, the pieces that pick it, and the point where it ends."""
    state = race.game.state
    events = race.game.rules.events(state, move)
    text = sentences((e for e in events if not isinstance(e, Rolled | ExtraRoll)), language)
    movers = move.piece, *getattr(move, "carries", ())
    pieces = [
        piece
        for piece, refusal in enumerate(refusals)
        if piece in movers or _stands_with(state, move, piece, refusal)
    ]
    way = [
        point
        for event in events
        if isinstance(event, PieceEvent)
        and (event.player, event.piece) == (state.player, move.piece)
        for point in race.board.path(state, event)
    ]
    return {"text": text or repr(move), "pieces": pieces, "end": way[-1] if way else None}


def _stands_with(state: Any, move: Any, piece: int, refusal: boardrace.IllegalMove | None) -> bool:
    """Where a game moves only the first of a stack, any piece of the stack picks that move."""
    if move.piece is None or not refusal or refusal.reason != "stands_together":
        return False
    hand = state.positions[state.player]
    return bool(hand[piece] == hand[move.piece])


def hint(race: TableGame) -> Data | None:
    if not race.hint:
        return None
    option = race.game.legal_moves.index(race.hint.move)
    chance = race.hint.chance if race.hint.calibrated else None
    return {"option": option, "chance": chance, "exact": race.hint.exact}


def places(state: Any, teams: Sequence[tuple[int, ...]]) -> list[str]:
    """The result so far, best first. A team has no place until the race is won."""
    if state.is_over and not state.winners:
        return [say("Nobody wins")]
    if teams and not state.winners:
        return [say("{player} has finished", player=name_of(player)) for player in state.ranking]
    sides = teams or [(player,) for player in dict.fromkeys((*state.winners, *state.ranking))]
    lines: list[str] = []
    for place, side in enumerate(sorted(sides, key=lambda side: side[0] not in state.winners), 1):
        players = name_of(side[0])
        if side[1:]:
            players = say("{first} and {last}", first=players, last=name_of(side[1]))
        fields: Data = {"place": place, "players": players}
        if side[0] in state.winners:
            lines.append(
                say_count("{place}. {players} wins", "{place}. {players} win", len(side), **fields)
            )
        else:
            lines.append(say("{place}. {players}", **fields))
    return lines
