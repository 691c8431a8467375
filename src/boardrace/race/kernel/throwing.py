"""The dice, and the counts that they give. It restates `splitmix.py` and `Roller`."""

import numpy as np

from boardrace.dice import splitmix
from boardrace.race.kernel.board import waiting
from boardrace.race.kernel.compiling import quick_step, step
from boardrace.race.kernel.pointers import copy, high_word
from boardrace.race.kernel.records import NOBODY, Face, Game, Rules

FIRST_TICKETS = 4096
_GAMMA = np.uint64(splitmix.GAMMA)

_MIX_1, _MIX_2 = np.uint64(splitmix.MIX_1), np.uint64(splitmix.MIX_2)
_LAST_WORD = np.uint64(splitmix.MASK)


@quick_step
def mix(x: np.uint64) -> np.uint64:
    x = (x ^ (x >> np.uint64(30))) * _MIX_1
    x = (x ^ (x >> np.uint64(27))) * _MIX_2
    return x ^ (x >> np.uint64(31))


@quick_step
def word(key: np.uint64, position: int) -> np.uint64:
    return mix(key + np.uint64(position + 1) * _GAMMA)


@step
def take_seed(rules: Rules, game: Game, seed: np.uint64) -> None:
    game.dice_key = mix(seed)
    for player in range(rules.players):
        game.luck[player] = word(mix(~seed), player)
        draw_luck(game, player, True)
    look_ahead(rules, game)


@quick_step
def draw_luck(game: Game, player: int, is_used_up: bool) -> None:
    """A bot's next random number is worked out ahead, as the next roll is."""
    game.luck[player] += _GAMMA * np.uint64(is_used_up)
    game.next_luck[player] = int(np.int64(mix(game.luck[player]) >> np.uint64(11))) * 2.0**-53


@quick_step
def _fair_word(game: Game, fair_limit: np.uint64) -> np.uint64:
    x = word(game.dice_key, game.rolls + game.answers)
    while x >= fair_limit:
        x = word(x, 0)
    return x


@quick_step
def face_of(rules: Rules, game: Game) -> Face:
    return rules.faces[2 * game.face]


@quick_step
def throw(rules: Rules, game: Game) -> None:
    """Whatever the next move needs: a roll, an answer, or nothing."""
    game.had_counts = game.in_hand != 0
    if not game.is_under_way:
        _roll(rules, game)
    elif game.asked != NOBODY:
        _draw_an_answer(rules, game)


@quick_step
def look_ahead(rules: Rules, game: Game) -> None:
    """Work out the next roll now, so that the processor need not wait for it then."""
    x = _fair_word(game, rules.fair_limit)
    # This is `x % tickets`, without the slow division.
    ticket = x - high_word(x, rules.words_a_ticket) * rules.tickets
    ticket = ticket - rules.tickets if ticket >= rules.tickets else ticket
    number = rules.first_faces[min(int(np.int64(ticket)), FIRST_TICKETS - 1)]
    if ticket >= np.uint64(FIRST_TICKETS):
        while rules.bounds[number] <= ticket:
            number += 1
    game.next_face = number


@quick_step
def _roll(rules: Rules, game: Game) -> None:
    game.face = number = game.next_face
    game.rolls += 1
    look_ahead(rules, game)
    face = rules.faces[2 * number + (rules.has_all_out and not waiting(rules, game, game.player))]
    if rules.undoes_sixes and face.is_six and game.sixes == 0:
        copy(game.before_sixes, game)
    if game.had_counts or not face.is_whole:
        for place in range(face.first, face.last):
            add_count(game, rules.counts[place])


@step
def _draw_an_answer(rules: Rules, game: Game) -> None:
    spot = rules.spots[game.at[game.asked]]
    tickets = np.uint64(spot.tickets)
    ticket = _fair_word(game, _LAST_WORD - _LAST_WORD % tickets) % tickets
    game.is_right = bool(ticket < np.uint64(spot.right))
    game.answers += 1
    look_ahead(rules, game)


@quick_step
def add_count(game: Game, spend: int) -> None:
    game.left[spend] += 1
    game.in_hand |= 1 << spend


@quick_step
def use_count(game: Game, spend: int) -> None:
    game.left[spend] -= 1
    game.in_hand &= ~((game.left[spend] == 0) << spend)
