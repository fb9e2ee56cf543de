"""What a rule file can forbid, and what it can permit."""

from typing import Any, NamedTuple

from axisgame.core.terms import Term
from axisgame.engine.placement import DELIVERY
from axisgame.engine.terms import Forbid, Permit

_PLACED = ("unit", "here")
_MOVING = (*_PLACED, "route")


class Action(NamedTuple):
    term: Term[Any]
    phrase: str  # to follow "may"; {units} and {where} stand for those of the table or the attempt
    gives: tuple[str, ...] = ()


FORBIDDEN = {
    "buy": Action(Forbid.KIND, "buy {units}", ("unit",)),
    "place": Action(Forbid.PLACE, "place {units} in {where}", _PLACED),
    "research": Action(Forbid.RESEARCH, "buy research dice"),
    "enter": Action(Forbid.ENTER, "enter {where}", _PLACED),
    "move": Action(Forbid.MOVE, "move to {where}", _MOVING),
    "attack": Action(Forbid.MOVE, "attack {where}", _MOVING),
    "attack in place": Action(Forbid.ATTACK, "attack {where} without moving", ("here",)),
    "attack again": Action(Forbid.ATTACK, "take part in a second attack on {where}", _MOVING),
    "raid": Action(Forbid.MOVE, "fly a mission against {where}", _MOVING),
    "assault": Action(Forbid.LAND, "land from the sea to attack {where}", _MOVING),
    "board": Action(Forbid.BOARD, "go aboard a ship", ("unit", "other", "these")),
    "retreat": Action(Forbid.RETREAT, "retreat from {where}", (*_PLACED, "battle")),
    "retreat to": Action(Forbid.RETREAT_TO, "retreat to {where}", _PLACED),
    "submerge": Action(Forbid.SUBMERGE, "submerge in {where}", (*_PLACED, "battle")),
    "fight out of order": Action(
        Forbid.OUT_OF_ORDER,
        "fight in {where} out of order: raids and rockets, then landings, then other battles",
        ("here",),
    ),
    "press": Action(Forbid.PRESS, "fight another round in {where}", ("here", "battle")),
    "plunder": Action(Forbid.PLUNDER, "seize cash by taking {where}", ("here",)),
    "win by capitals": Action(Forbid.WIN, "win by capitals"),
    "win by income": Action(Forbid.WIN, "win by income"),
}

PERMITTED = {
    "place without a complex": Action(
        DELIVERY, "place {units} without using a complex, in {where}", _PLACED
    ),
    "place among enemies": Action(
        Permit.PLACE, "place {units} among enemy ships in {where}", _PLACED
    ),
    "place aboard": Action(
        Permit.PLACE_ABOARD, "place {units} on a carrier", ("unit", "other", "these")
    ),
    "evade flak": Action(Permit.EVADE, "draw no AA fire over {where}", _PLACED),
    "govern": Action(Permit.GOVERN, "buy and collect without a capital"),
    "keep": Action(Permit.KEEP, "keep an ally's land that it frees in {where}", ("here",)),
    "pass": Action(Permit.PASS, "sail through or among enemy ships in {where}", _PLACED),
    "stop among enemies": Action(
        Permit.STOP, "end a non-combat move among enemy ships in {where}", _PLACED
    ),
    "stay in a stalemate": Action(
        Permit.STALEMATE, "stay in {where} when neither side can hit the other", ("here", "battle")
    ),
    "divert": Action(
        Permit.DIVERT, "fly one space from {where} after all battles, if their ship sank", _PLACED
    ),
    "fly over neutrals": Action(Permit.OVERFLY, "fly over {where} while it stays neutral", _PLACED),
    "land in conquests": Action(
        Permit.AIRFIELD, "land aircraft in {where} in the turn it is taken", ("here",)
    ),
    "retreat from a landing": Action(
        Permit.RETREAT,
        "retreat from a landing in {where}, unless they landed",
        (*_PLACED, "battle"),
    ),
    "move again": Action(
        Permit.SECOND_MOVE, "move or attack again after a combat move of one space", ("unit",)
    ),
    "escort": Action(Permit.ESCORT, "escort a mission", ("unit",)),
    "attack in place": Action(Permit.ATTACK, "attack {where} without moving", ("here",)),
}
