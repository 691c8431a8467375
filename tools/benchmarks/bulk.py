"""The compiled path on one core: `simulate` beside OpenSpiel, and batched steps beside pgx."""

from bursts import compare, keep_to_one_core
from speed import maedn_in_place

import boardrace
from boardrace.rl import GymnasiumVectorEnv

ROLLS_A_RUN = 1_000_000
BATCH = 1024


def simulating(preset, bots="random"):
    rules = boardrace.load(preset)
    players = min(4, rules.players[-1])

    def run(games, seed):
        return boardrace.simulate(
            rules, players, games=games, chunk=games, seed=seed, bots=bots, compiled=True
        ).rolls

    games = 100 * ROLLS_A_RUN // run(100, 0)
    return lambda rand: run(games, int(rand() * 2**32))


def our_steps():
    """A step is the learner's move, the three bots' turns that follow, and the observation."""
    envs = GymnasiumVectorEnv("ludo", BATCH, players=4)
    _, info = envs.reset(seed=1)

    def step(rand):
        info.update(envs.step(info["action_mask"].argmax(axis=1))[-1])
        return BATCH

    return step


def pgx_steps():
    """It too takes the first legal action. It is spared dealing a game again when one ends."""
    import jax  # Its threads must start after the process is kept to one core.
    import pgx

    env = pgx.make("backgammon")
    keys = jax.random.split(jax.random.PRNGKey(1), BATCH)
    states = jax.jit(jax.vmap(env.init))(keys)

    @jax.jit
    @jax.vmap
    def advance(state, key):
        key, dice = jax.random.split(key)
        return env.step(state, state.legal_action_mask.argmax(), dice), key

    def step(rand):
        nonlocal states, keys
        states, keys = jax.block_until_ready(advance(states, keys))
        return BATCH

    return step


def main():
    keep_to_one_core()
    runs = {preset: simulating(preset) for preset in boardrace.presets()}
    ratios = [(preset, "maedn", 25 if preset == "ludo" else 8) for preset in runs]
    runs |= {"ludo, greedy": simulating("ludo", "greedy"), "maedn": maedn_in_place}
    compare(runs, [*ratios, ("ludo, greedy", "maedn", None)])
    batches = {"ludo, batched": our_steps(), "pgx's backgammon": pgx_steps()}
    compare(batches, [(*batches, 20)], unit="steps")


if __name__ == "__main__":
    main()
