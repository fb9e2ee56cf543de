from collections import Counter

from axisgame.core.dice import Targets, Throw
from axisgame.engine.terms import SALVOS
from axisgame.model.state import State
from axisgame.rules.rule import Rule

rule = Rule.beside(__file__)

SIDES = 6


@rule.on(SALVOS)
def add_up(state: State, throws: list[Throw]) -> list[list[Throw]]:
    points: dict[Targets, Counter[str]] = {}
    for throw in throws:
        points.setdefault(throw.only, Counter())[throw.roller] += throw.count * min(
            throw.need, SIDES
        )
        if throw.wide:
            extra = throw.count * (min(throw.wide, SIDES) - throw.need)
            points.setdefault(throw.wide_only, Counter())[throw.roller] += max(0, extra)
    salvo = []
    for only, shares in points.items():
        sure, rest = divmod(shares.total(), SIDES)
        roller, _ = shares.most_common(1)[0]
        purpose = f"low luck {shares.total()}"
        salvo.append(Throw(roller, int(rest > 0), purpose, rest, only=only, sure=sure))
    return [salvo]
