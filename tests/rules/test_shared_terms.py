"""Terms that the built-in rules use, in a player's own file."""

import pytest

from tests.support import force_in, game_from, give, refusal_of


def germany(path, units, top="", phase="combat-move"):
    head = f'rules = ["{path.as_posix()}"]\nboard = "empty"\npower = "Germany"\nphase = "{phase}"'
    return game_from(f"{head}\n{top}\n[units]\n{units}")


def test_a_crossing_is_forbidden_one_way_in_the_authors_words(own):
    rule = own("""[[forbid]]
        action = "move"
        between = ["Germany", "Eastern Europe"]
        one_way = true
        reason = "No {power} {unit} to {region} {0} {power.x} {nobody}."
    """)
    game = germany(
        rule, 'Germany = "1 infantry"\n"Eastern Europe" = "1 armor"', phase="noncombat-move"
    )
    said = refusal_of(game, "move 1 infantry: Germany > Eastern Europe")
    assert said.endswith("No Germany infantry to Eastern Europe {0} {power.x} {nobody}.")
    give(game, "move 1 armor: Eastern Europe > Germany")
    assert "armor" in force_in(game, "Germany")


@pytest.mark.parametrize(("powers", "cost"), [("Atlantis?", 3), ("Germany?", 1), ("Axis?", 1)])
def test_a_power_that_may_be_missing_from_the_map(own, powers, cost):
    rule = own(f'[[changes]]\npowers = "{powers}"\nset = {{ cost = 1 }}')
    game = germany(rule, 'Germany = "1 complex"', "cash = { Germany = 10 }", "purchase")
    assert give(game, "buy 1 infantry").state.cash["Germany"] == 10 - cost


def test_a_free_shot_in_a_battle_passes_over_raiders(own):
    rule = own("""[[triggers]]
        on = "battle begins"
        role = "defender"
        then = { hits = 9, at = { attacking = true } }
    """)
    units = 'Ukraine = "1 bomber, 1 armor"\nKarelia = "1 USSR infantry, 1 USSR complex"'
    game = germany(rule, units)
    give(game, "raid 1 bomber: Ukraine > Karelia", "move 1 armor: Ukraine > Karelia")
    left = force_in(give(game, "advance combat", "fight Karelia"), "Karelia")
    assert ("bomber" in left, "armor" in left) == (True, False)


def test_a_seizure_comes_for_each_power_that_loses_something(own):
    rule = own('[[triggers]]\non = "seizure"\nthen = { pay = 2, power = "other" }')
    units = 'Ukraine = "1 armor"\nCaucasus = "1 USSR complex, 1 UK aa-gun"'
    game = germany(rule, units, "cash = { USSR = 5, UK = 5 }")
    cash = give(game, "move 1 armor: Ukraine > Caucasus").state.cash
    assert (cash["USSR"], cash["UK"]) == (3, 3)
