"""The one point of Spanish that no wording of a catalog can get round."""

import re
from collections.abc import Mapping

_CONJUNCTION = re.compile(r"\b([yo]) (?=\{(\w+)\})")
_BEFORE_ITS_OWN_SOUND = {
    "y": ("e", re.compile(r"h?[ií](?![aeoáéó])", re.IGNORECASE)),
    "o": ("u", re.compile(r"h?[oó]|8|11(\d{3})*\b", re.IGNORECASE)),
}


def with_fitting_conjunctions(message: str, fields: Mapping[str, object]) -> str:
    """Before a field that starts with its own sound, one changes: `Ana e Inés`, `7 u 8`."""

    def fitting(found: re.Match[str]) -> str:
        other, sound = _BEFORE_ITS_OWN_SOUND[found[1]]
        return f"{other} " if sound.match(str(fields.get(found[2], ""))) else found[0]

    return _CONJUNCTION.sub(fitting, message)
