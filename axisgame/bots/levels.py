"""How the computer judges a position, and how hard each level looks for a better one."""

from attrs import frozen


@frozen
class Weights:
    """Sums are in IPCs. `make weights` fits them by self-play."""

    land: float = 4.11  # turns of income that holding a territory is worth
    capital: float = 179.0
    victory: float = 155.0  # of the last step towards a goal that wins the game
    foresight: float = 0.095  # a side that lacks this part of a goal is near it
    optimism: float = 0.243  # of that part, how much it is taken to have already
    next_round: float = 0.605  # of a goal's worth, what is at stake after this round has ended
    caution: float = 0.642  # of what the enemy could gain by an attack, the part that counts
    alarm: float = 0.571  # and of a gain that is great
    retaken: float = 0.435  # and of the land's worth within that
    dread: float = 0.391  # and more for a capital, even if the attack would not pay
    picket: float = 1.14  # what it costs the enemy to occupy land that he had to fight for
    second_enemy: float = 0.478  # how much of a second enemy's force counts with the first's
    relief: float = 0.864  # of an enemy's strength, if an ally moves before he does
    thrift: float = 2.22  # how many times as rich a side must be, to trade at a loss
    premium: float = 0.288  # what a loss counts for beyond its price, for each IPC of influence
    aircraft_worth: float = 1.88  # times its price
    transport_worth: float = 0.938
    warship_worth: float = 0.621

    influence: float = 1.73  # turns of income, from outnumbering the enemy around a territory
    reach: float = 0.678  # what is left of a unit's influence after each step
    sharpness: float = 1.86  # the power of the two sides' influence by which land is shared
    capital_pull: float = 18.7  # a capital's value, for influence
    production: float = 1.17  # turns of it that count towards influence
    landings: float = 0.754  # the influence of each unit that the enemy could land
    remote: float = 0.381  # the worth of land that none of our complexes is joined to
    march: float = 0.057  # of a step towards an enemy capital

    sail: float = 0.768  # what is left of the worth of a landing, for each zone that it is away
    embark: float = 0.341  # and for troops who have yet to find a ship
    aboard: float = 0.797  # and for those who have yet to land
    berth: float = 0.61  # of the worth of its next load, what an empty transport has
    escort: float = 0.032  # of a warship's price, for being by the shipping
    air: float = 0.274  # of an aircraft's price, for being by the fighting
    with_allies: float = 0.287  # how far aircraft follow the troops of allies
    hunt: float = 0.028  # what draws aircraft to enemy ships, for each IPC

    attackers: float = 0.229  # of the money for an army, how much goes on attackers
    haste: float = 0.081  # and more, for each step from the complex to the enemy
    air_share: float = 0.052  # aircraft wanted for each soldier
    shipping: float = 2.66  # transports bought, against a plain estimate of the need
    fleet_risk: float = 8.47  # that a new fleet may run
    complex_cash: float = 25.9  # from which it builds a new complex


# For a side that can win by income, and so does best to hurry.
RACING = Weights(
    land=4.03,
    capital=147.0,
    victory=334.0,
    foresight=0.112,
    optimism=0.27,
    next_round=0.563,
    caution=0.515,
    alarm=0.739,
    retaken=0.663,
    dread=0.359,
    picket=0.904,
    second_enemy=0.245,
    relief=0.825,
    thrift=1.46,
    premium=0.235,
    aircraft_worth=1.27,
    transport_worth=1.17,
    warship_worth=0.655,
    influence=2.24,
    reach=0.664,
    sharpness=2.45,
    capital_pull=18.2,
    production=0.829,
    landings=0.407,
    remote=0.503,
    march=0.038,
    sail=0.76,
    embark=0.289,
    aboard=0.802,
    berth=0.532,
    escort=0.055,
    air=0.249,
    with_allies=0.299,
    hunt=0.045,
    attackers=0.317,
    haste=0.088,
    air_share=0.067,
    shipping=1.32,
    fleet_risk=6.5,
    complex_cash=29.7,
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
