"""A line of a sheet that may carry meaning is never dropped, or taken for something else."""

import csv
import io
import json

import pytest

import boardrace
from boardrace import ConfigError
from tests.support import DATA

MEANINGS = {
    folder / name: meaning
    for folder in (DATA / "boards" / "reported", DATA / "boards" / "classroom")
    for name, meaning in json.loads((folder / "expected.json").read_text("utf-8")).items()
}
# The line of each file that is not read, and what the refusal says of it.
REFUSED = {
    "size-line-oblong.txt": ("line 1", "squares = 28"),
    "size-then-pairs.txt": ("line 1", "squares = 40"),
    "count-then-pairs.txt": ("line 1", "a count"),
    "settings-ladders-only.txt": ("line 4", "write die = 6"),
    "offsets.csv": ("line 1", "'Index, Type, Offset' is not known"),
    "open-quote.csv": ("line 2", "an unclosed quote would swallow line 3"),
    "nested-side.yml": ("snakes.places", "seems to hold the jumps"),
}
SMALL = boardrace.load({"ladders": {3: 22}, "snakes": {17: 4}})
BODIES = {
    "commas": "3,22\n17,4",
    "spaces": "3 22\n17 4",
    "colons": "3:22\n17:4",
    "keywords": "LADDER 3 22\nSNAKE 17 4",
    "header": "Type;From;To\nladder;3;22\nsnake;17;4",
    "sections": "Ladders\n3\t22\nSnakes\n17\t4",
}


@pytest.fixture
def load(tmp_path):
    def load_text(text):
        (path := tmp_path / "board.csv").write_text(text, encoding="utf-8")
        return boardrace.load(path)

    return load_text


def problems_of(load, source):
    with pytest.raises(ConfigError) as error:
        load(source)
    return {problem.place: problem.message for problem in error.value.problems}


def board(special=(), **keys):
    return boardrace.load({"ladders": {}, "special": special, **keys})


@pytest.mark.filterwarnings("ignore:.* is not Unicode")
@pytest.mark.parametrize("path", MEANINGS, ids=lambda path: path.name)
def test_a_file_as_people_save_it_has_its_meaning_or_is_refused(path):
    meant = MEANINGS[path]
    if path.name in REFUSED:
        place, says = REFUSED[path.name]
        assert not meant["must_load"]
        assert says in problems_of(boardrace.load, path)[place]
    elif path.name in ("numbered-sums.csv", "question-bank.csv"):  # Their numbers are no squares.
        config = boardrace.load(path).config
        questions = [square["question"] for square in meant["special"].values()]
        assert ([card.question for card in config.questions], config.board.special) == (
            questions,
            {},
        )
    else:
        read = boardrace.load(path).config.board
        keys = {key: meant[key] for key in ("squares", "ladders", "snakes")}
        assert read == board(meant.get("special", {}), **keys, columns=read.columns).config.board


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
@pytest.mark.parametrize("layout", ["{line}\n{body}", "{body}\n{line}"], ids=["above", "below"])
@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("SIZE=30", {"squares": 30}),
        ("squares = 30", {"squares": 30}),
        ("Felder: 30", {"squares": 30}),
        ("30 squares", {"squares": 30}),
        ("6x5", {"rows": 6, "columns": 5}),
        ("Size: 6 x 5", {"rows": 6, "columns": 5}),
        ("BOARD 6 5", {"rows": 6, "columns": 5}),
        ("ROWS=6 COLS=5", {"rows": 6, "columns": 5}),
        ("ROWS=6", {"squares": 60}),
        ("Dice 2d6", {"die": "2d6"}),
        ("DIE 4", {"die": 4}),
        ("overshoot: stay", {"overshoot": "stay"}),
        ('rules.overshoot = "win"', {"overshoot": "win"}),
        ("bump yes", {"bump": True}),
        ("name = The garden", {"name": "The garden"}),
        ("extra_roll_on = []", {"extra_roll_on": []}),
    ],
)
def test_a_row_sets_a_key_beside_any_layout(load, line, keys, layout, body):
    meant = boardrace.load({"ladders": {3: 22}, "snakes": {17: 4}, **keys})
    assert load(layout.format(line=line, body=body)) == meant


