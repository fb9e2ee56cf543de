"""How well the computer plays. The figures come from trial games."""

from attrs import evolve, frozen

from axisgame.engine.victory import income_to_win
from axisgame.model.state import State


@frozen
class Style:
    """One way to play a turn, by rules of thumb."""

    wary: bool = False  # each attack is weighed against the reply to it
    holds: bool = False  # it stands only where it could hold, instead of marching on
    lavish: bool = True  # units with nothing else to do join the attacks
    sure: float = 0.95  # the chance of winning for which it gathers an attack
    bold: float = 0.68  # the least chance at which it still attacks
    capital_risk: float = 0.08  # the chance of losing its capital that it accepts
    land_worth: float = 2.5  # in IPCs, of each 1 of a territory's value
    heavy_share: float = 0.4  # of the money for an army, how much goes on attackers
    tenacity: float = 0.7  # the share of a territory's worth that it risks to stand there
    second_enemy: float = 0.4  # how much of a second enemy's force counts with the first's
    fear: float = 0.25  # steps that a fleet goes out of its way for each IPC at risk
    shipping: float = 1.1  # transports bought, against a plain estimate of the need
    complex_cash: float = 30  # from which it builds a new complex
    blockade: float = 0.0  # IPCs that sinking a transport is worth, beside its price
    straying_cost: float = 0.0  # IPCs for each zone that a transport strays beyond a turn from home
    stand: str = ""  # a territory to hold, whatever it costs
    sideshow: float = 0.15  # the share of their cost that troops lose by each step off the front


@frozen
class Level:
    name: str
    title: str
    style: Style
    racing: Style  # for a side that can win by income, and so does best to hurry
    looks_ahead: bool = False  # other ways to play a phase, against the enemy's reply

    def style_for(self, state: State) -> Style:
        return self.racing if income_to_win(state, state.side(state.power)) else self.style


def other_attacks(style: Style) -> list[Style]:
    return [
        evolve(style, wary=True, capital_risk=0.03, land_worth=2.5, bold=0.8, lavish=False),
        evolve(style, sure=0.87, bold=0.4, capital_risk=0.7),
        evolve(style, sure=0.999, bold=0.88, sideshow=0.4),
    ]


def other_deployments(style: Style) -> list[Style]:
    return [
        evolve(style, holds=True, fear=0.6, capital_risk=0.03),
        evolve(style, holds=True, tenacity=4, second_enemy=0.1, fear=0.08),
        evolve(style, tenacity=2, capital_risk=0.7),
    ]


QUICK = Level("quick", "Quick", Style(), Style())

_KEEN = Style(sure=0.985, bold=0.52, fear=0.18, blockade=8)
STRONG = Level(
    "strong",
    "Strong",
    evolve(
        _KEEN,
        capital_risk=0.25,
        land_worth=6,
        heavy_share=0.15,
        shipping=1.3,
        complex_cash=26,
        straying_cost=4,
    ),
    evolve(
        _KEEN,
        capital_risk=0.12,
        land_worth=9,
        heavy_share=0.7,
        shipping=1.9,
        complex_cash=22,
        straying_cost=7,
    ),
    looks_ahead=True,
)
LEVELS = {level.name: level for level in (QUICK, STRONG)}
