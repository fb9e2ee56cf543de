"""The tables of a rule file. It is only ever read as data."""

from collections.abc import Container, Iterable
from typing import Any

from attrs import Factory, frozen

from axisgame.model.cards import Parameter
from axisgame.model.units import Domain, Trait

FORMAT = 1

Number = int | str  # a whole number, or the name of one of the rule's parameters
Names = tuple[str, ...]


@frozen
class ChangeTable:
    units: Names = ()
    powers: Names = ()
    advance: str = ""
    first_rounds: Number = 0
    first_bought: Number = 0
    domain: Domain | None = None
    phase: str = ""
    set: dict[str, Number] = Factory(dict)
    add: dict[str, Number] = Factory(dict)
    least: dict[str, Number] = Factory(dict)
    most: dict[str, Number] = Factory(dict)


@frozen
class RefitTable:
    units: Names
    add_traits: frozenset[Trait] = frozenset()
    drop_traits: frozenset[Trait] = frozenset()
    bulk: dict[str, int] = Factory(dict)


@frozen
class EventTable:
    title: str
    text: str
    side: str
    powers: Names = ()
    cash: int = 0
    enemy_cash: dict[str, int] = Factory(dict)
    units: str = ""
    research: int = 0
    changes: tuple[ChangeTable, ...] = ()


@frozen
class SetupTable:
    owners: dict[str, str] = Factory(dict)
    units: dict[str, str] = Factory(dict)
    add_units: dict[str, str] = Factory(dict)
    cash: dict[str, Number] = Factory(dict)
    add_cash: dict[str, Number] = Factory(dict)
    tech: dict[str, Names] = Factory(dict)


@frozen
class IncomeTable:
    holding: Names
    amount: Number
    powers: Names = ()
    each: bool = False  # paid for each territory held, rather than once for holding all


@frozen
class BarTable:
    regions: Names
    powers: Names = ()
    units: Names = ()


@frozen
class BanTable:
    units: Names
    powers: Names = ()


@frozen
class DemoStep:
    order: str
    caption: str = ""
    instead: str = ""  # the order to give without the rule, if it is another


@frozen
class DemoTable:
    intro: str
    focus: str
    steps: tuple[DemoStep, ...]
    scenario: dict[str, Any] = Factory(dict)


@frozen
class RuleFile:
    title: str
    text: str
    format: int = FORMAT
    id: str = ""
    author: str = ""
    rulings: Names = ()
    needs: Names = ()
    conflicts: Names = ()
    overrides: Names = ()
    parameters: dict[str, Parameter] = Factory(dict)
    units: dict[str, dict[str, Any]] = Factory(dict)
    advances: dict[str, dict[str, Any]] = Factory(dict)
    charts: dict[str, dict[str, Any]] = Factory(dict)
    changes: tuple[ChangeTable, ...] = ()
    refits: tuple[RefitTable, ...] = ()
    events: dict[str, EventTable] = Factory(dict)
    map: str = ""
    neutral_fee: int | None = None
    setup: SetupTable | None = None
    income: tuple[IncomeTable, ...] = ()
    barred: tuple[BarTable, ...] = ()
    not_for_sale: tuple[BanTable, ...] = ()
    demo: DemoTable | None = None


def in_play(listed: Iterable[str], known: Container[str]) -> Names:
    """A name that ends in "?" belongs to another rule, and is left out unless that is on."""
    return tuple(n.removesuffix("?") for n in listed if not n.endswith("?") or n[:-1] in known)
