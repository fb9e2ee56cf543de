"""The Special Rules of combat: who is asked, saves, real dice, refusals and undo."""

import json

import pytest

from axisgame.engine.apply import decision
from axisgame.model.decisions import Casualties, Orders
from tests.support import force_in, game_from, give, refusal_of, reloaded

SEA, BALTIC, LONDON, WEST = "North Sea", "Baltic Sea", "United Kingdom", "Western Europe"
NORTH = "Finland-Norway"
COMBAT, AFTER, REAL = "advance combat", "advance noncombat-move", "dice real"
STRIKE = "move 1 armor: Ukraine > Caucasus"
CROSSING = "United Kingdom > North Sea > Western Europe"
NORWAY = "move 1 infantry: United Kingdom > North Sea > Finland-Norway"


def turn(power, rules, units, *orders, **dice):
    """A power's combat move on an empty board. Dice that are not given are sixes."""
    ids = [f"special.{rule}" for rule in rules.split()]
    rolls = dict.fromkeys(("USSR", "Germany", "UK", "Japan", "USA"), (6,)) | dice
    lines = [
        f'rules = {json.dumps(ids)}\nboard = "empty"\npower = "{power}"\nphase = "combat-move"',
        "[dice]",
        *(f"{roller} = {list(faces)}" for roller, faces in rolls.items()),
        "[units]",
        *(f'"{region}" = "{force}"' for region, force in units.items()),
    ]
    return give(game_from("\n".join(lines)), *orders)


def seat(game):
    return decision(game.state).seat


def call_for_help(*orders):
    units = {"Ukraine": "1 armor", "Caucasus": "1 infantry", "Persia": "2 UK fighter-bomber"}
    return turn("Germany", "fighter-bomber", units, STRIKE, *orders, COMBAT)


def cruiser_attacked(*orders):
    units = {WEST: "1 fighter, 1 bomber", SEA: "1 UK cruiser"}
    script = "move 1 fighter, 1 bomber: Western Europe > North Sea", *orders, COMBAT, f"fight {SEA}"
    return turn("Germany", "cruiser", units, *script, UK=[1, 6])


def escorted_raid(*orders):
    units = {"Ukraine": "1 bomber, 1 fighter", "Karelia": "2 UK fighter"}
    script = "raid 1 bomber, 1 fighter: Ukraine > Karelia", *orders, COMBAT, "fight Karelia"
    return turn("Germany", "fighter-escort", units, *script)


def dogfight(*orders):
    units = {"Ukraine": "1 fighter", "Caucasus": "1 infantry, 1 fighter, 1 bomber"}
    script = "move 1 fighter: Ukraine > Caucasus", *orders, COMBAT, "fight Caucasus"
    return turn("Germany", "air-combat", units, *script, Germany=[3])


def armor_attacked(*orders):
    units = {"Ukraine": "1 armor", "Caucasus": "2 infantry, 1 UK armor"}
    return turn("Germany", "defender-retreat", units, STRIKE, *orders, COMBAT, "fight Caucasus")


def spain_invaded(*orders):
    script = "move 1 armor: Western Europe > Spain", *orders, COMBAT
    return turn("Germany", "neutral-armies", {WEST: "1 armor"}, *script, UK=[2])


def spanish_losses(*orders):
    game = give(spain_invaded(), "raise 1 armor, 1 infantry: Spain", REAL, *orders)
    return give(game, "fight Spain", "roll 1")


def mongolia_invaded():
    script = "move 1 infantry: Yakut > Mongolia", COMBAT
    return turn("USSR", "neutral-armies", {"Yakut": "1 infantry"}, *script)


def winter_war(*orders, theirs="1 infantry, 1 armor"):
    units = {"Karelia": "1 armor", NORTH: theirs}
    script = f"move 1 armor: Karelia > {NORTH}", *orders, COMBAT, f"fight {NORTH}"
    return turn("USSR", "finland-defense", units, *script, USSR=[1])


