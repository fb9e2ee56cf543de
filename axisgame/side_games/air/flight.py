"""Moving: who moves in an impulse, and where each manoeuvre leads."""

from collections.abc import Callable

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.model import phrases
from axisgame.side_games.air import hexes
from axisgame.side_games.air.orders import ALL, HALF_LOOP, STRAIGHT, Order, Question, question
from axisgame.side_games.air.state import (
    IMPULSES,
    Aircraft,
    Fate,
    Fight,
    Play,
    Step,
    tell,
    tell_done,
)
from axisgame.side_games.air.types import Pilot

# The way that each goes, and the way that it ends up facing, in sixths of a circle to the left.
PATHS = {
    STRAIGHT: (0, 0),
    "left": (1, 1),
    "right": (-1, -1),
    "tight left": (2, 2),
    "tight right": (-2, -2),
    "roll left": (1, 0),
    "roll right": (-1, 0),
}
HARD = ("tight left", "tight right", HALF_LOOP)  # each costs a point of speed
EVASIVE = (*HARD, "roll left", "roll right")
_TOLD = {STRAIGHT: "straight on", "left": "a left turn", "right": "a right turn"}
_LEAST_FOR_HARD = 3


def moves_in(speed: int, impulse: int) -> bool:
    """
    >>> [[i for i in range(1, 7) if moves_in(speed, i)] for speed in (2, 4)]
    [[3, 6], [2, 3, 5, 6]]
    """
    return impulse * speed // IMPULSES > (impulse - 1) * speed // IMPULSES


def fault(plane: Aircraft, manoeuvre: str) -> str | None:
    name, kind = plane.name, plane.kind
    if plane.is_bomber:
        if manoeuvre in HARD or (manoeuvre in EVASIVE and not kind.agile):
            feat = "turn so hard" if manoeuvre in HARD else "roll"
            return f"{name} is too heavy: a bomber of its class cannot {feat}."
        if manoeuvre != STRAIGHT and plane.last not in ("", STRAIGHT) and not kind.agile:
            return f"{name} has just turned, and a bomber must fly straight between turns."
    elif manoeuvre in HARD:
        if plane.speed < _LEAST_FOR_HARD:
            return f"That takes a speed of {_LEAST_FOR_HARD}, and {name} has {plane.speed}."
        if plane.last in HARD:
            return f"{name} has just made a hard manoeuvre, and cannot make two in a row."
        if manoeuvre != HALF_LOOP and not kind.agile:
            return f"{name} is not agile enough for a tight turn."
        if manoeuvre == HALF_LOOP and plane.pilot is Pilot.GREEN:
            return f"{name}'s pilot is too green for a half loop."
        if manoeuvre == HALF_LOOP and plane.height == hexes.CEILING:
            return f"A half loop climbs a level, and {name} is at the ceiling."
    return None


def after(plane: Aircraft, manoeuvre: str) -> Aircraft:
    place, facing, height = plane.place, plane.facing + 3, plane.height + 1
    if manoeuvre != HALF_LOOP:
        way, turn = PATHS[manoeuvre]
        place, facing, height = (
            hexes.step(place, plane.facing + way),
            plane.facing + turn,
            plane.height,
        )
    fate = Fate.FLYING if hexes.on_field(place) else Fate.LEFT
    if plane.is_bomber and hexes.column(place) >= hexes.TARGET and fate is Fate.FLYING:
        fate = Fate.THROUGH if plane.loaded else Fate.LEFT
    speed = plane.speed - (manoeuvre in HARD)
    return evolve(
        plane,
        q=place[0],
        r=place[1],
        facing=facing % 6,
        height=height,
        speed=speed,
        last=manoeuvre,
        fate=fate,
    )


def ordered(
    due: list[Aircraft], order: Order, why_not: Callable[[Aircraft], str | None]
) -> list[Aircraft]:
    """Those to whom an order goes. One for all goes to those that can obey it."""
    meant = [plane for plane in due if order.name in (ALL, plane.name)]
    if not meant:
        raise Refusal(
            f"{order.name} is not due now: it is for {phrases.listed(p.name for p in due)}."
        )
    able = [plane for plane in meant if not why_not(plane)]
    refuse_if(None if able else why_not(meant[0]))
    return able


@frozen
class Fly(Step):
    tag = "air.fly"
    names: tuple[str, ...]

    def ask(self, state: Fight) -> Question | None:
        if not (due := state.still_flying(self.names)):
            return None
        who = phrases.listed(plane.name for plane in due)
        first = ", before any fighter" * due[0].is_bomber
        return question(state, "steer", due, f"{who} must move{first}.")

    def answer(self, play: Play, action: Action) -> None:
        assert isinstance(action, Order)
        due = play.state.still_flying(self.names)
        moved = [after(p, action.how) for p in ordered(due, action, lambda p: fault(p, action.how))]
        names = [plane.name for plane in moved]
        tell_done(play, moved, _TOLD.get(action.how, action.how), action.how == STRAIGHT)
        for plane in moved:
            play.state.put(plane)
            if plane.fate is not Fate.FLYING:
                end = "reaches the target" if plane.fate is Fate.THROUGH else "leaves the fight"
                tell(play, plane, f"{plane.name} {end}.", EventKind.CARD)
        play.next(Fly(tuple(plane.name for plane in due if plane.name not in names)))
