"""What the attacker means to do, short of fighting to the end alone."""

from collections.abc import Iterable

from attrs import frozen

from axisgame.core.events import Tally
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Domain, Unit

MOST_ROUNDS = 99


@frozen
class Plan:
    """An attacker leaves only if the rules let it, and never while nothing can hit it."""

    retreat_after: int = 0  # rounds, if any
    retreat_aircraft: bool = False  # once nothing else is left
    second_wave: tuple[Tally, ...] = ()  # attacks what is left, unless the place has fallen

    @property
    def retreats(self) -> bool:
        return bool(self.retreat_after or self.retreat_aircraft)

    def is_time(self, state: State, rounds: int, left: Iterable[Unit]) -> bool:
        """Whether to retreat after so many rounds, with these attackers."""
        if 0 < self.retreat_after <= rounds:
            return True
        return self.retreat_aircraft and all(state.kind(u).domain is Domain.AIR for u in left)

    def retreat_in_words(self) -> str:
        """
        >>> Plan(2, retreat_aircraft=True).retreat_in_words()
        'after 2 rounds or when only aircraft are left'
        """
        ways = [f"after {phrases.amount(self.retreat_after, 'round')}"] * bool(self.retreat_after)
        return " or ".join(ways + ["when only aircraft are left"] * self.retreat_aircraft)


TO_THE_END = Plan()
