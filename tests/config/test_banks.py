"""Banks of questions, as teachers keep them."""

import json

import openpyxl
import pytest

import boardrace
from boardrace import ConfigError
from boardrace.config.bank import MOST_CARDS
from boardrace.race import Card
from tests.support import DATA

BANKS = DATA / "boards" / "questions"
EXPECTED = json.loads((BANKS / "expected.json").read_text())
GAS = Card("Which gas?", "Neon", ("Iron", "Neon", "Salt"))
PAIRS = (Card("dog", "Hund"), Card("cat", "Katze"))


@pytest.fixture
def cards(load_text):
    return lambda text, suffix="csv": load_text(suffix, text).config.questions


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_bank_reads_alike_alone_and_when_a_config_names_it(cli, name):
    assert json.loads(cli("check", "--json", BANKS / name).stdout)["questions"] == EXPECTED[name]
    for preset in ("chutes-and-ladders", "ludo", "game-of-the-goose"):
        rules = boardrace.load({"extends": preset, "questions": BANKS / name}, files=True)
        config = boardrace.to_config(rules)
        assert config["questions"] == EXPECTED[name]
        assert boardrace.load(config) == rules


@pytest.mark.parametrize(
    "text",
    [
        "Question,A,B,C,Answer\nWhich gas?,Iron,Neon,Salt,b",
        "Question,A,B,C,Key\nWhich gas?,Iron,Neon,Salt,(B)",
        "Question,A,B,C,Key\nWhich gas?,A) Iron,B) Neon,C) Salt,B) Neon",
        "question,optionA,optionB,optionC,correctAnswer\nWhich gas?,Iron,Neon,Salt,option_b",
        "QUESTION,OPTIONA,OPTIONB,OPTIONC,CORRECT\nWhich gas?,Iron,Neon,Salt,NEON",
        "#,Question,Choice 3,Choice 1,Choice 2,Right answer\n1,Which gas?,Salt,Iron,Neon,2",
        "Question,Answer,Answer,Answer,Correct\nWhich gas?,Iron,Neon,Salt,2",
        "Question,choice_0,choice_1,choice_2,Answer\nWhich gas?,Iron,Neon,Salt,1",
        "Question,Choices,,,Answer\nWhich gas?,Iron,Neon,Salt,B",
        "Question,Text,A,B,C,Answer\n1,Which gas?,Iron,Neon,Salt,B",
        "| Question | A | B | C | Answer |\n|---|---|---|---|---|\n|Which gas?|Iron|Neon|Salt|B|",
        "Question,Choices,Answer\nWhich gas?,A) Iron B) Neon C) Salt,B",
        "Question,Choices,Answer\nWhich gas?,Iron / Neon / Salt,B",
        "Question,Choices,Answer\nWhich gas?,Iron | Neon | Salt,Neon",
        "Question,Options,Answer\nWhich gas?,\"['Iron', 'Neon', 'Salt']\",Neon",
        "Year 5, science\n\nTerm,Question,A,B,C,D,Answer,Hint 1\n"
        "2,Which gas?,Iron,Neon,Salt,,B,x\n3",
        "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer,Answer explanation\n"
        "Text of the question (required),Type,Text,Text,Text,The number,Why\n"
        "Which gas?,Multiple Choice,Iron,Neon,Salt,2,It glows",
        "Pregunta;Opción A;Opción B;Opción C;Respuesta correcta\nWhich gas?;Iron;Neon;Salt;B",
        "Question;Réponse 1;Réponse 2;Réponse 3;Bonne réponse\nWhich gas?;Iron;Neon;Salt;2",
        "Frage\tAntwort A\tAntwort B\tAntwort C\tLösung\nWhich gas?\tIron\tNeon\tSalt\tB",
        "Enunciado|Alternativa A|Alternativa B|Alternativa C|Gabarito\nWhich gas?|Iron|Neon|Salt|B",
    ],
)
def test_the_right_choice_may_be_given_in_any_way(cards, text):
    assert cards(text) == (GAS,)


