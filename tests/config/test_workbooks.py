"""Boards kept in a spreadsheet program's own files."""

import contextlib
import datetime
import io
import json
import random
import re
import zipfile

import openpyxl
import pytest

import boardrace
from boardrace import ConfigError
from tests.support import DATA

WORKBOOKS = DATA / "boards" / "workbooks"
EXPECTED = json.loads((WORKBOOKS / "expected.json").read_text("utf-8"))
REFUSED = {
    "errors.xlsx": "(?s)B3 shows the error #REF!.*D4 shows the error #DIV/0!.*F5 shows the error",
    "errors.ods": "(?s)B3 shows the error #REF!.*D4 shows the error #DIV/0!.*F5 shows the error",
    "uncached.xlsx": "(?s)B3 has a formula with no stored value.*D4 has",
    "stray-cell.xlsx": "cell BZ1048576 of 'Sheet': .* past the limit",
    "repeated.ods": "cell ALL90001 of 'S': .* past the limit",
    "damaged.ods": "cannot be read as a workbook .* save it again",
}
QUIZ = ["Square", "Question", "Answer"]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def load(tmp_path):
    def load_tabs(hidden=(), far=None, formats=(), merged=(), **tabs):
        book = openpyxl.Workbook()
        for name, rows in tabs.items():
            tab = book.create_sheet(name)
            tab.sheet_state = "hidden" if name in hidden else "visible"
            for row in rows:
                tab.append(row)
            for cell, code in dict(formats).items():
                tab[cell].number_format = code
            for block in merged:
                tab.merged_cells.add(block)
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


def parts_of(name):
    with zipfile.ZipFile(WORKBOOKS / name) as book:
        return {part: book.read(part) for part in book.namelist()}


def packed(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as book:
        for name, content in parts.items():
            book.writestr(name, content)
    return data.getvalue()


def edited(name, part, changes):
    parts = parts_of(name)
    for old, new in changes.items():
        assert old.encode() in parts[part]
        parts[part] = parts[part].replace(old.encode(), new.encode())
    return packed(parts)


def ods(*rows, prologue=""):
    """A cell is its XML, a number or some words. A row is a list of cells, or its XML."""

    def cell(value):
        if str(value).startswith("<"):
            return value
        kind = f'"float" o:value="{value}"' if isinstance(value, int) else '"string"'
        return f"<table-cell o:value-type={kind}><p>{value}</p></table-cell>"

    body = "".join(
        row if isinstance(row, str) else f"<table-row>{''.join(map(cell, row))}</table-row>"
        for row in rows
    )
    sheet = f'<spreadsheet xmlns="t" xmlns:o="o"><table name="S">{body}</table></spreadsheet>'
    return packed({"content.xml": prologue + sheet})


def special_of(rules):
    squares = boardrace.to_config(rules)["board"]["special"].items()
    return {str(at): {key: value for key, value in keys.items() if value} for at, keys in squares}


@pytest.mark.parametrize("name", {**EXPECTED, **REFUSED})
def test_a_workbook_has_its_squares_or_is_refused_by_cell(name):
    if name in REFUSED:
        with pytest.raises(ConfigError, match=REFUSED[name]):
            boardrace.load(WORKBOOKS / name)
    else:
        special = special_of(boardrace.load(WORKBOOKS / name))
        assert all(keys.items() <= special[at].items() for at, keys in EXPECTED[name].items())


@pytest.mark.parametrize("name", ["libreoffice.xlsx", "libreoffice.ods"])
def test_a_quiz_as_libreoffice_saves_it(name):
    """It has formulas, merged cells, a raised 2, a comment, and errors where nothing is read."""
    rules, swamp = boardrace.load(WORKBOOKS / name), {"label": "Swamp", "roll_again": True}
    assert rules.config.board.ladders == {3: 16}
    assert special_of(rules) == {
        "3": {"question": "What is 5²  per cent?\nThink.", "answer": "25%"},
        "8": {**swamp, "question": "Half past three?", "answer": "3:30"},
        "9": {**swamp, "question": "A third?", "answer": "1/3"},
        "10": {"question": "Bastille Day?", "answer": "14 July 1989"},
        "11": {"question": "Price?", "answer": "£1,234.50"},
    }


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.00001, "General", "0.00001"),
        (1 / 3, "General", "0.333333333"),
        (299792458000, "General", "299792458000"),
        (True, "General", "TRUE"),
        (2.5, 'General" kg"', "2.5 kg"),
        ("ten", '@" past"', "ten past"),
        (12, "@", "12"),
        (0.125, "0.0%", "12.5%"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (2.5, "0.0#", "2.5"),
        (-0.001, "0.00", "0.00"),
        (7, "000", "007"),
        (5551234, "000-0000", "555-1234"),
        (1234567, "#,##0", "1,234,567"),
        (12000, '0,"k"', "12k"),
        (-2.5, "[$£-809]0.00", "-£2.50"),
        (2.5, "#,##0.00\\ [$€-407]", "2.50 €"),
        (-3, "#,##0_);[Red](#,##0)", "(3)"),
        (0, '0;-0;"none"', "none"),
        (300000000, "0.00E+00", "3.00E+08"),
        (0.00099999, "0.0E+0", "1.0E-3"),
        (12345, "##0.0E+0", "12.3E+3"),
        (2.5, "# ?/?", "2 1/2"),
        (2.5, "?/?", "5/2"),
        (0.5, "# ?/8", "4/8"),
        (7 / 16, "# ??/??", "7/16"),
        (3, "# ?/?", "3"),
        (15.5 / 24, "[$-409]h:mm\\ AM/PM;@", "3:30 PM"),
        (25 / 24, "[h]:mm", "25:00"),
        (69.58 / 86400, "mm:ss.00", "01:09.58"),
        (32703, "dd/mm/yy", "14/07/89"),
        (32703.75, "ddd d mmm yyyy hh:mm", "Fri 14 Jul 1989 18:00"),
    ],
)
def test_an_answer_is_what_its_cell_shows(load, value, code, shown):
    rules = load(Quiz=[QUIZ, [3, "What?", value]], formats={"C2": code})
    assert rules.config.board.special[3].answer == shown


