"""Finishing a half-typed order."""

import re
from collections.abc import Sequence
from typing import Any

from axisgame.core.side_game import SideGameRules, SidePosition
from axisgame.engine import rule_orders, side_games
from axisgame.engine.answers import answers
from axisgame.engine.apply import decision
from axisgame.model.actions import RuleAction
from axisgame.model.decisions import Offering
from axisgame.model.state import State
from axisgame.notation.orders import forms
from axisgame.notation.seats import HUMAN, LEVELS

_REGION_FIRST = ("fight", "rocket", "retreat", "withdraw", "land")


def complete(state: State, text: str) -> str | None:
    """The text with its last name finished, if it is the start of one that would fit there."""
    verb = text.partition(" ")[0].casefold()
    added = rule_orders.rule_orders(state)
    verbs = [each for each in added if re.match(rf"(?i){re.escape(each)}[ :]", text)]
    if verbs:
        start, known = _in_rule_order(state, added[max(verbs, key=len)], text)
    elif " " not in text or any(each.startswith(text.casefold()) for each in forms(state)):
        start, known = 0, [*forms(state), *answers(state)]
    elif host := side_games.host_of_verb(state, verb):
        return complete_side_order(host.side_rules, host.position(state), text)
    elif verb == "seat":
        start = max(text.rfind(":"), text.rfind(","), len(verb)) + 1
        known = [*LEVELS, HUMAN] if ":" in text else [*state.board.powers, *state.board.sides]
    elif ":" in text or verb in _REGION_FIRST:
        start = max(text.rfind(":"), text.rfind(">"), len(verb)) + 1
        ours = {region for region, _ in state.acting_units()} if ">" not in text else set()
        fought = {battle.region for battle in state.battles}
        known = sorted(state.board.regions, key=lambda r: (r not in fought, r not in ours, r))
    else:
        start = len(re.sub(r"[^\d\s,]*$", "", text))
        known = {
            "advance": list(state.phases),
            "end": ["turn", "phase"],
            "rebuy": [*state.rules.kinds, "nothing"],
        }.get(verb, [*state.rules.kinds, *state.board.powers])
    return _finished(text, start, known)


def _in_rule_order(state: State, order: rule_orders.RuleOrder, text: str) -> tuple[int, list[str]]:
    """Where its last name starts, and the names that fit there, those on offer first."""
    asked = decision(state)
    offers = asked.offers if isinstance(asked, Offering) else order.offers(state)
    offered = [] if order.secret else [o.action for o in offers if isinstance(o.action, RuleAction)]
    start = max(text.rfind(":"), text.rfind(">"), len(order.verb)) + 1
    if order.names:
        return start, [*(each.name for each in offered), *order.names(state)]
    if ":" in text:
        places = (name for each in offered for name in each.route[">" in text :])
        return start, [*places, *sorted(state.board.regions)]
    return len(re.sub(r"[^\d\s,]*$", "", text)), [*state.rules.kinds, *state.board.powers]


def complete_side_order(
    side_rules: SideGameRules[Any], position: SidePosition, text: str
) -> str | None:
    if " " not in text:
        return _finished(text, 0, list(side_rules.forms))
    start = [*re.finditer(r"(?i)^\S+ | (with|for|at) |[:,]", text)][-1:]
    return _finished(text, start[0].end(), side_rules.names(position)) if start else None


def _finished(text: str, start: int, known: Sequence[str]) -> str | None:
    typed = text[start:].lstrip()
    for name in known if typed else ():
        if name.casefold().startswith(typed.casefold()) and len(name) > len(typed):
            return text + name[len(typed) :]
    return None