@pytest.mark.parametrize(
    ("row", "keys"),
    [
        ("Squares,30", {"squares": 30}),
        (",Squares:,30,", {"squares": 30}),
        ("Name,Year 2", {"name": "Year 2"}),
        ('Name,"Rain, snow"', {"name": "Rain, snow"}),
        ("Entry rolls,1,6", {"entry_rolls": [1, 6]}),
        ('Entry rolls,"1, 6"', {"entry_rolls": [1, 6]}),
        ("Square colours,#ff0000,light blue", {"square_colours": ["red", "light blue"]}),
        ("Finish word,Home", {"finish_word": "Home"}),
        ("Right answer percent,80", {"right_answer_percent": 80}),
    ],
)
def test_a_key_and_its_value_may_have_cells_of_their_own(load, row, keys):
    assert load(f"{row}\nFrom,To\n3,22") == board(ladders={3: 22}, **keys)


def test_a_sheet_may_extend_a_board_and_keep_its_jumps(load):
    rules = load("Extends,chutes-and-ladders\nSquare,Question\n4,Why?")
    meant = {"extends": "chutes-and-ladders", "special": {4: {"question": "Why?"}}}
    assert rules == boardrace.load(meant)


def test_a_config_replaces_the_keys_of_the_sheet_that_it_extends(tmp_path):
    (sheet := tmp_path / "quiz.csv").write_text("Squares,30\nSquare,Question\n3,Why?")
    kept = boardrace.load({"extends": sheet, "squares": 40}, files=True)
    assert kept == board({3: {"question": "Why?"}}, squares=40)
    assert boardrace.load({"extends": sheet, "special": {}}, files=True) == board(squares=30)


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("30", "squares = 30"),
        ("Board 30", "squares = 30"),
        ("2", "a count"),
        ("SNAKES=3", "a count"),
        ("NUM_PLAYERS 3", "when a game starts"),
        ("speed=fast", "'speed' is unknown"),
        ("Sqares: 30", "the nearest key is 'squares'"),
        ("MAX_TURNS 50", "a setting"),
        ("overshoot = far", "is not one of"),
        ("SIZE=", "has no value"),
    ],
)
def test_what_may_be_a_setting_is_never_passed_over(load, line, says, body):
    problems = problems_of(load, f"{line}\n{body}")
    assert list(problems) == ["line 1"]
    assert says in problems["line 1"]
    assert load(f"# {line}\n{body}") == SMALL


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
@pytest.mark.parametrize(
    "line",
    [
        "Our class board",
        "Snakes and Ladders",
        "Snakes & Ladders 2",
        "Board 2",
        "My 6x5 board",
        "My board 2",
        "Year 2",
        "Author: Sam",
        "Printed 2024-03-01",
        "The giant size board",
        "Großes Spiel",
        "SNAKES=1",
        "SIZE=100",
        "Size: 10",
        "Size: A4",
        "Dice: 1",
        "Die Leiter",
        "Klasse: 5",
        "Name: Sam",
        "Players: Ann and Bo",
        "Teams: reds and blues",
        "Start on: Monday",
        "May pass: ask the teacher",
        "Must: bring a die",
        "Notes: print in colour",
        "Game: Maths race",
        "Term 2 2024/25",
        "# 5,9",
        "#5 9",
        "#ladder,5,9",
        "#LADDER 5 9",
        "## ROWS=6",
        '# the "big one',
        "# each row goes from here to there",
    ],
)
def test_titles_comments_and_lines_that_change_nothing_pass(load, line, body):
    assert load(f"{line}\n{body}") == SMALL


