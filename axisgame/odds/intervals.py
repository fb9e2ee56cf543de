"""How far a share of games or battles, or a change in one, can be trusted: 95% intervals."""

from collections.abc import Sequence
from math import comb, sqrt

from attrs import frozen

_Z = 1.959964


@frozen
class Estimate:
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


def share(count: float, total: int) -> Estimate:
    """Wilson's interval, which stays sound near none and all.

    >>> round(share(0, 20).high, 3)
    0.161
    """
    if not total:
        return Estimate(0, 0, 1)
    value, scale = count / total, total + _Z**2
    middle = (count + _Z**2 / 2) / scale
    reach = _Z * sqrt(count * (1 - value) + _Z**2 / 4) / scale
    return Estimate(value, middle - reach if count else 0, middle + reach if value < 1 else 1)


@frozen
class Shift:
    """Pairs of games with one seed, by whether a side won with the rules and without."""

    both: int
    gained: int
    lost: int
    neither: int

    @classmethod
    def of(cls, pairs: Sequence[tuple[bool, bool]]) -> "Shift":
        return cls(*(pairs.count((a, b)) for a in (True, False) for b in (True, False)))

    @property
    def pairs(self) -> int:
        return self.both + self.gained + self.lost + self.neither

    @property
    def before(self) -> Estimate:
        return share(self.both + self.lost, self.pairs)

    @property
    def after(self) -> Estimate:
        return share(self.both + self.gained, self.pairs)

    @property
    def change(self) -> Estimate:
        """Newcombe's interval for pairs. It narrows only as far as they prove to be alike."""
        after, before, alike = self.after, self.before, self._correlation()

        def reach(first: float, second: float) -> float:
            return sqrt(max(0, first**2 - 2 * alike * first * second + second**2))

        value = after.value - before.value
        return Estimate(
            value,
            value - reach(after.value - after.low, before.high - before.value),
            value + reach(after.high - after.value, before.value - before.low),
        )

    def _correlation(self) -> float:
        a, b, c, d = self.both, self.gained, self.lost, self.neither
        if not (margins := (a + b) * (c + d) * (a + c) * (b + d)):
            return 0
        excess = a * d - b * c
        return (max(0, excess - self.pairs / 2) if excess > 0 else excess) / sqrt(margins)

    @property
    def chance(self) -> float:
        """That luck alone would split the pairs that differ so unevenly: McNemar's exact test.

        >>> Shift(3, 6, 0, 1).chance
        0.03125
        """
        differing = self.gained + self.lost
        ways = sum(comb(differing, n) for n in range(min(self.gained, self.lost) + 1))
        return min(1.0, 2 * ways / (1 << differing))
