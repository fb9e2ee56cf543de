"""What the side whose turn it is would hold a region with, once the turn is over."""

from contextlib import suppress

from attrs import evolve

from axisgame.core.dice import Dice
from axisgame.core.refusal import Refusal
from axisgame.engine import control, placement
from axisgame.engine.movement import airfields
from axisgame.engine.operations import Play
from axisgame.engine.placement import deliveries
from axisgame.engine.production import Output, needs_complex
from axisgame.engine.stats import stat_of
from axisgame.model.actions import Pick, Place
from axisgame.model.state import COMBAT_MOVE, PLACEMENT, State
from axisgame.model.units import Domain, Stat, Trait, Unit


def at_rest(state: State) -> State:
    """The position with nothing done this turn, less the aircraft that cannot stay."""
    rest = evolve(
        state.copy(),
        phase=COMBAT_MOVE,
        acting=(*state.acting, *state.standing_by),
        standing_by=(),
        taken={},
        purchases=(),
        used=frozenset(),
        counts={},
        embattled=frozenset(),
        battles=(),
        battle=None,
        agenda=(),
    )
    for region, units in airfields.stranded(state).items():
        rest.lift(region, [*units, *(load for u in units for load in state.cargo(region, u))])
    for region, stack in rest.units.items():
        if any(u.route or u.status or u.shore or u.taken_from or u.damage for u in stack):
            rest.units[region] = tuple(_rested(rest, unit) for unit in stack)
    return rest


def _rested(state: State, unit: Unit) -> Unit:
    mends = unit.damage and Trait.STAYS_DAMAGED not in state.kind(unit).traits
    return (evolve(unit, damage=0) if mends else unit).rested()


def holding(rest: State, region: str) -> State:
    """The position with the region won; the same one if it is held already."""
    power, stack = rest.power, rest.at(region)
    ours = rest.board.is_sea(region) or control.is_friendly(rest, power, region)
    theirs = [unit for unit in stack if not rest.allied(power, unit.owner)]
    if ours and all(control.is_irregular(rest, unit) for unit in theirs):
        return rest
    won = rest.copy()
    won.lift(region, theirs)
    if not ours:
        won.owners[region] = power
        works = (unit for unit in theirs if control.is_installation(rest, unit))
        kept = (unit for unit in works if Trait.RAZED not in rest.kind(unit).traits)
        won.put(region, [evolve(unit, owner=power) for unit in kept])
    return won


def turn_of(rest: State, enemy: str) -> State:
    """An enemy's next combat move, if nobody moves before it."""
    order = list(rest.board.powers)
    now, then = order.index(rest.power), order.index(enemy)
    begun = (order * 2)[now + 1 : then + 1 + len(order) * (then < now)]
    turn = evolve(
        rest.copy(),
        power=enemy,
        acting=(enemy,),
        round=rest.round + (then < now),
        effects={name: power for name, power in rest.effects.items() if power not in begun},
    )
    airfields.launch(turn)
    return turn


class Reinforcements:
    """The units that are bought and not yet placed, and would help in a defence."""

    def __init__(self, state: State) -> None:
        self._state = state = evolve(state, phase=PLACEMENT)
        kinds, self._waiting = state.rules.kinds, placement.waiting(state)

        def merit(kind: str) -> tuple[int, int]:
            works = Trait.INSTALLATION in kinds[kind].traits
            defence = 0 if works else 1 + stat_of(state, state.power, kind, Stat.DEFENCE)
            return defence, stat_of(state, state.power, kind, Stat.FLAK)

        self._kinds = sorted((k for k in self._waiting if any(merit(k))), key=merit, reverse=True)
        self._plants = Output(state)

    def at(self, region: str) -> list[Unit]:
        """As many as could be placed there, the best defenders first."""
        state, kinds = self._state, self._state.rules.kinds
        # Ships go first, since a new carrier may bring a deck for new aircraft.
        domains = (Domain.SEA, Domain.AIR) if state.board.is_sea(region) else (None,)
        for domain in domains:
            for kind in self._kinds:
                if domain in (kinds[kind].domain, None) and self._has_source(kind, region):
                    state = _placed(state, kind, self._waiting[kind], region)
        return [unit for unit in state.at(region) if unit.id >= self._state.next_id]

    def _has_source(self, kind: str, region: str) -> bool:
        state = self._state
        return bool(
            self._plants.sources(region)
            or not needs_complex(state, kind)
            or deliveries(state, kind, region)
        )


def _placed(state: State, kind: str, count: int, region: str) -> State:
    """The position with all of them placed, or else as many as fit."""

    def after(before: State, number: int) -> State:
        play = Play(before.copy(), Dice(0))
        placement.place(play, Place((Pick(number, kind),), region))
        return play.state

    with suppress(Refusal):
        return after(state, count)
    with suppress(Refusal):
        for _ in range(count - 1):
            state = after(state, 1)
    return state
