"""What stands where."""

from functools import cached_property

from axisgame.bots.estimate import Battles, Conditions
from axisgame.bots.geography import Geography
from axisgame.bots.memory import Memory, Stack
from axisgame.bots.profiles import Force, UnitProfile
from axisgame.engine import control
from axisgame.model.state import State
from axisgame.model.units import Trait, Unit


class Forces:
    def __init__(self, state: State, memory: Memory) -> None:
        self.state, self.power = state, state.power
        self.level, self.weights = memory.level, memory.weights
        self.geography, self.side = state.board.derived(Geography), state.side(state.power)
        self.allies, self.memory = state.board.allies[state.power], memory
        memory.renew(state)
        self._known = memory.stacks
        self.stacks: dict[str, Stack] = {}
        self.friends: dict[str, Force] = {}
        self.foes: dict[str, Force] = {}
        for region, units in state.units.items():
            if (stack := memory.stacks.get(region)) is None or stack.units is not units:
                stack = memory.stacks[region] = self._stack(region, units)
            self.stacks[region] = stack
            for side, force in stack.sides.items():
                (self.friends if side == self.side else self.foes)[region] = force
        self.held = {name for name, owner in state.owners.items() if owner in self.allies}

    def follows(self, state: State) -> bool:
        """Take up a later position of the same turn, if the board is as it was."""
        was = self.state
        if state is not was:
            same = (state.units, state.owners, state.acting, state.memory, state.round)
            if same != (was.units, was.owners, was.acting, was.memory, was.round):
                return False
            self.memory.renew(state)
            if self.memory.stacks is not self._known or state.power != was.power:
                return False
            self.state = state
        return True

    def profile(self, owner: str, kind: str) -> UnitProfile:
        return self.memory.profiles.of(self.state, owner, kind)

    def battles(self, terms: Conditions = Conditions()) -> Battles:  # noqa: B008
        if (found := self.memory.battles.get(terms)) is None:
            found = self.memory.battles[terms] = Battles(self.memory.profiles, terms)
        return found

    def _stack(self, region: str, units: tuple[Unit, ...]) -> Stack:
        counts: dict[tuple[str, str, bool], int] = {}
        for unit in units:
            key = unit.owner, unit.kind, unit.aboard is not None
            counts[key] = counts.get(key, 0) + 1
        stack, state = Stack(units, {}, {}, {}, {}, {}), self.state
        for (owner, kind, aboard), count in counts.items():
            profile, side = self.profile(owner, kind), state.side(owner)
            one = profile.one
            if profile.land and aboard:
                force, one = stack.cargo, profile.as_cargo
            elif not profile.fights:
                force = stack.works
            elif profile.land and not (
                profile.takes_land or control.is_friendly(state, owner, region)
            ):
                continue
            else:
                force = stack.sides.setdefault(side, {})
                stack.weight[side] = stack.weight.get(side, 0) + profile.weight * count
            force[profile] = force.get(profile, 0) + count
            stack.packed[side] = stack.packed.get(side, 0) + one * count
        return stack

    def packed(self, region: str, ours: bool) -> int:
        """Our side's units there, or everyone else's."""
        if (stack := self.stacks.get(region)) is None:
            return 0
        friends = stack.packed.get(self.side, 0)
        return friends if ours else sum(stack.packed.values()) - friends

    @cached_property
    def capital(self) -> str:
        """Ours, if we hold it."""
        name = self.state.board.powers[self.power].capital
        return name if name in self.held else ""

    @cached_property
    def plants(self) -> dict[str, str]:
        """Each complex's owner."""
        producing = self.state.rules.with_trait[Trait.PRODUCES]
        return {
            name: profile.owner
            for name, stack in self.stacks.items()
            for profile in stack.works
            if profile.name in producing
        }

    def flak(self, region: str, ignoring: Trait = Trait.IGNORES_ATTACKS) -> int:
        """What AA fire there hits on, leaving out the kinds with this trait."""
        if (stack := self.stacks.get(region)) is None or not stack.works:
            return 0
        return max([s.flak for s in stack.works if ignoring not in s.kind.traits], default=0)

    @cached_property
    def assets(self) -> Force:
        """All that the power owns."""
        found: Force = {}
        for stack in self.stacks.values():
            for force in (stack.sides.get(self.side, {}), stack.cargo, stack.works):
                for profile, count in force.items():
                    if profile.owner == self.power:
                        found[profile] = found.get(profile, 0) + count
        return found
