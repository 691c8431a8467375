"""The special squares of a Ludo track, as SVG."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

import attrs

from boardrace.games.ludo.pictures.layout import Layout
from boardrace.games.ludo.pictures.marks import Special
from boardrace.render import boxes, svg
from boardrace.render.points import Point
from boardrace.render.special import flights, labels
from boardrace.render.special.notes import by_name
from boardrace.render.style import Style

_ORIGIN = Point(0, 0)
_TURNED = 0.8  # Words stay upright, so on a turned or round square they are this much smaller.


class SpecialSquares:
    """They are laid out as on any other board, but a piece hides what it stands on."""

    def __init__(self, special: Mapping[int, Special], layout: Layout, style: Style) -> None:
        self._special, self._layout, self._style = special, layout, style
        self._scale = 1 if layout.board.seats == 4 and not layout.is_round else _TURNED
        self._labels = dict(self._laid_out())

    def _laid_out(self) -> Iterator[tuple[int, labels.Label]]:
        for square, (face, _) in self._special.items():
            if square % self._layout.board.arm == 0 and not face.words:
                face = attrs.evolve(face, words=self._style.look.start_word or "")
            if label := labels.lay_out(face, self._style, self._layout.width, is_small=True):
                yield square, label

    def covers(self, square: int) -> bool:
        """Whether it has words or an icon, which leave no room for an arrow or a large sign."""
        special = self._special.get(square)
        return square in self._labels or bool(special and special.face.icon)

    def fill(self, square: int) -> str | None:
        special = self._special.get(square)
        return labels.fill_of(special.face, self._style) if special else None

    def parts(self, fills: Mapping[int, str]) -> Iterator[str]:
        """From the bottom layer to the top. `fills` has the colour that each square was given."""
        yield from flights.draw(self._flights(), self._style)
        for square, (face, name) in self._special.items():
            label = self._labels.get(square)
            parts = [*labels.underlay(face, _ORIGIN, fills[square], True, bool(label))]
            if label:
                parts.append(labels.draw(name, label, _ORIGIN, fills[square], self._style.low_ink))
            parts += labels.seat_signs(face, _ORIGIN, self._style)
            yield svg.placed(parts, self._centre(square), scale=self._scale)

    def captions(self, squares: Collection[int]) -> Iterator[str]:
        """The numbers by which the rule sheet calls them, on a board that has no others."""
        size = Point(self._scale, self._scale)
        named = [
            (self._centre(at), size, each.name)
            for at, each in self._special.items()
            if at in squares
        ]
        if named and not self._layout.is_parchis:
            yield boxes.captions(named, 0.25)

    def notes(self) -> dict[str, tuple[str, ...]]:
        """What is too long for its square, once for all the arms, by the squares' names."""
        names = defaultdict(list)
        for square, label in self._labels.items():
            names[square % self._layout.board.arm, label.notes].append(self._special[square].name)
        return {
            ", ".join(sorted({*each}, key=by_name)): notes
            for (_, notes), each in names.items()
            if notes
        }

    def _flights(self) -> Iterator[tuple[list[Point], tuple[int, ...]]]:
        for square, (face, _) in self._special.items():
            # The base and home are no squares of the track.
            steps = [end.steps for end in face.stops if end.cell is not None]
            if face.stops[1:]:
                yield [self._centre(square + each) for each in (0, *steps)], face.seats

    def _centre(self, square: int) -> Point:
        return self._layout.on_track(square % self._layout.board.track)
