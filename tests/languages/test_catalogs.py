"""The catalogs that ship, and those that users add."""

import pytest

import boardrace
from boardrace import ConfigError, IllegalMove, SetupError
from boardrace.events import MustMissTurns, NextTurn
from boardrace.languages import add_translations, find_language, languages, say, translate
from tests.engine.tables import rule
from tests.support import command, forget_plugins
from tools import catalogs

HEADER = (
    'msgid ""\nmsgstr ""\n"Language: {code}\\n"\n"Content-Type: text/plain; charset={charset}\\n"\n'
)
TURN = 'msgid "It is {player}\'s turn."\nmsgstr "{player} is aan de beurt."\n'


def plural(*forms):
    entry = 'msgid "{player} must miss a turn."\nmsgid_plural "{player} must miss {count} turns."\n'
    return entry + "".join(f'msgstr[{form}] "form {form}"\n' for form in forms)


def saying(rule):
    return {"header": f'"Plural-Forms: {rule}\\n"\n'}


@pytest.fixture(scope="module")
def english():
    return catalogs.template()


@pytest.fixture
def catalog(tmp_path):
    def write(entries, code="nl", header="", charset="utf-8"):
        path = tmp_path / f"{code or 'none'}.po"
        path.write_text(f"{HEADER.format(code=code, charset=charset)}{header}\n{entries}", charset)
        return path

    yield write
    forget_plugins()


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt"])
def test_every_sentence_is_translated_with_its_fields(code, english):
    assert list(catalogs.faults(catalogs.read(code), english)) == []


@pytest.mark.parametrize("wrong", ["", "Le toca.", "Le toca a {jugador}.", "{player} {"])
def test_a_missing_sentence_or_a_wrong_field_is_found(wrong, english):
    spanish = catalogs.read("es")
    spanish["It is {player}'s turn."].string = wrong
    assert len(list(catalogs.faults(spanish, english))) == 1


def test_the_template_and_the_compiled_catalogs_are_current(english):
    with (catalogs.LOCALE / "boardrace.pot").open("rb") as file:
        kept = {(message.id, message.context) for message in catalogs.read_po(file)}
    assert kept == {(message.id, message.context) for message in english}, "run make generate"
    for code in catalogs.SHIPPED:
        compiled = boardrace.languages.catalogs.catalog_for(code)
        for message in list(catalogs.read(code))[1:]:
            if message.pluralizable:
                assert tuple(compiled.ngettext(*message.id, n) for n in (1, 2)) == message.string
            elif message.context:
                assert compiled.pgettext(message.context, message.id) == message.string
            else:
                assert compiled.gettext(message.id) == message.string


@pytest.mark.parametrize(
    ("asked", "found"),
    [("es-MX", "es"), ("pt_BR", "pt"), (" FR ", "fr"), ("de_DE.UTF-8", "de"), ("en-GB", "en")],
)
def test_a_region_finds_its_language(asked, found):
    assert find_language(asked) == found


@pytest.mark.parametrize("asked", ["it", "Spanish", "", "../es", 7, ["es"]])
def test_an_unknown_language_lists_those_that_there_are(asked):
    with pytest.raises(SetupError, match="Use de, en, es, fr, pt"):
        NextTurn(0).describe(language=asked)


def test_a_language_is_added_from_one_file_and_the_rest_stays_english(catalog):
    assert add_translations(catalog(TURN)) == "nl"
    assert "nl" in languages()
    assert NextTurn(0).describe(["Ada"], "nl-BE") == "Ada is aan de beurt."
    assert MustMissTurns(0, 2).describe(language="nl") == "Player 1 must miss 2 turns."
    assert boardrace.load({"squares": 9, "language": "nl"}).config.look.language == "nl"


def test_the_command_line_takes_a_file(catalog):
    path = catalog('msgid "Take turns."\nmsgstr "Speel om de beurt."')
    assert "Speel om de beurt. On your turn" in command("rules", "ludo", "--language", path).stdout


def test_a_language_has_its_own_plural_forms(catalog):
    forms = '"Plural-Forms: nplurals=3; plural=n == 1 ? 0 : n < 5 ? 1 : 2;\\n"\n'
    entry = 'msgid "{player} must miss a turn."\nmsgid_plural "{player} must miss {count} turns."\n'
    entry += 'msgstr[0] "kolo"\nmsgstr[1] "{count} kola"\nmsgstr[2] "{count} kol"\n'
    add_translations(catalog(entry, "cs", forms))
    told = [MustMissTurns(0, turns).describe(language="cs") for turns in (1, 3, 5)]
    assert told == ["kolo", "3 kola", "5 kol"]


