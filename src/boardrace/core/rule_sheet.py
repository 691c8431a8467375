"""The ability to tell a game's rules in words."""

from typing import Protocol, runtime_checkable


@runtime_checkable
class HasRuleSheet(Protocol):
    """Lets `boardrace rules`, a PDF or any program show players the rules of one config."""

    def rule_sheet(self) -> str:
        """The rules in plain sentences.

        The first line is a title, and blank lines separate the paragraphs. If the board has
        questions, the last two paragraphs are the heading `Questions`, and a line for each.

        A game may also have `answer_key()`, which gives a title and a line for each answer, or
        `""`. A PDF prints that on a page of its own.
        """
