"""The computer as a player."""

from collections.abc import Iterator

from axisgame.bots import match
from axisgame.bots.forces import Memory
from axisgame.bots.levels import QUICK, Level, Style
from axisgame.bots.rehearsal import AverageDice, a_round_on, standing
from axisgame.bots.sight import Sight
from axisgame.bots.turn import Turn
from axisgame.core.agenda import Action, Decision
from axisgame.model.decisions import Orders
from axisgame.model.state import COMBAT_MOVE, NONCOMBAT_MOVE, State

_DOUBTED = 2  # how many of a plan's largest attacks are each rehearsed without
_CONVICTION = 4.0  # IPCs by which a plan must beat the one before it

Plan = tuple[Style, tuple[str, ...]]  # with the regions that it spares


class Computer:
    """It may lead several powers. Its plan is no part of the game: a new one plans afresh."""

    def __init__(self, level: Level, seed: int = 0) -> None:
        self.level, self._seed, self._memory = level, seed, Memory()
        self._phase: object = None
        self._turn = self._begin(level.style)

    def choose(self, sight: Sight, asked: Decision) -> Action:
        """A legal answer to what the game is waiting for."""
        state = sight.state
        if isinstance(asked, Orders) and self._phase != (
            now := (state.round, state.power, state.phase)
        ):
            self._phase, self._turn = now, self._begin(*self._plan(state))
        return self._turn.choose(sight, asked)

    def _begin(self, style: Style, spared: tuple[str, ...] = ()) -> Turn:
        return Turn(style, self._memory, self._seed, spared)

    def _plan(self, state: State) -> Plan:
        level = self.level
        others = {COMBAT_MOVE: level.attacks, NONCOMBAT_MOVE: level.deployments}.get(state.phase)
        if not others:
            return level.style, ()
        state = state.copy()
        state.real_dice = False
        seen: list[State] = []
        best: Plan = level.style, ()
        most, targets = -float("inf"), list[str]()

        def plans() -> Iterator[Plan]:
            yield from ((style, ()) for style in (level.style, *others))
            yield from [(best[0], (target,)) for target in targets[:_DOUBTED]]

        for plan in plans():
            turn = self._begin(*plan)
            if (score := self._rehearse(state, turn, seen)) > most + _CONVICTION:
                best, most, targets = plan, score, turn.targets * (state.phase == COMBAT_MOVE)
        return best

    def _rehearse(self, start: State, turn: Turn, seen: list[State]) -> float:
        """How the side stands a round later, if the enemy replies as Quick would."""
        dice, state = AverageDice(0), start
        for _, state, _ in match.play(start, dice, dict.fromkeys(start.board.powers, turn)):
            if (state.power, state.phase) != (start.power, start.phase):
                break
        if state in seen:
            return -float("inf")
        seen.append(state)
        ours, theirs = self._begin(self.level.style), self._begin(QUICK.style)
        players = {p: ours if start.allied(start.power, p) else theirs for p in start.board.powers}
        end = a_round_on(start, (later for _, later, _ in match.play(state, dice, players)))
        return standing(state if end is start else end, start.side(start.power))
