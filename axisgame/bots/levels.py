"""How the computer judges a position, and how hard each level looks for a better one."""

from attrs import frozen


@frozen
class Weights:
    """Sums are in IPCs. `make weights` fits them by self-play."""

    land: float = 3.0  # turns of income that holding a territory is worth
    capital: float = 150.0
    victory: float = 150.0  # of the last step towards a goal that wins the game
    caution: float = 0.85  # of what the enemy could gain by an attack, the part that counts
    dread: float = 0.5  # and more for a capital, even if the attack would not pay
    picket: float = 1.0  # what it costs the enemy to occupy land that he had to fight for
    second_enemy: float = 0.45  # how much of a second enemy's force counts with the first's
    relief: float = 0.85  # of an enemy's strength, if an ally moves before he does
    thrift: float = 1.7  # how many times as rich a side must be, to trade at a loss
    premium: float = 0.25  # what a loss counts for beyond its price, for each IPC of influence
    aircraft_worth: float = 1.3  # times its price
    transport_worth: float = 1.3
    warship_worth: float = 0.9

    influence: float = 2.0  # turns of income, from outnumbering the enemy around a territory
    reach: float = 0.7  # what is left of a unit's influence after each step
    sharpness: float = 1.8  # the power of the two sides' influence by which land is shared
    capital_pull: float = 20.0  # a capital's value, for influence
    production: float = 1.0  # turns of it that count towards influence
    landings: float = 0.6  # the influence of each unit that the enemy could land
    remote: float = 0.4  # the worth of land that none of our complexes is joined to
    march: float = 0.05  # of a step towards an enemy capital

    sail: float = 0.75  # what is left of the worth of a landing, for each zone that it is away
    embark: float = 0.3  # and for troops who have yet to find a ship
    aboard: float = 0.8  # and for those who have yet to land
    berth: float = 0.55  # of the worth of its next load, what an empty transport has
    escort: float = 0.05  # of a warship's price, for being by the shipping
    air: float = 0.25  # of an aircraft's price, for being by the fighting
    with_allies: float = 0.3  # how far aircraft follow the troops of allies
    hunt: float = 0.04  # what draws aircraft to enemy ships, for each IPC

    attackers: float = 0.25  # of the money for an army, how much goes on attackers
    haste: float = 0.1  # and more, for each step from the complex to the enemy
    air_share: float = 0.07  # aircraft wanted for each soldier
    shipping: float = 1.0  # transports bought, against a plain estimate of the need
    fleet_risk: float = 6.0  # that a new fleet may run
    complex_cash: float = 30.0  # from which it builds a new complex


@frozen
class Level:
    name: str
    title: str
    breadth: int  # how many other jobs it tries for a unit, and the like
    passes: int  # over the whole plan, after the first
    weights: Weights = Weights()

    @property
    def thorough(self) -> bool:
        """Whether it also works out what is slow to, and matters less."""
        return self.passes > 0


QUICK = Level("quick", "Quick", breadth=3, passes=0)
STRONG = Level("strong", "Strong", breadth=30, passes=4)
LEVELS = {level.name: level for level in (QUICK, STRONG)}
