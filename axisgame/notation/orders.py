"""Orders: one line of text for everything that a player can do."""

import re
from collections.abc import Callable, Iterator

from attrs import frozen

from axisgame.core.agenda import Action
from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile, Reason, did_you_mean
from axisgame.core.side_game import SideOrder
from axisgame.engine import side_games
from axisgame.engine.answers import answers
from axisgame.engine.combat.missions import missions
from axisgame.engine.rule_orders import rule_orders
from axisgame.engine.turn import PHASES
from axisgame.model import actions, names, picks
from axisgame.model.names import Unreadable
from axisgame.model.numbers import in_digits
from axisgame.model.phrases import sentence
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import State
from axisgame.notation import meta_orders
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.compiling import compile_rules
from axisgame.rules.selection import Selection

LONGEST = 1000  # characters in an order

_ARROW = re.compile(r"[-–—=]*>|→")
_DICE = re.compile(r"(?i)(?<=[\d ])dic?e\b")


@frozen
class Advance(Action):
    """End phases until this one is reached."""

    phase: str


@frozen
class EndTurn(Action):
    pass


@frozen
class Undo(Action):
    phase: bool = False  # the whole of it, rather than one order


@frozen
class Redo(Action):
    pass


@frozen
class Rebuy(Action):
    """Replace this turn's purchase, and keep the orders given since."""

    picks: tuple[actions.Pick, ...]


# How each order is written, for help and for the message when one is not.
FORMS = {
    "research": "research 2",
    "buy": "buy 3 infantry, 1 armor",
    "rebuy": "rebuy 8 infantry, or rebuy nothing",
    "move": "move 2 infantry, 1 armor: A > B > C",
    "ferry": "ferry 2 infantry: A > B",
    "raid": "raid 1 bomber: A > B",
    "rocket": "rocket A > B",
    "fight": "fight B",
    "lose": "lose 1 armor",
    "place": "place 3 infantry: A",
    "advance": "advance noncombat-move",
    "end": "end phase, or end turn",
    "rules": "rules nuclear, -classic.low-luck",
    "undo": "undo, or undo phase",
    "redo": "redo",
    **meta_orders.FORMS,
}


def forms(state: State) -> dict[str, str]:
    """The forms of all orders, with those that the rules in force add."""
    flights = {name: f"{name}: A > B" for name in missions(state)}
    added = {verb: rule_order.form for verb, rule_order in rule_orders(state).items()}
    for host in side_games.hosts(state).values():
        added |= host.side_rules.forms
    added |= {"switch": "switch"} if state.board.minors else {}
    for chart in (chart for chart in state.rules.charts.values() if chart.named):
        added["research"] = f"{FORMS['research']} {chart.advances[0]}"
    return FORMS | flights | FORMS | added


def lines(script: str) -> Iterator[str]:
    """The orders of a script, without comments and blank lines."""
    for line in script.splitlines():
        if order := " ".join(printable(line.partition("#")[0]).split()):
            yield order


def phase_named(text: str) -> str:
    aliases = {name: (phase.title,) for name, phase in PHASES.items()}
    return names.find(text, aliases, "phase")


def verb_and_rest(text: str) -> tuple[str, str]:
    if len(text) > LONGEST:
        raise Unreadable(f"An order is at most {LONGEST} characters long.")
    verb, _, rest = names.unpunctuated(text).partition(" ")
    return verb.casefold(), rest


