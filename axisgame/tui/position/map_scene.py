"""What the map shows of a position."""

from collections.abc import Mapping

from axisgame.engine import control
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Domain, Status, Trait, Unit
from axisgame.tui.map.scene import Look, Mark, Scene, Stack

# Each region's last look, after all that it came from.
KeptLooks = dict[str, tuple[tuple[object, ...], Look]]


def scene(
    state: State,
    marks: Mapping[str, Mark] | None = None,
    route: tuple[str, ...] = (),
    attacks: tuple[tuple[str, str], ...] = (),
    badges: Mapping[str, str] | None = None,
    letters: Mapping[str, str] | None = None,
    kept: KeptLooks | None = None,
) -> Scene:
    """A key changes few regions, so a screen that draws after each gives a table to keep."""
    kept = {} if kept is None else kept
    values, figures = control.revalued(state), control.figures(state)
    looks = {}
    for name, region in state.board.regions.items():
        shown = [figure.badge for figure in figures.get(name, ()) if figure.badge]
        shown += [badges[name]] if badges and name in badges else []
        mark = marks.get(name, Mark.NONE) if marks else Mark.NONE
        value = values.get(name, region.value)
        facts = state.at(name), state.owners.get(name), value, shown, mark, state.rules
        if name not in kept or kept[name][0] != facts:
            kept[name] = facts, _look(state, name, value, shown, mark)
        looks[name] = kept[name][1]
    return Scene(looks, route, attacks, letters or {})


def _look(state: State, name: str, value: int, badges: list[str], mark: Mark) -> Look:
    board, region = state.board, state.board.regions[name]
    owner = board.powers.get(state.owners.get(name, ""))
    units = [unit for unit in state.at(name) if Trait.PRODUCES not in state.kind(unit).traits]
    powers = sorted({unit.owner for unit in units}, key=lambda p: (p != (owner and owner.name), p))
    return Look(
        sea=region.sea,
        colour=owner.colour if owner else None,
        initial=owner.initial if owner else "",
        value=value,
        capital=name in board.capitals,
        complex=control.complex_in(state, name) is not None,
        stacks=tuple(_stack(state, [u for u in units if u.owner == power]) for power in powers),
        badges=(*badges, *_conditions(units)),
        mark=mark,
        city=bool(region.city),
        impassable=control.is_impassable(state, name),
    )


def _conditions(units: list[Unit]) -> list[str]:
    counts = {
        "damaged": sum(unit.damage > 0 for unit in units),
        "submerged": sum(Status.SUBMERGED in unit.status for unit in units),
    }
    return [f"{count} {what}" for what, count in counts.items() if count]


def short(state: State, units: list[Unit]) -> list[str]:
    """Units by their letters: ["12i", "2a"]."""
    return [
        f"{t.count}{state.rules.kinds[t.kind].letter}" for t in phrases.tallies(state.rules, units)
    ]


def is_cargo(state: State, unit: Unit) -> bool:
    return unit.aboard is not None and state.kind(unit).domain is Domain.LAND


def _stack(state: State, units: list[Unit]) -> Stack:
    power = state.board.owners[units[0].owner]
    parts = short(state, [unit for unit in units if not is_cargo(state, unit)])
    parts += [f"({part})" for part in short(state, [u for u in units if is_cargo(state, u)])]
    count = sum(not control.is_installation(state, unit) for unit in units)
    return Stack(power.colour, power.initial, tuple(parts), count)
