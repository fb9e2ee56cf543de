from collections.abc import Iterator

from axisgame.plugin import (
    FEE,
    FIGURES,
    SURVEYS,
    Adjust,
    Amount,
    Attempt,
    Fee,
    Figure,
    Forbid,
    Purchase,
    Rule,
    Spot,
    State,
    Survey,
    Viewer,
    control,
    phrases,
)
from axisgame.rules.experimental import supply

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


@rule.on(Forbid.PLACE)
def where_they_rise(state: State, attempt: Attempt) -> str | None:
    site = attempt.destination
    if not (wanted := attempt.how_many(PARTISAN)):
        return None
    if fault := _site_fault(state, site):
        return fault
    if wanted + state.purchases.count(Purchase(PARTISAN, site)) > _most(state, site):
        return f"{site} raises at most {_most(state, site)} a turn."
    return None


@rule.on(FEE)
def tolls(state: State, attempt: Attempt) -> Fee | None:
    line = supply.line_to(state, attempt.destination) if attempt.how_many(PARTISAN) else None
    return line.fee if line else None


@rule.on(Adjust.WORTH)
def unrest(state: State, worth: Amount) -> int:
    return -_lurking(state, worth.region)


def _lurking(state: State, region: str) -> int:
    there = state.at(region) if region in state.owners else ()
    return sum([control.lurks(state, unit, region) for unit in there if unit.kind == PARTISAN])


@rule.on(FIGURES)
def counters(state: State, viewer: Viewer) -> Iterator[Figure]:
    for name in state.units:
        if count := _lurking(state, name):
            note = f"unrest: −{count} until the partisans are cleared"
            yield Figure(name, "unrest", count, f"unrest −{count}", note)


@rule.on(SURVEYS)
def survey(state: State, viewer: Viewer) -> Iterator[Survey]:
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
    yield Survey("Partisans", summary, tuple(spots))