def hunt(*orders):
    units = {BALTIC: "2 Germany cruiser", SEA: "1 UK submarine, 1 UK transport, 1 UK carrier"}
    script = f"move 2 cruiser: {BALTIC} > {SEA}", *orders, COMBAT, f"fight {SEA}"
    return turn("Germany", "submarine-warfare cruiser", units, *script)


def d_day(*orders):
    units = {LONDON: "1 UK infantry, 1 USA infantry", SEA: "1 UK transport", WEST: "1 infantry"}
    return turn("UK", "d-day", units, *orders, USA=[1])


def beachhead(*orders):
    game = give(reloaded(d_day("d-day", "end turn")), "end turn", "advance combat-move")
    landing = f"move 1 UK infantry, 1 USA infantry: {CROSSING}"
    return give(game, landing, *orders, COMBAT, f"fight {WEST}")


def breakthrough(*orders):
    units = {"Ukraine": "1 armor", "Persia": "1 UK infantry"}
    return turn("Germany", "second-attack", units, STRIKE, AFTER, *orders)


def second_battle():
    return breakthrough("move 1 armor: Caucasus > Persia", "fight Persia")


def off_britain(rules, *orders):
    return turn("UK", rules, {LONDON: "2 UK infantry, 1 UK bomber", SEA: "1 UK transport"}, *orders)


def in_dock(*orders):
    units = {SEA: "1 Germany submarine, 1 UK battleship"}
    return turn("Germany", "battleships", units, "end turn", *orders, Germany=[1], UK=[1])


@pytest.mark.parametrize(
    ("question", "asked", "answer"),
    [
        (call_for_help, "UK", "join 1 fighter-bomber"),
        (cruiser_attacked, "Germany", "lose 1 bomber"),
        (escorted_raid, "UK", "intercept 1 fighter"),
        (dogfight, "USSR", "lose 1 bomber"),
        (armor_attacked, "UK", "disengage Persia"),
        (spain_invaded, "UK", "raise 1 armor: Spain"),
        (spanish_losses, "UK", "lose 1 armor"),
        (mongolia_invaded, "Japan", "done"),
        (winter_war, "Germany", "lose 1 armor"),
        (hunt, "UK", "submerge"),
        (beachhead, "USA", "captor UK"),
        (second_battle, "Germany", "retreat Caucasus"),
    ],
)
def test_a_question_goes_to_its_owner_and_survives_a_save(question, asked, answer):
    game = question()
    assert seat(game) == asked and not isinstance(decision(game.state), Orders)
    twin = reloaded(game)
    assert decision(twin.state) == decision(game.state)
    assert give(twin, answer).state == give(game, answer).state


@pytest.mark.parametrize(
    ("question", "rolls", "region", "left"),
    [
        (
            cruiser_attacked,
            ["UK 2", "Germany 6 4", "UK 6"],
            SEA,
            "1 Germany fighter, 1 Germany bomber",
        ),
        (spain_invaded, ["UK 1 1 1 1 1"], "Spain", "1 Germany armor"),
        (
            lambda real: off_britain("atlantic-invasions", NORWAY, real, COMBAT),
            ["UK 6"],
            NORTH,
            "1 UK infantry",
        ),
        (
            lambda real: in_dock(real, f"repair ship 1 battleship: {SEA}"),
            ["UK 6", "UK 1"],
            SEA,
            "1 UK battleship",
        ),
        (beachhead, ["UK 6 1", "Germany 6"], WEST, "1 UK infantry, 1 USA infantry"),
    ],
)
def test_real_dice_are_asked_of_the_roller(question, rolls, region, left):
    game = question(REAL)
    rolled = game.dice.rolled
    for roller, faces in (roll.split(" ", 1) for roll in rolls):
        game = reloaded(game)
        assert seat(game) == roller
        give(game, f"roll {faces}")
    assert (game.dice.rolled, force_in(game, region)) == (rolled, left)


