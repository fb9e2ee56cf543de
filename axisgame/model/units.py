"""Kinds of unit, and the pieces on the board."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import lru_cache

from attrs import NOTHING, frozen

from axisgame.core.reading import key


class Domain(StrEnum):
    LAND = auto()
    SEA = auto()
    AIR = auto()


class Trait(StrEnum):
    """All that the engine knows of a kind, beside its numbers."""

    BLITZES = "blitzes"
    RAIDS = "raids"
    LANDS_ON_CARRIERS = "lands-on-carriers"
    STRIKES_FIRST = "strikes-first"  # when attacking
    HITS_SHIPS_ONLY = "hits-ships-only"
    WITHDRAWS = "withdraws"
    INSTALLATION = "installation"  # never fights or occupies; changes hands with its territory
    ONE_PER_TERRITORY = "one-per-territory"
    PRODUCES = "produces"
    BUILT_ON_SITE = "built-on-site"  # placed in any territory, with no complex
    RAZED = "razed"  # an installation that is destroyed, rather than captured
    TAKES_HITS = "takes-hits"  # an installation that defends, and falls with the last of the rest
    STOPS_BLITZES = "stops-blitzes"
    LIMITED_OUTPUT = "limited-output"  # even a starting complex places only its territory's value
    FIXED_LAUNCHER = "fixed-launcher"  # one fires from each territory, and does not move that turn
    AWAITED_AT_SEA = "awaited-at-sea"  # once bought, its deck counts wherever it could be placed
    IRREGULAR = "irregular"  # raised before combat movement, and can lurk in enemy land
    PARACHUTES = "parachutes"
    RIDES = "rides"  # along with a unit that takes riders
    RAIDS_LIGHTLY = "raids-lightly"  # each of its dice counts half
    TAKEN_LAST = "taken-last"  # a hit falls on it only if nothing else can take it
    SUBMERGES = "submerges"
    SUBMERGES_EARLY = "submerges-early"  # before each round, rather than after it
    HIDES = "hides"  # while submerged it makes no zone hostile
    BLOCKS_NOTHING = "blocks-nothing"  # it makes no zone hostile, and need not be attacked
    DEFENCELESS = "defenceless"  # it starts no battle, and is lost without dice if unprotected
    SHELTERS_GUESTS = "shelters-guests"  # allies' aircraft aboard are no casualties in an attack
    BOMBARDS_FIRST = "bombards-first"  # its bombardment is a first strike
    ONE_SHORE = "one-shore"  # it unloads into one territory a turn, in non-combat too
    HUNTS = "hunts"  # submarines, for rules that ask
    STAYS_DAMAGED = "stays-damaged"  # from one turn to the next
    FIRES_ONCE = "fires-once"  # its AA fire is one die, rather than one an aircraft
    FIRES_BY_KIND = "fires-by-kind"  # its AA fire is rolled for each kind of aircraft apart
    FIRES_IN_NONCOMBAT = "fires-in-noncombat"
    IGNORES_OVERFLIGHTS = "ignores-overflights"  # its AA fire spares aircraft that only pass
    IGNORES_RAIDS = "ignores-raids"
    IGNORES_ATTACKS = "ignores-attacks"
    FIRES_AFLOAT = "fires-afloat"  # its AA fire defends the ship that carries it
    BOMBARDS_AT_WILL = "bombards-at-will"  # with no landing to support
    SPLITS_LANDINGS = "splits-landings"
    TAKES_NEW_AIRCRAFT = "takes-new-aircraft"
    OWN_AIRCRAFT_ONLY = "own-aircraft-only"


class Stat(StrEnum):
    """The numbers of a kind that advances and house rules can change."""

    COST = auto()
    MOVE = auto()
    ATTACK = auto()
    DEFENCE = auto()
    HITS = auto()  # it takes to destroy one
    ATTACK_DICE = auto()  # in attacks and raids
    BOMBARD = auto()  # its shore bombardment hits at this or less
    FLAK = auto()  # its AA fire hits at this or less
    ROCKET_RANGE = auto()
    DECK = auto()  # aircraft that can land on it
    LIFT = auto()  # units with parachutes that it can fly
    RIDERS = auto()  # units that ride, which it can take along from where both begin
    SUPPORT = auto()  # units whose attack it can raise, for rules that ask

    @property
    def least(self) -> int:
        return int(self in (Stat.COST, Stat.HITS))

    @property
    def most(self) -> int:
        """No rule takes a number past this, which keeps searches and dice within reason."""
        return 9999 if self is Stat.COST else 20


@frozen
class UnitKind:
    name: str
    domain: Domain = key("Where it moves and fights.", NOTHING)
    cost: int = key("Its price in IPCs.", NOTHING)
    letter: str = key("One or two letters for the map. Left out, its initial.", "")
    plural: str = key("Its plural, if that is not its name and an s.", "")
    aliases: tuple[str, ...] = key("Other spellings of its name.", ())
    move: int = key("The spaces that it moves in a turn.", 0)
    attack: int = key("In attack it hits on this or less.", 0)
    defence: int = key("In defence it hits on this or less.", 0)
    hits: int = key("The hits that destroy it within a turn.", 1)
    attack_dice: int = key("Its dice in an attack or a raid.", 1)
    bombard: int = key("Its shore bombardment hits on this or less.", 0)
    flak: int = key("Its AA fire hits on this or less.", 0)
    rocket_range: int = key("How far it fires a rocket.", 0)
    deck: int = key("The aircraft that can land on it.", 0)
    lift: int = key("The units with parachutes that it can fly.", 0)
    riders: int = key("The units with the trait `rides` that it can take along.", 0)
    support: int = key("The infantry whose attack it raises under `special.artillery`.", 0)
    traits: frozenset[Trait] = key("What it can do, beside its numbers.", frozenset())
    holds: Mapping[str, int] = key("Its room for cargo, by hold. A transport has 2 `troops`.", {})
    bulk: Mapping[str, int] = key("The room that it takes, in each hold that suits it.", {})
    carried_by: tuple[str, ...] = key("Kinds that take one of it beside their other cargo.", ())
    advance: str = key("The advance that is needed to buy it.", "")
    text: str = key("A line for the shop.", "")
    rule: str = ""  # that added it


class Status(StrEnum):
    """What a unit has done this turn. All are wiped when the turn ends."""

    STOPPED = auto()  # its move is over, whatever movement is left
    COMMITTED = auto()  # it acted in combat movement
    FOUGHT = auto()
    BOARDED = auto()
    LANDED = auto()  # it came ashore
    FLOWN = auto()  # it flew in non-combat, so it means to land where it is
    STOOD_DOWN = auto()  # it takes no part in a battle here
    NEW = auto()
    DROPPED = auto()  # it came by air, so it cannot retreat
    FETCHING = auto()  # it flew in combat movement to pick up troops
    LIFTED = auto()  # it has flown troops
    SUBMERGED = auto()
    FRESH = auto()  # it has made a combat move, and a rule gives it a second move
    PRESSING = auto()  # it is in a second attack that has yet to be fought
    BRIDGED = auto()  # it has unloaded only troops that the game put aboard in this zone


@frozen
class Unit:
    id: int
    kind: str
    owner: str
    aboard: int | None = None  # the id of what carries it
    damage: int = 0
    spent: int = 0
    route: tuple[str, ...] = ()  # this turn's regions, from where it began; empty if unmoved
    status: frozenset[Status] = frozenset()
    mission: str = ""  # what it flew here to do, if not to fight
    shore: str = ""  # where a ship has unloaded, or where cargo is to land
    taken_from: str = ""  # its owner before it was captured this turn
    port: str = ""  # where cargo boarded, however long ago
    chosen: int | None = None  # the id of the ship that its owner named for it
    unloaded: tuple[str, ...] = ()  # the kinds that a ship has put ashore this turn

    def moved(self, route: tuple[str, ...], status: frozenset[Status]) -> "Unit":
        """The unit at the end of a route, which may be just where it stands.

        Units change more than anything else, and `evolve` takes four times as long.
        """
        return Unit(
            self.id,
            self.kind,
            self.owner,
            self.aboard,
            self.damage,
            self.spent + len(route[1:]),
            (self.route or route[:1]) + route[1:],
            status,
            self.mission,
            self.shore,
            self.taken_from,
            self.port,
            self.chosen,
            self.unloaded,
        )

    def rested(self) -> "Unit":
        """The unit with nothing done this turn."""
        if self.aboard is self.chosen is None and not (self.damage or self.port):
            return plain_unit(self.id, self.kind, self.owner)
        lasting = self.id, self.kind, self.owner, self.aboard, self.damage
        return Unit(*lasting, port=self.port, chosen=self.chosen)

    @property
    def on_chosen_deck(self) -> bool:
        """Whether it has just landed on a named ship. Other aircraft wait for the phase's end."""
        return (
            self.aboard is not None and self.aboard == self.chosen and Status.FLOWN in self.status
        )


@lru_cache(maxsize=20_000)
def plain_unit(number: int, kind: str, owner: str) -> Unit:
    """Most units have done nothing. One that is shared is made, and compared, far faster."""
    return Unit(number, kind, owner)
