"""The change phase: speed, height, the Hollywood manoeuvre and fires."""

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.dice import Throw
from axisgame.core.events import EventKind
from axisgame.model import phrases
from axisgame.side_games.air import damage, flight, hexes
from axisgame.side_games.air.orders import BREAK_OFF, HOLD, HOLLYWOOD, Order, Question, question
from axisgame.side_games.air.state import (
    Aircraft,
    Fate,
    Fight,
    Part,
    Play,
    RollStep,
    Step,
    tell,
    tell_done,
)
from axisgame.side_games.air.types import ENGINES

# What each does to height and to speed.
EFFECTS = {
    "hold": (0, 0),
    "faster": (0, 1),
    "slower": (0, -1),
    "climb": (1, -1),
    "dive 1": (-1, 1),
    "dive 2": (-2, 2),
    "dive 3": (-3, 2),
    HOLLYWOOD: (0, 0),
    BREAK_OFF: (0, 0),
}
LIGHTENED, PUT_OUT, FOR_EACH_LEVEL = 3, 6, 2
_FASTEST = 6


def deepest_dive(fight: Fight, plane: Aircraft) -> int:
    if plane.fires:
        return plane.kind.dives if plane.is_bomber and Part.FIRES in fight.parts else 3
    return 1 if plane.is_bomber else 2


def fault(fight: Fight, plane: Aircraft, change: str) -> str | None:
    name, (rise, _) = plane.name, EFFECTS[change]
    if change == HOLLYWOOD:
        if Part.HOLLYWOOD not in fight.parts:
            return "The rule for the Hollywood manoeuvre is not in force."
        why = "has had its forced dive" if plane.crippled else "is no crippled bomber"
        return None if plane.must_dive else f"{name} {why}, and can simply hold."
    if change == BREAK_OFF:
        if plane.is_bomber:
            return "A bomber leaves only by flying off the field."
        return f"{name} must first put out its fire." if plane.fires else None
    if plane.must_dive and rise >= 0:
        other = ", or try the Hollywood manoeuvre" * (Part.HOLLYWOOD in fight.parts)
        return f"{name} is crippled, and must dive{other}."
    if -rise > (most := deepest_dive(fight, plane)):
        unless = " unless it is on fire" * (not plane.fires)
        return f"{name} can dive {phrases.amount(most, 'level')} at most{unless}."
    if not 0 <= plane.height + rise <= hexes.CEILING:
        return f"{name} is at level {plane.height}, and the levels go from 0 to {hexes.CEILING}."
    if change == "faster" and plane.speed >= plane.top_speed:
        return f"{name} is at its greatest speed."
    if change in ("slower", "climb") and plane.speed <= (1 if plane.is_bomber else 2):
        return f"{name} would stall."
    return None


def after(plane: Aircraft, change: str) -> Aircraft:
    """A steep dive gives a point over the greatest speed, for one turn."""
    rise, gain = EFFECTS[change]
    speed = min(plane.speed + gain, plane.top_speed + (rise < -1), _FASTEST)
    fate = Fate.LEFT if change == BREAK_OFF else plane.fate
    return evolve(plane, height=plane.height + rise, speed=speed, fate=fate, sinking=False)


def strain(plane: Aircraft) -> int:
    """What a Hollywood manoeuvre must reach."""
    return plane.hits + plane.damage.get(ENGINES, 0)


def dousing_chance(dived: int) -> float:
    return min(10, 11 - PUT_OUT + FOR_EACH_LEVEL * max(0, dived)) / 10


def hollywood_chance(plane: Aircraft) -> float:
    return sum(face + LIGHTENED * plane.lightened >= strain(plane) for face in range(2, 11)) / 10


@frozen
class Change(Step):
    tag = "air.change"
    names: tuple[str, ...]

    def ask(self, state: Fight) -> Question | None:
        if not (due := state.still_flying(self.names)):
            return None
        who = phrases.listed(plane.name for plane in due)
        return question(state, "change", due, f"{who} may change speed or height.")

    def answer(self, play: Play, action: Action) -> None:
        assert isinstance(action, Order)
        fight, how = play.state, action.how
        due = fight.still_flying(self.names)
        able = flight.ordered(due, action, lambda plane: fault(fight, plane, how))
        steps: list[Step] = []
        for plane in able:
            fight.put(after(plane, how))
            steps += [Hollywood(plane.name)] * (how == HOLLYWOOD)
            steps += [Douse(plane.name, max(0, -EFFECTS[how][0]))] * bool(plane.fires)
        names = [plane.name for plane in able]
        if how == BREAK_OFF:
            tell(play, able[0], f"{', '.join(names)}: {how}.", EventKind.CARD)
        else:
            tell_done(play, able, how, how == HOLD)
        play.next(*steps, Change(tuple(plane.name for plane in due if plane.name not in names)))


@frozen
class Hollywood(RollStep):
    tag = "air.hollywood"
    name: str

    def throws(self, state: Fight) -> tuple[Throw, ...]:
        seat = state.seats[state.aircraft[self.name].side]
        return (Throw(seat, 1, f"{self.name}'s Hollywood manoeuvre", sides=10),)

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        plane, (face,) = play.state.aircraft[self.name], throws[0].faces
        bonus = LIGHTENED * plane.lightened
        holds = face > 1 and face + bonus >= strain(plane)
        text = (
            f"{self.name} tries to hold its height: d10 {face}"
            + f" +{bonus} for its load" * bool(bonus)
            + f", needing {strain(plane)} (its hits, the engines' twice): "
            + ("it holds." if holds else "it fails.")
        )
        tell(play, plane, text, EventKind.ROLLED, Part.HOLLYWOOD)
        if face == 1:
            damage.shoot_down(play, plane, "on a 1 it breaks up")
        elif not (holds or plane.height):
            damage.shoot_down(play, plane, "it crashes")
        elif not holds:
            play.state.put(evolve(plane, height=plane.height - 1))


@frozen
class Douse(RollStep):
    tag = "air.douse"
    name: str
    dived: int

    def throws(self, state: Fight) -> tuple[Throw, ...]:
        return tuple(
            Throw(state.seats[plane.side], 1, f"the fire in {self.name}'s {area}", sides=10)
            for plane in state.still_flying([self.name])
            for area in plane.fires
        )

    def landed(self, play: Play, throws: tuple[Throw, ...]) -> None:
        fight, bonus = play.state, FOR_EACH_LEVEL * self.dived
        for area, throw in zip(fight.aircraft[self.name].fires, throws, strict=False):
            if (plane := fight.aircraft[self.name]).fate is not Fate.FLYING:
                return
            out, lasts = (
                throw.faces[0] + bonus >= PUT_OUT,
                plane.is_bomber and Part.FIRES in fight.parts,
            )
            roll = (
                f"d10 {throw.faces[0]}{f' +{bonus} for the dive' * bool(bonus)}, needing {PUT_OUT}"
            )
            end = "it is out" if out else "it burns on" + ", and marks another box" * lasts
            text = f"The fire in {self.name}'s {area}: {roll}: {end}."
            tell(play, plane, text, EventKind.ROLLED, Part.FIRES * (lasts and not out))
            if out:
                fight.put(evolve(plane, fires=tuple(each for each in plane.fires if each != area)))
            elif lasts:
                damage.mark(play, self.name, {area: 1})
            else:
                damage.shoot_down(play, plane, "it is lost to the fire")
