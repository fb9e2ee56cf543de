"""Leaving a battle: submarines withdrawing, the attacker retreating, fighters without a deck."""

from collections.abc import Sequence

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.events import EventKind
from axisgame.engine import carriers, control, groups
from axisgame.engine.answers import SUBMERGE
from axisgame.engine.choices import chosen, chosen_units, offer
from axisgame.engine.combat import fire, forces
from axisgame.engine.combat.casualties import has_standing_order
from axisgame.engine.operations import Play, Step, destroy, shift, tell, with_status
from axisgame.engine.terms import Forbid, Permit
from axisgame.model import phrases
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import State
from axisgame.model.units import Domain, Status, Trait, Unit


def leave(play: Play, units: Sequence[Unit], region: str, destination: str, verb: str) -> None:
    state = play.state
    shift(state, units, region, destination)
    text = f"{verb} from {region} to {destination}: {phrases.force(state.rules, units)}."
    tell(play, EventKind.LEFT, text, units[0].owner, region, units, (region, destination))


def _must_stay(state: State, unit: Unit) -> bool:
    if (battle := state.battle) and battle.amphibious:
        if not Permit.RETREAT.granted(state, unit.owner, (unit,), (battle.region,)):
            return True
    return Status.LANDED in unit.status or bool(Forbid.RETREAT.reason(state, unit.owner, (unit,)))


def goes_back(state: State, unit: Unit) -> bool:
    """Whether a retreat takes it to another region."""
    rooted = _must_stay(state, unit) or control.is_irregular(state, unit)
    return not (rooted or state.kind(unit).domain is Domain.AIR)


def _ways_back(state: State) -> list[str]:
    attackers = forces.attackers(state, forces.current(state).region)
    force = [unit for unit in attackers if goes_back(state, unit)]
    return [
        origin
        for origin in forces.current(state).origins
        if not any(control.entry_fault(state, unit, origin) for unit in force)
        and not control.is_hostile(state, state.power, origin)
        and (state.board.is_sea(origin) or control.is_friendly(state, state.power, origin))
    ]


@frozen
class OfferWithdrawal(Step):
    tag = "offer-withdrawal"
    attacking: bool

    def ask(self, state: State) -> Choice | None:
        region = forces.current(state).region
        units = forces.side(state, region, self.attacking)
        boats = [unit for unit in units if Trait.WITHDRAWS in state.kind(unit).traits]
        if not (boats and forces.both_stand(state, region)):
            return None
        seat = forces.leader(state, region, boats)
        if has_standing_order(state, seat):
            return None
        options = [
            Option("withdraw", f"Withdraw to {zone}", zone, groups.grouped(boats))
            for zone in self._havens(state, region, seat)
            if not any(control.entry_fault(state, boat, zone) for boat in boats)
        ]
        if divers := [unit for unit in boats if Trait.SUBMERGES in state.kind(unit).traits]:
            down = Option(SUBMERGE.verb, "Submerge", region, groups.grouped(divers))
            options.insert(0, evolve(down, also=("withdraw",)))
        ways = phrases.listed(dict.fromkeys(option.verb for option in options), "or") or "withdraw"
        prompt = f"{seat} may {ways} {phrases.force(state.rules, boats, seat)} in {region}."
        return offer(seat, prompt, Option("stay", "Stay and fight"), *options)

    def _havens(self, state: State, region: str, power: str) -> list[str]:
        if self.attacking:
            zones = _ways_back(state)
        else:
            zones = [
                zone
                for zone in state.board.regions[region].adjacent
                if all(state.allied(power, unit.owner) for unit in state.at(zone))
            ]
        return [
            zone
            for zone in zones
            if state.board.is_sea(zone)
            and zone not in state.embattled
            and not control.canal_fault(state, power, region, zone)
        ]

    def answer(self, play: Play, action: Action) -> None:
        state = play.state
        where = "that an attacking ship came from" if self.attacking else "with no enemy units"
        rule = f"They withdraw to an adjacent zone {where}, with no battle or closed canal."
        option = chosen(self.ask(state), action, rule)
        boats = chosen_units(state, option, action)
        if option.verb == SUBMERGE.verb:
            gone = (Status.SUBMERGED, Status.STOOD_DOWN)
            state.put(option.region, [with_status(boat, *gone) for boat in boats])
            text = f"Submerged in {option.region}: {phrases.force(state.rules, boats)}."
            tell(play, EventKind.LEFT, text, boats[0].owner, option.region, boats)
        elif option.region:
            leave(play, boats, forces.current(state).region, option.region, "Withdrawn")


