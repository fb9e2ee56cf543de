"""What house rules will ask of a move, or do about it, once combat begins."""

from collections.abc import Iterator

from attrs import evolve

from axisgame.core.agenda import RollStep
from axisgame.engine.operations import Step
from axisgame.engine.terms import At, Occasion
from axisgame.model.actions import Move
from axisgame.model.state import COMBAT_MOVE, Battle, State


def demands(after: State, order: Move) -> list[str]:
    """`after` is the position once the move is made. Each sentence names its rule."""
    if after.phase != COMBAT_MOVE or not after.rules.cards:
        return []
    found, after = [], evolve(after, battle=Battle(order.route[-1], order.mission))
    for rule, step in _steps(after, order):
        title = after.rules.cards[rule].title
        if isinstance(step, RollStep) and (throws := step.throws(after)):
            rolls = (f"{t.roller} rolls for {t.purpose}{t.target}" for t in throws)
            found.append(f"{title}: {'; '.join(rolls)}")
        else:
            found.append(f"{title} comes into play before the battle")
    return list(dict.fromkeys(found))


def _steps(state: State, order: Move) -> Iterator[tuple[str, Step]]:
    moments = (
        (At.BEFORE_FLAK, At.INTERCEPTION) if order.mission else (At.APPROACH, At.BEFORE_BATTLE)
    )
    occasion = Occasion(order.route[-1], order.mission)
    for clause in (clause for moment in moments for clause in state.rules.on(moment)):
        yield from ((clause.rule, step) for step in clause.call(state, occasion))
