"""Which games the kernel plays. It goes by the classes of their rules, and loads no extra."""

from collections.abc import Iterator, Sequence

from boardrace.config.limits import PLAYERS
from boardrace.core.abilities import name_in_the_kernel
from boardrace.core.die import Roll, total
from boardrace.core.errors import missing_extra
from boardrace.engine.engine import Engine
from boardrace.engine.rule import HOOKS, AnyRule, is_built_in, writes
from boardrace.engine.state import TURN_IS_OVER, RaceState, recalled
from boardrace.race.bare import AnyRace, every_count
from boardrace.race.rules import captures, crowding, duties, entering, entry_captures, sixes, traps
from boardrace.race.rules.finishing import CaptureBeforeHome
from boardrace.race.rules.rewards import Reward
from boardrace.race.rules.squares import Squares
from boardrace.race.rules.stars import Stars

MOST_PIECES = 64
MOST_SPENDS = 64
MOST_BYTES = 200_000_000
MOVE_BYTES = 48

ALTERNATIVES: Sequence[tuple[type[AnyRule], ...]] = (
    (crowding.Blocks,),
    (captures.Capture, captures.Swap, captures.Bump, captures.StayIfTaken),
    (entry_captures.EntryCapturesAll, entry_captures.EntryCapturesWhenFull),
    (crowding.SquareLimit, captures.SquareLimitUnderBump),
    (sixes.Restart, sixes.LastToBase, sixes.LeaderToBase),
    *((kind,) for kind in (traps.Traps, traps.Freeing, Stars, CaptureBeforeHome)),
    *((kind,) for kind in (entering.FirstPieceFree, entering.EntryTries, entering.EnterBySum)),
    *((kind,) for kind in (crowding.NoPassing, crowding.BlocksPart, duties.MustTakeShortCut)),
)
"""The rules that the kernel restates, of which a game may have one from each line."""

ANY_NUMBER = (
    *(Squares, Reward),
    *(duties.MustEnter, duties.MustCapture, duties.MustClearStart, duties.MustOpenBlock),
)

# A game may write its own start, as the kernel takes that from it.
_OF_PLAY = [name for name in vars(Engine) if name[0] != "_" and name not in ("start", "validate")]


def require_extra() -> None:
    try:
        import numba  # noqa: F401
    except ImportError as error:
        raise missing_extra("fast", "Compiled play", error) from None


def why_not(rules: AnyRace) -> str | None:
    return next(_objections(rules), None)


def _objections(rules: AnyRace) -> Iterator[str]:
    for name in _OF_PLAY:
        if name in vars(rules) or getattr(type(rules), name) is not getattr(Engine, name):
            yield f"{type(rules).__name__} has its own {name}"
    restated = {kind for line in (*ALTERNATIVES, ANY_NUMBER) for kind in line}
    for rule in (rule for rule in rules.rules if type(rule) not in restated):
        hooks = [hook for hook in HOOKS if hook != "steer" and writes(rule, hook)]
        if parent := next((kind for kind in type(rule).__mro__ if kind in restated), None):
            yield f"the rule {_name_of(rule)} is a subclass of {parent.__name__}"
        elif hooks or rule.answers:
            yield f"the rule {_name_of(rule)} does more than steer: it has {[*hooks, 'answers'][0]}"
    for line in ALTERNATIVES:
        if (alike := [rule for rule in rules.rules if type(rule) in line])[1:]:
            yield f"it has both {_name_of(alike[0])} and {_name_of(alike[1])}"
    if crowd := _too_many(rules, rules.players[0]):
        yield crowd
    if len(spends_of(rules)) > MOST_SPENDS:
        yield f"a roll can be spent in more than {MOST_SPENDS} ways"
    elif least_bytes(rules) > MOST_BYTES:
        yield TOO_LARGE


TOO_LARGE = f"its tables would take more than {MOST_BYTES // 10**6} MB"


def why_not_this_run(rules: AnyRace, bots: Sequence[object], state: RaceState) -> str | None:
    """What else is in the way, for a game that is covered. `state` is where it starts."""
    if any(name_in_the_kernel(bot) is None for bot in bots):
        return "it plays only the bots random and greedy"
    if crowd := _too_many(rules, len(state.positions)):
        return crowd
    is_odd_question = any(not question.is_on_the_way for question in state.questions)
    if is_odd_question or state.questions[1:] or recalled(state.memory, TURN_IS_OVER, state.player):
        return "no square asks the question that this state waits for"
    if not {*state.counts} <= counts_with(rules, state.roll):
        return "no roll of this game leaves the counts that this state has"
    return None


def _name_of(rule: AnyRule) -> str:
    return type(rule).__name__ if is_built_in(rule) else repr(rule.offers_as)


def _too_many(rules: AnyRace, players: int) -> str | None:
    if players > PLAYERS:
        return f"it has {players} players, and the kernel takes {PLAYERS}"
    if (pieces := players * rules.pieces) > MOST_PIECES:
        return f"{players} players have {pieces} pieces, and the kernel takes {MOST_PIECES}"
    return None


def spends_of(rules: AnyRace) -> list[tuple[int, ...]]:
    """Each `Move.counts` that a move can have, in the order in which the engine lists them."""
    counts = every_count(rules.dice, rules.rules)
    spends = [(), *((count,) for count in counts)]
    for rule in (rule for rule in rules.rules if type(rule) is entering.EnterBySum):
        spends += rule.pairs_in(sorted(counts * 2))
    return sorted(spends, key=lambda spend: (bool(spend), sum(spend), len(spend), spend))


def counts_with(rules: AnyRace, roll: Roll | None) -> set[int]:
    """Every count that can be in hand with this roll."""
    dice = rules.dice
    if dice.kept or roll is None:
        return {*every_count(dice, rules.rules)}
    thrown = (each.get(roll, ()) for each in (dice.counts, dice.all_out))
    return {count for rule in rules.rules for count in rule.adds_counts}.union(*thrown)


def steers_as_usual(rules: AnyRace) -> bool:
    """Whether a piece on the board goes by its steps alone, whatever the piece and the roll."""
    return all(is_built_in(rule) for rule in rules.rules if writes(rule, "steer"))


def shares_spots(rules: AnyRace) -> bool:
    """Whether the board is the same for every player."""
    differs = any(
        getattr(rule, "player", None) is not None or getattr(rule, "safe_for", None)
        for rule in rules.rules
    )
    return steers_as_usual(rules) and not (differs or rules.board.routes[1:])


def least_bytes(rules: AnyRace) -> int:
    """For the fewest players. More may need more, which is found when their tables are made."""
    dice, places = rules.dice, rules.board.routes[0].places
    if steers_as_usual(rules):
        rows = len({*map(total, dice.die), *map(sum, spends_of(rules)[1:])})
    else:
        rows = rules.pieces * sum(1 + len(counts_with(rules, roll)) for roll in dice.die)
    # The spots take about as much as one more row.
    lanes = 1 if shares_spots(rules) else rules.players[0]
    return (rows + 1) * lanes * (max(places) - min(places) + 1) * MOVE_BYTES
