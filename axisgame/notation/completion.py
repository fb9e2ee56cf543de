"""Finishing a half-typed order."""

import re
from collections.abc import Sequence
from typing import Any

from axisgame.core.sidegame import SideGameRules, SidePosition
from axisgame.engine import side_games
from axisgame.engine.answers import answers
from axisgame.model.state import State
from axisgame.notation.orders import forms
from axisgame.notation.seats import HUMAN, LEVELS

_REGION_FIRST = ("fight", "rocket", "retreat", "withdraw", "land")


def complete(state: State, text: str) -> str | None:
    """The text with its last name finished, if it is the start of one that would fit there."""
    verb = text.partition(" ")[0].casefold()
    if " " not in text:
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
