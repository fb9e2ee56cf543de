"""One game of a plan, and what is kept of it."""

import gc
import signal
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from attrs import Factory, define, evolve, frozen

from axisgame.balance.plan import Job, Plan
from axisgame.balance.rule_parts import RuleParts, parts_by_rule
from axisgame.balance.usage import Stride, Usage
from axisgame.bots import match
from axisgame.bots.computer import Computer
from axisgame.core.agenda import Action
from axisgame.core.dice import Dice
from axisgame.core.events import Event, EventKind
from axisgame.core.files import saves_folder, write_new
from axisgame.core.reading import printable
from axisgame.engine import control, victory
from axisgame.engine.apply import begin
from axisgame.games.record import Entry
from axisgame.games.war import War
from axisgame.model.board import Board
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State
from axisgame.notation import scenario, snapshot
from axisgame.notation.orders import write_order
from axisgame.storage import save_folder, saves

PATIENCE = 120.0  # seconds of processor time for a round, which takes Strong about two


@frozen
class Outcome:
    job: Job
    rounds: int = 0  # the one in which it ended
    winner: str = ""
    incomes: tuple[Mapping[str, int], ...] = ()  # by side: at the start, and after each round
    used: frozenset[str] = Factory(frozenset)
    indirect: frozenset[str] = Factory(frozenset)
    fault: str = ""  # why it failed
    save: str = ""  # where it then was saved


@define
class _Trail:
    """What the save of a failed game needs. Every position would take the board's size squared."""

    steps: list[tuple[Action | None, Sequence[Event], State | None]] = Factory(list)
    last: Stride | None = None

    def add(self, stride: Stride) -> None:
        opens_turn = any(event.kind is EventKind.TURN for event in stride.events)
        self.steps.append((stride.action, stride.events, stride.after if opens_turn else None))
        self.last = stride


class Table:
    """Plays a plan's games. Each depends on its seed alone, and not on those before it."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._compiled: dict[tuple[bool, int | None], tuple[Board, RuleSet]] = {}

    def _setting(self, job: Job) -> tuple[Board, RuleSet]:
        if (key := (job.control, job.value)) not in self._compiled:
            self._compiled[key] = self._plan.variant(job).compiled()
        return self._compiled[key]

    @cached_property
    def _parts_by_rule(self) -> list[RuleParts]:
        return parts_by_rule(*self._setting(self._plan.job(0)), self._plan.on_trial)

    def play(self, job: Job, stopped: Callable[[], bool] = lambda: False) -> Outcome | None:
        """None if it is stopped."""
        board, rules = self._setting(job)
        usage = Usage(rules, () if job.control else self._parts_by_rule)
        trail = _Trail()
        incomes, fault, dice = list[dict[str, int]](), "", Dice(job.seed)
        try:
            with _watchdog() as wind:
                for stride in self.strides(board, usage.rules, dice, job.level):
                    trail.add(stride)
                    usage.see(stride)
                    state = stride.after
                    if state.round > len(incomes) or state.winner:
                        incomes.append(_incomes(state))
                        wind()
                    if stopped():
                        return None
                    if state.round > self._plan.rounds:
                        break
        except Exception as error:  # a rule or a bot can fail in any way, and the rest must go on
            fault = _described(error)
        gc.collect()  # the players' caches, which would otherwise pile up over many games
        last = trail.last.after if trail.last else None
        outcome = Outcome(
            job,
            min(last.round, self._plan.rounds) if last else 0,
            last.winner if last and not fault else "",
            tuple(incomes),
            frozenset(usage.used),
            frozenset(usage.indirect),
        )
        return _failed(outcome, fault, trail) if fault else outcome

    def lost(self, job: Job, fault: str) -> Outcome:
        """A game that went down with its process, of which only the opening is known."""
        trail = _Trail()
        trail.add(next(self.strides(*self._setting(job), Dice(job.seed))))
        return _failed(Outcome(job), fault, trail)

    def strides(
        self, board: Board, rules: RuleSet, dice: Dice, level: str = ""
    ) -> Iterator[Stride]:
        before, unrolled = scenario.position(scenario.Scenario(), board, rules), dice.copy()
        state, events = begin(before, dice)
        yield Stride(before, unrolled, None, state, events, rolled := dice.copy())
        plan = self._plan.by_level.get(level, self._plan)
        sides = {side: Computer(plan.level(side), dice.seed) for side in board.sides}
        players = {name: sides[power.side] for name, power in board.powers.items()}
        for action, after, events in match.play(state, dice, players):
            yield Stride(state, rolled, action, after, events, rolled := dice.copy())
            state = after
        if not state.winner:
            raise match.Stalled("The game waits for somebody who has no seat.")


def _incomes(state: State) -> dict[str, int]:
    return {
        side: sum(control.income(state, power) for power in victory.powers_of(state, side))
        for side in state.board.sides
    }


@contextmanager
def _watchdog() -> Iterator[Callable[[], object]]:
    """Breaks into a bot that never answers, unless it is wound again by what it gives."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield lambda: None
        return

    def bark(*_: object) -> None:
        raise match.Stalled(f"A round has taken more than {PATIENCE:g} seconds.")

    # Processor time, so that a busy or sleeping machine fails no game.
    earlier = signal.signal(signal.SIGVTALRM, bark)
    try:
        yield lambda: signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


def _described(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f" ({Path(frame.filename).name}:{frame.lineno})" * (type(error) is not match.Stalled)
    return printable(f"{type(error).__name__}: {str(error)[:300]}{place}")


def _failed(outcome: Outcome, fault: str, trail: _Trail) -> Outcome:
    job = outcome.job
    stem = f"{save_folder.FAILED}{job.seed}" + "-without" * job.control
    if not (last := trail.last):
        return evolve(outcome, fault=f"{fault} It had no position yet to save.")
    try:
        name = stem.replace("-", " ", 2).capitalize()
        game = War(
            name, last.after, last.dice_after, record=[_entry(*step) for step in trail.steps]
        )
        path = write_new(saves_folder(), stem, ".json", saves.Writer().text(game))
    except Exception as error:  # a full disk, or a position too broken to write
        return evolve(outcome, fault=f"{fault} It could not be saved: {printable(str(error))}")
    return evolve(outcome, fault=fault, save=str(path))


def _entry(action: Action | None, events: Sequence[Event], opening: State | None) -> Entry:
    checkpoint = snapshot.write_state(opening) if opening else None
    return Entry(write_order(action) if action else "", tuple(events), checkpoint=checkpoint)
