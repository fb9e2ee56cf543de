"""Irregulars are placed before any unit moves, and choose whether to fight."""

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.engine import control, groups
from axisgame.engine.answers import JOIN
from axisgame.engine.choices import chosen, chosen_units, offer
from axisgame.engine.combat import forces
from axisgame.engine.operations import Play, Step, with_status
from axisgame.engine.placement import (
    DELIVERY,
    Delivery,
    fees,
    is_early,
    place,
    rule_fault,
    sites,
    waiting,
)
from axisgame.engine.terms import ORDER, At, Attempt, Occasion, Permit
from axisgame.engine.unplaced import forfeit
from axisgame.model import phrases
from axisgame.model.actions import Choose, Pick, Place
from axisgame.model.decisions import Choice, Offer, Offering, Option
from axisgame.model.state import COMBAT_MOVE, PLACEMENT, State
from axisgame.model.units import Status, Trait, Unit
from axisgame.rules.traits.behaviour import Behaviour

behaviour = Behaviour(Trait.IRREGULAR)
behaviour.on(ORDER)(JOIN)


@behaviour.on(At.PHASE_BEGINS)
def before_any_move(state: State, occasion: Occasion) -> list[Step]:
    # A turn may have no combat movement.
    return [PlaceEarly()] if state.phase in (COMBAT_MOVE, PLACEMENT) else []


@behaviour.on(DELIVERY)
def in_any_territory(state: State, kind: str, territory: str) -> list[Delivery]:
    return [Delivery()] if kind in behaviour.kinds(state) else []


@behaviour.on(Permit.ATTACK)
def where_they_stand(state: State, attempt: Attempt) -> bool:
    kinds = behaviour.kinds(state)
    return any(unit.kind in kinds for unit in state.at(attempt.destination))


@behaviour.on(At.LINE_UP)
def may_join(state: State, occasion: Occasion) -> list[Step]:
    return [OfferToJoin(occasion.region)] if _lurking(state, occasion.region) else []


def _lurking(state: State, region: str) -> list[Unit]:
    return [unit for unit in forces.attackers(state, region) if control.lurks(state, unit, region)]


@frozen
class PlaceEarly(Step):
    """Irregulars that are still waiting when combat movement is to begin."""

    tag = "place-early"

    def ask(self, state: State) -> Offering | None:
        pool = {kind: n for kind, n in waiting(state).items() if is_early(state, kind)}
        if not pool:
            return None
        values = control.values(state)
        offers = [
            _offer(state, kind, count, site, values[site])
            for kind, count in pool.items()
            for site in sites(state, kind)
        ]
        offers.sort(key=lambda offer: control.is_friendly(state, state.power, offer.route[0]))
        units = ", ".join(phrases.counted(state.rules, n, kind) for kind, n in pool.items())
        prompt = f"{state.power} raises {units} in the lit territories, before any unit moves."
        warning = f"Not placed, and lost without refund: {units}."
        return Offering(state.power, prompt, Choose("done"), tuple(offers), warning=warning)

    def answer(self, play: Play, action: Action) -> None:
        if isinstance(action, Place):
            place(play, action)
            play.next(self)
        else:
            forfeit(play, [kind for kind in waiting(play.state) if is_early(play.state, kind)])


def _offer(state: State, kind: str, count: int, site: str, value: int) -> Offer:
    most = 1
    while most < count and not rule_fault(state, Place((Pick(most + 1, kind),), site)):
        most += 1
    order = Place((Pick(1, kind),), site)
    due = fees(state, order)
    owner, fee = state.owners.get(site), sum(each.amount for each in due)
    note = f"Held by {owner}, worth {value}." if owner else "Neutral, and it stays so."
    note += "".join(f" {phrases.ipcs(each.amount)} for {each.what}." for each in due if each.amount)
    label = f"{site} ({owner or 'neutral'})" + f", {phrases.ipcs(fee)}" * bool(fee)
    line = next((each.route for each in due), ())
    return Offer(label, order, goods=((kind, 0),), stock=(most,), fee=fee, note=note, line=line)


@frozen
class OfferToJoin(Step):
    """Irregulars choose whether to come out for their power's attack."""

    tag = "offer-to-join"
    region: str

    def ask(self, state: State) -> Choice | None:
        if not ((units := _lurking(state, self.region)) and forces.defenders(state, self.region)):
            return None
        force = phrases.force(state.rules, units, state.power)
        return offer(
            state.power,
            f"{force} in {self.region} may join the attack.",
            Option(JOIN.verb, "Join the attack", groups=groups.grouped(units)),
            Option("hold", "Stay hidden"),
            at=self.region,
        )

    def answer(self, play: Play, action: Action) -> None:
        state = play.state
        joining = chosen_units(state, chosen(self.ask(state), action, ""), action)
        hiding = (unit for unit in _lurking(state, self.region) if unit not in joining)
        state.put(self.region, [with_status(unit, Status.STOOD_DOWN) for unit in hiding])
