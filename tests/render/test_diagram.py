"""A plugin's own board."""

import attrs
import pytest

import boardrace
from boardrace import Point, SetupError, State
from boardrace.events import Rolled, Walked
from boardrace.plugins import Diagram, Geometry, Look, Plugin, Square, register
from tests.render.test_pictures import marked, words
from tests.toy import Toy

SQUARES = {
    1: Square((0.5, 0.5), label="<Go>"),
    2: Square((1.5, 0.5), star=True),
    3: Square((2.5, 0.5), colour="navy"),
    4: Square((3.5, 0.5), player=1),
}


def place(player, position, piece):
    return position - 0.5, 0.5


board = Diagram(4, 1, SQUARES, place, numbered=True)


def test_it_is_a_geometry():
    assert isinstance(board, Geometry)
    (first,), (second,), (third,) = board.pieces(State((1, 3, 3)))
    assert (first, second.size < 1, second != third) == ((0.5, 0.5, 1), True, True)
    assert board.path(State((1, 1)), Walked(0, 0, 1, 3, (2, 3))) == ((1.5, 0.5), Point(2.5, 0.5))
    assert board.path(State((1, 1)), Rolled(0, 2)) == ()


def test_it_takes_the_options_of_the_built_in_games():
    picture = board.to_svg(
        State((3, 2)),
        title="Dash",
        look=Look(square_colours=("#abc",)),
        names=["Asha", "Ben"],
        colours=["teal"],
        highlight=[4, (1, 0)],
        last_move=[Walked(0, 0, 1, 3, (2, 3))],
    )
    assert {"Dash", "<Go>", "Asha", "Ben", "4"} <= set(words(picture))
    kinds = ("piece", "highlight", "last-move", "star-badge")
    assert [len(marked(picture, kind)) for kind in kinds] == [2, 2, 1, 1]
    assert all(f'fill="{colour}"' in picture for colour in ("#aabbcc", "#000080", "#008080"))
    assert "#000080" not in board.to_svg(low_ink=True)


def test_a_field_of_the_plugins_own_called_seats_means_nothing_to_it():
    @attrs.frozen
    class Bus(State[int]):
        seats: int = 40

    assert board.to_svg(Bus((1, 2)), names=["A"]) == board.to_svg(State((1, 2)), names=["A"])


@pytest.mark.parametrize(
    ("mistake", "problem"),
    [
        (lambda: Square(3), "not a point"),
        (lambda: Square((0.5, 0.5), colour='"><script>'), "not a colour"),
        (lambda: Diagram(0, 1, {}, place), "at least 1 by 1"),
        (lambda: Diagram(3, 1, SQUARES, place), "Square 4 is off"),
        (lambda: Diagram(4, 1, {1: (0.5, 0.5)}, place), "must be a Square"),
        (lambda: Diagram(4, 1, list(SQUARES.values()), place), "must map numbers"),
        (lambda: Diagram(4, 1, SQUARES, lambda *_: None).pieces(State((1,))), "not a point"),
        (lambda: board.to_svg(highlight=[9]), "no square 9"),
        (lambda: board.to_svg(look={}), "must be a Look"),
    ],
)
def test_a_mistake_is_named(mistake, problem):
    with pytest.raises(SetupError, match=problem):
        mistake()


def test_a_plugins_config_can_have_a_look(own_registry):
    @attrs.frozen(kw_only=True)
    class Config:
        look: Look = attrs.Factory(Look)

    register(Plugin(name="toy", config=Config, ruleset=Toy))
    config = boardrace.load({"game": "toy", "look": {"player_colours": ["teal"]}}).config
    assert 'fill="#008080"' in board.to_svg(State((1, 2)), look=config.look)
