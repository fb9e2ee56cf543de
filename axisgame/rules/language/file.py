"""The tables of a rule file. It is only ever read as data."""

from collections.abc import Container, Iterable
from enum import StrEnum
from typing import Any, ClassVar

import attrs
from attrs import NOTHING, frozen

from axisgame.core.reading import key, read, strict_converter
from axisgame.core.refusal import BadFile
from axisgame.model.cards import Parameter
from axisgame.model.ruleset import Advance, Chart, Unplaced
from axisgame.model.units import Domain, Trait, UnitKind
from axisgame.rules.language.expressions import (
    Advances,
    Amount,
    Condition,
    Names,
    Regions,
    Single,
    Units,
)

FORMAT = 1
WORD = r"[a-z][a-z0-9]*(-[a-z0-9]+)*"
DEEPEST = 24

Number = int | str  # a whole number, or the name of one of the rule's parameters


class Per(StrEnum):
    GAME = "game"
    SIDE = "side"
    POWER = "power"
    REGION = "region"
    ADVANCE = "advance"
    KIND = "kind"


class Until(StrEnum):
    BATTLE_ENDS = "battle ends"
    PHASE_ENDS = "phase ends"
    TURN_ENDS = "turn ends"
    ROUND_ENDS = "round ends"
    NEXT_TURN = "next turn"
    NEXT_TURN_ENDS = "next turn ends"
    GAME_ENDS = "game ends"


