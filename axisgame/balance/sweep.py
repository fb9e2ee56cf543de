"""Choosing a parameter to sweep, and the values at which to play."""

import re

from attrs import evolve

from axisgame.balance.plan import Plan, Sweep, Variant
from axisgame.core.refusal import BadFile, did_you_mean
from axisgame.model.cards import Parameter
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.selection import Selection

BID = "classic.bid"
_USUAL_BID, _MOST_BID = f"{BID}.germany", 24
_VALUES = 5


def parameters(variant: Variant, catalogue: Catalogue) -> dict[str, tuple[str, Parameter]]:
    """What can be swept, by key, with its name: the rules' numbers, and then each power's bid."""
    board, rules = variant.compiled()
    found = {
        f"{card.id}.{name}": (f"{name} in {card.title}", parameter)
        for card in rules.cards.values()
        for name, parameter in card.parameters.items()
        if card.id != BID and not isinstance(parameter.default, bool)
    }
    bids = catalogue[BID].card.parameters
    return found | {
        f"{BID}.{name}": (f"the bid for {power}", bids[name])
        for power in board.powers
        if (name := power.casefold()) in bids
    }


def usual_range(key: str, parameter: Parameter) -> tuple[int, int]:
    """From half the default to twice it, and wide enough to hold a few values."""
    if key.startswith(f"{BID}."):
        return 0, _MOST_BID
    usual, reach = parameter.default, abs(parameter.default)
    low, high = usual - max(2, reach // 2), usual + max(2, reach)
    return max(parameter.least, low), min(parameter.most, high)


def swept(plan: Plan, wanted: str, catalogue: Catalogue) -> Plan:
    """From "RULE.PARAMETER", "bid" or "bid.POWER", perhaps with "=LOW..HIGH". Raises BadFile."""
    name, ranged, span = (part.strip() for part in wanted.casefold().partition("="))
    key = {"bid": _USUAL_BID}.get(name) or re.sub(r"^bid\.(?=[^.]*$)", f"{BID}.", name)
    if key not in (known := parameters(plan.trial, catalogue)):
        hint = did_you_mean(key, known) or f" Choose from {', '.join(known)}." * bool(known)
        raise BadFile(f"{name[:80]!r} is no number of the rules in force, and no bid.{hint}")
    title, parameter = known[key]
    low, high = _range(span) if ranged else usual_range(key, parameter)
    if not parameter.least <= low < high <= parameter.most:
        limits = f"{parameter.least} to {parameter.most}"
        raise BadFile(f"A sweep of {title} runs from a lower value to a higher, within {limits}.")
    values = sorted({low + (high - low) * n // (_VALUES - 1) for n in range(_VALUES)})
    chosen = Selection.of(plan.trial.rules)
    if key.startswith(f"{BID}.") and BID not in chosen.rules:
        chosen = chosen.changed([BID], [f"{BID}.{n}=0" for n in catalogue[BID].card.parameters])
    board, rules = plan.trial.compiled()[0], Catalogue(plan.trial.rules)
    variants = {v: Variant.of(board, chosen.changed([], [f"{key}={v}"]), rules) for v in values}
    return evolve(plan, control=None, sweep=Sweep(key, title, variants))


def _range(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(-?\d{1,20})\s*(?:\.\.|to|-)\s*(-?\d{1,20})", text)):
        raise BadFile(f"{text[:40]!r} is no range. Write two whole numbers, as in 0..40.")
    return int(found[1]), int(found[2])
