"""What house rules show of a position, as data that any screen can draw."""

from attrs import frozen

from axisgame.model.actions import RuleAction


@frozen
class Figure:
    """A number that a rule keeps for a region: a key of the position, and a badge on the map."""

    region: str
    key: str
    value: int
    badge: str
    note: str = ""
    loss: float = 0  # what it costs the territory's owner in IPCs, beside any change to income

    @property
    def text(self) -> str:
        return self.note or f"{self.key.replace('_', ' ')} {self.value}"


@frozen
class Score:
    """A rule's number for the game, a side or a power; or a goal, and whether it is met."""

    title: str
    holder: str = ""
    value: int | None = None
    needed: int | None = None
    met: bool | None = None
    wins: bool = False  # meeting it wins the game
    pays: bool = False  # its value is a part of its rule's bonus to the holder's income
    terms: str = ""  # what it takes, as a sentence

    @property
    def standing(self) -> str:
        """
        >>> Score("Cities", "Axis", 6, 10, False).standing, Score("winter", met=True).standing
        ('6 of 10', 'in effect')
        """
        if self.pays and self.value:
            return f"{self.value:+} income"
        if self.value is not None and not self.pays:
            return f"{self.value}" + f" of {self.needed}" * (self.needed is not None)
        return "not met" if not self.met else "met" if self.holder else "in effect"


@frozen
class Spot:
    """A region of a survey."""

    region: str
    brief: str  # beside its name in the list
    text: str
    route: tuple[str, ...] = ()
    good: bool | None = True  # None for good at a price


@frozen
class Survey:
    """The map as one rule sees it: supply lines, or the reach of convoys."""

    title: str
    summary: str
    spots: tuple[Spot, ...]


@frozen
class HeldCard:
    title: str
    text: str
    action: RuleAction
    fault: str | None  # why it cannot be played now
