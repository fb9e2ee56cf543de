"""Turning a choice of rules into the rule set that the engine consults."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from axisgame.core.reading import under
from axisgame.core.refusal import BadFile, Reason, Refusal
from axisgame.core.terms import Clause, Term
from axisgame.engine.combat.aim import AIM
from axisgame.model import names, phrases
from axisgame.model.board import Board
from axisgame.model.cards import OF_EDITION, EventCard, InForce
from axisgame.model.ruleset import Advance, Change, Chart, RuleSet, Unplaced
from axisgame.model.units import Domain, Stat, Trait, UnitKind
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.edition import edition
from axisgame.rules.language import english
from axisgame.rules.language.compiled import compile_file
from axisgame.rules.language.context import Context
from axisgame.rules.language.file import WORD, RuleFile, in_play, read_added
from axisgame.rules.language.setup import redrawn, reordered
from axisgame.rules.rule import Rule
from axisgame.rules.selection import Selection, resolve, with_needs
from axisgame.rules.traits import (
    blocks_nothing,
    fires_once,
    irregular,
    own_aircraft_only,
    parachutes,
    takes_hits,
    takes_new_aircraft,
)

MOST_ADDED = 500  # units, advances or charts in one rule
KEPT_RULE_SETS = 16  # for each board
_TRAITS = (
    blocks_nothing,
    fires_once,
    irregular,
    own_aircraft_only,
    parachutes,
    takes_hits,
    takes_new_aircraft,
)


def compile_rules(board: Board, selection: Selection, catalogue: Catalogue) -> RuleSet:
    board, in_force = board.printed or board, resolve(selection, catalogue)
    rules = [catalogue[chosen.id] for chosen in in_force]
    built = board.derived(_recent_rule_sets)
    for choice, made_of, rule_set in built:
        if (choice, made_of) == (in_force, rules):
            return rule_set
    try:
        rule_set = _build(board, in_force, rules)
    except BadFile as error:
        if error.reason.misfit:
            _refuse_misfits(board, rules, catalogue)
        raise
    built.appendleft((in_force, rules, rule_set))
    return rule_set


def misfit(rule: Rule, board: Board, catalogue: Catalogue) -> str:
    """Why a rule, or one that it needs, does not suit a map; nothing, if they all do."""
    for each in _with_needs(rule, catalogue)[::-1]:
        if why := _own_misfit(each, board.printed or board, catalogue):
            return why if each is rule else f"It needs {each.card.title}, which does not fit. {why}"
    return ""


def _with_needs(rule: Rule, catalogue: Catalogue) -> list[Rule]:
    """Each comes before all that it needs."""
    needs = {each: len(with_needs([each], catalogue)) for each in with_needs([rule.id], catalogue)}
    return [catalogue[each] for each in sorted(needs, key=lambda each: (-needs[each], each))]


def _own_misfit(rule: Rule, board: Board, catalogue: Catalogue) -> str:
    """Only compiling a rule finds all that it names, so the answer is kept with the board."""
    known, key = board.derived(_known_misfits), tuple(_with_needs(rule, catalogue))
    if key not in known:
        try:
            in_force = resolve(Selection((rule.id,)), catalogue)
            _build(board, in_force, [catalogue[each.id] for each in in_force], only=rule)
            known[key] = ""
        except BadFile as error:
            known[key] = error.reason.misfit
    return known[key]


def _known_misfits(board: Board) -> dict[tuple[Rule, ...], str]:
    return {}


def _refuse_misfits(board: Board, rules: Sequence[Rule], catalogue: Catalogue) -> None:
    """Name all at once, but not those that only need one, since they go when it does.

    A player's own file is left to the message that gives its line: the name may be misspelt.
    """
    unfit = {r: why for r in rules if (why := misfit(r, board, catalogue))}
    roots = [
        rule
        for rule in unfit
        if unfit.keys().isdisjoint(set(_with_needs(rule, catalogue)) - {rule})
        and not (rule.source and not _for_other_editions(rule, board))
    ]
    if roots:
        named = {f"{rule.card.title} ({rule.id})": unfit[rule] for rule in roots}
        who, why = next(iter(named.items()))
        if roots[1:]:
            who, why = "Some rules", " ".join(f"{name}: {why}" for name, why in named.items())
        cause = f"{who} cannot be played on {board.title}. {why}"
        dropped = ",".join(f"-{rule.id}" for rule in roots)
        advice = f" To play the rest, add {dropped} to the rules." * (len(rules) > len(unfit))
        raise BadFile(Reason(cause + advice, brief=cause)) from None


def _for_other_editions(rule: Rule, board: Board) -> str:
    if not rule.file.editions or board.edition in rule.file.editions:
        return ""
    fits = phrases.listed(edition(name).base.card.title for name in rule.file.editions)
    return f"It is a rule for {fits}. {phrases.flowed(rule.file.why_not)}".strip()


def _recent_rule_sets(board: Board) -> deque[tuple[list[InForce], list[Rule], RuleSet]]:
    """Equal choices share one rule set, and with it all that it has worked out."""
    return deque(maxlen=KEPT_RULE_SETS)


def map_for(selection: Selection, catalogue: Catalogue) -> str:
    """The map that these rules bring with them, if they bring one."""
    cards = (catalogue[chosen.id].card for chosen in resolve(selection, catalogue))
    return next((card.map for card in cards if card.map), "")


def own_fault(rule: Rule, board: Board, catalogue: Catalogue) -> str | None:
    """What keeps a player's own rule from being played on this board, if it is meant for it."""
    try:
        if rule.source and not _for_other_editions(rule, board):
            compile_rules(board, Selection((rule.id,)), catalogue)
    except BadFile as error:
        return str(error)
    return None


