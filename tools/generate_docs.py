"""Writes the pages and pictures of the manual that are made from the code."""

import inspect
import json
import re
import tomllib
from pathlib import Path

import click

import boardrace
from boardrace.analysis import analyze
from boardrace.cli import main as commands
from boardrace.config import registry
from boardrace.config.schema import config_schema

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Made by tools/generate_docs.py. -->"
TITLES = {"snakes-and-ladders": "Snakes and Ladders", "ludo": "Ludo", "race": "Any race"}
ODDS_PAGE, ODDS_HEADING = "games/snakes-and-ladders.md", "## The standard board's odds"
UNDER_WAY = {
    "snakes-and-ladders": (24, 54, 54, 83),
    "ludo": [(0, 0, 17, 54), (0, 9, 9, 57), (0, 0, 4, 22), (0, 0, 0, 12)],
    "ludo-six": [(0, 0, 0, 3)] * 6,
    "game-of-the-goose": [(8,), (21,), (39,)],
    "royal-game-of-ur": [(0, 0, 0, 2, 7, 13, 15), (0, 0, 0, 0, 3, 10, 15)],
    "yut-nori": [(0, 3, 3, 22), (0, 8, 17, 30)],
    "pachisi": [(0, 0, 4, 31), (0, 0, 10, 84), (0, 0, 0, 27), (0, 6, 18, 18)],
}
JSON_KEYS = {
    "check": "`--json` prints the whole config, under `game`, `notes`, `board`, `rules`, "
    "`house_rules` and `look`, with `name` if it has one.",
    "analyze": """`--json` has these keys.

| Keys | What they hold |
| --- | --- |
| `expected_turns`, `expected_rolls`, `median_turns`, `shortest_turns` | One token's game length |
| `expected_turns_exact` | With `--exact`, the average number of turns, as `"p/q"` |
| `turns` | One token's `mean`, `spread`, `median`, `shortest`, `percentiles` and `chances` |
| `square_hits`, `jump_hits` | How often one token hits each square and each jump |
| `turns_added_by_jump` | How many turns each snake or ladder adds to a game |
| `turns_added_by_square` | The same for special squares, if the board has any |
| `win_chances` | Each seat's chance to win |
| `table` | `expected_turns` and `expected_rolls` for all players; `rounds`, like `turns` |

A game that is solved has only `win_chances`, `draw_chance` and the number of `states`.
With `--position`, any other game has only `win_chances`.""",
    "simulate": """`--json` has these keys.

| Keys | What they hold |
| --- | --- |
| `games`, `rolls`, `seconds` | How much was played, and how long the play alone took |
| `wins`, `win_rates` | The wins of each seat or, with `--rotate`, of each bot that you listed |
| `intervals` | A 95% confidence interval for each win rate |
| `draws`, `unfinished` | How many games nobody won, and how many `--max-rolls` stopped |
| `mean_length`, `lengths` | The mean rolls in a finished game, and the games of each length |
| `bots`, `seed` | What you need to repeat the run |
| `compiled` | Whether the [compiled path](../guides/bots.md#the-compiled-path) played them |
| `why_not_compiled` | If it did not, the reason |""",
}


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def values_of(schema):
    if schema.get("anyOf", [None])[1:] == [{"type": "null"}]:
        return values_of(schema["anyOf"][0])
    if schema.get("type") == ["integer", "string"]:
        return "A square"
    if schema.get("type") == ["array", "integer", "string"]:
        return "A list of squares"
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
        return "A table of [special squares](#a-special-square)"
    kinds = {"boolean": "`true`, `false`", "array": "A list", "object": "A table"}
    return kinds.get(schema.get("type"), "")


def config_page():
    yield "# Config keys"
    yield (
        "Every key of a [config](../guides/boards.md). One that you leave out keeps its default. "
        "`boardrace check NAME` shows the keys of any [preset](../games/gallery.md)."
    )
    yield table(
        ["Top-level key", "Meaning"],
        [
            [
                "`game`",
                'Which game this is, such as `"ludo"`. It chooses the board and the defaults.',
            ],
            [
                "`extends`",
                "A preset or a file to start from. Your keys replace its keys, and your special "
                "squares replace its squares one by one.",
            ],
            ["`name`", "The title to show. A plugin's game might not have this key."],
            ["`notes`", "Words of your own for the rule sheet: a text, or a list of paragraphs."],
            [
                "`[house_rules]`",
                "[Rules that no key covers](../guides/own-rule.md), by name. "
                "Each is `true`, `false` or a table of its options.",
            ],
        ],
    )
    games = {
        title: config_schema([registry.GAMES.get(name)])["definitions"][name]["properties"]
        for name, title in TITLES.items()
    }
    yield "## The rules"
    yield (
        "Every key of `[rules]` works in every game, and each game has its own default. A few "
        "[cannot go together](rulings.md#combinations-that-are-refused). `bump` and `max_players` "
        "are [other spellings](files.md#other-spellings) of `landing` and `players`."
    )
    yield rules_table({title: sections["rules"]["properties"] for title, sections in games.items()})
    sections = games["Any race"]
    yield "## A special square"
    yield "These are the keys of [each square](../guides/boards.md#special-squares), in every game."
    special = sections["board"]["properties"]["special"]["additionalProperties"]
    yield keys_table("Key", special)
    for name, title in TITLES.items():
        yield f'## {title}\n\n`game = "{name}"`'
        yield keys_table("`[board]`", games[title]["board"])
    yield "## The look"
    yield "In every game, these keys change [the picture](../guides/pictures.md), and no rule."
    yield keys_table("`[look]`", sections["look"])


