"""The air battle's orders, and how they are written."""

import re

from attrs import frozen

from axisgame.core.side_game import SideOrder, SideQuestion
from axisgame.model import names
from axisgame.model.names import Unreadable
from axisgame.model.numbers import in_digits
from axisgame.side_games.air.state import GAME, Aircraft, Fight
from axisgame.side_games.air.types import AREAS

ALL = "all"
STRAIGHT, HALF_LOOP = "straight", "half loop"
MANOEUVRES = (
    STRAIGHT,
    "left",
    "right",
    "tight left",
    "tight right",
    "roll left",
    "roll right",
    HALF_LOOP,
)
HOLD, HOLLYWOOD, BREAK_OFF = "hold", "hollywood", "break off"
CHANGES = (HOLD, "faster", "slower", "climb", "dive 1", "dive 2", "dive 3", HOLLYWOOD, BREAK_OFF)
FORMS = {
    "steer": "steer F1: tight left, or steer all: straight",
    "shoot": "shoot B2, or shoot B2 at engines",
    "cease": "cease",
    "change": "change F1: dive 2, or change all: hold",
    "next": "next",
    "contact": "contact",
    "delegate": "delegate",
    "resolve": "resolve",
}
_ALIASES = {
    "left": ("turn left",),
    "right": ("turn right",),
    "dive 1": ("dive",),
    HOLD: ("level",),
    HALF_LOOP: ("loop",),
}


@frozen
class Order(SideOrder):
    game = GAME

    name: str = ""  # of the aircraft that is ordered, or shot at
    how: str = ""  # a manoeuvre, a change, or the area aimed at

    def __str__(self) -> str:
        joint = " at " if self.verb == "shoot" else ": "
        return f"{self.verb} {self.name}".strip() + f"{joint}{self.how}" * bool(self.how)


DELEGATE, RESOLVE, NEXT, CEASE = Order("delegate"), Order("resolve"), Order("next"), Order("cease")
CONTACT = Order("contact")


@frozen
class Question(SideQuestion):
    """Any order of the game is taken to be meant for it, so that none gives the fight away."""

    verb: str = ""
    names: tuple[str, ...] = ()  # of the aircraft that it is about


def question(fight: Fight, verb: str, aircraft: list[Aircraft], prompt: str) -> Question:
    seat, about = fight.seats[aircraft[0].side], tuple(each.name for each in aircraft)
    return Question(seat, prompt, DELEGATE, GAME, verb=verb, names=about)


def read(fight: Fight, verb: str, rest: str) -> Order:
    parts = re.fullmatch(r"(?i)(\w+)(?:\s*:\s*| at | )?(.*)", rest)
    if FORMS[verb] == verb and not rest:
        return Order(verb)
    if FORMS[verb] == verb or not parts or not (parts[2] or verb == "shoot"):
        raise Unreadable(f"Write it like this: {FORMS[verb]}")
    known = {name.casefold(): name for name in (*fight.aircraft, *[ALL] * (verb != "shoot"))}
    if (name := known.get(parts[1].casefold())) is None:
        raise Unreadable(f'There is no aircraft called "{parts[1][:40]}" in this fight.')
    ways, what = {"steer": (MANOEUVRES, "manoeuvre"), "change": (CHANGES, "change")}.get(
        verb, (AREAS, "area")
    )
    aliases = {way: _ALIASES.get(way, ()) for way in ways}
    return Order(verb, name, parts[2] and names.find(in_digits(parts[2]), aliases, what))
