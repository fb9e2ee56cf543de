"""The report for other programs: JSON, and CSV with a row for each game."""

import csv
import io
from statistics import fmean, median
from typing import Any

from attrs import asdict

from axisgame.balance.agreement import agreement, summary
from axisgame.balance.plan import Sweep, Variant
from axisgame.balance.report import Report, Series
from axisgame.balance.verdict import CAVEAT, sentence
from axisgame.odds.intervals import Estimate, share


def as_data(report: Report) -> dict[str, Any]:
    if not report.by_level:
        return _one_level(report)
    levels = {name: _one_level(part) for name, part in report.by_level.items()}
    found = agreement(report)
    return next(iter(levels.values())) | {
        "sentence": summary(report),
        "interrupted": report.interrupted,
        "failures": [each for part in levels.values() for each in part["failures"]],
        "by_level": levels,
        "verdicts": found and asdict(found),
    }


def _one_level(report: Report) -> dict[str, Any]:
    plan = report.plan
    data = _series(report.trial, plan.trial) | {
        "seconds": round(report.seconds, 3),
        "sentence": sentence(report),
        "note": CAVEAT,
        "games_planned": plan.games,
        "seconds_planned": plan.seconds,
        "interrupted": report.interrupted,
        "seed": plan.seed,
        "round_limit": plan.rounds,
        "levels": {side: plan.level(side).name for side in report.trial.sides},
        "rule_use": {rule: asdict(use) for rule, use in report.uses.items()},
        "failures": [
            asdict(game.job)
            | {"round": game.rounds, "fault": game.fault, "save": game.save or None}
            for game in report.failures
        ],
    }
    if report.control and plan.control:
        data["without"] = _series(report.control, plan.control)
        data["change"] = {
            side: _estimate(shift.change)
            | {"pairs": shift.pairs, "gained": shift.gained, "lost": shift.lost, "p": shift.chance}
            for side, shift in report.shifts.items()
        }
    if plan.sweep:
        data["sweep"] = {
            "parameter": plan.sweep.key,
            "values": [
                {"value": value} | _series(series, plan.sweep.variants[value])
                for value, series in report.by_value.items()
            ],
            "even": _even(report, plan.sweep),
        }
    return data


def _even(report: Report, sweep: Sweep) -> dict[str, int | None] | None:
    """Nothing is claimed of values beyond those that were played."""
    if not (even := report.even) or not even.matters:
        return None
    found = {"value": even.value, "low": even.low, "high": even.high}
    least, most = min(sweep.variants), max(sweep.variants)
    return {name: n if least <= n <= most else None for name, n in found.items()}


def _series(series: Series, variant: Variant) -> dict[str, Any]:
    total, lengths = len(series.games), series.lengths
    return {
        "map": variant.map,
        "rules": {rule.id: dict(rule.settings) for rule in variant.rules},
        "games": total,
        "rounds_played": series.rounds_played,
        "wins": series.wins,
        "unfinished": series.unfinished,
        "failed": series.failed,
        "shares": {side: _estimate(share(wins, total)) for side, wins in series.wins.items()},
        "length": {
            "mean": round(fmean(lengths), 2),
            "median": median(lengths),
            "shortest": lengths[0],
            "longest": lengths[-1],
        }
        if lengths
        else None,
        "income_by_round": {
            side: [round(mean, 2) for mean in means] for side, means in series.incomes().items()
        },
    }


def _estimate(estimate: Estimate) -> dict[str, float]:
    return {name: round(number, 4) for name, number in asdict(estimate).items()}


def as_csv(report: Report) -> str:
    sides, text = report.trial.sides, io.StringIO()
    incomes = (f"{side} income" for side in sides)
    outcome, notes = ("result", "winner", "rounds"), ("used", "indirect", "fault", "save")
    more = ["value"] * bool(report.plan.sweep) + ["level"] * bool(report.by_level)
    rows: list[list[object]] = [["seed", "rules", *outcome, *incomes, *notes, *more]]
    for game in report.outcomes:
        rows.append(
            [
                game.job.seed,
                "without" if game.job.control else "with",
                "failed" if game.fault else "won" if game.winner else "unfinished",
                game.winner,
                game.rounds,
                *(game.incomes[-1][side] if game.incomes else "" for side in sides),
                " ".join(sorted(game.used)),
                " ".join(sorted(game.indirect)),
                game.fault,
                game.save,
                *(getattr(game.job, column) for column in more),
            ]
        )
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A map names its own sides, and a spreadsheet would run a name like this one.

    >>> _inert("=1+1")
    "'=1+1"
    """
    risky = isinstance(cell, str) and cell.lstrip(" ").startswith(tuple("=+-@\t\r\n"))
    return f"'{cell}" if risky else cell
