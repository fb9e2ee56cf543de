"""A purchase as it is put together, within the cash, the complexes' output and the rules."""

from collections import Counter
from collections.abc import Callable, Iterable

from axisgame.bots.assessment import Assessment
from axisgame.bots.profiles import UnitProfile
from axisgame.engine import placement, production, purchase
from axisgame.engine.terms import Adjust, Forbid, new_units
from axisgame.model.actions import Pick


class Basket:
    def __init__(self, view: Assessment) -> None:
        state = view.state
        self.view, self.counts, self.cash = view, Counter[UnitProfile](), state.cash[view.power]
        self.limits = production.limits(state)
        self._by_cost = any(production.BY_COST in lines for lines in self.limits.values())
        self.room = self.room_in(self.limits)
        self.room -= sum(production.needs_complex(state, p.kind) for p in state.purchases)
        names = (n for n in state.rules.kinds if not purchase.sale_fault(state, view.power, n))
        self.goods = [view.profile(view.power, name) for name in names]
        self.aims: dict[str, None] = {}  # what its units are for
        self._kept, on = 0, state.rules.on
        # Only these make the price of a basket more than a sum, or forbid one.
        discounts = any(change.first_bought for change in state.rules.changes)
        self._intricate = discounts or bool(on(Adjust.BILL) or on(Forbid.BUY))

    @property
    def picks(self) -> tuple[Pick, ...]:
        return tuple(Pick(count, profile.name) for profile, count in self.counts.items() if count)

    def room_in(self, plants: Iterable[str]) -> int:
        """The most units that these complexes could place."""
        cheapest = max(1, min(kind.cost for kind in self.view.state.rules.kinds.values()))
        lines = (each for plant in plants for each in self.limits[plant].items())
        return sum(n // cheapest if line == production.BY_COST else n for line, n in lines)

    def best(self, merit: Callable[[UnitProfile], float]) -> list[UnitProfile]:
        """The kinds of any merit, the greatest first."""
        return sorted(
            (profile for profile in self.goods if merit(profile) > 0), key=merit, reverse=True
        )

    def keep(self, cash: int) -> None:
        self._kept += cash
        self.cash -= cash

    def add(self, profiles: list[UnitProfile], most: float = 1, aim: str = "") -> int:
        """Take up to so many of the first kinds that can be had. Returns how many."""
        state, taken = self.view.state, 0
        for profile in profiles:
            built = production.needs_complex(state, profile.name)
            while taken + 1 <= most and (self.room > 0 or not built):
                if not self._pay_for(profile):
                    break
                self.room, taken = self.room - built, taken + 1
        if taken and aim:
            self.aims[aim] = None
        return taken

    def put_back(self, profile: UnitProfile) -> None:
        self.counts[profile] -= 1
        self.cash, self.room = self.cash + profile.cost, self.room + 1

    def _pay_for(self, profile: UnitProfile) -> bool:
        state = self.view.state
        self.counts[profile] += 1
        cash = self.cash - profile.cost
        if self._intricate:
            cash = state.cash[state.power] - self._kept - purchase.price(state, self.picks)
            if cash >= 0 and Forbid.BUY.reason(
                state, state.power, new_units(state.power, self.picks)
            ):
                cash = -1
        if cash >= 0 and self._by_cost and placement.overflow_warning(state, self.picks):
            cash = -1
        if cash < 0:
            self.counts[profile] -= 1
        else:
            self.cash = cash
        return cash >= 0
