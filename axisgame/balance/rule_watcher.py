"""Watching what the rules answer in a game, without changing it."""

from collections.abc import Callable, Collection
from typing import Any

from attrs import evolve

from axisgame.core.events import Event
from axisgame.core.terms import Clause, Term, Touches
from axisgame.engine.operations import Play
from axisgame.engine.terms import REACT, Attempt, Forbid
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State

Call = Callable[..., Any]

# Showing is no use of a rule; the opening and orders are seen by themselves.
_UNWATCHED = Touches.SCREEN | Touches.OPENING | Touches.ORDERS


class RuleWatcher:
    """`rules` plays as the rules given do, and notes which of them have had something to say."""

    def __init__(self, rules: RuleSet, watched: Collection[str]) -> None:
        self.heard: set[str] = set()  # the listener clears it
        self.limiting: set[str] = set()
        self._plain = rules
        self._lists = {term: list(listed) for term, listed in rules.clauses.items()}
        for term, listed in self._lists.items():
            for index, clause in enumerate(listed):
                acts = term.touches not in _UNWATCHED and callable(clause.call)
                if acts and clause.rule in watched:
                    listed[index] = Clause(clause.rule, self._watched(term, index, clause))
        self.rules = evolve(rules, clauses=self._lists)

    def remove(self, rule: str) -> None:
        """Once a rule is known to be used, it costs the game nothing more."""
        for term, listed in self._plain.clauses.items():
            for index, clause in enumerate(listed):
                if clause.rule == rule:
                    self._lists[term][index] = clause

    def _watched(self, term: Term[Any], index: int, clause: Clause[Call]) -> Call:
        rule, call, heard = clause.rule, clause.call, self.heard
        deters = Touches.CHOICES in term.touches

        def veto(state: State, attempt: Attempt) -> Any:
            # To refuse a power a unit that it never had without the rule is no limit.
            own = term is Forbid.KIND and state.kind(attempt.unit).rule == rule
            if (reason := call(state, attempt)) and not own:
                self.limiting.add(rule)
                self._lists[term][index] = clause
            return reason

        def reaction(play: Play, event: Event) -> None:
            state = play.state
            before = len(play.events), state.agenda, state.cash.copy()
            call(play, event)
            if before != (len(play.events), state.agenda, state.cash):
                heard.add(rule)

        def other(state: State, *args: Any) -> Any:
            answer = call(state, *args)
            if hasattr(answer, "__next__"):
                answer = list(answer)
            # One that changes what it is given hands it back if it has nothing to say.
            if answer and answer != args[-1]:
                heard.add(rule)
                if deters:
                    self.limiting.add(rule)
            return answer

        if term.touches is Touches.CHOICES:
            return veto
        return reaction if term is REACT else other
