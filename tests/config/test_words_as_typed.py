"""A label, a question, an answer or a name comes out as it was typed, or is refused."""

import json
import warnings

import pytest
import yaml
from click.testing import CliRunner

import boardrace
from boardrace import ConfigError
from boardrace.cli import main
from tests.support import DATA

PLACES = {
    "answer": "special:\n  3:\n    question: Which?\n    answer: {}\n",
    "question": "special:\n  - square: 3\n    Question: {}\n",
    "label": "special:\n  3:\n    label: {}\n",
    "name": "name: {}\n",
}
RUSSIAN = "Square;Question\n3;Сколько дней в неделе?\n9;Какая планета самая большая?".encode(
    "cp1251"
)


def typed(load_text, key, written):
    config = load_text(
        "yaml", "# Ein Spiel für 🎲\nsquares: 30\n" + PLACES[key].format(written)
    ).config
    return config.name if key == "name" else getattr(config.board.special[3], key)


@pytest.mark.parametrize("key", PLACES)
@pytest.mark.parametrize(
    "text", ["Null", "NULL", "no", "1.50", "3:30", "010", "0x1F", "1e3", "1969-07-20", "C#", "="]
)
def test_yaml_guesses_nothing_about_words(load_text, key, text):
    assert typed(load_text, key, text) == text


@pytest.mark.parametrize("key", PLACES)
@pytest.mark.parametrize(
    "text",
    [
        *("What is the #1 hit?", "¿Qué 🎲 es # en música?", "Two\n      lines, é #2", "#1", "~"),
        *("-", ">", ">5", "|", "! Danger", "&co and more", "Solve: 2 + 2", "[1, 2]"),
    ],
)
def test_words_that_yaml_would_change_are_refused(load_text, key, text):
    with pytest.raises(ConfigError, match="in quotes"):
        typed(load_text, key, text)
    assert typed(load_text, key, json.dumps(text, ensure_ascii=False)) == text


@pytest.mark.parametrize(
    ("written", "answer"),
    [
        ("56 # seven eights", "56"),
        ("1.50 #pounds", "1.50"),
        ('"Lima" # in Peru', "Lima"),
        ("Lima  # in Peru", "Lima"),
        ("> # folded\n      No #1", "No #1"),
        ('""', None),
    ],
)
def test_a_real_comment_is_still_one(load_text, written, answer):
    assert typed(load_text, "answer", written) == answer


def test_other_keys_take_comments_and_words_take_anchors(load_text):
    text = "overshoot: stay # exactly\nspecial: {3: {label: &a Rain}, 4: {label: *a}}\nsnakes: {}"
    config = load_text("yaml", text).config
    assert (config.rules.overshoot, config.board.special[4].label) == ("stay", "Rain")


def test_a_comma_between_braces_is_named(load_text):
    with pytest.raises(ConfigError, match="comma .* in quotes"):
        load_text("yaml", "special: {3: {question: How many?, answer: 1,000}}")


def test_null_is_no_answer_only_where_a_program_wrote_it(load_text):
    with pytest.raises(ConfigError, match="line 6: YAML reads null as no answer"):
        typed(load_text, "answer", "null")
    rules = boardrace.load({"squares": 30, "special": {3: {"question": "Why?"}}})
    dumped = yaml.safe_dump(boardrace.to_config(rules))
    assert load_text("yaml", dumped) == load_text("yaml", dumped.replace("null", "~")) == rules


@pytest.mark.parametrize("dash", "-\N{EN DASH}\N{EM DASH}")
def test_a_dash_is_an_answer_to_a_question_and_elsewhere_a_blank(load_text, dash):
    text = "Square,To,Label,Question,Answer\n3,-,-,Which sign?,-\n5,9,Rain,-,-\n6,-,-,-,-"
    special = {3: {"question": "Which sign?", "answer": dash}, 5: {"label": "Rain"}}
    meant = boardrace.load({"ladders": {5: 9}, "special": special})
    assert load_text("csv", text.replace("-", dash)) == meant


@pytest.mark.parametrize("game", ["snakes-and-ladders", "race"])
def test_half_an_emoji_becomes_the_replacement_character(load_text, game):
    def config(text):
        square = dict.fromkeys(("label", "question", "answer"), text)
        words = dict.fromkeys(("name", "start_word", "finish_word"), text)
        return {"game": game, "squares": 30, "special": {3: square}, **words}

    half, meant = config("\udfb2 🎲 \ud83c"), boardrace.load(config("\ufffd 🎲 \ufffd"))
    assert boardrace.load(half) == load_text("json", json.dumps(half)) == meant
    assert boardrace.load(config("\ud83c\udfb2")).config.name == "🎲"


def test_a_save_that_holds_half_an_emoji_opens():
    text = (DATA / "boards" / "half-an-emoji.save.json").read_text("utf-8")
    game = boardrace.Game.from_json(text)
    assert game.state.is_over
    assert game.rules.config.board.special[3].label == "Party \ufffd"
    assert boardrace.Game.from_json(text, rules=game.rules).state == game.state


def test_a_code_page_is_named_with_a_word_as_it_was_read(load_text):
    notice = r"Cyrillic code page \(cp1251\), in which line 2 has 'Сколько'. .* save it as UTF-8"
    with pytest.warns(UserWarning, match=notice):
        load_text("csv", RUSSIAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_notice(load_text, encoding):
    with warnings.catch_warnings(action="error"):
        rules = load_text("csv", "Square;Question\n3;Qual è la metà".encode(encoding))
    assert rules.config.board.special[3].question == "Qual è la metà"


@pytest.mark.parametrize(("more", "status"), [(b"", 0), (b"\n300;?", 2)])
def test_a_command_gives_the_notice_as_one_line(tmp_path, more, status):
    (path := tmp_path / "quiz.csv").write_bytes(RUSSIAN + more)
    result = CliRunner().invoke(main, ["check", str(path)])
    assert result.exit_code == status
    assert result.stderr.startswith(f"Warning: {path} is not Unicode")
    assert result.stderr.splitlines()[0].endswith("save it as UTF-8.")
