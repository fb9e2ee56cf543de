"""The turn's battles: declaring them, and the order in which they may be fought."""

from collections.abc import Iterable
from itertools import starmap

from attrs import evolve, frozen

from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control
from axisgame.engine.combat import assault, flak, forces, retreat, rockets
from axisgame.engine.combat.jump import Jump
from axisgame.engine.combat.missions import flying, missions, strikers
from axisgame.engine.combat.rounds import BeginBattle
from axisgame.engine.operations import Play, Step, tell
from axisgame.engine.terms import At, Forbid, Permit
from axisgame.model import phrases
from axisgame.model.actions import Fight
from axisgame.model.state import COMBAT, NONCOMBAT_MOVE, Battle, State
from axisgame.model.units import Status, Unit


def attacking_force(state: State, battle: Battle) -> list[Unit]:
    """The attackers, with those that have yet to land."""
    region = battle.region
    if battle.mission:
        return flying(state, region, battle.mission)
    landing = [unit for _, unit in forces.waiting_to_land(state, region)]
    return forces.attackers(state, region) + landing + forces.waiting_to_jump(state, region)


def declaration(zone: str, attack: bool) -> str:
    """The note, among what the turn has `used`, that ships which block nothing are to be fought."""
    return f"{'attack' if attack else 'ignore'}: {zone}"


def is_sea_battle(state: State, zone: str) -> bool:
    """Ships that block nothing are attacked by those who come to them, unless ordered otherwise."""
    if not (
        control.is_contested(state, state.power, zone) and (force := forces.warlike(state, zone))
    ):
        return False
    if control.is_hostile(state, state.power, zone) or declaration(zone, True) in state.used:
        return True
    return declaration(zone, False) not in state.used and any(unit.route for unit in force)


def _is_live(state: State, battle: Battle) -> bool:
    region = battle.region
    if battle.mission:
        mission = missions(state)[battle.mission]
        return bool(strikers(state, region, mission.name)) and not mission.target_fault(
            state, region
        )
    if state.board.is_sea(region):
        return is_sea_battle(state, region)
    hostile = control.is_hostile(state, state.power, region)
    held = control.is_friendly(state, state.power, region)
    if held and not (hostile or control.is_infested(state, state.power, region)):
        return False
    force = [u for u in attacking_force(state, battle) if not control.lurks(state, u, region)]
    if hostile:
        return bool(force)
    if held:
        # Enemies who lurk are attacked only by those who came to do so.
        return any(unit.route for unit in force)
    # A scenario can stand troops in enemy land that nobody defends.
    return any(forces.can_capture(state, unit) for unit in force)


def optional(state: State) -> list[Battle]:
    """Battles that a rule permits, and that nobody has to fight."""
    return [b for b in _face_offs(state) if not attack_fault(state, b.region)]


def attack_fault(state: State, region: str) -> str | None:
    """A house rule's objection to an attack that takes no move."""
    return Forbid.ATTACK.reason(state, state.power, route=(region,))


def _face_offs(state: State) -> list[Battle]:
    if state.phase != COMBAT or not state.rules.on(Permit.ATTACK):
        return []
    return [
        Battle(region)
        for region in sorted(state.units.keys() - state.embattled)
        if Permit.ATTACK.granted(state, state.power, route=(region,))
        and forces.both_stand(state, region)
    ]


def planned(state: State) -> list[Battle]:
    """The battles that the moves so far would bring: missions, then at sea, then on land."""
    sites = dict.fromkeys(
        (unit.shore if unit.shore and unit.aboard is not None else region, unit.mission)
        for region, unit in state.acting_units()
    )
    live = [battle for battle in starmap(Battle, sites) if _is_live(state, battle)]
    return sorted(live, key=lambda b: (not b.mission, not state.board.is_sea(b.region), b.region))


def declare(play: Play) -> None:
    state = play.state
    state.battles = tuple(planned(state))
    state.embattled |= {battle.region for battle in state.battles if not battle.mission}
    regions = [battle.region for battle in state.battles if not battle.mission]
    # Troops also jump where others have already taken the land.
    regions += [
        r for r in sorted(state.taken) if r not in regions and forces.waiting_to_jump(state, r)
    ]
    play.next(*meetings(state), *flak.barrages(state), *approach(state, regions), DropLapsed())


def meetings(state: State) -> list[Step]:
    """What comes before any AA fire. A mission that is met then is not intercepted again."""
    found: list[Step] = []
    for battle in state.battles:
        if steps := At.BEFORE_FLAK.steps(state, battle.region, battle.mission):
            state.used |= {_met(battle.region, battle.mission)}
            found += steps
    return found


def _met(region: str, mission: str) -> str:
    return f"{mission} met: {region}"


def approach(state: State, regions: Iterable[str]) -> list[Step]:
    """What comes between AA fire and the battles in these regions."""
    steps: list[Step] = []
    for region in regions:
        steps += At.APPROACH.steps(state, region)
        steps += [Jump(region)] * bool(forces.waiting_to_jump(state, region))
    return steps


@frozen
class DropLapsed(Step):
    """Strike off battles whose attackers are all shot down, sunk or turned back."""

    tag = "drop-lapsed"

    def run(self, play: Play) -> None:
        self._drop(play.state)
        assault.settle_landings(play)
        self._drop(state := play.state)
        if not state.battles and state.rules.on(Permit.DIVERT):
            play.next(*map(retreat.FindDecks, sorted(filter(state.board.is_sea, state.embattled))))

    def _drop(self, state: State) -> None:
        state.battles = tuple(battle for battle in state.battles if _is_live(state, battle))


