from axisgame.engine.movement.follow_up import FOLLOW_UP, FollowUp
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)
TANKS = ("armor", "ss-panzer")

rule.on(FOLLOW_UP)(
    FollowUp(
        leads=lambda kind: kind.name in TANKS,
        joins=lambda kind: True,
        joiners="any that have done nothing this turn",
        to_the_rear=True,
    )
)
