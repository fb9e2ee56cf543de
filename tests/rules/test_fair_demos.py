"""Each demo is a fair comparison: equal means, and a sensible player on both sides."""

from collections import Counter
from functools import cache

import pytest

from axisgame.core.events import EventKind
from axisgame.core.refusal import BadFile
from axisgame.model.cards import InForce
from axisgame.rules.catalogue import Catalogue, built_in_ids, own_rule
from axisgame.storage.demos import Demo

every_rule = pytest.mark.parametrize("rule", built_in_ids())

REFUSAL_IS_THE_POINT = {"special.open-ports": ["place 1 battleship: North Sea"]}
# Without the rule the UK must reach the phase in which it lands alone.
NEEDS_ANOTHER_PHASE = {"special.d-day": ["advance combat-move"]}
# To give pieces or to set them out anew is what these rules do.
CHANGES_THE_OPENING = {"experimental.german-head-start", "special.map"}
# A fortification is priced by its territory, and costs 4 more in the Caucasus than is printed.
DEARER_THAN_PRINTED = {"experimental.fortification": {"USSR": 4}}


@cache
def played(rule):
    catalogue = Catalogue()
    demo = Demo.of(catalogue[rule], catalogue)
    return demo, demo.with_rule().finish().played, demo.without_rule().finish().played


@every_rule
def test_the_side_without_the_rule_is_not_refused(rule):
    refused = [step.order for step in played(rule)[2] if step.refusal]
    assert refused == REFUSAL_IS_THE_POINT.get(rule, [])


@every_rule
def test_the_side_with_the_rule_is_refused_only_by_a_rule_and_then_does_something_else(rule):
    steps = played(rule)[1]
    assert all(step.refusal.rule for step in steps if step.refusal)
    if refused := [number for number, step in enumerate(steps) if step.refusal]:
        later = [event for step in steps[refused[-1] :] for event in step.events]
        assert any(event.kind is not EventKind.PHASE for event in later)


@every_rule
def test_no_order_is_given_only_to_fill_a_step(rule):
    _, ours, theirs = played(rule)
    idle = [
        other.order
        for step, other in zip(ours, theirs, strict=True)
        if other.order not in ("", step.order)
        and all(event.kind is EventKind.PHASE for event in other.events)
    ]
    assert idle == NEEDS_ANOTHER_PHASE.get(rule, [])


@every_rule
def test_nothing_that_was_bought_is_left_unplaced(rule):
    _, ours, theirs = played(rule)
    assert not [e.text for step in ours + theirs for e in step.events if "forfeits" in e.text]


@pytest.mark.parametrize("rule", sorted(set(built_in_ids()) - CHANGES_THE_OPENING))
def test_both_sides_begin_with_equal_means(rule):
    demo = played(rule)[0]
    kinds = demo.opening_with.state.rules.kinds

    def means(state):
        total = Counter(state.cash)
        for unit in (unit for units in state.units.values() for unit in units):
            total[unit.owner] += kinds[unit.kind].cost
        return total

    ours = means(demo.opening_with.state) + Counter(DEARER_THAN_PRINTED.get(rule))
    assert ours == +means(demo.opening_without.state)


def own_demo(rest):
    text = f'title = "T"\ntext = "T"\n[demo]\nintro = "I"\nfocus = "Russia"\n{rest}'
    rule = own_rule(text, "mine.toml", "house.mine")
    return Demo.of(rule, Catalogue([InForce(rule.id, {}, text)]))


@pytest.mark.parametrize(
    ("instead", "order"),
    [("false", ""), ("true", "research 1"), ('""', "research 1"), ('"research 2"', "research 2")],
)
def test_only_false_leaves_nothing_to_do(instead, order):
    demo = own_demo(f'steps = [{{ order = "research 1", instead = {instead} }}]')
    [step] = demo.without_rule().finish().played
    assert (step.order, bool(step.events), step.refusal) == (order, bool(order), "")


def test_a_slip_in_what_stands_in_names_its_own_table():
    with pytest.raises(BadFile, match=r"demo\.without.*Rusia"):
        own_demo('steps = []\nwithout.units = { Rusia = "1 infantry" }')
