"""The numbers that rules keep in a game, where saves and undo find them."""

from collections.abc import Callable, Iterator

from attrs import frozen

from axisgame.core.reading import within_limit
from axisgame.core.terms import Term, Touches
from axisgame.model.displays import Figure
from axisgame.model.state import State


@frozen
class RuleCounter:
    """One number for the game, or one for each key: a side, a power, a region or a card.

    All begin at 0. Its name is part of the save format.
    """

    rule: str
    name: str
    badge: str = ""  # if its keys are regions, what the map shows there: "dmg {}"
    note: str = ""  # likewise, for the region's panel
    loss: float = 0  # what each point costs a region's owner in IPCs, beside any change to income
    known_to: Callable[[State, str], str] | None = None  # the only side that sees a key's count

    def stored_as(self, key: str) -> str:
        return f"{self.name} {key}" if self.name and key else self.name or key

    def of(self, state: State, key: str = "") -> int:
        kept = state.memory.get(self.rule)
        return kept.get(self.stored_as(key), 0) if kept else 0

    def by_key(self, state: State) -> dict[str, int]:
        prefix, kept = self.name and f"{self.name} ", state.memory.get(self.rule, {}).items()
        return {key.removeprefix(prefix): n for key, n in kept if key.startswith(prefix)}

    def set(self, state: State, value: int, key: str = "") -> None:
        kept = {**state.memory.get(self.rule, {}), self.stored_as(key): within_limit(value)}
        state.memory[self.rule] = {name: count for name, count in kept.items() if count}
        if not state.memory[self.rule]:
            del state.memory[self.rule]

    def add(self, state: State, amount: int, key: str = "") -> None:
        self.set(state, self.of(state, key) + amount, key)

    def figures(self, state: State, viewer: object) -> Iterator[Figure]:
        for region, count in self.by_key(state).items():
            badge, note = self.badge.format(count), self.note.format(count)
            yield Figure(region, self.name, count, badge, note, self.loss * count)


COUNTER = Term[RuleCounter]("a counter", Touches.SCREEN)


def known_to(state: State, side: str) -> dict[str, dict[str, int]]:
    """Every rule's counters, less those that only the other side may see."""
    known = state.copy()
    for counter in (clause.call for clause in state.rules.on(COUNTER)):
        if counter.known_to:
            for key in counter.by_key(state):
                if counter.known_to(state, key) != side:
                    counter.set(known, 0, key)
    return known.memory
