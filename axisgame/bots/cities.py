"""Victory cities: how many win the game, and so what one is worth."""

from collections.abc import Mapping

from axisgame.engine import victory
from axisgame.model.board import Board
from axisgame.model.state import State

_CALM, _DECISIVE = 5, 80  # IPCs: of any city, and more of one that would settle the game


def on(board: Board) -> frozenset[str]:
    return frozenset(name for name, region in board.regions.items() if region.city)


def needed(state: State) -> dict[str, int]:
    """For each side with a goal that counts cities, how many it needs."""
    cities, found = state.board.derived(on), dict[str, int]()
    for side in state.board.sides if cities else ():
        # A goal counts them if it rises by one for each that is handed over.
        none, every = state.copy(), state.copy()
        none.owners = {name: owner for name, owner in state.owners.items() if name not in cities}
        every.owners = state.owners | dict.fromkeys(cities, victory.powers_of(state, side)[0])
        goals = zip(victory.added_goals(none, side), victory.added_goals(every, side), strict=False)
        for low, high in goals:
            if high.needed and (low.value, high.value) == (0, len(cities)):
                found[side] = min(high.needed, found.get(side, high.needed))
    return found


def shortfalls(state: State, goals: Mapping[str, int]) -> dict[str, int]:
    """How many more each side needs."""
    holders = [state.side(state.owners[n]) for n in state.board.derived(on) if n in state.owners]
    return {side: count - holders.count(side) for side, count in goals.items()}


def worth(shortfall: int) -> float:
    """In IPCs, when the side that is nearest to winning needs so many more."""
    return _CALM + _DECISIVE / max(1, shortfall) ** 2
