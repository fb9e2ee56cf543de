"""The hits that each power rolled in battle, against those that its dice should have brought."""

from collections import Counter
from math import erfc, sqrt

from attrs import Factory, define

from axisgame.core.dice import Throw
from axisgame.storage.history.timeline import Part, Timeline

_EXACT = 400  # dice; beyond that the normal curve is as good, and far quicker
_USUAL = 1 / 6  # a result at least this common, in its direction, is nothing to speak of
_REMARKABLE = 1 / 40
_RAREST = 10_000


@define
class Luck:
    hits: int = 0
    chances: Counter[float] = Factory(Counter)  # how many dice had each chance of a hit
    by_round: dict[int, float] = Factory(dict)  # hits above expectation, in that round alone

    @property
    def dice(self) -> int:
        return self.chances.total()

    @property
    def expected(self) -> float:
        return sum(chance * dice for chance, dice in self.chances.items())

    def add(self, throw: Throw, round: int) -> None:
        need = throw.need if throw.or_more else max(throw.need, throw.wide)
        if throw.harmless or min(need, throw.count, throw.sides) <= 0:
            return
        hits = throw.hits - throw.sure
        good = throw.sides - need + 1 if throw.or_more else need
        chance = min(max(good / throw.sides, 0), 1)
        self.hits += hits
        self.chances[chance] += throw.count
        self.by_round[round] = self.by_round.get(round, 0) + hits - chance * throw.count

    @property
    def rarity(self) -> float:
        """The chance of a result at least as far from expectation, in the same direction."""
        if self.dice > _EXACT:
            spread = sqrt(2 * sum(p * (1 - p) * dice for p, dice in self.chances.items()))
            return erfc((abs(self.hits - self.expected) - 0.5) / spread) / 2 if spread else 1
        odds = [1.0]
        for p in self.chances.elements():
            odds = [a * (1 - p) + b * p for a, b in zip([*odds, 0], [0, *odds], strict=True)]
        return sum(odds[self.hits :] if self.hits > self.expected else odds[: self.hits + 1])

    @property
    def verdict(self) -> str:
        if not self.dice:
            return "no dice yet"
        if (rarity := self.rarity) >= _USUAL - 1e-9:
            return "about as expected"
        word = "lucky" if self.hits > self.expected else "unlucky"
        if rarity * _RAREST < 1:
            return f"very {word}: under 1 game in {_RAREST:,}"
        return f"{'very ' * (rarity < _REMARKABLE)}{word}: 1 game in {round(1 / rarity):,}"


def luck(timeline: Timeline, powers: list[str]) -> dict[str, Luck]:
    found = {power: Luck() for power in powers}
    for moment in timeline.moments:
        for event in moment.events if moment.part is Part.BATTLE else ():
            for throw in event.throws:
                if throw.roller in found:
                    found[throw.roller].add(throw, moment.round)
    return found
