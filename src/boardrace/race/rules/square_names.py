"""What a sentence calls some squares: by their labels, or else as the board does."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from boardrace.engine.route import Cell
from boardrace.engine.rulebook import BoardLike, Rulebook
from boardrace.languages.sentences import say
from boardrace.languages.text import either
from boardrace.race.rules.places import Places, on_the_way
from boardrace.race.rules.square_effects import labels_of, translated_cells


def where(rules: Rulebook, places: Places) -> str:
    """Such as `on "Well" (square 31) or on square 52`."""
    return SquareNames(rules).where(places)


def where_exactly(rules: Rulebook, cell: Cell) -> str:
    """One special square, by its label, its printed number or its look, whichever it has first."""
    board = rules.board
    is_numbered = any(board.number_at(r, at) for r in board.routes for at in r.positions_on(cell))
    if labels_of(rules).get(cell) or (is_numbered and cell not in board.icons):
        return where(rules, Places(frozenset([cell])))
    return board.by_its_look(cell)


class SquareNames:
    def __init__(self, rules: Rulebook) -> None:
        self._board: BoardLike = rules.board
        self._labels: Mapping[Cell, str] = labels_of(rules)
        self._translated = translated_cells(rules)

    def where(self, places: Places) -> str:
        return either([*self._for_some_seats(places.by_seat), *self._on(places.cells)])

    def _on(self, cells: Collection[Cell]) -> Iterator[str]:
        # A preset's label and a user's may be one word in English, and two in another language.
        by_label: dict[tuple[str, bool], list[Cell]] = defaultdict(list)
        for cell in self._in_order(cells):
            by_label[self._labels.get(cell, ""), cell in self._translated].append(cell)
        for (label, _), alike in by_label.items():
            if not label:
                yield self._board.on(alike)
            elif self._board.numbered or not self._is_the_only(label, alike):
                names = either(self._board.names_of(alike))
                yield say('on "{label}" (square {square})', label=label, square=names)
            elif label.isdigit():
                yield say("on a square marked {label}", label=label)
            else:
                yield say('on "{label}"', label=label)

    def _for_some_seats(self, by_seat: Collection[tuple[int, Cell]]) -> Iterator[str]:
        seats_on: dict[Cell, list[int]] = defaultdict(list)
        for seat, cell in sorted(by_seat, key=lambda place: place[0]):
            seats_on[cell].append(seat)
        if by_seat and self._is_alike_for_all(by_seat) and len(seats_on) == len(by_seat):
            yield self._own(seats_on)
            return
        cells_for: dict[tuple[int, ...], list[Cell]] = defaultdict(list)
        for cell in self._in_order(seats_on):
            cells_for[tuple(seats_on[cell])].append(cell)
        for seats, cells in cells_for.items():
            yield say(
                "{on_square} (only for seat {seats})",
                on_square=either(self._on(cells)),
                seats=either(seat + 1 for seat in seats),
            )

    def _own(self, seats_on: Mapping[Cell, list[int]]) -> str:
        routes, labels = self._board.routes, {self._labels.get(cell) for cell in seats_on}
        if len(labels) == 1 and (label := labels.pop()):
            return say('on "{label}" in your own colour', label=label)
        own = (cell for cell, seats in seats_on.items() if seats == [0])
        steps = sorted(at for cell in own for at in routes[0].positions_on(cell))
        return on_the_way(self._board, steps)

    def _is_alike_for_all(self, by_seat: Collection[tuple[int, Cell]]) -> bool:
        """Whether every seat has a route of its own, with these squares at the same positions."""
        routes = self._board.routes
        positions: list[set[int]] = [set() for _ in routes]
        for seat, cell in by_seat if routes[1:] else ():
            positions[seat].update(routes[seat].positions_on(cell))
        return bool(positions[0]) and all(each == positions[0] for each in positions)

    def _is_the_only(self, label: str, cells: Collection[Cell]) -> bool:
        return list(self._labels.values()).count(label) == len(cells)

    def _in_order(self, cells: Collection[Cell]) -> list[Cell]:
        def place(cell: Cell) -> tuple[int, int]:
            routes = enumerate(self._board.routes)
            return min((seat, at) for seat, route in routes for at in route.positions_on(cell))

        return sorted(cells, key=place)
