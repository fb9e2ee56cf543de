"""What a house rule says of itself."""

from collections.abc import Mapping

from attrs import NOTHING, Factory, frozen

from axisgame.core.reading import key
from axisgame.core.refusal import Reason, prefaced

Setting = int | bool
OF_EDITION = "edition:"  # begins the id of a part of an edition, as no house rule's id can


@frozen
class Parameter:
    default: Setting = key("Its value until a table sets another.", NOTHING)
    text: str = key("What it means, for the card.", NOTHING)
    least: int = key("The least that it can be set to.", 0)
    most: int = key("The most that it can be set to.", 999)


@frozen
class Card:
    id: str
    title: str
    text: str
    author: str = ""
    rulings: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    overrides: tuple[str, ...] = ()  # rules whose slots it takes over, instead of conflicting
    parameters: Mapping[str, Parameter] = Factory(dict)
    map: str = ""  # that it is played on

    @property
    def pack(self) -> str:
        return self.id.partition(".")[0]

    def says(self, reason: str) -> str:
        """A refusal in this rule's name."""
        name = self.title if self.id.startswith(OF_EDITION) else f"{self.title} ({self.id})"
        return Reason(prefaced(f"{name}: ", reason), rule=self.id)


@frozen
class InForce:
    """A rule as a game has it, and as its saves keep it."""

    id: str
    settings: Mapping[str, Setting] = Factory(dict)
    source: str = ""  # the whole file of a player's own rule


@frozen
class EventCard:
    """A card of a side's deck. What it changes of units' numbers is among the rules' changes."""

    name: str
    title: str
    text: str
    side: str
    powers: tuple[str, ...] = ()  # that may play it; the whole side, if none is named
    cash: int = 0
    enemy_cash: Mapping[str, int] = Factory(dict)  # what each power loses
    units: str = ""  # free, to be placed with the turn's purchases
    research: int = 0  # free dice, rolled at once