def read_order(state: State, text: str) -> Action:
    (verb, rest), board = verb_and_rest(text), state.board
    if host := side_games.host_of_verb(state, verb):
        return host.side_rules.read_order(host.position(state), verb, rest)

    def units(listing: str) -> tuple[actions.Pick, ...]:
        return picks.read_picks(board, state.rules, listing)

    def route(listing: str) -> tuple[str, ...]:
        return tuple(names.region(board, name) for name in _ARROW.split(listing))

    if added := _added_order(state, f"{verb} {rest}".strip(), units, route):
        return added
    if aside := meta_orders.read(state, verb, rest):
        return aside
    head, colon, tail = rest.partition(":")
    match verb, rest.casefold():
        case (("undo" | "redo"), ""):
            return Undo() if verb == "undo" else Redo()
        case "undo", "phase":
            return Undo(phase=True)
        case "end", "turn":
            return EndTurn()
        case "end", "phase":
            return actions.EndPhase()
        case "advance", _ if rest:
            return Advance(phase_named(re.sub(r"(?i)^to ", "", rest)))
        case "research", _ if rest:
            return _research(state.rules, rest)
        case "buy", _ if rest:
            return actions.Buy(units(rest))
        case "rebuy", wanted if rest:
            return Rebuy(() if wanted == "nothing" else units(rest))
        case "lose", _ if rest:
            return actions.Lose(units(rest))
        case "place", _ if colon:
            return actions.Place(units(head), names.region(board, tail))
        case "fight", _ if rest:
            return actions.Fight(names.region(board, rest))
        case "rocket", _ if len(_ARROW.findall(rest)) == 1:
            return actions.Rocket(*route(rest))
        case (("move" | "ferry"), _) if _ARROW.search(tail):
            return actions.Move(units(head), route(tail), ferry=verb == "ferry")
        case (("rules" | "rule"), _) if rest:
            return change_of_rules(state, rest)
        case _ if answer := answers(state).get(verb):
            if answer.names:
                return actions.Choose(verb, name=_name(rest))
            is_place = names.matches(rest, dict.fromkeys(board.regions, ()))
            if colon or (in_digits(rest)[:1].isdigit() and not is_place):
                return actions.Choose(verb, tail.strip() and names.region(board, tail), units(head))
            return actions.Choose(verb, rest and names.region(board, re.sub(r"(?i)^to ", "", rest)))
        case "switch", "" if board.minors:
            return actions.Switch()
    for host in side_games.hosts(state).values():
        if verb in host.side_rules.forms:
            raise Unreadable(f"There is no {host.side_rules.title.lower()} under way.")
    known = forms(state)
    if examples := [form for start, form in known.items() if start.split()[0] == verb]:
        raise Unreadable(f"Write it like this: {', or '.join(examples)}")
    unknown = f'There is no order "{verb[:40]}" under these rules.'
    unknown += (guess := did_you_mean(verb, [*known, *answers(state)]))
    verbs = "" if guess else f" Orders begin with {', '.join(known)}."
    raise Unreadable(Reason(unknown + verbs, brief=unknown))


def _research(rules: RuleSet, text: str) -> actions.Research:
    """A number of dice, and then a chart, an advance that can be named, or both."""
    number, _, rest = _DICE.sub("", in_digits(text)).partition(" ")
    dice, rest = picks.count(number, least=int(not rules.has_researchers)), rest.strip()
    aims = {
        advance: (rules.advances[advance].title,)
        for chart in rules.charts.values()
        for advance in chart.advances
        if chart.named and advance
    }
    first, _, second = rest.partition(" ")
    if aims and second and first in rules.charts:
        return actions.Research(dice, first, names.find(second, aims, "advance"))
    if not (rest and rules.charts):
        return actions.Research(dice)
    what = "advance" if aims else "research chart"
    name = names.find(rest, aims | dict.fromkeys(rules.charts, ()), what)
    return (
        actions.Research(dice, name) if name in rules.charts else actions.Research(dice, "", name)
    )


def _name(text: str) -> str:
    """What an answer names, which may be a number of dice."""
    number = _DICE.sub("", in_digits(text)).strip()
    return number if number.isdecimal() else text


