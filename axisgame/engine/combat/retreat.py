"""Leaving a battle: submarines withdrawing, the attacker retreating, fighters without a deck."""

from collections.abc import Sequence

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal
from axisgame.engine import carriers, control, groups
from axisgame.engine.answers import SUBMERGE
from axisgame.engine.choices import chosen, chosen_units, offer
from axisgame.engine.combat import fire, forces
from axisgame.engine.combat.casualties import has_standing_order
from axisgame.engine.operations import Play, Step, destroy, shift, tell, with_status
from axisgame.engine.terms import Forbid, Permit
from axisgame.model import phrases
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import Battle, State
from axisgame.model.units import Domain, Status, Trait, Unit


def leave(play: Play, units: Sequence[Unit], region: str, destination: str, verb: str) -> None:
    state = play.state
    shift(state, units, region, destination)
    text = f"{verb} from {region} to {destination}: {phrases.force(state.rules, units)}."
    tell(play, EventKind.LEFT, text, units[0].owner, region, units, (region, destination))


def _has_way_back(state: State, battle: Battle) -> bool:
    return any(control.is_safe(state, state.power, origin) for origin in battle.origins)


def must_stay(state: State, unit: Unit) -> bool:
    if Status.DROPPED in unit.status and state.battle and not _has_way_back(state, state.battle):
        return True
    if (battle := state.battle) and battle.amphibious:
        if not Permit.RETREAT.granted(state, unit.owner, (unit,), (battle.region,)):
            return True
    return Status.LANDED in unit.status or bool(Forbid.RETREAT.reason(state, unit.owner, (unit,)))


def goes_back(state: State, unit: Unit) -> bool:
    """Whether a retreat takes it to another region."""
    rooted = must_stay(state, unit) or control.is_irregular(state, unit)
    return not (rooted or state.kind(unit).domain is Domain.AIR)


def _ways_back(state: State) -> list[str]:
    attackers = forces.attackers(state, forces.current(state).region)
    force = [unit for unit in attackers if goes_back(state, unit)]
    return [
        origin
        for origin in forces.current(state).origins
        if not any(control.entry_fault(state, unit, origin) for unit in force)
        and not any(Forbid.RETREAT_TO.reason(state, u.owner, (u,), (origin,)) for u in force)
        and not control.is_hostile(state, state.power, origin)
        and (state.board.is_sea(origin) or control.is_friendly(state, state.power, origin))
    ]


@frozen
class OfferWithdrawal(Step):
    tag = "offer-withdrawal"
    attacking: bool
    early: bool = False  # before a round, rather than after it

    def ask(self, state: State) -> Choice | None:
        region = forces.current(state).region
        units = forces.side(state, region, self.attacking)
        traits = state.rules.with_trait
        boats = [unit for unit in units if unit.kind in traits[Trait.WITHDRAWS] and not self.early]
        divers = [
            unit
            for unit in units
            if unit.kind in traits[Trait.SUBMERGES_EARLY if self.early else Trait.SUBMERGES]
            and not Forbid.SUBMERGE.reason(state, unit.owner, (unit,), (region,))
        ]
        able = list({unit.id: unit for unit in (*boats, *divers)}.values())
        if not (able and forces.both_stand(state, region)):
            return None
        seat = forces.leader(state, region, able)
        if has_standing_order(state, seat):
            return None
        options = [
            Option("withdraw", f"Withdraw to {zone}", zone, groups.grouped(boats))
            for zone in self._havens(state, region, seat)
            if boats and not any(control.entry_fault(state, boat, zone) for boat in boats)
        ]
        if divers:
            down = Option(SUBMERGE.verb, "Submerge", region, groups.grouped(divers))
            options.insert(0, evolve(down, also=("withdraw",) * bool(boats)))
        ways = phrases.listed(dict.fromkeys(option.verb for option in options), "or") or "withdraw"
        prompt = f"{seat} may {ways} {phrases.force(state.rules, able, seat)} in {region}."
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
    rest = [unit for unit in force if not must_stay(state, unit)]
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
    if is_deadlocked(state) or not any(must_stay(state, unit) for unit in rest):
        return True
    out = (unit for unit in rest if not must_stay(state, unit))
    state.put(region, [with_status(unit, Status.STOOD_DOWN) for unit in out])
    return False


def diverts(state: State, zone: str, aircraft: Unit) -> bool:
    return Permit.DIVERT.granted(state, aircraft.owner, (aircraft,), (zone,))


def refuges(state: State, zone: str, aircraft: Unit) -> list[str]:
    """Where a defender could go if its carrier sank: friendly land, then zones to find a deck."""
    board = state.board
    near = board.regions[zone].adjacent if diverts(state, zone, aircraft) else board.islands(zone)
    return [
        place
        for place in sorted(near, key=board.is_sea)
        if (board.is_sea(place) or control.is_friendly(state, aircraft.owner, place))
        and not control.entry_fault(state, aircraft, place)
    ]


@frozen
class FindDecks(Step):
    """Defending aircraft whose carrier sank land nearby, or are lost."""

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
        # Those that may divert wait to see what the other battles leave them.
        units = [u for u in units if not (state.battles and diverts(state, self.zone, u))]
        return [unit for unit in units if unit.owner == units[0].owner]

    def ask(self, state: State) -> Choice | None:
        if not (units := self._homeless(state)):
            return None
        owner = units[0].owner
        some = groups.grouped(units) if diverts(state, self.zone, units[0]) else ()
        options = [
            Option("land", self._label(state, place), place, some)
            for place in (self.zone, *refuges(state, self.zone, units[0]))
            if not state.board.is_sea(place)
            or len(carriers.stow(state.copy(), place, units)) < len(units)
        ]
        prompt = f"{owner} must land {phrases.force(state.rules, units, owner)} whose carrier sank."
        options = options[:1] if has_standing_order(state, owner) else options
        return offer(owner, prompt, *options) if options else None

    def _label(self, state: State, place: str) -> str:
        if not state.board.is_sea(place):
            return f"Land on {place}"
        return "Land on a carrier" + f" in {place}" * (place != self.zone)

    def run(self, play: Play) -> None:
        if units := self._homeless(play.state):
            destroy(play, self.zone, units, ", with nowhere to land")
            play.next(self)

    def answer(self, play: Play, action: Action) -> None:
        state = play.state
        units, rule = (
            self._homeless(state),
            "They land on a friendly carrier or island in the same zone.",
        )
        if diverts(state, self.zone, units[0]):
            rule = "They land on a friendly carrier or territory, at most one space away."
        option = chosen(self.ask(state), action, rule)
        units = chosen_units(state, option, action) or units
        if state.board.is_sea(option.region):
            if option.region != self.zone:
                left = carriers.stow(state.copy(), option.region, units)
                units = [unit for unit in units if unit not in left]
                if not units:
                    raise Refusal(f"No deck in {option.region} takes those aircraft.")
                leave(play, units, self.zone, option.region, "Flown")
            carriers.stow(state, option.region, units)
        else:
            # They have had their battle for this turn.
            grounded = [with_status(unit, Status.STOOD_DOWN) for unit in units]
            leave(play, grounded, self.zone, option.region, "Flown")
        play.next(self)