def waiting_fault(state: State, battle: Battle) -> str | None:
    if battle.mission:
        return None
    waiting = dict.fromkeys(zone for zone, _ in forces.waiting_to_land(state, battle.region))
    if not (zones := [zone for zone in waiting if Battle(zone) in state.battles]):
        return _order_fault(state, battle)
    return f"The troops for {battle.region} land only after the battle in {phrases.listed(zones)}."


def _stage(state: State, battle: Battle) -> int:
    """Missions, then landings with the sea battles that they wait on, then the rest."""
    if battle.mission:
        return 0
    landed = any(Status.LANDED in unit.status for unit in forces.attackers(state, battle.region))
    waiting = forces.waiting_to_land(state, battle.region)
    return 1 if landed or waiting or assault.landings_from(state, battle.region) else 2


def _order_fault(state: State, battle: Battle) -> str | None:
    if not (why := Forbid.OUT_OF_ORDER.reason(state, state.power, route=(battle.region,))):
        return None
    stage, others = _stage(state, battle), (b for b in state.battles if b.region != battle.region)
    first = dict.fromkeys(other.region for other in others if _stage(state, other) < stage)
    return f"{why} First comes {phrases.listed(first)}." if first else None


def ready(state: State) -> list[Battle]:
    return [battle for battle in state.battles if not waiting_fault(state, battle)]


def fight(play: Play, order: Fight) -> None:
    """Begin all that is ready in a region; missions come before its battle."""
    state = play.state
    here = [battle for battle in state.battles if battle.region == order.region]
    if not here and Battle(order.region) in _face_offs(state):
        refuse_if(attack_fault(state, order.region))
        state.embattled |= {order.region}
        play.next(BeginBattle(order.region), DropLapsed())
        return
    if here and state.phase == NONCOMBAT_MOVE:
        barrages = [barrage for barrage in flak.barrages(state) if barrage.region == order.region]
        play.next(*barrages, *approach(state, [order.region]), PressOn(order.region))
        return
    if not here:
        others = phrases.listed(dict.fromkeys(battle.region for battle in state.battles))
        rest = f" Still to fight: {others}." if others else ""
        raise Refusal(f"There is no battle to fight in {order.region}.{rest}")
    starting = [battle for battle in here if not waiting_fault(state, battle)]
    if not starting:
        raise Refusal(str(waiting_fault(state, here[0])))
    # Clearing a zone lands its troops, who could take a target before it is struck.
    shores = assault.landings_from(state, order.region)
    starting[:0] = [
        battle
        for battle in state.battles
        if battle.mission
        and battle.region in shores
        and not control.is_hostile(state, state.power, battle.region)
    ]
    state.battles = tuple(battle for battle in state.battles if battle not in starting)
    steps: list[Step] = []
    for battle in starting:
        region = battle.region
        if battle.mission:
            steps.append(BeginMission(region, battle.mission))
        else:
            if state.rules.on(Forbid.OUT_OF_ORDER):
                state.used |= {rockets.TOO_LATE}
            steps += [*At.LINE_UP.steps(state, region), BeginBattle(region)]
    play.next(*steps, DropLapsed())


@frozen
class BeginMission(Step):
    tag = "begin-mission"
    region: str
    mission: str

    def run(self, play: Play) -> None:
        state = play.state
        mission = missions(state)[self.mission]
        flight = flying(state, self.region, self.mission)
        units = [unit for unit in flight if Status.STOOD_DOWN not in unit.status]
        if not _is_live(state, Battle(self.region, self.mission)):
            # An earlier mission has left it no target.
            return
        force = phrases.force(state.rules, units, state.power)
        text = f"{state.power} makes {mission.title} on {self.region} with {force}."
        tell(play, EventKind.BATTLE, text, state.power, self.region, units)
        play.next(Strike(self.region, self.mission))
        if _met(self.region, self.mission) not in state.used:
            play.next(*At.INTERCEPTION.steps(state, self.region, self.mission))


@frozen
class Strike(Step):
    tag = "strike"
    region: str
    mission: str

    def run(self, play: Play) -> None:
        state, region = play.state, self.region
        mission = missions(state)[self.mission]
        # A rule may have removed the target since the mission began.
        if strikers(state, region, self.mission) and not mission.target_fault(state, region):
            play.next(mission.strike(region))
        else:
            tell(play, EventKind.RESULT, f"No bomb falls on {region}.", state.power, region)


@frozen
class PressOn(Step):
    """Open a second attack, if AA fire has left anyone to make it."""

    tag = "press-on"
    region: str

    def run(self, play: Play) -> None:
        state, battle = play.state, Battle(self.region)
        for zone, _ in forces.waiting_to_land(state, self.region):
            assault.make_landings(play, zone, self.region)
        live = _is_live(state, battle)
        state.battles = tuple(other for other in state.battles if other != battle)
        there = (unit for unit in state.at(self.region) if Status.PRESSING in unit.status)
        state.put(self.region, [evolve(u, status=u.status - {Status.PRESSING}) for u in there])
        if live:
            play.next(*At.LINE_UP.steps(state, self.region), BeginBattle(self.region))


def unfought_fault(state: State) -> str | None:
    if not state.battles:
        return None
    regions = phrases.listed(dict.fromkeys(battle.region for battle in state.battles))
    return f"Every battle must be fought first. Still to fight: {regions}."
