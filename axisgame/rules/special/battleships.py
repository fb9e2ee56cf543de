from axisgame.engine.terms import ORDER
from axisgame.rules.rule import Rule
from axisgame.rules.special.repairs import REPAIR

rule = Rule.beside(__file__)
rule.on(ORDER)(REPAIR)
