"""The odds of a battle, summed from the ways in which it can end."""

from collections import defaultdict
from typing import NamedTuple

from attrs import Factory, define, frozen

from axisgame.core.events import Tally
from axisgame.odds.intervals import share


class Remains(NamedTuple):
    """What a second wave would find."""

    defenders: tuple[Tally, ...] = ()  # with their guns and cargo
    memory: tuple[tuple[str, tuple[tuple[str, int], ...]], ...] = ()  # of the rules


class Ending(NamedTuple):
    """One way for a battle to end."""

    attackers: int  # left
    defenders: int
    troops: bool  # whether the attackers left could take the place
    retreated: bool = False
    remains: Remains = Remains()  # given only if a second wave is planned


@frozen
class Odds:
    """The three outcomes add up to 1: a battle that nobody can win is the defender's."""

    attacker_wins: float
    defender_wins: float
    both_destroyed: float
    captures: float  # at sea, the same as `attacker_wins`
    attacker_losses: float  # expected units, without cargo
    defender_losses: float
    swing: float  # expected IPCs that the defender loses less the attacker's, with cargo
    attacker_survivors: tuple[float, ...]  # the chance of each number left, from 0
    defender_survivors: tuple[float, ...]
    exact: bool = True
    margin: float = 0.0  # of `attacker_wins`, at 95%
    trials: int = 0
    rules: tuple[str, ...] = ()  # the titles of the house rules that sway it
    retreats: float = 0.0  # the chance that the attacker retreats as planned


@define
class Outcomes:
    """Endings and losses, each weighted by its chance or by how often it came."""

    endings: defaultdict[Ending, float] = Factory(lambda: defaultdict(float))
    losses: float = 0.0
    kills: float = 0.0
    swing: float = 0.0

    def add_losses(self, other: "Outcomes", weight: float = 1.0) -> None:
        self.losses += weight * other.losses
        self.kills += weight * other.kills
        self.swing += weight * other.swing

    def add(self, other: "Outcomes", weight: float = 1.0) -> None:
        self.add_losses(other, weight)
        for ending, chance in other.endings.items():
            self.endings[ending] += weight * chance


def summed(outcomes: Outcomes, sizes: tuple[int, int], trials: int = 0) -> Odds:
    """`sizes` are the attackers and the defenders, to whom rules may have added."""
    endings, total = outcomes.endings, trials or 1
    most = (
        max(sizes[0], *(ending.attackers for ending in endings)),
        max(sizes[1], *(ending.defenders for ending in endings)),
    )
    attackers, defenders = ([0.0] * (size + 1) for size in most)
    wins = holds = both = captures = retreats = 0.0
    for ending, weight in endings.items():
        chance = weight / total
        attackers[ending.attackers] += chance
        defenders[ending.defenders] += chance
        retreats += chance * ending.retreated
        # An empty territory is also held, if nobody arrives to take it.
        if ending.defenders or not (ending.attackers or most[1]):
            holds += chance
        elif ending.attackers:
            wins += chance
            captures += chance * ending.troops
        else:
            both += chance
    wins, holds, both, captures = (min(1.0, each) for each in (wins, holds, both, captures))
    sample = share(wins * trials, trials)
    return Odds(
        wins,
        holds,
        both,
        captures,
        max(0.0, outcomes.losses / total),
        max(0.0, outcomes.kills / total),
        outcomes.swing / total,
        tuple(attackers),
        tuple(defenders),
        exact=not trials,
        margin=max(sample.high - wins, wins - sample.low) if trials else 0.0,
        trials=trials,
        retreats=min(1.0, retreats),
    )
