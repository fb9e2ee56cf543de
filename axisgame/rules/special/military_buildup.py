from collections.abc import Iterator

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.core.dice import Throw
from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal
from axisgame.engine import control, purchase
from axisgame.engine.answers import Answer
from axisgame.engine.choices import chosen, offer
from axisgame.engine.operations import Play, RollStep, Step, tell
from axisgame.engine.terms import ORDER, PURCHASE_NOTES, At, Occasion, Viewer
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import State
from axisgame.model.units import Domain
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
RESERVES = {"USSR": 24, "Germany": 60, "UK": 36, "Japan": 40, "USA": 40}
AXIS = ("Germany", "Japan")
RELEASED, SAVED, EXTRA = map(rule.counter, ("released", "saved", "extra die"))

rule.on(ORDER)(Answer("assign", "as Germany's turn begins, for the third die", names=True))


def _reserve(state: State, power: str) -> int:
    return max(0, RESERVES.get(power, 0) - RELEASED.of(state, power))


def _saved(state: State) -> int:
    return max(0, SAVED.of(state, state.power))


def _spend(state: State, amount: int) -> None:
    SAVED.set(state, _saved(state) - amount, state.power)


FUND = purchase.Fund(
    "its buildup fund", _saved, lambda kind: kind.domain is not Domain.LAND, _spend
)
rule.on(purchase.FUND)(FUND)


@rule.on(PURCHASE_NOTES)
def balance(state: State, viewer: Viewer) -> Iterator[str]:
    left = _saved(state) - sum(
        share for fund, share in purchase.grants(state, viewer.basket) if fund is FUND
    )
    reserve = _reserve(state, state.power)
    fund = f"Buildup fund for ships and aircraft: {left} left of {_saved(state)}"
    yield f"{fund}; {reserve} more to come, by a die each turn."


@rule.on(At.TURN_BEGINS)
def at_the_start(state: State, at: Occasion) -> Iterator[Step]:
    if state.power == AXIS[0]:
        yield AssignDie()
    yield Release()


@frozen
class AssignDie(Step):
    tag = "special.assign-die"

    def ask(self, state: State) -> Choice | None:
        options = [
            Option("assign", f"To {power}, with {_reserve(state, power)} in reserve", name=power)
            for power in AXIS
            if power in state.board.powers
            and _reserve(state, power)
            and control.governs(state, power)
        ]
        prompt = "The Axis has a third buildup die this round, for Germany or for Japan."
        return offer(state.power, prompt, *options) if options else None

    def answer(self, play: Play, action: Action) -> None:
        try:
            power = chosen(self.ask(play.state), action, "").name
        except Refusal as refusal:
            raise Refusal(rule.card.says(refusal.reason)) from None
        EXTRA.set(play.state, 1, power)


@frozen
class Release(RollStep):
    tag = "special.release"

    def throws(self, state: State) -> tuple[Throw, ...]:
        power = state.power
        if not (_reserve(state, power) and control.governs(state, power)):
            return ()
        return (Throw(power, 1 + bool(EXTRA.of(state, power)), "buildup"),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        state, power = play.state, play.state.power
        EXTRA.set(state, 0, power)
        if throws:
            amount = min(sum(throws[0].faces), _reserve(state, power))
            RELEASED.add(state, amount, power)
            _spend(state, -amount)
            text = f"{power}'s buildup fund gains {amount}, and stands at {_saved(state)}."
            tell(play, EventKind.NOTE, text, power)
