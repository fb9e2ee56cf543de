"""What an A-bomb does where it bursts, and the slow recovery."""

from attrs import evolve, frozen

from axisgame.plugin import (
    Action,
    Casualties,
    Choice,
    Domain,
    EventKind,
    Lose,
    Option,
    Play,
    Refusal,
    RollStep,
    RuleCounter,
    State,
    Step,
    Throw,
    Unit,
    chosen,
    control,
    destroy,
    groups,
    has_standing_order,
    offer,
    phrases,
    tell,
)
from axisgame.rules.experimental import overflow

DICE, RUIN = 3, "ruin"


@frozen
class Burst(RollStep):
    tag = "experimental.burst"
    rule: str
    region: str
    at_units: bool

    def throws(self, state: State) -> tuple[Throw, ...]:
        return (Throw(state.power, DICE, "A-bomb"),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state, region, total = play.state, self.region, sum(throws[0].faces)
        owners = tuple(overflow.victims(state, region))
        if self.at_units:
            text = f"The A-bomb destroys up to {total} units in and around {region}."
            near = tuple(overflow.neighbours(state, region))
            after: Step = Slaughter(self.rule, (region,), total, owners, near, owners)
        else:
            text = f"The A-bomb destroys up to {total} of value in and around {region}."
            left = overflow.lower(play, self.rule, f"{RUIN} ", region, total)
            after = overflow.Overflow(self.rule, f"{RUIN} ", region, left, owners)
        tell(play, EventKind.RESULT, text, state.power, region)
        play.next(after)


def _is_exposed(state: State, unit: Unit) -> bool:
    """Aircraft that are in the air are spared, with what they carry."""
    aloft = state.kind(unit).domain is Domain.AIR and unit.route and unit.owner in state.acting
    return not (aloft or unit.aboard is not None or control.is_installation(state, unit))


@frozen
class Slaughter(Step):
    """Each owner in turn loses units in some regions; what is left over falls on the next."""

    tag = "experimental.slaughter"
    rule: str
    places: tuple[str, ...]
    count: int
    owners: tuple[str, ...]
    next_places: tuple[str, ...] = ()
    next_owners: tuple[str, ...] = ()

    def _exposed(self, state: State) -> dict[Unit, str]:
        return {
            unit: place
            for place in self.places
            for unit in state.at(place)
            if unit.owner in self.owners[:1] and _is_exposed(state, unit)
        }

    def ask(self, state: State) -> Casualties | None:
        if not (self.count and (where := self._exposed(state))):
            return None
        owner, count = self.owners[0], min(self.count, len(where))
        cheapest = sorted(where, key=lambda unit: (state.kind(unit).cost, where[unit]))
        found = groups.grouped(cheapest, lambda unit: (f"in {where[unit]}",))
        counts = [sum(unit in cheapest[:count] for unit in group.units) for group in found]
        return Casualties(
            owner,
            f"{owner} chooses {phrases.amount(count, 'unit')} that the A-bomb destroys.",
            Lose(groups.picks_for(found, counts)),
            count,
            found,
            (owner,),
            only_answer=len(found) == 1 or count == len(where) or has_standing_order(state, owner),
            places=tuple(dict.fromkeys(where.values())),
        )

    def run(self, play: Play) -> None:
        if self.count and self.owners[1:]:
            play.next(evolve(self, owners=self.owners[1:]))
        elif self.count and self.next_places:
            play.next(Slaughter(self.rule, self.next_places, self.count, self.next_owners))

    def answer(self, play: Play, action: Action) -> None:
        state, asked = play.state, self.ask(play.state)
        assert asked is not None and isinstance(action, Lose)
        lost = groups.take(state, asked.groups, action.picks, "within reach of the A-bomb")
        if len(lost) != asked.count:
            reason = f"Choose {phrases.amount(asked.count, 'unit')}, not {len(lost)}."
            raise Refusal(state.rules.blame(self.rule, reason))
        where = self._exposed(state)
        for place in self.places:
            destroy(play, place, [unit for unit in lost if where[unit] == place], ", to the A-bomb")
        evolve(self, count=self.count - len(lost)).run(play)


@frozen
class Recover(Step):
    tag = "experimental.recover"
    rule: str

    def ask(self, state: State) -> Choice | None:
        ruins = RuleCounter(self.rule, RUIN).by_key(state)
        ours = sorted(name for name in ruins if state.owners.get(name) == state.power)
        # A complex builds more as its land recovers.
        ours.sort(key=lambda name: not control.complex_in(state, name))
        options = [Option("recover", f"{name}, down {ruins[name]}", name) for name in ours]
        prompt = f"{state.power} chooses which ruined territory regains 1 of its value."
        return offer(state.power, prompt, *options) if options else None

    def answer(self, play: Play, action: Action) -> None:
        state = play.state
        why = state.rules.blame(self.rule, f"Only ruined land of {state.power} recovers.")
        name = chosen(self.ask(state), action, why).region
        RuleCounter(self.rule, RUIN).add(state, -1, name)
        tell(play, EventKind.NOTE, f"{name} regains 1 of its value.", state.power, name)
