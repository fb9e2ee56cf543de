"""The ways to win that are in force, and what each territory does for them."""

from collections.abc import Iterator, Mapping
from math import exp
from typing import NamedTuple

from axisgame.bots.levels import Weights
from axisgame.engine import victory
from axisgame.engine.terms import SCORES
from axisgame.model.state import State

_LAST_CHANCE = 4  # multiplies the stake for the last power that can undo a goal that is met

Gains = dict[tuple[str, str], dict[str, int]]  # by side and title, what each territory adds


class Goal(NamedTuple):
    side: str
    value: int
    needed: int
    gains: Mapping[str, int]


def _scores(state: State, side: str, held: set[str]) -> dict[str, int]:
    """A side's standing in the goals that rules add, if it held just these territories."""
    ours = victory.powers_of(state, side)[0]
    theirs = next((p for p in state.board.powers if not state.allied(ours, p)), ours)
    tried = state.copy()
    tried.owners = {name: ours if name in held else theirs for name in state.owners}
    return {s.title: s.value or int(bool(s.met)) for s in victory.added_goals(tried, side)}


def _gains(state: State, side: str, title: str) -> dict[str, int]:
    """Found by taking land away from a side that has it all, a half at a time."""
    land, found = set(state.owners), {}
    most = _scores(state, side, land).get(title, 0)
    for part in (parts := [sorted(land)]):
        if (loss := most - _scores(state, side, land.difference(part)).get(title, 0)) > 0:
            if len(part) == 1:
                found[part[0]] = loss
            else:
                parts += [part[: len(part) // 2], part[len(part) // 2 :]]
    return found


def goals(state: State, values: Mapping[str, int], known: Gains) -> Iterator[Goal]:
    for side in state.board.sides:
        if needed := victory.income_to_win(state, side):
            ours = state.board.allies[victory.powers_of(state, side)[0]]
            income = sum([values[name] for name, owner in state.owners.items() if owner in ours])
            yield Goal(side, income, needed, values)
        if needed := victory.capitals_to_win(state, side):
            wanted = {
                c: 1 for c, power in state.board.capitals.items() if state.side(power) != side
            }
            yield Goal(side, len(victory.capitals_held(state, side)), needed, wanted)
    for score in SCORES.shown(state):
        if score.wins and (side := score.holder) in state.board.sides:
            if (key := (side, score.title)) not in known:
                known[key] = _gains(state, *key)
            yield Goal(side, score.value or int(bool(score.met)), score.needed or 1, known[key])


def still_to_move(state: State) -> list[str]:
    """In this round."""
    turns = state.board.turns
    return turns[turns.index(state.board.seat(state.power)) + 1 :]


def stakes(state: State, in_force: list[Goal], weights: Weights) -> dict[str, float]:
    """How much of a victory hangs on each territory: more, the nearer a side is to its goal."""
    found = dict.fromkeys(state.owners, 0.0)
    last = not any([state.allied(state.power, power) for power in still_to_move(state)])
    for side, value, needed, gains in in_force:
        scale, ours = (
            needed * weights.foresight,
            state.board.allies[victory.powers_of(state, side)[0]],
        )
        # One that is well past its goal may still be pulled back.
        lacking = max(needed - value - 0.5 - weights.optimism * scale, -max(0.5, scale))
        urgent = _LAST_CHANCE if last and value >= needed and state.power not in ours else 1
        now, steps = _nearness(lacking / scale), dict[int, float]()
        for name, gain in gains.items():
            if gain and name in found:
                change = gain if state.owners[name] in ours else -gain
                if change not in steps:
                    steps[change] = urgent * abs(_nearness((lacking + change) / scale) - now)
                found[name] += steps[change]
    return found


def _nearness(lacking: float) -> float:
    return 2 / (1 + exp(min(30, lacking)))
