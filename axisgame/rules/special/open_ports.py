from axisgame.rules.classic import naval_occupation as twin
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
rule.clauses += twin.rule.clauses