@pytest.mark.parametrize(
    "code",
    ["mm-dd-yy", "[$-F800]dddd", '[$-C0A]d "de" mmmm', "[$-1070000]d/m/yy", "[<1]0.0;0", ";;;"],
)
def test_a_format_that_cannot_be_told_is_refused_only_where_it_is_shown(load, code):
    with pytest.raises(ConfigError, match="line 2.* cell C2 shows.* type it as text"):
        load(Quiz=[QUIZ, [3, "When?", 32703]], formats={"C2": code})
    rules = load(Quiz=[["From", "To", "Date"], [3, 22, 32703]], formats={"C2": code})
    assert rules.config.board.ladders == {3: 22}


@pytest.mark.parametrize("code", ["0.000", "000", "£0.00", '"Square "0', "0.00E+00", "[<1]0.0;0"])
def test_a_square_is_its_number_however_it_is_shown(load, code):
    rules = load(Jumps=[["From", "To"], [17, 4]], formats={"A2": code, "B2": code})
    assert rules.config.board.snakes == {17: 4}


@pytest.mark.parametrize(("value", "code"), [(4.4, "0"), (1, "0%"), (4, "d"), (1, "[h]:mm")])
def test_what_only_looks_like_a_square_is_refused(load, value, code):
    with pytest.raises(ConfigError, match="is not a square"):
        load(Jumps=[["From", "To"], [17, value]], formats={"B2": code})


def test_a_setting_follows_its_format(load):
    rows = [["Name", 1], ["Right answer percent", 0.8], [3, 22]]
    config = load(Board=rows, formats={"B1": "0%", "B2": "0%"}).config
    assert (config.name, config.rules.right_answer_percent) == ("100%", 80)


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        ([["Squares", "=5*6"], [3, 22]], "B1"),
        ([[3, 22], ["#REF!", "#REF!"]], "A2"),
        ([["Square", "Label"], [3, "#NAME?"]], "B2"),
        ([["From", "To"], [3, 22], ["=A2+1", "=B2+1"]], "A3"),
    ],
)
def test_a_cell_with_no_value_is_refused_wherever_it_would_be_read(load, rows, cell):
    with pytest.raises(ConfigError, match=f"cell {cell} "):
        load(Board=rows)


def test_an_error_in_a_note_or_a_comment_loses_nothing(load):
    rules = load(Board=[["# Average", "#DIV/0!"], ["From", "To", "Notes"], [3, 22, "=1/0"]])
    assert rules.config.board.ladders == {3: 22}


def test_a_zero_that_stands_in_for_a_formula_is_refused(load_text):
    with pytest.raises(ConfigError, match="D4 has a formula with no stored value"):
        load_text("xlsx", edited("uncached.xlsx", SHEET, {"<v />": "<v>0</v>"}))


