"""The questions that the war asks, described as data for the screen, scripts and bots."""

from typing import Self

from attrs import evolve, frozen

from axisgame.core.agenda import Action, Decision
from axisgame.model.actions import Choose, Lose, Pick, Place, RuleAction
from axisgame.model.units import Unit


class Tag(str):
    """Words by which an order tells like units apart, with how a list shows them."""

    label: str
    always_shown: bool  # even if all like units have it

    def __new__(cls, text: str, *, label: str = "", always_shown: bool = False) -> Self:
        tag = super().__new__(cls, text)
        tag.label, tag.always_shown = label or text, always_shown
        return tag


DONE = ("done",)  # the tags of units that can do no more in this phase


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
            and all(t in self.tags or t.lower() in map(str.lower, self.tags) for t in pick.tags)
        )


@frozen
class Option:
    verb: str
    label: str
    region: str = ""
    groups: tuple[Group, ...] = ()  # given when the option may be taken for only some units
    name: str = ""
    route: tuple[str, ...] = ()  # to draw on the map
    also: tuple[str, ...] = ()  # other verbs that mean it, when they name its region

    @property
    def action(self) -> Choose:
        return Choose(self.verb, self.region, name=self.name)

    def heeds(self, answer: Choose) -> bool:
        return answer.verb == self.verb or (
            answer.verb in self.also and answer.region == self.region
        )


@frozen
class Orders(Decision):
    """The power whose turn it is may give any order of the phase."""


@frozen
class Choice(Decision):
    options: tuple[Option, ...]
    places: tuple[str, ...] = ()  # that it concerns, beside those of its options
    secret: bool = False  # only the seat's side may see the options

    @property
    def forced(self) -> bool:
        return len(self.options) == 1 and not self.options[0].groups

    def takes(self, action: Action) -> bool:
        return isinstance(action, Choose) and any(o.heeds(action) for o in self.options)


@frozen
class Casualties(Decision):
    count: int
    groups: tuple[Group, ...]  # cheapest first
    owners: tuple[str, ...]  # every power on the side that is losing them
    only_answer: bool = False
    options: tuple[Option, ...] = ()  # ways to answer other than by naming units
    places: tuple[str, ...] = ()  # given when the units are in several regions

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
    action: RuleAction | Place
    most: int = 0  # the greatest number, if it takes one
    price: int = 0  # of each, in IPCs
    goods: tuple[tuple[str, int], ...] = ()  # the kinds that it takes, with their prices
    budget: int = 0  # for goods
    stock: tuple[int, ...] = ()  # how many there are of each of the goods, if they are not bought
    groups: tuple[Group, ...] = ()  # the units that it may be taken for
    fee: int = 0  # paid once, whatever the number
    note: str = ""  # a sentence more than the label
    line: tuple[str, ...] = ()  # to draw on the map, if not the order's own route
    # For the computer, which otherwise tries an order out to see what it gains.
    worth: float | None = None  # to whoever takes it, in IPCs
    benefits: str = ""  # the ally who receives what is paid
    totals: tuple[int, ...] = ()  # what each number from 1 costs, if that is not in proportion

    def cost(self, count: int) -> int:
        return count and (self.totals[count - 1] if self.totals else self.price * count + self.fee)

    @property
    def route(self) -> tuple[str, ...]:
        return (self.action.region,) if isinstance(self.action, Place) else self.action.route

    @property
    def limits(self) -> tuple[int, ...]:
        """The most of each of the goods that could be taken alone."""
        return self.stock or tuple(self.budget // price for _, price in self.goods)

    def taken(self, count: int = 0, picks: tuple[Pick, ...] = ()) -> RuleAction | Place:
        """The order, with what the player has filled in."""
        if isinstance(self.action, Place):
            return evolve(self.action, picks=picks or self.action.picks)
        return evolve(self.action, count=count, picks=picks or self.action.picks)


@frozen
class Offering(Decision):
    """A seat may take up offers until it is done, which is the default."""

    offers: tuple[Offer, ...]
    done: str = "Done"  # what to call the default
    warning: str = ""  # what the default would waste

    @property
    def forced(self) -> bool:
        return not self.offers

    def takes(self, action: Action) -> bool:
        return action == self.default or any(
            type(action) is type(offer.action)
            and getattr(action, "verb", "") == getattr(offer.action, "verb", "")
            for offer in self.offers
        )
