"""Air strikes on buildings, and their repair."""

from axisgame.core.events import EventKind
from axisgame.model.phrases import amount
from axisgame.side_games.race import economy, phrases
from axisgame.side_games.race.orders import Order
from axisgame.side_games.race.pieces import BOMBERS, FIGHTERS, SPACE_FOR, Effect, Goods
from axisgame.side_games.race.state import Play, Race


def _aircraft(race: Race, order: Order) -> Goods:
    """The defender's fighters are cleared first, one for one."""
    cover = race.programmes[race.owner(order.name)].stock[FIGHTERS]
    return {FIGHTERS: cover, BOMBERS: order.count}


def strike_fault(race: Race, order: Order) -> str | None:
    if not (owner := race.owner(order.name)):
        return f"{order.name} has not been built."
    if race.programmes[owner].side == race.own.side:
        return f"Strikes hit enemies only, and {order.name} is {owner}'s."
    if not race.may_strike:
        return f"A strike needs a worker sent to {SPACE_FOR[Effect.STRIKE]} this turn."
    if order.count < 1:
        return "A strike takes at least one bomber."
    return economy.shortage(race, f"That strike on {owner}", {}, _aircraft(race, order))


def strike(play: Play, order: Order) -> None:
    race, spent = play.race, _aircraft(play.race, order)
    victim = race.programmes[owner := race.owner(order.name)]
    economy.send(race, order.name, {}, spent)
    victim.stock[FIGHTERS] = 0
    victim.buildings[order.name] += order.count
    cover = f", and {owner} loses {amount(spent[FIGHTERS], 'fighter')}" * bool(spent[FIGHTERS])
    play.tell(
        f"{race.seat} spends {phrases.listed(spent)} on a strike. {owner}'s {order.name} "
        f"has {victim.buildings[order.name]} damage{cover}.",
        EventKind.CARD,
    )


def mend_fault(race: Race, order: Order) -> str | None:
    if not race.own.buildings.get(order.name):
        return f"{order.name} is no damaged building of {race.seat}'s."
    if not race.repairs:
        return (
            f"{order.name} is damaged. Send a worker to the {SPACE_FOR[Effect.REPAIR]}, "
            f"which mends a few points in a turn."
        )
    return None


def mend(play: Play, order: Order) -> None:
    race = play.race
    points = min(race.repairs, race.own.buildings[order.name])
    race.repairs -= points
    race.own.buildings[order.name] -= points
    left = race.own.buildings[order.name]
    outcome = f"{left} damage is left" if left else "it works again"
    play.tell(f"{race.seat} repairs {order.name}: {outcome}.")
