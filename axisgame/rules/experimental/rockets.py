from collections.abc import Iterator

from attrs import frozen

from axisgame.plugin import (
    COMBAT_MOVE,
    ORDER,
    PURCHASE,
    REACT,
    RESEARCH,
    ROCKET,
    SET_UP,
    At,
    Attempt,
    Event,
    EventKind,
    Forbid,
    Occasion,
    Offer,
    Play,
    Refusal,
    Rule,
    RuleAction,
    RuleOrder,
    State,
    Status,
    Step,
    Unit,
    control,
    shift,
    tell,
    with_status,
)
from axisgame.rules.experimental.supply import complexes

rule = Rule.beside(__file__)
LAUNCHER, ADVANCE, VERB = "rocket-launcher", "rockets", "site launcher"


def _provide(play: Play, power: str) -> None:
    """Give a power with the advance its launcher, at the capital if it has a complex there."""
    state = play.state
    if not state.knows(power, ADVANCE):
        return
    if any(u.kind == LAUNCHER and u.owner == power for us in state.units.values() for u in us):
        return
    sites = sorted(complexes(state, power), key=lambda n: n != state.board.powers[power].capital)
    for site in sites[:1]:
        launcher = state.new_unit(LAUNCHER, power)
        launcher = with_status(launcher, Status.NEW) if power == state.power else launcher
        state.put(site, [launcher])
        text = f"A {LAUNCHER} of {power} appears in {site}."
        tell(play, EventKind.PLACED, text, power, site, [launcher])


@rule.on(SET_UP)
def for_those_with_rockets(play: Play, opening: bool) -> None:
    for power in play.state.board.powers:
        _provide(play, power)


@rule.on(REACT)
def with_the_advance(play: Play, event: Event) -> None:
    if event.kind is EventKind.ADVANCE and play.state.tech[event.power][-1] == ADVANCE:
        _provide(play, event.power)


@rule.on(At.TURN_BEGINS)
def at_the_start(state: State, at: Occasion) -> list[Step]:
    return [Replace()] * (state.phase == RESEARCH and state.knows(state.power, ADVANCE))


@frozen
class Replace(Step):
    tag = "experimental.replace-launcher"

    def run(self, play: Play) -> None:
        _provide(play, play.state.power)


@rule.on(Forbid.MOVE)
def only_in_noncombat(state: State, attempt: Attempt) -> str | None:
    if attempt.unit.kind == LAUNCHER and state.phase == COMBAT_MOVE:
        return f"The {LAUNCHER} moves only in non-combat, after it has fired."
    return None


@rule.on(Forbid.ATTACK)
def only_the_launcher(state: State, attempt: Attempt) -> str | None:
    if attempt.mission != ROCKET:
        return None
    there = (unit for unit in state.at(attempt.origin) if unit.owner in state.acting)
    if not state.knows(state.power, ADVANCE) or any(unit.kind == LAUNCHER for unit in there):
        return None
    return f"Only the {LAUNCHER} fires rockets, and {state.power} has none in {attempt.origin}."


def _new(state: State) -> list[tuple[str, Unit]]:
    return [
        (r, u) for r, u in state.acting_units() if u.kind == LAUNCHER and Status.NEW in u.status
    ]


def _offers(state: State) -> Iterator[Offer]:
    for region, _ in _new(state) if state.knows(state.power, ADVANCE) else ():
        for site in complexes(state, state.power):
            if site != region and VERB not in state.used:
                yield Offer(f"Site the new launcher in {site}", RuleAction(VERB, (site,)))


def _site(play: Play, order: RuleAction) -> None:
    state, site = play.state, order.route[0]
    if VERB in state.used or not (new := _new(state)):
        raise Refusal(f"A {LAUNCHER} is sited once, in the turn that it appears.")
    (region, launcher), plant = new[0], control.complex_in(state, site)
    if site == region or not plant or plant.owner != launcher.owner:
        raise Refusal(f"The {LAUNCHER} can appear at another complex of {state.power} instead.")
    shift(state, [launcher], region, site)
    text = f"The new {LAUNCHER} is sited in {site} instead."
    tell(play, EventKind.LEFT, text, state.power, site, [launcher], (region, site))


rule.on(ORDER)(RuleOrder(VERB, f"{VERB}: A", (RESEARCH, PURCHASE), _offers, _site))
