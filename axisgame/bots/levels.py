"""How well the computer plays."""

from attrs import frozen


@frozen
class Level:
    name: str
    title: str
    # It reckons with the enemy's reply to each attack, and with what can be held.
    foresight: bool
    sure: float  # the chance of winning for which it gathers an attack
    bold: float  # the least chance at which it still attacks
    capital_risk: float  # the chance of losing its capital that it accepts
    land_worth: float  # in IPCs, of each 1 of a territory's value
    heavy_share: float  # of the money for an army, how much goes on attackers


QUICK = Level("quick", "Quick", False, 0.8, 0.6, 0.2, 2.5, 0.4)
STRONG = Level("strong", "Strong", True, 0.93, 0.62, 0.05, 2.2, 0.25)
LEVELS = {level.name: level for level in (QUICK, STRONG)}
