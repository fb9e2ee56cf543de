from collections.abc import Iterator

from attrs import frozen

from axisgame.plugin import (
    CAPTOR,
    COMBAT_MOVE,
    ORDER,
    PLACEMENT,
    PURCHASE,
    RESEARCH,
    At,
    Attempt,
    EventKind,
    Forbid,
    NextPhase,
    Occasion,
    Offer,
    Play,
    Rule,
    RuleAction,
    RuleOrder,
    State,
    Status,
    Step,
    Unit,
    land_all,
    refuse_if,
    tell,
    with_status,
)

rule = Rule.beside(__file__)
rule.on(ORDER)(CAPTOR)
WAITS, LEADS, VERB = "UK", "USA", "d-day"
# The round in which it was declared, and the id of the first unit made since.
ROUND, FIRST_NEW = "round", "first new unit"


def _fault(state: State) -> str | None:
    if state.power != WAITS or LEADS not in state.board.powers:
        return f"The {WAITS} declares it, on its own turn."
    if rule.recall(state, ROUND):
        return "It comes once in a game."
    if any(unit.route for _, unit in state.acting_units()):
        return f"It is declared before any {WAITS} unit has moved."
    return None


def _offers(state: State) -> Iterator[Offer]:
    if not _fault(state):
        note = f"Once a game: the {WAITS} waits, and moves and fights on the turn of the {LEADS}."
        yield Offer("Declare D-Day", RuleAction(VERB), note=note)


def _declare(play: Play, order: RuleAction) -> None:
    state = play.state
    refuse_if(_fault(state))
    rule.remember(state, ROUND, state.round)
    rule.remember(state, FIRST_NEW, state.next_id)
    text = f"D-Day: the {WAITS} holds back its forces, to move and fight with the {LEADS}."
    tell(play, EventKind.CARD, text, WAITS)
    if state.phase == COMBAT_MOVE:
        state.phases = (RESEARCH, PURCHASE, COMBAT_MOVE, PLACEMENT)
        land_all(play)
        play.next(NextPhase())
    else:
        state.phases = (RESEARCH, PURCHASE, PLACEMENT)


rule.on(ORDER)(
    RuleOrder(VERB, VERB, (RESEARCH, PURCHASE, COMBAT_MOVE), _offers, _declare, regions=0)
)


def _is_the_day(state: State) -> bool:
    return state.power == LEADS and rule.recall(state, ROUND) == state.round


def _is_latecomer(state: State, unit: Unit) -> bool:
    return unit.owner == WAITS and unit.id >= rule.recall(state, FIRST_NEW)


@rule.on(At.TURN_BEGINS)
def on_the_day(state: State, at: Occasion) -> list[Step]:
    return [JoinForces()] * _is_the_day(state)


@frozen
class JoinForces(Step):
    tag = "special.join-forces"

    def run(self, play: Play) -> None:
        state = play.state
        state.acting += (WAITS,)
        for region, unit in list(state.acting_units()):
            if _is_latecomer(state, unit):
                state.put(region, [with_status(unit, Status.NEW, Status.STOOD_DOWN)])
        text = f"D-Day: the forces of the {LEADS} and the {WAITS} move and fight as one this turn."
        tell(play, EventKind.CARD, text, LEADS)


@rule.on(Forbid.MOVE)
def not_the_latecomers(state: State, attempt: Attempt) -> str | None:
    if _is_the_day(state) and _is_latecomer(state, attempt.unit):
        return f"The {attempt.unit.kind} was placed after D-Day was declared, and cannot join it."
    return None
