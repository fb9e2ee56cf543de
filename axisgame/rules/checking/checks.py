"""All the checks."""

from itertools import islice

from axisgame.rules.checking import conditions, holdings, numbers, spelling
from axisgame.rules.checking.review import Review

_CHECKS = (
    spelling.dropped,
    spelling.unknown,
    spelling.unused,
    numbers.units,
    numbers.events,
    numbers.changes,
    conditions.empty_sets,
    conditions.zeros,
    conditions.bounds,
    conditions.contradictions,
    conditions.orders,
    holdings.income,
    holdings.receivers,
    holdings.garrisons,
)
MOST = 50  # of one check


def run_checks(review: Review) -> list[tuple[str, str]]:
    return [doubt for check in _CHECKS for doubt in islice(check(review), MOST)]
