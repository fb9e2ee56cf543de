"""The verbs that answer the game's questions."""

from attrs import frozen

from axisgame.engine.terms import Forbid, Order, orders
from axisgame.model.state import State
from axisgame.model.units import Trait


@frozen
class Answer(Order):
    verb: str
    when: str  # it is asked for, for a player who gives it at another time
    names: bool = False  # what follows the verb is a name, and no region
    trait: Trait | None = None  # of the units for which it is asked


_CLASSIC = (
    Answer("press", "after a round of battle, when the attacker could also retreat"),
    Answer(
        "retreat",
        "after a round of battle, while defenders remain and there is a way back, "
        "and never once troops have landed from the sea",
    ),
    Answer("withdraw", "after a round at sea, when submarines have a free zone to go to"),
    Answer("stay", "when units could leave a battle"),
    Answer("bombard", "as a landing begins, if ships that have not fought can support it"),
    Answer("hold", "when ships could bombard, or other units could join in"),
    Answer("land", "when defending aircraft have lost their carrier and have a choice of landings"),
    Answer("done", "when a house rule makes offers, to take no more of them"),
    Answer("disagree", "when allies who defend together choose casualties"),
    Answer("agree", "when an ally's aircraft is picked as a casualty"),
    Answer("refuse", "when an ally's aircraft is picked as a casualty"),
)
SUBMERGE = Answer(
    "submerge", "between rounds at sea, for submarines that can", trait=Trait.SUBMERGES
)
INTERCEPT = Answer("intercept", "before bombs fall, for fighters in the target")
JOIN = Answer("join", "before a battle, for units that may take part or not")
CAPTOR = Answer("captor", "when allies take a territory together", names=True)
ADD = Answer("add", "after a breakthrough, on a chart with a choice of dice", names=True)
CHART = Answer(
    "chart", "after researchers have had a breakthrough, with a choice of charts", names=True
)


def answers(state: State) -> dict[str, Answer]:
    """Classic's, and those that only house rules can call for."""
    extra = (SUBMERGE, CAPTOR, ADD) if state.rules.cards else ()
    charts = (CHART,) * state.rules.has_researchers
    added = (answer for _, answer in orders(state, Answer))
    return {answer.verb: answer for answer in (*_CLASSIC, *extra, *charts, *added)}


def untimely(state: State, verb: str) -> str:
    """Why an answer is refused when nothing is asked, in the name of the rule that calls for it."""
    rules, answer = state.rules, answers(state).get(verb)
    when = answer.when if answer else "when it is asked for"
    reason = f"There is no chance to {verb} now. It comes {when}."
    callers = [rule for rule, each in orders(state, Answer) if each.verb == verb]
    if callers:
        return rules.blame(callers[0], reason)
    if answer and answer.trait and (kinds := rules.with_trait[answer.trait]):
        return rules.blame_trait(min(kinds), answer.trait, reason)
    for _, unit in state.acting_units() if verb == "retreat" else ():
        if never := Forbid.RETREAT.reason(state, unit.owner, (unit,)):
            return f"{reason} {never}"
    return reason
