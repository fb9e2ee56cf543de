"""Amphibious assaults: landings that waited on a sea battle, and shore bombardment."""

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.events import Happening
from axisgame.engine import control, groups
from axisgame.engine.combat import forces
from axisgame.engine.combat.choices import chosen, chosen_units, offer
from axisgame.engine.movement.transports import go_ashore
from axisgame.engine.play import Play, Step, tell, with_status
from axisgame.engine.stats import stat
from axisgame.model import words
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import State
from axisgame.model.units import Stat, Status, Unit


def settle_landings(play: Play, zone: str, cleared: bool) -> None:
    """After a sea battle, make the landings declared from its zone, or call them off."""
    state = play.state
    # Ships that retreated have taken their troops to a neighbouring zone.
    for place in (zone, *forces.current(state).origins):
        if place != zone and control.is_hostile(state, state.power, place):
            continue
        waiting = [u for u in state.at(place) if u.shore and u.aboard is not None]
        for shore in dict.fromkeys(unit.shore for unit in waiting):
            troops = [unit for unit in waiting if unit.shore == shore]
            force = words.force(state.rules, troops, state.power)
            if cleared and place == zone:
                text = f"{state.power} lands {force} in {shore}."
                tell(play, Happening.MOVED, text, state.power, shore, troops, (zone, shore))
                go_ashore(play, troops, zone, shore)
            else:
                state.put(place, [evolve(unit, shore="") for unit in troops])
                text = f"The landing of {force} in {shore} is called off."
                tell(play, Happening.NOTE, text, state.power, shore)


def _gunships(state: State) -> list[tuple[str, Unit]]:
    landed = forces.attackers(state, forces.current(state).region)
    zones = dict.fromkeys(unit.route[-2] for unit in landed if Status.LANDED in unit.status)
    return [
        (zone, ship)
        for zone in zones
        if zone not in state.embattled
        for ship in state.at(zone)
        if ship.owner in state.acting
        and Status.FOUGHT not in ship.status
        and stat(state, ship, Stat.BOMBARD)
    ]


@frozen
class OfferBombardment(Step):
    tag = "offer-bombardment"

    def ask(self, state: State) -> Choice | None:
        if not (gunships := _gunships(state)):
            return None
        zones = {ship.id: zone for zone, ship in gunships}
        ships = [ship for _, ship in gunships]
        force = words.force(state.rules, ships, state.power)
        return offer(
            state.power,
            f"{state.power} may bombard {forces.current(state).region} with {force}. "
            "A ship that fires does nothing more this turn.",
            Option("bombard", "Bombard", groups=groups.grouped(ships, lambda s: (zones[s.id],))),
            Option("hold", "Hold fire"),
        )

    def answer(self, play: Play, action: Action) -> None:
        state = play.state
        ships = chosen_units(state, chosen(self.ask(state), action, ""), action)
        for zone, ship in _gunships(state):
            if ship in ships:
                state.put(zone, [with_status(ship, Status.FOUGHT)])
        state.battle = evolve(forces.current(state), bombarding=tuple(s.rested() for s in ships))
