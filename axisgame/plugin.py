"""The public Python API: what a rule in a plug-in is written with. All else is private.

Of a state, a plug-in may read `round`, `power`, `phase`, `owners`, `cash`, `tech` and `at(region)`;
of a unit, `kind` and `owner`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from axisgame.core.events import Event, EventKind
from axisgame.core.terms import Term
from axisgame.engine.operations import Play, pay
from axisgame.engine.terms import REACT, Adjust, Forbid
from axisgame.model.state import State
from axisgame.model.units import Unit
from axisgame.rules.rule import Rule

Happening = EventKind  # the name by which plug-ins know it

F = TypeVar("F", bound=Callable[..., Any])


class _Shorthand(Term[F]):
    """A term whose function takes plain arguments in place of an attempt or an amount."""

    def __init__(self, term: Term[Any], arguments: Callable[[Any], tuple[Any, ...]]) -> None:
        super().__init__(term.title, term.touches, term.reads)
        self._term, self._arguments = term, arguments

    def expanded(self, given: F) -> tuple[Term[Any], Any]:
        return self._term, lambda state, about: given(state, *self._arguments(about))


BONUS = _Shorthand[Callable[[State, str], int]](Adjust.BONUS, lambda amount: (amount.power,))
VETO_SALE = _Shorthand[Callable[[State, str, str], str | None]](
    Forbid.KIND, lambda attempt: (attempt.who, attempt.unit.kind)
)
VETO_MOVE = _Shorthand[Callable[[State, Unit, tuple[str, ...], str], str | None]](
    Forbid.MOVE, lambda attempt: (attempt.unit, attempt.route, attempt.mission)
)
VETO_ENTRY = _Shorthand[Callable[[State, Unit, str], str | None]](
    Forbid.ENTER, lambda attempt: (attempt.unit, attempt.destination)
)

__all__ = [
    "BONUS",
    "REACT",
    "VETO_ENTRY",
    "VETO_MOVE",
    "VETO_SALE",
    "Event",
    "Happening",
    "Play",
    "Rule",
    "State",
    "Unit",
    "pay",
]
