"""Checking a player's rule: what cannot be played, and what can but looks like a slip."""

from collections.abc import Iterator

from axisgame.model import phrases
from axisgame.model.ruleset import RuleSet
from axisgame.model.units import Stat
from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.rule import Rule
from axisgame.storage import opening
from axisgame.storage.demos import Demo

_FACES = 6
_ROLLED = (Stat.ATTACK, Stat.DEFENCE, Stat.BOMBARD, Stat.FLAK)


def doubts(rule: Rule, catalogue: Catalogue) -> list[str]:
    """Raises BadFile if the rule or its demo cannot be set out."""
    # Only setting out a game finds a misspelt name, or units that do not fit.
    rules = opening.start(Scenario(rules=(rule.id,)), catalogue=catalogue).state.rules
    if not rule.source:
        return []
    found = [*_about_units(rule, rules), *_about_changes(rule, rules)]
    if rule.file.demo:
        steps = enumerate(Demo.of(rule, catalogue).with_rule().finish().played, start=1)
        found += [f"demo.steps[{n}] is refused: {s.refusal}" for n, s in steps if s.refusal]
    return found


def _about_number(key: str, stat: Stat, value: int) -> Iterator[str]:
    if not stat.least <= value <= stat.most:
        yield f"{key} is {value}, which is played as {max(stat.least, min(stat.most, value))}."
    elif stat in _ROLLED and value > _FACES:
        yield f"{key} is {value}, and {_FACES} already hits with every die."


def _about_units(rule: Rule, rules: RuleSet) -> Iterator[str]:
    kinds = rules.kinds.values()
    holds = sorted({hold for kind in kinds for hold in kind.holds})
    for kind in (kind for kind in kinds if kind.rule == rule.id):
        key = f"units.{kind.name}"
        if twin := next((k for k in kinds if k.letter == kind.letter and k is not kind), None):
            yield f'{key}.letter is "{kind.letter}", which on the map is also the {twin.name}.'
        for hold in sorted(kind.bulk.keys() - holds):
            yield f'{key}.bulk: nothing has a hold for "{hold}", only for {phrases.listed(holds)}.'
        for stat in _ROLLED:
            yield from _about_number(f"{key}.{stat}", stat, getattr(kind, stat))


def _about_changes(rule: Rule, rules: RuleSet) -> Iterator[str]:
    for change in rules.changes:
        if change.cause == rule.card.title and change.set is not None:
            yield from _about_number(f"changes: set.{change.stat}", change.stat, change.set)