@pytest.mark.parametrize(
    "header",
    [
        "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional)",
        "question,correct_answer,incorrect_answers/0,incorrect_answers/1",
        "Question,Answer,Distractor,Distractor",
        "Question,Answer 1 (correct),Answer 2,Answer 3",
        "Frage,Richtige Antwort,Falsche Antwort 1,Falsche Antwort 2",
        "Pregunta,Respuesta,Respuesta incorrecta 1,Respuesta incorrecta 2",
        "Question,Bonne réponse,Mauvaise réponse 1,Mauvaise réponse 2",
        "Pergunta,Resposta certa,Resposta errada 1,Resposta errada 2",
    ],
)
def test_beside_wrong_answers_a_number_is_never_a_place(cards, header):
    assert cards(f"{header}\nHow many?,2,5,7") == (Card("How many?", "2", ("2", "5", "7")),)


@pytest.mark.parametrize(
    "text",
    [
        "dog,Hund\ncat,Katze",
        "Animals\n\ndog;Hund;;\n# Pets\n\ncat;Katze",
        "Front,Back\ndog,Hund\ncat,Katze",
        "Q,A\ndog,Hund\nQ,A\ncat,Katze",
        "sep=;\nTerm;Definition\ndog;Hund\ncat;Katze",
        "#separator:Semicolon\n#html:true\n#guid column:1\nx;<b>dog</b>;Hund[sound:a.mp3];pets\n"
        'y;"<div>cat&nbsp;</div>";Katze',
    ],
)
def test_two_columns_are_questions_and_answers(cards, text):
    assert cards(text) == PAIRS


@pytest.mark.parametrize(
    "rows",
    [
        [("What is 6 + 7 + 2 ?", "fifteen"), ("Next in 2, 4, 6?", "eight")],
        [('"To be" is by whom?', "Shakespeare"), ('"Hello', 'A 5" nail')],
        [("dog", "Hund"), ("cat", "Katze"), ("question", "answer"), ("horse", "Pferd")],
        [("hot", "cold"), ("front", "back"), ("top", "bottom")],
        [("# of legs on a spider?", "8"), ("1", "uno"), ("size", "Größe")],
    ],
)
def test_words_that_look_like_something_else_are_kept(cards, rows):
    assert cards("\n".join(map("\t".join, rows)), "txt") == tuple(Card(*row) for row in rows)


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Question,A,B,Answer\nAfter P?,Q,R,A", Card("After P?", "Q", ("Q", "R"))),
        ("Question,Answer\nterm,definition", Card("term", "definition")),
        ("Question,A,B,Key\nWet?,True,False,T", Card("Wet?", "True", ("True", "False"))),
        ("Question,True,False,Key\nWet?,True,False,True", Card("Wet?", "True")),
        ("Question,Option 1,Option 2,Correct\nWet?,Yes,,", Card("Wet?", "Yes")),
        (
            "Question;Options;Key\nA lot?;1,000, 2,000;B",
            Card("A lot?", "2,000", ("1,000", "2,000")),
        ),
        ("Question,Answer,Wrong answers\nWhich?,x,y; z", Card("Which?", "x", ("x", "y", "z"))),
        ("Question,Answer,From\nWhich?,5,Unit 1", Card("Which?", "5")),
        ("#html:true\n10<sup>2</sup>?\t100", Card("10^2?", "100")),
    ],
)
def test_a_row_is_read_as_it_is_meant(cards, text, card):
    assert cards(text) == (card,)


@pytest.mark.parametrize(("other", "meant"), [("7,8,9,1", "4"), ("7,8,9,9", "2")])
def test_other_rows_decide_whether_a_number_is_a_place(cards, other, meant):
    assert cards(f"Question,A,B,C,Answer\nOne?,3,4,2,2\nTwo?,{other}")[0].answer == meant


