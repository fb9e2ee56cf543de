"""Sharing out a plan's games among processes."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from typing import TYPE_CHECKING

from axisgame.balance.plan import Job, Plan
from axisgame.balance.playing import Outcome, Table

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Stopped = Callable[[], bool]
_GLANCE = 0.1  # seconds between looks at whether to stop
_MOST_ON_WINDOWS = 61  # it cannot wait for more processes at once


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def outcomes(plan: Plan, cores: int, stopped: Stopped = lambda: False) -> Iterator[Outcome]:
    """Each game as it ends, in no fixed order."""
    if min(cores, plan.size) > 1:
        yield from in_processes(plan, cores, stopped)
        return
    table = Table(plan)
    for job in plan.jobs():
        if not (outcome := table.play(job, stopped)):
            return
        yield outcome


def in_processes(plan: Plan, cores: int, stopped: Stopped) -> Iterator[Outcome]:
    """The standard pools can neither be stopped in mid-game nor say which game killed a worker."""
    from multiprocessing.connection import wait

    if sys.platform == "win32":
        cores = min(cores, _MOST_ON_WINDOWS)
    jobs = plan.jobs()
    workers: dict[Connection, BaseProcess] = {}
    busy: dict[Connection, Job] = {}

    def deal(line: "Connection | None") -> None:
        if not stopped() and (job := next(jobs, None)):
            if line is None:
                line, process = _start(plan)
                workers[line] = process
            busy[line] = job
            with suppress(OSError):  # a worker's death is found when its line is read
                line.send(job)

    try:
        for _ in range(min(cores, plan.size)):
            deal(None)
        while busy and not stopped():
            ready = wait(list(busy), _GLANCE)
            for line in [line for line in busy if line in ready]:
                job = busy.pop(line)
                try:
                    outcome = line.recv()
                except (EOFError, OSError):
                    workers[line].join()
                    fault = f"Its process died, with status {workers[line].exitcode}."
                    outcome = Table(plan).lost(job, fault)
                    deal(None)
                else:
                    deal(line)
                yield outcome
    finally:
        for line, process in workers.items():
            process.terminate()
            process.join()
            line.close()


def _start(plan: Plan) -> "tuple[Connection, BaseProcess]":
    from multiprocessing import get_context

    # Spawned on every system: the screen has threads, which a fork would not survive.
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(plan, theirs), daemon=True)
    with _interrupts_held():
        process.start()
    theirs.close()
    return ours, process


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits this, so that Ctrl-C gets no traceback from one that is still starting."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    # Started first because it would lift the block. It needs a real file, and not the screen's.
    with redirect_stderr(sys.__stderr__):
        resource_tracker.ensure_running()
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _serve(plan: Plan, line: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(200_000, 20, 100)  # as in the main program
    table = Table(plan)
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            line.send(table.play(line.recv()))
