"""The parts of a rule file in English, for cards and refusals."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from attrs import evolve

from axisgame.model.phrases import flowed, ipcs, listed
from axisgame.rules.language.expressions import (
    Advances,
    Amount,
    Condition,
    Names,
    Range,
    Regions,
    Units,
    given,
)
from axisgame.rules.language.file import (
    Effect,
    Haven,
    IncomeTable,
    OrderTable,
    PermitTable,
    RetreatTable,
    RuleFile,
)

# How to say a name, by its sort and the name. Any other stands as it was written.
Spellings = Mapping[tuple[str, str], str]
_SPELLINGS = ContextVar[Spellings]("spellings")

POWERS = {
    "self": "the power",
    "friendly": "its side",
    "ally": "an ally",
    "enemy": "the enemy",
    "neutral": "no power",
    "mover": "the moving power",
    "holder": "the territory's holder",
    "other": "the other power",
}
_OWNERS = {"self": "its own", "friendly": "friendly", "ally": "an ally's", "enemy": "enemy"}
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "borders": "border", "meets": "meet"}
REGIONS = {
    "here": "that region",
    "origin": "the starting region",
    "destination": "the destination",
    "capital": "its capital",
    "neighbours": "a neighbouring region",
    "anywhere": "any region",
    "land": "any territory",
    "sea": "any sea zone",
}
UNITS = {
    "any": "units",
    "these": "those units",
    "land": "land units",
    "sea": "ships",
    "air": "aircraft",
    "ships": "ships",
    "aircraft": "aircraft",
    "troops": "fighting land units",
    "irregulars": "irregulars such as partisans",
    "installations": "installations",
}
NUMBERS = {
    "number": "that number",
    "cash": "its cash",
    "income": "its income",
    "value": "the territory's value",
    "free_deck": "the room on its deck",
    "deck_room": "the room on its decks there",
    "round": "the round",
    "battle_round": "the round of battle",
    "spaces": "the spaces moved",
    **{name: f"its {name}" for name in ("cost", "move", "attack", "defence", "bombard", "support")},
}
# How each key reads, after what it is about. A flag has its words for true and for false.
_OF_A_REGION: dict[str, str | tuple[str, str]] = {
    "except_": "is not {}",
    "coastal": ("has a coast", "has no coast"),
    "island": ("is an island", "is not an island"),
    "city": ("has a victory city", "has no victory city"),
    "capital": ("is a capital", "is not a capital"),
    "started_with": "was held by {} at the start of the game",
    "held_by": "is held by {}",
    "all_turn": ("was so held as the turn began", ""),
    "hostile": ("has enemy forces", "has no enemy forces"),
    "embattled": ("has a battle this turn", "has no battle this turn"),
    "has": "has {}",
    "has_no": "is without {}",
    "beside": "borders {}",
    "if_": "meets the condition that {}",
}
_OF_A_UNIT: dict[str, str | tuple[str, str]] = {
    "except_": "other than {}",
    "trait": 'with the trait "{}"',
    "attacking": ("that are attacking", "that are defending"),
    "bombarding": ("about to bombard", "not bombarding"),
    "from_sea": ("that have landed from the sea", "that have not landed from the sea"),
    "moved": ("that have moved this turn", "that have not moved this turn"),
    "acted": ("used in combat this turn", "not used in combat this turn"),
    "may_move_again": ("with a second move", "with no second move"),
    "new": ("placed this turn", "not placed this turn"),
    "damaged": ("with damage", "with no damage"),
    "aboard": ("that are being carried", "that are not being carried"),
    "submerged": ("that are submerged", "that are not submerged"),
    "advance": "whose owner has {}",
    "began_in": "that began the turn in {}",
    "carrying": "carrying {}",
    "where": "in {}",
    "if_": "for which {}",
}
_OF_AN_ADVANCE: dict[str, str | tuple[str, str]] = {
    "known_to": "known to {}",
    "unknown_to": "unknown to {}",
}
_BOUNDS: dict[str, str | tuple[str, str]] = {
    "exactly": "{}",
    "at_least": "at least {}",
    "at_most": "at most {}",
}
_STEPS: dict[str, str | tuple[str, str]] = {
    "printed": ("by the printed figures", ""),
    "of": "added up for {}",
    "times": "times {}",
    "divided_by": "divided by {}",
    "round_up": ("rounded up", ""),
    "plus": "plus {}",
    "minus": "less {}",
    "least": "but at least {}",
    "most": "but at most {}",
}
_FACTS: dict[str, str | tuple[str, str]] = {
    "edition": "the edition is {}",
    "rule": "{} is in force",
    "power": "the power is {}",
    "other": "the other power is {}",
    "governs": "{} can buy and collect",
    "turn_of": "it is the turn of {}",
    "phase": "it is the {} phase",
    "round": "the round is {}",
    "advance": "the power has {}",
    "mission": "the mission is {}",
    "attacking": ("its side is attacking", "its side is defending"),
    "amphibious": ("an attacker has landed from the sea", "no attacker has landed from the sea"),
    "retreated": ("the attacker has retreated", "the attacker has not retreated"),
    "battle_round": "the round of battle is {}",
    "where": "the region is {}",
    "from_": "the move starts in {}",
    "route": "the move keeps to {}",
    "has": "the region has {}",
    "unit": "the unit is among {}",
}
_SETS = {
    "count": "{}",
    "territories": "{}",
    "beside": "{} on its side of the battle",
    "against": "{} on the other side of the battle",
    "attacked_with": "{} that began the attack",
    "bought": "{} bought this turn",
    "advances": "{}",
}
_EFFECTS: dict[str, str | tuple[str, str]] = {
    "gain": "it gains {}",
    "pay": "it pays {}",
    "number": "work out {}",
    "start": '"{}" takes effect',
    "stop": '"{}" ends',
    "add_units": "add {}",
    "free_units": "it gets {} to place",
    "remove": "destroy {}",
    "convert": "convert {}",
    "move": "move {}",
    "repair": "repair {}",
    "exhaust": "{} count as having fought",
    "stand_down": "{} leave the fighting",
    "fire": "{} fire",
    "hits": "score {}",
    "grant": "it gains {}",
    "revoke": "it loses {}",
    "breakthroughs": "it rolls for {}",
    "hand_over": "hand over {}",
    "win": ("its side wins", ""),
    "say": 'the log says "{}"',
    "times": "(as many times as {})",
    "into": "into {}",
    "to": "to {}",
    "chart": "on the chart {}",
    "at": "at {}",
    "hits_on": "(each hitting on {})",
    "as_flak": ("with plain dice", ""),
    "how_many": "(at most {} of them)",
    "destroys": ("(each hit destroys a unit)", ""),
    "until": "until {}",
}
_HAVENS = {
    Haven.NEXT_DOOR: "a friendly region next to it",
    Haven.LAND_IN_RANGE: "friendly land in flying range",
    Haven.IN_RANGE: "friendly land or a free deck in range",
}
_UNTIL = {
    "battle ends": "the battle ends",
    "phase ends": "the phase ends",
    "turn ends": "the turn ends",
    "round ends": "the round ends",
    "next turn": "its next turn begins",
    "next turn ends": "its next turn ends",
}


@contextmanager
def spelling(more: Spellings) -> Iterator[None]:
    token = _SPELLINGS.set({**_SPELLINGS.get({}), **more})
    try:
        yield
    finally:
        _SPELLINGS.reset(token)


def spellings(file: RuleFile, others: Iterable[RuleFile]) -> Spellings:
    """The plurals of units and the titles of advances, and what sort of thing its own names are."""
    found = {}
    for each in (*others, file):
        for name, kind in each.units.items():
            found["units", name] = str(kind.get("plural") or f"{name}s")
        for name, advance in each.advances.items():
            found["advance", name] = str(advance.get("title", name))
    for name in file.regions:
        found["or", name], found["and", name] = f'any region of "{name}"', f'all of "{name}"'
    switches = [name for name, each in file.parameters.items() if isinstance(each.default, bool)]
    found |= {("true", name): "is at least 1" for name in (*file.counters, *file.parameters)}
    return found | {("true", name): "is on" for name in switches}


def spelled(sort: str, name: str, default: str = "") -> str:
    name = name.removesuffix("?")
    return _SPELLINGS.get({}).get((sort, name), default or name)


def kinds(names: Iterable[str], joint: str = "and") -> str:
    return listed((spelled("units", name, UNITS.get(name, "")) for name in names), joint)


def advance_names(names: Iterable[str]) -> str:
    return listed(spelled("advance", name, "that advance" * (name == "this")) for name in names)


def _places(names: Iterable[str], joint: str) -> str:
    found = (spelled(joint, name, REGIONS.get(name, "")) for name in names)
    return listed(
        (name.replace("any ", "every ") if joint == "and" else name for name in found), joint
    )


def _any(value: Any) -> str:
    match value:
        case Regions():
            return regions(value)
        case Units():
            return units(value, "or")
        case Condition():
            return condition(value)
        case Amount():
            return enclosed(value)
        case Range():
            return " and ".join(_keys(value, _BOUNDS))
        case Advances():
            return advances(value)
        case tuple():
            return listed((POWERS.get(name) or _places([name], "or") for name in value), "or")
    return _UNTIL.get(value, str(value))


def _keys(table: Any, words: dict[str, str | tuple[str, str]], **said: str) -> list[str]:
    """A phrase for each key that is given. `said` has the values that need other words."""
    parts = []
    for key in given(table, *words):
        form, value = words[key], getattr(table, key)
        parts.append(
            form[not value]
            if isinstance(form, tuple)
            else form.format(said.get(key) or _any(value))
        )
    return parts


def powers(names: Names, joint: str = "or") -> str:
    return (
        listed((POWERS.get(name, name.removesuffix("?")) for name in names), joint) or "any power"
    )


def _tests(table: Regions, plural: bool = False) -> str:
    """What is true of a region, beginning with a verb."""
    words = {**_OF_A_REGION}
    if table.within:
        words["beside"] = f"is within {table.within} spaces of {{}}"
    if table.except_ in (("land",), ("sea",)):
        words["except_"] = "is a sea zone" if table.except_ == ("land",) else "is a territory"
    tests = (test.split(" ", 1) for test in _keys(table, words))
    return listed(f"{_PLURAL_VERBS.get(v, v) if plural else v} {rest}" for v, rest in tests)


def regions(table: Regions, joint: str = "or") -> str:
    named, tests = _places(table.regions or ("anywhere",), joint), _tests(table)
    if tests and named.startswith(("any ", "every ")) and not table.regions[1:]:
        return f"{named} that {tests}"
    return f"{named} (if it {tests})" if tests else named


def _owner(name: str) -> str:
    name = _OWNERS.get(name) or powers((name,))
    return name if name in _OWNERS.values() else f"{name}'" + "s" * (not name.endswith("s"))


def units(table: Units, joint: str = "and") -> str:
    owner = listed(map(_owner, table.owner), joint)
    tests = _keys(
        table, _OF_A_UNIT, except_=kinds(table.except_), advance=advance_names([table.advance])
    )
    return " ".join(filter(None, (owner, kinds(table.units, joint) or "units", ", ".join(tests))))


def whose(owners: Names, table: Units | None) -> str:
    table = table or Units()
    if table.owner and owners:
        return f"{units(table)} of {powers(owners, 'and')}"
    return units(evolve(table, owner=owners or table.owner))


def havens(table: RetreatTable) -> str:
    """What defenders may do, to follow "may"."""
    places = ", or else ".join(_HAVENS[haven] for haven in table.to)
    return f"leave the battle for {places}{', in place of firing' * table.before_firing}"


def advances(table: Advances, noun: str = "advances") -> str:
    named = f"{noun} among {advance_names(table.advances)}" if table.advances else noun
    return f"{named} {listed(_keys(table, _OF_AN_ADVANCE))}".strip()


def _counted(table: Amount, key: str, joint: str = "and") -> str:
    found = getattr(table, key)
    if key != "territories":
        return _SETS[key].format(units(found, joint) if isinstance(found, Units) else _any(found))
    noun = {("land",): "territories", ("sea",): "sea zones", (): "regions"}.get(found.regions)
    noun = noun or f"regions among {_places(found.regions, 'and').replace('all of ', '')}"
    return f"{noun} that {_tests(found, plural=True)}" if _tests(found) else noun


def _base(table: Amount) -> str:
    each = table.amount
    if isinstance(each, Amount):
        each = enclosed(each)
    elif isinstance(each, str):
        each = spelled("number", each, NUMBERS.get(each, f'"{each}"'))
    for key in given(table, *_SETS):
        things = _counted(table, key)
        if each is None:
            return f"the number of {things}"
        return f"{each} for each of {'the ' * (not things.startswith(('those', 'its')))}{things}"
    if table.dice and table.hits_on:
        return f"the number of dice, out of {enclosed(table.dice)}, that show {_face(table)}"
    if table.dice:
        return f"the roll of {_so_many(table.dice, 'die', 'dice')}"
    for key in given(table, "sum", "smallest", "largest"):
        return f"the {key} of {listed(map(enclosed, getattr(table, key)))}"
    return str(each)


def _face(table: Amount) -> str:
    return f"{_any(table.hits_on)} or {'more' if table.or_more else 'less'}"


def _is_plain(table: Amount) -> bool:
    return given(table) == ["amount"] and isinstance(table.amount, int)


def enclosed(table: Amount) -> str:
    return amount(table) if given(table) == ["amount"] else f"({amount(table)})"


def _so_many(table: Amount, one: str, many: str = "") -> str:
    if _is_plain(table):
        return f"{table.amount} {one if table.amount == 1 else many or f'{one}s'}"
    return f"as many {many or f'{one}s'} as {enclosed(table)}"


def money(table: Amount) -> str:
    if isinstance(table.amount, int) and _is_plain(table):
        return ipcs(table.amount)
    return f"IPCs equal to {amount(table)}"


def amount(table: Amount) -> str:
    return ", ".join([_base(table), *_keys(table, _STEPS, of=powers(table.of, "and"))])


def signed(table: Amount) -> tuple[bool, Amount]:
    """Whether it is a loss, and its size."""
    if isinstance(table.amount, int) and table.amount < 0 and not given(table, *_STEPS):
        return True, evolve(table, amount=-table.amount)
    if table.times == Amount(-1) and given(table, *_STEPS) == ["times"]:
        return True, evolve(table, times=None)
    return False, table


def shift(table: Amount) -> str:
    """What adding it does."""
    falls, size = signed(table)
    return f"{'falls' if falls else 'rises'} by {amount(size)}"


def derivation(table: Amount | None) -> str:
    """How a figure comes about, in brackets, unless it is a plain number."""
    return "" if table is None or _is_plain(table) else f" ({amount(table)})"


def _unbounded(table: Condition) -> str:
    """That an amount is 1 or more."""
    keys = given(table, "amount", "dice", "sum", "smallest", "largest", *_SETS, *_STEPS)
    if keys == ["amount"] and isinstance(name := table.amount, str) and name not in NUMBERS:
        return f'"{name}" {spelled("true", name, "is in effect")}'
    if keys == ["dice"] and table.dice == Amount(1) and table.hits_on:
        return f"a die shows {_face(table)}"
    if len(keys) == 1 and keys[0] in _SETS:
        return f"there are {_counted(table, keys[0], 'or')}"
    return f"{amount(table)} is at least 1" if keys else ""


def condition(table: Condition) -> str:
    facts, said = {**_FACTS}, {"advance": advance_names(table.advance)}
    said["governs"] = powers(table.governs, "and")
    if table.where and not table.where.regions:
        facts["where"], said["where"] = "the region {}", _tests(table.where)
    parts = _keys(table, facts, **said)
    if table.holds:
        parts.append(f"its side holds {regions(table.holds, 'and')}")
    if table.every:
        named = _places(table.every.regions or ("anywhere",), "and")
        many = len(table.every.regions) > 1 or named.startswith("all ")
        parts.append(f"{named} {_tests(table.every, many)}")
    parts += [f"({condition(each)})" if each.any else condition(each) for each in table.all]
    if table.not_:
        parts.append(f"it is not true that ({condition(table.not_)})")
    bounds = " and ".join(_keys(table, _BOUNDS))
    parts = [
        *filter(None, [*parts, f"{amount(table)} is {bounds}" if bounds else _unbounded(table)])
    ]
    if table.any:
        ways = ", or ".join(map(condition, table.any))
        parts.append(f"(either {ways})" if parts else ways)
    return " and ".join(parts)


def terms(table: Any) -> str:
    """A table's `if` and `unless`, to follow the rest of a sentence."""
    found = [
        f" {key.strip('_')} {condition(getattr(table, key))}"
        for key in given(table, "if_", "unless")
    ]
    return ",".join(found)