@pytest.mark.parametrize(
    "text",
    [
        "3,22\n\n17,4",
        "3,22\n17,4,snake",
        "3,22\nsnake,17,4",
        "Alice,3,22\nBob,17,4",
        "X,3,22,extra roll\nGoal,17,4",
        'note;from;to\n"two\nlines";3;22\n;17;4',
        "```csv\n3,22\n17,4\n```",
        "A 3 22\nB 17 4",
        "Square 3 22\nSquare 17 4",
        "from 3 to 22\nfrom 17 to 4",
        "3 -> 22\n17 -> 4",
        "3,22,extra roll\n17,4,bump",
        "Ladder 3 22\nSlide 17 4",
        "Von;Nach\n3;22\n17;4",
        "De;À\n3;22\n17;4",
        "Case d'arrivée;Case de départ\n22;3\n4;17",
        "Tipo;Origem;Destino\nescada;3;22\ncobra;17;4",
        "Inicio escalera,Fin escalera,Cabeza,Cola\n3,22,17,4",
        ",From,To\n0,3,22\n1,17,4",
        "From,To\n3,22,the long one\n17,4\nMade by Year 2",
        "Square,Move to\n3,22\n17,4",
        "3 22 # was 25\n17 4",
        "# to,from\n22,3\n4,17",
        "# to from\n22 3\n4 17",
        "from,to\n# to,from\n3,22\n17,4",
        "#,To,From\n1,22,3\n2,4,17",
        "No,From,To\n#1,3,22\n#2,17,4",
        "Square,From,To\n1,,\n2,3,22\n3,17,4",
        "Name,From,To,Points\nSam,,,3\nAl,3,22,1\nJo,17,4,2\nTotal: 2",
        "bottom,top\n# Ladders\n3,22\n# Snakes\n4,17",
        'from,to,note\n3,22,"two\n\nlines, 1 ""quote"""\n17,4,6" long',
        'from,to,note\n3,22,x\n17,4,"nothing follows\n',
        "2024\n01/03/2024\nfrom,to\n3,22\n17,4",
        "from,to\n3,22\n17,4\n" + ",\n" * 150_001,
    ],
    ids=lambda text: text[:40],
)
def test_what_can_only_be_jumps_loads(load, text):
    assert load(text) == SMALL


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("4 7\nS 25 6", 1, "squares = 28"),
        ("4 7\n3 12 L\n25 6 S", 1, "squares = 28"),
        ("4 7\nLadders\n3 12\nSnakes\n25 6", 1, "squares = 28"),
        ("4 7\n\n3 12\n25 6", 1, "squares = 28"),
        ("L 3 12\nS 25 6\n4 7", 3, "squares = 28"),
        ("4,7\nfrom,to\n3,12", 1, "squares = 28"),
        ("6 6\n3 12\n25 6", 1, "squares = 36"),
        ("30 2\n\n3 12\n25 6", 1, "squares = 30"),
        ("2 1\n3 12\n9 20\n25 6", 1, "a count"),
        ("100 6\nL 3 12\nS 25 6", 1, "unlike the other jumps"),
        ("LADDER 3 12\nPORTAL 5 40", 2, "unlike the other jumps"),
        ("Ladder 3 22\n17,4\n27,1", 1, "seems to be a jump"),
        ("Big one 3 22\nfrom,to\n17,4", 1, "seems to be a jump"),
        ("Page 1 of 2\n17 4 snake", 1, "unlike the other jumps"),
        ("from,to\nNaN,22\n17,4", 2, "'NaN' is not a square"),
        ('"Al,3,22\n"Jo",17,4', 1, "swallow line 2"),
        ("3->22\nfrom,to\n17,4", 1, "seems to be a jump"),
        ("Type,From,To\nladder,3,22\nl,5,9\nsnake;17;4", 4, "seems to be a jump"),
        ("Squares,30\nSIZE=40\n3,22", 2, "already given on line 1"),
        ("From,To\n3,22\nfive,six", 3, "'five' is not a square"),
        ("From,To\n3,22\n17,", 3, "no end"),
        ("From,To\n3,22,17,4", 2, "17 and 4 seem to be another jump"),
        ("Name,From,To\n#Al,3,22\nJo,17,4", 2, "a comment or part of the board"),
        ('3,22,"Year 2\n17,4,x\n40,59,"y"', 1, "swallow line 2"),
        ('3,22,"\n17,4,"', 1, "swallow line 2"),
        ('"Title\n3;22\n17;4', 1, "swallow line 2"),
        ('3 22 "x\n\nROWS=6', 1, "swallow line 3"),
    ],
)
def test_a_line_that_could_be_misread_is_refused(load, text, line, says):
    assert says in problems_of(load, text)[f"line {line}"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("header", "row", "named"),
    [
        ("Pole,Kara", "19,1", "Pole, Kara"),
        ("Casilla,Castigo", "19,1", "Casilla, Castigo"),
        ("Start,Length", "3,5", "Start, Length"),
        ("Destination,Source", "22,3", "Destination, Source"),
        ("Vraag,Vak,Antwoord", "Hoeveel is 3 x 9?,6,27", "Vraag, Vak, Antwoord"),
        ("Square,Question,A", "3,What is 4 x 5?,20", "column 'A'"),
        ("From,To,Task", "3,22,Hop three times", "column 'Task'"),
        ("Ladder from,Ladder to,Slide from,Slide to", "3,22,17,4", "'Slide from' and 'Slide to'"),
    ],
)
def test_nothing_is_guessed_under_a_header(load, header, row, named, separator):
    problems = problems_of(load, f"Our board\n{header}\n{row}\n{row}".replace(",", separator))
    assert list(problems) == ["line 2"]
    assert named in problems["line 2"]
    assert "Square, From, To" in problems["line 2"]


