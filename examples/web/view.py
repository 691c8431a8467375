"""What the page is told about a race."""

from race import PERSON, sentences

import boardrace
from boardrace.events import Asked, ExtraRoll, Rolled


def describe(race):
    board, game, state = race.board, race.game, race.game.state
    names = [name(player) for player in range(len(race.seats))]
    hinted = race.hint and race.hint.move.piece
    return {
        "board": board.name,
        "title": board.title,
        "rule_sheet": board.rule_sheet,
        "player_counts": board.player_counts,
        "seat_choices": [PERSON, *board.bots],
        "seats": race.seats,
        "teams": race.teams,
        "svg": board.svg(
            state,
            names=names if getattr(state, "seats", ()) else (),  # To label the bases.
            highlight=[(state.player, hinted)] if hinted in board.pieces(state) else (),
            last_move=race.last_events,
        ),
        "height": board.geometry and board.geometry.height,
        "text": board.text(state, names),
        "state": {**plain(state), **turn_of(state)},
        "last_roll": race.last_roll,
        "counts": counts_left(game),
        "question": question(race),
        "moves": [choice(game, move) for move in game.legal_moves],
        "why_not": race.why_not(),
        "passes": race.passes,
        "hint": hint(race),
        "win_chances": board.win_chances(state),
        "chances_are_exact": board.odds is not None,
        "places": places(state, race.teams),
        "log": race.log,
    }


def told(played):
    """The events of a move, for the page to animate."""
    return [{**plain(event), "text": str(event), "points": points} for event, points in played]


def name(player):
    return f"Player {player + 1}"


def plain(value):
    """A plugin's own classes may have no plain form. The page does without it."""
    try:
        data = boardrace.to_data(value)
    except boardrace.SaveError:
        return {}
    return data if isinstance(data, dict) else {}


def turn_of(state):
    return {key: getattr(state, key) for key in ("player", "ranking", "winners", "is_over")}


def counts_left(game):
    goes_on = hasattr(game.rules, "needs_roll") and not game.rules.needs_roll(game.state)
    return getattr(game.state, "counts", ()) if goes_on else ()


def question(race):
    if not race.is_asked:
        return None
    asked = [event for event in race.last_events if isinstance(event, Asked)]
    return {"text": sentences(asked[-1:]), "answers": list(race.game.rules.die(race.game.state))}


def choice(game, move):
    events = game.rules.events(game.state, move)
    text = sentences(event for event in events if not isinstance(event, Rolled | ExtraRoll))
    return {"piece": move.piece, "text": text or repr(move)}


def hint(race):
    if not race.hint:
        return None
    option = race.game.legal_moves.index(race.hint.move)
    return {"option": option, "chance": race.hint.chance, "exact": race.hint.exact}


def places(state, teams):
    """The result so far, best first. A team has no place until the race is won."""
    if state.is_over and not state.winners:
        return ["Nobody wins"]
    if teams and not state.winners:
        return [f"{name(player)} has finished" for player in state.ranking]
    sides = teams or [(player,) for player in dict.fromkeys((*state.winners, *state.ranking))]
    lines = []
    for place, side in enumerate(sorted(sides, key=lambda side: side[0] not in state.winners), 1):
        verb = (" win" if teams else " wins") if side[0] in state.winners else ""
        lines.append(f"{place}. {' and '.join(map(name, side))}{verb}")
    return lines
