"""What a rule file does, in sentences made from its tables, to set beside the author's text."""

from collections.abc import Iterator
from typing import Any

from axisgame.model import names
from axisgame.model.phrases import flowed, listed, sentence
from axisgame.rules.language import english
from axisgame.rules.language.actions import FORBIDDEN, PERMITTED, Action
from axisgame.rules.language.english import amount, powers, regions, terms, units
from axisgame.rules.language.expressions import Units, given
from axisgame.rules.language.file import (
    ChangeTable,
    Conditional,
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
from axisgame.rules.language.moments import MOMENTS, has_sides

_HOWS = {
    "set": "{} becomes {}",
    "add": "{} changes by {}",
    "least": "{} is at least {}",
    "most": "{} is at most {}",
}
NUMBERS = {
    "value": "a territory's value",
    "yield": "what a territory pays",
    "output": "what a complex places",
    "plunder": "the cash taken with a capital",
    "raid": "the total of a raid or rocket",
    "fee": "the fee for placing one",
    "free_dice": "the count of free research dice",
    "research_success": "the roll that research needs",
    "research_cost": "the cost of a research die",
    "flak_dice": "the count of AA dice",
}
_NARROWING = {
    "advance": "with {}",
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


def summary(file: RuleFile) -> list[str]:
    return [sentence(flowed(line)) for line in _lines(file)]


def _lines(file: RuleFile) -> Iterator[str]:
    yield from _additions(file)
    yield from (f'"{name}" means {regions(table, "and")}.' for name, table in file.regions.items())
    for name, counter in file.counters.items():
        whose = "the game" if counter.per == "game" else f"each {counter.per}"
        again = ", and again every turn" * counter.each_turn
        most = f" It is at most {counter.most}." * (counter.most is not None)
        yield f'It counts "{name}" for {whose}, from {counter.start}{again}.{most}'
    yield from map(_change, file.changes)
    yield from map(_income, file.income)
    for bar in file.barred:
        who = english.whose(bar.powers, Units(bar.units))
        yield f"{who} may not enter {listed(bar.regions, 'or')}."
    for ban in file.not_for_sale:
        yield f"{powers(ban.powers, 'and')} may not buy {units(Units(ban.units))}."
    yield from (_restriction(table, "may not", FORBIDDEN) for table in file.forbid)
    yield from (_restriction(table, "may", PERMITTED) for table in file.permit)
    yield from map(_limit, file.limits)
    for trigger in file.triggers:
        only = f", with {units(trigger.units)}" if trigger.units else ""
        if trigger.each_advance:
            only += f", for each of the {english.advances(trigger.each_advance)}"
        only += f", in {regions(trigger.where)}" if trigger.where else ""
        only += "," * bool(terms(trigger)) + terms(trigger) + _often(trigger.times)
        yield f"{_when(trigger)}{only}: {english.effects(trigger.then)}."
    for verb, order in file.orders.items():
        who = "it" if order.on else powers(order.powers)
        takes = f" It takes {english.takes(order)}." * bool(english.takes(order))
        start = f"{_when(order)}, {who} may order `{verb}`{_often(order.times)}{terms(order)}."
        yield f"{start}{takes} {english.outcome(order)}"
    yield from _procedures(file)
    for way in file.victory:
        when = "any turn" if way.every_turn else "a round"
        yield f"The {way.side} win as {when} ends if {english.condition(way.if_)}."
    if file.borders:
        yield from (f"{listed(pair)} become neighbours." for pair in file.borders.join)
        yield from (f"{listed(pair)} cease to be neighbours." for pair in file.borders.cut)
    if file.setup:
        yield from _setup(file.setup)


def _procedures(file: RuleFile) -> Iterator[str]:
    def may(table: Conditional, kinds: Units, deed: str) -> str:
        place = f" in {regions(table.where)}" if table.where else ""
        return f"{english.whose(table.powers, kinds)} may {deed}{place}{terms(table)}"

    if dice := file.dice:
        for what, luck in (("a side's fire", dice.battle), ("AA fire", dice.flak)):
            yield from [f"{what} {_LUCK[luck]}."] if luck in _LUCK else []
        yield from ["A side fires value by value, with casualties after each."] * dice.columns
    for verb, mission in file.missions.items():
        deed = f"fly `{verb}`" + (f" against {units(mission.at)}" if mission.at else "")
        raid = "it is a raid" + f", divided by {mission.divided_by}" * (mission.divided_by != 1)
        does = sentence(english.effects(mission.then) if mission.then else raid)
        yield f"{may(mission, mission.units, deed)}. {'No AA fires. ' * (not mission.flak)}{does}."
    for table in file.interceptions:
        ours, theirs = (
            "; ".join(f"{units(Units((kind,)))} on {amount(need)}" for kind, need in each.items())
            for each in (table.hits_on, table.raiders_hit_on)
        )
        fire = f"They hit: {ours}" if ours else "They fire at their defence"
        reply = f"Raiders hit: {theirs}" if theirs else "Only escorts fire back"
        yield f"Defending {may(table, table.units, 'intercept')}. {fire}. {reply}."
    for verb, retreat in file.retreats.items():
        yield f"With `{verb}`, defending {may(retreat, retreat.units, english.havens(retreat))}."
    if help_ := file.reinforcements:
        yield f"{may(help_, help_.units, 'join a defence next door')}."


def _additions(file: RuleFile) -> Iterator[str]:
    if file.map:
        yield f"It is played on the map {file.map}."
    if file.turn_order:
        yield f"The powers play in the order {listed(file.turn_order)}."
    if file.neutral_fee is not None:
        yield f"Entering a neutral costs {file.neutral_fee}."
    for name, kind in file.units.items():
        skipped = ("domain", "letter", "plural", "aliases", "text")
        facts = (f"{_spaced(key)} {_plain(v)}" for key, v in kind.items() if key not in skipped)
        yield f"It adds the {kind.get('domain', '')} unit {name}: {'; '.join(facts)}."
    if file.advances:
        yield f"It adds the advances {listed(file.advances)}."
    for name, chart in file.charts.items():
        die = f"a die costs {chart.get('cost')} and succeeds on {chart.get('success')} or more"
        yield f"On the research chart {name} {die}, for {_plain(chart.get('advances'))}."
    for refit in file.refits:
        parts = [f"gain the trait {trait}" for trait in sorted(refit.add_traits)]
        parts += [f"lose the trait {trait}" for trait in sorted(refit.drop_traits)]
        parts += [f"take the room {_plain(refit.bulk)}"] * bool(refit.bulk)
        parts += [f"have room for {_plain(refit.holds)}"] * bool(refit.holds)
        yield f"Units of the kind {units(Units(refit.units))} {listed(parts)}."
    if file.events:
        yield f"It adds the cards {listed(event.title for event in file.events.values())}."


def _spaced(key: str) -> str:
    return key.replace("_", " ")


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return listed(f"{number} {name}" for name, number in value.items())
    return (
        listed(str(v).removesuffix("?") for v in value) if isinstance(value, list) else str(value)
    )


def _change(table: ChangeTable) -> str:
    parts = [
        form.format(NUMBERS.get(name, _spaced(name)), amount(value))
        for how, form in _HOWS.items()
        for name, value in getattr(table, how).items()
    ]
    parts += [f"hits fall only on {table.hits_only}"] * bool(table.hits_only)
    parts += [f"hits never fall on {listed(table.never_hits, 'or')}"] * bool(table.never_hits)
    parts += ["hits fall on aircraft first"] * table.aircraft_first
    if table.strikes_first is not None:
        parts.append("they strike first" if table.strikes_first else "they do not strike first")
    scope = [_NARROWING[key].format(getattr(table, key)) for key in given(table, *_NARROWING)]
    scope += [f"in {regions(table.where)}"] if table.where else []
    scope += [f"when they keep to {regions(table.along)}"] if table.along else []
    scope += [f"for as many as {amount(table.how_many)}"] if table.how_many else []
    kinds = table.units or (table.domain and Units((table.domain,)))
    whom = english.whose(table.powers, kinds) if kinds else powers(table.powers, "and")
    return f"For {whom}, {' '.join([listed(parts), *scope])}{terms(table)}."


def _income(table: IncomeTable) -> str:
    how = "for each that it holds of" if table.each else "if it holds"
    held = f" {how} {listed(table.holding)}" if table.holding else ""
    who = "each of " * (len(table.powers) > 1) + powers(table.powers, "and")
    return f"{who} collects {amount(table.amount)} more{held}{terms(table)}."


def _restriction(table: PermitTable, verb: str, known: dict[str, Action]) -> str:
    found = [
        known[each]
        for name in table.action
        for each in names.matches(name, dict.fromkeys(known, ()))
    ]
    what, where = (
        units(table.units or Units()),
        regions(table.where) if table.where else "any region",
    )
    acting = any("unit" in action.gives and "{units}" not in action.phrase for action in found)
    who = english.whose(table.powers, table.units) if acting else powers(table.powers, "and")
    deeds = listed((action.phrase.format(units=what, where=where) for action in found), "or")
    if (who, verb) == ("any power", "may not"):
        who, verb = "no power", "may"
    return f"{who} {verb} {deeds}{english.way(table)}{terms(table)}."


def _limit(table: LimitTable) -> str:
    what = f"{'the cost of ' * table.by_cost}{english.whose(table.powers, table.units)}"
    place = f", in {regions(table.where)}," if table.where else ""
    most = amount(table.most) if table.most else "none"
    return f"The limit on {what} {_LIMITS[table.action]}{place} is {most}{terms(table)}."


def _when(table: Timed) -> str:
    who, phases = powers(table.powers), f"in the {listed(table.phase, 'or')} phase"
    role = {Role.ATTACKER: "attacking", Role.DEFENDER: "defending", Role.BOTH: "on either side"}
    found = [
        MOMENTS[each]
        for name in table.on
        for each in names.matches(name, dict.fromkeys(MOMENTS, ()))
    ]
    parts = [
        m.phrase.format(f"for {who} {role[table.role]}" if has_sides(m) else who)
        + f", for {powers(table.powers, 'and') if table.powers else 'every power'}" * m.for_all
        for m in found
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
        "add_units": "{} has {} more",
        "cash": "{} has {} IPCs",
        "add_cash": "{} has {} more IPCs",
        "tech": "{} has {}",
    }
    parts = [
        form.format(name, listed(value) if isinstance(value, tuple) else value or "nothing")
        for key, form in forms.items()
        for name, value in getattr(table, key).items()
    ]
    yield f"At the start, {'; '.join(parts)}."