def test_two_plural_forms_need_no_header_and_one_form_does_with_one(catalog):
    add_translations(catalog(plural(0, 1)))
    add_translations(catalog(plural(0), "ja", **saying("nplurals=1; plural=0;")))
    told = [MustMissTurns(0, 2).describe(language=code) for code in ("nl", "ja")]
    assert told == ["form 1", "form 0"]


def test_a_file_corrects_one_sentence_for_one_region(catalog):
    entry = 'msgid "It is {player}\'s turn."\nmsgstr "É a tua vez, {player}."'
    add_translations(catalog(entry, "pt_PT", charset="iso-8859-1"))
    assert NextTurn(0).describe(language="pt-PT") == "É a tua vez, Jogador 1."
    assert NextTurn(0).describe(language="pt-BR") == "Agora joga Jogador 1."


def test_a_house_rules_docstring_mark_and_refusal_are_looked_up_whole(catalog):
    pairs = {"No twos.": "Sin doses.", "Mud": "Barro", "Not now, {player}.": "Ahora no, {player}."}
    add_translations(
        catalog("".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in pairs.items()), "es")
    )
    refusal = IllegalMove("no", "Not now, {player}.")
    no_twos = rule(__doc__="No twos.", forbid=lambda *_: refusal, marks=lambda *_: {3: "Mud"})
    for config in ({"squares": 9}, {"shape": "line", "squares": 9}):
        rules = boardrace.load({**config, "house_rules": [no_twos]})
        assert "Regla de la casa: Sin doses." in rules.rule_sheet("es")
        assert "No twos." in rules.rule_sheet("fr")
        assert ">Barro<" in rules.to_svg(language="es")
        assert "Barro" in rules.to_text(rules.start(), language="es")
        assert rules.why_not(rules.start(), 2).describe(["Ada"], "es") == "Ahora no, Ada."


def test_a_sheet_may_name_its_columns_in_an_added_language(catalog, tmp_path):
    (sheet := tmp_path / "bord.csv").write_text("Vak,Vraag\n3,Waarom?\n")
    with pytest.raises(ConfigError):
        boardrace.load(sheet)
    words = {"square, position": "vak, vakje", "question": "vraag"}
    entries = (f'msgctxt "sheet"\nmsgid "{a}"\nmsgstr "{b}"\n\n' for a, b in words.items())
    add_translations(catalog("".join(entries)))
    assert boardrace.load(sheet).config.board.special[3].question == "Waarom?"


@pytest.mark.parametrize(
    ("entries", "options", "message"),
    [
        (
            TURN.replace('"{player} is', '"{speler} is'),
            {},
            r"line 6: the English has no field \{speler",
        ),
        (TURN, {"code": ""}, "names no language"),
        ("Dear reader,", {}, "Syntax error"),
        (TURN, {"header": '"Plural-Forms: nplurals=2; plural=open(n);\\n"\n'}, "plural form"),
        (plural(0, 1, 2), {}, r"line 6: .* msgstr\[0\] to msgstr\[1\]; .*Plural-Forms"),
        (plural(0), {}, r"line 6: .* msgstr\[0\] to msgstr\[1\]"),
        (plural(0, 2), {}, r"line 6: .* msgstr\[0\] to msgstr\[1\]"),
        (plural(0, 1), saying("nplurals=3; plural=n % 3;"), r"line 7: .* to msgstr\[2\]"),
        (plural(0, 1), saying("nplurals=2; plural=n % 3;"), "nplurals=2 leaves out"),
        (plural(0, 1), saying("nplurals=2; plural=1 / n;"), "cannot be read"),
        (plural(0, 1), saying("nplurals=2"), "cannot be read"),
        (plural(0, 1), saying("nplurals=INTEGER; plural=EXPRESSION;"), "cannot be read"),
    ],
)
def test_a_faulty_file_is_refused_and_adds_nothing(catalog, entries, options, message):
    with pytest.raises(SetupError, match=message):
        add_translations(catalog(entries, **options))
    assert "nl" not in languages()


def test_a_field_is_never_translated_or_taken_for_a_placeholder():
    sentence = say("{by} sends {player}'s piece back.", by="{player}", player="Start")
    assert translate(sentence, "es") == "{player} come: Start pierde su ficha."
