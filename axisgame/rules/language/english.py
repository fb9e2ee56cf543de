"""The parts of a rule file in English, for cards and refusals. Names stand as they were written."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from axisgame.model.phrases import flowed, listed, sentence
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
from axisgame.rules.language.file import Effect, Haven, OrderTable, PermitTable, RetreatTable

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
    "troops": "land units other than installations",
    "installations": "installations",
}
NUMBERS = {
    "number": "the number",
    "cash": "its cash",
    "income": "its income",
    "value": "the territory's value",
    "deck_room": "the room on its decks there",
    "round": "the round",
    "battle_round": "the round of battle",
    "spaces": "the spaces moved",
    **{name: f"its {name}" for name in ("cost", "move", "attack", "defence", "bombard", "support")},
}
# How each key reads, after what it is about. A flag has its words for true and for false.
_OF_A_REGION: dict[str, str | tuple[str, str]] = {
    "except_": "other than {}",
    "coastal": ("on a coast", "with no coast"),
    "island": ("with no land border", "with a land border"),
    "capital": ("that is a capital", "that is no capital"),
    "started_with": "that started with {}",
    "held_by": "held by {}",
    "all_turn": ("since the turn began", ""),
    "hostile": ("with enemy forces", "free of enemy forces"),
    "embattled": ("with a battle this turn", "with no battle this turn"),
    "has": "with {}",
    "has_no": "without {}",
    "within": "within {} spaces, counting from",
    "beside": "next to {}",
    "if_": "where {}",
}
_OF_A_UNIT: dict[str, str | tuple[str, str]] = {
    "except_": "other than {}",
    "trait": 'with the trait "{}"',
    "attacking": ("in the attack", "in the defence"),
    "bombarding": ("about to bombard", "not bombarding"),
    "from_sea": ("landed from the sea", "not landed from the sea"),
    "moved": ("moved this turn", "not yet moved"),
    "acted": ("used in combat this turn", "not used in combat this turn"),
    "may_move_again": ("with a second move", "with no second move"),
    "new": ("placed this turn", "not placed this turn"),
    "damaged": ("with damage", "with no damage"),
    "aboard": ("aboard", "not aboard"),
    "submerged": ("submerged", "not submerged"),
    "advance": "whose owner has {}",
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
    "of": "for {}",
    "printed": ("as printed", ""),
    "times": "times {}",
    "divided_by": "divided by {}",
    "round_up": ("and rounded up", ""),
    "plus": "plus {}",
    "minus": "less {}",
    "least": "but at least {}",
    "most": "but at most {}",
}
_FACTS: dict[str, str | tuple[str, str]] = {
    "rule": "{} is in force",
    "power": "the power is {}",
    "other": "the other power is {}",
    "governs": "{} can buy and collect",
    "turn_of": "it is the turn of {}",
    "phase": "it is the {} phase",
    "round": "the round is {}",
    "advance": "it has {}",
    "mission": "the mission is {}",
    "attacking": ("it is attacking", "it is defending"),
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
    "against": "{} against it",
    "attacked_with": "{} that began the attack",
    "bought": "{} bought this turn",
    "advances": "{}",
}
_EFFECTS: dict[str, str | tuple[str, str]] = {
    "gain": "it gains IPCs: {}",
    "pay": "it pays IPCs: {}",
    "number": "the number becomes {}",
    "start": '"{}" holds',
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
    "hits": "score hits: {}",
    "grant": "it gains {}",
    "revoke": "it loses {}",
    "breakthroughs": "it rolls for advances: {}",
    "hand_over": "hand over {}",
    "win": ("its side wins", ""),
    "say": 'the log says "{}"',
    "times": "times {}",
    "into": "into {}",
    "to": "to {}",
    "chart": "on the chart {}",
    "at": "at {}",
    "hits_on": "hitting on {}",
    "as_flak": ("with plain dice", ""),
    "how_many": "(at most {})",
    "destroys": ("(each hit destroys)", ""),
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
    "this": "that advance",
}


def _names(names: Iterable[str], words: dict[str, str], joint: str = "or") -> str:
    return listed((words.get(name, name.removesuffix("?")) for name in names), joint)


def _any(value: Any) -> str:
    match value:
        case Regions():
            return regions(value)
        case Units():
            return units(value)
        case Condition():
            return condition(value)
        case Amount():
            return amount(value)
        case Range():
            return _keys(value, _BOUNDS, " and ")
        case Advances():
            return advances(value)
        case tuple():
            return _names(value, UNITS | REGIONS | POWERS)
    return _UNTIL.get(value, str(value))


def _keys(table: Any, words: dict[str, str | tuple[str, str]], joint: str = " ") -> str:
    parts = []
    for key in given(table, *words):
        form, value = words[key], getattr(table, key)
        said = powers(value, "and") if key == "governs" else _any(value)
        parts.append(form[not value] if isinstance(form, tuple) else form.format(said))
    return joint.join(parts)


def powers(names: Names, joint: str = "or") -> str:
    return _names(names, POWERS, joint) or "any power"


def regions(table: Regions, joint: str = "or") -> str:
    named = _names(table.regions, REGIONS, joint) or "any region"
    tests = _keys(table, _OF_A_REGION).replace(", counting from next to", " of")
    return f"{named} {tests}".strip()


def units(table: Units) -> str:
    owner, kinds = _names(table.owner, POWERS | _OWNERS), _names(table.units, UNITS, "and")
    tests = _keys(table, _OF_A_UNIT).replace("other than any sea zone", "other than ships")
    return " ".join(filter(None, (owner, kinds or "units", tests)))


def whose(owners: Names, table: Units | None) -> str:
    return f"{powers(owners, 'and') * bool(owners)} {units(table or Units())}".strip()


def havens(table: RetreatTable) -> str:
    """What defenders may do, to follow "may"."""
    places = ", or else ".join(_HAVENS[haven] for haven in table.to)
    return f"leave the battle for {places}{', in place of firing' * table.before_firing}"


def advances(table: Advances) -> str:
    named = f"advances among {listed(table.advances)}" if table.advances else "advances"
    return f"{named} {_keys(table, _OF_AN_ADVANCE, ' and ')}".strip()


def _counted(table: Amount, key: str) -> str:
    found = getattr(table, key)
    if key != "territories":
        return _SETS[key].format(_any(found))
    among = f"among {_names(found.regions, REGIONS, 'and')}" * bool(found.regions)
    return " ".join(filter(None, ("regions", among, _keys(found, _OF_A_REGION))))


def _base(table: Amount) -> str:
    each = table.amount
    if isinstance(each, Amount):
        each = f"({amount(each)})"
    elif isinstance(each, str):
        each = NUMBERS.get(each, f'"{each}"')
    for key in given(table, *_SETS):
        things = _counted(table, key)
        return f"the count of {things}" if each is None else f"{each} for each of the {things}"
    if table.dice and table.hits_on:
        bound = "more" if table.or_more else "less"
        return f"how many of {_dice(table.dice)} show {amount(table.hits_on)} or {bound}"
    if table.dice:
        return f"the roll of {_dice(table.dice)}"
    for key in given(table, "sum", "smallest", "largest"):
        return f"the {key} of {listed(map(amount, getattr(table, key)))}"
    return str(each)


def _dice(count: Amount) -> str:
    return "a die" if count == Amount(1) else f"{amount(count)} dice"


def amount(table: Amount) -> str:
    return f"{_base(table)} {_keys(table, _STEPS)}".strip()


def derivation(table: Amount | None) -> str:
    """How a figure comes about, in brackets, unless it is a plain number."""
    plain = table is None or (given(table) == ["amount"] and isinstance(table.amount, int))
    return "" if plain or table is None else f" ({amount(table)})"


def condition(table: Condition) -> str:
    parts = [_keys(table, _FACTS, " and ")]
    if table.holds:
        parts.append(f"its side holds {regions(table.holds, 'and')}")
    if table.every:
        named = _names(table.every.regions, REGIONS, "and") or "every region"
        verb = "are" if table.every.regions[1:] else "is"
        parts.append(f"{named} {verb} {_keys(table.every, _OF_A_REGION)}")
    parts += map(condition, table.all)
    if table.any:
        parts.append(f"either {', or '.join(map(condition, table.any))}")
    if table.not_:
        parts.append(f"it is not so that {condition(table.not_)}")
    if bounds := _keys(table, _BOUNDS, " and "):
        parts.append(f"{amount(table)} is {bounds}")
    elif given(table) == ["amount"] and isinstance(table.amount, str):
        parts.append(f"{amount(table)} holds")
    elif given(table, "amount", "dice", "sum", "smallest", "largest", *_SETS):
        parts.append(f"{amount(table)} is at least 1")
    return " and ".join(filter(None, parts))


def terms(table: Any) -> str:
    """A table's `if` and `unless`, to follow the rest of a sentence."""
    found = [
        f" {key.strip('_')} {condition(getattr(table, key))}"
        for key in given(table, "if_", "unless")
    ]
    return ",".join(found)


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


