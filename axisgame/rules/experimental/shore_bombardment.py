from collections.abc import Iterator

from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal
from axisgame.engine import control, groups
from axisgame.engine.combat import assault, forces
from axisgame.engine.combat.aim import Shot
from axisgame.engine.combat.battles import DropLapsed, attack_fault
from axisgame.engine.combat.bombardment import Aftermath
from axisgame.engine.combat.fire import free_fire
from axisgame.engine.operations import Play, tell, with_status
from axisgame.engine.rule_orders import RuleOrder
from axisgame.engine.stats import stat
from axisgame.engine.terms import ORDER
from axisgame.model import phrases
from axisgame.model.actions import RuleAction
from axisgame.model.decisions import Offer
from axisgame.model.state import COMBAT, Battle, State
from axisgame.model.units import Stat, Status
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
VERB = "shell"


def _target_fault(state: State, zone: str, shore: str) -> str | None:
    board = state.board
    if not board.is_sea(zone) or board.is_sea(shore) or shore not in board.regions[zone].adjacent:
        return "Ships shell a coast of their own zone."
    if not (control.is_hostile(state, state.power, shore) and forces.defenders(state, shore)):
        return f"There are no enemy forces to shell in {shore}."
    if Battle(shore) in state.battles:
        return f"A battle is to be fought in {shore}, and the ships can open it with their guns."
    return attack_fault(state, shore)


def _offers(state: State) -> Iterator[Offer]:
    for zone in filter(state.board.is_sea, sorted(state.units)):
        ships = groups.grouped(assault.ready_guns(state, zone))
        picks = groups.picks_for(ships, [len(group.units) for group in ships], state.power)
        for shore in state.board.regions[zone].adjacent if ships else ():
            if not _target_fault(state, zone, shore):
                yield Offer(
                    f"Shell {shore}", RuleAction(VERB, (zone, shore), picks=picks), groups=ships
                )


def _shell(play: Play, order: RuleAction) -> None:
    state, (zone, shore) = play.state, order.route
    if fault := _target_fault(state, zone, shore):
        raise Refusal(fault)
    if zone in state.embattled:
        raise Refusal(
            f"There is a battle in {zone} this turn, so its ships cannot shell the shore."
        )
    able = groups.grouped(assault.ready_guns(state, zone))
    ships = groups.take(state, able, order.picks, f"that can still fire in {zone}")
    state.put(zone, [with_status(ship, Status.FOUGHT) for ship in ships])
    targets = forces.defenders(state, shore)
    text = f"{state.power} shells {shore} with {phrases.force(state.rules, ships, state.power)}."
    tell(play, EventKind.BATTLE, text, state.power, shore, [*ships, *targets])
    shots = [Shot(ship, stat(state, ship, Stat.BOMBARD)) for ship in ships]
    after = Aftermath(shore, tuple(unit.id for unit in targets), "The shelling")
    play.next(*free_fire(state, shore, shots, targets), after, DropLapsed())


rule.on(ORDER)(
    RuleOrder(
        VERB, f"{VERB} 1 battleship: A > B", (COMBAT,), _offers, _shell, picks=True, regions=2
    )
)