@pytest.mark.parametrize(
    "header",
    [
        "Square;To;Label;Colour;Go to;Move;Miss turns;Roll again;Question;Answer",
        "Casilla;Hasta;Etiqueta;Color;Ir a;Mover;Turnos perdidos;Tirar otra vez;Pregunta;Respuesta",
        "Case;Vers;Étiquette;Couleur;Aller à;Avancer;Tours perdus;Rejouer;Question;Réponse",
        "CASE;VERS;ETIQUETTE;COULEUR;ALLER A;AVANCER;TOURS PERDUS;REJOUER;QUESTION;REPONSE",
        "Feld;Nach;Beschriftung;Farbe;Gehe zu;Ziehen;Aussetzen;Nochmal würfeln;Frage;Antwort",
        "Casa;Para;Rótulo;Cor;Ir para;Mover;Rodadas perdidas;Jogar de novo;Pergunta;Resposta",
    ],
)
def test_every_column_in_five_languages(load, header):
    rows = ["3;22;A;red;;;;;Q?;27", "5;;;;9", "6;;;;;-2", "7;;;;;;2", "8;;;;;;;x"]
    special = {
        3: {"label": "A", "colour": "red", "question": "Q?", "answer": "27"},
        5: {"go_to": 9},
        6: {"move": -2},
        7: {"miss_turns": 2},
        8: {"roll_again": True},
    }
    assert load("\n".join([header, *rows])) == board(special, ladders={3: 22})


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "question",
    ["What is 7 x 8 ?", 'Say "1, 2, 3, 4"', "Next?\n2, 4, 6, 8", "भारत की राजधानी?", "size = 30"],
)
def test_thirty_questions_with_answers(load, separator, question):
    text = io.StringIO()
    rows = [(square, question, 56) for square in range(1, 31)]
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([("Square", "Question", "Answer"), *rows])
    meant = {square: {"question": question, "answer": "56"} for square in range(1, 31)}
    assert load(text.getvalue()) == board(meant)