def effect(table: Effect) -> str:
    parts = [f'"{name}" becomes {amount(value)}' for name, value in table.set.items()]
    parts += [f'"{name}" changes by {amount(value)}' for name, value in table.add.items()]
    text = " and ".join(parts) or _keys(table, _EFFECTS) or f"[{effects(table.then)}]"
    text += " to its own" * bool(table.convert and not table.into)
    text += f" in {regions(table.where, 'and')}" if table.where else ""
    text = f"for {powers(table.power, 'and')}, {text}" if table.power else text
    return text + terms(table) + f", or else {effects(table.otherwise)}" * bool(table.otherwise)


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
    parts = [units(table.units)] if table.units else []
    parts += [f"a number up to {amount(table.most)}"] if table.most else []
    if names := table.names:
        parts += [powers(names.powers)] * bool(names.powers)
        parts += [f"one of the {advances(names.advances)}"] if names.advances else []
        parts += [f"a kind of {units(names.units)}"] if names.units else []
    parts += [regions(table.where)] if table.where and not (table.on and table.names) else []
    return listed(parts + ([f"as a destination {regions(table.to)}"] if table.to else []))


def outcome(table: OrderTable) -> str:
    """What an order costs and does, as sentences."""
    costs = [f"IPCs: {amount(table.price)}"] if table.price else []
    costs += [f'{amount(value)} from "{name}"' for name, value in table.spend.items()]
    how = "as an attack, " * table.attack + "for each unit, once a turn: " * table.one_by_one
    return f"It costs {listed(costs)}. " * bool(costs) + f"{sentence(how + effects(table.then))}."
