"""The API reference hides nothing. These tests read the objects that its pages are made from."""

import doctest
import importlib
import inspect
import re
from functools import cache

import attrs
import griffe
import pytest
import yaml

import boardrace
from tests.support import PUBLIC_MODULES, ROOT, command

pytestmark = pytest.mark.xdist_group("reference")  # So that the source is read once.
UNTOLD = re.compile(r"(?<!')\b([A-Z]|[A-Z]_contra|_\w+)\b(?!')")  # A variable, or a private name.


def site_options():
    site = yaml.safe_load((ROOT / "mkdocs.yml").read_text("utf-8"))
    return site["plugins"][-1]["mkdocstrings"]["handlers"]["python"]["options"]


@cache
def package():
    paths = site_options()["extensions"]
    extensions = griffe.load_extensions(*(str(ROOT / path) for path in paths))
    return griffe.load(
        "boardrace", search_paths=[ROOT / "src"], extensions=extensions, docstring_parser="google"
    )


def public():
    """Each public name's path, what the page shows for it, and the thing itself."""
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name in module.__all__:
            path = f"{module.__name__}.{name}"
            shown = package().modules_collection[path]
            yield path, shown.final_target if shown.is_alias else shown, getattr(module, name)


def is_tuple(real):
    return inspect.isclass(real) and issubclass(real, tuple)


def section(shown, kind):
    parts = shown.docstring.parsed if shown.docstring else []
    return [entry for part in parts if part.kind == kind for entry in part.value]


def table(shown):
    return {row.name: row for row in section(shown, "attributes")}


def example(shown):
    return "\n".join(text for kind, text in section(shown, "examples") if kind == "examples")


def functions():
    for path, shown, _ in public():
        if shown.is_function:
            yield from ((path, function) for function in [shown, *(shown.overloads or ())])
        for name, member in shown.members.items() if shown.is_class else ():
            if member.is_function and (name == "__init__" or member.docstring) and member.is_public:
                yield f"{path}.{name}", member


def test_the_first_page_opens_with_what_every_program_needs():
    page = (ROOT / "docs" / "reference" / "api" / "boardrace.md").read_text("utf-8")
    options = site_options() | yaml.safe_load(page.partition("::: boardrace\n")[2])["options"]
    # With these, the page lists its members by line number alone.
    assert (options["members_order"], options["group_by_category"]) == ("source", False)
    members = [package()[name] for name in ("__version__", *boardrace.__all__)]
    members.sort(key=lambda member: member.alias_lineno if member.is_alias else member.lineno)
    names = [member.name for member in members]
    assert names[:3] == ["load", "Game", "Ruleset"]
    assert names.index("simulate") < names.index("BoardraceError") < names.index("__version__")


def test_every_name_says_what_it_is_and_has_an_example():
    lacking = [path for path, shown, _ in public() if not shown.docstring]
    lacking += [f"{path}: example" for path, shown, _ in public() if ">>>" not in example(shown)]
    assert lacking == []


def test_the_examples_that_doctest_cannot_find_run():
    names = [(path, shown, real) for path, shown, real in public() if shown.is_attribute]
    for path, shown, real in [*names, ("__version__", package()["__version__"], None)]:
        given = {"boardrace": boardrace, shown.name: real}
        test = doctest.DocTestParser().get_doctest(example(shown), given, path, None, 0)
        failed, attempted = doctest.DocTestRunner(verbose=False).run(test)
        assert (failed, attempted > 0) == (0, True), path


def test_every_field_has_a_type_and_a_meaning():
    lacking = []
    for path, shown, real in public():
        if not shown.is_class:
            continue
        rows = table(shown)
        held = [field.name for field in attrs.fields(real)] if attrs.has(real) else []
        held += real._fields if is_tuple(real) else ()
        lacking += [f"{path}.{name}" for name in held if name[0] != "_" and name not in rows]
        for name, row in rows.items():
            if not row.description:
                lacking.append(f"{path}.{name}: meaning")
            if str(row.annotation) in ("None", "Any") or UNTOLD.search(str(row.annotation)):
                lacking.append(f"{path}.{name}: type {row.annotation}")
    assert lacking == []


