"""The orders of the table rather than of the war: dice, seats, standing orders, the referee."""

import re

from attrs import frozen

from axisgame.core.agenda import Action, Roll, Rolling
from axisgame.engine.apply import decision
from axisgame.model import actions, names, picks
from axisgame.model.names import Unreadable
from axisgame.model.state import State
from axisgame.notation.seats import HUMAN, SetSeat, read_seat


@frozen
class TakeBackRoll(actions.Aside):
    """The referee puts the game back to before the last order that rolled dice."""


FORMS = {
    "seat": "seat Germany: strong, seat Axis: quick, or seat Germany: human",
    "losses": "losses UK: infantry, armor, fighter, or losses UK: ask",
    "dice": "dice real, or dice auto",
    "roll": "roll 1 4 6, or roll",
    "hits": "hits 2",
    "edit": (
        "edit units A: 2 UK infantry, edit owner A: UK, edit cash UK: 30, "
        "edit tech UK: rockets, or edit roll"
    ),
}


def _number(text: str) -> int:
    return picks.count(text, least=0)


def _listing(text: str) -> list[str]:
    items = [item for item in text.split(",") if item.strip()]
    return [] if names.plain(text) in ("ask", "none") else items


def read(state: State, verb: str, rest: str) -> Action | None:
    board, rules = state.board, state.rules
    head, colon, tail = (part.strip() for part in rest.partition(":"))
    numbers = re.findall(r"[^\s,]+", rest)
    match verb, rest.casefold():
        case "dice", ("real" | "auto") as how:
            return actions.SetDice(how == "real")
        case "roll", _:
            # "146" is three dice: nobody has a die with 146 faces.
            asked = decision(state) if state.agenda else None
            large = isinstance(asked, Rolling) and any(throw.sides > 9 for throw in asked.throws)
            run = len(numbers) == 1 and not large and re.fullmatch("[1-9]+", numbers[0])
            return Roll(tuple(map(picks.count, numbers[0] if run else numbers)))
        case "hits", _ if rest:
            return Roll(hits=tuple(map(_number, numbers)))
        case "losses", _ if colon:
            kinds = picks.read_kinds(rules, ",".join(_listing(tail)))
            return actions.SetLosses(names.power(board, head), kinds)
        case "seat", _ if colon:
            return read_seat(board, head, tail)
        case "edit", "roll":
            return TakeBackRoll()
        case "edit", _ if colon:
            what, _, subject = head.partition(" ")
            return _edit(
                state, names.one_of(what, ("units", "owner", "cash", "tech"), "edit"), subject, tail
            )
    return None


def _edit(state: State, what: str, subject: str, value: str) -> Action:
    board, rules = state.board, state.rules
    if what == "units":
        region = names.region(board, subject)
        force = picks.read_force(
            board, rules, ", ".join(_listing(value)), state.owners.get(region, "")
        )
        return actions.EditUnits(region, tuple(force))
    if what == "owner":
        nobody = names.plain(value) in ("neutral", "none")
        return actions.EditOwner(
            names.region(board, subject), "" if nobody else names.power(board, value)
        )
    power = names.power(board, subject)
    if what == "cash":
        if not value:
            raise Unreadable("Say how much, as in: edit cash UK: 30")
        return actions.EditCash(power, _number(value))
    return actions.EditTech(
        power, tuple(dict.fromkeys(names.advance(rules, a) for a in _listing(value)))
    )


def write(order: Action) -> str | None:
    match order:
        case actions.SetDice(real):
            return f"dice {'real' if real else 'auto'}"
        case Roll(faces, hits):
            return " ".join(("hits" if hits else "roll", *map(str, hits or faces)))
        case actions.SetLosses(power, kinds):
            return f"losses {power}: {', '.join(kinds) or 'ask'}"
        case SetSeat(powers, level):
            return f"seat {', '.join(powers)}: {level or HUMAN}"
        case TakeBackRoll():
            return "edit roll"
        case actions.EditUnits(region, force):
            listing = ", ".join(f"{t.count} {t.owner} {t.kind}" for t in force)
            return f"edit units {region}: {listing or 'none'}"
        case actions.EditOwner(region, power):
            return f"edit owner {region}: {power or 'neutral'}"
        case actions.EditCash(power, cash):
            return f"edit cash {power}: {cash}"
        case actions.EditTech(power, advances):
            return f"edit tech {power}: {', '.join(advances) or 'none'}"
    return None
