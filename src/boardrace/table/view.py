"""What the page is told about a race."""

from collections.abc import Sequence
from typing import Any

import attrs

import boardrace
from boardrace.events import Event
from boardrace.languages import say, say_count, translate
from boardrace.table.choices import choices
from boardrace.table.log import Refusals, last_missed, last_stuck, news_for, sentences
from boardrace.table.questions import as_event, next_to_act, worded_options
from boardrace.table.rolls import counts_kept, dice_in, faces, is_under_way, spoken, to_play
from boardrace.table.table_game import LONGEST_NAME, PERSON, Played, TableGame

Data = dict[str, Any]

LOG_LINES = 200
# In the menu's order. A plugin's bots follow, under their own names.
_WHO = {
    PERSON: say("Person"),
    "random": say("Easy bot"),
    "greedy": say("Medium bot"),
    "expert": say("Strong bot"),
    "master": say("Strongest bot"),
    # Translators: It plays each move out many times before it picks one.
    "monte-carlo": say("Thinking bot"),
}


def describe(race: TableGame, language: str) -> Data:
    board, state = race.board, race.game.state
    names, players = race.names_in(language), range(len(race.seats))
    hinted = race.hint.move.piece if race.hint else None
    refusals = race.why_not() if race.moves else []
    news = [] if race.bot or state.is_over else news_for(next_to_act(state), race.log)
    return {
        "board": board.name,
        "edition": board.edition,
        "title": board.title_in(language),
        "names": names,
        "typed_names": race.typed_names,
        "longest_name": LONGEST_NAME,
        "rule_sheet": board.rule_sheet(language),
        "player_counts": board.player_counts,
        "seat_choices": seat_choices(race, language),
        "seats": race.seats,
        "teams": race.teams,
        "svg": board.svg(
            state,
            # They label the bases. Without those, a piece shows its player's number.
            names=names if getattr(state, "seats", ()) else (),
            highlight=[(state.player, hinted)] if hinted in board.pieces(state) else (),
            last_move=race.log[-1].events if race.log else (),
            language=language,
        ),
        "width": board.geometry and board.geometry.width,
        "height": board.geometry and board.geometry.height,
        "spots": board.geometry and board.geometry.pieces(state),
        "text": board.text(state, names, language),
        "state": {**plain(state), **turn_of(state)},
        "next_to_act": next_to_act(state),
        "faces": dice(race),
        "lots": lots(race),
        "to_play": translate(left_to_play(race, names[state.player]), language),
        "question": question(race, language),
        "moves": [attrs.asdict(choice) for choice in choices(race, refusals, language)],
        "why_not": reasons(refusals, names, language),
        "stuck": [reasons(last_stuck(player, race.log), names, language) for player in players],
        "held": [sentences(held(race, player), names, language) for player in players],
        "hint": hint(race),
        "can_undo": race.can_undo,
        "win_chances": board.win_chances(state),
        "chances_are_exact": board.odds is not None,
        "places": [translate(line, language) for line in places(state, race.teams, names)],
        "news": sentences(news, names, language),
        "log": [line.told(names, language) for line in reversed(race.log[-LOG_LINES:])],
    }


def held(race: TableGame, player: int) -> list[Event]:
    """The turn that a player last missed, which says why. The mover is held no longer."""
    return [] if player == race.game.state.player else last_missed(player, race.log)


def seat_choices(race: TableGame, language: str) -> list[tuple[str, str]]:
    offered = [PERSON, *race.board.bots]
    in_order = dict.fromkeys(who for who in (*_WHO, *offered) if who in offered)
    return [(who, translate(_WHO.get(who, who), language)) for who in in_order]


def told(played: Played, names: Sequence[str], language: str) -> list[Data]:
    """The events of a move, for the page to animate."""
    return [
        {**plain(event), "text": event.describe(names, language), "points": points}
        for event, points in played
    ]


def reasons(refusals: Refusals, names: Sequence[str], language: str) -> list[str | None]:
    return [refusal.describe(names, language) if refusal else None for refusal in refusals]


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
    up = thrown.up[next(iter(thrown.up)) if race.last_roll is None else race.last_roll]
    return {"kind": thrown.kind, "up": up, "is_marked": thrown.is_marked}


def dice(race: TableGame) -> list[Data]:
    if race.last_roll is None:
        return []
    rules, state = race.game.rules, race.game.state
    is_fresh = race.moves and not is_under_way(rules, state)
    unspent = dice_in(race.last_roll) if is_fresh else counts_kept(state)
    return [attrs.asdict(face) for face in faces(race.last_roll, unspent)]


def left_to_play(race: TableGame, player: str) -> str:
    """It is empty if the mover has nothing but a roll to make."""
    rules, state = race.game.rules, race.game.state
    if race.moves:
        roll = race.moves[0].roll
        return to_play(rules, state, roll, player, spoken(roll))
    if counts := counts_kept(state):
        return say("{player} has {counts} left to play.", player=player, counts=spoken(counts))
    return ""


def question(race: TableGame, language: str) -> Data | None:
    if not race.question:
        return None
    words = worded_options(race.game.rules, race.game.state, language)
    return {
        "text": as_event(race.question).describe(race.names_in(language), language),
        "options": [
            {"answer": option, "text": text}
            for option, text in zip(race.question.options, words, strict=True)
        ],
        "has_answer": bool(race.answer),
        "answer": race.answer if race.has_tried else None,
    }


def hint(race: TableGame) -> Data | None:
    if not race.hint:
        return None
    option = race.moves.index(race.hint.move)
    chance = race.hint.chance if race.hint.calibrated else None
    return {"option": option, "chance": chance, "exact": race.hint.exact}


def places(state: Any, teams: Sequence[tuple[int, ...]], names: Sequence[str]) -> list[str]:
    """The result so far, best first. A team has no place until the race is won."""
    if state.is_over and not state.winners:
        return [say("Nobody wins")]
    if teams and not state.winners:
        return [say("{player} has finished", player=names[player]) for player in state.ranking]
    sides = teams or [(player,) for player in dict.fromkeys((*state.winners, *state.ranking))]
    lines: list[str] = []
    for place, side in enumerate(sorted(sides, key=lambda side: side[0] not in state.winners), 1):
        players = names[side[0]]
        if side[1:]:
            players = say("{first} and {last}", first=players, last=names[side[1]])
        fields: Data = {"place": place, "players": players}
        if side[0] in state.winners:
            lines.append(
                say_count("{place}. {players} wins", "{place}. {players} win", len(side), **fields)
            )
        else:
            lines.append(say("{place}. {players}", **fields))
    return lines
