"""The order of a turn: its impulses, its change phase, and the end of the fight."""

from collections.abc import Iterable

from attrs import evolve, frozen

from axisgame.core.events import Event, EventKind
from axisgame.model import phrases
from axisgame.side_games.air import damage, flight
from axisgame.side_games.air.changes import Change
from axisgame.side_games.air.gunnery import Gunnery
from axisgame.side_games.air.shots import Shoot
from axisgame.side_games.air.state import (
    CHANGE,
    LAST_TURN,
    Aircraft,
    Fate,
    Fight,
    Part,
    Play,
    Side,
    Step,
    tell,
)
from axisgame.side_games.air.types import SKILL


def _in_order(aircraft: Iterable[Aircraft], by_skill: bool) -> list[tuple[str, ...]]:
    """Bombers first. Better pilots move later, having seen more; on a tie, interceptors do."""
    groups: dict[tuple[bool, int, bool], list[str]] = {}
    for plane in aircraft:
        skill = SKILL[plane.pilot] * (by_skill and not plane.is_bomber)
        key = not plane.is_bomber, skill, plane.side is Side.INTERCEPTORS
        groups.setdefault(key, []).append(plane.name)
    return [tuple(groups[key]) for key in sorted(groups)]


def firing(movers: Iterable[Aircraft]) -> list[Step]:
    """The gunners, and then the fighters that have moved, the best pilots first."""
    groups = _in_order((plane for plane in movers if not plane.is_bomber), by_skill=True)
    return [Gunnery(), *(Shoot(name) for group in reversed(groups) for name in group)]


@frozen
class BeginImpulse(Step):
    tag = "air.begin-impulse"

    def run(self, play: Play) -> None:
        fight = play.state
        if fight.impulse < CHANGE:
            movers = [p for p in fight.flying() if flight.moves_in(p.speed, fight.impulse)]
            moves = map(flight.Fly, _in_order(movers, by_skill=True))
            play.next(*moves, *firing(movers), EndImpulse())
            return
        for plane in fight.flying():
            if plane.must_dive and not plane.height and Part.HOLLYWOOD not in fight.parts:
                damage.shoot_down(play, plane, "it must dive, and crashes")
            elif not (plane.is_bomber or plane.bursts or plane.fires):
                fight.put(evolve(plane, fate=Fate.LEFT))
                tell(play, plane, f"{plane.name} has no ammunition, and goes home.", EventKind.CARD)
        play.next(*map(Change, _in_order(fight.flying(), by_skill=False)), EndImpulse())


@frozen
class EndImpulse(Step):
    tag = "air.end-impulse"

    def run(self, play: Play) -> None:
        fight = play.state
        if not fight.flying(Side.INTERCEPTORS):
            for plane in (plane for plane in fight.bombers() if not plane.fires):
                fight.put(evolve(plane, fate=Fate.THROUGH if plane.loaded else Fate.LEFT))
        if not fight.bombers() or (fight.turn, fight.impulse) == (LAST_TURN, CHANGE):
            _finish(play)
            return
        if fight.impulse == CHANGE:
            fight.turn, fight.impulse = fight.turn + 1, 0
            for plane in (plane for plane in fight.flying() if plane.lightened):
                fight.put(evolve(plane, lightened=False))
            play.tell(Event(EventKind.SIDE, f"Turn {fight.turn}."))
        fight.impulse += 1
        play.next(BeginImpulse())


def result(fight: Fight) -> str:
    bombers = [plane for plane in fight.aircraft.values() if plane.is_bomber]
    down = [plane for plane in fight.aircraft.values() if plane.fate is Fate.DOWN]
    lost = {
        "bomber": sum(plane.is_bomber for plane in down),
        "escort": sum(plane.side is Side.RAIDERS and not plane.is_bomber for plane in down),
        "interceptor": fight.count(Side.INTERCEPTORS, Fate.DOWN),
    }
    toll = phrases.listed(phrases.amount(count, what) for what, count in lost.items() if count)
    through = fight.count(Side.RAIDERS, Fate.THROUGH)
    raid = phrases.amount(len(bombers), "bomber")
    return f"Over the target with a load: {through} of {raid}. Shot down: {toll or 'none'}."


def _finish(play: Play) -> None:
    fight = play.state
    play.tell(Event(EventKind.CARD, f"The fight is over. {result(fight)}"))
    if fight.winner:
        text = f"The {fight.winner} win: the raiders score {fight.score}, and needed {fight.par}."
        play.tell(Event(EventKind.VICTORY, text, fight.winner))
