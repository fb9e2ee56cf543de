"""`[dice]`: how a side's dice become hits."""

from collections import Counter
from functools import partial

from axisgame.core.dice import Targets, Throw
from axisgame.engine.terms import FLAK_SALVO, SALVOS
from axisgame.model.ruleset import NEVER_STEADY
from axisgame.model.state import State
from axisgame.rules.language.context import Clauses
from axisgame.rules.language.file import DiceTable, Luck

SIDES = 6


def _added_up(luck: Luck, state: State, throws: list[Throw]) -> list[Throw]:
    """One throw for each sort of target, by the power with the greatest share in it."""
    if luck is Luck.ROLLED:
        return throws
    points: dict[Targets, Counter[str]] = {}
    for throw in throws:
        need = min(throw.need, SIDES)
        points.setdefault(throw.only, Counter())[throw.roller] += throw.count * need
        if throw.wide:
            extra = throw.count * (min(throw.wide, SIDES) - throw.need)
            points.setdefault(throw.wide_only, Counter())[throw.roller] += max(0, extra)
    rounds = max(1, state.battle.round if state.battle else 0)
    salvo = []
    for only, shares in points.items():
        sure, rest = divmod(shares.total(), SIDES)
        if luck is Luck.AVERAGE:
            # Rounded alike in every round, two weak forces would miss each other for ever.
            before, now = ((rest * n + SIDES // 2) // SIDES for n in (rounds - 1, rounds))
            sure, rest = sure + now - before, 0
        roller, purpose = shares.most_common(1)[0][0], f"{luck} {shares.total()}"
        salvo.append(Throw(roller, int(rest > 0), purpose, rest, only=only, sure=sure))
    return salvo


def _salvos(table: DiceTable, state: State, throws: list[Throw]) -> list[list[Throw]]:
    values = sorted({throw.need for throw in throws})
    parts = [[t for t in throws if t.need == v] for v in values] if table.columns else [throws]
    return [_added_up(table.battle, state, part) for part in parts]


def steady_round(table: DiceTable) -> int:
    return NEVER_STEADY if table.battle is Luck.AVERAGE else 1


def dice(table: DiceTable) -> Clauses:
    if table.columns or table.battle is not Luck.ROLLED:
        yield SALVOS, partial(_salvos, table)
    if table.flak is not Luck.ROLLED:
        yield FLAK_SALVO, partial(_added_up, table.flak)