def is_deadlocked(state: State) -> bool:
    return not any(fire.shots(state, volley) for volley in reversed(fire.Volley))


def retreats(state: State) -> list[Option]:
    """The attacker's ways out of the battle, if it has any."""
    battle = forces.current(state)
    force = forces.attackers(state, battle.region)
    rest = [unit for unit in force if not _must_stay(state, unit)]
    stay = "; those who cannot leave fight on" * (len(rest) < len(force))
    at_home = control.is_friendly(state, state.power, battle.region)
    if at_home or not any(goes_back(state, unit) for unit in rest):
        return [Option("retreat", f"Break off the attack{stay}")] * bool(rest)
    return [Option("retreat", f"Retreat to {place}{stay}", place) for place in _ways_back(state)]


def retreat(play: Play, destination: str) -> bool:
    """Land and sea units go; aircraft stay aloft until non-combat movement.

    False if some who cannot retreat are left to fight on.
    """
    state = play.state
    region = forces.current(state).region
    surface = [unit for unit in forces.attackers(state, region) if goes_back(state, unit)]
    if surface and destination:
        leave(play, surface, region, destination, "Retreated")
        if control.is_infested(state, state.power, destination):
            # They have had their battle for this turn.
            gone = {unit.id for unit in surface}
            arrived = (unit for unit in state.at(destination) if unit.id in gone)
            state.put(destination, [with_status(unit, Status.STOOD_DOWN) for unit in arrived])
    rest = forces.attackers(state, region)
    if is_deadlocked(state) or not any(_must_stay(state, unit) for unit in rest):
        return True
    out = (unit for unit in rest if not _must_stay(state, unit))
    state.put(region, [with_status(unit, Status.STOOD_DOWN) for unit in out])
    return False


@frozen
class FindDecks(Step):
    """Defending aircraft whose carrier sank land in the same zone, or are lost."""

    tag = "find-decks"
    zone: str

    def _homeless(self, state: State) -> list[Unit]:
        units = [
            unit
            for unit in state.at(self.zone)
            if state.kind(unit).domain is Domain.AIR
            and unit.aboard is None
            and not state.allied(state.power, unit.owner)
        ]
        return [unit for unit in units if unit.owner == units[0].owner]

    def ask(self, state: State) -> Choice | None:
        if not (units := self._homeless(state)):
            return None
        owner = units[0].owner
        options = [
            Option("land", f"Land on {island}", island)
            for island in state.board.islands(self.zone)
            if control.is_friendly(state, owner, island)
            and not control.entry_fault(state, units[0], island)
        ]
        if len(carriers.stow(state.copy(), self.zone, units)) < len(units):
            options.insert(0, Option("land", "Land on a carrier", self.zone))
        prompt = f"{owner} must land {phrases.force(state.rules, units, owner)} whose carrier sank."
        options = options[:1] if has_standing_order(state, owner) else options
        return offer(owner, prompt, *options) if options else None

    def run(self, play: Play) -> None:
        if units := self._homeless(play.state):
            destroy(play, self.zone, units, ", with nowhere to land")
            play.next(self)

    def answer(self, play: Play, action: Action) -> None:
        state = play.state
        rule = "They land on a friendly carrier or island in the same zone."
        option, units = chosen(self.ask(state), action, rule), self._homeless(state)
        if option.region == self.zone:
            carriers.stow(state, self.zone, units)
        else:
            # They have had their battle for this turn.
            grounded = [with_status(unit, Status.STOOD_DOWN) for unit in units]
            leave(play, grounded, self.zone, option.region, "Flown")
        play.next(self)