def test_a_search_with_real_dice_is_remembered_by_a_save():
    game = reloaded(give(hunt(REAL), "hits 1"))
    assert "faces" in refusal_of(game, "hits 1")
    give(game, "roll 2 3", "lose 1 UK submarine, 1 UK carrier", "roll 6 6 6")
    assert force_in(game, SEA) == "2 Germany cruisers, 1 UK transport"


def test_a_cruisers_three_is_refused_on_a_submarine():
    game = give(hunt(REAL), "roll 1 6", "roll 3 6")
    assert "(special.submarine-warfare)" in refusal_of(game, "lose 1 UK submarine")


def test_counted_hits_give_a_submarine_away():
    game = give(hunt(REAL), "hits 0", "hits 0", "roll 6 1 6", "stay", "press")
    assert "search" not in decision(game.state).prompt


def test_nobody_is_asked_about_a_hit_that_can_fall_only_one_way():
    assert not isinstance(decision(winter_war(theirs="2 infantry").state), Casualties)


@pytest.mark.parametrize(
    ("question", "order", "rule"),
    [
        (dogfight, "lose 1 infantry", "air-combat"),
        (armor_attacked, "disengage Ukraine", "defender-retreat"),
        (spain_invaded, "raise 1 infantry: Turkey", "neutral-armies"),
        (spain_invaded, "raise 1 aa-gun: Spain", "neutral-armies"),
        (breakthrough, "move 1 armor: Caucasus > Ukraine", "second-attack"),
        (lambda: d_day(COMBAT), "d-day", "d-day"),
        (in_dock, f"repair ship 2 battleship: {SEA}", "battleships"),
    ],
)
def test_a_refusal_names_its_rule_and_changes_nothing(question, order, rule):
    assert f"(special.{rule})" in refusal_of(question(), order)


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("submerge", "special.submarine-warfare"),
        ("submerge", "experimental.submerge"),
        ("add 1", "special.technology"),
        ("captor UK", "special.d-day"),
        ("disengage Russia", "special.defender-retreat"),
    ],
)
def test_so_does_that_of_an_answer_to_no_question(order, rule):
    assert f"({rule}): There is no chance" in refusal_of(game_from(f'rules = ["{rule}"]'), order)


def test_the_defender_may_leave_after_each_round_and_is_asked_first():
    game = armor_attacked()
    seats = [seat(game), seat(give(game, "stay")), seat(give(game, "press"))]
    assert seats == ["UK", "Germany", "UK"]


def test_the_usa_orders_british_troops_after_a_save():
    game = reloaded(d_day("d-day", "end turn", "end turn", "advance combat-move"))
    assert "1 UK infantry" in force_in(give(game, f"move 1 UK infantry: {CROSSING}"), WEST)


@pytest.mark.parametrize(
    ("position", "order"),
    [
        (d_day, "d-day"),
        (breakthrough, "move 1 armor: Caucasus > Persia"),
        (call_for_help, "join"),
        (armor_attacked, "disengage Persia"),
        (spain_invaded, "raise 1 armor: Spain"),
        (hunt, "submerge"),
        (lambda: off_britain("atlantic-invasions"), NORWAY),
        (lambda: off_britain("night-bombing"), f"night raid 1 bomber: {LONDON} > Germany"),
        (lambda: off_britain("neutral-armies"), f"move 1 infantry: {LONDON} > {SEA} > Eire"),
    ],
)
def test_undo_and_redo(position, order):
    game = position()
    before = game.state.copy()
    after = give(game, order).state.copy()
    assert give(game, "undo").state == before != after
    assert give(game, "redo").state == after


def test_no_undo_past_a_rules_dice():
    assert refusal_of(spain_invaded(), "undo")
    assert refusal_of(in_dock(f"repair ship 1 battleship: {SEA}"), "undo")
