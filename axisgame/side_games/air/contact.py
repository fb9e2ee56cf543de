"""Flying to contact: passing over the orders on which no fire depends."""

from collections.abc import Iterator

from axisgame.core.agenda import Decision
from axisgame.core.events import EventKind
from axisgame.side_games.air import changes, flight, gunnery, pilot, shots
from axisgame.side_games.air.orders import BREAK_OFF, CHANGES, MANOEUVRES, Question
from axisgame.side_games.air.state import Aircraft, Fight, Play


def _is_engaged(fight: Fight) -> bool:
    """Whether any guns bear, a fighter's or a bomber's."""
    planes, bombers = fight.flying(), fight.bombers()
    return any(
        gunnery.threat(fight, plane, bombers) or shots.shots(fight, plane, planes)
        for plane in planes
        if not plane.is_bomber
    )


def _outcomes(fight: Fight, plane: Aircraft, verb: str) -> Iterator[Fight]:
    if verb == "steer":
        ways = [flight.after(plane, how) for how in MANOEUVRES if not flight.fault(plane, how)]
    else:
        ways = [changes.after(plane, c) for c in CHANGES if not changes.fault(fight, plane, c)]
    for there in ways:
        (tried := fight.copy()).put(there)
        yield tried


def fault(fight: Fight, asked: Decision) -> str | None:
    """Why this decision is a real one, which must not be passed over."""
    if not isinstance(asked, Question) or _is_engaged(fight):
        return "There is contact already: guns bear."
    for plane in fight.still_flying(asked.names):
        if asked.verb == "change" and (
            plane.fires or plane.must_dive or pilot.changing(fight, plane) == BREAK_OFF
        ):
            return f"{plane.name} is in trouble, and needs an order of its own."
        if any(map(_is_engaged, _outcomes(fight, plane, asked.verb))):
            return f"There is contact already: {plane.name}'s order can bring guns to bear."
    return None


def fly(play: Play) -> None:
    """The computer flies both sides. No die is rolled, so it can be undone."""
    fight = play.state
    while isinstance(asked := play.run(), Question) and not fault(fight, asked):
        play.answer(pilot.choose(fight, asked))
    play.events[:] = [event for event in play.events if event.kind is not EventKind.SIDE]
