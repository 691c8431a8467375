"""A race as people type or save it is the same race."""

import pytest

import boardrace

CLEAN = {"map": ["a1 a2 .", ". a3 a4"], "routes": ["a1-a4"]}


def race(**keys):
    return boardrace.load({"game": "race", **keys})


@pytest.mark.parametrize(
    "drawn",
    [
        "\r\n  A1  A2  .\r\n\r\n  .   A3  A4  # the end\r\n",
        "a01 a02 -\n_ a03 a04",
        "a1,a2,\n,a3,a4\n,,",
        "a1; a2; .\n.; a3; a4",
        "\ta1\ta2\t\n\t\ta3\ta4",
        "a1\t\ta2 .\n.\ta3\ta4",
        "| a1 | a2 |    |\n|    | a3 | a4 |",
        [["a1", "a2", None], ["", "a3", "a4"]],
    ],
)
def test_maps(drawn):
    assert race(**CLEAN | {"map": drawn}) == race(**CLEAN)


@pytest.mark.parametrize(
    "routes",
    [
        "A1 - A4",
        "a1-4",
        "a1..a4",
        "a1\u2026a4",
        "a1\u2013a4",
        "a1 -> a2, a3; a4",
        [["a1", "a2-a4"]],
    ],
)
def test_routes(routes):
    cells = race(**CLEAN | {"routes": routes}).board.routes[0].cells
    assert list(cells.values()) == ["a1", "a2", "a3", "a4"]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"Shape": " Spiral"}, {"shape": "spiral"}),
        ({"players": "2, 3, or 4"}, {"players": [2, 3, 4]}),
        ({"players": "2 to 4"}, {"players": [2, 3, 4]}),
        ({"dice": "6 Cowry shells"}, {"die": "6 cowries"}),
        ({"die": "4 binary dice"}, {"die": "4 binary"}),
        ({"die": [0, 1, 1]}, {"die": {0: 1, 1: 2}}),
        ({"tokens": 2, "bump": True}, {"pieces": 2, "landing": "capture"}),
        ({"max_players": 3}, {"players": "1-3"}),
        ({"rows": 5, "columns": 6}, {"squares": 30, "columns": 6}),
        (
            {"special": {"3, 5": {"Safe": "yes"}}},
            {"special": {3: {"safe": True}, 5: {"safe": True}}},
        ),
    ],
)
def test_keys(typed, clean):
    assert race(**typed) == race(**clean)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", 'shape = "spiral"\nladders = { 3 = 9 }\n[special]\n4 = { label = "Hi" }'),
        ("a.yaml", "Shape: spiral\nladders: {3: 9}\nspecial:\n  4: {label: Hi}"),
        ("a.json", '{"shape": "spiral", "ladders": [[3, 9]], "special": {"4": {"label": "Hi"}}}'),
        ("a.csv", "Shape;Spiral;\r\n;;\r\nSquare;To;Label\r\n3;9;\r\n4;;Hi\r\n"),
    ],
)
def test_files_need_not_name_the_game(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    meant = race(shape="spiral", ladders={3: 9}, special={4: {"label": "Hi"}})
    assert boardrace.load(tmp_path / name) == meant


@pytest.mark.parametrize("board", [CLEAN, {"squares": 12, "shape": "line"}])
def test_a_board_replaces_the_one_that_it_extends(tmp_path, board):
    base = tmp_path / "base.toml"
    base.write_text('squares = 20\nshape = "loop"\ncolumns = 4\ndie = 4', "utf-8")
    assert boardrace.load({"extends": base, **board}, files=True) == race(**board, die=4)


@pytest.mark.parametrize(
    ("keys", "game"),
    [({"squares": 30, "ladders": {3: 9}}, "snakes-and-ladders"), ({"pieces": 2}, "ludo")],
)
def test_keys_that_an_older_game_has_still_mean_that_game(keys, game):
    assert boardrace.to_config(boardrace.load(keys))["game"] == game


def test_a_file_can_turn_off_the_captures_that_it_extends():
    rules = boardrace.load({"extends": "pachisi", "landing": "Share"}).config.rules
    assert (rules.safe_landing, rules.extra_roll_on_capture) == ("share", False)


def test_a_sheet_has_a_column_for_every_key_of_a_square(tmp_path):
    rows = ["Shape,spiral", "Square,Safe,Trap,Move again,Icon", "3,x,,,cross", "5,,yes,,", "7,,,✓,"]
    (sheet := tmp_path / "race.csv").write_text("\n".join(rows), "utf-8")
    special = {3: {"safe": True, "icon": "cross"}, 5: {"trap": True}, 7: {"move_again": True}}
    assert boardrace.load(sheet) == boardrace.load({"shape": "spiral", "special": special})
