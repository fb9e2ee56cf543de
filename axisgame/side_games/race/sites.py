"""Working the main board and the buildings, and buying more of those."""

from axisgame.core.events import EventKind
from axisgame.side_games.race import designs, economy, phrases
from axisgame.side_games.race.orders import Order
from axisgame.side_games.race.pieces import (
    BUILDINGS,
    ENGINEERS,
    MONEY,
    PIECES,
    SITES,
    SPACE_FOR,
    SPACES,
    Effect,
    Goods,
)
from axisgame.side_games.race.state import Play, Race, Stage

_YARD = SPACE_FOR[Effect.CONSTRUCT]


def _gives(order: Order) -> Goods | None:
    choices = SITES[order.name].gives
    return next((lot for lot in choices if not order.good or order.good in lot), None)


def _board_fault(race: Race) -> str | None:
    if race.stage is Stage.BUILDINGS:
        return "A turn has one space of the main board at most, and it comes before any building."
    return None


def _building_fault(race: Race, name: str) -> str | None:
    if not (owner := race.owner(name)):
        return f"{name} has not been built."
    if owner != race.seat and not race.spies:
        return (
            f"{name} is {owner}'s. Spies use it, sent from the {SPACE_FOR[Effect.SPY]} this turn."
        )
    if race.programmes[owner].buildings[name]:
        return f"{name} is damaged, and stays idle until it is repaired."
    return None


def _effect_fault(race: Race, effect: Effect) -> str | None:
    """A space may be worked only to block it, but not where it could do nothing at all."""
    if effect is Effect.CONSTRUCT:
        return "Choose a building in the market: its worker goes to this space."
    if effect is Effect.DESIGN and not (race.deck or race.under):
        return "The deck has no designs left."
    if effect is Effect.REPAIR and not any(race.own.buildings.values()):
        return f"{race.seat} has no damage to repair."
    return None


def work_fault(race: Race, order: Order) -> str | None:
    name, site = order.name, SITES[order.name]
    if not site.shared and (there := race.on(name)):
        return f"{name} is blocked until {there[0].seat} retrieves its workers."
    if fault := _board_fault(race) if name in SPACES else _building_fault(race, name):
        return fault
    if _gives(order) is None:
        return phrases.site(name)
    return _effect_fault(race, site.effect) or economy.shortage(
        race, name, site.crew, site.pays, order.worker
    )


def work(play: Play, order: Order) -> None:
    race, name, site = play.race, order.name, SITES[order.name]
    crew = economy.send(race, name, site.crew, site.pays, order.worker)
    race.stage, text = Stage.BUILDINGS, f"{race.seat} sends {phrases.listed(crew)} to {name}"
    if name in BUILDINGS and (owner := race.owner(name)) != race.seat:
        race.spies -= 1
        text += f", as spies on {owner}"
    if site.pays:
        text += f"{',' if _gives(order) else ' and'} pays {phrases.listed(site.pays)}"
    if gives := _gives(order):
        text += f" and gains {phrases.listed(economy.receive(race, gives)) or 'nothing'}"
    play.tell(f"{text}.")
    if site.effect is Effect.DESIGN:
        designs.begin_draft(play)
    elif site.effect is Effect.STRIKE:
        race.may_strike = True
    elif site.effect is Effect.REPAIR:
        race.repairs = PIECES.repairs
    elif site.effect is Effect.SPY:
        race.spies = race.own.spies = min(PIECES.most_spies, race.own.spies + 1)


def price(race: Race, building: str, worker: str) -> int:
    listed = PIECES.prices[race.market.index(building)]
    return max(0, listed - PIECES.engineer_saves * (worker == ENGINEERS))


def builder(race: Race, order: Order) -> str:
    crew = economy.crew_for(race.own.stock, SPACES[_YARD].crew, order.worker)
    return next(iter(crew)) if crew else ""


def construct_fault(race: Race, order: Order) -> str | None:
    if order.name not in race.market:
        return f"{order.name} is not in the market."
    cost = {MONEY: price(race, order.name, order.worker or builder(race, order))}
    return _board_fault(race) or economy.shortage(
        race, f"Building {order.name}", SPACES[_YARD].crew, cost, order.worker
    )


def construct(play: Play, order: Order) -> None:
    race = play.race
    cost = price(race, order.name, builder(race, order))
    crew = economy.send(race, _YARD, SPACES[_YARD].crew, {MONEY: cost}, order.worker)
    race.stage, race.own.buildings[order.name] = Stage.BUILDINGS, 0
    race.market = tuple(name for name in race.market if name != order.name)
    play.tell(f"{race.seat} builds {order.name}, with {phrases.listed(crew)} and ${cost}.")
    if added := fill_market(play):
        play.tell(f"{added[0]} comes on the market.", EventKind.DRAWN)


def fill_market(play: Play) -> list[str]:
    race, added = play.race, list[str]()
    unseen = [name for name in BUILDINGS if name not in race.market and not race.owner(name)]
    while unseen and len(race.market) + len(added) < len(PIECES.prices):
        added.append(unseen.pop(play.dice.draw(len(unseen))))
    race.market += tuple(added)
    return added
