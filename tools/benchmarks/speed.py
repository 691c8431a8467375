"""Random play by four, or by two in Ur, in rolls a second on one core, beside Ludo engines.

The engines take turns in short bursts, so that a busy machine slows them all alike. Each ratio
is the median of the ratios within a round.
"""

import math
import random
import statistics
import time

import ludopy
import pyspiel
from ludo_engine.core import LudoGame, PlayerColor

import boardrace

ROUNDS = 15
BURST = 0.25
LUDO = boardrace.load("ludo")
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


objects = playing(LUDO)


def compiled(rand):
    return boardrace.simulate(
        LUDO, 4, games=3000, chunk=3000, seed=int(rand() * 2**32), compiled=True
    ).rolls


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
VARIANTS = {name: playing(boardrace.load(name)) for name in (*PRESETS, *RACES)}
ENGINES = {
    "boardrace, legal_moves + apply": objects,
    "maedn, cloning once a roll": maedn_cloning,
    "boardrace, compiled": compiled,
    "maedn, in place": maedn_in_place,
    "ludopy": play_ludopy,
    "ludo-king-engine": ludo_king,
} | VARIANTS
RATIOS = [
    (objects, maedn_cloning, 1),
    (compiled, maedn_in_place, 30),
    (objects, play_ludopy, None),
    (objects, ludo_king, None),
    *((VARIANTS[name], objects, 0.6) for name in PRESETS),
    *((VARIANTS[name], objects, 0.5) for name in RACES),
]


def burst(engine, rand):
    rolls, started = 0, time.perf_counter()
    while (spent := time.perf_counter() - started) < BURST:
        rolls += engine(rand)
    return rolls / spent


def main():
    rand, names = random.Random(1).random, {engine: name for name, engine in ENGINES.items()}
    for engine in names:
        for _ in range(8):
            burst(engine, rand)  # Compiles, and fills the tables.
    rounds = [{engine: burst(engine, rand) for engine in names} for _ in range(ROUNDS)]
    for engine, name in names.items():
        print(f"{name:<32}{statistics.median(r[engine] for r in rounds):>14,.0f} rolls/s")
    for ours, theirs, target in RATIOS:
        ratios = [rates[ours] / rates[theirs] for rates in rounds]
        ratio, (low, _, high) = statistics.median(ratios), statistics.quantiles(ratios)
        verdict = f", target {target}x {'met' if ratio >= target else 'MISSED'}" if target else ""
        print(
            f"{names[ours]} / {names[theirs]}: {ratio:.2f}x "
            f"(quartiles {low:.2f} to {high:.2f}){verdict}"
        )


if __name__ == "__main__":
    main()
