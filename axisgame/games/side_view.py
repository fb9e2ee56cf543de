"""A side game as one seat sees it, whether it is played on its own or inside the war."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from axisgame.core.agenda import Decision
from axisgame.core.side_game import SideGameRules
from axisgame.model.decisions import Offer


@frozen
class SideView:
    rules: SideGameRules[Any]
    position: Any  # with the cards that the seat may not see face down
    closed: str | None  # why no human can give an order here now
    asked: Decision | None  # what a human here must decide
    forms: Mapping[str, str]  # how each order is written, by its verb
    players: Mapping[str, str]  # each seat, with its player's name
    hosted: bool = False  # by the war
    colours: Mapping[str, str] = {}  # that the war gives to the seats
    offers: Sequence[Offer] = ()  # orders of the war that belong here
