"""Raising irregulars, which are placed before any unit moves."""

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.engine import control
from axisgame.engine.operations import Play, Step
from axisgame.engine.placement import fees, forfeit, is_early, place, rule_fault, sites, waiting
from axisgame.model import phrases
from axisgame.model.actions import Choose, Pick, Place
from axisgame.model.decisions import Offer, Offering
from axisgame.model.state import State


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
