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
# Each topic of `[rules]`, by its first key.
TOPICS = {
    "players": "Players and dice",
    "entry_rolls": "Coming on",
    "landing": "Meeting and moving",
    "extra_roll_on_capture": "Rewards and finishing",
}
# Every board has these, so the section on special squares tells them once.
OF_EVERY_BOARD = ("special", "inherit_special")
# In a description: a quoted value, a table, a list, or a name with an underscore.
CODE = re.compile(r'\{.*?\}|\[.*?\]|"(?!A six)[^"]*"|\b[a-z]+(?:_[a-z]+)+\b')

CONFIG_INTRO = """# Config keys

A [config](../guides/boards.md) describes a game. A key that you leave out keeps its default, and
`boardrace check ludo` shows all the keys of a preset. The API reference adds each key's fine
points, under [the rules][boardrace.games.race.RaceRules],
[a special square][boardrace.games.snakes.SpecialSquare] and each game's board.

| Top-level key | Meaning |
| --- | --- |
| `game` | `"snakes-and-ladders"`, `"ludo"`, `"race"` or a plugin's name. It chooses the board and \
the defaults. |
| `extends` | A preset or file to start from. |
| `name` | The title to show. A plugin's game may lack this key. |
| `notes` | Your own paragraphs for the rule sheet. |
| `questions` | A [bank of questions](files.md#a-bank-of-questions). |
| `[house_rules]` | [Rules written in Python](../guides/own-rule.md), each set to `true`, `false` \
or a table of options. |

## The rules

Every key of `[rules]` works in every game, though a few
[cannot go together](rulings.md#combinations-that-are-refused). A piece waits in its *base*, which
is position 0, until it *comes on* at its *start square*. It finishes at *home*.

The tables give the defaults of `game = "race"`. The other two games differ in these:"""

SPECIAL_INTRO = """## A special square

Every board takes [special squares](../guides/boards.md#special-squares) under `[board.special]`.
They act on a piece that lands there. `inherit_special = false`, under `[board]`, drops those of
the config that you extend."""

BOARD_INTROS = {
    "snakes-and-ladders": "",
    "ludo": "Safe squares, stars and special squares are counted in steps from every start square, "
    "which is 0. So each arm has the same ones.",
    "race": "See [A game in one file](../guides/own-game.md).",
}

COMMAND_INTRO = """# The command line

A SOURCE is a preset's name, such as `ludo`, or the path of a config file. `--help` explains a
command's options:

```sh
boardrace play --help
python -m boardrace list   # The same as boardrace list.
```"""

COMMAND_DETAILS = """## JSON output

With `--json`, `check` prints the whole config. `analyze` prints these keys:

| Keys | Meaning |
| --- | --- |
| `expected_turns`, `expected_rolls`, `median_turns`, `shortest_turns` | How long one token takes \
to finish |
| `expected_turns_exact` | With `--exact`, the average as a fraction, `"p/q"` |
| `turns` | That length's `mean`, `spread`, `median`, `shortest`, `percentiles` and `chances` |
| `square_hits`, `jump_hits` | How often one token hits each square, snake and ladder |
| `turns_added_by_jump`, `turns_added_by_square` | How many turns each snake, ladder or special \
square adds |
| `win_chances` | Each seat's chance to win |
| `table` | For all players together: `expected_turns`, `expected_rolls`, and `rounds`, which is \
laid out like `turns` |

A solved game has only `win_chances`, `draw_chance` and the number of `states`. With `--position`,
any other game has only `win_chances`.

`simulate` prints the `bots` by name, and these fields of a [`Simulation`][boardrace.Simulation]:
`games`, `rolls`, `seconds`, `wins`, `win_rates`, `intervals`, `draws`, `unfinished`, `mean_length`,
`lengths`, `seed`, `compiled` and `why_not_compiled`.

## Output, errors and stopping

Results go to stdout, and progress and errors to stderr. A terminal gets colour unless `NO_COLOR` is
set. The exit status is 2 for bad input, and 1 for a full disk, a closed pipe or Ctrl-C. Ctrl-C
stops a command within a second; in `play` it quits as Q does.

`--output` and `--save` never leave a file half written, and refuse one that is read-only or in use.
`--output` never replaces a save. `play` never overwrites another game, or a file that something
else has changed meanwhile. It keeps each seat's bot in the save's metadata, under
`boardrace_bots`."""


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def config_page():
    games = {
        name: config_schema([registry.GAMES.get(name)])["definitions"][name]["properties"]
        for name in TITLES
    }
    race = games["race"]
    rules = race["rules"]["properties"]
    yield CONFIG_INTRO
    yield "\n".join(
        f"- **{TITLES[name]}:** {own_defaults(games[name]['rules']['properties'], rules)}."
        for name in ("snakes-and-ladders", "ludo")
    )
    for topic, keys in by_topic(rules).items():
        yield f"### {topic}"
        yield keys_table("`[rules]`", keys)
    yield SPECIAL_INTRO
    special = race["board"]["properties"]["special"]["additionalProperties"]["properties"]
    yield meanings_table("Key", special)
    for name, title in TITLES.items():
        board = games[name]["board"]["properties"]
        yield f"## {title}\n\n{BOARD_INTROS[name]}".strip()
        yield keys_table("`[board]`", {k: v for k, v in board.items() if k not in OF_EVERY_BOARD})
    yield "## The look"
    yield "These keys change [the picture](../guides/pictures.md) of any game."
    yield meanings_table("`[look]`", race["look"]["properties"])


