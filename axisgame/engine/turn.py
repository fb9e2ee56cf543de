"""The phases of a turn, and the passing of turns."""

from collections.abc import Callable

from attrs import evolve, frozen

from axisgame.core.events import Event, EventKind
from axisgame.core.reading import within_limit
from axisgame.core.refusal import refuse_if
from axisgame.engine import (
    control,
    minors,
    new_carriers,
    placement,
    purchase,
    research,
    rule_orders,
    unplaced,
)
from axisgame.engine.combat import battles, rockets
from axisgame.engine.movement import airfields, combat_moves, follow_up, moving_units
from axisgame.engine.operations import Play, Step, pay, tell
from axisgame.engine.terms import SCORES, Adjust, Amount, At
from axisgame.engine.victory import CheckVictory
from axisgame.model import phrases
from axisgame.model import state as names
from axisgame.model.actions import EndPhase, Switch
from axisgame.model.state import State
from axisgame.model.units import Status, Trait, Unit


@frozen
class Phase:
    title: str
    has_work: Callable[[State], object]  # without any, the screen passes over the phase
    begin: Callable[[Play], None] = lambda play: None
    fault: Callable[[State], str | None] = lambda state: None  # why it cannot end yet
    warnings: Callable[[State], list[str]] = lambda state: []  # what ending it now would waste
    finish: Callable[[Play], None] = lambda play: None


def _launch(play: Play) -> None:
    airfields.launch(play.state)


def _begin_noncombat_move(play: Play) -> None:
    minors.reunite(play.state)
    _launch(play)
    follow_up.refresh(play.state)


def _begin_combat(play: Play) -> None:
    state = play.state
    if minors.is_unsettled(state):
        # A scenario can stand units in a battle with no move made.
        engaged = (p for p in state.acting if battles.planned(minors.seen_as(state, p)))
        minors.settle(state, [next(engaged, state.power)])
    _launch(play)
    battles.declare(play)


PHASES = {
    names.RESEARCH: Phase(
        "Research", research.open_charts, warnings=research.warnings, finish=research.finish
    ),
    names.PURCHASE: Phase("Purchase", purchase.can_buy, warnings=purchase.warnings),
    names.COMBAT_MOVE: Phase(
        "Combat move",
        moving_units.can_move,
        _launch,
        combat_moves.idle_fault,
        finish=combat_moves.commit,
    ),
    names.COMBAT: Phase(
        "Combat",
        lambda state: state.battles or battles.optional(state) or rockets.useful_rockets(state),
        _begin_combat,
        battles.unfought_fault,
    ),
    names.NONCOMBAT_MOVE: Phase(
        "Non-combat move",
        lambda state: state.battles or moving_units.can_move(state),
        _begin_noncombat_move,
        lambda state: battles.unfought_fault(state) or airfields.carrier_fault(state),
        airfields.warnings,
        airfields.land_all,
    ),
    names.PLACEMENT: Phase(
        "Placement",
        placement.can_place,
        warnings=unplaced.warnings,
        finish=new_carriers.finish,
    ),
}


def has_work(state: State) -> bool:
    work = PHASES[state.phase].has_work(state) or _is_worth_switching(state)
    return bool(work or rule_orders.offers(state) or rule_orders.may_hide_offers(state))


def _is_worth_switching(state: State) -> bool:
    """If nobody has attacked, those who stand by have had their chance."""
    if state.phase != names.COMBAT or minors.switch_fault(state):
        return False
    attacked = state.embattled or state.taken or any(u.route for _, u in state.acting_units())
    return bool(attacked) and moving_units.can_move(evolve(state, acting=state.standing_by))


def switch(play: Play, order: Switch) -> None:
    state = play.state
    refuse_if(minors.switch_fault(state) or battles.unfought_fault(state))
    minors.switch(state)
    tell(play, EventKind.NOTE, f"Now {phrases.listed(state.acting)} may attack.", state.power)
    _begin_phase(play, names.COMBAT_MOVE)


def end_phase(play: Play, order: EndPhase) -> None:
    phase = PHASES[play.state.phase]
    refuse_if(phase.fault(play.state))
    play.next(NextPhase())
    phase.finish(play)


