"""The race's things in a player's words."""

from axisgame.model import phrases
from axisgame.side_games.race.pieces import (
    ANY,
    BOMBS,
    FUELS,
    MONEY,
    PIECES,
    SITES,
    YELLOWCAKE,
    Effect,
    Goods,
)

EFFECTS = {
    Effect.CONSTRUCT: f"a building from the market, ${PIECES.engineer_saves} less with an engineer",
    Effect.DESIGN: "bomb designs: two for you, and one for each rival",
    Effect.STRIKE: "air strikes on enemy buildings this turn",
    Effect.REPAIR: f"repairs to {PIECES.repairs} points of damage",
    Effect.SPY: "one more spy, and the use of a rival's building for each spy this turn",
}


def counted(good: str, count: int) -> str:
    """
    >>> [counted("money", 3), counted("bombers", 1), counted("uranium", 2), counted("any", 2)]
    ['$3', '1 bomber', '2 uranium', '2 workers']
    """
    if good == MONEY:
        return f"${count}"
    if good in (YELLOWCAKE, *FUELS):
        return f"{count} {good}"
    return phrases.amount(count, "worker" if good == ANY else good.removesuffix("s"))


def listed(*lots: Goods) -> str:
    return phrases.listed(counted(good, n) for lot in lots for good, n in lot.items() if n)


def site(name: str) -> str:
    """
    >>> site("Headhunter")
    'Headhunter takes 1 worker and $3, and gives 1 engineer or 1 scientist.'
    """
    found = SITES[name]
    gives = EFFECTS.get(found.effect) or " or ".join(map(listed, found.gives))
    return f"{name} takes {listed(found.crew, found.pays)}, and gives {gives}."


def bomb(name: str) -> str:
    card = BOMBS[name]
    after = f", or {card.tested} after a test" * bool(card.tested)
    return (
        f"{name} takes {listed({card.fuel: card.amount}, card.crew)}, and scores "
        f"{card.points}{after}. Loading costs ${card.loading} and a bomber."
    )