def test_rows_beyond_the_size_that_a_sheet_claims_are_read(load_text):
    rules = load_text("xlsx", edited("merged.xlsx", SHEET, {'ref="A1:C4"': 'ref="A1"'}))
    assert set(rules.config.board.special) == {8, 9, 10}


def test_merged_titles_headings_and_tall_rows(load):
    rules = load(
        Board=[
            ["Our board"],
            ["Square", "Label", None, "Miss turns"],
            [],
            [8, "Swamp", None, 1],
            [],
            [9, None, "hidden", 2],
        ],
        merged=["A1:D1", "A2:A3", "B2:C3", "D2:D3", "A4:A5", "B4:C6", "D4:D5"],
    )
    assert special_of(rules) == {
        "8": {"label": "Swamp", "miss_turns": 1},
        "9": {"label": "Swamp", "miss_turns": 2},
    }


def test_a_cell_merged_under_two_headings_is_refused(load):
    with pytest.raises(ConfigError, match="cell B2 is merged into the column 'Answer'"):
        load(Quiz=[QUIZ, [3, "Why?"]], merged=["B2:C2"])


def test_a_merged_column_costs_no_more_than_its_rows(load_text):
    rules = load_text("xlsx", edited("merged.xlsx", SHEET, {"C2:C4": "C2:XFD1048576"}))
    assert rules == boardrace.load(WORKBOOKS / "merged.xlsx")


def test_an_ods_repeats_cells_and_pads_its_sheet(load_text):
    padding = '<table-cell number-columns-repeated="16000"/>'
    twice = '<table-cell number-columns-repeated="2" o:value-type="float" o:value="5"/>'
    empty = f'<table-row number-rows-repeated="1048000">{padding}</table-row>'
    rules = load_text("ods", ods(["Square", "Move", "Label", padding], [3, twice], empty))
    assert special_of(rules) == {"3": {"move": 5, "label": "5"}}


@pytest.mark.parametrize(
    ("cell", "says"),
    [
        ('<table-cell formula="of:=7*8"/>', "C2 has a formula with no stored value"),
        ('<table-cell formula="of:=7*8" o:value-type="float"/>', "C2 has a formula with no"),
        ('<table-cell formula="of:=" o:value="0"><p>Err:509</p></table-cell>', "C2 shows the e"),
        ('<table-cell o:value-type="percentage" o:value="0.25"/>', "C2 shows.* as text"),
        ('<table-cell o:value="1" number-columns-repeated="9999999999"/>', "past the limit"),
        ('<table-cell o:value="1" number-columns-spanned="2"/>' + "<x/>" * 2_500_000, "elements"),
    ],
    ids=range(6),
)
def test_an_ods_cell_that_cannot_be_read_is_refused(load_text, cell, says):
    with pytest.raises(ConfigError, match=says):
        load_text("ods", ods(QUIZ, [3, "What?", cell]))


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: packed({"content.xml": b" " * 50_000_001}), "bytes, once unpacked"),
        (lambda: packed({"content.xml": "<row></v></row>" * 150_001}), "150,000 lines"),
        (lambda: packed(parts_of("merged.xlsx"), zipfile.ZIP_BZIP2), "packed in a way"),
        (lambda: ods([3, 22], prologue='<!DOCTYPE a [<!ENTITY b "c">]>'), "DOCTYPE"),
        (
            lambda: ods(
                [f'<table-cell number-columns-repeated="999"><p>{"x" * 10**5}</p></table-cell>']
            ),
            "characters",
        ),
    ],
)
def test_a_small_file_that_would_grow_is_refused(load_text, make, says):
    with pytest.raises(ConfigError, match=says):
        load_text("ods", make())


@pytest.mark.parametrize("name", ["formats.xlsx", "libreoffice.xlsx", "libreoffice.ods"])
def test_a_damaged_byte_is_refused_or_changes_nothing(load_text, name):
    data, chance = (WORKBOOKS / name).read_bytes(), random.Random(0)
    meant = boardrace.load(WORKBOOKS / name)
    for at in chance.sample(range(len(data)), 100):
        damaged = data[:at] + bytes([chance.randrange(256)]) + data[at + 1 :]
        with contextlib.suppress(ConfigError):
            assert load_text(name.partition(".")[2], damaged) == meant


@pytest.mark.parametrize("suffix", ["xls", "XLSB", "numbers"])
def test_another_kind_of_workbook_is_to_be_saved_again(load_text, suffix):
    with pytest.raises(ConfigError, match=re.escape("save it again as .xlsx")):
        load_text(suffix, b"\xd0\xcf\x11\xe0")
