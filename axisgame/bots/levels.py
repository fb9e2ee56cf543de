"""How well the computer plays. The figures come from trial games against Quick."""

from attrs import frozen


@frozen
class Level:
    name: str
    title: str
    foresight: bool = False  # it reckons with the enemy's reply, and with what can be held
    wary: bool = False  # each attack is weighed against the reply to it alone
    caution: float = 0.8  # how much of the enemy's best replies counts against a plan
    sure: float = 0.8  # the chance of winning for which it gathers an attack
    bold: float = 0.6  # the least chance at which it still attacks
    capital_risk: float = 0.2  # the chance of losing its capital that it accepts
    land_worth: float = 2.5  # in IPCs, of each 1 of a territory's value
    heavy_share: float = 0.4  # of the money for an army, how much goes on attackers
    tenacity: float = 0.7  # the share of a territory's worth that it risks to stand there
    second_enemy: float = 0.5  # how much of a second enemy's force counts with the first's
    fear: float = 0.25  # steps that a fleet goes out of its way for each IPC at risk
    shipping: float = 1.0  # transports bought, against a plain estimate of the need
    complex_cash: float = 30  # from which it builds a new complex
    sideshow: float = 0.15  # the share of their cost that troops lose by each step off the front
    air_share: float = 0.0  # of its army's worth, how much it keeps in aircraft


QUICK = Level("quick", "Quick")
STRONG = Level(
    "strong",
    "Strong",
    foresight=True,
    wary=True,
    sure=0.9,
    capital_risk=0.12,
    heavy_share=0.25,
)
LEVELS = {level.name: level for level in (QUICK, STRONG)}
