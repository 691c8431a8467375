"""Whether a game ever has a piece that waits off the board."""

from boardrace.engine.rule import AnyRule, is_built_in
from boardrace.race.bare import AnyRace
from boardrace.race.rules.captures import Capture, Swap, leads_off_the_board
from boardrace.race.rules.sixes import LastToBase, LeaderToBase, Restart
from boardrace.race.rules.squares import Squares


def has_waiting_pieces(rules: AnyRace) -> bool:
    """If none begins there and no rule sends one there, the picture needs no tray for them."""
    begins_off = not all(map(all, rules.start_on))
    return begins_off or any(_sends_off(rules, rule) for rule in rules.rules)


def _sends_off(rules: AnyRace, rule: AnyRule) -> bool:
    if not is_built_in(rule) or isinstance(rule, LastToBase | LeaderToBase | Restart):
        return True
    if isinstance(rule, Squares):
        return leads_off_the_board(rule)
    if not isinstance(rule, Capture):
        return False
    if rule.on_safe == "sent_back":
        return True
    if isinstance(rule, Swap):  # A piece goes off only if its way lacks the other's square.
        return len({frozenset(route.cells.values()) for route in rules.board.routes}) > 1
    # A captured piece goes off the board, unless it had got past `captured_to`.
    return not rules.captured_to or any(
        at not in rule.safe and route.cells[at] not in rule.safe_cells
        for route in rules.board.routes
        for at in route.paths(0, rules.captured_to)[0]
    )
