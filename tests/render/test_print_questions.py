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
