import multiprocessing
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from scipy.stats import binomtest

import boardrace
from boardrace import Game, SetupError, simulate
from tests.support import LUDO, SNAKES
from tests.toy import Toy

quick = boardrace.load("ludo-quick")
RUNS = [
    {"games": 300, "seed": 5, "compiled": True},
    {"games": 24, "seed": 5, "bots": ["expert", "random"]},
]


def same_with(executor):
    return all(
        simulate(quick, executor=executor, chunk=7, **run) == simulate(quick, **run) for run in RUNS
    )


def test_one_seed_gives_one_result_whatever_the_chunks_or_the_threads():
    assert same_with(None)
    with ThreadPoolExecutor(4) as pool:
        assert same_with(pool)
    assert simulate(quick, games=300, seed=6) != simulate(quick, **RUNS[0])


@pytest.mark.slow
def test_processes_give_the_same_result():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert same_with(pool)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result():
    from dask.distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        assert same_with(client.get_executor())


@pytest.mark.parametrize("compiled", [None, True, False])
def test_a_stored_seed_keeps_its_result(compiled):
    result = simulate(boardrace.load(LUDO), 4, games=100, seed=1, compiled=compiled)
    assert (result.wins, result.rolls) == ((34, 22, 22, 22), 54583)


def test_any_game_of_a_run_can_be_replayed():
    result = simulate(quick, 3, games=12, seed=1)
    games = [Game.from_json(result.game(number).to_json()) for number in range(12)]
    assert sum(len(game.history) for game in games) == result.rolls
    winners = [game.state.winners for game in games]
    assert tuple(winners.count((seat,)) for seat in range(3)) == result.wins


def test_rotation_seats_each_bot_equally_and_counts_by_bot():
    seats = []

    def far(rules, state, moves, rng):
        seats.append(state.player)
        return moves[-1]

    def near(rules, state, moves, rng):
        return moves[0]

    result = simulate(Toy(), games=60, seed=1, bots=[near, far, near], rotate=True)
    assert result.wins[1] >= 58
    assert all(0.28 < seats.count(seat) / len(seats) < 0.39 for seat in range(3))


def test_the_intervals_are_wilsons_and_hold_the_exact_chance():
    result = simulate(boardrace.load(SNAKES), games=200_000, seed=1)
    wilson = binomtest(result.wins[0], result.games).proportion_ci(method="wilson")
    assert result.intervals[0] == pytest.approx(tuple(wilson))
    assert wilson.low < 0.510178457 < wilson.high


def test_reaching_the_limit_on_rolls_is_reported():
    done = []
    result = simulate(quick, games=10, seed=1, max_rolls=5, progress=done.append)
    assert (result.unfinished, result.rolls, result.mean_length, sum(done)) == (10, 50, None, 10)


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        simulate(boardrace.load(SNAKES), games=games, seed=1, chunk=2000, compiled=True)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    _, few, many = peak(1), peak(20_000), peak(400_000)
    assert many < 1.5 * few


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games must be"),
        ({"bots": "clever"}, "no bot 'clever'. Use random, monte-carlo, greedy, expert or master"),
        ({"players": 3, "bots": ["random", "greedy"]}, "one for each of 3"),
        ({"bots": "expert", "compiled": True}, "only the bots random and greedy"),
    ],
)
def test_a_bad_request_names_its_cause(options, cause):
    with pytest.raises(SetupError, match=cause):
        simulate(quick, **options)
