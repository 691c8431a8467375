"""A JSON Schema of the canonical spelling, made from the config classes."""

from collections.abc import Sequence
from typing import Any

import attrs

from boardrace.config.options import KeyByKey, Section, section_of
from boardrace.config.plugin import Plugin
from boardrace.config.registry import presets_of
from boardrace.core.data import to_data


def config_schema(plugins: Sequence[Plugin]) -> dict[str, Any]:
    presets = [name for plugin in plugins for name in presets_of(plugin)]
    shared = {
        "$schema": {"type": "string"},
        "game": {"enum": [plugin.name for plugin in plugins], "description": "Which game."},
        "extends": {
            "type": "string",
            "examples": presets,
            "description": "A preset, or a file beside this one, to start from.",
        },
    }
    games = {plugin.name: object_schema(section_of(plugin.config), None) for plugin in plugins}
    for name, schema in games.items():
        schema["properties"] = {**shared, "game": {"const": name}, **schema["properties"]}
    refs = {name: {"$ref": f"#/definitions/{name}"} for name in games}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A boardrace config",
        "type": "object",
        "properties": shared,
        "anyOf": list(refs.values()),
        # Beside anyOf, these let an editor complete and check for the one game that is meant.
        "allOf": [{"if": _belongs_to(plugin), "then": refs[plugin.name]} for plugin in plugins],
        "definitions": games,
    }


def _belongs_to(plugin: Plugin) -> dict[str, Any]:
    tests = {"game": {"const": plugin.name}, "extends": {"enum": presets_of(plugin)}}
    return {
        "anyOf": [{"properties": {key: test}, "required": [key]} for key, test in tests.items()]
    }


def object_schema(section: Section, defaults: object) -> dict[str, Any]:
    if defaults is None and all(f.default is not attrs.NOTHING for f in attrs.fields(section.kind)):
        defaults = section.kind()
    properties = {}
    for name, option in section.options.items():
        properties[name] = option.reader.schema()
        if doc := option.field.metadata.get("doc"):
            properties[name]["description"] = doc
        default = getattr(defaults, name, None)
        if isinstance(option.reader, KeyByKey):
            properties |= option.reader.keys_beside()
        elif default is not None:
            properties[name]["default"] = to_data(default)
    for name, inner in section.sections.items():
        properties[name] = object_schema(inner, getattr(defaults, name, None))
    return {"type": "object", "properties": properties, "additionalProperties": False}
