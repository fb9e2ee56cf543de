"""The questions that the war asks, described as data for the screen, scripts and bots."""

from attrs import frozen

from axisgame.core.agenda import Action, Decision
from axisgame.model.actions import Choose, Do, Lose, Pick
from axisgame.model.units import Unit


@frozen
class Group:
    """Units that a player has no reason to tell apart."""

    owner: str
    kind: str
    tags: tuple[str, ...]
    units: tuple[Unit, ...]

    def pick(self, count: int) -> Pick:
        return Pick(count, self.kind, self.owner, self.tags)

    def suits(self, pick: Pick) -> bool:
        return (
            pick.kind == self.kind
            and pick.owner in ("", self.owner)
            and all(tag in self.tags for tag in pick.tags)
        )


@frozen
class Option:
    verb: str
    label: str
    region: str = ""
    groups: tuple[Group, ...] = ()  # given when the option may be taken for only some units

    @property
    def action(self) -> Choose:
        return Choose(self.verb, self.region)


@frozen
class Orders(Decision):
    """The power whose turn it is may give any order of the phase."""


@frozen
class Choice(Decision):
    options: tuple[Option, ...]

    @property
    def forced(self) -> bool:
        return len(self.options) == 1 and not self.options[0].groups

    def takes(self, action: Action) -> bool:
        return isinstance(action, Choose) and any(o.verb == action.verb for o in self.options)


@frozen
class Casualties(Decision):
    count: int
    groups: tuple[Group, ...]  # cheapest first
    owners: tuple[str, ...]  # every power on the side that is losing them
    only_answer: bool = False
    options: tuple[Option, ...] = ()  # ways to answer other than by naming units

    @property
    def forced(self) -> bool:
        return self.only_answer

    def takes(self, action: Action) -> bool:
        if isinstance(action, Lose):
            return any(pick.owner in ("", *self.owners) for pick in action.picks)
        return any(option.action == action for option in self.options)


@frozen
class Offer:
    """An order that a house rule offers. The player may have a number or units to fill in."""

    label: str
    action: Do
    most: int = 0  # the greatest number, if it takes one
    price: int = 0  # of each, in IPCs
    goods: tuple[tuple[str, int], ...] = ()  # the kinds that it takes, with their prices
    budget: int = 0  # for goods


@frozen
class Offering(Decision):
    """A seat may take up offers until it is done, which is the default."""

    offers: tuple[Offer, ...]

    @property
    def forced(self) -> bool:
        return not self.offers

    def takes(self, action: Action) -> bool:
        verbs = {offer.action.verb for offer in self.offers}
        return action == self.default or (isinstance(action, Do) and action.verb in verbs)
