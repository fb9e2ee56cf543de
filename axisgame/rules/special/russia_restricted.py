from axisgame.rules.classic import russia_restricted as twin
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
rule.clauses += twin.rule.clauses
