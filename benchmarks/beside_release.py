"""Random four-player play beside release 0.1.0, and under each example house rule; and resuming.

The release comes from git, and runs in a process of its own. The two take turns in short bursts
of CPU time, and each ratio is the median of the ratios within a round.
"""

import compileall
import functools
import io
import itertools
import json
import random
import resource
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

RELEASE = "169ac94"
ROOT = Path(__file__).parent.parent
ROUNDS = 21
BURST = 0.12
SAVED_MOVES = 300
RESUMED_GAMES = 1000
MOST_MEGABYTES = 100
SNAKES = "snakes-and-ladders"
HOUSE_RULES = {
    "capturer-goes-home": "ludo",
    "mercy": "ludo",
    "patience": "ludo",
    "swap-with-leader": SNAKES,
}


def pure(boardrace, rules, rand):
    state, rolls = rules.start(4), 0
    while not state.is_over:
        moves = rules.legal_moves(state, 1 + int(rand() * 6))
        state = rules.apply(state, moves[int(rand() * len(moves))])
        rolls += 1
    return rolls


def game(boardrace, rules, rand):
    table, rolls = boardrace.Game(rules, 4, seed=int(rand() * 2**32)), 0
    while not table.state.is_over:
        table.roll()
        moves = table.legal_moves
        table.play(moves[int(rand() * len(moves))])
        rolls += 1
    return rolls


def compiled(boardrace, rules, rand):
    seed = int(rand() * 2**32)
    return boardrace.simulate(rules, 4, games=2000, chunk=2000, seed=seed, compiled=True).rolls


def saved_game(boardrace, rules, seed):
    """A save of four players and `SAVED_MOVES` moves, or `None` if the game ends before."""
    table, rng = boardrace.Game(rules, 4, seed=seed), random.Random(seed)
    for _ in range(SAVED_MOVES):
        if table.state.is_over:
            return None
        table.roll()
        table.play(rng.choice(table.legal_moves))
    return table.to_json()


@functools.cache
def saves(boardrace, rules, count):
    texts = filter(None, (saved_game(boardrace, rules, seed) for seed in itertools.count()))
    return list(itertools.islice(texts, count))


def resume(boardrace, rules, rand):
    boardrace.Game.from_json(saves(boardrace, rules, 20)[int(rand() * 20)])
    return SAVED_MOVES


