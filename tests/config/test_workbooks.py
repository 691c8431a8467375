"""Boards kept in a spreadsheet program's own files."""

import datetime

import openpyxl
import pytest

import boardrace
from boardrace import ConfigError


@pytest.fixture
def load(tmp_path):
    def load_tabs(hidden=(), far=None, **tabs):
        book = openpyxl.Workbook()
        for name, rows in tabs.items():
            tab = book.create_sheet(name)
            tab.sheet_state = "hidden" if name in hidden else "visible"
            for row in rows:
                tab.append(row)
        if far:
            book.active[far] = "x"
        book.save(path := tmp_path / "class.XLSX")
        return boardrace.load(path)

    return load_tabs


@pytest.mark.parametrize(
    ("cell", "answer"),
    [
        (56, "56"),
        (0, "0"),
        (0.1 + 0.2, "0.3"),
        ("007", "007"),
        (datetime.date(1969, 7, 20), "1969-07-20"),
    ],
)
def test_an_answer_is_the_text_of_its_cell(load, cell, answer):
    rules = load(Quiz=[["Square", "Question", "Answer"], [3, "What,\n4,5?", cell]])
    special = rules.config.board.special[3]
    assert (special.question, special.answer) == ("What,\n4,5?", answer)


def test_every_tab_that_is_shown_is_read(load):
    rules = load(
        About=[["Our board"], ["Squares", 30]],
        Jumps=[[], [None, "From", "To"], [None, 3, 22]],
        Squares=[["Square", "Roll again"], [5, True]],
        Marks=[["Pupil", "Mark"], [12, 7]],
        hidden=["Marks"],
    )
    meant = {"squares": 30, "ladders": {3: 22}, "special": {5: {"roll_again": True}}}
    assert rules == boardrace.load(meant)


def test_a_problem_names_its_tab_and_line(load):
    with pytest.raises(ConfigError, match="line 3 of 'Marks': the header 'Pupil, Mark'"):
        load(Jumps=[["From", "To"], [3, 22]], Marks=[[], [], ["Pupil", "Mark"], [12, 7]])


@pytest.mark.parametrize("far", ["A1048576", "XFD100"])
def test_a_stray_cell_far_away_is_refused(load, far):
    with pytest.raises(ConfigError, match="past the limit"):
        load(far=far, Jumps=[["From", "To"], [3, 22]])
