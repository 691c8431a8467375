"""Time and memory for loading, drawing, odds, solving, design and refusals, a process each."""

import compileall
import importlib.util
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

IMPORT = "import time; t = time.perf_counter(); import boardrace; print(time.perf_counter() - t)"

FIFTY_SIXES = {"die": 100, "extra_roll_on": list(range(1, 51))}


def board(squares, reach):
    """Fifteen jumps in a hundred squares, as on the standard board, none longer than `reach`."""
    rng = random.Random(1)
    starts = rng.sample(range(2, squares), squares * 15 // 100)
    ends = (rng.randint(max(1, at - reach), min(squares - 1, at + reach)) for at in starts)
    jumps = {start: end for start, end in zip(starts, ends, strict=True) if start != end}
    return {"squares": squares, "columns": 100, "jumps": jumps}


def load_100000_squares(boardrace):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.json")
        path.write_text(json.dumps(board(100_000, 40)))
        yield
        boardrace.load(path)


def load_100000_squares_with_fifty_sixes(boardrace):
    yield
    boardrace.load({"squares": 100_000, "overshoot": "stay", **FIFTY_SIXES})


def draw_100000_squares_with_jumps_of_any_length(boardrace):
    rules = boardrace.load(board(100_000, 100_000))
    yield
    rules.to_svg()


def first_standard_png(boardrace):
    rules = boardrace.load("snakes-and-ladders")
    yield
    boardrace.to_png(rules, rules.setup((27, 50, 81, 3)))


def later_standard_png(boardrace):
    rules = boardrace.load("snakes-and-ladders")
    boardrace.to_png(rules, rules.start(4))
    yield
    boardrace.to_png(rules, rules.setup((27, 50, 81, 3)))


def first_standard_pdf(boardrace):
    rules = boardrace.load("snakes-and-ladders")
    yield
    boardrace.to_pdf(rules)


def pdf_of_10000_squares(boardrace):
    rules = boardrace.load(board(10_000, 40))
    yield
    boardrace.to_pdf(rules)


def refusal(boardrace, config, figure):
    from boardrace.analysis import analyze

    rules = boardrace.load(config)
    yield
    try:
        getattr(analyze(rules), figure)
    except boardrace.LimitError:
        return
    raise SystemExit(f"{figure} was not refused")


def refuse_odds_on_1000_squares_with_fifty_sixes(boardrace):
    return refusal(boardrace, {"squares": 1000, **FIFTY_SIXES}, "expected_turns")


def refuse_a_distribution_on_10000_squares(boardrace):
    return refusal(boardrace, board(10_000, 10_000), "turns")


def refuse_an_exact_fraction_on_1000_squares(boardrace):
    return refusal(boardrace, board(1000, 1000) | {"die": 20}, "expected_turns_exact")


def refusal_of_a_file(boardrace, suffix, text):
    boardrace.load("snakes-and-ladders")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"board.{suffix}")
        path.write_text(text)
        yield
        try:
            boardrace.load(path)
        except boardrace.ConfigError:
            return
    raise SystemExit("The file was not refused")


def ladders(line, count=100_000):
    """A ladder on every square. Only the last line is at fault."""
    starts = [*(1 + number % 99_998 for number in range(count - 1)), 100_000]
    return "".join(line.format(start, start + 1) for start in starts)


def refuse_5_mb_of_json(boardrace):
    jumps = ladders('{{"from": {}, "to": {}, "type": "ladder"}}, ').rstrip(", ")
    return refusal_of_a_file(boardrace, "json", f'{{"squares": 100000, "jumps": [{jumps}]}}')


def refuse_5_mb_of_toml(boardrace):
    jumps = ladders('[[jumps]]\nfrom = {}\nto = {}\ntype = "ladder"\n')
    return refusal_of_a_file(boardrace, "toml", f"squares = 100000\n{jumps}")


def refuse_5_mb_of_yaml(boardrace):
    jumps = ladders("  - from: {}\n    to: {}\n    type: ladder\n")
    return refusal_of_a_file(boardrace, "yaml", f"squares: 100000\njumps:\n{jumps}")