CHOICES = "Question,A,B,C,Answer\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CHOICES + "One?,3,4,2,2",
            "line 2: .*could be the choice '2', or the place of the choice '4'",
        ),
        (CHOICES + "One?,3,4,2,2\nTwo?,x,y,z,B", "line 2: .*the other rows do not say which"),
        (CHOICES + "One?,7,8,9,9\nTwo?,7,8,9,3", "line 3: the answer '3' is none of the choices"),
        (CHOICES + "One?,x,y,z,2%", "line 2: the answer '2%' is not 'x'"),
        (CHOICES + "One?,x,y,z,A or B", "line 2: the answer 'A or B' is not 'x'"),
        (CHOICES + "One?,x,y,z,0", "line 2: .*counting from 1"),
        (CHOICES + "One?,x,y,,C", "line 2: the answer 'C' is not 'x' or 'y'"),
        (CHOICES + 'One?,x,y,z,"1,3"', "line 2: '1,3' names several right answers"),
        (CHOICES + "One?,x,y,z,", "line 2: 'One\\?' has no answer"),
        (CHOICES + ",x,y,z,A", "line 2: the question is missing"),
        (CHOICES + "One, or two?,x,y,z,A", "line 2: 'A' is under no heading"),
        ("Question,Correct,A,B\nHalves?,2,3,4", "line 2: the answer '2' is none of the choices"),
        ("Question,Choices,Answer\nOne?,x y z,A", "line 2: 'x y z' seems to be one choice"),
        ("Square,Question,Answer\n3-5,Sky?,Blue", "'3-5' is not a square"),
        ("No.,Question,Answer,Go to\n3,Sky?,Blue,16", "Head the squares' numbers Square"),
        ("Ladders: 3-16, 8-30\nSnakes: 20-4, 40-11", "no jumps"),
        (CHOICES, "there are no questions in it"),
        ("Question,A,B,C\nOne?,x,y,z", "line 1: no column says which choice is right"),
        ("Question,Answer,Solution\nOne?,x,y", "'Answer' and 'Solution' say the same"),
        ("Question,Red,Blue,Answer\nOne?,x,y,B", "'Red' and 'Blue' are not known"),
        ("Squares,30\nQuestion,Answer\nOne?,x", "line 1: a bank of questions cannot set a key"),
        ("Question,Reply\ndog,Hund", "line 1: the header 'Question, Reply' is not known"),
        ("Why?\ndog,Hund\ncat,Katze", "line 1: 'Why\\?' has no answer"),
        ("dog,Hund\ncat,Katze\ncow,Kuh,Rind", "line 3: expected a question and its answer"),
        ("#html:true\nA {{c1::dog}}\tx", "line 2: this note has a picture or a gap"),
        (f"{'x' * 1001},y", "line 1: 1,001 characters is past the limit of 1000"),
    ],
)
def test_what_is_in_doubt_is_refused_by_its_line(cards, text, message):
    with pytest.raises(ConfigError, match=message):
        cards(text)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("txt", "::Q1:: What is 6 x 7 ? {=42 ~36}\n\n::Q2:: Red, or blue? {~red =blue}"),
        ("txt", "Red, or blue? {\n=red\n~blue\n}"),
        ("txt", "What is 6 x 7 ?\nA. 42\nB. 36\nANSWER: A"),
        ("txt", "Ask them about rivers.\nThen about hills."),
        ("gift", "Grass is green. {T}"),
        ("csv", "Which gas?,Iron,Neon,Salt,B\nWhich metal?,Iron,Neon,Salt,A"),
    ],
)
def test_anything_else_is_told_what_a_bank_looks_like(tmp_path, suffix, text):
    (path := tmp_path / f"quiz.{suffix}").write_text(text)
    for source in (path, {"questions": path}):
        with pytest.raises(ConfigError, match="under the header Question,Answer"):
            boardrace.load(source, files=True)


