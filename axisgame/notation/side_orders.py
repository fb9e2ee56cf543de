"""The orders of a side game that is played on its own."""

from typing import Any

from axisgame.core.agenda import Action
from axisgame.core.refusal import did_you_mean
from axisgame.core.sidegame import Kit, SidePosition
from axisgame.model.names import Unreadable
from axisgame.notation.orders import Redo, Undo, verb_and_rest
from axisgame.notation.seats import read_seat


def forms(kit: Kit[Any], position: SidePosition) -> dict[str, str]:
    seat = kit.seats(position)[-1]
    table = {
        "undo": "undo",
        "redo": "redo",
        "seat": f"seat {seat}: computer, or seat {seat}: human",
    }
    return {**kit.forms, **table}


def read_side_order(kit: Kit[Any], position: SidePosition, text: str) -> Action:
    verb, rest = verb_and_rest(text)
    if verb in kit.forms:
        return kit.read_order(position, verb, rest)
    if verb in ("undo", "redo") and not rest:
        return Undo() if verb == "undo" else Redo()
    who, colon, level = rest.partition(":")
    if verb == "seat" and colon:
        return read_seat(kit.seats(position), who, level)
    if verb in (known := forms(kit, position)):
        raise Unreadable(f"Write it like this: {known[verb]}")
    hint = did_you_mean(verb, known) or f" Orders begin with {', '.join(known)}."
    raise Unreadable(f'There is no order "{verb[:40]}" in this game.{hint}')