class Role(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"
    BOTH = "both"


@frozen(kw_only=True)
class Conditional:
    powers: Names = key("The powers that it is for. Left out, it is for all.", ())
    where: Regions | None = key("The regions in which it applies.")
    if_: Condition | None = key("It applies only while this holds.")
    unless: Condition | None = key("It does not apply while this holds.")


@frozen(kw_only=True)
class ChangeTable(Conditional):
    units: Units | None = key("The units whose numbers change. Left out, it means all.")
    domain: Domain | None = key("Only the units of this domain that can move.")
    advance: str = key("Only for a power that has this advance.", "")
    phase: str = key("Only in this phase.", "")
    first_rounds: Number | None = key("Only in the game's first so many rounds.")
    first_bought: Number | None = key("Only for the first so many bought each turn; for `cost`.")
    how_many: Amount | None = key("In a battle, only for so many units a side.")
    along: Regions | None = key("Movement that it adds can be used only within these regions.")
    reason: str = key("With `along`, the words of the refusal.", "")
    set: dict[str, Amount] = key("Numbers that become this.", {})
    add: dict[str, Amount] = key("Numbers to which this is added.", {})
    least: dict[str, Amount] = key("Numbers that are raised to this.", {})
    most: dict[str, Amount] = key("Numbers that are lowered to this.", {})
    versus: str = key("A raised attack or defence counts only on this kind or domain.", "")
    hits_only: str = key("Their hits fall only on this kind or domain.", "")
    never_hits: Names = key("Their hits never fall on these kinds or domains.", ())
    aircraft_first: bool = key("Their hits fall on aircraft while there are any.", False)
    strikes_first: bool | None = key("They fire before the rest, and what they hit is gone.")
    victims_fire_back: bool = key("What they hit in a first strike still fires that round.", False)


@frozen
class RefitTable:
    units: Names = key("The kinds to alter.", NOTHING)
    add_traits: frozenset[Trait] = key("Traits that they gain.", frozenset())
    drop_traits: frozenset[Trait] = key("Traits that they lose.", frozenset())
    bulk: dict[str, int] = key("The room that they take, by hold.", {})
    holds: dict[str, int] = key("The room that they have for cargo, by hold.", {})


@frozen
class EventTable:
    title: str = key("The card's name.", NOTHING)
    text: str = key("The card's face.", NOTHING)
    side: str = key("Whose deck it is in.", NOTHING)
    powers: Names = key("Who can play it. Left out, the whole side.", ())
    cash: int = key("IPCs for the player, at most 99.", 0)
    enemy_cash: dict[str, int] = key("IPCs lost, by power or side.", {})
    units: str = key("Free units, placed with the turn's purchases.", "")
    research: int = key("Free research dice, rolled at once.", 0)
    changes: tuple[ChangeTable, ...] = key("Changes that hold until the player's next turn.", ())


@frozen
class SetupTable:
    owners: dict[str, str] = key("By territory, its new owner.", {})
    units: dict[str, str] = key("By region, the units that replace those there.", {})
    add_units: dict[str, str] = key("By region, units to add.", {})
    cash: dict[str, Number] = key("By power or side, its opening cash.", {})
    add_cash: dict[str, Number] = key("By power or side, cash to add.", {})
    tech: dict[str, Names] = key("By power or side, advances that it begins with.", {})


@frozen
class BordersTable:
    join: tuple[Names, ...] = key("Pairs of regions that become neighbours.", ())
    cut: tuple[Names, ...] = key("Pairs of regions that cease to be neighbours.", ())


@frozen(kw_only=True)
class IncomeTable:
    amount: Amount = key("IPCs collected beside the power's income. It may be negative.", NOTHING)
    powers: Names = key("The powers that it is for. Left out, it is for all.", ())
    holding: Names | None = key("Territories that the power itself must hold, all of them.")
    each: bool = key("Pay for each territory of `holding` that it holds.", False)
    if_: Condition | None = key("It is paid only while this holds.")
    unless: Condition | None = key("It is not paid while this holds.")
    title: str = key("A name, under which the screen shows whether it is being earned.", "")


@frozen
class BarTable:
    regions: Names = key("Regions that may not be entered, crossed or placed in.", NOTHING)
    powers: Names = key("By these powers. Left out, by all.", ())
    units: Names = key("By these kinds. Left out, by all.", ())


@frozen
class BanTable:
    units: Names = key("Kinds that may not be bought.", NOTHING)
    powers: Names = key("By these powers. Left out, by all.", ())


@frozen(kw_only=True)
class PermitTable(Conditional):
    action: Names = key("What is permitted or forbidden: one action, or a list.", NOTHING)
    units: Units | None = key("The units that it is about. Left out, it means all.")
    from_: Regions | None = key("The regions in which the move starts.")


@frozen(kw_only=True)
class ForbidTable(PermitTable):
    between: tuple[Regions, ...] = key("For `move`, two sides of a crossing, either way.", ())
    one_way: bool = key("`between` means only from its first side to its second.", False)
    reason: str = key(
        "The words of the refusal, in which `{power}`, `{unit}` and `{region}` are filled in.", ""
    )


class Limited(StrEnum):
    BUY = "buy"
    OWN = "own"
    PLACE = "place"
    PRODUCE = "produce"
    STACK = "stack"


@frozen(kw_only=True)
class LimitTable(Conditional):
    action: Limited = key(
        "`buy` limits a turn's purchase; `own`, buying more than so many in all; `place`, what one "
        "region takes in a turn; `stack`, what a side may move to or place in one region; "
        "`produce` replaces the limit of each complex.",
        NOTHING,
    )
    units: Units | None = key("The kinds that count. Left out, all do.")
    most: Amount | None = key("The limit. Only `produce` can leave it out, for no limit.")
    weights: dict[str, int] = key("By kind, what one counts as, if not as 1.", {})
    by_cost: bool = key("Count IPCs rather than units.", False)
    reason: str = key(
        "The words of the refusal, in which `{limit}` and `{total}` are filled in too.", ""
    )


@frozen
class CounterTable:
    title: str = key("What the screen calls it. Left out, its name.", "")
    per: Per = key(
        "For what one is kept. By `advance` or `kind`, each power has its own.", Per.POWER
    )
    start: Number = key("What it begins at.", 0)
    least: Number = key("It never falls below this.", 0)
    most: Number | None = key("It never rises above this.")
    each_turn: bool = key("It goes back to `start` as every turn ends.", False)
    powers: Names = key("The screen shows it only for these powers.", ())
    hidden: bool = key("The screen does not show it.", False)


@frozen
class Effect:
    gain: Amount | None = key("The power gains so many IPCs.")
    pay: Amount | None = key("The power pays so many IPCs, or all that it has.")
    to: Names = key("With `pay` or `hand_over`, the power that receives; with `move`, where.", ())
    set: dict[str, Amount] = key("These counters become this.", {})
    add: dict[str, Amount] = key("This is added to these counters.", {})
    number: Amount | None = key("`number` is this for the effects that follow.")
    start: str = key("A name that is true as a condition from now on.", "")
    until: Until = key("With `start`, when it ceases to be.", Until.GAME_ENDS)
    stop: str = key("A name that was started is no longer true.", "")
    add_units: str = key(
        'Put new units on the board, such as `"2 infantry"`, or more like `"these"`.', ""
    )
    free_units: str = key("Give units to place with this turn's purchases.", "")
    times: Amount | None = key("With those two, give the units so many times over.")
    remove: Units | None = key("Destroy these units.")
    convert: Units | None = key("These units become the power's own.")
    into: str = key("With `convert`, they become this kind, undamaged, and keep their owners.", "")
    move: Units | None = key("Carry these units `to` a region, however far.")
    repair: Units | None = key("Take all damage off these units.")
    exhaust: Units | None = key("These units count as having fought this turn.")
    stand_down: Units | None = key("These units take no more part in a battle this turn.")
    how_many: Amount | None = key("Only so many units. Their owner picks which to `remove`.")
    fire: Units | None = key("These units roll, and what they hit is gone at once.")
    hits_on: Amount | None = key("With `fire`, what each needs, in place of its own value.")
    as_flak: bool = key("With `fire`, plain dice, which no rule such as Low luck alters.", False)
    hits: Amount | None = key("So many hits fall at once, as their owner picks.")
    at: Units | None = key(
        "The targets of `fire` or `hits`. Left out, the enemy forces here. Units that have stood "
        "down are safe, unless it asks for those `submerged`."
    )
    destroys: bool = key("Each hit destroys a unit, however many it could take.", False)
    grant: str = key("The power gains this advance. `this` is the advance in question.", "")
    revoke: str = key("The power loses this advance.", "")
    breakthroughs: Amount | None = key("The moving power rolls for so many advances.")
    chart: str = key("With `breakthroughs`, the chart. Left out, the first.", "")
    hand_over: Regions | None = key("These territories pass to the power, or `to` another.")
    win: bool = key("The power's side wins the game.", False)
    say: str = key("A line for the log.", "")
    then: "tuple[Effect, ...]" = key("Several effects, under one `if`, `power` or `where`.", ())
    otherwise: "tuple[Effect, ...]" = key("Effects for when `if` does not hold.", ())
    power: Names = key("Do it for each of these powers, as `self`.", ())
    where: Regions | None = key("Do it in each of these regions, as `here`.")
    if_: Condition | None = key("Do it only if this holds.")
    unless: Condition | None = key("Do not do it if this holds.")


attrs.resolve_types(Effect, globals())


@frozen
class Times:
    SHORT: ClassVar = {int: "a_game"}
    a_turn: Number | None = key("At most so often in a turn.")
    a_game: Number | None = key("At most so often in the game.")
    per: Per = key("For what it is counted, as with a counter.", Per.POWER)


@frozen(kw_only=True)
class Timed(Conditional):
    on: Names = key("The moment at which it comes: one, or a list.", ())
    phase: Names = key("Only in these phases.", ())
    role: Role = key("In a battle, it is for the `attacker`, `defender` or `both`.", Role.ATTACKER)
    times: Times | None = key("How often it can happen.")
    then: tuple[Effect, ...] = key("The effects, in order.", NOTHING)


@frozen(kw_only=True)
class TriggerTable(Timed):
    units: Units | None = key("Only if the event, or this side of the battle, has such a unit.")
    each_advance: Advances | None = key("Run it once for each of these advances, as `this`.")


@frozen
class NamesTable:
    powers: Names = key("It names one of these powers, which is then `other`.", ())
    advances: Advances | None = key("It names one of these advances, which is then `this`.")
    units: Units | None = key("It names a kind of these units, which are then `these`.")


@frozen(kw_only=True)
class OrderTable(Timed):
    title: str = key("What the screen calls it. Left out, its verb.", "")
    text: str = key("A sentence that the screen shows beside it.", "")
    to: Regions | None = key("It takes a second region, the `destination`, from these.")
    units: Units | None = key("It takes some of these units, which are then `these`.")
    most: Amount | None = key("It takes a `number`, from 1 to this.")
    names: NamesTable | None = key("It takes a name in place of a region.")
    price: Amount | None = key("IPCs that it costs.")
    spend: dict[str, Amount] = key("What it takes from these counters, which must have it.", {})
    attack: bool = key(
        "Its `units` attack its last region from afar. Enemy forces must be there with no battle "
        "to come, rules against attacks apply, and a unit that has fought cannot do so again.",
        False,
    )
    one_by_one: bool = key("It is carried out for each of its `units`, once in a turn.", False)
    reason: str = key("The words of the refusal when its places or its `if` will not do.", "")
    again: bool = key("As a question, it is asked again until it is declined.", False)


class Luck(StrEnum):
    ROLLED = "rolled"
    LOW = "low luck"
    AVERAGE = "average"


@frozen
class DiceTable:
    battle: Luck = key(
        "How a side's fire becomes hits. With `low luck` its values are added up, each full 6 is a "
        "hit, and one die is rolled for the rest. With `average` no die is rolled: a rest of 2 is "
        "a hit in two rounds of six, evenly spread, and one of 3 or more is a hit in the first.",
        Luck.ROLLED,
    )
    flak: Luck = key("The same for AA fire.", Luck.ROLLED)
    columns: bool = key("A side fires value by value, with casualties after each.", False)


@frozen(kw_only=True)
class MissionTable(Conditional):
    title: str = key('What the log calls it, such as `"a night raid"`.', "")
    units: Units = key("The aircraft that can fly it.", NOTHING)
    reason: str = key("The words in which any other aircraft is refused.", "")
    flak: bool = key("AA guns fire at it.", True)
    divided_by: Number = key("The total of a raid is divided by this, rounding down.", 1)
    at: Units | None = key("Its target must hold one of these enemy units.")
    then: tuple[Effect, ...] = key("What `these` aircraft do `here`. Left out, they raid.", ())


@frozen(kw_only=True)
class InterceptionTable(Conditional):
    units: Units = key("The defenders in a mission's target that may `intercept` it.", NOTHING)
    hits_on: dict[str, Amount] = key(
        "By kind or group, what they need on one die. The first that fits counts, and with none "
        "it is their defence.",
        {},
    )
    raiders_hit_on: dict[str, Amount] = key(
        "The same for the raiders. Of those that none fits only escorts fire, at their attack.", {}
    )
    before_flak: bool = key("It comes before AA fire, in which escorts then have no part.", False)
    raiders_first: bool = key("The raiders fire first, and only survivors fire back.", False)


class Haven(StrEnum):
    NEXT_DOOR = "next door"
    LAND_IN_RANGE = "land in range"
    IN_RANGE = "land or deck in range"


@frozen(kw_only=True)
class RetreatTable(Conditional):
    units: Units = key("The defenders that may leave a battle.", NOTHING)
    to: tuple[Haven, ...] = key(
        "Where they may go, with no battle to come. Of a list, the first that offers a place "
        "counts. Only aircraft have a range.",
        (Haven.NEXT_DOOR,),
    )
    before_firing: bool = key("They leave in place of firing, and not after the round.", False)


@frozen(kw_only=True)
class ReinforcementsTable(Conditional):
    units: Units = key("Those that may `join` a defence from quiet land beside it.", NOTHING)


@frozen
class DamageTable:
    most: Amount = key("The most damage that the complex `here` can hold.", NOTHING)
    repair: Number = key("What `repair` costs for each point, in the purchase phase.", 1)


@frozen(kw_only=True)
class VictoryTable:
    side: str = key("The side that wins.", NOTHING)
    if_: Condition = key("What it needs. The screen shows how near an amount is.", NOTHING)
    title: str = key("What the screen calls the thing that is counted.", "")
    every_turn: bool = key("Judge it after every turn, and not only as the round ends.", False)


@frozen
class DemoStep:
    order: str = key("An order.", NOTHING)
    caption: str = key("What to say of it.", "")
    instead: str | bool = key("The order without the rule, if another; false if there is none.", "")

    @property
    def without(self) -> str:
        """It is empty if there is nothing to do."""
        if isinstance(self.instead, bool):
            return self.order * self.instead
        return self.instead or self.order


@frozen
class DemoWithout:
    units: dict[str, str] = key("By region, what stands there instead.", {})
    cash: dict[str, int] = key("By power, its cash instead.", {})


@frozen
class DemoTable:
    intro: str = key("What to say of the position.", NOTHING)
    focus: str = key("The region to look at.", NOTHING)
    steps: tuple[DemoStep, ...] = key("The orders, each with its caption.", NOTHING)
    scenario: dict[str, Any] = key("The position: a scenario with no orders or files.", {})
    without: DemoWithout | None = key("What makes up for the pieces that only the rule has.")


@frozen
class RuleFile:
    title: str = key("The card's title, which is cut at 60 characters.", NOTHING)
    text: str = key("The rule in the author's words.", NOTHING)
    format: int = key("It is 1.", FORMAT)
    id: str = key("`PACK.NAME`. Left out, it is `house.` and the file's name.", "")
    author: str = key("Whose rule it is.", "")
    rulings: Names = key("Sentences that settle doubtful cases.", ())
    editions: Names = key("The editions that it fits. Left out, all that have what it names.", ())
    why_not: str = key("A sentence that says why it does not fit the other editions.", "")
    needs: Names = key("Rules or packs that it switches on.", ())
    conflicts: Names = key("Rules or packs that it cannot go with.", ())
    overrides: Names = key("Rules that give way to it where only one can decide.", ())
    map: str = key("A map of the game's, which extends the one chosen and takes its place.", "")
    turn_order: Names = key("Every power with a turn, in the order in which they play.", ())
    neutral_fee: int | None = key("What entering a neutral costs, in place of 3.")
    unplaced: Unplaced | None = key(
        "Units that are not placed are `lost`, `kept` for a later turn, or `refunded`."
    )
    parameters: dict[str, Parameter] = key("Numbers and switches that a table can set.", {})
    regions: dict[str, Regions] = key("Names for sets of regions, for use in this file.", {})
    counters: dict[str, CounterTable] = key("Numbers that the rule keeps.", {})
    units: dict[str, dict[str, Any]] = key("New kinds of unit.", {})
    advances: dict[str, dict[str, Any]] = key("New advances.", {})
    charts: dict[str, dict[str, Any]] = key("Research charts.", {})
    refits: tuple[RefitTable, ...] = key("Changes to the traits of kinds.", ())
    changes: tuple[ChangeTable, ...] = key("Changes to numbers.", ())
    income: tuple[IncomeTable, ...] = key("Income beside that from land.", ())
    forbid: tuple[ForbidTable, ...] = key("What may not be done.", ())
    permit: tuple[PermitTable, ...] = key("What may be done after all.", ())
    limits: tuple[LimitTable, ...] = key("Limits on buying and placing.", ())
    triggers: tuple[TriggerTable, ...] = key("What happens by itself.", ())
    orders: dict[str, OrderTable] = key("New orders and questions, by verb.", {})
    missions: dict[str, MissionTable] = key("New missions for aircraft, by verb.", {})
    interceptions: tuple[InterceptionTable, ...] = key(
        "Defenders that rise against a mission. The first table that applies is used.", ()
    )
    retreats: dict[str, RetreatTable] = key("Ways for defenders to leave a battle, by verb.", {})
    reinforcements: ReinforcementsTable | None = key("Defenders that join a battle next door.")
    damage: DamageTable | None = key(
        "Raids and rockets damage a complex instead of costing cash, and each point lowers its "
        "output by one. An edition that has such damage keeps its own, unless that is overridden."
    )
    dice: DiceTable | None = key("How dice become hits.")
    victory: tuple[VictoryTable, ...] = key("New ways to win.", ())
    borders: BordersTable | None = key("Changes to which regions touch.")
    setup: SetupTable | None = key("Changes to the opening position.")
    events: dict[str, EventTable] = key("Cards for the deck of `special.event-cards`.", {})
    barred: tuple[BarTable, ...] = key("A short form of forbidding `enter`.", ())
    not_for_sale: tuple[BanTable, ...] = key("A short form of forbidding `buy`.", ())
    demo: DemoTable | None = key("A demonstration.")


# These stay plain tables until a game is set out, and are then read as these classes.
ADDED = {"units": UnitKind, "advances": Advance, "charts": Chart}
SINGLY = (str, Trait, Effect, Haven)  # one of these can stand for a list of them

_CONVERTER = strict_converter(single=lambda kind: kind in SINGLY)
_CONVERTER.register_structure_hook_func(
    lambda kind: kind == Number | None,
    lambda value, _: _CONVERTER.structure(value, Number),  # type: ignore[arg-type]
)
_CONVERTER.register_structure_hook_func(
    lambda kind: kind == Single,
    lambda value, _: _CONVERTER.structure(value, Amount if type(value) is dict else Number),  # type: ignore[arg-type]
)


def read_file(data: dict[str, Any]) -> RuleFile:
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise BadFile(f"this rule has format {version}, and needs a newer axisgame.", key="format")
    if _depth(data) > DEEPEST:
        raise BadFile(f"tables and lists are nested at most {DEEPEST} deep.")
    return read(data, RuleFile, converter=_CONVERTER)


def read_added(what: str, name: str, table: dict[str, Any]) -> Any:
    return read(table, ADDED[what], f"{what}.{name}", _CONVERTER)


def _depth(data: Any) -> int:
    level, depth = [data], 0
    while level := [v for each in level if isinstance(each, dict | list) for v in _values(each)]:
        depth += 1
    return depth


def _values(each: dict[str, Any] | list[Any]) -> Iterable[Any]:
    return each.values() if isinstance(each, dict) else each


def in_play(listed: Iterable[str], known: Container[str]) -> Names:
    """A name that ends in "?" belongs to another rule, and is left out unless that is on."""
    return tuple(n.removesuffix("?") for n in listed if not n.endswith("?") or n[:-1] in known)
