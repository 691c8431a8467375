"""The list of pieces under a text board."""

import boardrace


def listed(preset, hand):
    rules = boardrace.load(preset)
    return " ".join(rules.to_text(rules.setup((hand, (0,) * 4))).splitlines()[-2].split())


def test_pieces_are_listed_by_the_steps_that_are_left():
    assert listed("ludo", (0, 1, 54, 57)) == "A 1:base 2:56 to go 3:3 to go 4:home"


def test_without_a_home_the_steps_are_to_the_column():
    assert listed("ludo-german", (0, 40, 41, 44)) == "A 1:base 2:1 to go 3:column 4:column"


def test_a_column_is_said_to_be_closed_until_its_player_captures():
    assert listed("ludo-indian", (-1, 1, 0, 0)).startswith("A 1:57 to go 2:56 to go")
    rules = boardrace.load("ludo-indian")
    state = rules.setup(((28, 0, 0, 0), (4, 0, 0, 0)))
    after = rules.apply(state, rules.legal_moves(state, 2)[0])
    for shown, closed in ((state, [True, True]), (after, [False, True])):
        assert ["column closed" in line for line in rules.to_text(shown).split("\n")[-2:]] == closed


def test_one_who_has_left_has_no_pieces_on_show():
    rules = boardrace.load("ludo")
    text = rules.to_text(rules.resign(rules.start(3), 1))
    assert ("A1" in text, "B1" in text, "B  has left the game" in text) == (True, False, True)
