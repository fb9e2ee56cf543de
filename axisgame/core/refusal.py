"""The two ways in which the game says no."""

from collections.abc import Iterable
from difflib import get_close_matches

REFUSED, BAD_INPUT, INTERNAL_ERROR = 1, 2, 3  # exit statuses


class Refusal(Exception):
    """An order that the rules do not allow. It has changed nothing."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class BadFile(Exception):
    """A file or a setting that cannot be used. The message names the cause and the mend."""


def refuse_if(fault: str | None) -> None:
    if fault:
        raise Refusal(fault)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known word; or nothing.

    >>> did_you_mean("infntry", ["armor", "infantry"])
    ' Did you mean infantry?'
    """
    spelled = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold()[:80], spelled, n=1)
    return f" Did you mean {spelled[close[0]]}?" if close else ""