def rules_table(games):
    rows = []
    for key, spec in games["Any race"].items():
        defaults = [shown(keys[key].get("default")) for keys in games.values()]
        rows.append([f"`{key}`", *defaults, values_of(spec), spec["description"]])
    return table(["`[rules]`", *games, "Values", "Meaning"], rows)


def keys_table(heading, section):
    rows = [
        [f"`{key}`", shown(spec.get("default")), values_of(spec), spec["description"]]
        for key, spec in section["properties"].items()
    ]
    return table([heading, "Default", "Values", "Meaning"], rows)


def shown(value):
    if value is None or value == {}:
        return "Not set"
    if isinstance(value, dict):
        return ", ".join(f"{start}→{end}" for start, end in value.items())
    return f"`{json.dumps(value)}`"


def command_page():
    yield "# The command line"
    yield (
        "A SOURCE is the name of a preset, such as `ludo`, or the path of a config file. "
        "`python -m boardrace` does the same as `boardrace`. "
        "The LINE of `--position` is in the [notation](notation.md)."
    )
    for name, command in commands.commands.items():
        context = click.Context(command)
        usage = " ".join(["boardrace", name, *command.collect_usage_pieces(context)])
        yield f"## {name}\n\n`{usage}`\n\n{inspect.cleandoc(command.help)}"
        options = [param for param in command.params if isinstance(param, click.Option)]
        if records := [option.get_help_record(context) for option in options]:
            rows = [[f"`{flags}`", in_words(text)] for flags, text in records]
            yield table(["Option", "Meaning"], rows)
        if name in JSON_KEYS:
            yield JSON_KEYS[name]
    yield "## Output, errors and stopping"
    yield (
        "Results go to stdout, and progress and errors go to stderr. Bad input gives the exit "
        "status 2. A full disk gives 1, and so does a closed pipe, without a message. `--output` "
        "never replaces a save. Colour is used in a terminal, unless `NO_COLOR` is set."
    )
    yield (
        "Ctrl-C ends a command within a second, with the status 1, but in `play` it quits as Q "
        "does. A full disk or a closed pipe gives the status 1 too."
    )
    yield (
        "`--output` and `--save` replace a file in one step, so it is never half written. They "
        "refuse one that is read-only or in use. `play` also leaves alone a file that holds "
        "another game, or that changes under it. A save remembers its bots, under `boardrace_bots` "
        "in its metadata, but never imports code, so name a `module:function` bot again."
    )


def in_words(help_text):
    """Click writes a range as 1<=x<=256."""
    return re.sub(r"(\d+)<=x<=(\d+)", r"from \1 to \2", help_text.replace("; x>=1", ""))


def snakes_page():
    """The rules are written by hand, and the odds follow them."""
    odds = analyze(boardrace.load("snakes-and-ladders"))
    turns, added = odds.turns, {start: odds.turns_added_by_jump(start) for start in odds.jump_hits}
    tables = {players: odds.table(players) for players in (2, 3, 4)}
    written = (DOCS / ODDS_PAGE).read_text("utf-8").partition(ODDS_HEADING)[0]
    yield written + ODDS_HEADING
    yield "<!-- From here on, edit tools/generate_docs.py. -->"
    yield (
        f"By [exact calculation](../guides/odds.md), one token takes {odds.expected_turns:.2f} "
        f"turns on average, or {odds.expected_rolls:.2f} rolls. Half of all games end within "
        f"{turns.median} turns, and nine in ten within {turns.percentile(90)}. The shortest "
        f"takes {turns.shortest}. Going first helps a little:"
    )
    yield table(
        ["Players", "Chance to win, by seat", "Rounds on average"],
        [
            [players, ", ".join(f"{p:.2%}" for p in found.win_chances), f"{found.rounds.mean:.2f}"]
            for players, found in tables.items()
        ],
    )
    best, worst = min(added, key=added.get), max(added, key=added.get)
    yield (
        f"The ladder at {best} saves the most, {-added[best]:.2f} turns, and the snake at {worst} "
        f"costs the most, {added[worst]:.2f}. `boardrace analyze` weighs them all."
    )


def picture(preset):
    rules = boardrace.load(preset)
    if preset in UNDER_WAY:
        return rules.to_svg(rules.setup(UNDER_WAY[preset]))
    if preset in registry.GAMES.get("ludo").presets:
        return rules.to_svg(rules.start(rules.config.board.seats))
    return rules.to_svg()


def board_of(page, name):
    """So that a guide's picture is of the file that it shows."""
    text = re.search(
        rf'```toml title="{name}.toml"\n(.*?)```', (DOCS / page).read_text("utf-8"), re.DOTALL
    )[1]
    return boardrace.load(tomllib.loads(text))


def generated():
    """The text of each file, by its path under docs/."""
    pages = {
        "reference/config.md": config_page(),
        "reference/command-line.md": command_page(),
        ODDS_PAGE: snakes_page(),
    }
    presets = [p for game in TITLES for p in registry.GAMES.get(game).presets if p != "race"]
    return {
        **{path: "\n\n".join([*parts, NOTICE]) + "\n" for path, parts in pages.items()},
        "images/special-squares.svg": board_of("guides/boards.md", "school").to_svg(),
        "images/tables.svg": board_of("guides/own-game.md", "tables").to_svg(),
        "images/island.svg": board_of("guides/own-game.md", "island").to_svg(),
        **{f"images/{preset}.svg": picture(preset) for preset in presets},
    }


if __name__ == "__main__":
    for path, text in generated().items():
        (DOCS / path).write_text(text, encoding="utf-8")
    analyze(boardrace.load("snakes-and-ladders")).plot(DOCS / "images" / "odds.png")