def test_every_method_is_shown_under_its_class_or_a_public_base():
    classes = {real: shown for _, shown, real in public() if shown.is_class}
    lacking = [
        f"{real.__name__}.{name}"
        for real in classes
        for name, method in inspect.getmembers(real, inspect.isfunction)
        if name[0] != "_" and method.__module__.startswith("boardrace.")
        if not method.__module__.endswith("frozen_map")  # Those of any mapping.
        if not any(
            getattr(classes[base].members.get(name), "docstring", None)
            for base in real.__mro__
            if base in classes
        )
    ]
    assert lacking == []


def test_every_signature_is_the_real_one():
    for path, shown, real in public():
        is_made = attrs.has(real) or is_tuple(real) or "__init__" in shown.members
        if shown.is_function or (shown.is_class and is_made):
            call = shown if shown.is_function else shown.members.get("__init__")
            parameters = call.parameters if call else []  # An event may have no fields.
            assert [
                (p.name, p.kind.name.upper(), p.default is None or p.kind.name.startswith("var"))
                for p in parameters
                if p.name != "self"
            ] == [
                (p.name, p.kind.name, p.default is p.empty)
                for p in inspect.signature(real).parameters.values()
            ], path


def test_no_signature_hides_a_type():
    hidden = []
    for path, function in functions():
        hints = {p.name: p.annotation for p in function.parameters if p.name not in ("self", "cls")}
        for name, hint in hints.items():
            is_vague = name in ("rules", "state", "move", "config") and str(hint) == "Any"
            if hint is None or is_vague or UNTOLD.search(str(hint)):
                hidden.append(f"{path}({name}: {hint})")
        if UNTOLD.search(str(function.returns)):
            hidden.append(f"{path} -> {function.returns}")
    assert hidden == []


@pytest.mark.parametrize(
    ("path", "name", "hint"),
    [
        ("events.Captured", "start", "int"),
        ("games.ludo.LudoState", "counts", "tuple[int, ...]"),
        ("games.ludo.LudoState", "positions", "tuple[tuple[int, ...], ...]"),
        ("games.ludo.Ludo", "config", "LudoConfig"),
        ("games.ludo.LudoRules", "die", "int | tuple[int, ...] | str | Mapping[int, int]"),
    ],
)
def test_a_field_has_the_type_that_its_class_gives_it(path, name, hint):
    assert str(table(package()[path])[name].annotation) == hint


@pytest.mark.parametrize(
    ("path", "name", "hint"),
    [
        ("games.ludo.Ludo.apply", "state", "LudoState"),
        ("games.snakes.SnakesAndLadders.apply", "state", "SnakesState"),
        ("race.Race.apply", "state", "RaceState"),
        ("Ruleset.apply", "state", "StateLike"),
        ("race.HouseRule.forbid", "rules", "Rulebook"),
        ("race.HouseRule.forbid", "state", "RaceState"),
    ],
)
def test_a_method_has_the_types_that_its_class_gives_it(path, name, hint):
    assert str(package()[path].parameters[name].annotation) == hint


@pytest.mark.parametrize(
    ("preset", "path"),
    [
        ("ludo", "games.ludo.Ludo"),
        ("race", "games.race.RaceGame"),
        ("snakes-and-ladders", "games.snakes.SnakesAndLadders"),
    ],
)
def test_a_game_has_no_public_attribute_that_its_page_leaves_out(preset, path):
    shown = package()[path]
    on_the_page = {*table(shown), *(name for name, each in shown.members.items() if each.docstring)}
    assert {name for name in dir(boardrace.load(preset)) if name[0] != "_"} <= on_the_page


def test_the_version_is_the_one_that_the_command_gives():
    assert command("--version").stdout.split()[-1] == boardrace.__version__
