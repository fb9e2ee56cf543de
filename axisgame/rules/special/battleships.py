from axisgame.engine import hooks
from axisgame.rules.rule import Rule
from axisgame.rules.special.repairs import REPAIR

rule = Rule.beside(__file__)
rule.on(hooks.RULE_ORDER)(REPAIR)