@pytest.mark.parametrize(
    "text",
    [
        "Square,To,Question,Answer\n3,22,Why?,Because",
        "Square,To,Question,Answer\n# Part one, easy\n3,22,Why?,Because",
        "3 22 # good deed, well done\n20 4 # told a lie, oh no",
        "Name,Garden\nColumns,10\n3,22",
        "Name\tGarden\nladder\t3\t22",
    ],
)
def test_a_board_stays_a_board(load_text, text):
    config = load_text("csv", text).config
    assert (config.board.ladders, config.questions) == ({3: 22}, ())


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("json", '[{"question": "dog", "answer": "Hund", "topic": "x"}, ["cat", "Katze"]]'),
        ("toml", 'questions = [["dog", "Hund"], { front = "cat", back = "Katze" }]'),
        ("yaml", "questions:\n- {question: dog, answer: Hund}\n- {question: cat, answer: Katze}"),
    ],
)
def test_a_list_is_a_bank_in_a_config_or_beside_one(cards, tmp_path, suffix, text):
    assert cards(text, suffix) == PAIRS
    (tmp_path / "lesson.toml").write_text(f'extends = "ludo"\nquestions = "board.{suffix}"')
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "next.toml").write_text('extends = "../lesson.toml"')
    assert boardrace.load(tmp_path / "more" / "next.toml").config.questions == PAIRS


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ({"question": "Q", "answer": 1, "choices": ["x", "y"]}, "'1' is not 'x' or 'y'"),
        ({"question": "Q", "answer": "x", "choises": ["x"]}, "the nearest key is 'choices'"),
        ({"question": "Q", "answer": "x", "A": "x"}, "list them all under choices"),
        ({"question": "Q", "answer": 1, "choices": range(9)}, "past the limit of 8"),
        ({"question": "Q"}, "has no answer"),
        ("Q", "expected a question such as"),
    ],
)
def test_a_listed_question_is_refused_by_its_number(card, message):
    with pytest.raises(ConfigError, match=f"questions: item 2: .*{message}"):
        boardrace.load({"questions": [["dog", "Hund"], card]})


def test_the_commands_for_odds_take_a_bank(cli):
    assert "5: question" in cli("analyze", BANKS / "blooket.csv").stdout


def test_a_mapping_opens_no_file_unless_it_is_allowed():
    with pytest.raises(ConfigError, match="To name a file, pass files=True"):
        boardrace.load({"questions": str(BANKS / "quizlet.txt")})
    with pytest.raises(ConfigError, match="there is no file missing.csv"):
        boardrace.load({"questions": "missing.csv"}, files=True)


def test_a_board_sheet_names_its_bank_and_ticks_its_squares(load_text, tmp_path):
    (tmp_path / "words.txt").write_text("dog\tHund\ncat\tKatze")
    rules = load_text(
        "csv", "Questions,words.txt\nSquare,Question,If right,If wrong\n4,x,+2,-2\n5,FALSE\n6,TRUE"
    )
    assert (rules.config.questions, rules.squares.draws) == (PAIRS, {4, 6})
    assert (rules.squares.rest(4, "right"), rules.squares.rest(4, "wrong")) == (6, 2)


def test_a_workbook_may_have_a_tab_for_the_board_and_one_for_the_bank(tmp_path):
    book = openpyxl.Workbook()
    for rows in ([["Read me first"]], [["Question", "Answer"], ["A quarter?", 0.25]]):
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    tab["B2"].number_format = "0%"
    book.save(path := tmp_path / "lesson.xlsx")
    assert boardrace.load(path).config.questions == (Card("A quarter?", "25%"),)
    (other := book.create_sheet("Class")).append(["Ann", "Smith"])
    book.save(path)
    with pytest.raises(ConfigError, match="of 'Class': this tab may or may not hold questions"):
        boardrace.load(path)
    other["A1"], other["B1"] = 3, 22
    book.save(path)
    config = boardrace.load(path).config
    assert (config.board.ladders, config.questions) == ({3: 22}, (Card("A quarter?", "25%"),))


@pytest.mark.parametrize("count", [MOST_CARDS + 1, 50_000])
def test_a_bank_past_the_limit_is_refused(cards, count):
    rows = [(f"Question {number}?", "Yes") for number in range(count)]
    assert len(cards("\n".join(map(",".join, rows[:MOST_CARDS])))) == MOST_CARDS
    with pytest.raises(ConfigError, match="past the limit of 2,000 questions"):
        cards("\n".join(map(",".join, rows)))
    with pytest.raises(ConfigError, match="past the limit of 2,000 questions"):
        boardrace.load({"questions": rows})
