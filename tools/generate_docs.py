"""Writes the pages and pictures of the manual that are made from the code."""

import json
import re
import tomllib
from pathlib import Path

import click

import boardrace
from boardrace.analysis import analyze
from boardrace.cli import main as commands
from boardrace.cli.configs import preset_description
from boardrace.config import registry
from boardrace.config.schema import config_schema

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Made by tools/generate_docs.py. -->"
TITLES = {"snakes-and-ladders": "Snakes and Ladders", "ludo": "Ludo"}
FAMILY = (
    "ludo-german",
    "ludo-danish",
    "ludo-indian",
    "ludo-rush",
    "ludo-two-dice",
    "parchis",
    "parcheesi",
)
UNDER_WAY = {
    "snakes-and-ladders": (24, 54, 54, 83),
    "ludo": [(0, 0, 17, 54), (0, 9, 9, 57), (0, 0, 4, 22), (0, 0, 0, 12)],
    "ludo-six": [(0, 0, 0, 3)] * 6,
}
JSON_KEYS = {
    "check": "the whole canonical config: `game`, `board`, `rules`, and `name`, `look` and "
    "`house_rules` if it has them. Keys that release 0.1.0 did not have are left out while they "
    "have their defaults.",
    "analyze": "for one token, `expected_turns`, `expected_rolls`, `median_turns`, "
    "`shortest_turns`, `square_hits`, `jump_hits` and `turns_added_by_jump`; by seat, "
    '`win_chances`; with `--exact`, `expected_turns_exact` as `"p/q"`. `turns` has one token\'s '
    "`mean`, `spread`, `median`, `shortest`, `percentiles` and `chances`. `table` has the same "
    "under `rounds`, with `expected_turns` and `expected_rolls` for all the players.",
    "simulate": "`games`, `rolls`, `seconds` (of play alone), `wins` (by seat; with `--rotate`, by "
    "listed bot), `win_rates`, `intervals`, `bots`, `draws`, `unfinished`, `mean_length`, "
    "`lengths`, `seed` and `compiled`.",
}


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def values_of(schema):
    if schema.get("anyOf", [None])[1:] == [{"type": "null"}]:
        return values_of(schema["anyOf"][0])
    if "enum" in schema.get("items", {}):
        return f"A list of {values_of(schema['items'])}"
    if "enum" in schema:
        return ", ".join(f'`"{choice}"`' for choice in schema["enum"])
    if "minimum" in schema:
        return f"{schema['minimum']} to {schema['maximum']:,}"
    if "maxLength" in schema:
        return f"Up to {schema['maxLength']:,} characters"
    if "pattern" in schema:
        return 'A colour, such as `"#cde4f5"` or `"gold"`'
    if "pattern" in schema.get("items", {}):
        return "A list of colours"
    if schema.get("type") == "integer":
        return "A whole number"
    if "properties" in (schema.get("additionalProperties") or {}):
        return "Square to the keys below"
    kinds = {"boolean": "`true`, `false`", "array": "A list", "object": "Square to square"}
    return kinds.get(schema.get("type"), "Several forms")


def config_page():
    yield "# Config keys and presets"
    yield "See [Define a board](../guides/boards.md) for file formats and other spellings."
    yield table(
        ["Top-level key", "Meaning"],
        [
            ["`game`", "The game's name."],
            ["`extends`", "A preset or a file to start from."],
            ["`name`", "A name to show. A plugin may not have this key."],
            [
                "`[house_rules]`",
                "[Rules that no key covers](../guides/plugins.md#register-a-house-rule), by name. "
                "Each is `true`, `false` or a table of its options.",
            ],
        ],
    )
    for name, title in TITLES.items():
        plugin = registry.game(name)
        sections = config_schema([plugin])["definitions"][name]["properties"]
        yield f'## {title}\n\n`game = "{name}"`'
        yield keys_table("`[board]`", sections["board"])
        if special := sections["board"]["properties"].get("special"):
            heading = "A [special square](../guides/special-squares.md)"
            yield keys_table(heading, special["additionalProperties"])
        yield keys_table("`[rules]`", sections["rules"])
        rows = [
            [linked(preset), preset_description(source), changes(name, preset)]
            for preset, source in plugin.presets.items()
        ]
        yield table(["Preset", "What it is", "Changes"], rows)
    yield "## The look"
    yield "In both games, these keys change [the picture](../guides/pictures.md), and no rule."
    yield keys_table("`[look]`", sections["look"])


def keys_table(heading, section):
    rows = [
        [f"`{key}`", shown(spec.get("default")), values_of(spec), spec["description"]]
        for key, spec in section["properties"].items()
    ]
    return table([heading, "Default", "Values", "Meaning"], rows)


def linked(preset):
    return f"[`{preset}`](../games/{preset}.md)" if preset in FAMILY else f"`{preset}`"


def shown(value):
    if value is None or value == {}:
        return "Not set"
    if isinstance(value, dict):
        return ", ".join(f"{start}→{end}" for start, end in value.items())
    return f"`{json.dumps(value)}`"