def own_defaults(keys, usual):
    return ", ".join(
        f"`{key} = {json.dumps(spec.get('default'))}`"
        for key, spec in keys.items()
        if spec.get("default") != usual[key].get("default")
    )


def by_topic(keys):
    topics, topic = {}, None
    for key, spec in keys.items():
        topic = TOPICS.get(key, topic)
        topics.setdefault(topic, {})[key] = spec
    return topics


def keys_table(heading, keys):
    rows = [
        [f"`{key}`", shown(spec.get("default")) + range_of(spec), meaning(spec)]
        for key, spec in keys.items()
    ]
    return table([heading, "Default (range)", "Meaning"], rows)


def meanings_table(heading, keys):
    """For keys that do nothing until they are set."""
    rows = [[f"`{key}`{range_of(spec)}", meaning(spec)] for key, spec in keys.items()]
    return table([heading, "Meaning"], rows)


def when_set(spec):
    """The schema of a key's value, leaving aside that it may be null."""
    return spec["anyOf"][0] if spec.get("anyOf", [None])[1:] == [{"type": "null"}] else spec


def range_of(spec):
    values = when_set(spec)
    return f" ({values['minimum']} to {values['maximum']:,})" if "minimum" in values else ""


def meaning(spec):
    """The first paragraph of a key's description, with its choices if it does not name them."""
    text = spec["description"].partition("\n\n")[0].removesuffix(".")
    choices = [f'"{choice}"' for choice in when_set(spec).get("enum", ())]
    if not all(choice in text for choice in choices):
        text += f": {', '.join(choices)}"
    return CODE.sub(r"`\g<0>`", text) + "."


def shown(value):
    if value is None or value == {}:
        return "Unset"
    if isinstance(value, dict):
        return "[As pictured](../games/snakes-and-ladders.md)"
    return f"`{json.dumps(value)}`"


def command_page():
    yield COMMAND_INTRO
    rows = []
    for name, command in commands.commands.items():
        _options, *arguments = command.collect_usage_pieces(click.Context(command))
        usage = " ".join([name, *arguments])
        summary = inspect.cleandoc(command.help).partition("\n")[0]
        flags = [max(p.opts, key=len) for p in command.params if isinstance(p, click.Option)]
        # The anchor lets other pages link to a command.
        rows.append([f"`{usage}`{{#{name}}}", summary, ", ".join(f"`{flag}`" for flag in flags)])
    yield table(["Command", "Purpose", "Options"], rows)
    yield COMMAND_DETAILS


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
        f"turns on average, or {odds.expected_rolls:.2f} rolls. Half the time it finishes within "
        f"{turns.median} turns, and nine times in ten within {turns.percentile(90)}. The "
        f"shortest game takes {turns.shortest}. Going first helps a little:"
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
        f"The best ladder, at {best}, saves {-added[best]:.2f} turns a game. The worst snake, at "
        f"{worst}, costs {added[worst]:.2f}."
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
