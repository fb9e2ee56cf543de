"""Listening in on the rules' hooks, without changing what they answer."""

from collections.abc import Callable, Collection
from typing import Any

from attrs import evolve

from axisgame.core.events import Event
from axisgame.core.hooks import Hook, Hooked
from axisgame.engine import hooks
from axisgame.engine.operations import Play
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State

Call = Callable[..., Any]

# These only show things; or they hold orders, which are seen when they are given.
_UNTAPPED: tuple[Hook[Any], ...] = (
    *(hooks.FIGURES, hooks.SURVEY, hooks.LEDGER, hooks.HAND, hooks.CONCEAL),
    *(hooks.SET_UP, hooks.RULE_ORDER, hooks.MISSION, hooks.ANSWER, hooks.SIDE_GAME),
)
# These do their work by what the computer then leaves undone, of which the game has no trace.
_VETOES = frozenset(hook for name, hook in vars(hooks).items() if name.startswith("VETO_")) - {
    hooks.VETO_VICTORY
}
_DETERRENTS = frozenset({hooks.OUTPUT, hooks.SITE_FEE, hooks.RESISTS, hooks.WORTH})
# These hand back their last argument if they have nothing to say.
_FILTERS: tuple[Hook[Any], ...] = (hooks.AIM, hooks.OUTPUT)


class Taps:
    """`rules` plays as the rules given do, and notes which of them have had something to say."""

    def __init__(self, rules: RuleSet, watched: Collection[str]) -> None:
        self.heard: set[str] = set()  # the listener clears it
        self.limiting: set[str] = set()
        self._plain = rules
        self._lists = {hook: list(listed) for hook, listed in rules.hooks.items()}
        for hook, listed in self._lists.items():
            for index, hooked in enumerate(listed):
                if hooked.rule in watched and hook not in _UNTAPPED and callable(hooked.call):
                    listed[index] = Hooked(hooked.rule, self._tap(hook, index, hooked))
        self.rules = evolve(rules, hooks=self._lists)

    def remove(self, rule: str) -> None:
        """Once a rule is known to be used, it costs the game nothing more."""
        for hook, listed in self._plain.hooks.items():
            for index, hooked in enumerate(listed):
                if hooked.rule == rule:
                    self._lists[hook][index] = hooked

    def _tap(self, hook: Hook[Any], index: int, hooked: Hooked[Call]) -> Call:
        rule, call, heard = hooked.rule, hooked.call, self.heard
        is_filter, deters = hook in _FILTERS, hook in _DETERRENTS

        def veto(*args: Any) -> Any:
            if (reason := call(*args)) and not self._withholds_its_own(hook, rule, args[-1]):
                self.limiting.add(rule)
                self._lists[hook][index] = hooked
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
            if answer != args[-1] if is_filter else answer:
                heard.add(rule)
                if deters:
                    self.limiting.add(rule)
            return answer

        return veto if hook in _VETOES else reaction if hook is hooks.REACT else other

    def _withholds_its_own(self, hook: Hook[Any], rule: str, kind: str) -> bool:
        """To refuse a power a unit that it never had without the rule is no limit."""
        return hook is hooks.VETO_SALE and self._plain.kinds[kind].rule == rule
