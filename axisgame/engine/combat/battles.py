"""The turn's battles: declaring them, and the order in which they may be fought."""

from attrs import frozen

from axisgame.core.events import Happening
from axisgame.core.refusal import Refusal
from axisgame.engine import control
from axisgame.engine.combat import assault, flak, forces
from axisgame.engine.combat.missions import flying, missions
from axisgame.engine.combat.rounds import BeginBattle
from axisgame.engine.play import Play, Step, tell
from axisgame.model import words
from axisgame.model.actions import Fight
from axisgame.model.state import Battle, State
from axisgame.model.units import Domain, Unit


def attacking_force(state: State, battle: Battle) -> list[Unit]:
    """The attackers, with those that have yet to land."""
    if battle.mission:
        return flying(state, battle.region, battle.mission)
    landing = [unit for _, unit in forces.waiting_to_land(state, battle.region)]
    return forces.attackers(state, battle.region) + landing


def _is_live(state: State, battle: Battle) -> bool:
    region = battle.region
    if not (force := attacking_force(state, battle)):
        return False
    if battle.mission:
        return not missions(state)[battle.mission].target_fault(state, region)
    if control.is_hostile(state, state.power, region):
        return True
    # A scenario can stand troops in enemy land that nobody defends.
    return not (
        state.board.is_sea(region) or control.is_friendly(state, state.power, region)
    ) and any(state.kind(unit).domain is Domain.LAND and unit.aboard is None for unit in force)


def planned(state: State) -> list[Battle]:
    """The battles that the moves so far would bring: missions, then at sea, then on land."""
    sites = dict.fromkeys(
        Battle(unit.shore if unit.shore and unit.aboard is not None else region, unit.mission)
        for region, unit in state.acting_units()
    )
    live = [battle for battle in sites if _is_live(state, battle)]
    return sorted(live, key=lambda b: (not b.mission, not state.board.is_sea(b.region), b.region))


def declare(play: Play) -> None:
    state = play.state
    state.battles = tuple(planned(state))
    state.embattled |= {battle.region for battle in state.battles if not battle.mission}
    play.next(*flak.barrages(state), DropLapsed())


@frozen
class DropLapsed(Step):
    """Strike off battles whose attackers are all shot down, sunk or turned back."""

    tag = "drop-lapsed"

    def run(self, play: Play) -> None:
        self._drop(play.state)
        assault.call_off_landings(play)
        self._drop(play.state)

    def _drop(self, state: State) -> None:
        state.battles = tuple(battle for battle in state.battles if _is_live(state, battle))


def waiting_fault(state: State, battle: Battle) -> str | None:
    if battle.mission:
        return None
    zones = dict.fromkeys(zone for zone, _ in forces.waiting_to_land(state, battle.region))
    if not zones:
        return None
    return f"The troops for {battle.region} land only after the battle in {words.listed(zones)}."


def ready(state: State) -> list[Battle]:
    return [battle for battle in state.battles if not waiting_fault(state, battle)]


def fight(play: Play, order: Fight) -> None:
    """Begin all that is ready in a region; missions come before its battle."""
    state = play.state
    here = [battle for battle in state.battles if battle.region == order.region]
    if not here:
        others = words.listed(dict.fromkeys(battle.region for battle in state.battles))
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
    steps = [
        BeginMission(b.region, b.mission) if b.mission else BeginBattle(b.region) for b in starting
    ]
    play.next(*steps, DropLapsed())


@frozen
class BeginMission(Step):
    tag = "begin-mission"
    region: str
    mission: str

    def run(self, play: Play) -> None:
        state = play.state
        mission = missions(state)[self.mission]
        units = flying(state, self.region, self.mission)
        force = words.force(state.rules, units, state.power)
        text = f"{state.power} makes {mission.title} on {self.region} with {force}."
        tell(play, Happening.BATTLE, text, state.power, self.region, units)
        play.next(mission.strike(self.region))


def unfought_fault(state: State) -> str | None:
    if not state.battles:
        return None
    regions = words.listed(dict.fromkeys(battle.region for battle in state.battles))
    return f"Every battle must be fought first. Still to fight: {regions}."
