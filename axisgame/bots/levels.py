"""How the computer judges a position, and how hard each level looks for a better one."""

from attrs import frozen


@frozen
class Weights:
    """Sums are in IPCs. `make weights` fits them by self-play."""

    land: float = 4.06  # turns of income that holding a territory is worth
    capital: float = 173.0
    victory: float = 170.0  # of the last step towards a goal that wins the game
    foresight: float = 0.088  # a side that lacks this part of a goal is near it
    optimism: float = 0.266  # of that part, how much it is taken to have already
    next_round: float = 0.579  # of a goal's worth, what is at stake after this round has ended
    caution: float = 0.6  # of what the enemy could gain by an attack, the part that counts
    alarm: float = 0.9  # and of a gain that is great
    retaken: float = 0.522  # and of the land's worth within that
    dread: float = 0.451  # and more for a capital, even if the attack would not pay
    picket: float = 1.16  # what it costs the enemy to occupy land that he had to fight for
    second_enemy: float = 0.473  # how much of a second enemy's force counts with the first's
    relief: float = 0.856  # of an enemy's strength, if an ally moves before he does
    thrift: float = 1.81  # how many times as rich a side must be, to trade at a loss
    premium: float = 0.31  # what a loss counts for beyond its price, for each IPC of influence
    aircraft_worth: float = 1.95  # times its price
    transport_worth: float = 0.917
    warship_worth: float = 0.8

    influence: float = 1.75  # turns of income, from outnumbering the enemy around a territory
    reach: float = 0.689  # what is left of a unit's influence after each step
    sharpness: float = 1.76  # the power of the two sides' influence by which land is shared
    capital_pull: float = 17.7  # a capital's value, for influence
    production: float = 1.08  # turns of it that count towards influence
    landings: float = 0.632  # the influence of each unit that the enemy could land
    remote: float = 0.415  # the worth of land that none of our complexes is joined to
    march: float = 0.054  # of a step towards an enemy capital

    sail: float = 0.749  # what is left of the worth of a landing, for each zone that it is away
    embark: float = 0.375  # and for troops who have yet to find a ship
    aboard: float = 0.796  # and for those who have yet to land
    berth: float = 0.483  # of the worth of its next load, what an empty transport has
    escort: float = 0.032  # of a warship's price, for being by the shipping
    air: float = 0.253  # of an aircraft's price, for being by the fighting
    with_allies: float = 0.276  # how far aircraft follow the troops of allies
    hunt: float = 0.032  # what draws aircraft to enemy ships, for each IPC

    attackers: float = 0.248  # of the money for an army, how much goes on attackers
    haste: float = 0.086  # and more, for each step from the complex to the enemy
    air_share: float = 0.056  # aircraft wanted for each soldier
    shipping: float = 1.8  # transports bought, against a plain estimate of the need
    fleet_risk: float = 7.92  # that a new fleet may run
    complex_cash: float = 21.4  # from which it builds a new complex


# For a side that can win by income, and so does best to hurry.
RACING = Weights(
    alarm=0.9,
    land=3.54,
    capital=144.0,
    victory=302.0,
    foresight=0.102,
    optimism=0.252,
    next_round=0.572,
    caution=0.531,
    retaken=0.717,
    dread=0.402,
    picket=0.919,
    second_enemy=0.311,
    relief=0.853,
    thrift=1.63,
    premium=0.246,
    aircraft_worth=1.3,
    transport_worth=1.24,
    warship_worth=0.72,
    influence=2.03,
    reach=0.659,
    sharpness=2.19,
    capital_pull=17.2,
    production=0.791,
    landings=0.427,
    remote=0.502,
    march=0.044,
    sail=0.774,
    embark=0.318,
    aboard=0.803,
    berth=0.542,
    escort=0.054,
    air=0.263,
    with_allies=0.321,
    hunt=0.044,
    attackers=0.311,
    haste=0.09,
    air_share=0.067,
    shipping=1.15,
    fleet_risk=6.26,
    complex_cash=34.4,
)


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
