"""The odds of a battle, summed from the ways in which it can end."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import frozen

from axisgame.odds.intervals import share


class Ending(NamedTuple):
    """One way for a battle to end, with its chance."""

    chance: float
    attackers: int  # left
    defenders: int
    troops: bool  # whether the attackers left could take the place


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


def summed(
    endings: Iterable[Ending],
    sizes: tuple[int, int],
    attacker_losses: float,
    swing: float,
    trials: int = 0,
) -> Odds:
    """`sizes` are the most attackers and defenders that could be left."""
    attackers, defenders = ([0.0] * (size + 1) for size in sizes)
    wins = holds = both = captures = 0.0
    for ending in endings:
        attackers[ending.attackers] += ending.chance
        defenders[ending.defenders] += ending.chance
        # An empty territory is also held, if nobody arrives to take it.
        if ending.defenders or not (ending.attackers or sizes[1]):
            holds += ending.chance
        elif ending.attackers:
            wins += ending.chance
            captures += ending.chance * ending.troops
        else:
            both += ending.chance
    wins, holds, both, captures = (min(1.0, each) for each in (wins, holds, both, captures))
    sample = share(wins * trials, trials)
    return Odds(
        wins,
        holds,
        both,
        captures,
        attacker_losses,
        sum(chance * (sizes[1] - left) for left, chance in enumerate(defenders)),
        swing,
        tuple(attackers),
        tuple(defenders),
        exact=not trials,
        margin=max(sample.high - wins, wins - sample.low) if trials else 0.0,
        trials=trials,
    )
