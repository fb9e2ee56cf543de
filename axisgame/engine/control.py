"""Who holds what: the questions that every phase asks of the board."""

from axisgame.engine import hooks
from axisgame.model import words
from axisgame.model.state import State
from axisgame.model.units import Domain, Trait, Unit


def is_neutral(state: State, region: str) -> bool:
    return region not in state.owners and not state.board.is_sea(region)


def is_friendly(state: State, power: str, territory: str) -> bool:
    return state.allied(power, state.owners.get(territory, ""))


def first_owner(state: State, territory: str) -> str:
    """Who owned it when the turn began."""
    return state.taken.get(territory, state.owners.get(territory, ""))


def friendly_all_turn(state: State, power: str, territory: str) -> bool:
    return is_friendly(state, power, territory) and state.allied(
        power, first_owner(state, territory)
    )


def owned_all_turn(state: State, power: str, territory: str) -> bool:
    return state.owners.get(territory) == power == first_owner(state, territory)


def is_installation(state: State, unit: Unit) -> bool:
    return Trait.INSTALLATION in state.kind(unit).traits


def is_hostile(state: State, power: str, region: str) -> bool:
    """Whether enemy ships are in a zone, or enemy forces occupy a territory."""
    sea = state.board.is_sea(region)
    for unit in state.at(region):
        if not state.allied(power, unit.owner):
            if state.kind(unit).domain is Domain.SEA if sea else not is_installation(state, unit):
                return True
    return False


def is_escape(state: State, power: str, route: tuple[str, ...]) -> bool:
    """Whether a voyage leads from among enemy ships to a zone with none."""
    leaves = is_hostile(state, power, route[0]) and not is_hostile(state, power, route[-1])
    return leaves and all(map(state.board.is_sea, route))


def holds_capital(state: State, power: str) -> bool:
    return is_friendly(state, power, state.board.powers[power].capital)


def canal_fault(state: State, power: str, start: str, end: str) -> str | None:
    canal = state.board.canal(start, end)
    if canal is None or all(friendly_all_turn(state, power, bank) for bank in canal.needs):
        return None
    return (
        f"The {canal.name} canal is closed to {power}: its side must have held "
        f"{words.listed(canal.needs)} since the turn began."
    )


def entry_fault(state: State, unit: Unit, region: str) -> str | None:
    return hooks.veto(state, hooks.VETO_ENTRY, state, unit, region)


def complex_in(state: State, territory: str) -> Unit | None:
    return next((u for u in state.at(territory) if Trait.PRODUCES in state.kind(u).traits), None)


def crowding_fault(state: State, territory: str, kind: str, arriving: int) -> str | None:
    if Trait.ONE_PER_TERRITORY not in state.rules.kinds[kind].traits:
        return None
    present = sum(unit.kind == kind for unit in state.at(territory))
    if present + arriving <= 1:
        return None
    already = f", and {territory} has one" if present else ""
    return f"A territory holds only one {kind}{already}."


def bonuses(state: State, power: str) -> dict[str, int]:
    """What each rule adds to a power's income."""
    found: dict[str, int] = {}
    for hooked in state.rules.on(hooks.BONUS):
        if bonus := hooked.call(state, power):
            found[hooked.rule] = found.get(hooked.rule, 0) + bonus
    return found


def figures(state: State, region: str) -> list[hooks.Figure]:
    return [f for hooked in state.rules.on(hooks.FIGURES) for f in hooked.call(state, region)]


def income(state: State, power: str) -> int:
    """The value of its territories."""
    regions = state.board.regions
    return sum(regions[name].value for name, owner in state.owners.items() if owner == power)
