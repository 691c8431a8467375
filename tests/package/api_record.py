"""Records of the public API, and the ways in which today's API could break one.

`api.txt` is 0.1.0's record. Each `api-<version>.txt` beside it has the lines that the records
before it lack; 0.1.0's has the details that `api.txt` leaves out, such as which flags take a value.
A record is never edited. At a release, write its record with:

    python -m tests.package.api_record VERSION
"""

import ast
import importlib
import inspect
import re
import sys
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import attrs
import click

from boardrace.cli import main

FOLDER = Path(__file__).parent
PUBLIC_MODULES = [
    "boardrace",
    *("boardrace.analysis", "boardrace.bots", "boardrace.events"),
    *("boardrace.games.ludo", "boardrace.games.snakes"),
    *("boardrace.plugins", "boardrace.rl", "boardrace.testing"),
]
_LINE = re.compile(r"(?P<path>[\w.]+)(?P<signature>\(.*\))?(?: < (?P<bases>.+))?")


class Api(NamedTuple):
    names: dict  # By dotted path.
    commands: dict


def today():
    modules = map(importlib.import_module, PUBLIC_MODULES)
    names = {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}
    context = click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    return Api(names, commands)


def recorded(folder=FOLDER):
    files = [folder / "api.txt", *sorted(folder.glob("api-*.txt"))]
    return [line for file in files for line in file.read_text("utf-8").splitlines()]


def write_record(version, api, folder=FOLDER):
    path, known = folder / f"api-{version}.txt", recorded(folder)
    if not re.fullmatch(r"\d+(\.\d+)+", version):
        raise SystemExit(f"{version!r} is not a version, such as 0.2.0.")
    if path.exists():
        raise SystemExit(f"{path.name} exists, and a release's record is never rewritten.")
    if found := breaks(known, api):
        raise SystemExit("\n".join(["Mend these breaks first:", *found]))
    path.write_text("".join(f"{line}\n" for line in describe(api) if line not in known), "utf-8")
    return path


def _public_bases(kind, api):
    """A base that the package does not export is no promise, though its own bases may be."""
    package = kind.__module__.partition(".")[0]
    for base in kind.__bases__:
        if base.__module__.partition(".")[0] == package and base not in api.names.values():
            yield from _public_bases(base, api)
        elif base.__name__ not in ("object", "Generic", "ABC"):
            yield base.__name__


def describe(api):
    for path, value in api.names.items():
        if inspect.isclass(value):
            bases = dict.fromkeys(_public_bases(value, api))
            call = _signature(value) if _has_constructor(value) else ""
            yield f"{path}{call} < {', '.join(bases)}".rstrip(" <")
            for name, member in _members(value).items():
                yield f"{path}.{name}{_signature(member) if _is_method(member) else ''}"
        else:
            yield path + (_signature(value) if inspect.isfunction(value) else "")
    for name, command in api.commands.items():
        yield f"boardrace {name}"
        for param in command.params:
            line = f"boardrace {name} {'/'.join(_spellings(param))}"
            yield line
            yield from (f"{line} {trait}" for trait in _traits(param))


def breaks(lines, api):
    """What a program written against these lines could no longer do."""
    found, paths = [], {_LINE.match(line)["path"] for line in lines}
    for line in lines:
        if line.startswith("boardrace "):
            problems = _command_breaks(*line.split()[1:], lines=lines, api=api)
        else:
            problems = _name_breaks(**_LINE.fullmatch(line).groupdict(), paths=paths, api=api)
        found += [f"{line}: {problem}" for problem in problems]
    return found


def _name_breaks(path, signature, bases, paths, api):
    owner_path, _, name = path.rpartition(".")
    owner = api.names.get(owner_path)
    if path in api.names:
        value = api.names[path]
    elif inspect.isclass(owner) and (name in _members(owner) or hasattr(owner, name)):
        value = getattr(owner, name, None)
        if _is_method(value) and not signature:
            yield "it has become a method"
    else:
        yield "it is gone"
        return
    if signature and not _is_method(value):
        yield "it cannot be called"
    elif signature:
        now = _signature(value)
        yield from _call_breaks(_parameters(signature), _parameters(now))
        # Users implement a protocol, so even an optional parameter asks more of them.
        if _is_protocol(owner) and now != signature:
            yield f"the protocol now asks for {now}"
    ancestors = [base.__name__ for base in getattr(value, "__mro__", ())]
    for base in bases.split(", ") if bases else ():
        if base not in ancestors:
            yield f"it is no longer a {base}"
    if path in api.names and inspect.isclass(value):
        new = [name for name in _members(value) if f"{path}.{name}" not in paths]
        yield from _class_breaks(value, new, had_constructor=bool(signature))


