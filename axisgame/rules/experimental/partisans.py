from collections import Counter
from collections.abc import Iterator

from axisgame.engine import control, hooks
from axisgame.engine.placement import Fee
from axisgame.model import phrases
from axisgame.model.actions import Pick, Place
from axisgame.model.displays import Figure, Spot, Survey
from axisgame.model.state import Purchase, State
from axisgame.rules.experimental import supply
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
PARTISAN = "partisan"

_NOT_SOVIET = {"French Indochina-Burma", "India", "Persia", "Syria-Iraq"}
_GERMAN_BORDERLANDS = {"Finland-Norway", "Finland", "Norway", "Eastern Europe", "Ukraine"}
_GERMAN_OVERSEAS = {"Algeria", "Libya", "Anglo-Egyptian Sudan", "Syria-Iraq", "Persia"}
_NOT_WESTERN = {"Syria-Iraq", "Persia", "Afghanistan"}
_JAPANESE = {"Manchuria", "Kwangtung", "French Indochina-Burma"}


def _list_fault(state: State, name: str) -> str | None:
    """Whether the territory is on the list of the power whose turn it is."""
    power, region = state.power, state.board.regions[name]
    if power == "USSR":
        listed = not {"europe", "asia"}.isdisjoint(region.tags) and name not in _NOT_SOVIET
    elif power == "Germany":
        listed = name in _GERMAN_BORDERLANDS | _GERMAN_OVERSEAS or region.owner == "USSR"
    elif power == "Japan":
        listed = name in _JAPANESE
    else:
        listed = name == "South Africa" or not (name in _NOT_WESTERN or "africa" in region.tags)
    if not listed:
        return f"{name} is not among the territories where {power} raises partisans."
    needs_border = power == "USSR" or (power == "Germany" and name not in _GERMAN_OVERSEAS)
    if needs_border and all(state.owners.get(near) != power for near in region.adjacent):
        return f"{power} raises partisans in {name} only while it holds a territory beside it."
    return None


def _site_fault(state: State, name: str) -> str | None:
    if state.board.is_sea(name):
        return "Partisans rise only on land."
    if control.is_neutral(state, name) and state.power in ("USSR", "Germany", "Japan"):
        return f"{name} is neutral, and {state.power} raises no partisans in a neutral."
    capital_of = state.board.capitals.get(name, "USSR")
    if capital_of != "USSR" and not state.allied(state.power, capital_of):
        return f"No enemy partisans rise in {name}, the capital of {capital_of}."
    if fault := _list_fault(state, name):
        return fault
    return None if supply.line_to(state, name) else f"No supply line reaches {name}."


def _most(state: State, name: str) -> int:
    return max(1, state.board.regions[name].value)


def _wanted(picks: tuple[Pick, ...]) -> int:
    return sum(pick.count for pick in picks if pick.kind == PARTISAN)


@rule.on(hooks.VETO_PLACEMENT)
def where_they_rise(state: State, order: Place) -> str | None:
    if not (wanted := _wanted(order.picks)):
        return None
    if fault := _site_fault(state, order.region):
        return fault
    if wanted + state.purchases.count(Purchase(PARTISAN, order.region)) > _most(
        state, order.region
    ):
        return f"{order.region} raises at most {_most(state, order.region)} a turn."
    return None


@rule.on(hooks.SITE_FEE)
def tolls(state: State, order: Place) -> Fee | None:
    line = supply.line_to(state, order.region) if _wanted(order.picks) else None
    return line.fee if line else None


@rule.on(hooks.WORTH)
def unrest(state: State) -> dict[str, int]:
    lurking = Counter(
        region
        for region, stack in state.units.items()
        for unit in stack
        if unit.kind == PARTISAN and region in state.owners and control.lurks(state, unit, region)
    )
    return {region: -count for region, count in lurking.items()}


@rule.on(hooks.FIGURES)
def counters(state: State) -> Iterator[Figure]:
    for name, change in unrest(state).items():
        note = f"unrest: −{-change} until the partisans are cleared"
        yield Figure(name, "unrest", -change, f"unrest −{-change}", note)


@rule.on(hooks.SURVEY)
def survey(state: State) -> Survey:
    spots = []
    for name in sorted(
        state.board.regions,
        key=lambda n: (n not in state.owners, control.is_friendly(state, state.power, n), n),
    ):
        if not _site_fault(state, name) and (line := supply.line_to(state, name)):
            toll = f"toll {line.cost}" * bool(line.cost)
            holder = f"Held by {state.owners[name]}" if name in state.owners else "Neutral"
            text = f"{holder}. Up to {_most(state, name)} a turn."
            text += f" {phrases.ipcs(line.cost)} for {line.fee.what}." * bool(line.cost)
            spots.append(Spot(name, toll, text, line.route, None if toll else True))
    summary = f"Where {state.power} can raise them now. Each takes 1 from an enemy's value."
    return Survey("Partisans", summary, tuple(spots))
