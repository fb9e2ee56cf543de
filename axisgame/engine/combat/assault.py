"""Amphibious assaults: landings that waited on a sea battle, and shore bombardment."""

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal
from axisgame.engine import control, groups
from axisgame.engine.choices import chosen, chosen_units, offer
from axisgame.engine.combat import forces
from axisgame.engine.operations import Play, Step, tell, with_status
from axisgame.engine.stats import stat
from axisgame.engine.terms import Adjust
from axisgame.engine.unloading import go_ashore
from axisgame.model import phrases
from axisgame.model.actions import Choose
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, Status, Trait, Unit


def landings_from(state: State, zone: str) -> dict[str, list[Unit]]:
    """The troops that wait for this zone to be cleared, by where they are to land."""
    found: dict[str, list[Unit]] = {}
    for unit in state.at(zone):
        if unit.shore and unit.aboard is not None:
            found.setdefault(unit.shore, []).append(unit)
    return found


def make_landings(play: Play, zone: str, only: str = "") -> None:
    state = play.state
    for shore, troops in landings_from(state, zone).items():
        if only not in ("", shore):
            continue
        text = f"{state.power} lands {phrases.force(state.rules, troops, state.power)} in {shore}."
        tell(play, EventKind.MOVED, text, state.power, shore, troops, (zone, shore))
        go_ashore(play, troops, zone, shore)


def settle_landings(play: Play) -> None:
    """Troops with no battle left to wait for land if their zone is clear, or else stay aboard."""
    state = play.state
    zones = {region for region, unit in state.acting_units() if unit.shore}
    for zone in sorted(zones - {battle.region for battle in state.battles}):
        retreated = any(Status.FOUGHT in unit.status and unit.shore for unit in state.at(zone))
        if not (retreated or control.is_hostile(state, state.power, zone)):
            make_landings(play, zone)
        for shore in landings_from(state, zone):
            call_off(play, zone, shore)


def call_off(play: Play, zone: str, shore: str) -> None:
    state, troops = play.state, landings_from(play.state, zone)[shore]
    state.put(zone, [evolve(unit, shore="") for unit in troops])
    who = phrases.force(state.rules, troops, state.power)
    text = f"The landing of {who} in {shore} is called off."
    tell(play, EventKind.NOTE, text, state.power, shore)


def ready_guns(state: State, zone: str) -> list[Unit]:
    """The ships in a zone that could bombard."""
    return [
        ship
        for ship in (state.at(zone) if zone not in state.embattled else ())
        if ship.owner in state.acting
        and state.kind(ship).domain is Domain.SEA
        and not ship.status & {Status.FOUGHT, Status.STOOD_DOWN}
        and stat(state, ship, Stat.BOMBARD)
    ]


def gunships(state: State, territory: str) -> list[tuple[str, Unit]]:
    """The best ships that can open the battle for a territory together, each with its zone."""
    found = _in_range(state, territory)
    if (most := most_gunships(state, territory, len(found))) < len(found):
        return sorted(found, key=lambda each: -stat(state, each[1], Stat.BOMBARD))[:most]
    return found


def most_gunships(state: State, territory: str, able: int) -> int:
    return able and Adjust.BOMBARDING.total(state, able, state.power, territory)


def _in_range(state: State, territory: str) -> list[tuple[str, Unit]]:
    board, free = state.board, state.rules.with_trait[Trait.BOMBARDS_AT_WILL]
    if board.is_sea(territory):
        return []
    landed = forces.attackers(state, territory)
    zones = {unit.route[-2] for unit in landed if Status.LANDED in unit.status}
    abroad = not control.is_friendly(state, state.power, territory)
    return [
        (zone, ship)
        for zone in board.regions[territory].adjacent
        if zone in zones or (free and abroad and board.is_sea(zone))
        for ship in ready_guns(state, zone)
        if zone in zones or ship.kind in free
    ]


def _gunships(state: State) -> list[tuple[str, Unit]]:
    region = forces.current(state).region
    able = forces.both_stand(state, region) and gunships(state, region)
    return _in_range(state, region) if able else []


@frozen
class OfferBombardment(Step):
    tag = "offer-bombardment"

    def ask(self, state: State) -> Choice | None:
        if not (found := _gunships(state)):
            return None
        zones = {ship.id: zone for zone, ship in found}
        ships = [ship for _, ship in found]
        force = phrases.force(state.rules, ships, state.power)
        if (most := len(gunships(state, forces.current(state).region))) < len(ships):
            force = f"{most} of {force}"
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
        best = [ship for _, ship in gunships(state, forces.current(state).region)]
        if len(ships) > len(best):
            if isinstance(action, Choose) and action.picks:
                reason = f"At most {phrases.amount(len(best), 'ship')} may bombard here."
                raise Refusal(state.rules.blame(state.rules.on(Adjust.BOMBARDING)[0].rule, reason))
            ships = best
        for zone, ship in _gunships(state):
            if ship in ships:
                state.put(zone, [with_status(ship, Status.FOUGHT)])
        state.battle = evolve(forces.current(state), bombarding=tuple(s.rested() for s in ships))