def _class_breaks(kind, new_members, had_constructor):
    for name in new_members:
        if _is_protocol(kind) or name in getattr(kind, "__abstractmethods__", ()):
            yield f"{name} is a new required member"
        if name in getattr(kind, "_fields", ()):
            yield f"the new field {name} breaks unpacking"
    if not had_constructor and _has_constructor(kind) and not issubclass(kind, tuple):
        message = ["message"] if issubclass(kind, Exception) else []
        try:
            inspect.signature(kind).bind(*message)
        except TypeError as error:
            yield f"its new constructor refuses the old call: {error}"


class _Parameter(NamedTuple):
    place: int | None  # None if it cannot be given by position.
    keyword: str | None  # None if it cannot be given by name.
    default: str | None


def _parameters(signature):
    """A signature's parameters by name. Whatever their names, the starred are `*` and `**`."""
    args = ast.parse(f"def f{signature}: pass").body[0].args
    positional = [*args.posonlyargs, *args.args]
    defaults = [None] * (len(positional) - len(args.defaults)) + args.defaults + args.kw_defaults
    found = {
        arg.arg: _Parameter(
            place if arg in positional else None,
            None if arg in args.posonlyargs else arg.arg,
            default and ast.unparse(default),
        )
        for place, (arg, default) in enumerate(
            zip([*positional, *args.kwonlyargs], defaults, strict=True)
        )
    }
    if args.vararg:
        found["*"] = _Parameter(len(positional), None, "()")
    if args.kwarg:
        found["**"] = _Parameter(None, None, "{}")
    return found


def _call_breaks(old, new):
    by_place = {now.place: name for name, now in new.items() if now.place is not None}
    unmatched = dict(new)
    for name, was in old.items():
        may_be_renamed = was.keyword is None and not name.startswith("*")
        now = unmatched.pop(by_place.get(was.place) if may_be_renamed else name, None)
        if now is None:
            yield f"the parameter {name} is gone"
            continue
        if was.place not in (None, now.place):
            yield f"{name} is no longer at position {was.place}"
        if was.keyword not in (None, now.keyword):
            yield f"{name} is no longer a keyword"
        if was.default not in (None, now.default):
            yield f"the default of {name} is no longer {was.default}"
    for name, now in unmatched.items():
        if now.default is None:
            yield f"{name} is a new required parameter"


def _command_breaks(name, spellings=None, trait=None, *, lines, api):
    if name not in api.commands:
        yield "the command is gone"
        return
    params, prefix = api.commands[name].params, f"boardrace {name} "
    known = [line.removeprefix(prefix).split() for line in lines if line.startswith(prefix)]
    if spellings is None:
        required = {words[0].split("/")[0] for words in known if "required" in words[1:]}
        for param in params:
            if param.required and required.isdisjoint(_spellings(param)):
                yield f"{param.name} is newly required"
        return
    param = next((p for p in params if {*spellings.split("/")} <= {*_spellings(p)}), None)
    if param is None:
        yield "it is gone"
    elif trait not in (None, "required", *_traits(param)):
        yield "it is now given in another way"
    elif isinstance(param, click.Argument) and trait is None:
        arguments = [p for p in params if isinstance(p, click.Argument)]
        order = [words[0] for words in known if not words[0].startswith("-")]
        if arguments.index(param) != list(dict.fromkeys(order)).index(spellings):
            yield "it has moved"


def _spellings(param):
    return [*param.opts, *param.secondary_opts] if isinstance(param, click.Option) else [param.name]


def _traits(param):
    if isinstance(param, click.Option):
        yield "flag" if param.is_flag else "value"
    if param.required:
        yield "required"


class _Source(str):
    """A default as the record has it: an expression, the same in every process."""

    def __repr__(self):
        text = re.sub(r" at 0x\w+", "", self)
        try:
            ast.parse(text, mode="eval")
        except SyntaxError:
            return repr(text)
        return text


def _signature(function):
    parameters = [
        p.replace(
            annotation=p.empty,
            default=p.empty if p.default is p.empty else _Source(repr(p.default)),
        )
        for p in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters))


def _members(kind):
    package = kind.__module__.partition(".")[0]
    ours = [base for base in kind.__mro__ if base.__module__.partition(".")[0] == package]
    names = {name for base in ours for name in vars(base)}
    if attrs.has(kind):
        names |= {field.name for field in attrs.fields(kind)}
    if _is_protocol(kind):
        names |= {name for base in ours for name in inspect.get_annotations(base)}
    return {name: getattr(kind, name, None) for name in sorted(names) if not name.startswith("_")}


def _has_constructor(kind):
    return not _is_protocol(kind) and ("__init__" in vars(kind) or "_fields" in vars(kind))


def _is_protocol(kind):
    return getattr(kind, "_is_protocol", False)


def _is_method(member):
    return callable(member) and not isinstance(member, cached_property)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    print(write_record(sys.argv[1], today()))
