"""A trait's clauses, which are in force whenever a kind of unit has the trait."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

from attrs import Factory, define

from axisgame.core.terms import Clause, Term
from axisgame.engine.terms import Attempt, Forbid
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State
from axisgame.model.units import Trait

F = TypeVar("F")


@define
class Behaviour:
    trait: Trait
    _calls: list[tuple[Term[Any], Any]] = Factory(list)

    def on(self, term: Term[F]) -> Callable[[F], F]:
        """Decorate a function to have it consulted for this term."""

        def add(call: F) -> F:
            self._calls.append((term, call))
            return call

        return add

    def kinds(self, state: State) -> frozenset[str]:
        return state.rules.with_trait[self.trait]

    def clauses(self, rules: RuleSet) -> Iterator[tuple[Term[Any], Clause[Any]]]:
        """Each is in the name of a rule that gave the trait.

        A `Forbid` is consulted only when the attempt's last unit has the trait, and names the rule
        behind that unit.
        """
        kinds = sorted(rules.with_trait[self.trait])
        givers = {kind: rules.giver(kind, self.trait) for kind in kinds}
        for term, call in self._calls if kinds else ():
            if isinstance(term, Forbid):
                for kind, rule in givers.items():
                    yield term, Clause(rule, partial(_only_for, kind, call), of_trait=True)
            else:
                yield term, Clause(givers[kinds[0]], call, of_trait=True)


def _only_for(
    kind: str, forbid: Callable[[State, Attempt], str | None], state: State, attempt: Attempt
) -> str | None:
    return forbid(state, attempt) if attempt.units[-1].kind == kind else None
