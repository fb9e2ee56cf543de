"""What a rule file does, in sentences made from its tables, to set beside the author's text."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from attrs import evolve

from axisgame.model import names
from axisgame.model.phrases import flowed, ipcs, listed, sentence
from axisgame.model.units import Stat
from axisgame.rules.language import english
from axisgame.rules.language.actions import FORBIDDEN, PERMITTED, Action
from axisgame.rules.language.english import (
    advance_names,
    amount,
    kinds,
    powers,
    regions,
    terms,
    units,
)
from axisgame.rules.language.expressions import Units, given
from axisgame.rules.language.file import (
    ChangeTable,
    Conditional,
    CounterTable,
    EventTable,
    IncomeTable,
    Limited,
    LimitTable,
    Luck,
    PermitTable,
    Role,
    RuleFile,
    SetupTable,
    Timed,
    Times,
)
from axisgame.rules.language.moments import MOMENTS, Moment, has_sides

_HOWS = {
    "set": "{} becomes {}",
    "add": "{} {}",
    "least": "{} is at least {}",
    "most": "{} is at most {}",
}
NUMBERS = {
    "hits": "the number of hits that destroy a unit",
    "attack_dice": "the number of dice in attack",
    "defence_dice": "the number of dice in defence",
    "flak": "the value of AA fire",
    "bombard": "the value of bombardment",
    "value": "a territory's value",
    "yield": "what a territory pays",
    "output": "what a complex places",
    "plunder": "the cash taken with a capital",
    "raid": "the total of a raid or rocket",
    "raid_each": "what one aircraft or rocket adds to a raid",
    "repair_cost": "the cost of repairing a complex",
    "fee": "the fee for placing one",
    "free_dice": "the number of free research dice",
    "research_success": "the roll that research needs",
    "research_cost": "the cost of a research die",
    "bombarding_ships": "the number of ships that may bombard",
    "flak_dice": "the number of AA dice",
}
_NARROWING = {
    "advance": "once the power has {}",
    "phase": "in the {} phase",
    "first_rounds": "in the game's first {} rounds",
    "first_bought": "for the first {} bought each turn",
    "versus": "against {}",
}
_LUCK = {
    Luck.LOW: "is added up: each 6 is a hit, and one die is rolled for the rest",
    Luck.AVERAGE: "is added up, divided by 6 and rounded, and no dice are rolled",
}
_LIMITS = {
    Limited.BUY: "bought in a turn",
    Limited.OWN: "owned at a time",
    Limited.PLACE: "placed in one region in a turn",
    Limited.STACK: "that a side has in one region",
    Limited.PRODUCE: "that a complex places in a turn",
}


def summary(file: RuleFile, others: Iterable[RuleFile] = ()) -> list[str]:
    """`others` are the files that may have added the units and advances that it names."""
    with english.spelling(english.spellings(file, others)):
        return [sentence(flowed(line)) for line in _lines(file)]


def _lines(file: RuleFile) -> Iterator[str]:
    yield from _additions(file)
    yield from (f'"{name}" means {regions(table, "and")}.' for name, table in file.regions.items())
    yield from (_counter(name, table) for name, table in file.counters.items())
    yield from map(_change, file.changes)
    yield from map(_income, file.income)
    for bar in file.barred:
        who = english.whose(bar.powers, Units(bar.units))
        yield f"{who} may not enter {listed(bar.regions, 'or')}."
    for ban in file.not_for_sale:
        who = f"{powers(ban.powers, 'and')} may not" if ban.powers else "no power may"
        yield f"{who} buy {kinds(ban.units, 'or') or 'nothing'}."
    yield from (_restriction(table, "may not", FORBIDDEN) for table in file.forbid)
    yield from (_restriction(table, "may", PERMITTED) for table in file.permit)
    yield from map(_limit, file.limits)
    for trigger in file.triggers:
        only = f", if it involves {units(trigger.units, 'or')}" if trigger.units else ""
        if trigger.each_advance:
            only += f", for each {english.advances(trigger.each_advance, 'advance')}"
        only += f", in {regions(trigger.where)}" if trigger.where else ""
        only += "," * bool(terms(trigger)) + terms(trigger) + _often(trigger.times)
        yield f"{_when(trigger)}{only}: {english.effects(trigger.then)}."
    for verb, order in file.orders.items():
        who = "it" if order.on else powers(order.powers)
        when, moments = _when(order), _moments(order)
        if order.where and moments and all("here" in moment.gives for moment in moments):
            when, order = f"{when} in {regions(order.where)}", evolve(order, where=None)
        takes = f" The order names {english.takes(order)}." * bool(english.takes(order))
        start = f"{when}, {who} may order `{verb}`{_often(order.times)}"
        start += " again and again" * order.again + "," * bool(terms(order)) + f"{terms(order)}."
        yield f"{start}{takes} {english.outcome(order)}"
    yield from _procedures(file)
    for way in file.victory:
        when = "any turn" if way.every_turn else "a round"
        yield f"When {when} ends, the {way.side} win if {english.condition(way.if_)}."
    if file.borders:
        yield from (f"{listed(pair)} become neighbours." for pair in file.borders.join)
        yield from (f"{listed(pair)} cease to be neighbours." for pair in file.borders.cut)
    if file.setup:
        yield from _setup(file.setup)


def _procedures(file: RuleFile) -> Iterator[str]:
    def may(table: Conditional, who: Units, deed: str) -> str:
        place = f" in {regions(table.where)}" if table.where else ""
        return f"{english.whose(table.powers, who)} may {deed}{place}{terms(table)}"

    if dice := file.dice:
        for what, luck in (("a side's fire", dice.battle), ("AA fire", dice.flak)):
            yield from [f"{what} {_LUCK[luck]}."] if luck in _LUCK else []
        yield from ["A side fires value by value, with casualties after each."] * dice.columns
    if damage := file.damage:
        yield (
            "Raids and rockets damage a complex instead of costing cash, up to "
            f"{amount(damage.most)}. Each point lowers its output by one, and costs "
            f"{damage.repair} to `repair`."
        )
    for verb, mission in file.missions.items():
        deed = f"fly `{verb}`" + (f" against {units(mission.at)}" if mission.at else "")
        raid = "it is a raid" + f", whose total is divided by {mission.divided_by}" * (
            mission.divided_by != 1
        )
        does = f"Its effect: {english.effects(mission.then)}" if mission.then else sentence(raid)
        yield f"{may(mission, mission.units, deed)}. {'No AA fires. ' * (not mission.flak)}{does}."
    for table in file.interceptions:
        ours, theirs = (
            "; ".join(f"{kinds([kind])} hit on {amount(need)}" for kind, need in each.items())
            for each in (table.hits_on, table.raiders_hit_on)
        )
        fire = f"Of those that do, {ours}" if ours else "They fire at their defence"
        reply = f"Of the raiders, {theirs}" if theirs else "Only escorts fire back"
        first = ", and they fire first" * table.raiders_first
        early = " This comes before AA fire, which spares escorts." * table.before_flak
        yield f"Defending {may(table, table.units, 'intercept')}. {fire}. {reply}{first}.{early}"
    for verb, retreat in file.retreats.items():
        yield f"With `{verb}`, defending {may(retreat, retreat.units, english.havens(retreat))}."
    if help_ := file.reinforcements:
        yield f"{may(help_, help_.units, 'join a defence next door')}."


def _additions(file: RuleFile) -> Iterator[str]:
    if file.map:
        yield f"It is played on the map {file.map}."
    if file.editions:
        yield f"It is for the {listed(file.editions, 'or')} edition. {flowed(file.why_not)}".strip()
    if file.turn_order:
        yield f"The powers play in the order {listed(file.turn_order)}."
    if file.neutral_fee is not None:
        yield f"Entering a neutral costs {ipcs(file.neutral_fee)}."
    if file.unplaced:
        yield f"Units that are not placed are {file.unplaced}."
    yield from (_unit(name, kind) for name, kind in file.units.items())
    if file.advances:
        yield f"It adds the advance{'s' * (len(file.advances) > 1)} {advance_names(file.advances)}."
    if file.overrides:
        yield f"Where only one rule can decide, it comes before {listed(file.overrides)}."
    yield from (_chart(name, chart) for name, chart in file.charts.items())
    for refit in file.refits:
        changed = (("gain", refit.add_traits), ("lose", refit.drop_traits))
        parts = [f"{verb} {_traits(sorted(traits))}" for verb, traits in changed if traits]
        parts += [f"take up {_room(refit.bulk)}"] * bool(refit.bulk)
        parts += [f"have {_room(refit.holds)}"] * bool(refit.holds)
        yield f"{kinds(refit.units)} {listed(parts)}."
    yield from map(_event, file.events.values())


def _spaced(key: str) -> str:
    return key.replace("_", " ")


def _items(value: Any) -> list[str]:
    """A unit or a chart is shown even if it has yet to be checked."""
    return [str(each) for each in (value if isinstance(value, list) else [value])]


def _traits(traits: list[Any]) -> str:
    return f"the trait{'s' * (len(traits) > 1)} {listed(f'`{trait}`' for trait in traits)}"


def _room(holds: Any) -> str:
    each = holds.items() if isinstance(holds, dict) else ()
    return listed((f'{n} place{"s" * (n != 1)} in a "{hold}" hold' for hold, n in each), "or")


def _unit(name: str, kind: dict[str, Any]) -> str:
    numbers = [f"{_spaced(stat)} {kind[stat]}" for stat in Stat if stat in kind]
    forms: dict[str, Callable[[Any], str]] = {
        "traits": lambda value: f"has {_traits(_items(value))}",
        "holds": lambda value: f"has {_room(value)}",
        "bulk": lambda value: f"takes up {_room(value)}",
        "carried_by": lambda value: f"can be carried by {kinds(_items(value), 'or')}",
        "advance": lambda value: f"can be bought only with {advance_names(_items(value))}",
    }
    facts = [form(kind[key]) for key, form in forms.items() if kind.get(key)]
    head = f"It adds the {kind.get('domain', '')} unit {name}, with {listed(numbers)}."
    return head + f" The unit {listed(facts)}." * bool(facts)


def _chart(name: str, chart: dict[str, Any]) -> str:
    die = f"a die costs {chart.get('cost')} and succeeds on {chart.get('success')} or more"
    how = ", in that order" * bool(chart.get("in_order"))
    how += ", of which the player names one and must roll its number" * bool(chart.get("named"))
    how += ", and dice are kept until one succeeds" * bool(chart.get("researchers"))
    if dice := chart.get("dice"):
        how += f", picked by the total of {listed(_items(dice), 'or')} dice"
    prizes = advance_names(_items(chart.get("advances")))
    return f'On the research chart "{name}", {die}. It gives {prizes}{how}.'


def _event(card: EventTable) -> str:
    parts = [f"gives {ipcs(card.cash)}"] * bool(card.cash)
    parts += [f"costs {who} {ipcs(loss)}" for who, loss in card.enemy_cash.items()]
    parts += [f"gives {card.units} to place"] * bool(card.units)
    dice = "die" if card.research == 1 else "dice"
    parts += [f"gives {card.research} free research {dice}"] * bool(card.research)
    parts += ["has this effect until the player's next turn:"] * bool(card.changes)
    who = f", which only {powers(card.powers)} may play," * bool(card.powers)
    head = (
        f'In the {card.side} deck, the card "{card.title}"{who} {listed(parts) or "does nothing"}'
    )
    return head + (f" {' '.join(map(_change, card.changes))}" if card.changes else ".")


def _counter(name: str, table: CounterTable) -> str:
    whose = "the game" if table.per == "game" else f"each {table.per}"
    parts = [f"starts at {table.start}" + " every turn" * table.each_turn]
    parts += [f"never falls below {table.least}"] * bool(table.least)
    parts += [f"never rises above {table.most}"] * (table.most is not None)
    parts += [f"is shown only for {powers(table.powers, 'and')}"] * bool(table.powers)
    parts += ["is not shown"] * table.hidden
    return f'{whose} has a counter, "{name}", which {listed(parts)}.'


def _change(table: ChangeTable) -> str:
    with english.spelling({("number", "number"): "what it would be"}):
        parts = [
            form.format(NUMBERS.get(name, _spaced(name)), say(value))
            for how, form in _HOWS.items()
            for say in [english.shift if how == "add" else amount]
            for name, value in getattr(table, how).items()
        ]
    parts += [f"hits fall only on {kinds([table.hits_only])}"] * bool(table.hits_only)
    parts += [f"hits never fall on {kinds(table.never_hits, 'or')}"] * bool(table.never_hits)
    parts += ["hits fall on aircraft first"] * table.aircraft_first
    if table.strikes_first is not None:
        parts.append(f"their fire {'comes' if table.strikes_first else 'does not come'} first")
    parts += ["what they hit in a first strike fires back"] * table.victims_fire_back
    said = {"advance": advance_names([table.advance]), "versus": kinds([table.versus])}
    scope = [
        _NARROWING[k].format(said.get(k, getattr(table, k))) for k in given(table, *_NARROWING)
    ]
    scope += [f"when they keep to {regions(table.along)}"] if table.along else []
    scope += (
        [f"for no more of them than {english.enclosed(table.how_many)}"] if table.how_many else []
    )
    scope += [terms(table).strip()] * bool(terms(table))
    sort = table.units or (table.domain and Units((table.domain,)))
    whom = english.whose(table.powers, sort) if sort else powers(table.powers, "and")
    whom += f" that are {kinds([table.domain])}" if table.units and table.domain else ""
    head = [f"for {whom}"] * bool(sort or table.powers)
    moves = any("move" in getattr(table, how) for how in _HOWS)
    head += [f"{'that begin the turn ' * moves}in {regions(table.where)}"] if table.where else []
    return ", ".join([*filter(None, [" ".join(head)]), listed(parts), *scope]) + "."


def _income(table: IncomeTable) -> str:
    who = f"{powers(table.powers, 'and')} each" if table.powers[1:] else powers(table.powers)
    return f"When collecting income, {who} {english.earning(table, bool(table.powers[1:]))}."


def _restriction(table: PermitTable, verb: str, known: dict[str, Action]) -> str:
    found = [
        known[each]
        for name in table.action
        for each in names.matches(name, dict.fromkeys(known, ()))
    ]
    what, where = (
        units(table.units or Units(), "or"),
        regions(table.where) if table.where else "any region",
    )
    acting = any("unit" in action.gives and "{units}" not in action.phrase for action in found)
    who = english.whose(table.powers, table.units) if acting else powers(table.powers, "and")
    deeds = listed((action.phrase.format(units=what, where=where) for action in found), "or")
    if (who, verb) == ("any power", "may not"):
        who, verb = "no power", "may"
    if table.where and not any("{where}" in action.phrase for action in found):
        deeds += f" in {where}"
    if table.units and not (acting or any("{units}" in action.phrase for action in found)):
        deeds += f" with {what}"
    return f"{who} {verb} {deeds}{english.way(table)}{terms(table)}."


def _limit(table: LimitTable) -> str:
    measure = "total cost" if table.by_cost else "number"
    measure += (
        f" (counting {listed(f'{kind} as {n}' for kind, n in table.weights.items())})"
        * bool(table.weights)
    )
    what = f"the {measure} of {english.whose(table.powers, table.units)}"
    place = f", in {regions(table.where)}," if table.where else ""
    most = f"at most {amount(table.most)}" if table.most else "unlimited"
    return f"{what} {_LIMITS[table.action]}{place} is {most}{terms(table)}."


def _moments(table: Timed) -> list[Moment]:
    return [
        MOMENTS[each]
        for name in table.on
        for each in names.matches(name, dict.fromkeys(MOMENTS, ()))
    ]


def _when(table: Timed) -> str:
    who, phases = powers(table.powers), f"in the {listed(table.phase, 'or')} phase"
    role = "each side" if table.role is Role.BOTH else f"the {table.role}"
    side = f" (for {role}{f', if it is {who}' * bool(table.powers)})"
    parts = [
        (m.phrase.replace(", {}", side) if has_sides(m) else m.phrase.format(who))
        + f", for {powers(table.powers, 'and') if table.powers else 'every power'}" * m.for_all
        for m in _moments(table)
    ]
    return " ".join([f"when {listed(parts, 'or')}"] * bool(parts) + [phases] * bool(table.phase))


def _often(times: Times | None) -> str:
    if times is None:
        return ""
    spans = (("turn", times.a_turn), ("game", times.a_game))
    parts = [f"{'once' if n == 1 else f'{n} times'} a {span}" for span, n in spans if n is not None]
    whose = {"power": "", "game": " in all"}.get(times.per, f" for each {times.per}")
    return f", {listed(parts)}{whose}"


def _setup(table: SetupTable) -> Iterator[str]:
    forms = {
        "owners": "{} belongs to {}",
        "units": "{} has just {}",
        "add_units": "{} also has {}",
        "cash": "{} has {} IPCs",
        "add_cash": "{} has {} more IPCs",
        "tech": "{} has {}",
    }
    parts = [
        form.format(name, advance_names(value) if isinstance(value, tuple) else value or "nothing")
        for key, form in forms.items()
        for name, value in getattr(table, key).items()
    ]
    yield f"At the start, {'; '.join(parts)}."