def begin_turn(play: Play) -> None:
    """Open the turn of `state.power`, at `state.phase`."""
    state = play.state
    unplaced.call_up_reserves(state)
    text = f"Round {state.round}: {state.power}."
    play.tell(Event(EventKind.TURN, text, state.power, amount=state.round))
    _begin_phase(play, state.phase)
    if state.phase in (names.RESEARCH, names.PURCHASE):
        play.next(*At.TURN_BEGINS.steps(state))


def _begin_phase(play: Play, name: str) -> None:
    play.state.phase = name
    play.tell(Event(EventKind.PHASE, f"{PHASES[name].title}.", play.state.power, phase=name))
    PHASES[name].begin(play)
    play.next(*At.PHASE_BEGINS.steps(play.state))


@frozen
class NextPhase(Step):
    tag = "next-phase"

    def run(self, play: Play) -> None:
        state = play.state
        if later := state.phases[state.phases.index(state.phase) + 1 :]:
            _begin_phase(play, later[0])
        else:
            before = At.BEFORE_INCOME.steps(state)
            after = At.TURN_ENDS.steps(state)
            play.next(*before, CollectIncome(), *after, CheckVictory(), NextTurn())


@frozen
class CollectIncome(Step):
    tag = "collect-income"

    def run(self, play: Play) -> None:
        state, power = play.state, play.state.power
        if not control.governs(state, power):
            tell(play, EventKind.NOTE, f"{power} collects nothing without its capital.", power)
            return
        income = control.income(state, power)
        worth = control.holdings(state, power)
        sum_ = f"{income} of {phrases.ipcs(worth)}" if worth > income else phrases.ipcs(income)
        held = (name for name, owner in state.owners.items() if owner == power)
        rules = [rule for name in held for rule in control.yield_by_rule(state, name)]
        sum_ += state.rules.credit([*rules, *Adjust.INCOME.by_rule(state, Amount(worth, power))])
        text = f"{power} collects {sum_} and has {within_limit(state.cash[power] + income)}."
        pay(play, power, -income, text)
        for title, bonus in _named_bonuses(state, power):
            bonus = max(bonus, -state.cash[power])
            verb = "collects" if bonus > 0 else "pays"
            pay(play, power, -bonus, f"{power} {verb} {phrases.ipcs(abs(bonus))}: {title}.")


def _named_bonuses(state: State, power: str) -> list[tuple[str, int]]:
    """Those with a title of their own, then the rest of each rule's."""
    rest, found = control.bonuses(state, power), []
    # Goals count the board, so they are not worked out where nothing pays a bonus.
    for rule, score in SCORES.by_rule(state) if state.rules.on(Adjust.BONUS) else ():
        if score.pays and score.holder == power and score.value:
            found.append((score.title + state.rules.credit([rule]), score.value))
            rest[rule] = rest.get(rule, 0) - score.value
    return found + [(state.rules.cards[rule].title, n) for rule, n in rest.items() if n]


@frozen
class NextTurn(Step):
    tag = "next-turn"

    def run(self, play: Play) -> None:
        state = play.state
        # A complex that has been moved or replaced counts as a built one.
        plants = {name: control.complex_in(state, name) for name in state.starting_complexes}
        state.starting_complexes = frozenset(
            name for name, u in plants.items() if u and not (u.route or Status.NEW in u.status)
        )
        for region, units in state.units.items():
            if [u for u in units if u.route or u.status or u.shore or u.taken_from or u.damage]:
                state.units[region] = tuple(_mended(state, unit.rested()) for unit in units)
        order = state.board.turns
        index = (order.index(state.power) + 1) % len(order)
        state.round = within_limit(state.round + (index == 0))
        state.power, state.acting = order[index], state.board.playing(order[index])
        state.standing_by = ()
        state.phases, state.phase = names.TURN, names.TURN[0]
        state.taken, state.counts, state.purchases = {}, {}, ()
        state.effects = {name: p for name, p in state.effects.items() if p not in state.acting}
        state.used = state.embattled = frozenset()
        begin_turn(play)


def _mended(state: State, unit: Unit) -> Unit:
    lasting = Trait.STAYS_DAMAGED in state.kind(unit).traits
    return evolve(unit, damage=0) if unit.damage and not lasting else unit
