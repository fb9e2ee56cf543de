"""Sorting units into groups that a player can name, and finding those that an order names."""

from collections.abc import Callable, Iterable, Sequence

from axisgame.core.refusal import Refusal
from axisgame.engine.stats import moves_left, stat
from axisgame.model import phrases
from axisgame.model.actions import Pick
from axisgame.model.decisions import Group, Tag
from axisgame.model.state import State
from axisgame.model.units import Stat, Status, Unit


def grouped(
    units: Iterable[Unit], tags: Callable[[Unit], tuple[str, ...]] = lambda _: ()
) -> tuple[Group, ...]:
    """Groups in the order in which their first units come."""
    found: dict[tuple[str, str, tuple[str, ...]], list[Unit]] = {}
    for unit in units:
        found.setdefault((unit.owner, unit.kind, tags(unit)), []).append(unit)
    return tuple(Group(*key, tuple(members)) for key, members in found.items())


def load_tags(state: State, region: str, unit: Unit) -> tuple[str, ...]:
    """What a unit carries, if it can carry anything: "with 2 infantry", or "empty"."""
    kind = state.kind(unit)
    laden = Status.LIFTED in unit.status and state.cargo(region, unit)
    if not (kind.holds or kind.deck or laden or stat(state, unit, Stat.LIFT)):
        return ()
    cargo = phrases.counts(state.rules, state.cargo(region, unit), unit.owner)
    return (Tag(f"with {' and '.join(cargo)}", always_shown=True) if cargo else "empty",)


def range_tag(state: State, unit: Unit) -> Tag:
    """Beside a unit's name, "fighters 1 left" would read as a count."""
    left = moves_left(state, unit)
    return Tag(f"{left} left", label=f"range {left}")


def picks_for(groups: Sequence[Group], counts: Sequence[int], own: str = "") -> tuple[Pick, ...]:
    """Picks for so many of each group, naming tags only where they tell two groups apart."""
    picks = []
    for group, count in zip(groups, counts, strict=True):
        if count:
            like = [g for g in groups if (g.owner, g.kind) == (group.owner, group.kind)]
            tags = tuple(tag for tag in group.tags if any(tag not in g.tags for g in like))
            alone = all(g.owner == own for g in groups if g.kind == group.kind)
            picks.append(Pick(count, group.kind, "" if alone else group.owner, tags))
    return tuple(picks)


def take(
    state: State,
    groups: Sequence[Group],
    picks: Iterable[Pick],
    where: str,
    choose: Callable[[Pick, list[Unit]], list[Unit]] = lambda pick, units: units[: pick.count],
    moving: bool = False,
) -> list[Unit]:
    """The units that the picks name. `choose` says which, of more than enough like units."""
    taken: list[Unit] = []
    # The most exact picks go first, so that a loose one cannot use up their units.
    for pick in sorted(picks, key=lambda pick: (not pick.ship, -len(pick.tags), not pick.owner)):
        if pick.ship and not moving:
            raise Refusal(f"Only a move can name a ship, as (on {pick.ship}) does.")
        used = {id(unit) for unit in taken}
        units = [u for g in groups if g.suits(pick) for u in g.units if id(u) not in used]
        if len(units) < pick.count:
            raise Refusal(_shortage(state, groups, pick, len(units), where))
        taken += choose(pick, units)
    return taken


def _shortage(state: State, groups: Sequence[Group], pick: Pick, found: int, where: str) -> str:
    tags = f" ({', '.join(pick.tags)})" if pick.tags else ""
    if found:
        have = phrases.counted(state.rules, found, pick.kind, pick.owner)
        verb = "is" if found == 1 else "are"
        return f"There {verb} only {have}{tags} {where}, not {pick.count}."
    name = f"{pick.owner} {pick.kind}".strip()
    others = [f"({', '.join(g.tags)})" for g in groups if g.kind == pick.kind and g.tags]
    hint = f" There is {phrases.listed(others)}." if pick.tags and others else ""
    return f"There is no {name}{tags} {where}.{hint}"