def earning(table: IncomeTable, plural: bool = False) -> str:
    """What a power gains and on what terms, to follow its name."""
    places = listed(name.removesuffix("?") for name in table.holding or ())
    held = f" for each of {places} that it holds" if table.each else f" if it itself holds {places}"
    held = (held + " and" * bool(table.if_ and not table.each)) * bool(places)
    loses, size = signed(table.amount)
    return f"{'lose' if loses else 'gain'}{'s' * (not plural)} {money(size)}{held}{terms(table)}"


def way(table: PermitTable) -> str:
    """Where a move starts, or what it crosses."""
    start = f" from {regions(table.from_)}" if table.from_ else ""
    form = "from {} to {}" if getattr(table, "one_way", False) else "between {} and {}"
    sides = [regions(side) for side in getattr(table, "between", ())]
    return f"{start} by crossing {form.format(*sides)}" if sides[1:] else start


def filled(reason: str, **words: object) -> str:
    """An author's refusal, with words in the places that it has for them."""
    text = flowed(reason)[:300]
    return re.sub(r"\{(\w+)\}", lambda place: str(words.get(place[1], place[0])), text)


def _deed(table: Effect) -> str:
    parts = [f'"{name}" becomes {amount(value)}' for name, value in table.set.items()]
    parts += [f'"{name}" {shift(value)}' for name, value in table.add.items()]
    said = {k: units(v) for k in given(table) if isinstance(v := getattr(table, k), Units)}
    said |= {key: money(getattr(table, key)) for key in given(table, "gain", "pay")}
    said |= {key: advance_names([getattr(table, key)]) for key in given(table, "grant", "revoke")}
    for key, noun in ("hits", "hit"), ("breakthroughs", "advance"):
        said |= {key: _so_many(count, noun)} if (count := getattr(table, key)) else {}
    said |= {"hand_over": regions(table.hand_over, "and")} if table.hand_over else {}
    said |= {key: amount(getattr(table, key)) for key in given(table, "number", "hits_on")}
    words = {**_EFFECTS}
    if table.convert and not table.into:
        words["convert"] = "it takes over {}"
    if table.hand_over and not table.to:
        words["hand_over"] = "it takes over {}"
    if table.pay and table.to:
        words["pay"] = "it pays {},"
    if table.hits:
        words["at"] = "on {}"
    parts += [" ".join(_keys(table, words, into=kinds([table.into]), **said))]
    return listed(filter(None, parts)) or f"({effects(table.then)})"


