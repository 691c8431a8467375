"""The commands about configs: `check`, `list` and `schema`."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from boardrace.cli import files, options
from boardrace.config import registry
from boardrace.config.loader import to_config
from boardrace.config.schema import config_schema
from boardrace.core.text import printable

_LONGEST_VALUE = 200


@click.command()
@click.argument("source")
@options.as_json
def check(source: str, as_json: bool) -> None:
    """Check a config, and show it with every default filled in."""
    config = to_config(files.load_config(source))
    if as_json:
        click.echo(json.dumps(config, indent=2))
        return
    click.echo(printable(f"{source} is a valid {config.pop('game')} config."))
    for key, value in config.items():
        inner = value.items() if isinstance(value, dict) and value else [("", value)]
        for name, part in inner:
            click.echo(printable(f"  {f'{key}.{name}'.rstrip('.')} = {_shown(part)}"))


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + " ..."


@click.command("list")
def list_presets() -> None:
    """List every installed game and its presets."""
    plugins, errors = registry.survey()
    width = max((len(name) for plugin in plugins for name in plugin.presets), default=0)
    for plugin in plugins:
        click.echo(plugin.name)
        for name, preset in plugin.presets.items():
            click.echo(printable(f"  {name:<{width}}  {preset_description(preset)}").rstrip())
    for error in errors:
        click.echo(printable(f"Warning: {error}"), err=True)


def preset_description(preset: Mapping[str, Any] | os.PathLike[str]) -> str:
    if isinstance(preset, Mapping):
        return str(preset.get("name", ""))
    try:
        first = Path(preset).read_text("utf-8", errors="replace").partition("\n")[0]
    except OSError as error:
        return f"(cannot be read: {error.strerror})"
    return first.lstrip("# ") if first.startswith("#") else ""


@click.command()
def schema() -> None:
    """Print a JSON Schema of config files, for editors."""
    click.echo(json.dumps(config_schema(registry.survey()[0]), indent=2))
