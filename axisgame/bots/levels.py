"""How the computer judges a position, and how hard each level looks for a better one."""

from attrs import frozen

from axisgame.model.board import Board


@frozen
class Weights:
    """Sums are in IPCs. `make weights` fits them by self-play."""

    land: float = 3.23  # turns of income that holding a territory is worth
    dominance: float = 1.48  # multiplies that where our influence is all, and divides where none
    income: float = 0.9  # turns of income for taking a territory, even if it is lost again
    victory: float = 155.0  # of the last step towards a goal that wins the game
    foresight: float = 0.119  # a side that lacks this part of a goal is near it
    optimism: float = 0.169  # of that part, how much it is taken to have already
    this_round: float = 0.565  # of a goal's worth in land, what the enemy's attack puts at stake
    next_round: float = 0.309  # and if he moves only after the round has ended
    caution: float = 0.484  # of what the enemy could gain by an attack, the part that counts
    alarm: float = 0.374  # and of a gain that is great
    retaken: float = 0.327  # and of the land's worth within that
    pooling: float = 0.557  # of the risks from one stack, the part of which he can take only one
    picket: float = 0.956  # what it costs the enemy to occupy land that he had to fight for
    second_enemy: float = 0.457  # how much of a second enemy's force counts with the first's
    relief: float = 0.826  # of an enemy's strength, if an ally moves before he does
    thrift: float = 2.99  # how many times as rich a side must be, to trade at a loss
    own_losses: float = 0.82  # what they count for, beside the enemy's
    failure: float = 0.915  # for each unit of an attack that fails
    resolve: float = 0.0106  # of an attack's price, what it would lose by retreating
    premium: float = 0.217  # what a loss counts for beyond its price, for each IPC of influence
    aircraft_worth: float = 1.68  # times its price
    transport_worth: float = 0.795
    warship_worth: float = 0.58

    influence: float = 0.896  # turns of income, from outnumbering the enemy around a territory
    reach: float = 0.676  # what is left of a unit's influence after each step
    sharpness: float = 1.41  # the power of the two sides' influence by which land is shared
    capital_pull: float = 15.2  # a capital's value, for influence
    production: float = 1.57  # turns of it that count towards influence
    landings: float = 0.924  # the influence of each unit that the enemy could land
    remote: float = 0.486  # the worth of land that none of our complexes is joined to
    march: float = 0.0656  # of a step towards an enemy capital

    sail: float = 0.682  # what is left of the worth of a landing, for each zone that it is away
    embark: float = 0.441  # and for troops who have yet to find a ship
    aboard: float = 0.788  # and for those who have yet to land
    berth: float = 0.637  # of the worth of its next load, what an empty transport has
    escort: float = 0.0321  # of a warship's price, for being by the shipping
    air: float = 0.498  # of an aircraft's price, for being by the fighting
    with_allies: float = 0.432  # how far aircraft follow the troops of allies
    hunt: float = 0.0263  # what draws aircraft to enemy ships, for each IPC

    attackers: float = 0.16  # of the money for an army, how much goes on attackers
    haste: float = 0.114  # and more, for each step from the complex to the enemy
    air_share: float = 0.0323  # aircraft wanted for each soldier
    shipping: float = 3.55  # transports bought, against a plain estimate of the need
    fleet_risk: float = 9.33  # that a new fleet may run
    complex_cash: float = 39.3  # from which it builds a new complex


# For the side that begins with less income, and so does best to hurry.
POORER = Weights(
    land=3.69,
    dominance=0.81,
    income=1.37,
    victory=196.0,
    foresight=0.0902,
    optimism=0.305,
    this_round=0.351,
    next_round=0.319,
    caution=0.514,
    alarm=0.423,
    retaken=0.538,
    pooling=0.468,
    picket=1.46,
    second_enemy=0.136,
    relief=0.773,
    thrift=1.34,
    own_losses=0.725,
    failure=0.595,
    resolve=0.0198,
    premium=0.265,
    aircraft_worth=1.65,
    transport_worth=1.4,
    warship_worth=0.385,
    influence=1.6,
    reach=0.578,
    sharpness=2.52,
    capital_pull=14.5,
    production=1.09,
    landings=0.644,
    remote=0.48,
    march=0.0324,
    sail=0.75,
    embark=0.193,
    aboard=0.844,
    berth=0.649,
    escort=0.0285,
    air=0.291,
    with_allies=0.277,
    hunt=0.031,
    attackers=0.417,
    haste=0.059,
    air_share=0.0604,
    shipping=1.98,
    fleet_risk=10.6,
    complex_cash=19.7,
)


def poorer_side(board: Board) -> str:
    def income(side: str) -> int:
        return sum(
            board.starting_income(n) for n, each in board.owners.items() if each.side == side
        )

    return min(board.sides, key=income)


@frozen
class Level:
    name: str
    title: str
    breadth: int  # how many other jobs it tries for a unit, and the like
    passes: int  # over the whole plan, after the first
    weights: Weights = Weights()
    poorer: Weights = POORER

    @property
    def thorough(self) -> bool:
        """Whether it also works out what is slow to, and matters less."""
        return self.passes > 0


QUICK = Level("quick", "Quick", breadth=3, passes=0)
STRONG = Level("strong", "Strong", breadth=30, passes=4)
LEVELS = {level.name: level for level in (QUICK, STRONG)}
