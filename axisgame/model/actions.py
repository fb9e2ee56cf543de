"""Everything that a player can ask of the engine."""

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.core.events import Tally
from axisgame.model.ruleset import RuleSet

MOVE, FERRY = "move", "ferry"  # the verbs of a move that is no mission


@frozen
class ShipNote:
    """Which ship units are to be on. What is left empty may be anything."""

    owner: str = ""
    kind: str = ""
    tags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ", ".join((f"{self.owner} {self.kind or 'ship'}".strip(), *self.tags))


@frozen
class Pick:
    """So many units of a kind. `tags` tell like units apart: "empty", "2 left"."""

    count: int
    kind: str
    owner: str = ""
    tags: tuple[str, ...] = ()
    ship: ShipNote | None = None  # that they board, leave or land on


@frozen
class Research(Action):
    dice: int
    chart: str = ""  # the first chart, unless named
    advance: str = ""  # on a chart where one is named


@frozen
class Buy(Action):
    picks: tuple[Pick, ...]


@frozen
class Move(Action):
    picks: tuple[Pick, ...]
    route: tuple[str, ...]  # steps left out are filled in
    mission: str = ""
    ferry: bool = False  # the transports sail with the troops

    @property
    def verb(self) -> str:
        return self.mission or (FERRY if self.ferry else MOVE)


@frozen
class Rocket(Action):
    origin: str
    target: str


@frozen
class Fight(Action):
    region: str


@frozen
class Lose(Action):
    picks: tuple[Pick, ...]


@frozen
class Choose(Action):
    """One of the options on offer, for the units picked or else for all that it concerns."""

    verb: str
    region: str = ""
    picks: tuple[Pick, ...] = ()
    name: str = ""  # of whatever else tells the options apart, such as a power


@frozen
class Place(Action):
    picks: tuple[Pick, ...]
    region: str


@frozen
class EndPhase(Action):
    pass


@frozen
class Switch(Action):
    """Open combat movement for those who have stood by."""


@frozen
class RuleAction(Action):
    """An order that a house rule adds."""

    verb: str
    route: tuple[str, ...] = ()
    count: int = 0
    picks: tuple[Pick, ...] = ()
    name: str = ""  # of a power or a card, in place of regions


@frozen
class ChangeRules(Action):
    rules: RuleSet
    text: str  # as the order was written
    trial: bool = False  # in a copy of the game, where it need not wait for the turn to end


@frozen
class Aside(Action):
    """Said at the table, whatever the game is waiting for: it answers no question."""


@frozen
class SetDice(Aside):
    real: bool


@frozen
class SetLosses(Aside):
    power: str
    kinds: tuple[str, ...]  # first to last; none, to be asked again


@frozen
class EditUnits(Aside):
    region: str
    force: tuple[Tally, ...]


@frozen
class EditOwner(Aside):
    region: str
    power: str  # empty for neutral


@frozen
class EditCash(Aside):
    power: str
    cash: int


@frozen
class EditTech(Aside):
    power: str
    advances: tuple[str, ...]


Edit = EditUnits | EditOwner | EditCash | EditTech
