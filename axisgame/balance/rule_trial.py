"""A few quick games, to tell an author that a rule never came into play."""

import time
from contextlib import suppress

from axisgame.balance.plan import Plan, Variant
from axisgame.balance.playing import Table
from axisgame.balance.rule_parts import parts_by_rule
from axisgame.balance.usage import Usage
from axisgame.bots.match import Stalled
from axisgame.core.dice import Dice
from axisgame.model import phrases
from axisgame.notation.scenario import DEFAULT_MAP
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.rule import Rule
from axisgame.rules.selection import Selection
from axisgame.storage import maps
from axisgame.storage.rule_check import Note

GAMES, ROUNDS, SECONDS = 3, 4, 3.0


def doubts(rule: Rule, catalogue: Catalogue) -> list[Note]:
    """The games stop as soon as the rule acts, or refuses something."""
    variant = Variant.of(maps.shipped_map(DEFAULT_MAP), Selection((rule.id,)), catalogue)
    table, (board, rules) = Table(Plan(variant)), variant.compiled()
    parts, deadline = parts_by_rule(board, rules, [rule.id]), time.process_time() + SECONDS
    turns = set()
    for seed in range(1, GAMES + 1):
        usage = Usage(rules, parts)
        with suppress(Stalled):  # a game that the computer cannot go on with proves nothing
            for stride in table.strides(board, usage.rules, Dice(seed)):
                usage.see(stride)
                if usage.used or usage.indirect:
                    return []
                if stride.after.round > ROUNDS or time.process_time() > deadline:
                    break
                turns.add((seed, stride.after.round, stride.after.power))
    played = phrases.amount(len(turns), "turn")
    text = (
        f"the rule never came into play in {played} of quick computer games, none past round "
        f"{ROUNDS}. That is no fault if it is rare, or if the computer has no reason to use it: "
        "a [demo] shows whether it works."
    )
    return [Note(rule.origin, 1, text)]
