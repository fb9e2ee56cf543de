"""`[damage]`: raids that damage a complex."""

from axisgame.core.refusal import Refusal
from axisgame.engine.counters import COUNTER, RuleCounter
from axisgame.engine.damage import Damage
from axisgame.engine.terms import FIGURES, ORDER, STRIKE, Adjust
from axisgame.rules.language.context import Clauses, Context
from axisgame.rules.language.file import DamageTable
from axisgame.rules.language.queries import Queries
from axisgame.rules.language.scope import Scope


def damage(context: Context, table: DamageTable) -> Clauses:
    with context.at(gives=["here"]):
        most = Queries(context).amount("most", table.most)
    if (price := context.number("repair", table.repair)) < 1:
        raise Refusal("repair costs 1 or more.")
    points = RuleCounter(context.card.id, "damage", "dmg {}", loss=1.1 * price)
    rule = Damage(points, lambda state, power, region: most(Scope(state, power, region)), price)
    yield from ((COUNTER, points), (FIGURES, points.figures), (STRIKE, rule))
    yield from ((Adjust.OUTPUT, rule.lessened), (ORDER, rule.order()))
