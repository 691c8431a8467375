"""Dice that players can check: a commitment before the game, and the secret after it."""

import hmac
import re
import secrets
import struct
from bisect import bisect_right
from hashlib import sha256

from boardrace.core.die import Die, Roll
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.languages.sentences import say

_WORDS = 2**64
_TWO_WORDS = struct.Struct(">QQ")
_INNER_PAD = bytes(byte ^ 0x36 for byte in range(256))
_OUTER_PAD = bytes(byte ^ 0x5C for byte in range(256))


class FairDice:
    """Dice for one `Game`, whose every roll can be checked afterwards with `verify_dice`.

    Publish `commitment`, let the players `add_text`, play, and then publish what `reveal` gives.
    A save holds the commitment and the texts, and never the secret. A pickle of the game does
    hold the secret, and so gives away the rolls to come.

    Args:
        secret: What `reveal` gave, to resume a game. Leave it out for a new game.

    Raises:
        SetupError: The secret is not 64 hexadecimal digits.

    Examples:
        >>> import boardrace
        >>> dice = FairDice()
        >>> dice.add_text("Ada was here")
        >>> game = boardrace.Game(boardrace.load("ludo"), dice=dice)
        >>> roll = game.roll()
        >>> boardrace.verify_dice(game.to_json(), dice.reveal(), commitment=dice.commitment)
        1
    """

    def __init__(self, secret: str | None = None) -> None:
        digits = secrets.token_hex(32) if secret is None else require_digits(secret, "secret")
        self._secret = bytes.fromhex(digits)
        self._texts: tuple[str, ...] = ()
        # What the rolls are made from. The first roll sets it, and closes the texts.
        self._keyed: KeyedDice | None = None

    @property
    def commitment(self) -> str:
        """64 hexadecimal digits that fit this secret alone, and tell nothing about the rolls."""
        return _sign(self._secret, b"commitment").hex()

    @property
    def texts(self) -> tuple[str, ...]:
        """The players' texts, in the order in which they were added."""
        return self._texts

    def add_text(self, text: str) -> None:
        """Mix a player's own text into every roll, so that the secret alone does not decide them.

        Raises:
            IllegalMove: The first roll has been made. The reason is `"already_rolled"`.
            SetupError: `text` is not a string that UTF-8 can hold.
        """
        if self._keyed is not None:
            raise IllegalMove(
                "already_rolled", say("A text can only be added before the first roll.")
            )
        if not isinstance(text, str):
            raise SetupError(f"A text for the dice is a string, not {type(text).__name__}.")
        try:
            text.encode()
        except UnicodeEncodeError:
            raise SetupError("A text for the dice cannot hold half of a surrogate pair.") from None
        self._texts += (text,)

    def reveal(self) -> str:
        """The secret, as 64 hexadecimal digits. It foretells every roll: publish it at the end."""
        return self._secret.hex()

    def __repr__(self) -> str:
        return f"<FairDice with commitment {self.commitment}>"


class FairThrower:
    """The side of `FairDice` that a game uses. A throw depends only on its number and the die."""

    def __init__(self, dice: FairDice) -> None:
        self.dice = dice

    @property
    def has_begun(self) -> bool:
        return self.dice._keyed is not None

    def begin(self) -> "KeyedDice":
        """Take no more texts, and give the dice that they make."""
        dice = self.dice
        if dice._keyed is None:
            dice._keyed = KeyedDice(dice._secret, dice.texts)
        return dice._keyed

    def throw(self, die: Die, number: int) -> Roll:
        return self.begin().throw(die, number)


class KeyedDice:
    """The rolls of a secret and some texts. Those seen tell nothing of those to come."""

    def __init__(self, secret: bytes, texts: tuple[str, ...] = ()) -> None:
        # With its length before each text, no two lists of texts make the same message.
        sized = (len(text).to_bytes(8) + text for text in map(str.encode, texts))
        key = _sign(secret, b"rolls" + b"".join(sized)).ljust(64, b"\0")
        # HMAC's two pads (RFC 2104). Keeping them halves the time that `_sign` takes for a roll.
        self._inner, self._outer = key.translate(_INNER_PAD), key.translate(_OUTER_PAD)

    def throw(self, die: Die, number: int) -> Roll:
        bounds = die._bounds  # Most games' rolls come this way, so it spares `roll_for_ticket`.
        tickets, tries = bounds[-1], 0
        while True:
            inner = sha256(self._inner + _TWO_WORDS.pack(number, tries)).digest()
            word = int.from_bytes(sha256(self._outer + inner).digest()[:8])
            if word < _WORDS - _WORDS % tickets:  # The top few words would favour low tickets.
                return die._rolls[bisect_right(bounds, word % tickets)]
            tries += 1


def is_digits(text: object) -> bool:
    """Whether this has the form of a secret or a commitment."""
    return isinstance(text, str) and bool(re.fullmatch("[0-9a-fA-F]{64}", text.strip()))


def require_digits(text: str, what: str) -> str:
    if not is_digits(text):
        # Never quoted: it may be the secret with one slip in it.
        raise SetupError(f"A {what} is a string of 64 hexadecimal digits.")
    return text.strip().lower()


def _sign(key: bytes, message: bytes) -> bytes:
    return hmac.digest(key, message, "sha256")