def effect(table: Effect) -> str:
    scope = [f"for {powers(table.power, 'and')}"] * bool(table.power)
    scope += [f"in {regions(table.where, 'and')}"] if table.where else []
    text = ", ".join([*scope, *filter(None, [terms(table).strip()]), _deed(table)])
    return text + f", and otherwise ({effects(table.otherwise)})" * bool(table.otherwise)


def effects(tables: Sequence[Effect]) -> str:
    return "; then ".join(map(effect, tables)) or "nothing happens"


def form(verb: str, table: OrderTable, takes_region: bool) -> str:
    """How an order is written."""
    head = f"{verb} {'1 UNIT' if table.units else '1' if table.most else ''}".strip()
    tail = " > ".join("AB"[: takes_region + bool(table.to)])
    if table.names:
        tail = given(table.names)[0].removesuffix("s").upper()
    return f"{head}: {tail}" if tail else head


def takes(table: OrderTable) -> str:
    """What an order names."""
    place = regions(table.where) if table.where and not (table.on and table.names) else ""
    parts = [units(table.units, "or") + f" in {place}" * bool(place)] if table.units else [place]
    parts += [f"a number up to {amount(table.most)}"] if table.most else []
    if names := table.names:
        parts += [powers(names.powers)] * bool(names.powers)
        parts += [f"one of the {advances(names.advances)}"] if names.advances else []
        parts += [f"one kind among the {units(names.units)}"] if names.units else []
    parts += [f"a destination, which is {regions(table.to)}"] if table.to else []
    return ", and ".join(filter(None, parts))


def outcome(table: OrderTable) -> str:
    """What an order costs and does, as sentences."""
    costs = [money(table.price)] if table.price else []
    costs += [f'{enclosed(value)} from "{name}"' for name, value in table.spend.items()]
    how = "as an attack, " * table.attack + "for each unit, once a turn, " * table.one_by_one
    return f"It costs {listed(costs)}. " * bool(costs) + f"Its effect: {how}{effects(table.then)}."
