from collections.abc import Iterator

from attrs import frozen

from axisgame.plugin import (
    COMBAT,
    FIGURES,
    ORDER,
    Adjust,
    Amount,
    At,
    EventKind,
    Figure,
    Occasion,
    Offer,
    Play,
    Refusal,
    RollStep,
    Rule,
    RuleAction,
    RuleOrder,
    State,
    Step,
    Throw,
    Viewer,
    attack_fault,
    control,
    phrases,
    refuse_if,
    tell,
)
from axisgame.rules.experimental import overflow, supply

rule = Rule.beside(__file__)
ADVANCE, VERB = "fifth-column", "sabotage"


@frozen
class Damage:
    """Kept under the key "ROUND:VICTIM:TERRITORY": it ends with the victim's turn of that round."""

    key: str
    round: int
    victim: str
    territory: str
    points: int


def _damage(state: State) -> Iterator[Damage]:
    for key, points in state.memory.get(rule.id, {}).items():
        last, _, rest = key.partition(":")
        if last.isdecimal():
            yield Damage(key, int(last[:9]), *rest.partition(":")[::2], points)


@rule.on(Adjust.WORTH)
def lowered(state: State, worth: Amount) -> int:
    if rule.id not in state.memory:
        return 0
    return -sum(damage.points for damage in _damage(state) if damage.territory == worth.region)


@rule.on(FIGURES)
def counters(state: State, viewer: Viewer) -> Iterator[Figure]:
    for name in dict.fromkeys(damage.territory for damage in _damage(state)):
        here = sorted((d for d in _damage(state) if d.territory == name), key=lambda d: d.round)
        points = sum(damage.points for damage in here)
        spans = (f"−{d.points} until {d.victim}'s turn of round {d.round} ends" for d in here)
        badge = f"−{points} to r{here[-1].round}"
        yield Figure(name, "sabotage", points, badge, f"sabotage: {', '.join(spans)}")


def _fault(state: State) -> str | None:
    if not state.knows(state.power, ADVANCE):
        return f"{state.power} has no Fifth Column."
    return "The fifth column strikes once a turn." if VERB in state.used else None


def _target_fault(state: State, territory: str) -> str | None:
    if territory not in state.owners or control.is_friendly(state, state.power, territory):
        return f"{territory} is not enemy land."
    return attack_fault(state, territory)


def _lines(state: State) -> dict[str, supply.Line]:
    return supply.lines_from(state, supply.complexes(state, state.power))


def _offers(state: State) -> list[Offer]:
    found = [
        Offer(
            f"Sabotage {name}, worth {control.worth(state, (name,))}"
            + f", toll {line.cost}" * bool(line.cost),
            RuleAction(VERB, (name,)),
            fee=line.cost,
            line=line.route,
        )
        for name, line in ({} if _fault(state) else _lines(state)).items()
        if not (_target_fault(state, name) or supply.toll_fault(state, line))
        and overflow.has_value(state, name)
    ]
    return sorted(found, key=lambda offer: offer.fee - control.worth(state, offer.route))


def _sabotage(play: Play, order: RuleAction) -> None:
    state, target = play.state, order.route[0]
    refuse_if(_fault(state) or _target_fault(state, target))
    if not (line := _lines(state).get(target)):
        raise Refusal(f"No supply line runs from a complex of {state.power} to {target}.")
    refuse_if(supply.toll_fault(state, line))
    supply.pay_tolls(play, line)
    text = f"{state.power}'s fifth column strikes in {target}, by way of {line.route[-2]}."
    tell(play, EventKind.BATTLE, text, state.power, target)
    play.next(Sabotage(target))


rule.on(ORDER)(RuleOrder(VERB, f"{VERB}: A", (COMBAT,), _offers, _sabotage))
rule.on(ORDER)(overflow.SUFFER)


@frozen
class Sabotage(RollStep):
    tag = "experimental.sabotage"
    region: str

    def throws(self, state: State) -> tuple[Throw, ...]:
        return Throw(state.power, 1, "damage"), Throw(state.power, 1, "turns")

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state, (points, turns) = play.state, (throw.faces[0] for throw in throws)
        victim, order = state.owners[self.region], list(state.board.powers)
        last = (
            state.round + turns - (order.index(state.board.seat(victim)) > order.index(state.power))
        )
        key = f"{last}:{victim}:"
        left = overflow.lower(play, rule.id, key, self.region, points)
        text = (
            f"The sabotage does {points} damage, for {phrases.amount(turns, 'turn')} of {victim}."
        )
        tell(play, EventKind.RESULT, text, state.power, self.region)
        side = tuple(p for p in overflow.victims(state, self.region) if state.allied(victim, p))
        play.next(overflow.Overflow(rule.id, key, self.region, left, side))


@rule.on(At.TURN_ENDS)
def at_the_end(state: State, at: Occasion) -> list[Step]:
    return [Lapse()] * (rule.id in state.memory)


@frozen
class Lapse(Step):
    tag = "experimental.sabotage-lapses"

    def run(self, play: Play) -> None:
        state = play.state
        for damage in list(_damage(state)):
            if damage.victim == state.power and damage.round <= state.round:
                rule.remember(state, damage.key, 0)
                text = f"The sabotage in {damage.territory} is made good: {damage.points} of value."
                tell(play, EventKind.NOTE, text, state.power)
