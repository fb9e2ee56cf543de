"""Where a rising or falling share of wins crosses one half, and how far that can be trusted."""

from collections.abc import Mapping
from math import exp, log1p

from attrs import frozen

_DOUBT = 3.841459 / 2  # the log-likelihood that a 95% interval may give up
_STEEPEST = 200.0  # in log odds, from the crossing to the furthest value
_PLACES = 100  # tried within the range
_BEYOND = (0.02, 0.1, 0.25, 0.5, 1, 2, 5)  # tried outside it, in spans
_FAR = 1e6  # in spans: a curve that crosses there is level over the range

Scores = Mapping[int, tuple[int, int]]  # by value: one side's wins and its losses


@frozen
class EvenPoint:
    """The likeliest crossing, and the least and the most that fit. Any may be out of the range."""

    value: int
    low: int
    high: int
    matters: bool  # whether the share is seen to change with the value at all


def even_point(scores: Scores) -> EvenPoint:
    """A logistic curve's crossing, with its profile-likelihood interval.

    >>> even_point({0: (10, 90), 10: (50, 50), 20: (90, 10)})
    EvenPoint(value=10, low=9, high=11, matters=True)
    """
    least, most = min(scores), max(scores)
    span = most - least
    places = {least + span * n / _PLACES for n in range(_PLACES + 1)}
    places |= {
        end + way * max(1, span * n)
        for end, way in ((least, -1), (most, 1))
        for n in (*_BEYOND, _FAR)
    }
    fits = {place: _fit(scores, place) for place in places}
    best = max(fits, key=lambda place: (round(fits[place], 9), -abs(place - least - span / 2)))
    likely = [place for place, fit in fits.items() if fit >= fits[best] - _DOUBT]
    matters = fits[max(places)] < fits[best] - _DOUBT
    if matters:
        # A curve that crosses far off on the other side would slope the wrong way.
        likely = [place for place in likely if _slope(scores, place) * _slope(scores, best) > 0]
    return EvenPoint(round(best), round(min(likely)), round(max(likely)), matters)


def _distances(scores: Scores, place: float) -> list[tuple[float, int, int]]:
    reach = max(abs(value - place) for value in scores)
    return [((value - place) / reach, *score) for value, score in scores.items()]


def _slope(scores: Scores, place: float) -> float:
    """Of the likeliest curve that crosses at a place. The likelihood has one peak."""
    rows, low, high = _distances(scores, place), -_STEEPEST, _STEEPEST
    while high - low > 1e-4:
        slope = (low + high) / 2
        rising = sum(x * (won - (won + lost) / (1 + exp(-slope * x))) for x, won, lost in rows) > 0
        low, high = (slope, high) if rising else (low, slope)
    return low


def _fit(scores: Scores, place: float) -> float:
    slope = _slope(scores, place)
    return -sum(
        won * log1p(exp(-slope * x)) + lost * log1p(exp(slope * x))
        for x, won, lost in _distances(scores, place)
    )
