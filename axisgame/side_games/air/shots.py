"""A fighter's fire: what it can aim at, the modifiers, and the roll."""

from functools import cache
from typing import NamedTuple

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.dice import Throw
from axisgame.core.events import EventKind
from axisgame.core.refusal import refuse_if
from axisgame.model import phrases
from axisgame.side_games.air import damage, flight, hexes
from axisgame.side_games.air.hexes import Sector
from axisgame.side_games.air.orders import CEASE, Order, Question, question
from axisgame.side_games.air.state import Aircraft, Fate, Fight, Part, Play, RollStep, Step, tell
from axisgame.side_games.air.types import CREW, ENGINES, FUEL, SKILL

HEAD_ON, ASTERN = "head-on", "from dead astern"
AIMS = {ENGINES: (HEAD_ON, ASTERN), FUEL: (ASTERN,), CREW: (HEAD_ON,)}
_ANGLES = {
    Sector.FRONT: ("from ahead", 0),
    Sector.BEAM: ("deflection", -1),
    Sector.REAR: ("from behind", 1),
}
_MARGIN, _MOST_HITS = 3, 3  # each further hit takes so much more
_MOST_CROSSFIRE = 3
_HARRIES = 3  # hexes, within which an enemy fighter spoils the aim

Modifiers = list[tuple[str, int]]


class Shot(NamedTuple):
    target: Aircraft
    aim: str  # the area, if one is chosen
    attack: Modifiers
    defence: Modifiers
    each: int  # boxes for a hit

    @property
    def order(self) -> Order:
        return Order("shoot", self.target.name, self.aim)

    @property
    def edge(self) -> int:
        return sum(n for _, n in self.attack) - sum(n for _, n in self.defence)

    @property
    def chance(self) -> float:
        return _odds(self.edge, bool(self.aim))[0]

    @property
    def boxes(self) -> float:
        """How many it marks, on average."""
        return _odds(self.edge, bool(self.aim))[1] * self.each


