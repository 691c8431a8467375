import re
import shutil
import subprocess

import pytest

import boardrace


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")
@pytest.mark.parametrize(("questions", "beside_the_board"), [(1, True), (29, False)])
def test_a_long_list_of_questions_is_left_to_the_rule_sheet(tmp_path, questions, beside_the_board):
    asked = "Which river runs through the capital of the country that lies north of Spain? " * 2
    special = {square: {"question": asked} for square in range(1, questions + 1)}
    pdf = tmp_path / "quiz.pdf"
    pdf.write_bytes(
        boardrace.to_pdf(boardrace.load({"squares": 30, "columns": 6, "special": special}))
    )
    board, *sheet = subprocess.check_output(["pdftotext", pdf, "-"], text=True).split("\f")
    assert ("river" in board) == beside_the_board
    assert "".join(sheet).count("river") == 2 * questions


QUIZ = boardrace.load({"squares": 30, "special": {3: {"question": "Capital?", "answer": "#Lima"}}})


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")
def test_the_answer_key_has_the_last_page_to_itself(tmp_path):
    (pdf := tmp_path / "quiz.pdf").write_bytes(boardrace.to_pdf(QUIZ))
    board, sheet, key, _ = subprocess.check_output(["pdftotext", pdf, "-"], text=True).split("\f")
    assert "Lima" not in board + sheet
    assert key.split() == "Answer key Square 3: Capital? Answer: #Lima".split()  # noqa: SIM905


def test_nothing_that_players_see_has_the_answer():
    game = boardrace.Game(QUIZ, dice=[3])
    game.roll()
    events = game.play(game.legal_moves[0])
    seen = [QUIZ.to_svg(game.state), QUIZ.to_text(game.state), QUIZ.rule_sheet(), repr(events)]
    assert "Capital?" in repr(events)
    assert "Lima" not in "".join([*seen, *map(str, events), str(boardrace.to_data(game.state))])


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_bank_is_printed_whole_as_cards_with_a_key_that_fits_them(tmp_path, paper):
    longest = [f"choice{n} " + "many words " * 26 + "END" for n in range(8)]
    cards = [{"question": "#long words " * 83 + "END", "answer": longest[0], "choices": longest}]
    cards += [{"question": f"Q{n}?", "answer": "yes", "wrong": ["no", "nay"]} for n in range(2, 42)]
    rules = boardrace.load({"squares": 30, "questions": cards})
    (pdf := tmp_path / "quiz.pdf").write_bytes(boardrace.to_pdf(rules, paper=paper))
    text = subprocess.check_output(["pdftotext", "-raw", pdf, "-"], text=True)
    printed, key = text.split("Answer key")
    assert (printed.count("#long"), printed.count("END")) == (83, 9)
    on_cards = re.findall(r"Card (\d+)\s+Q\1\?.*?([ABC])\) yes", printed, re.DOTALL)
    assert on_cards == re.findall(r"Card (\d+): ([ABC])\) yes", key)
    assert len(on_cards) == 40
    assert {letter for _, letter in on_cards} == {*"ABC"}
