"""Hits: where they fall, and the fires, crippling and loss that come of them."""

from collections import Counter

from attrs import evolve, frozen

from axisgame.core.dice import Throw
from axisgame.core.events import EventKind
from axisgame.model import phrases
from axisgame.side_games.air.state import Aircraft, Fate, Fight, Part, Play, RollStep, tell
from axisgame.side_games.air.types import CREW, ENGINES, FUEL, FUSELAGE, WINGS

AREA_FOR = (CREW, FUEL, ENGINES, ENGINES, *[WINGS] * 3, *[FUSELAGE] * 3)  # by a d10
CATCHES = {ENGINES: 2, FUEL: 4}  # fire, on a d10 of this or less


def shoot_down(play: Play, plane: Aircraft, why: str) -> None:
    play.state.put(evolve(plane, fate=Fate.DOWN, fires=()))
    tell(play, plane, f"{plane.name} goes down: {why}.", EventKind.CARD)


def is_crippling(plane: Aircraft) -> bool:
    return plane.is_bomber and any(2 * n >= plane.kind.size(a) for a, n in plane.damage.items())


def cripple(plane: Aircraft) -> Aircraft:
    hurt = evolve(plane, crippled=True, sinking=True, loaded=False, lightened=plane.loaded)
    return evolve(hurt, speed=min(hurt.speed, hurt.top_speed))


def mark(play: Play, name: str, boxes: dict[str, int]) -> None:
    fight, plane = play.state, play.state.aircraft[name]
    marked = {a: min(plane.kind.size(a), plane.damage.get(a, 0) + n) for a, n in boxes.items()}
    fight.put(plane := evolve(plane, damage=plane.damage | marked))
    if full := [area for area, count in marked.items() if count == plane.kind.size(area)]:
        shoot_down(play, plane, f"the last box of its {full[0]} is marked")
    elif Part.CRIPPLED in fight.parts and not plane.crippled and is_crippling(plane):
        fight.put(cripple(plane))
        text = f"{name} is crippled{', and jettisons its load' * plane.loaded}."
        tell(play, plane, text, EventKind.CARD, Part.CRIPPLED)


def land_hits(play: Play, name: str, roller: str, areas: list[str], each: int, lead: str) -> None:
    boxes = {area: count * each for area, count in Counter(areas).items()}
    told = phrases.listed(f"{count} in the {area}" for area, count in boxes.items())
    part = Part.HEAVY_CANNON * (each > 1)
    cannon = " (30mm shells mark two boxes each)" * (each > 1)
    tell(
        play,
        play.state.aircraft[name],
        f"{name} takes {told}{lead}{cannon}.",
        EventKind.ROLLED,
        part,
    )
    mark(play, name, boxes)
    play.next(Kindle(name, roller, tuple(area for area in boxes if area in CATCHES)))


@frozen
class Locate(RollStep):
    tag = "air.locate"
    name: str
    roller: str
    hits: int
    each: int = 1  # boxes for a hit

    def throws(self, state: Fight) -> tuple[Throw, ...]:
        return (Throw(self.roller, self.hits, f"where {self.name} is hit", sides=10),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        faces = throws[0].faces
        lead = f" (d10: {' '.join(map(str, faces))})"
        land_hits(play, self.name, self.roller, [AREA_FOR[f - 1] for f in faces], self.each, lead)


@frozen
class Kindle(RollStep):
    tag = "air.kindle"
    name: str
    roller: str
    areas: tuple[str, ...]

    def _at_risk(self, state: Fight) -> list[str]:
        flying = state.still_flying([self.name])
        return [area for plane in flying for area in self.areas if area not in plane.fires]

    def throws(self, state: Fight) -> tuple[Throw, ...]:
        return tuple(
            Throw(self.roller, 1, f"fire in {self.name}'s {area}", sides=10)
            for area in self._at_risk(state)
        )

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        for area, throw in zip(self._at_risk(play.state), throws, strict=True):
            plane, burns = play.state.aircraft[self.name], throw.faces[0] <= CATCHES[area]
            play.state.put(evolve(plane, fires=plane.fires + (area,) * burns))
            roll = f"d10 {throw.faces[0]}; it catches on {CATCHES[area]} or less"
            text = f"{'Fire' if burns else 'No fire'} in {self.name}'s {area} ({roll})."
            tell(play, plane, text, EventKind.ROLLED)
