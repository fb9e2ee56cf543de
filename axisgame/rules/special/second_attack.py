from axisgame.engine.movement.follow_up import FOLLOW_UP, FollowUp
from axisgame.model.units import Domain
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)

rule.on(FOLLOW_UP)(
    FollowUp(
        leads=lambda kind: True,
        joins=lambda kind: kind.domain is Domain.AIR,
        joiners="only aircraft that have not flown",
        to_the_rear=False,
    )
)