def hits(edge: int, attack: int, defence: int, aimed: bool) -> int:
    margin = edge + attack - defence
    if margin <= 0 or (aimed and defence == 10):
        return 0
    return min(_MOST_HITS, 1 + (margin - 1) // _MARGIN)


@cache
def _odds(edge: int, aimed: bool) -> tuple[float, float]:
    every = [hits(edge, a, d, aimed) for a in range(1, 11) for d in range(1, 11)]
    return sum(map(bool, every)) / 100, sum(every) / 100


def spelled(modifiers: Modifiers) -> str:
    return "".join(f" {'+' if n > 0 else '−'}{abs(n)} {why}" for why, n in modifiers)


def bears(plane: Aircraft, target: Aircraft) -> bool:
    ahead = hexes.seen_from(plane.place, plane.facing, target.place) in hexes.AHEAD
    return ahead and abs(plane.height - target.height) <= 1


def _is_near(one: Aircraft, other: Aircraft) -> bool:
    return (
        hexes.distance(one.place, other.place) <= _HARRIES and abs(one.height - other.height) <= 1
    )


def _line(plane: Aircraft, target: Aircraft) -> str:
    q, r = hexes.seen_from(target.place, target.facing, plane.place)
    return "" if r else HEAD_ON if q > 0 else ASTERN


def aim_fault(fight: Fight, plane: Aircraft, target: Aircraft, aim: str) -> str | None:
    if Part.SKILLED_PILOTS not in fight.parts:
        return "The rule for skilled pilots, by which an area is chosen, is not in force."
    if SKILL[plane.pilot] < 1:
        pilot = f"{plane.name}'s is {plane.pilot}"
        return f"Only an experienced pilot or an ace chooses the area, and {pilot}."
    if not target.is_bomber:
        return "An area is chosen only on a bomber."
    if aim not in AIMS:
        return f"The areas that can be chosen are {phrases.listed(AIMS)}."
    if _line(plane, target) not in AIMS[aim]:
        return f"The {aim} can be aimed at only {phrases.listed(AIMS[aim], 'or')}."
    return None


def shot(fight: Fight, plane: Aircraft, target: Aircraft, aim: str = "") -> Shot:
    kind, parts = plane.kind, fight.parts
    sector = hexes.sector(hexes.seen_from(target.place, target.facing, plane.place))
    big = Part.BIG_TARGET in parts and not (kind.cannon or aim)
    crossfire = 0
    if target.is_bomber and Part.GUNNERY in parts:
        near = (b for b in fight.bombers() if b.height == target.height and not b.crippled)
        crossfire = sum(
            b.name != target.name and hexes.distance(b.place, target.place) <= 1 for b in near
        )
    guards = [
        other
        for other in fight.flying(target.side)
        if other.bursts and other is not target and _is_near(other, plane)
    ]
    chased = any(bears(other, plane) for other in guards)
    attack = [
        ("firepower", kind.firepower),
        (f"{plane.pilot} pilot", SKILL[plane.pilot]),
        _ANGLES[sector],
        ("close", int(hexes.distance(plane.place, target.place) == 1)),
        (
            "from above" if plane.height > target.height else "from below",
            plane.height - target.height,
        ),
        ("big target", target.kind.engines * big),
        ("crossfire", -min(_MOST_CROSSFIRE, crossfire)),
        ("under a fighter's guns", -4) if chased else ("harried", -2 * bool(guards)),
    ]
    defence = [
        ("defence", target.kind.defence),
        ("damage", 0 if target.is_bomber else -min(target.hits, target.kind.defence)),
        ("evading", 2 * (target.last in flight.EVASIVE)),
    ]
    each = 1 + (kind.cannon and target.is_bomber and Part.HEAVY_CANNON in parts)
    return Shot(target, aim, [m for m in attack if m[1]], [m for m in defence if m[1]], each)


def shots(fight: Fight, plane: Aircraft, enemies: list[Aircraft] | None = None) -> list[Shot]:
    """All that a fighter could take from where it is."""
    if not plane.bursts or plane.fate is not Fate.FLYING:
        return []
    return [
        shot(fight, plane, target, aim)
        for target in (fight.flying() if enemies is None else enemies)
        if target.side is not plane.side and bears(plane, target)
        for aim in ("", *AIMS)
        if not (aim and aim_fault(fight, plane, target, aim))
    ]


def fault(fight: Fight, plane: Aircraft, order: Order) -> str | None:
    target = fight.aircraft[order.name]
    if target.side is plane.side or target.fate is not Fate.FLYING:
        return f"{target.name} is no enemy that is still in the fight."
    if not bears(plane, target):
        return f"{target.name} is not in {plane.name}'s arc: two hexes ahead, and within a level."
    return aim_fault(fight, plane, target, order.how) if order.how else None


@frozen
class Shoot(Step):
    tag = "air.shoot"
    name: str

    def ask(self, state: Fight) -> Question | None:
        plane = state.aircraft[self.name]
        targets = (t.name for t in state.flying() if t.side is not plane.side and bears(plane, t))
        if not (
            plane.bursts and plane.fate is Fate.FLYING and (marks := phrases.listed(targets, "or"))
        ):
            return None
        return question(state, "shoot", [plane], f"{plane.name} may fire at {marks}.")

    def answer(self, play: Play, action: Action) -> None:
        assert isinstance(action, Order)
        plane = play.state.aircraft[self.name]
        if action == CEASE:
            tell(play, plane, f"{plane.name} holds its fire.")
            return
        refuse_if(fault(play.state, plane, action))
        play.state.put(evolve(plane, bursts=plane.bursts - 1))
        play.next(Burst(self.name, action.name, action.how))


@frozen
class Burst(RollStep):
    tag = "air.burst"
    name: str
    target: str
    aim: str = ""

    def throws(self, state: Fight) -> tuple[Throw, ...]:
        return tuple(
            Throw(state.seats[state.aircraft[name].side], 1, f"{name}'s {what}", sides=10)
            for name, what in ((self.name, "attack"), (self.target, "defence"))
        )

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        fight, plane = play.state, play.state.aircraft[self.name]
        taken = shot(fight, plane, fight.aircraft[self.target], self.aim)
        (attack,), (defence,) = (throw.faces for throw in throws)
        count = hits(taken.edge, attack, defence, bool(self.aim))
        totals = (
            attack + sum(n for _, n in taken.attack),
            defence + sum(n for _, n in taken.defence),
        )
        spoilt = ", since a 10 spoils an aimed attack" * (bool(self.aim) and defence == 10)
        area = f"'s {self.aim}" * bool(self.aim)
        text = (
            f"{self.name} fires at {self.target}{area}: "
            f"d10 {attack}{spelled(taken.attack)} = {totals[0]}, against "
            f"d10 {defence}{spelled(taken.defence)} = {totals[1]}: "
            f"{phrases.amount(count, 'hit') if count else 'a miss'}{spoilt}."
        )
        part = (
            Part.SKILLED_PILOTS
            if self.aim
            else Part.BIG_TARGET * ("big target" in dict(taken.attack))
        )
        tell(play, plane, text, EventKind.ROLLED, part)
        if count and self.aim:
            damage.land_hits(
                play, self.target, throws[0].roller, [self.aim] * count, taken.each, ""
            )
        elif count:
            play.next(damage.Locate(self.target, throws[0].roller, count, taken.each))
