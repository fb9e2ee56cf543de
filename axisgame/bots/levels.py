"""How the computer judges a position, and how hard each level looks for a better one."""

from attrs import frozen


@frozen
class Weights:
    """Sums are in IPCs. `make weights` fits them by self-play."""

    land: float = 3.63  # turns of income that holding a territory is worth
    capital: float = 158.0
    victory: float = 161.0  # of the last step towards a goal that wins the game
    foresight: float = 0.09  # a side that lacks this part of a goal is near it
    optimism: float = 0.3  # of that part, how much it is taken to have already
    next_round: float = 0.6  # of a goal's worth, what is at stake after this round has ended
    caution: float = 0.6  # of what the enemy could gain by an attack, the part that counts
    retaken: float = 0.7  # and of the land's worth within that
    dread: float = 0.477  # and more for a capital, even if the attack would not pay
    picket: float = 1.08  # what it costs the enemy to occupy land that he had to fight for
    second_enemy: float = 0.376  # how much of a second enemy's force counts with the first's
    relief: float = 0.854  # of an enemy's strength, if an ally moves before he does
    thrift: float = 1.83  # how many times as rich a side must be, to trade at a loss
    premium: float = 0.252  # what a loss counts for beyond its price, for each IPC of influence
    aircraft_worth: float = 1.38  # times its price
    transport_worth: float = 1.07
    warship_worth: float = 0.905

    influence: float = 1.89  # turns of income, from outnumbering the enemy around a territory
    reach: float = 0.688  # what is left of a unit's influence after each step
    sharpness: float = 1.94  # the power of the two sides' influence by which land is shared
    capital_pull: float = 18.3  # a capital's value, for influence
    production: float = 1.04  # turns of it that count towards influence
    landings: float = 0.627  # the influence of each unit that the enemy could land
    remote: float = 0.43  # the worth of land that none of our complexes is joined to
    march: float = 0.052  # of a step towards an enemy capital

    sail: float = 0.765  # what is left of the worth of a landing, for each zone that it is away
    embark: float = 0.308  # and for troops who have yet to find a ship
    aboard: float = 0.823  # and for those who have yet to land
    berth: float = 0.57  # of the worth of its next load, what an empty transport has
    escort: float = 0.045  # of a warship's price, for being by the shipping
    air: float = 0.288  # of an aircraft's price, for being by the fighting
    with_allies: float = 0.306  # how far aircraft follow the troops of allies
    hunt: float = 0.04  # what draws aircraft to enemy ships, for each IPC

    attackers: float = 0.243  # of the money for an army, how much goes on attackers
    haste: float = 0.094  # and more, for each step from the complex to the enemy
    air_share: float = 0.071  # aircraft wanted for each soldier
    shipping: float = 1.64  # transports bought, against a plain estimate of the need
    fleet_risk: float = 5.83  # that a new fleet may run
    complex_cash: float = 29.7  # from which it builds a new complex


# For a side that can win by income, and so does best to hurry.
RACING = Weights(victory=250.0, foresight=0.12, attackers=0.35)


@frozen
class Level:
    name: str
    title: str
    breadth: int  # how many other jobs it tries for a unit, and the like
    passes: int  # over the whole plan, after the first
    weights: Weights = Weights()
    racing: Weights = RACING

    @property
    def thorough(self) -> bool:
        """Whether it also works out what is slow to, and matters less."""
        return self.passes > 0


QUICK = Level("quick", "Quick", breadth=3, passes=0)
STRONG = Level("strong", "Strong", breadth=30, passes=4)
LEVELS = {level.name: level for level in (QUICK, STRONG)}
