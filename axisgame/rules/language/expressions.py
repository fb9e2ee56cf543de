"""The parts that all of a rule file's tables share: regions, units, amounts and conditions.

Each key's sentence goes into the manual's reference and the JSON Schema.
"""

from functools import cache
from typing import Any, ClassVar

import attrs
from attrs import frozen

from axisgame.core.reading import key
from axisgame.model.units import Trait

Names = tuple[str, ...]


@frozen
class Range:
    SHORT: ClassVar = {int: "exactly"}
    at_least: "Amount | None" = key("It is this or more.")
    at_most: "Amount | None" = key("It is this or less.")
    exactly: "Amount | None" = key("It is just this.")


@frozen
class Regions:
    SHORT: ClassVar = {str: "regions", list: "regions"}
    regions: Names = key("Names, tags or words. Left out, it means every region.", ())
    except_: Names = key("It is none of these.", ())
    held_by: Names = key("One of these powers holds it.", ())
    all_turn: bool = key("`held_by` was also true as the turn began.", False)
    started_with: Names = key("One of these powers holds it on the opening board.", ())
    coastal: bool | None = key("It is land that touches a sea zone.")
    island: bool | None = key("It is land with no land border.")
    capital: bool | None = key("It is some power's capital.")
    city: bool | None = key("It has a victory city.")
    hostile: bool | None = key("Enemy ships or forces are in it.")
    embattled: bool | None = key("A battle is or was declared there this turn.")
    has: "Units | None" = key("At least one of these units is in it.")
    has_no: "Units | None" = key("None of these units is in it.")
    beside: "Regions | None" = key("It borders one of these regions.")
    within: int = key("With `beside`, it is this many spaces away or fewer.", 0)
    if_: "Condition | None" = key("This holds, with the region as `here`.")


@frozen
class Units:
    SHORT: ClassVar = {str: "units", list: "units"}
    units: Names = key("Kinds or groups. Left out, it means every unit.", ())
    except_: Names = key("It is none of these kinds or groups.", ())
    trait: Trait | None = key("Its kind has this trait.")
    owner: Names = key("One of these powers owns it.", ())
    advance: str = key("Its owner has this advance.", "")
    where: Regions | None = key("It is in one of these regions.")
    attacking: bool | None = key("It attacks in this battle; with false, it defends.")
    bombarding: bool | None = key("It is a ship that is about to bombard in this battle.")
    from_sea: bool | None = key("It has landed from the sea this turn.")
    began_in: Regions | None = key("It was in one of these regions as the turn began.")
    moved: bool | None = key("It has moved this turn.")
    acted: bool | None = key("It has made a combat move or fought this turn.")
    may_move_again: bool | None = key("It has earned a second move, and has not attacked with it.")
    new: bool | None = key("It was placed this turn.")
    damaged: bool | None = key("It has taken a hit and survived.")
    aboard: bool | None = key("It is on a ship or an aircraft.")
    submerged: bool | None = key("It is submerged.")
    carrying: "Units | None" = key("One of these units is aboard it.")
    if_: "Condition | None" = key("This holds, with it as the unit in question.")


@frozen
class Advances:
    SHORT: ClassVar = {str: "advances", list: "advances"}
    advances: Names = key("Names of advances or of charts. Left out, it means all.", ())
    known_to: Names = key("One of these powers has it.", ())
    unknown_to: Names = key("None of these powers has it.", ())


@frozen
class Amount:
    SHORT: ClassVar = {int: "amount", str: "amount"}
    amount: "Single" = key(
        "A number, a name or another amount. Beside one of the next seven keys it is added up for "
        "each thing found, and is 1 if left out."
    )
    count: Units | None = key("For each of these units, anywhere unless `where` says.")
    territories: Regions | None = key("For each of these regions, sea zones too.")
    beside: Units | None = key("For each of these units on this side of the battle.")
    against: Units | None = key("For each of these units on the other side of the battle.")
    attacked_with: Units | None = key("For each of these kinds of unit that began the attack.")
    bought: Units | None = key("For each of these units that has been bought this turn.")
    advances: Advances | None = key("For each of these advances.")
    dice: "Amount | None" = key("Roll so many dice and add them up. Only effects can roll.")
    hits_on: "Amount | None" = key("With `dice`, count the dice that show this or less.")
    or_more: bool = key("With `hits_on`, count those that show it or more.", False)
    purpose: str = key("With `dice`, what they are said to be for. Left out, the rule's title.", "")
    sum: "tuple[Amount, ...]" = key("These, added up.", ())
    smallest: "tuple[Amount, ...]" = key("The smallest of these.", ())
    largest: "tuple[Amount, ...]" = key("The largest of these.", ())
    of: Names = key("Work it out for each of these powers as `self`, and add up.", ())
    printed: bool = key("Use the figures on the board and in the unit table, unchanged.", False)
    times: "Amount | None" = key("Then multiply by this.")
    divided_by: "Amount | None" = key("Then divide by this, rounding down.")
    round_up: bool = key("Round the division up.", False)
    plus: "Amount | None" = key("Then add this.")
    minus: "Amount | None" = key("Then take this away.")
    least: "Amount | None" = key("Then raise it to this, if it is less.")
    most: "Amount | None" = key("Then lower it to this, if it is more.")


@frozen
class Condition(Amount):
    SHORT: ClassVar = {str: "amount", list: "all"}
    at_least: Amount | None = key("The amount is this or more. With no bound at all, 1 or more.")
    at_most: Amount | None = key("The amount is this or less.")
    exactly: Amount | None = key("The amount is just this.")
    power: Names = key("The power in question is one of these.", ())
    other: Names = key("The other party is one of these powers.", ())
    turn_of: Names = key("It is the turn of one of these powers.", ())
    phase: Names = key("It is one of these phases.", ())
    round: Range | None = key("The game's round is this, or in this range.")
    advance: Names = key("The power has all these advances.", ())
    governs: Names = key("All these powers can buy and collect, as with their capitals.", ())
    holds: Regions | None = key("The power's side holds every one of these territories.")
    every: Regions | None = key("Every region named in it passes its other keys.")
    where: Regions | None = key("`here` is one of these regions.")
    from_: Regions | None = key("The move starts in one of these regions.")
    route: Regions | None = key("Every region of the move is one of these.")
    has: Units | None = key("At least one of these units is `here`.")
    unit: Units | None = key("The unit in question is one of these.")
    mission: Names = key("The flight is one of these missions. `raid` covers any raid.", ())
    attacking: bool | None = key("It is the turn of the power's side; with false, of the enemy.")
    battle_round: Range | None = key("The battle's round is this, or in this range.")
    amphibious: bool | None = key("Some attacker in the battle has landed from the sea.")
    retreated: bool | None = key("The battle has ended in a retreat.")
    edition: Names = key("The map plays one of these editions.", ())
    rule: str = key("The rule with this id is in force.", "")
    all: "tuple[Condition, ...]" = key("All of these hold.", ())
    any: "tuple[Condition, ...]" = key("At least one of these holds.", ())
    not_: "Condition | None" = key("This does not hold.")


Single = int | str | Amount | None

for _table in (Range, Regions, Units, Amount, Condition):
    attrs.resolve_types(_table, globals())


@cache
def _defaults(kind: type) -> dict[str, Any]:
    return {f.name: {} if hasattr(f.default, "factory") else f.default for f in attrs.fields(kind)}


def given(table: Any, *names: str) -> list[str]:
    """The keys under which a file says something: of those named, or of all."""
    defaults = _defaults(table.__class__)
    return [name for name in names or defaults if getattr(table, name) != defaults[name]]
