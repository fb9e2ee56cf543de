"""The orders of a side game that is played on its own."""

from typing import Any

from axisgame.core.agenda import Action, Roll
from axisgame.core.refusal import Reason, did_you_mean
from axisgame.core.side_game import SideGameRules, SidePosition
from axisgame.model import picks
from axisgame.model.actions import SetDice
from axisgame.model.names import Unreadable
from axisgame.notation.orders import Redo, Undo, verb_and_rest
from axisgame.notation.seats import read_seat

_DICE_FORMS = {"dice": "dice real, or dice auto", "roll": "roll 10 4, or roll"}


def forms(side_rules: SideGameRules[Any], position: SidePosition) -> dict[str, str]:
    seat = side_rules.seats(position)[-1]
    table = {
        "undo": "undo",
        "redo": "redo",
        "seat": f"seat {seat}: computer, or seat {seat}: human",
    }
    return {**side_rules.forms, **table, **(_DICE_FORMS if side_rules.faces else {})}


def read_side_order(side_rules: SideGameRules[Any], position: SidePosition, text: str) -> Action:
    verb, rest = verb_and_rest(text)
    if verb in side_rules.forms:
        return side_rules.read_order(position, verb, rest)
    if verb in ("undo", "redo") and not rest:
        return Undo() if verb == "undo" else Redo()
    if side_rules.faces and verb == "roll":
        return Roll(tuple(map(picks.count, rest.replace(",", " ").split())))
    if side_rules.faces and verb == "dice" and rest.casefold() in ("real", "auto"):
        return SetDice(rest.casefold() == "real")
    who, colon, level = rest.partition(":")
    if verb == "seat" and colon:
        return read_seat(side_rules.seats(position), who, level)
    if verb in (known := forms(side_rules, position)):
        raise Unreadable(f"Write it like this: {known[verb]}")
    unknown = f'There is no order "{verb[:40]}" in this game.'
    unknown += (guess := did_you_mean(verb, known))
    verbs = "" if guess else f" Orders begin with {', '.join(known)}."
    raise Unreadable(Reason(unknown + verbs, brief=unknown))