def _build(
    board: Board, in_force: Sequence[InForce], rules: Sequence[Rule], only: Rule | None = None
) -> RuleSet:
    """To try `only` one rule, the tables of the others are left uncompiled."""
    chosen = {each.id: each for each in in_force}
    played = edition(board.edition)
    for rule in rules:
        if why := _for_other_editions(rule, board):
            raise BadFile(Reason(f"{rule.id}: {why}", misfit=why))
    replaced = {each for rule in rules for each in rule.card.overrides}
    base, rules = played.base, [*(p for p in played.parts if p.id not in replaced), *rules]
    own = [rule.file for rule in rules if rule.id in chosen]
    if only and not any(f.units or f.advances or f.charts or f.refits for f in own):
        bare = board.derived(_edition_tables)
    else:
        bare = _tables(board, [base, *rules])
    files = [rule.file for rule in (base, *rules) if rule.file.units or rule.file.advances]
    events: dict[str, EventCard] = {}
    steady_round = 1
    changes, clauses, reads_board = list[Change](), dict[Term[Any], list[Clause[Any]]](), False
    for rule in rules:
        with rule.naming():
            board = redrawn(board, rule.file.borders) if rule.file.borders else board
            board = reordered(board, rule.file.turn_order) if rule.file.turn_order else board
    for rule in (only,) if only else (base, *rules):
        settings = chosen.get(rule.id, InForce(rule.id)).settings
        with rule.naming(), english.spelling(english.spellings(rule.file, files)):
            if rule.card.map not in ("", board.name):
                raise BadFile(
                    f"{rule.id} has its own board, so it is chosen when a game begins. "
                    f"Leave it out with -{rule.id}.",
                    key="map",
                )
            context = Context(
                rule.card, _in_effect(rule, rules), settings, board, bare, rule.naming
            )
            compiled = compile_file(context, credit_advance=rule is base)
            changes += compiled.changes
            events |= compiled.events
            reads_board |= compiled.reads_board
            steady_round = max(steady_round, compiled.steady_round)
            for term, call in (*compiled.clauses, *rule.clauses):
                if not (term.exclusive and any(rule.id in r.card.overrides for r in rules)):
                    clauses.setdefault(term, []).append(Clause(rule.id, call))
    for module in _TRAITS:
        for term, clause in module.behaviour.clauses(bare):
            clauses.setdefault(term, []).append(clause)
    clauses.get(AIM, []).sort(key=lambda clause: getattr(clause.call, "rank", 1))
    cards = {rule.id: rule.card for rule in rules}
    return evolve(
        bare,
        changes=tuple(changes),
        in_force=chosen,
        cards=cards,
        events=events,
        clauses=clauses,
        board=board,
        reads_board=reads_board,
        steady_round=steady_round,
    )


def _edition_tables(board: Board) -> RuleSet:
    played = edition(board.edition)
    return _tables(board, [played.base, *played.parts])


