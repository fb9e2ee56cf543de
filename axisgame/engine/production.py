"""What the complexes can build this turn, and what they have left."""

import sys
from collections.abc import Callable, Iterable
from functools import partial

from axisgame.core.matching import Matching, Packing
from axisgame.core.terms import Term, Touches
from axisgame.engine import control
from axisgame.engine.terms import Adjust
from axisgame.model.state import Purchase, State
from axisgame.model.units import Status, Trait

NO_LIMIT = sys.maxsize
BY_COST = "IPCs of units"  # a line that builds every kind, and counts printed prices
# It gives a complex's lines of production, each with its limit. A line is named for the kind that
# it builds, and the line with no name builds all other kinds.
LINES = Term[Callable[[State, str], dict[str, int]]](
    "what a complex builds", Touches.CHOICES | Touches.TURN, exclusive=True
)


def classic_limit(state: State, territory: str) -> dict[str, int]:
    if state.board.regions[territory].owner == state.power:
        plant = control.complex_in(state, territory)
        limited = plant and (plant.route or Trait.LIMITED_OUTPUT in state.kind(plant).traits)
        if territory in state.starting_complexes and not limited:
            return {"": NO_LIMIT}
    return {"": max(1, control.worth(state, (territory,)))}


def limits(state: State) -> dict[str, dict[str, int]]:
    """Each complex that can produce this turn, and how many units on each of its lines."""
    found, lines = {}, state.rules.sole(LINES, classic_limit)
    held = [n for n in state.units if state.owners.get(n) == state.power]
    # A minor power buys nothing, so its complexes are idle.
    for name in () if state.power in state.board.minors else sorted(held):
        plant = control.complex_in(state, name)
        if (
            plant
            and plant.owner == state.power
            and Status.NEW not in plant.status
            and control.owned_all_turn(state, state.power, name)
        ):
            found[name] = {
                line: Adjust.OUTPUT.total(state, most, state.power, name, name=line)
                for line, most in lines(state, name).items()
            }
    return found


def spelled(lines: dict[str, int]) -> str:
    """Such as "3", or "any infantry, 8 other"."""
    if list(lines.values()) == [NO_LIMIT]:
        return "any number"
    rest = "other" * (len(lines) > 1)
    return ", ".join(
        f"{'any' if most == NO_LIMIT else most} {line or rest}".strip()
        for line, most in lines.items()
    )


def needs_complex(state: State, kind: str) -> bool:
    return kind not in state.rules.with_trait[Trait.BUILT_ON_SITE]


class Output:
    """The complexes with this turn's placements charged to them; a ship may draw on either."""

    def __init__(self, state: State) -> None:
        self._state, self.plants = state, limits(state)
        self._room = Matching(
            {(name, line): n for name, lines in self.plants.items() for line, n in lines.items()}
        )
        self._budget = Packing({n: at[BY_COST] for n, at in self.plants.items() if BY_COST in at})
        for purchase in state.purchases:
            if purchase.region:
                self.charge(purchase)

    def sources(self, region: str) -> list[str]:
        """The complexes that can put a unit in this region by themselves."""
        board = self._state.board
        near = board.regions[region].adjacent if board.is_sea(region) else (region,)
        return [plant for plant in self.plants if plant in near]

    def charge(self, purchase: Purchase) -> bool:
        """False, with nothing charged, if there is no room for it."""
        return self.draw(purchase.kind, purchase.via[:1] or self.sources(purchase.region))

    def draw(self, kind: str, plants: Iterable[str]) -> bool:
        if not needs_complex(self._state, kind):
            return True
        working = [p for p in plants if p in self.plants]
        lines = [(p, kind if kind in self.plants[p] else "") for p in working]
        counted = [(p, line) for p, line in lines if line in self.plants[p]]
        return self._room.add(counted) or self._budget.add(
            working, self._state.rules.kinds[kind].cost
        )

    def room(self, plants: list[str]) -> dict[str, int]:
        """What these complexes have left together, by line. It uses that up."""
        found = {}
        for line in self.plants[plants[0]]:
            places = [(plant, line) for plant in plants if line in self.plants[plant]]
            if any(self.plants[plant][line] == NO_LIMIT for plant, _ in places):
                found[line] = NO_LIMIT
            elif line == BY_COST:
                found[line] = self._budget.most(plants)
            else:
                found[line] = sum(1 for _ in iter(partial(self._room.add, places), False))
        return found
