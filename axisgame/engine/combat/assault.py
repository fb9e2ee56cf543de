"""Amphibious assaults: landings that waited on a sea battle, and shore bombardment."""

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.events import Happening
from axisgame.engine import groups
from axisgame.engine.combat import forces
from axisgame.engine.combat.choices import chosen, chosen_units, offer
from axisgame.engine.movement.transports import go_ashore
from axisgame.engine.play import Play, Step, tell, with_status
from axisgame.engine.stats import stat
from axisgame.model import words
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import State
from axisgame.model.units import Stat, Status, Unit


def landings_from(state: State, zone: str) -> dict[str, list[Unit]]:
    """The troops that wait for this zone to be cleared, by where they are to land."""
    found: dict[str, list[Unit]] = {}
    for unit in state.at(zone):
        if unit.shore and unit.aboard is not None:
            found.setdefault(unit.shore, []).append(unit)
    return found


def make_landings(play: Play, zone: str) -> None:
    state = play.state
    for shore, troops in landings_from(state, zone).items():
        text = f"{state.power} lands {words.force(state.rules, troops, state.power)} in {shore}."
        tell(play, Happening.MOVED, text, state.power, shore, troops, (zone, shore))
        go_ashore(play, troops, zone, shore)


def call_off_landings(play: Play) -> None:
    """Troops stay aboard when no battle is left that could clear their zone."""
    state = play.state
    for zone in sorted(state.units.keys() - {battle.region for battle in state.battles}):
        for shore, troops in landings_from(state, zone).items():
            state.put(zone, [evolve(unit, shore="") for unit in troops])
            force = words.force(state.rules, troops, state.power)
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
