"""The computer as a player."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from axisgame.bots import estimate, match
from axisgame.bots.assessment import Assessment
from axisgame.bots.forces import Memory
from axisgame.bots.levels import QUICK, Level, Style, other_attacks, other_deployments
from axisgame.bots.lookahead import AverageDice, a_round_on, lead
from axisgame.bots.turn import Turn
from axisgame.core.agenda import Action, Decision
from axisgame.engine.view import SeatView
from axisgame.model.decisions import Orders
from axisgame.model.state import COMBAT_MOVE, NONCOMBAT_MOVE, State

_DOUBTED = 2  # of a plan's largest attacks, or worst losses, how many are tried another way
_CONVICTION = 5.0  # IPCs by which a plan must beat the one before it
_HANGING = 0.1  # of what the enemy could gain by attacking, the part that counts
_DISASTER = 400  # IPCs that a capital's fall costs


class Plan(NamedTuple):
    style: Style
    spared: tuple[str, ...] = ()  # regions that it does not attack


class Trial(NamedTuple):
    score: float
    plan: Plan
    targets: list[str]  # that it attacks, the greatest stake first
    losses: list[str]  # that the enemy takes in reply, the worst first


class Computer:
    """It may lead several powers. Its plan is no part of the game: a new one plans afresh."""

    def __init__(self, level: Level, seed: int = 0) -> None:
        self.level, self._seed, self._memory = level, seed, Memory()
        self._phase: object = None
        self._turn = self._begin(level.style)

    def choose(self, view: SeatView, asked: Decision) -> Action:
        """A legal answer to what the game is waiting for."""
        state = view.state
        now = (state.round, state.power, state.phase)
        if isinstance(asked, Orders) and self._phase != now:
            # Placement follows the plan that the troops were moved by.
            if self._phase != (*now[:2], NONCOMBAT_MOVE):
                self._turn = self._begin(*self._plan(state))
            self._phase = now
        return self._turn.choose(view, asked)

    def _begin(self, style: Style, spared: tuple[str, ...] = ()) -> Turn:
        return Turn(style, self._memory, self._seed, spared)

    def _plan(self, state: State) -> Plan:
        usual = self.level.style_for(state)
        others = {COMBAT_MOVE: other_attacks, NONCOMBAT_MOVE: other_deployments}.get(state.phase)
        # After a switch, only a minor power's few units are left to plan for.
        if not (others and self.level.looks_ahead) or state.power not in state.acting:
            return Plan(usual)
        state = state.copy()
        state.real_dice, state.side_games = False, {}
        seen: list[State] = []

        def better(best: Trial, plans: list[Plan]) -> Trial:
            for plan in plans:
                if (trial := self._try(state, plan, seen)).score > best.score + _CONVICTION:
                    best = trial
            return best

        best = better(self._try(state, Plan(usual), seen), [Plan(each) for each in others(usual)])
        style = best.plan.style
        if state.phase == COMBAT_MOVE:
            return better(best, [Plan(style, (name,)) for name in best.targets[:_DOUBTED]]).plan
        return better(best, [Plan(evolve(style, stand=n)) for n in best.losses[:_DOUBTED]]).plan

    def _try(self, start: State, plan: Plan, seen: list[State]) -> Trial:
        """How the side stands a round later, if the enemy replies as Quick would."""
        dice, state, powers = AverageDice(0), start, start.board.powers
        turn, usual = self._begin(*plan), self.level.style_for(start)
        for _, state, _ in match.play(start, dice, dict.fromkeys(powers, turn)):
            if (state.power, state.phase) != (start.power, start.phase):
                break
        if state in seen and not plan.style.stand:
            return Trial(-float("inf"), plan, [], [])
        seen.append(state)
        targets = turn.targets
        if start.phase == COMBAT_MOVE:
            turn = self._begin(usual)
        left, fallen = state, set[str]()
        rest = match.play(state, dice, dict.fromkeys(powers, turn))
        for _, state, _ in rest:
            if state.power != start.power:
                break
            left = state
        if state in seen:  # other moves, but the turn has ended the same
            return Trial(-float("inf"), plan, [], [])
        seen.append(state)
        ours, theirs = self._begin(usual), self._begin(QUICK.style)
        players = {p: ours if start.allied(start.power, p) else theirs for p in powers}
        view = Assessment(left, usual, self._memory)

        def reply(state: State) -> Iterator[State]:
            for _, later, _ in match.play(state, dice, players):
                if not start.allied(start.power, later.power):
                    fallen.update(later.taken)
                yield later

        end = a_round_on(start, reply(state))
        score = lead(state if end is start else end, view.side)
        # Average dice never bring the upset that loses a capital.
        for capital in (view.held - fallen) & start.board.capitals.keys():
            score -= _DISASTER * view.peril(capital, view.friends.get(capital, {}))
        # Nor does Quick take all that is left hanging.
        score -= _HANGING * sum([view.exposure(n, force) for n, force in view.friends.items()])
        losses = sorted(
            view.held & fallen,
            key=lambda n: (-view.worth(n) - estimate.price(view.friends.get(n, {})), n),
        )
        return Trial(score, plan, targets, losses)
