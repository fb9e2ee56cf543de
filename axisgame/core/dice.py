"""Throws of dice, and the source of their faces."""

from attrs import Factory, define, evolve, frozen

_MASK = 2**64 - 1


@frozen
class Throw:
    """Dice that one roller throws for one purpose; `faces` is empty until they land."""

    roller: str
    count: int
    purpose: str
    need: int = 0  # 0 when the faces are added up or looked up instead
    or_more: bool = False  # a hit is `need` or more, rather than `need` or less
    sides: int = 6
    only: str = ""  # what its hits are confined to
    sure: int = 0  # hits that take no die
    faces: tuple[int, ...] = ()

    def is_hit(self, face: int) -> bool:
        return self.need > 0 and (face >= self.need if self.or_more else face <= self.need)

    @property
    def hits(self) -> int:
        return self.sure + sum(map(self.is_hit, self.faces))


@define
class Dice:
    """Seeded faces, except for rollers with a script, whose last face repeats.

    The nth face is a hash of the seed and n, so the whole source is a few numbers in a save.
    """

    seed: int
    rolled: int = 0
    scripts: dict[str, tuple[int, ...]] = Factory(dict)

    def copy(self) -> "Dice":
        return Dice(self.seed, self.rolled, dict(self.scripts))

    def roll(self, throw: Throw) -> Throw:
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
        return _mix(_mix(self.seed) + self.rolled * 0x9E3779B97F4A7C15) % sides + 1


def _mix(number: int) -> int:
    """The finaliser of SplitMix64. `random` does not promise one stream in every Python."""
    number &= _MASK
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    number = (number ^ number >> 27) * 0x94D049BB133111EB & _MASK
    return number ^ number >> 31
