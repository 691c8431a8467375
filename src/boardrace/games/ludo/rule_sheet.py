"""The rules of one Ludo config, in sentences to read out."""

from collections.abc import Iterator, Sequence

from boardrace.core.text import either
from boardrace.games import dice
from boardrace.games import rule_sheet as words
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.pictures.layout import Layout
from boardrace.games.rule_sheet import counted

_THIRD_SIX = {
    "undo": "Put every piece back where it was before the first of the three, even a captured one.",
    "last_to_base": "The piece that you moved last in this turn goes back to your base, unless it "
    "has already left the track.",
    "leader_to_base": "Your furthest piece that is not yet home goes back to your base.",
}
_BLOCKS = {
    "wall": "Opponents cannot pass it or land on it, but you can.",
    "safe": "Opponents can pass it, but cannot land on it.",
    "barrier": "Nobody can pass it or land on it, not even you.",
    "strong": "Anyone can pass it. An opponent who lands on it captures nothing, and goes back to "
    "base instead.",
}
_SAFE_LANDING = {
    "share": "If you land on an opponent who is safe, you share the square.",
    "barred": "You cannot land on an opponent who is safe.",
    "sent_back": "If you land on an opponent who is safe, your own piece goes back to your base.",
}


def rule_sheet(config: LudoConfig) -> str:
    paragraphs = [
        _setting_up(config),
        _moving(config),
        _coming_on(config),
        _route(config),
        words.rolling_again(config.rules, _THIRD_SIX),
        _long_rolls(config),
        _capturing(config),
        _standing_together(config),
        _rewards(config),
        _duties(config),
        _winning(config),
        *words.house_rules(config.house_rules),
    ]
    return words.sheet(config.name or "Ludo", paragraphs)


def _can_pair(config: LudoConfig) -> bool:
    """Whether two pieces of one player can ever stand together."""
    most = config.rules.square_limit or config.board.pieces
    return min(config.board.pieces, max(most, config.board.pieces_out)) > 1


def _has_safety(config: LudoConfig) -> bool:
    return bool(config.board.safe_squares or config.rules.safe_start)


def _setting_up(config: LudoConfig) -> Iterator[str]:
    board = config.board
    if config.rules.teams:
        yield f"The game is for {either(range(4, board.seats + 1, 2))} players, in teams of two."
        yield "Partners sit across the table from each other."
    else:
        yield f"Up to {board.seats} can play."
    yield f"Each player has {counted(board.pieces, 'piece')}."
    where = "on your start square" if board.pieces_out else "in your base"
    if board.pieces_out in (0, board.pieces):
        yield f"Put {'it' if board.pieces == 1 else 'them'} {where}."
    else:
        yield f"Put {counted(board.pieces_out, 'piece')} {where}, and the rest in your base."


def _moving(config: LudoConfig) -> Iterator[str]:
    rules = config.rules
    if rules.split_dice:
        yield f"Take turns. On your turn, roll {words.dice_named(rules.die).rstrip(',')}."
        yield "Each die is a move of its own, and you choose which to play first."
        yield "For each, move one of your pieces forward that many squares."
        yield "You must move if you can. What you cannot play is lost."
    else:
        yield words.rolling(rules.die)
        piece = "your piece" if config.board.pieces == 1 else "one of your pieces"
        yield f"Move {piece} forward that many squares."
        yield "You must move if you can. If you cannot, the roll is lost."


def _coming_on(config: LudoConfig) -> Iterator[str]:
    rules = config.rules
    if not rules.entry_rolls:
        bonus = " or bonus" if rules.capture_bonus or rules.home_bonus else ""
        yield f"You can use any roll{bonus} to bring a piece from your base to your start square."
    else:
        needs = either(_ways_on(config))
        yield f"To bring a piece from your base to your start square, you need {needs}."
    yield "The piece goes no further in that move."
    if rules.entry_tries > 1:
        done = "home" if config.board.finish == "home" else "as far up your column as they can go"
        yield (
            f"If all your pieces are in your base or {done}, you get up to {rules.entry_tries} "
            "tries in your turn to bring one on."
        )


def _ways_on(config: LudoConfig) -> Iterator[str]:
    rules = config.rules
    if not rules.split_dice:
        rolls = words.possible(rules.entry_rolls, rules.die)
        yield words.any_of(rolls)
    else:
        if rolls := words.possible(rules.entry_rolls, dice.sides_of_pair(rules.die)):
            yield f"{words.any_of(rolls)} on one die"
        if rules.entry_by_sum and (sums := words.possible(rules.entry_rolls, rules.die)):
            yield f"two dice that add up to {either(sums)}"
    if bonuses := sorted({rules.capture_bonus, rules.home_bonus} & set(rules.entry_rolls)):
        yield f"a bonus move of {either(bonuses)}"


def _route(config: LudoConfig) -> Iterator[str]:
    board, rules = config.board, config.rules
    way = "clockwise" if Layout(board).is_clockwise else "anticlockwise"
    yield f"Pieces go {way} round the track, which has {board.track} squares."
    short = counted(board.skipped_squares + 1, "step")
    yield f"When a piece is {short} short of a full lap, it turns into your own home column."
    yield f"It has {counted(board.home_column, 'square')}, and nobody else can go there."
    if rules.capture_before_home:
        yield "But you cannot turn in until you have captured a piece. Until then, go round again."
    if board.finish == "column":
        yield "Your pieces stay in the column, and cannot go past its end."
    elif rules.overshoot == "stay":
        yield "Home is one step past the column, and a piece needs the exact number to get there."
    else:
        yield "Home is one step past the column. If you roll too much, count the rest backwards."
        yield "A piece cannot move if that would take it back out of the column."
    if board.stars:
        yield f"The stars are {_after_each_start(board.stars)}."
        yield "If you land on a star, jump to the next one. From the last star, jump home."
        yield "You jump only once, and stay on the first star if you may not land on the next."