def refuse_a_sheet_of_150000_lines(boardrace):
    jumps = ladders("{},{},ladder\n", 149_998)
    return refusal_of_a_file(boardrace, "csv", f"squares,100000\nFrom,To,Type\n{jumps}")


def refusal_of_a_config(boardrace, config):
    return refusal_of_a_file(boardrace, "json", json.dumps(config))


def refuse_100000_squares_with_a_wall_of_snakes(boardrace):
    board = {"squares": 100_000, "snakes": dict.fromkeys(range(99_000, 99_100), 1)}
    return refusal_of_a_config(boardrace, board | FIFTY_SIXES)


def refuse_the_largest_ludo_with_two_large_dice(boardrace):
    board = {"game": "ludo", "seats": 8, "pieces": 8, "track_per_seat": 50, "home_column": 20}
    return refusal_of_a_config(boardrace, board | {"die": "2d50", "extra_roll_on_doubles": True})


def refuse_a_race_of_1000_squares(boardrace, **more):
    snakes = dict.fromkeys(range(900, 924), 1)
    race = {"game": "race", "squares": 1000, "die": 24, "snakes": snakes}
    return refusal_of_a_config(boardrace, race | more)


def refuse_that_race_with_a_chain_of_36_ladders(boardrace):
    chain = {square: square + 1 for square in range(100, 136)}
    return refuse_a_race_of_1000_squares(boardrace, ladders=chain, chain_effects=True)


def standard_odds(boardrace):
    from boardrace.analysis import analyze

    yield
    odds = analyze(boardrace.load("snakes-and-ladders"))
    _ = odds.expected_turns, odds.expected_rolls, odds.turns.median, odds.shortest_turns
    _ = [odds.table(players) for players in (2, 3, 4)], odds.square_hits
    _ = [odds.turns_added_by_jump(start) for start in odds.jump_hits]


def first_win_meter_reading_for_four(boardrace):
    from boardrace.analysis import analyze

    rules = boardrace.load("snakes-and-ladders")
    odds = analyze(rules)
    yield
    odds.win_chances(rules.setup((27, 50, 81, 3)))


def odds_10000_squares(boardrace, reach=40):
    from boardrace.analysis import analyze

    config = board(10_000, reach)
    yield
    _ = analyze(boardrace.load(config)).expected_turns


def odds_10000_squares_with_jumps_of_any_length(boardrace):
    return odds_10000_squares(boardrace, 10_000)


def ur(pieces):
    return {"extends": "royal-game-of-ur", "pieces": pieces}


def solving(rules, first_player_wins=None):
    from boardrace.analysis import solve

    yield
    found = solve(rules, 2).win_chances(rules.start(2))[0]
    if first_player_wins not in (None, round(found, 6)):
        raise SystemExit(f"The first player wins {found}, not {first_player_wins}")


def solve_ludo_with_one_piece(boardrace):
    return solving(boardrace.load({"extends": "ludo", "pieces": 1}), 0.517999)


def solve_ur_with_two_pieces(boardrace):
    return solving(boardrace.load(ur(2)), 0.518573)


def solve_the_standard_board_with_bump(boardrace):
    return solving(boardrace.load({"extends": "snakes-and-ladders", "bump": True}))


def solve_490_squares_with_bump(boardrace):
    """Close to the limit on states."""
    return solving(boardrace.load({"squares": 490, "bump": True, "three_sixes": "allow"}))


def refusal_to_solve(boardrace, rules):
    try:
        yield from solving(rules)
    except boardrace.LimitError:
        return
    raise SystemExit("The game was not refused")


def refuse_to_solve_ludo(boardrace):
    return refusal_to_solve(boardrace, boardrace.load("ludo"))


def refuse_to_solve_ur_with_three_pieces(boardrace):
    return refusal_to_solve(boardrace, boardrace.load(ur(3)))


def design_20_turns(boardrace):
    from boardrace.analysis import design

    yield
    design(20, seed=1)


def compile_the_kernel(boardrace):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUMBA_CACHE_DIR"] = folder
        yield from simulating(boardrace, "ludo", games=1)


