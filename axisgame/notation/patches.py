"""What differs between two positions, as a JSON merge patch (RFC 7396) on a snapshot.

It is worked out from the positions themselves, so it follows whatever a rule does to one.
"""

from typing import Any

from attrs import evolve, fields

from axisgame.model.state import State
from axisgame.model.units import Status, Unit
from axisgame.notation.snapshot import CONVERTER, Data, write_rules, write_stack

# A battle under way and what was bought are shown from their events.
_LEFT_OUT = ("board", "rules", "units", "battle", "agenda", "purchases")
_FIELDS = [field for field in fields(State) if field.eq and field.name not in _LEFT_OUT]
_MOVEMENT = {
    Status.STOPPED,
    Status.COMMITTED,
    Status.FOUGHT,
    Status.BOARDED,
    Status.LANDED,
    Status.FLOWN,
    Status.NEW,
}


def shown(unit: Unit) -> Unit:
    """A unit less what only limits its next move, which would double the size of the patches."""
    if not (unit.route or unit.spent or unit.status):
        return unit
    return evolve(unit, route=(), spent=0, status=unit.status - _MOVEMENT)


def between(old: State, new: State) -> Data:
    """Only what has changed is written out, since that is little of a position."""
    before: Data = {"units": {}}
    after: Data = {"units": {}}
    for field in _FIELDS:
        if (was := getattr(old, field.name)) != (now := getattr(new, field.name)):
            before[field.name] = CONVERTER.unstructure(was, field.type)
            after[field.name] = CONVERTER.unstructure(now, field.type)
    for region in sorted(old.units.keys() | new.units.keys()):
        if old.at(region) != new.at(region):
            before["units"][region] = write_stack(tuple(map(shown, old.at(region))), brief=True)
            after["units"][region] = write_stack(tuple(map(shown, new.at(region))), brief=True)
    if old.rules is not new.rules:
        before["rules"], after["rules"] = write_rules(old), write_rules(new)
    return difference(before, after)


def difference(old: Data, new: Data) -> Data:
    patch: Data = {key: None for key in old if key not in new}
    for key, value in new.items():
        if (was := old.get(key)) != value:
            tables = isinstance(was, dict) and isinstance(value, dict)
            patch[key] = difference(old[key], value) if tables else value
    return patch


def applied(data: Any, patch: Any) -> Any:
    """The data as a patch leaves it. Neither is changed.

    >>> applied({"cash": {"UK": 30, "USA": 36}, "round": 2}, {"cash": {"UK": 0}, "round": None})
    {'cash': {'UK': 0, 'USA': 36}}
    """
    if not isinstance(patch, dict):
        return patch
    merged = dict(data) if isinstance(data, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = applied(merged.get(key), value)
    return merged
