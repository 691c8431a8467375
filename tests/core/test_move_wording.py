import pytest

import boardrace
from boardrace import IllegalMove
from tests.support import PRESETS, TRADITIONAL, walk


def menu(preset, positions, roll, language=None):
    rules = boardrace.load(preset)
    moves = rules.legal_moves(rules.setup(positions), roll)
    return [move.describe(language=language) for move in moves]


@pytest.mark.parametrize(
    ("preset", "mine", "roll", "lines"),
    [
        ("ludo", (0, 0, 0, 0), 2, ["Pass."]),
        ("ludo", (3, 55, 57, 57), 2, ["Move piece 1 forward 2 squares.", "Bring piece 2 home."]),
        ("ludo", (0, 57, 57, 57), 6, ["Bring piece 1 on."]),
        (
            "ludo-danish",
            (56, 57, 57, 57),
            5,
            ["Move piece 1 forward 5 squares. The last 4 steps are backward."],
        ),
        (
            "ludo-danish",
            (3, 57, 57, 57),
            2,
            ["Move piece 1 forward 2 squares. Then go where that square leads."],
        ),
        ("parchis", (29, 0, 0, 0), 4, ["Move piece 1 from 67 to 3."]),
        ("snakes-and-ladders", 10, 2, ["Move piece 1 from 10 to 12."]),
        ("game-of-the-goose", 10, 2, ["Move piece 1 from 10 to 12."]),
    ],
)
def test_a_move_is_told_by_the_numbers_in_the_picture(preset, mine, roll, lines):
    theirs = (0,) * len(mine) if isinstance(mine, tuple) else 0
    if preset == "game-of-the-goose":
        roll = (1, 1)
    assert menu(preset, [mine, theirs], roll) == lines


def test_each_seat_counts_by_the_same_printed_numbers():
    rules = boardrace.load("parchis")
    starts = [
        rules.legal_moves(rules.setup([(1, 0, 0, 0)] * 4, player=player), 1)[0].describe()
        for player in range(4)
    ]
    assert sorted(starts) == sorted(f"Move piece 1 from {n} to {n + 1}." for n in (5, 22, 39, 56))


@pytest.mark.parametrize("preset", PRESETS + TRADITIONAL)
def test_no_two_lines_of_a_menu_are_alike_in_any_language(preset):
    rules = boardrace.load(preset)
    for step in walk(rules, len(rules.start().positions), seed=1, rolls=150):
        moves = rules.legal_moves(step.before, step.move.roll)
        english = [move.describe() for move in moves]
        assert len(set(english)) == len(moves)
        for language in ("es", "fr", "de", "pt"):
            lines = {move.describe(language=language) for move in moves}
            assert len(lines) == len(moves)
            assert not lines & set(english)


def test_refusals_number_pieces_as_the_picture_does():
    game = boardrace.Game(boardrace.load("ludo"))
    game.roll(2)
    with pytest.raises(IllegalMove, match="Piece 4 needs a 6"):
        game.find_move(3)
    with pytest.raises(IllegalMove, match=r"no piece 5\. They are numbered 1 to 4\."):
        game.find_move(4)
