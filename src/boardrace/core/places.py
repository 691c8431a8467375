"""Who has which place, and whether the game is over, from who has finished and who has left."""

from typing import TypeAlias

Players: TypeAlias = tuple[int, ...]
Places: TypeAlias = tuple[Players, Players, bool]
"""The ranking, the winners, and whether the game is over."""


def partner_of(player: int, players: int) -> int:
    return (player + players // 2) % players


def single_places(players: int, finished: Players, resigned: Players, play_on: bool) -> Places:
    if finished and not play_on:
        return finished, finished[:1], True
    racing = tuple(player for player in range(players) if player not in (*finished, *resigned))
    if len(racing) > 1 or len(racing) == players:  # Someone who races alone goes on to the end.
        return finished, finished[:1], False
    placed = (*finished, *racing)
    return (*placed, *reversed(resigned)) if play_on else placed, placed[:1], True


def team_places(players: int, finished: Players, resigned: Players, play_on: bool) -> Places:
    teams = [(player, partner_of(player, players)) for player in range(players // 2)]
    for team in teams:
        if set(team) <= set(finished):
            return finished, team, True
    racing = [team for team in teams if set(team).isdisjoint(resigned)]
    if len(racing) > 1 or not resigned:
        return finished, (), False
    winners = racing[0] if racing else ()
    placed = (*finished, *(player for player in winners if player not in finished))
    return (*placed, *reversed(resigned)) if play_on else placed, winners, True
