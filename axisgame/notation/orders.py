"""Orders: one line of text for everything that a player can do."""

import re
from collections.abc import Iterator

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.core.reading import printable
from axisgame.core.refusal import did_you_mean
from axisgame.engine.combat.missions import MISSIONS
from axisgame.engine.door import ANSWERS
from axisgame.engine.turn import PHASES
from axisgame.model import actions
from axisgame.model.state import State
from axisgame.notation import names, picks
from axisgame.notation.names import Unreadable

LONGEST = 1000  # characters in an order

_ARROW = re.compile(r"[-–—=]*>|→")


@frozen
class Advance(Action):
    """End phases until this one is reached."""

    phase: str


@frozen
class EndTurn(Action):
    pass


@frozen
class Undo(Action):
    pass


@frozen
class Redo(Action):
    pass


# How each order is written, for help and for the message when one is not.
FORMS = {
    "research": "research 2",
    "buy": "buy 3 infantry, 1 armor",
    "move": "move 2 infantry, 1 armor: A > B > C",
    "ferry": "ferry 2 infantry: A > B",
    "raid": "raid 1 bomber: A > B",
    "rocket": "rocket A > B",
    "fight": "fight B",
    "lose": "lose 1 armor",
    "place": "place 3 infantry: A",
    "advance": "advance noncombat-move",
    "end": "end phase, or end turn",
    "undo": "undo",
    "redo": "redo",
}


def lines(script: str) -> Iterator[str]:
    """The orders of a script, without comments and blank lines."""
    for line in script.splitlines():
        if order := " ".join(printable(line.partition("#")[0]).split()):
            yield order


def phase_named(text: str) -> str:
    aliases = {name: (phase.title,) for name, phase in PHASES.items()}
    return names.find(text, aliases, "phase")


def read_order(state: State, text: str) -> Action:
    if len(text) > LONGEST:
        raise Unreadable(f"An order is at most {LONGEST} characters long.")
    verb, _, rest = " ".join(text.split()).partition(" ")
    verb, board = verb.casefold(), state.board

    def units(listing: str) -> tuple[actions.Pick, ...]:
        return picks.read_picks(board, state.rules, listing)

    def route(listing: str) -> tuple[str, ...]:
        return tuple(names.region(board, name) for name in _ARROW.split(listing))

    head, colon, tail = rest.partition(":")
    match verb, rest.casefold():
        case (("undo" | "redo"), ""):
            return Undo() if verb == "undo" else Redo()
        case "end", "turn":
            return EndTurn()
        case "end", "phase":
            return actions.EndPhase()
        case "advance", _ if rest:
            return Advance(phase_named(re.sub(r"(?i)^to ", "", rest)))
        case "research", _ if rest:
            number, _, chart = re.sub(r"(?i) di(c)?e\b", "", rest).partition(" ")
            chart = chart and names.one_of(chart, state.rules.charts, "research chart")
            return actions.Research(picks.count(number), chart)
        case "buy", _ if rest:
            return actions.Buy(units(rest))
        case "lose", _ if rest:
            return actions.Lose(units(rest))
        case "place", _ if colon:
            return actions.Place(units(head), names.region(board, tail))
        case "fight", _ if rest:
            return actions.Fight(names.region(board, rest))
        case "rocket", _ if len(_ARROW.findall(rest)) == 1:
            return actions.Rocket(*route(rest))
        case _ if verb in ("move", "ferry", *MISSIONS) and _ARROW.search(tail):
            mission = verb if verb in MISSIONS else ""
            return actions.Move(units(head), route(tail), mission, ferry=verb == "ferry")
        case _ if verb in ANSWERS:
            if colon or rest[:1].isdigit():
                return actions.Choose(verb, tail.strip() and names.region(board, tail), units(head))
            return actions.Choose(verb, rest and names.region(board, re.sub(r"(?i)^to ", "", rest)))
    if verb in FORMS:
        raise Unreadable(f"Write it like this: {FORMS[verb]}")
    hint = did_you_mean(verb, [*FORMS, *ANSWERS]) or f" Orders begin with {', '.join(FORMS)}."
    raise Unreadable(f'There is no order "{verb[:40]}".{hint}')


def write_order(order: Action) -> str:
    match order:
        case actions.Research(dice, chart):
            return f"research {dice} {chart}".strip()
        case actions.Buy(units):
            return f"buy {picks.write_picks(units)}"
        case actions.Move(units, route, mission, ferry):
            verb = mission or ("ferry" if ferry else "move")
            return f"{verb} {picks.write_picks(units)}: {' > '.join(route)}"
        case actions.Rocket(origin, target):
            return f"rocket {origin} > {target}"
        case actions.Fight(region):
            return f"fight {region}"
        case actions.Lose(units):
            return f"lose {picks.write_picks(units)}"
        case actions.Choose(verb, region, units):
            listing = picks.write_picks(units) + (":" if units and region else "")
            return " ".join(filter(None, (verb, listing, region)))
        case actions.Place(units, region):
            return f"place {picks.write_picks(units)}: {region}"
        case actions.EndPhase():
            return "end phase"
        case Advance(phase):
            return f"advance {phase}"
        case EndTurn():
            return "end turn"
    raise TypeError(f"{order!r} is not kept in a game's record")
