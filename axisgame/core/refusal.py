"""The two ways in which the game says no."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Self

from axisgame.core.full_stops import one_stop

REFUSED, BAD_INPUT, INTERNAL_ERROR = 1, 2, 3  # exit statuses


class Reason(str):
    """The words of a refusal, with what a program may need to know of it as fields.

    Plain text will do wherever none of the fields applies.
    """

    rule: str  # the house rule in whose name it is given
    brief: str  # the same without its advice, or figures that a screen shows anyway
    try_verb: str  # an order that might succeed in place of the refused one
    misfit: str  # why a rule that says this does not suit the game, as a player would be told

    def __new__(
        cls, text: str, *, rule: str = "", brief: str = "", try_verb: str = "", misfit: str = ""
    ) -> Self:
        reason = super().__new__(cls, one_stop(text))
        reason.rule = rule or getattr(text, "rule", "")
        reason.brief = one_stop(brief or getattr(text, "brief", str(text)))
        reason.try_verb = try_verb or getattr(text, "try_verb", "")
        reason.misfit = misfit or getattr(text, "misfit", "")
        return reason


class Refusal(Exception):
    """An order that the rules do not allow. It has changed nothing."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = Reason(reason)


class BadFile(Exception):
    """A file or a setting that cannot be used. The message names the cause and the mend."""

    def __init__(self, reason: str, file: str = "", key: str = "") -> None:
        super().__init__(reason)
        self.reason, self.file = Reason(reason), file  # the file that the reason names, if any
        self.key = key  # the path to the value at fault, such as changes[2].set

    @classmethod
    def at(cls, key: str, reason: str) -> Self:
        told = Reason(f"{key}: {reason}", misfit=Reason(reason).misfit) if key else reason
        return cls(told, key=key)


def rule_of(reason: str | None) -> str:
    """The house rule in whose name a reason is given, if any."""
    return reason.rule if isinstance(reason, Reason) else ""


def prefaced(preface: str, reason: str) -> Reason:
    """A reason with words before it, still in its rule's name."""
    whole = Reason(reason)
    brief = preface + whole.brief
    return Reason(preface + whole, rule=whole.rule, brief=brief, try_verb=whole.try_verb)


def refuse_if(fault: str | None) -> None:
    if fault:
        raise Refusal(fault)


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word that is spelled most like this one, or nothing if none is close."""
    spelled = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold()[:80], spelled, n=1)
    return spelled[close[0]] if close else ""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known word; or nothing.

    >>> did_you_mean("infntry", ["armor", "infantry"])
    ' Did you mean infantry?'
    """
    guess = nearest(word, known)
    return f" Did you mean {guess}?" if guess else ""
