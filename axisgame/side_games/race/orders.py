"""The race's orders, and how they are written."""

import re

from attrs import frozen

from axisgame.core.side_game import SideOrder
from axisgame.model import names, picks
from axisgame.model.names import Unreadable
from axisgame.model.numbers import in_digits
from axisgame.side_games.race.pieces import BOMBS, BUILDINGS, GOODS, SITES, WORKERS
from axisgame.side_games.race.state import GAME, Race

FORMS = {
    "work": "work Aircraft Plant with engineer for bombers",
    "construct": "construct Fox Mine with engineer",
    "strike": "strike Fox Mine: 2",
    "mend": "mend Fox Mine",
    "build": "build Heron",
    "test": "test Flint",
    "load": "load Heron",
    "pick": "pick 1, or pick Heron",
    "pass": "pass",
    "retrieve": "retrieve",
    "delegate": "delegate",
    "skip": "skip",
}
_ALIASES = {"laborers": ("labourers",), "yellowcake": ("cake", "ore"), "money": ("cash",)}


@frozen
class Order(SideOrder):
    game = GAME

    name: str = ""  # of a site or a bomb
    worker: str = ""  # to send where any kind will do
    good: str = ""  # to take where there is a choice
    count: int = 0  # of bombers; or a design's place in the draft, which gives nothing away

    def __str__(self) -> str:
        text = f"{self.verb} {self.name}".strip()
        text += f" with {self.worker.removesuffix('s')}" * bool(self.worker)
        text += f" for {self.good}" * bool(self.good)
        return text + f"{':' * bool(self.name)} {self.count}" * bool(self.count)


def _good(text: str | None, known: tuple[str, ...], what: str) -> str:
    if text is None:
        return ""
    text = re.sub(r"(?i)^(an?|1|one) ", "", text)
    return names.find(text, {good: _ALIASES.get(good, ()) for good in known}, what)


def read(race: Race, verb: str, rest: str) -> Order:
    if (FORMS[verb] == verb) == bool(rest):
        raise Unreadable(f"Write it like this: {FORMS[verb]}")
    if verb in ("work", "construct"):
        parts = re.fullmatch(r"(?i)(.*?)(?: with (.*?))?(?: for (.*?))?(?: with (.*))?", rest)
        assert parts
        known, what = (SITES, "space or building") if verb == "work" else (BUILDINGS, "building")
        worker = _good(parts[2] or parts[4], WORKERS, "worker")
        return Order(
            verb, names.one_of(parts[1], known, what), worker, _good(parts[3], GOODS, "good")
        )
    if verb in ("strike", "mend"):
        name, _, count = rest.partition(":")
        bombers = picks.count(re.sub(r"(?i)bombers?$", "", count).strip() or "1")
        building = names.one_of(name, BUILDINGS, "building")
        return Order(verb, building, count=bombers * (verb == "strike"))
    if verb == "pick":
        if in_digits(rest).isdecimal():
            return Order(verb, count=picks.count(rest))
        if (card := names.one_of(rest, BOMBS, "bomb")) not in race.draft:
            raise Unreadable(f"{card} is not among the designs on offer.")
        return Order(verb, count=race.draft.index(card) + 1)
    name = rest and names.one_of(rest, BOMBS, "bomb")
    if verb == "build" and race.draft and not (race.decider == race.seat and name in race.own.hand):
        # Judged after the picks, it would tell the picker of cards that are not the picker's.
        raise Unreadable(f"That must wait: {race.decider} is picking a design.")
    return Order(verb, name)
