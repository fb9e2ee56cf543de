"""Throws of dice, and the source of their faces."""

import secrets
from typing import NamedTuple

from attrs import Factory, define, evolve, frozen

from axisgame.core.refusal import Refusal

MOST_DICE = 100_000
_MASK = 2**64 - 1
_STRIDE = 0x9E3779B97F4A7C15


class Targets(NamedTuple):
    """What a hit can fall on. Each name is that of a kind of unit, or of a domain."""

    only: tuple[str, ...] = ()  # a target is all of these
    never: tuple[str, ...] = ()
    air_first: bool = False  # aircraft take the hits while there are any

    def __bool__(self) -> bool:
        """Whether anything confines the hit."""
        return any(self)

    def without(self, name: str) -> "Targets":
        return self._replace(never=(*self.never, name))


ANY_TARGET = Targets()


@frozen
class Throw:
    """Dice that one roller throws for one purpose; `faces` is empty until they land."""

    roller: str
    count: int
    purpose: str  # a caption, for people only
    need: int = 0  # 0 when the faces are added up or looked up instead
    or_more: bool = False  # a hit is `need` or more, rather than `need` or less
    sides: int = 6
    only: Targets = ANY_TARGET
    sure: int = 0  # hits that take no die
    faces: tuple[int, ...] = ()
    counted: int = 0  # hits that players counted on real dice, in place of the faces
    wide: int = 0  # a face above `need` and up to this is a hit too, confined to `wide_only`
    wide_only: Targets = ANY_TARGET
    harmless: bool = False  # a success at it is no hit on a unit
    kind: str = ""  # of the units that throw it, if they are all of one
    exactly: bool = False  # only `need` itself is a hit

    def is_hit(self, face: int) -> bool:
        if self.exactly:
            return face == self.need
        if self.or_more:
            return 0 < self.need <= face
        return face <= max(self.need, self.wide)

    @property
    def wide_hits(self) -> int:
        return sum(self.need < face <= self.wide for face in self.faces)

    @property
    def target(self) -> str:
        """What a hit needs, to follow the purpose in a sentence."""
        bound = (
            ""
            if self.exactly or self.need == (self.sides if self.or_more else 1)
            else " or more"
            if self.or_more
            else " or less"
        )
        wide = f" ({self.wide} on some targets)" * (self.wide > self.need)
        return f", needing {self.need}{bound}{wide}" * bool(self.need)

    @property
    def hits(self) -> int:
        return self.sure + self.counted + sum(map(self.is_hit, self.faces))


def with_faces(throws: tuple[Throw, ...], faces: tuple[int, ...]) -> tuple[Throw, ...]:
    """The throws with faces that players rolled, dealt out in order."""
    if len(faces) != (due := sum(throw.count for throw in throws)):
        raise Refusal(f"That is {len(faces)} of the {due} dice to roll: give each one's face.")
    rest = iter(faces)
    landed = tuple(evolve(t, faces=tuple(next(rest) for _ in range(t.count))) for t in throws)
    for throw in landed:
        if wrong := [face for face in throw.faces if not 1 <= face <= throw.sides]:
            raise Refusal(f"A die here shows 1 to {throw.sides}, not {wrong[0]}.")
    return landed


def with_hits(throws: tuple[Throw, ...], hits: tuple[int, ...]) -> tuple[Throw, ...]:
    """The throws with the hits that players counted: a number for each, or one for them all."""
    rolled = [throw for throw in throws if throw.count]
    if not all(throw.need for throw in rolled):
        raise Refusal("These dice are not rolled for hits: give their faces.")
    if any(throw.wide for throw in rolled):
        raise Refusal("What these dice can hit depends on their faces: give the faces.")
    if len(hits) == 1 and len({throw.only for throw in rolled}) == 1:
        # The likeliest dice are credited first; the total is all that matters to the game.
        left, shares = hits[0], [0] * len(rolled)
        for index in reversed(range(len(rolled))):
            shares[index] = min(left, rolled[index].count) if index else left
            left -= shares[index]
        hits = tuple(shares)
    if len(hits) != len(rolled):
        raise Refusal(f"Give the hits of each of the {len(rolled)} groups of dice, in order.")
    if any(not 0 <= count <= throw.count for count, throw in zip(hits, rolled, strict=True)):
        raise Refusal("That is more hits than dice.")
    counted = iter(hits)
    return tuple(evolve(t, counted=next(counted)) if t.count else t for t in throws)


@define
class Dice:
    """Seeded faces, except for rollers with a script, whose last face repeats.

    The nth face is a hash of the seed and n, so the whole source is a few numbers in a save.
    """

    seed: int
    rolled: int = 0
    scripts: dict[str, tuple[int, ...]] = Factory(dict)
    drawn: int = 0  # cards have a stream of their own, so that a deck does not change the dice

    def copy(self) -> "Dice":
        return Dice(self.seed, self.rolled, dict(self.scripts), self.drawn)

    def fresh(self) -> "Dice":
        """For a copy of the game, in which these would show every roll and card to come."""
        while (seed := secrets.randbits(32)) == self.seed:
            pass
        return Dice(seed)

    def draw(self, count: int) -> int:
        """Which of so many cards comes up."""
        self.drawn += 1
        return _mix(_mix(~self.seed) + self.drawn * _STRIDE) % count

    def roll(self, throw: Throw) -> Throw:
        if throw.count > MOST_DICE:
            raise Refusal(
                f"That would take {throw.count} dice, and a roll has at most {MOST_DICE}."
            )
        faces = tuple(self._face(throw.roller, throw.sides) for _ in range(throw.count))
        return evolve(throw, faces=faces)

    def repeats(self, roller: str) -> bool:
        """Whether this roller will throw the same face for ever."""
        return len(self.scripts.get(roller, ())) == 1

    def _face(self, roller: str, sides: int) -> int:
        self.rolled += 1
        if script := self.scripts.get(roller):
            self.scripts[roller] = script[1:] or script
            return min(script[0], sides)
        return _mix(_mix(self.seed) + self.rolled * _STRIDE) % sides + 1


def _mix(number: int) -> int:
    """The finaliser of SplitMix64. `random` does not promise one stream in every Python."""
    number &= _MASK
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    number = (number ^ number >> 27) * 0x94D049BB133111EB & _MASK
    return number ^ number >> 31