def _after_each_start(offsets: Sequence[int]) -> str:
    steps = "step" if tuple(offsets) == (1,) else "steps"
    return f"{either(offsets, 'and')} {steps} after each start square"


def _long_rolls(config: LudoConfig) -> Iterator[str]:
    rules = config.rules
    if rules.six_counts_when_all_out and (six := words.sixes(rules)):
        far = counted(rules.six_counts_when_all_out, "square")
        yield f"If you roll {six} with no piece in your base, move {far} instead."
    if rules.doubles_use_bottoms:
        yield (
            "If you roll doubles with no piece in your base, you also play the two numbers "
            "underneath the dice, which makes four moves."
        )


def _capturing(config: LudoConfig) -> Iterator[str]:
    board, rules = config.board, config.rules
    yield "If you land on an opponent's piece, you capture it, and it goes back to its base."
    if rules.teams:
        yield "Partners never capture each other."
    safe = ["on any start square"] if 0 in board.safe_squares else []
    if rules.safe_start and not safe:
        safe.append("on its own start square")
    if others := [offset for offset in board.safe_squares if offset]:
        safe.append(f"on the marked squares {_after_each_start(others)}")
    if safe:
        yield f"A piece is safe from capture {', and '.join(safe)}."
        no_room = rules.safe_landing == "share" and rules.square_limit == 1
        yield _SAFE_LANDING["barred" if no_room else rules.safe_landing]
    if rules.entry_capture == "when_full":
        yield (
            "If your start square is full and has an opponent on it, you can still bring a piece "
            "on. It captures the opponent who got there last, whatever else would protect it."
        )
    elif rules.entry_capture == "always":
        if 0 in board.safe_squares:
            barred = rules.blocks == "barrier" and _can_pair(config)
            unless = ", unless they make a block" if barred else ""
            yield f"But nobody is safe on your start square from a piece that you bring on{unless}."
        elif rules.blocks == "strong" and _can_pair(config):
            yield "A piece that you bring on captures even a block on your start square."


def _standing_together(config: LudoConfig) -> Iterator[str]:
    rules = config.rules
    if rules.square_limit:
        limit = counted(rules.square_limit, "piece")
        yield f"You cannot make a move that leaves more than {limit} on a square."
    if not _can_pair(config):
        return
    if rules.blocks == "none":
        yield "Standing together is no protection: an opponent can capture the pieces all at once."
    else:
        anywhere = rules.blocks == "barrier"
        where = "any square" if anywhere else "a square of the track"
        unless = ", unless they are safe there" if _has_safety(config) and not anywhere else ""
        more = "" if 2 in (rules.square_limit, config.board.pieces) else " or more"
        yield f"Two{more} of your pieces on {where} make a block{unless}."
        yield _BLOCKS[rules.blocks]
        if rules.teams and not anywhere:
            yield "Your block does nothing to your partner."
    if not rules.blocks_move_together and _has_long_rolls(config):
        yield "Two of your pieces that stand together cannot both move to one square in one roll."


def _has_long_rolls(config: LudoConfig) -> bool:
    rules = config.rules
    added = any(rule.adds_counts for rule in config.house_rules)
    return bool(rules.split_dice or rules.capture_bonus or rules.home_bonus or added)


def _rewards(config: LudoConfig) -> Iterator[str]:
    rules = config.rules
    rewards = {
        "capture": (rules.capture_bonus, rules.extra_roll_on_capture),
        "bring a piece home": (rules.home_bonus, rules.extra_roll_on_home),
    }
    for deed, (bonus, rolls_again) in rewards.items():
        if bonus:
            far = counted(bonus, "square")
            yield f"When you {deed}, you get a bonus: move any one piece {far}, if you can."
        if rolls_again:
            yield f"When you {deed}, you get another roll."
    reasons = [words.sixes(rules), rules.extra_roll_on_capture, rules.extra_roll_on_home]
    if sum(map(bool, reasons)) > 1:
        yield "One roll never earns more than one extra roll."


def _duties(config: LudoConfig) -> Iterator[str]:
    six = words.sixes(config.rules)
    sentences = {
        "enter": "If you can bring a piece on, you must.",
        "capture": "If you can capture, you must.",
        "clear_start": "While you have a piece in your base, you must move a piece off your start "
        "square if you can.",
    }
    if six and _can_pair(config):
        sentences["open_block"] = (
            f"If you roll {six} while pieces of yours stand together, you must move one of those "
            "first if you can."
        )
    duties = [sentences[duty] for duty in dict.fromkeys(config.rules.must) if duty in sentences]
    yield from duties
    if len(duties) > 1:
        yield "If you have to choose between these, do the one that comes first here."


def _winning(config: LudoConfig) -> Iterator[str]:
    board, rules = config.board, config.rules
    needed = rules.pieces_to_win or board.pieces
    pieces = "their piece" if board.pieces == 1 else "all their pieces"
    if needed < board.pieces:
        pieces = counted(needed, "piece")
    goal = f"{pieces} {'home' if board.finish == 'home' else 'into their home column'}"
    if rules.teams:
        yield f"A player finishes by getting {goal}, and then takes no more turns."
        yield "The first team in which both partners have finished wins."
    else:
        yield f"The first player to get {goal} wins."
        if rules.play_on:
            yield "The others play on for the next places, until only one is left."
    if needed < board.pieces and (rules.teams or rules.play_on):
        yield "When you finish, put your other pieces back in your base."
