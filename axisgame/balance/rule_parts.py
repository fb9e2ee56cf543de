"""What of a game belongs to one rule, and the rules as they would be without it."""

from typing import Any

from attrs import evolve, frozen

from axisgame.core.terms import Clause, Term, Touches
from axisgame.engine.combat.missions import Mission
from axisgame.engine.terms import ORDER, SET_UP
from axisgame.model import names
from axisgame.model.board import Board
from axisgame.model.ruleset import Change, RuleSet
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.compiling import compile_rules
from axisgame.rules.language.file import in_play
from axisgame.rules.rule import Rule
from axisgame.rules.selection import Selection


@frozen
class RuleParts:
    rule: str
    opening: bool  # it has a set-up or a map
    orders: frozenset[str]  # verbs, missions, cards and charts
    kinds: frozenset[str]  # that it adds
    refitted: frozenset[str]
    advances: frozenset[str]
    changes: tuple[Change, ...]
    neutral_fee: bool
    lifts_a_ban: bool  # by overriding a part of the edition
    without: RuleSet  # less its clauses, changes and traits, and with the bans that it lifts


def parts_by_rule(board: Board, rules: RuleSet, ids: list[str]) -> list[RuleParts]:
    catalogue = Catalogue(rules.in_force.values())
    return [_rule_parts(catalogue[each], board, rules) for each in ids]


def _verb(order: Any) -> str:
    return str(order.name if isinstance(order, Mission) else order.verb)


def _lifted_bans(rule: Rule, board: Board) -> list[tuple[Term[Any], Clause[Any]]]:
    if not rule.card.overrides:
        return []
    plain = compile_rules(board, Selection(), Catalogue())
    return [
        (term, clause)
        for term, listed in plain.clauses.items()
        for clause in listed
        if term.touches is Touches.CHOICES and clause.rule in rule.card.overrides
    ]


def _rule_parts(rule: Rule, board: Board, rules: RuleSet) -> RuleParts:
    def own(term: Term[Any]) -> list[Any]:
        return [clause.call for clause in rules.on(term) if clause.rule == rule.id]

    file, refitted = rule.file, {}
    for refit in file.refits:
        for written in in_play(refit.units, rules.kinds):
            kind = rules.kinds[names.one_of(written, rules.kinds, "unit")]
            traits = kind.traits - refit.add_traits | refit.drop_traits
            refitted[kind.name] = evolve(kind, traits=traits)
    others = {
        term: [clause for clause in listed if clause.rule != rule.id]
        for term, listed in rules.clauses.items()
    }
    bans = _lifted_bans(rule, board)
    for term, clause in bans:
        others.setdefault(term, []).append(clause)
    # An answer that two rules share may be given for the other's units.
    shared = {_verb(clause.call) for clause in others.get(ORDER, ())}
    verbs = set(map(_verb, own(ORDER))) - shared
    others_changes = tuple(change for change in rules.changes if change.rule != rule.id)
    return RuleParts(
        rule.id,
        opening=bool(rule.card.map or file.borders or file.turn_order or own(SET_UP)),
        orders=frozenset([*verbs, *file.events, *file.charts]),
        kinds=frozenset(file.units),
        refitted=frozenset(refitted),
        advances=frozenset(file.advances),
        changes=tuple(change for change in rules.changes if change.rule == rule.id),
        neutral_fee=file.neutral_fee is not None,
        lifts_a_ban=bool(bans),
        without=evolve(
            rules, kinds={**rules.kinds, **refitted}, clauses=others, changes=others_changes
        ),
    )
