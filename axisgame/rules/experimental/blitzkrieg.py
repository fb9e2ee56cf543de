from axisgame.engine.terms import Permit
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
TANKS = ("armor", "ss-panzer")

rule.on(Permit.SECOND_MOVE)(lambda state, attempt: attempt.unit.kind in TANKS)