def _in_effect(rule: Rule, rules: Sequence[Rule]) -> RuleFile:
    """An edition's order gives way to a house rule's, and a house rule's damage to an edition's."""
    file = rule.file
    if rule.id.startswith(OF_EDITION):
        taken = {v for r in rules if not r.id.startswith(OF_EDITION) for v in r.file.orders}
        return evolve(file, orders={v: t for v, t in file.orders.items() if v not in taken})
    if any(r.file.damage for r in rules if r.id.startswith(OF_EDITION)):
        return evolve(file, damage=None)
    return file


def _entries(
    rule: Rule, base: Rule, what: str, known: dict[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    if len(tables := getattr(rule.file, what)) > MOST_ADDED:
        raise BadFile.at(what, f"a rule adds at most {MOST_ADDED}.")
    for name, table in tables.items():
        # Two rules may bring the same advance, and a chart may take the place of Classic's.
        twin = name in known and what != "units" and name not in base.file.advances
        if name in known and not twin:
            had = f"This game already has its own {name}."
            told = Reason("the game has one already. [[changes]] alters a unit.", misfit=had)
            raise BadFile.at(f"{what}.{name}", told)
        if not re.fullmatch(WORD, name):
            raise BadFile.at(f"{what}.{name}", "a name is small letters, digits and hyphens.")
        yield name, {**table, "name": name}


def _tables(board: Board, rules: Sequence[Rule]) -> RuleSet:
    """The units, advances and charts of all the rules, of which the first is the edition's."""
    kinds: dict[str, UnitKind] = {}
    advances: dict[str, Advance] = {}
    charts: dict[str, Chart] = {}
    for rule in rules:
        with rule.naming():
            for name, table in _entries(rule, rules[0], "advances", advances):
                advances[name] = read_added("advances", name, table)
    for rule in rules:
        with rule.naming():
            for name, table in _entries(rule, rules[0], "charts", charts):
                charts[name] = _chart(read_added("charts", name, table), advances)
            for name, table in _entries(rule, rules[0], "units", kinds):
                added_by = "" if rule is rules[0] else rule.id
                kind = read_added("units", name, {"letter": name[0].upper(), **table})
                kinds[name] = evolve(_checked(kind, advances), rule=added_by)
    for cargo in list(kinds.values()):
        # A carrier may belong to a rule that is not in force.
        for name in kinds.keys() & cargo.carried_by:
            kinds[name] = evolve(kinds[name], holds={**kinds[name].holds, cargo.name: 1})
            kinds[cargo.name] = evolve(cargo, bulk={**cargo.bulk, cargo.name: 1})
    fee = max(0, [r.file.neutral_fee for r in rules if r.file.neutral_fee is not None][-1])
    credits = _refit(rules, kinds, advances)
    for kind in [kind for kind in kinds.values() if Trait.IRREGULAR in kind.traits]:
        kinds[kind.name] = evolve(kind, traits=kind.traits | {Trait.BUILT_ON_SITE})
    unplaced = next((r.file.unplaced for r in reversed(rules) if r.file.unplaced), Unplaced.LOST)
    return RuleSet(board, kinds, advances, charts, (), fee, credits=credits, unplaced=unplaced)


def _refit(
    rules: Sequence[Rule], kinds: dict[str, UnitKind], advances: dict[str, Advance]
) -> dict[tuple[str, Trait], str]:
    """Alter the kinds. Returns the rule behind each trait that is added."""
    credits: dict[tuple[str, Trait], str] = {}
    for rule in rules:
        for number, table in enumerate(rule.file.refits, start=1):
            with rule.naming(), under(f"refits[{number}].units"):
                for name in (names.one_of(n, kinds, "unit") for n in in_play(table.units, kinds)):
                    traits = kinds[name].traits - table.drop_traits | table.add_traits
                    kind = evolve(
                        kinds[name],
                        traits=traits,
                        bulk={**kinds[name].bulk, **table.bulk},
                        holds={**kinds[name].holds, **table.holds},
                    )
                    kinds[name] = _checked(kind, advances)
                    credits |= {(name, trait): rule.id for trait in table.add_traits}
    return credits


def _chart(chart: Chart, advances: dict[str, Advance]) -> Chart:
    with under(f"charts.{chart.name}"):
        if chart.cost < 1 or not 1 <= chart.success <= 6 or not chart.advances:
            raise Refusal("a chart has a cost of 1 or more, a success from 1 to 6, and advances.")
        if chart.dice and (
            min(chart.dice) < 1 or len(chart.advances) != 6 * max(chart.dice) - min(chart.dice) + 1
        ):
            raise Refusal("a chart with dice lists one advance for each total, from the lowest.")
        if chart.named and (len(chart.advances) > 6 or chart.in_order or chart.researchers):
            raise Refusal("a named chart has at most six advances, and no in_order or researchers.")
        slots = (in_play([name], advances) for name in chart.advances)
        found = (names.one_of(slot[0], advances, "advance") if slot else "" for slot in slots)
        return evolve(chart, advances=tuple(found))


def _checked(kind: UnitKind, advances: dict[str, Advance]) -> UnitKind:
    key = f"units.{kind.name}"
    for stat in Stat:
        if not stat.least <= getattr(kind, stat) <= stat.most:
            raise BadFile(
                f"{key}.{stat} must be from {stat.least} to {stat.most}.", key=f"{key}.{stat}"
            )
    if not (len(kind.letter) in (1, 2) and kind.letter.isascii() and kind.letter.isalpha()):
        raise BadFile(f"{key}.letter must be one or two letters from A to Z.", key=f"{key}.letter")
    if min([*kind.bulk.values(), *kind.holds.values()], default=1) < 1:
        raise BadFile.at(key, "the room in bulk and holds is 1 or more.")
    misplaced = [
        str(t) for t, domain in _SUITS.items() if t in kind.traits and kind.domain != domain
    ]
    misplaced += ["bulk"] * bool((kind.bulk or kind.carried_by) and kind.domain != Domain.LAND)
    misplaced += ["holds"] * bool(kind.holds and kind.domain == Domain.LAND)
    misplaced += ["deck"] * bool(kind.deck and kind.domain != Domain.SEA)
    misplaced += ["lift"] * bool(kind.lift and kind.domain != Domain.AIR)
    if misplaced:
        raise BadFile.at(key, f"{misplaced[0]} is not for {kind.domain} units.")
    if Trait.PRODUCES in kind.traits and (kind.move or Trait.INSTALLATION not in kind.traits):
        raise BadFile.at(key, "a unit that produces is an installation, and does not move.")
    if Trait.IRREGULAR in kind.traits and (
        kind.move or kind.bulk or Trait.INSTALLATION in kind.traits
    ):
        raise BadFile.at(key, "an irregular fights, and neither moves nor is carried.")
    if Trait.ONE_PER_TERRITORY in kind.traits and Trait.INSTALLATION not in kind.traits:
        # A fighting unit could retreat into a territory that has one.
        raise BadFile.at(key, "one-per-territory goes only with installation.")
    if Trait.TAKES_HITS in kind.traits and (
        Trait.INSTALLATION not in kind.traits or Trait.PRODUCES in kind.traits
    ):
        raise BadFile.at(key, "takes-hits is for an installation that does not produce.")
    with under(f"{key}.advance"):
        return evolve(
            kind, advance=kind.advance and names.one_of(kind.advance, advances, "advance")
        )


_SUITS = {
    Trait.BLITZES: Domain.LAND,
    Trait.INSTALLATION: Domain.LAND,
    Trait.ONE_PER_TERRITORY: Domain.LAND,
    Trait.PRODUCES: Domain.LAND,
    Trait.RAIDS: Domain.AIR,
    Trait.LANDS_ON_CARRIERS: Domain.AIR,
    Trait.WITHDRAWS: Domain.SEA,
    Trait.IRREGULAR: Domain.LAND,
    Trait.PARACHUTES: Domain.LAND,
    Trait.RIDES: Domain.LAND,
    Trait.RAIDS_LIGHTLY: Domain.AIR,
    Trait.SUBMERGES: Domain.SEA,
    Trait.SUBMERGES_EARLY: Domain.SEA,
    Trait.HIDES: Domain.SEA,
    Trait.BLOCKS_NOTHING: Domain.SEA,
    Trait.DEFENCELESS: Domain.SEA,
    Trait.SHELTERS_GUESTS: Domain.SEA,
    Trait.BOMBARDS_FIRST: Domain.SEA,
    Trait.ONE_SHORE: Domain.SEA,
    Trait.BOMBARDS_AT_WILL: Domain.SEA,
}
