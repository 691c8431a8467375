"""The graph behind the odds restates the rules, and must agree with them."""

from hypothesis import given, settings

from boardrace.events import Climbed, Sent, Slid
from boardrace.games.snakes.analysis.steps import Steps, node_of
from tests.support import SNAKES, alone, tables


def played(rules, state):
    """For each roll or answer: the next state, the turns that end, and where the walk does."""
    for roll in rules.die(state):
        (move,) = rules.legal_moves(state, roll)
        after = rules.apply(state, move)
        jumps = [e.start for e in rules.events(state, move) if isinstance(e, Climbed | Slid | Sent)]
        landing = 0 if state.asked else jumps[0] if jumps else move.end or 0
        turns = (after.is_over or after.player != 0) + after.missed_turns[0]
        yield None if after.is_over else alone(rules, after), turns, landing


@given(tables(SNAKES, bump=False))
@settings(max_examples=settings().max_examples * 5 // 3)
def test_the_graph_is_what_apply_gives(table):
    rules, steps, waiting = table[0], {}, [table[0].start(2)]
    built = Steps(rules)
    graph, order = built.graph, {}

    def number(state):
        return graph.finish if state is None else built.number(node_of(rules, state, 0))

    while waiting:
        if (state := waiting.pop()) and state not in steps:
            order.setdefault(number(state))
            steps[state] = list(played(rules, state))
            waiting += [to for to, _, _ in steps[state]]
    assert set(order) == set(range(graph.finish))
    if not rules.config.board.special:
        # The order sets the rounding, which the board designed from a seed could depend on.
        assert list(order) == sorted(order)
    for state, row in steps.items():
        at = number(state)
        assert built.squares[at] == state.positions[0]
        assert built.is_fresh[at] == (not state.sixes and not state.asked)
        own = graph.steps_from[at]
        assert [graph.chances[n] for n in graph.which_chance[own]] == [*rules.die(state).values()]
        assert set(graph.rolls[own]) == {not state.asked}
        found = zip(graph.targets[own], graph.turns[own], built.landings[own], strict=True)
        assert list(found) == [(number(to), *rest) for to, *rest in row]