@pytest.mark.parametrize(
    ("text", "special", "ladders"),
    [
        (
            "From,To,Question\n3,22,A?\n5,,B?",
            {3: {"question": "A?"}, 5: {"question": "B?"}},
            {3: 22},
        ),
        ("From,To,Question\n3,22,A?\n1,,", {3: {"question": "A?"}}, {3: 22}),
        ("Square,From,To,Label\n5,,,A\n,3,22,\n,1,,", {5: {"label": "A"}}, {3: 22}),
        ("Square,To,Label\n3,22,\n5,,A\n6,,", {5: {"label": "A"}}, {3: 22}),
        ("From,To\n3,22\n\nSquare,Label\n5,A", {5: {"label": "A"}}, {3: 22}),
        ("Quiz\nColor,Square\n#ff0000,5\n# a note", {5: {"colour": "red"}}, {}),
        ("Square,Label\n5,A\nFrom,To\n3,22\n1", {5: {"label": "A"}}, {3: 22}),
        ("Square,Miss a turn\n8,1", {8: {"miss_turns": 1}}, {}),
        (
            "square,miss_turns,roll_again\n8,x,FALSE\n9,0,TRUE",
            {8: {"miss_turns": 1}, 9: {"roll_again": True}},
            {},
        ),
        ("Square,Go to\n27,start\n30,5", {27: {"go_to": 0}, 30: {"go_to": 5}}, {}),
        ("Square,Move\n20,-3\n5,2", {20: {"move": -3}, 5: {"move": 2}}, {}),
        ("Square,Move\n5,2", {5: {"move": 2}}, {}),
        ("Square miss_turns\n8 1", {8: {"miss_turns": 1}}, {}),
        ("From,To,Label\n3,22,Snake", {3: {"label": "Snake"}}, {3: 22}),
        ("Label,Square\nBump,5", {5: {"label": "Bump"}}, {}),
        ("Square,Label\nRound 2\n5,A", {5: {"label": "A"}}, {}),
    ],
)
def test_columns_named_for_the_keys(load, text, special, ladders):
    assert load(text) == board(special, ladders=ladders)


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("Square,Question\n3,Red, or blue?", 2, "under no heading"),
        ("Square,Label,Qestion\n3,A,B?", 1, "the nearest is 'Question'"),
        ("Square,Label,Effect\n3,A,miss a turn", 1, "'Effect' is not known"),
        ("Square,Question\n3,A?\n,B?", 3, "which square"),
        ("Square,Question\n3,A?\n3,B?", 3, "given twice"),
        ("Square,Question\n3,A?\n300,B?", 3, "from 1 to 100"),
        ("Square,Label,Label\n3,A,B", 1, "says what another heading does"),
        ("Square,Roll again\n3,maybe", 2, "neither true nor false"),
        ("Type,From,To,Label\nladder,3,,A", 2, "where the jump ends"),
        ('Square,Question\n3,"A?\n5,B?"', 2, "unclosed quote"),
        ("From,To,Question\n3,22,\n,,7 x 8 = ?", 3, "which square"),
        ("From,To,Answer\n3,22,56", 2, "an answer but no question"),
        ("Square Question\n3 Why is it?", 2, "put commas"),
    ],
)
def test_a_cell_that_would_be_lost_is_refused(load, text, line, says):
    assert says in problems_of(load, text)[f"line {line}"]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1,2,3\n" * 800_000, "150,000 lines"),
        (("1," * 1000 + "\n") * 1001, "1,000,000 cells"),
        ('3,22,"' + "x" * 200_000, "131,072 characters"),
    ],
    ids=["lines", "cells", "cell"],
)
def test_past_a_limit_a_sheet_gets_one_problem(load, text, limit):
    (message,) = problems_of(load, text).values()
    assert f"past the limit of {limit}" in message


@pytest.mark.parametrize("line", ["1,2,3\n", "speed=6\n"])
def test_the_list_of_problems_has_a_limit(load, line):
    problems = problems_of(load, line * 3000)
    assert len(problems) == 1001
    assert "limit of 1,000 problems" in problems[""]
