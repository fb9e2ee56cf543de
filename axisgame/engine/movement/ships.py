"""Telling the ships of a zone apart, and finding those that a note names."""

from collections.abc import Sequence

from axisgame.core.refusal import Refusal
from axisgame.engine.groups import load_tags
from axisgame.engine.stats import moves_left
from axisgame.model import names, phrases, picks
from axisgame.model.actions import ShipNote
from axisgame.model.state import State
from axisgame.model.units import Status, Unit


def _tags(state: State, zone: str, ship: Unit) -> tuple[str, ...]:
    """Every ship has one of each pair, so that a note can ask for either."""
    fresh = any(Status.BOARDED in unit.status for unit in state.cargo(zone, ship))
    return (
        *load_tags(state, zone, ship),
        f"{moves_left(state, ship)} left",
        "just loaded" if fresh else "loaded earlier",
        f"unloading into {ship.shore}" if ship.shore else "not unloading",
        "damaged" if ship.damage else "undamaged",
    )


def notes(state: State, zone: str, ships: Sequence[Unit]) -> list[ShipNote]:
    """A note for each sort of ship: its load, and whatever else tells it from the others."""
    sorts = dict.fromkeys((ship.owner, ship.kind, *_tags(state, zone, ship)) for ship in ships)
    found = []
    for owner, kind, load, *more in sorts:
        like = [sort for sort in sorts if sort[:3] == (owner, kind, load)]
        telling = (tag for tag in more if any(tag not in sort for sort in like))
        found.append(ShipNote(owner, kind, (load, *telling)))
    return found


def named(state: State, zone: str, note: ShipNote, ships: Sequence[Unit]) -> list[Unit]:
    """Those of the ships that the note fits. Refuses a note that fits none."""
    found = [s for s in ships if note.owner in ("", s.owner) and note.kind in ("", s.kind)]
    for tag in note.tags:
        exact = [s for s in found if names.plain(tag) in map(names.plain, _tags(state, zone, s))]
        found = exact or [ship for ship in found if _carries(state, zone, ship, tag)]
    if not found:
        there = phrases.listed((f"(on {each})" for each in notes(state, zone, ships)), "or")
        hint = f"Choose {there}." if ships else "None there could take these units."
        raise Refusal(f"No ship in {zone} fits (on {note}) for this move. {hint}")
    return found


def _carries(state: State, zone: str, ship: Unit, tag: str) -> bool:
    """Whether the tag gives its load, however that is spelled: "with 1 inf"."""
    first, _, rest = tag.partition(" ")
    if first.casefold() != "with":
        return False
    cargo, load = state.cargo(zone, ship), picks.read_picks(state.board, state.rules, rest)
    return sum(pick.count for pick in load) == len(cargo) and all(
        pick.count == sum(u.kind == pick.kind and pick.owner in ("", u.owner) for u in cargo)
        for pick in load
    )
