"""What the page is told about a race."""

from race import PERSON

import boardrace
from boardrace.events import Asked, ExtraRoll, NextTurn, Rolled, name_of
from boardrace.languages import say, say_count, translate


def describe(race, language):
    board, game, state = race.board, race.game, race.game.state
    names = [translate(name_of(player), language) for player in range(len(race.seats))]
    hinted = race.hint and race.hint.move.piece
    return {
        "board": board.name,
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
        "text": board.text(state, names, language),
        "state": {**plain(state), **turn_of(state)},
        "last_roll": race.last_roll,
        "counts": counts_left(game),
        "question": question(race, language),
        "moves": [choice(game, move, language) for move in game.legal_moves],
        "why_not": reasons(race.why_not(), language),
        "passes": {player: reasons(each, language) for player, each in race.passes.items()},
        "hint": hint(race),
        "win_chances": board.win_chances(state),
        "chances_are_exact": board.odds is not None,
        "places": [translate(line, language) for line in places(state, race.teams)],
        "log": [sentences(events, language) for events in race.log],
    }


def told(played, language):
    """The events of a move, for the page to animate."""
    return [
        {**plain(event), "text": event.describe(language=language), "points": points}
        for event, points in played
    ]


def sentences(events, language):
    shown = (event for event in events if not isinstance(event, NextTurn))
    return " ".join(event.describe(language=language) for event in shown)


def reasons(refusals, language):
    return [refusal and refusal.describe(language=language) for refusal in refusals]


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


def question(race, language):
    if not race.is_asked:
        return None
    asked = [event for event in race.last_events if isinstance(event, Asked)]
    return {
        "text": sentences(asked[-1:], language),
        "answers": list(race.game.rules.die(race.game.state)),
    }


def choice(game, move, language):
    events = game.rules.events(game.state, move)
    text = sentences((e for e in events if not isinstance(e, Rolled | ExtraRoll)), language)
    return {"piece": move.piece, "text": text or repr(move)}


def hint(race):
    if not race.hint:
        return None
    option = race.game.legal_moves.index(race.hint.move)
    return {"option": option, "chance": race.hint.chance, "exact": race.hint.exact}


def places(state, teams):
    """The result so far, best first. A team has no place until the race is won."""
    if state.is_over and not state.winners:
        return [say("Nobody wins")]
    if teams and not state.winners:
        return [say("{player} has finished", player=name_of(player)) for player in state.ranking]
    sides = teams or [(player,) for player in dict.fromkeys((*state.winners, *state.ranking))]
    lines = []
    for place, side in enumerate(sorted(sides, key=lambda side: side[0] not in state.winners), 1):
        players = name_of(side[0])
        if side[1:]:
            players = say("{first} and {last}", first=players, last=name_of(side[1]))
        fields = {"place": place, "players": players}
        if side[0] in state.winners:
            lines.append(
                say_count("{place}. {players} wins", "{place}. {players} win", len(side), **fields)
            )
        else:
            lines.append(say("{place}. {players}", **fields))
    return lines
