"""The plain path, for four or for two in Ur, in rolls a second on one core, beside Ludo engines."""

import math

import ludopy
import pyspiel
from bursts import compare, keep_to_one_core
from ludo_engine.core import LudoGame, PlayerColor

import boardrace

MAEDN = pyspiel.load_game("maedn", {"players": 4})


def playing(rules):
    """Each face is listed as often as it comes up, so that every game throws in the same way."""
    players, chances = min(4, rules.players[-1]), rules.dice.die
    tickets = math.lcm(*(chance.denominator for chance in chances.values()))
    faces = [roll for roll, chance in chances.items() for _ in range(int(chance * tickets))]

    def play(rand):
        state, rolls = rules.start(players), 0
        while not state.is_over:
            if (roll := state.roll) is None:
                roll, rolls = faces[int(rand() * tickets)], rolls + 1
            moves = rules.legal_moves(state, roll)
            state = rules.apply(state, moves[int(rand() * len(moves))])
        return rolls

    return play


def first_game(preset):
    """A ruleset fills its tables as it plays, so this loads a new one for each game."""
    return lambda rand: playing(boardrace.load(preset))(rand)


def simulating(preset, bots):
    rules = boardrace.load(preset)
    return lambda rand: (
        boardrace.simulate(
            rules, 4, games=5, seed=int(rand() * 2**32), bots=bots, compiled=False
        ).rolls
    )


def maedn_in_place(rand):
    state, rolls = MAEDN.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(int(rand() * 6))
        moves = state.legal_actions()
        state.apply_action(moves[int(rand() * len(moves))])
        rolls += 1
    return rolls


def maedn_cloning(rand):
    state, rolls = MAEDN.new_initial_state(), 0
    while not state.is_terminal():
        state = state.clone()
        state.apply_action(int(rand() * 6))
        moves = state.legal_actions()
        state.apply_action(moves[int(rand() * len(moves))])
        rolls += 1
    return rolls


def play_ludopy(rand):
    game, rolls, won = ludopy.Game(), 0, False
    while not won:
        (_, moves, *_), _ = game.get_observation()
        *_, won = game.answer_observation(moves[int(rand() * len(moves))] if len(moves) else -1)
        rolls += 1
    return rolls


def ludo_king(rand):
    game, rolls = LudoGame(list(PlayerColor)), 0
    while not game.game_over:
        player, roll = game.get_current_player(), game.roll_dice()
        moves, again = game.get_valid_moves(player, roll), False
        if moves:
            piece = moves[int(rand() * len(moves))].token_id
            again = game.execute_move(player, piece, roll).extra_turn
        if not again:
            game.next_turn()
        rolls += 1
    return rolls


PRESETS = ("ludo-stars", "ludo-danish", "ludo-indian", "ludo-rush", "ludo-german", "parchis")
RACES = ("game-of-the-goose", "royal-game-of-ur", "yut-nori", "yut-nori-back-do", "pachisi")
FIRST = ("ludo", "parcheesi", "yut-nori")


def main():
    keep_to_one_core()
    warm = ("ludo", *PRESETS, "parcheesi", *RACES)
    engines = {preset: playing(boardrace.load(preset)) for preset in warm} | {
        "maedn, cloning once a roll": maedn_cloning,
        "maedn, in place": maedn_in_place,
        "ludopy": play_ludopy,
        "ludo-king-engine": ludo_king,
        "yut-nori, simulating expert": simulating("yut-nori", "expert"),
        "yut-nori, simulating random": simulating("yut-nori", "random"),
    }
    engines |= {f"{preset}, first game": first_game(preset) for preset in FIRST}
    ratios = [
        ("ludo", "maedn, cloning once a roll", 1),
        ("ludo", "ludopy", None),
        ("ludo", "ludo-king-engine", None),
        *((preset, "ludo", 0.6) for preset in (*PRESETS, "parcheesi")),
        *((preset, "ludo", 0.5) for preset in RACES),
        *((f"{preset}, first game", preset, None) for preset in FIRST),
        ("yut-nori, simulating expert", "yut-nori, simulating random", 0.15),
        ("yut-nori, simulating expert", "yut-nori", 0.15),
    ]
    compare(engines, ratios)


if __name__ == "__main__":
    main()