def _added_order(
    state: State,
    text: str,
    units: Callable[[str], tuple[actions.Pick, ...]],
    route: Callable[[str], tuple[str, ...]],
) -> Action | None:
    """A mission or a rule's order, whose verb may be several words."""
    head, _, tail = text.partition(":")
    flights = {verb: m for m in missions(state).values() for verb in (m.name, *m.aliases)}
    known = [*flights, *rule_orders(state)]
    verbs = [verb for verb in known if f"{head.casefold().strip()} ".startswith(f"{verb} ")]
    if not verbs:
        return None
    verb = max(verbs, key=len)
    head = head[len(verb) :].strip()
    places = len(_ARROW.split(tail)) if tail.strip() else 0
    if mission := flights.get(verb):
        if places > 1 and (head or mission.crew(state)):
            return actions.Move(units(head) if head else (), route(tail), mission.name)
        return None
    rule_order = rule_orders(state)[verb]
    if rule_order.regions == 1 and not (tail or rule_order.counts or rule_order.picks):
        head, tail, places = "", head, int(bool(head))
    if places != rule_order.regions or bool(head) != (rule_order.counts or rule_order.picks):
        return None
    count = picks.count(head) if rule_order.counts else 0
    if rule_order.names:
        return actions.RuleAction(
            verb, count=count, name=names.find(tail, rule_order.names(state), rule_order.named)
        )
    return actions.RuleAction(
        verb, route(tail) if places else (), count, units(head) if rule_order.picks else ()
    )


def change_of_rules(state: State, text: str) -> actions.ChangeRules:
    """Such as "nuclear, -classic.low-luck, classic.bid.germany=12"."""
    items = [item.strip() for item in text.split(",") if item.strip()]
    now = state.rules.in_force.values()
    try:
        wanted = Selection.of(now).changed(
            [item.removeprefix("+") for item in items if "=" not in item],
            [item for item in items if "=" in item],
        )
        rules = compile_rules(state.board, wanted, Catalogue(now))
    except BadFile as error:
        raise Unreadable(sentence(str(error))) from None
    return actions.ChangeRules(rules, ", ".join(items))


def write_change(old: RuleSet, new: RuleSet) -> str:
    """What follows `rules` in the order that turns one set of rules into another."""
    before, after = (Selection.of(rules.in_force.values()).inherited for rules in (old, new))
    defaults = {
        f"{c.id}.{n}": p.default for c in new.house_rules.values() for n, p in c.parameters.items()
    }
    before = defaults | dict(before)
    items = [f"-{rule}" for rule in old.house_rules if rule not in new.house_rules]
    items += [rule for rule in new.house_rules if rule not in old.house_rules]
    items += [f"{key}={str(v).lower()}" for key, v in after.items() if before.get(key) != v]
    return ", ".join(items)


def write_order(order: Action) -> str:
    match order:
        case actions.Research(dice, chart, advance):
            return " ".join(filter(None, (f"research {dice}", chart, advance)))
        case actions.Buy(units):
            return f"buy {picks.write_picks(units)}"
        case Rebuy(units):
            return f"rebuy {picks.write_picks(units) or 'nothing'}"
        case actions.Move(units, route):
            return f"{order.verb} {picks.write_picks(units)}".strip() + f": {' > '.join(route)}"
        case actions.Rocket(origin, target):
            return f"rocket {origin} > {target}"
        case actions.Fight(region):
            return f"fight {region}"
        case actions.Lose(units):
            return f"lose {picks.write_picks(units)}"
        case actions.Choose(verb, region, units, name):
            listing = picks.write_picks(units) + (":" if units and region else "")
            return " ".join(filter(None, (verb, listing, region, name)))
        case actions.Place(units, region):
            return f"place {picks.write_picks(units)}: {region}"
        case actions.RuleAction(verb, route, count, units, name):
            head = " ".join(filter(None, (verb, str(count or ""), picks.write_picks(units))))
            return f"{head}: {name or ' > '.join(route)}" if route or name else head
        case SideOrder():
            return str(order)
        case actions.ChangeRules():
            return f"rules {order.text}"
        case actions.EndPhase():
            return "end phase"
        case actions.Switch():
            return "switch"
        case Advance(phase):
            return f"advance {phase}"
        case EndTurn():
            return "end turn"
    if text := meta_orders.write(order):
        return text
    raise TypeError(f"{order!r} is not kept in a game's record")