def simulating(boardrace, config, games):
    rules = boardrace.load(config)
    yield
    boardrace.simulate(rules, games=games, seed=1, compiled=True)


def simulate_one_game_with_the_kernel_kept(boardrace):
    return simulating(boardrace, "ludo", games=1)


def simulate_a_million_games_of_yut_nori(boardrace):
    return simulating(boardrace, "yut-nori", games=1_000_000)


def simulate_100000_squares_with_a_die_of_36(boardrace):
    """Its tables are close to the limit."""
    return simulating(boardrace, {"squares": 100_000, "die": 36, "bump": True}, games=1)


def first_hint_in_yut_nori(boardrace):
    from boardrace.bots import hints

    rules = boardrace.load("yut-nori")
    yield
    hints(rules, rules.setup([(5, 9, 0, 0), (3, 12, 0, 0)]), 2)


# Each yields once, where the clock starts.
TASKS = [
    load_100000_squares,
    load_100000_squares_with_fifty_sixes,
    draw_100000_squares_with_jumps_of_any_length,
    first_standard_png,
    later_standard_png,
    first_standard_pdf,
    pdf_of_10000_squares,
    standard_odds,
    first_win_meter_reading_for_four,
    odds_10000_squares,
    odds_10000_squares_with_jumps_of_any_length,
    solve_ludo_with_one_piece,
    solve_ur_with_two_pieces,
    solve_the_standard_board_with_bump,
    solve_490_squares_with_bump,
    design_20_turns,
    compile_the_kernel,
    simulate_one_game_with_the_kernel_kept,
    simulate_a_million_games_of_yut_nori,
    simulate_100000_squares_with_a_die_of_36,
    first_hint_in_yut_nori,
    refuse_5_mb_of_json,
    refuse_5_mb_of_toml,
    refuse_5_mb_of_yaml,
    refuse_a_sheet_of_150000_lines,
    refuse_100000_squares_with_a_wall_of_snakes,
    refuse_the_largest_ludo_with_two_large_dice,
    refuse_a_race_of_1000_squares,
    refuse_that_race_with_a_chain_of_36_ladders,
    refuse_odds_on_1000_squares_with_fifty_sixes,
    refuse_a_distribution_on_10000_squares,
    refuse_an_exact_fraction_on_1000_squares,
    refuse_to_solve_ludo,
    refuse_to_solve_ur_with_three_pieces,
]


def run_task(name):
    import boardrace

    task = globals()[name](boardrace)
    next(task)
    started = time.perf_counter()
    next(task, None)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(time.perf_counter() - started, peak / 1024 if sys.platform == "darwin" else peak)


def bytes_a_state(preset):
    """What keeping one more state of a four-player game costs. States share what did not change."""
    import boardrace

    rules = boardrace.load(preset)
    run = boardrace.simulate(rules, 4, games=50, seed=1, compiled=False)
    histories, kept = [run.game(number).history for number in range(50)], []
    tracemalloc.start()
    for history in histories:
        kept.append(rules.start(4))
        for move in history:
            kept.append(rules.apply(kept[-1], move))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def medians(times, *args):
    runs = [subprocess.check_output([sys.executable, *args]).split() for _ in range(times)]
    return [statistics.median(map(float, column)) for column in zip(*runs, strict=True)]


def main():
    # An install compiles the package to bytecode, and a checkout may have none.
    compileall.compile_dir(Path(importlib.util.find_spec("boardrace").origin).parent, quiet=1)
    print(f"import boardrace: {medians(15, '-c', IMPORT)[0] * 1000:.0f} ms")
    for task in TASKS:
        seconds, peak = medians(3, __file__, task.__name__)
        print(f"{task.__name__.replace('_', ' ')}: {seconds:.3f} s, {peak:.0f} MB at the peak")
    for preset in ("ludo", "snakes-and-ladders"):
        print(f"{preset}: {bytes_a_state(preset):.0f} bytes a state")


if __name__ == "__main__":
    run_task(sys.argv[1]) if sys.argv[1:] else main()
