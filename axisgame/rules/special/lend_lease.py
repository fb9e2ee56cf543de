from collections.abc import Iterator

from attrs import frozen

from axisgame.core.dice import Throw
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import control
from axisgame.engine.operations import Play, RollStep, pay
from axisgame.engine.rule_orders import RuleOrder, power_names
from axisgame.engine.terms import ORDER
from axisgame.model import phrases
from axisgame.model.actions import RuleAction
from axisgame.model.decisions import Offer
from axisgame.model.state import PURCHASE, RESEARCH, State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
LENDER, BORROWER, VERB, DICE = "USA", "USSR", "lend", 2


def _fault(state: State, borrower: str) -> str | None:
    if (state.power, borrower) != (LENDER, BORROWER):
        return f"Only the {LENDER} lends, and only to the {BORROWER}."
    if VERB in state.used:
        return "The dice for this turn's loan are rolled already."
    for power in (LENDER, BORROWER):
        if not control.governs(state, power):
            return f"{power} has lost its capital."
    return None


def _offers(state: State) -> Iterator[Offer]:
    if not _fault(state, BORROWER) and (most := min(6 * DICE, state.cash[LENDER])):
        note = "Name the most to send. Two dice are rolled, and no more than their total goes."
        order = RuleAction(VERB, name=BORROWER)
        yield Offer(f"lend to {BORROWER}", order, most, 1, note=note, benefits=BORROWER)


def _lend(play: Play, order: RuleAction) -> None:
    refuse_if(_fault(play.state, order.name))
    if order.count > (most := min(6 * DICE, play.state.cash[LENDER])):
        raise Refusal(f"No more than {most} could go: the dice and the cash both limit it.")
    play.next(Convoy(order.count))


rule.on(ORDER)(
    RuleOrder(
        VERB, "lend 8: USSR", (RESEARCH, PURCHASE), _offers, _lend, counts=True, names=power_names
    )
)


@frozen
class Convoy(RollStep):
    tag = "special.lend"
    most: int

    def throws(self, state: State) -> tuple[Throw, ...]:
        return (Throw(LENDER, DICE, "lend-lease"),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        sent = min(self.most, sum(throws[0].faces), play.state.cash[LENDER])
        amount = phrases.ipcs(sent)
        pay(play, LENDER, sent, f"{LENDER} lends {amount} to {BORROWER}.")
        pay(play, BORROWER, -sent, f"{BORROWER} receives {amount} from {LENDER}.")
