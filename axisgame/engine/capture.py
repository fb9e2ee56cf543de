"""Territory changing hands: capture, neutrals, liberation and capitals."""

from attrs import evolve

from axisgame.core.events import Event, EventKind
from axisgame.engine import control
from axisgame.engine.operations import Play, destroy, pay, tell
from axisgame.engine.terms import Adjust, Amount, Forbid, Permit
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Trait, Unit


def fee_fault(state: State, power: str, neutrals: set[str]) -> str | None:
    """Whether the power can pay for these neutrals, and for those that it is to land in."""
    pledged = {
        unit.shore
        for _, unit in state.acting_units()
        if unit.shore and control.is_neutral(state, unit.shore)
    }
    fee = state.rules.neutral_fee * len(neutrals | pledged)
    if fee <= state.cash[power]:
        return None
    names = phrases.listed(sorted(neutrals | pledged))
    return (
        f"Violating neutral {names} costs {phrases.ipcs(fee)}, and {power} has {state.cash[power]}."
    )


def yields_to_entry(state: State, region: str) -> bool:
    """Whether it is a neutral that any unit takes by entering, an aircraft too."""
    return control.is_neutral(state, region) and not state.rules.on(Forbid.ANNEX)


def capture(play: Play, power: str, territory: str) -> None:
    """Take a neutral or an enemy territory that has no defenders left."""
    state = play.state
    # Units that were set out in a neutral take it with no move that the fee could have barred.
    fee = min(state.rules.neutral_fee, state.cash[power])
    if control.is_neutral(state, territory) and fee:
        pay(
            play,
            power,
            fee,
            f"{power} pays {phrases.ipcs(fee)} to violate neutral {territory}.",
            territory,
        )
    loser = state.owners.get(territory, "")
    owner = _rightful_owner(state, power, territory)
    if owner != power:
        text = f"{power} liberates {territory} for {owner}."
    else:
        text = f"{power} takes {territory}{f' from {loser}' if loser else ''}."
    # Irregulars who lurked in a neutral go on lurking.
    present = (unit for unit in state.at(territory) if not control.lurks(state, unit, territory))
    enemies = [unit for unit in present if not state.allied(power, unit.owner)]
    spared = Forbid.PLUNDER.reason(state, power, route=(territory,))
    _hand_over(play, territory, owner, text)

    destroy(play, territory, [unit for unit in enemies if not _is_booty(state, unit)])
    _seize(play, territory, owner, [unit for unit in enemies if _is_booty(state, unit)])

    if capital_of := state.board.capitals.get(territory):
        if state.allied(power, capital_of):
            _restore(play, capital_of)
        elif (cash := state.cash[capital_of]) and not spared:
            pay(play, capital_of, cash, f"{capital_of} loses its capital and {phrases.ipcs(cash)}.")
            why = state.rules.credit(Adjust.PLUNDER.by_rule(state, Amount(cash, power, territory)))
            cash = Adjust.PLUNDER.total(state, cash, power, territory)
            pay(
                play,
                power,
                -cash,
                f"{power} seizes {phrases.ipcs(cash)} in {territory}{why}.",
                territory,
            )


def _is_booty(state: State, unit: Unit) -> bool:
    return control.is_installation(state, unit) and Trait.RAZED not in state.kind(unit).traits


def _rightful_owner(state: State, captor: str, territory: str) -> str:
    place = state.board.regions[territory]
    first = place.original_owner or place.owner
    if not state.allied(captor, first):
        return captor
    if state.board.powers[first].capital == territory or captor in state.board.minors:
        return first
    kept = Permit.KEEP.granted(state, captor, route=(territory,))
    return first if control.governs(state, first) and not kept else captor


def _hand_over(play: Play, territory: str, owner: str, text: str) -> None:
    state = play.state
    state.taken.setdefault(territory, loser := state.owners.get(territory, ""))
    state.owners[territory] = owner
    play.tell(Event(EventKind.CAPTURED, text, owner, territory, loser=loser))


def _seize(play: Play, territory: str, owner: str, units: list[Unit]) -> None:
    if units:
        state = play.state
        state.put(
            territory, [evolve(u, owner=owner, taken_from=u.taken_from or u.owner) for u in units]
        )
        text = f"{owner} takes over {phrases.force(state.rules, units)} in {territory}."
        tell(play, EventKind.SEIZED, text, owner, territory, units)


def _restore(play: Play, power: str) -> None:
    """Give a power whose capital is freed the land that its allies kept for it."""
    state = play.state
    for name, region in state.board.regions.items():
        keeper = state.owners.get(name, "")
        if (
            (region.original_owner or region.owner) == power != keeper
            and state.allied(power, keeper)
            and not Permit.KEEP.granted(state, keeper, route=(name,))
        ):
            _hand_over(play, name, power, f"{name} returns from {keeper} to {power}.")
            _seize(play, name, power, [u for u in state.at(name) if _is_building(state, u)])


def _is_building(state: State, unit: Unit) -> bool:
    kind = state.kind(unit)
    return control.is_installation(state, unit) and not (kind.move or kind.bulk)
