from axisgame.engine import control
from axisgame.engine.terms import Attempt, Forbid
from axisgame.model import phrases
from axisgame.model.state import COMBAT_MOVE, Purchase, State
from axisgame.model.units import Status, Unit
from axisgame.rules.nuclear.labs import LAB
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)

BOMB = "atomic-bomb"


def ready_bombs(state: State, territory: str) -> list[Unit]:
    """The acting power's bombs that have lain in a territory since the turn began."""
    return [
        unit
        for unit in state.at(territory)
        if unit.kind == BOMB and unit.owner in state.acting and not (unit.taken_from or unit.aboard)
    ]


def _labs(state: State, territory: str) -> int:
    """How many can build this turn."""
    if not control.owned_all_turn(state, state.power, territory):
        return 0
    return sum(
        unit.kind == LAB and unit.owner == state.power and Status.NEW not in unit.status
        for unit in state.at(territory)
    )


@rule.on(Forbid.BUY)
def one_a_lab(state: State, attempt: Attempt) -> str | None:
    if not (wanted := attempt.how_many(BOMB)):
        return None
    labs = sum(_labs(state, territory) for territory in state.units)
    if wanted + sum(bought.kind == BOMB for bought in state.purchases) <= labs:
        return None
    return f"Each lab builds one bomb a turn, and {state.power} has {phrases.amount(labs, LAB)}."


@rule.on(Forbid.PLACE)
def at_its_lab(state: State, attempt: Attempt) -> str | None:
    site = attempt.destination
    if not (wanted := attempt.how_many(BOMB)):
        return None
    room = _labs(state, site) - state.purchases.count(Purchase(BOMB, site))
    if wanted <= room:
        return None
    return f"A bomb is placed at the lab that built it; {site} can take {room} more."


@rule.on(Forbid.MOVE)
def only_in_noncombat(state: State, attempt: Attempt) -> str | None:
    unit = attempt.unit
    if state.phase != COMBAT_MOVE or not state.kind(unit).holds.get(BOMB):
        return None
    if not any(load.kind == BOMB for load in state.cargo(attempt.route[0], unit)):
        return None
    if control.is_escape(state, unit.owner, attempt.route):
        return None
    return f"The {unit.kind} has a bomb aboard, and bombs are moved only in non-combat."
