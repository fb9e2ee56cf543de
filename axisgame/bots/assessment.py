"""A position as the computer sees it: forces, reach, worth, threats, and where units are wanted."""

from functools import cached_property
from weakref import proxy

from axisgame.bots.influence import Influence
from axisgame.bots.threats import Threats


class Assessment(Threats):
    @cached_property
    def influence(self) -> Influence:
        return Influence(proxy(self))  # so that neither keeps the other alive
