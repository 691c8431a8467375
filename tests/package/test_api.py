"""The public names and signatures, recorded so that a break shows.

After adding to the API, record it with: python -m tests.package.test_api
"""

import importlib
import inspect
import re
from functools import cached_property
from pathlib import Path

import attrs
import click

from boardrace.cli import main

RECORD = Path(__file__).with_name("api.txt")
PUBLIC_MODULES = [
    "boardrace",
    *("boardrace.analysis", "boardrace.bots", "boardrace.events"),
    *("boardrace.games.ludo", "boardrace.games.snakes"),
    *("boardrace.plugins", "boardrace.rl", "boardrace.testing"),
]


def public_names():
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def signature(function):
    found = inspect.signature(function)
    parameters = [p.replace(annotation=p.empty) for p in found.parameters.values()]
    return re.sub(r" at 0x\w+", "", str(inspect.Signature(parameters)))


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("boardrace")]
    names = {name for base in ours for name in vars(base)}
    names |= {field.name for field in attrs.fields(kind)} if attrs.has(kind) else set()
    return sorted(name for name in names if not name.startswith("_"))


def describe():
    for path, value in public_names():
        if inspect.isclass(value):
            bases = [b.__name__ for b in value.__bases__ if b.__name__ not in ("object", "Generic")]
            own_init = "__init__" in vars(value) and not getattr(value, "_is_protocol", False)
            yield f"{path}{signature(value) if own_init else ''} < {', '.join(bases)}".rstrip(" <")
            for name in members(value):
                member = getattr(value, name, None)
                is_method = callable(member) and not isinstance(member, cached_property)
                yield f"{path}.{name}{signature(member) if is_method else ''}"
        else:
            yield path + (signature(value) if inspect.isfunction(value) else "")
    for name, command in sorted(main.commands.items()):
        for p in command.params:
            yield f"boardrace {name} {'/'.join(p.opts) if isinstance(p, click.Option) else p.name}"


def test_the_api_is_as_recorded():
    assert list(describe()) == RECORD.read_text().splitlines()


def test_every_public_class_and_function_is_documented():
    for path, value in public_names():
        if inspect.isclass(value) or inspect.isfunction(value):
            assert value.__doc__, path


if __name__ == "__main__":
    RECORD.write_text("\n".join(describe()) + "\n")
