"""What of a game belongs to one rule, and the rules as they would be without it."""

from typing import Any

from attrs import evolve, frozen

from axisgame.core.hooks import Hook
from axisgame.engine import hooks
from axisgame.model import names
from axisgame.model.board import Board
from axisgame.model.ruleset import Change, RuleSet
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.effects import Effects
from axisgame.rules.rule import Rule
from axisgame.rules.rule_file import in_play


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
    without: RuleSet  # less its hooks and its traits


def parts_by_rule(board: Board, rules: RuleSet, ids: list[str]) -> list[RuleParts]:
    catalogue = Catalogue(rules.in_force.values())
    return [_rule_parts(catalogue[each], board, rules) for each in ids]


def _rule_parts(rule: Rule, board: Board, rules: RuleSet) -> RuleParts:
    def own(hook: Hook[Any]) -> list[Any]:
        return [hooked.call for hooked in rules.on(hook) if hooked.rule == rule.id]

    file, refitted = rule.file, {}
    for refit in file.refits:
        for written in in_play(refit.units, rules.kinds):
            kind = rules.kinds[names.one_of(written, rules.kinds, "unit")]
            traits = kind.traits - refit.add_traits | refit.drop_traits
            refitted[kind.name] = evolve(kind, traits=traits)
    others = {
        hook: [hooked for hooked in listed if hooked.rule != rule.id]
        for hook, listed in rules.hooks.items()
    }
    # An answer that goes with a trait may be given for another rule's units.
    answers = [answer for answer in own(hooks.ANSWER) if not answer.trait]
    verbs = [each.verb for each in (*own(hooks.RULE_ORDER), *answers)]
    missions = [mission.name for mission in own(hooks.MISSION)]
    effects = Effects(rule, rules.in_force[rule.id].settings, board, rules)
    return RuleParts(
        rule.id,
        opening=bool(rule.card.map or own(hooks.SET_UP)),
        orders=frozenset([*verbs, *missions, *file.events, *file.charts]),
        kinds=frozenset(file.units),
        refitted=frozenset(refitted),
        advances=frozenset(file.advances),
        changes=tuple(effects.changes(credit_advance=False)),
        neutral_fee=file.neutral_fee is not None,
        without=evolve(rules, kinds={**rules.kinds, **refitted}, hooks=others),
    )