def changes(game, preset):
    usual, config = (boardrace.to_config(boardrace.load(name)) for name in (game, preset))
    return "<br>".join(
        f"`{key}` {shown(value)}"
        for section in ("board", "rules")
        for key, value in config[section].items()
        if value != usual[section].get(key)
    )


def command_page():
    yield "# The command line"
    yield (
        "SOURCE is a preset's name or a config file. Results go to stdout; progress and errors go "
        "to stderr. Bad input exits with 2. Colour is used in a terminal, unless `NO_COLOR` is "
        "set. `python -m boardrace` is the same as `boardrace`."
    )
    yield (
        "Once a command has started, Ctrl-C ends it within a second. "
        "It prints `Stopped.` and exits with 1, except "
        "during a game of `play`, where it quits as Q does. A full disk or a closed pipe on stdout "
        "also gives one line and exits with 1."
    )
    yield (
        "`--output` and `--save` replace a file in one step, and refuse one that is read-only or "
        "that another command is writing. See [Saves](../guides/saves.md#in-the-terminal)."
    )
    for name, command in commands.commands.items():
        context = click.Context(command)
        usage = " ".join(["boardrace", name, *command.collect_usage_pieces(context)])
        yield f"## {name}\n\n`{usage}`\n\n{command.help}"
        options = [param for param in command.params if isinstance(param, click.Option)]
        if records := [option.get_help_record(context) for option in options]:
            rows = [[f"`{flags}`", text.replace("; x>=1", "")] for flags, text in records]
            yield table(["Option", "Meaning"], rows)
        if name in JSON_KEYS:
            yield f"With `--json`: {JSON_KEYS[name]}"


def odds_page():
    rules = boardrace.load("snakes-and-ladders")
    odds, board = analyze(rules), rules.config.board
    turns, added = odds.turns, {start: odds.turns_added_by_jump(start) for start in odds.jump_hits}
    tables = {players: odds.table(players) for players in (2, 3, 4)}
    yield "# The standard board's odds"
    yield (
        "These are [exact](../guides/odds.md#method), under the standard rules. "
        "`boardrace analyze snakes-and-ladders` gives them too."
    )
    yield "## How long is a game?"
    yield (
        f"One token takes {odds.expected_turns:.2f} turns on average, which is "
        f"{odds.expected_rolls:.2f} rolls. The spread is {turns.spread:.2f} turns. Half of all "
        f"games end within {turns.median} turns, and nine in ten within {turns.percentile(90)}. "
        f"The shortest takes {turns.shortest}."
    )
    yield "![The length of a game, and a heat map of the board](../images/odds.png)"
    yield "## Does going first matter?"
    yield "Yes, a little: when two tokens need the same number of turns, the earlier seat wins."
    yield table(
        ["Players", "Chance to win, by seat", "Rounds on average"],
        [
            [players, ", ".join(f"{p:.2%}" for p in found.win_chances), f"{found.rounds.mean:.2f}"]
            for players, found in tables.items()
        ],
    )
    yield "## Which jumps matter?"
    yield (
        f"The ladder at 76 saves {-added[76]:.2f} turns, and the one at 63 only {-added[63]:.2f}, "
        "though they are much the same length. The first clears the snakes at 88 and 95. The "
        "second leaves both ahead, and skips the ladder at 76."
    )
    ends = {**board.ladders, **board.snakes}
    yield table(
        ["Jump", "Taken in a game", "Turns it adds"],
        [
            [
                f"{'Ladder' if start in board.ladders else 'Snake'} {start}→{ends[start]}",
                f"{odds.jump_hits[start]:.2f}",
                f"{added[start]:+.2f}",
            ]
            for start in sorted(added, key=added.get)
        ],
    )


def picture(preset):
    rules = boardrace.load(preset)
    if preset in UNDER_WAY:
        return rules.to_svg(rules.setup(UNDER_WAY[preset]))
    if preset in registry.game("ludo").presets:
        return rules.to_svg(rules.start(rules.config.board.seats))
    return rules.to_svg()


def first_board_of(page):
    """So that a guide's picture is of the file that it shows."""
    text = re.search(r"```toml.*?\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1]
    return boardrace.load(tomllib.loads(text))


def generated():
    """The text of each file, by its path under docs/."""
    pages = {
        "reference/config.md": config_page(),
        "reference/command-line.md": command_page(),
        "games/standard-odds.md": odds_page(),
    }
    presets = [preset for game in TITLES for preset in registry.game(game).presets]
    return {
        **{path: "\n\n".join([*parts, NOTICE]) + "\n" for path, parts in pages.items()},
        "images/special-squares.svg": first_board_of("guides/special-squares.md").to_svg(),
        **{f"images/{preset}.svg": picture(preset) for preset in presets},
    }


if __name__ == "__main__":
    for path, text in generated().items():
        (DOCS / path).write_text(text, encoding="utf-8")
    analyze(boardrace.load("snakes-and-ladders")).plot(DOCS / "images" / "odds.png")