def hold(source):
    """Resumes the saves on standard input, keeps them all, and prints the process's peak in MB."""
    sys.path.insert(0, source)
    import boardrace

    games = [boardrace.Game.from_json(json.loads(line)) for line in sys.stdin]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert len(games) == RESUMED_GAMES
    print(peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


def first(source):
    """Opens the save on standard input, and prints the CPU seconds that it took."""
    sys.path.insert(0, source)
    text, started = sys.stdin.read(), time.process_time()
    import boardrace

    boardrace.Game.from_json(text)
    print(time.process_time() - started)


def old_saves(source, count):
    """The old release's, which both releases open."""
    sys.path.insert(0, str(source))
    import boardrace

    return saves(boardrace, boardrace.load("ludo"), count)


def in_new_process(flag, source, text):
    command = [sys.executable, __file__, flag, str(source)]
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return float(done.stdout)


def memory(ours, theirs):
    lines = "\n".join(map(json.dumps, old_saves(theirs, RESUMED_GAMES)))
    peak, old = (in_new_process("--hold", source, lines) for source in (ours, theirs))
    verdict = f"target {MOST_MEGABYTES} {'met' if peak < MOST_MEGABYTES else 'MISSED'}"
    label = f"memory of {RESUMED_GAMES:,} resumed Ludo games"
    print(f"{label:<48}{peak:>12,.0f} MB, {old:,.0f} in 0.1.0, {verdict}", flush=True)


def first_save(ours, theirs):
    """With no ruleset built yet. The import counts, since the releases put off different parts."""
    for source in (ours, theirs):  # As when installed. Compiling would outweigh the rest.
        compileall.compile_dir(source, quiet=1)
    (text,) = old_saves(theirs, 1)
    times = [
        [in_new_process("--first", source, text) for source in (ours, theirs)]
        for _ in range(ROUNDS)
    ]
    ratio = statistics.median(other / mine for mine, other in times)
    now, then = (1000 * statistics.median(column) for column in zip(*times, strict=True))
    label = "import and first save / 0.1.0"
    print(f"{label:<48}{now:>12,.1f} ms, {then:,.1f} in 0.1.0  {ratio:.2f}x", flush=True)


def ruleset(boardrace, name):
    if name not in HOUSE_RULES:
        return boardrace.load(name)
    sys.path += [str(ROOT / "examples" / folder) for folder in ("house_rules", "boardrace-mercy")]
    from boardrace_mercy import Mercy
    from capturer_goes_home import CapturerGoesHome
    from patience import Patience
    from swap import SwapWithLeader

    kinds = {kind.name: kind for kind in (CapturerGoesHome, Mercy, Patience, SwapWithLeader)}
    plain = boardrace.load(HOUSE_RULES[name])
    return type(plain)(type(plain.config)(house_rules=[kinds[name]()]))


def serve(source):
    """Answers each line, such as `pure ludo`, with the rolls a second of one burst."""
    sys.path.insert(0, source)
    import boardrace

    rand, warm = random.Random(1).random, {}
    for line in sys.stdin:
        way, name = line.split()
        play = {"pure": pure, "game": game, "compiled": compiled, "resume": resume}[way]
        if line not in warm:
            warm[line] = ruleset(boardrace, name)
            for _ in range(20):
                play(boardrace, warm[line], rand)
        rolls, started = 0, time.process_time()
        while (spent := time.process_time() - started) < BURST:
            rolls += play(boardrace, warm[line], rand)
        print(rolls / spent, flush=True)


def server(source):
    command = [sys.executable, __file__, "--serve", str(source)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(line):
        print(line, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return ask


def compare(label, ours, theirs, target):
    rates = [(ours[0](ours[1]), theirs[0](theirs[1])) for _ in range(ROUNDS)]
    ratio = statistics.median(mine / other for mine, other in rates)
    verdict = f", target {target} {'met' if ratio >= target else 'MISSED'}" if target else ""
    rate = statistics.median(mine for mine, _ in rates)
    print(f"{label:<48}{rate:>12,.0f} rolls/s  {ratio:.2f}x{verdict}", flush=True)


def declare_games(source):
    """That release finds even its own games through entry points."""
    (folder := source / "released-0.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: released\nVersion: 0\n")
    games = f"ludo = boardrace.games.ludo:plugin\n{SNAKES} = boardrace.games.snakes:plugin\n"
    (folder / "entry_points.txt").write_text(f"[boardrace.games]\n{games}")


def main(ways):
    archive = subprocess.run(["git", "archive", RELEASE, "src"], cwd=ROOT, capture_output=True)
    archive.check_returncode()
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        sources = ROOT / "src", Path(folder) / "src"
        declare_games(sources[1])
        now, then = map(server, sources)
        for way, name, target in [
            ("pure", "ludo", 0.85),
            ("pure", "ludo-stars", None),
            ("pure", SNAKES, None),
            ("game", "ludo", 2),
            ("game", SNAKES, 2),
            ("resume", "ludo", 2),
            ("compiled", "ludo", 0.9),
            ("compiled", SNAKES, 0.9),
        ]:
            if way in ways:
                line = f"{way} {name}"
                compare(f"{line} / 0.1.0", (now, line), (then, line), target)
        if "first" in ways:
            first_save(*sources)
        if "memory" in ways:
            memory(*sources)
        for way in sorted({"pure", "game"} & {*ways}, reverse=True):
            for rule, name in HOUSE_RULES.items():
                compare(
                    f"{way} {rule} / plain", (now, f"{way} {rule}"), (now, f"{way} {name}"), 0.7
                )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        serve(sys.argv[2])
    elif sys.argv[1:2] == ["--hold"]:
        hold(sys.argv[2])
    elif sys.argv[1:2] == ["--first"]:
        first(sys.argv[2])
    else:
        main(sys.argv[1:] or ["pure", "game", "resume", "first", "memory", "compiled"])
