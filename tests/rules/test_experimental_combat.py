"""The Experimental Rules of combat: refusals, who is asked, saves, real dice and undo."""

import json

import pytest

from axisgame.engine.apply import decision
from axisgame.model.decisions import Orders
from tests.support import force_in, game_from, give, refusal_of, reloaded

SEA, BALTIC, LONDON, WEST = "North Sea", "Baltic Sea", "United Kingdom", "Western Europe"
HEAVY = 'tech = { Germany = ["heavy-bombers"] }'
ATOMIC = 'tech = { Germany = ["nuclear-labs", "atomic-bomb", "atomic-bombers"] }'
MISS = "dice = { Germany = [6], UK = [6], USSR = [6] }"
WIN = "dice = { Germany = [1], UK = [6], USSR = [6] }"
COMBAT, AFTER = "advance combat", "advance noncombat-move"
DROP = "move 1 bomber, 1 paratroop: Ukraine > Caucasus"
CARPET = "carpet 1 bomber: Ukraine > Caucasus"
SHELL = "shell 1 battleship: North Sea > United Kingdom"
NUKE = "nuke units: Ukraine > Caucasus"
STRIKE, ONWARD = "move 1 armor: Ukraine > Caucasus", "move 1 armor: Caucasus > Persia"


def germany(rules, units, *orders, top=MISS, phase="combat-move"):
    """Germany's turn on an empty board."""
    ids = [rule if rule == "nuclear" else f"experimental.{rule}" for rule in rules.split()]
    listed = "\n".join(f'"{region}" = "{force}"' for region, force in units.items())
    text = f'rules = {json.dumps(ids)}\nboard = "empty"\npower = "Germany"\nphase = "{phase}"'
    return give(game_from(f"{text}\n{top}\n[units]\n{listed}"), *orders)


def front(rules, ours, theirs, *orders, top=MISS, **elsewhere):
    """Germany in Ukraine, and its enemies in the Caucasus."""
    return germany(rules, {"Ukraine": ours, "Caucasus": theirs, **elsewhere}, *orders, top=top)


def named(rule, game, order):
    reason = refusal_of(game, order)
    assert f"(experimental.{rule})" in reason
    return reason


def seat(game):
    return decision(game.state).seat


def places(game, verb):
    return {option.region for option in decision(game.state).options if option.verb == verb}


def fighters_attacked(*orders, theirs="1 USSR infantry, 2 USSR fighter", top=MISS):
    """With another battle to come in Karelia."""
    script = STRIKE, "move 1 armor: Ukraine > Karelia", *orders, COMBAT, "fight Caucasus"
    return front("aircraft-retreat", "2 armor", theirs, *script, top=top, Karelia="1 USSR infantry")


def escorted_raid(*orders, top=MISS):
    units = {"Ukraine": "1 bomber, 1 fighter, 1 armor", "Karelia": "2 UK fighter, 1 USSR infantry"}
    script = "raid 1 bomber, 1 fighter: Ukraine > Karelia", *orders, COMBAT, "fight Karelia"
    return germany("bomber-escort", units, *script, top=top)


def hunt(*orders):
    units = {BALTIC: "1 Germany destroyer, 1 Germany transport", SEA: "2 UK submarine"}
    top = 'tech = { Germany = ["improved-sonar"] }\ndice = { Germany = [6, 3], UK = [6] }'
    script = "move 1 destroyer: Baltic Sea > North Sea", *orders, COMBAT, "fight North Sea"
    return germany("improved-sonar destroyer", units, *script, top=top)


def fort_attacked(*orders):
    top = "dice = { Germany = [1], USSR = [1, 6] }"
    script = "move 1 infantry, 1 armor: Ukraine > Caucasus", *orders, COMBAT, "fight Caucasus"
    theirs = "1 USSR infantry, 1 USSR fortification"
    return front("fortification", "1 infantry, 1 armor", theirs, *script, top=top)


def carpeted(*orders):
    top, theirs = f"{HEAVY}\n{WIN}", "1 USSR infantry, 1 USSR armor"
    script = CARPET, *orders, COMBAT, "fight Caucasus"
    return front("carpet-bombing", "1 bomber", theirs, *script, top=top)


def off_london(*orders, ours="1 Germany battleship", top=WIN):
    units = {SEA: ours, LONDON: "1 UK infantry, 1 UK armor", WEST: "1 fighter"}
    return germany("shore-bombardment", units, *orders, top=top)


def shelled(*orders):
    return off_london(COMBAT, *orders, SHELL)


def airdrop_under_fire(*orders):
    script = DROP, "move 1 bomber: Ukraine > Caucasus", *orders, COMBAT
    top, theirs = "dice = { Germany = [1], USSR = [1, 6] }", "1 USSR infantry, 2 USSR aa-gun"
    return front("paratroops anti-aircraft", "2 bomber, 1 paratroop", theirs, *script, top=top)


def breakthrough(*orders, rules="", top=WIN):
    """Armor has taken the Caucasus, and has a move left."""
    ours, theirs = "2 armor, 1 infantry, 1 bomber", "1 USSR infantry"
    beyond = {"Persia": "1 UK infantry", "India": "1 UK infantry", "Karelia": "1 USSR infantry"}
    return front(f"blitzkrieg {rules}", ours, theirs, STRIKE, *orders, top=top, **beyond)


def second_attack(*orders):
    top = "dice = { Germany = [1, 6, 1], USSR = [6], UK = [6] }"
    return breakthrough(AFTER, ONWARD, *orders, "fight Persia", top=top)


QUESTIONS = [
    (fighters_attacked, "USSR", "fly 1 fighter: Russia"),
    (escorted_raid, "UK", "intercept 1 fighter"),
    (hunt, "UK", "submerge"),
    (fort_attacked, "Germany", "lose 1 armor"),
    (carpeted, "USSR", "lose 1 armor"),
    (shelled, "UK", "lose 1 armor"),
    (airdrop_under_fire, "Germany", "lose 1 bomber"),
    (second_attack, "Germany", "press"),
]


@pytest.mark.parametrize(("question", "asked", "answer"), QUESTIONS)
def test_a_question_goes_to_its_owner_and_survives_a_save(question, asked, answer):
    game = question()
    assert seat(game) == asked and not isinstance(decision(game.state), Orders)
    twin = reloaded(game)
    assert decision(twin.state) == decision(game.state)
    assert give(twin, answer).state == give(game, answer).state


@pytest.mark.parametrize(
    ("question", "answer", "rolls", "region", "left"),
    [
        (fort_attacked, None, ["USSR 2"], "Caucasus", None),
        (carpeted, None, ["Germany 5"], "Caucasus", None),
        (shelled, None, ["Germany 5"], LONDON, None),
        (escorted_raid, "intercept", ["Germany 3", "UK 4 4"], "Karelia", "1 UK fighter"),
        (airdrop_under_fire, None, ["USSR 1 1"], "Caucasus", None),
    ],
)
def test_real_dice_are_asked_of_the_roller(question, answer, rolls, region, left):
    game = give(question("dice real"), *filter(None, [answer]))
    for roller, faces in (roll.split(" ", 1) for roll in rolls):
        game = reloaded(game)
        assert seat(game) == roller
        give(game, f"roll {faces}")
    assert game.dice.rolled == 0
    assert not left or left in force_in(game, region)


def test_real_dice_of_a_destroyer_and_its_sonar():
    game = give(hunt("dice real"), "hits 0", "hits 0", "submerge")
    assert seat(game) == "Germany"
    assert force_in(give(reloaded(game), "roll 3"), SEA) == "1 Germany destroyer, 1 UK submarine"


def test_a_destroyer_must_show_its_faces_to_a_mixed_fleet():
    units = {SEA: "1 Germany destroyer, 1 UK submarine, 1 UK transport"}
    game = germany("destroyer", units, "dice real", COMBAT, "fight North Sea")
    assert "faces" in refusal_of(game, "hits 1")
    assert "submarine" not in force_in(give(game, "roll 3", "roll 6 6"), SEA)


def test_a_destroyers_three_cannot_be_put_on_another_ship():
    units = {SEA: "2 Germany destroyer, 1 UK submarine, 1 UK transport, 1 UK carrier"}
    top = "dice = { Germany = [1, 3], UK = [6] }"
    game = germany("destroyer", units, COMBAT, "fight North Sea", top=top)
    assert "only on submarine" in refusal_of(game, "lose 1 UK transport, 1 UK carrier")


def test_undo():
    lift = front("paratroops", "1 bomber, 1 paratroop", "1 USSR infantry")
    carpet = front("carpet-bombing", "1 bomber", "1 USSR infantry", top=HEAVY)
    site = germany("fortification", {}, "buy 1 fort", "advance placement", phase="purchase")
    for game, order in [
        (lift, DROP),
        (carpet, CARPET),
        (site, "place 1 fort: Ukraine"),
        (breakthrough(AFTER), ONWARD),
        (fighters_attacked(), "fly 1 fighter: Russia"),
    ]:
        before = game.state
        after = give(game, order).state
        assert give(game, "undo").state == before
        assert give(game, "redo").state == after
    refusal_of(shelled(), "undo")


def test_aircraft_fly_only_to_quiet_friendly_land_in_range():
    game = fighters_attacked()
    havens = places(game, "fly")
    assert {"Russia", "India", "Soviet Far East"} <= havens
    for place in ("Karelia", "Ukraine", "Turkey", "Caspian Sea", "Alaska", "Caucasus"):
        assert place not in havens
        named("aircraft-retreat", game, f"fly {place}")
    refusal_of(game, "fly 1 infantry: Russia")
    refusal_of(game, "fly 3 fighter: Russia")


def test_long_range_carries_retreating_aircraft_further():
    far = fighters_attacked(top=f'{MISS}\ntech = {{ USSR = ["long-range"] }}')
    assert "Alaska" in places(far, "fly")


def test_aircraft_that_are_hit_or_under_a_standing_order_are_not_asked_to_fly():
    hit = fighters_attacked(theirs="1 USSR fighter", top=WIN)
    assert isinstance(decision(hit.state), Orders)
    assert seat(fighters_attacked("losses USSR: infantry")) == "Germany"


def test_a_standing_order_intercepts_unless_a_battle_follows():
    top = "dice = { Germany = [6], UK = [1], USSR = [6] }"
    alone = escorted_raid("losses UK: fighter", top=top)
    assert "Germany" not in force_in(alone, "Karelia")
    attacked = escorted_raid("losses UK: fighter", "move 1 armor: Ukraine > Karelia", top=top)
    assert "bomber" in force_in(attacked, "Karelia")
    assert "armor" not in force_in(attacked, "Karelia")


def test_escorts_need_a_bomber_and_their_rule():
    units = {"Ukraine": "1 bomber, 1 fighter", "Karelia": "1 USSR fighter"}
    named("bomber-escort", germany("bomber-escort", units), "raid 1 fighter: Ukraine > Karelia")
    refusal_of(germany("air-cover", units), "raid 1 bomber, 1 fighter: Ukraine > Karelia")


def test_an_escort_needs_a_landing():
    game = germany("bomber-escort", {"Germany": "1 bomber, 1 fighter"})
    refusal_of(game, "raid 1 bomber, 1 fighter: Germany > Russia")
    give(game, "raid 1 bomber: Germany > Russia")


@pytest.mark.parametrize(
    ("ours", "theirs", "top", "orders"),
    [
        ("1 bomber", "1 USSR infantry", "", [CARPET]),
        ("1 fighter", "1 USSR infantry", HEAVY, ["carpet 1 fighter: Ukraine > Caucasus"]),
        ("1 armor", "1 USSR infantry", HEAVY, ["carpet 1 armor: Ukraine > Caucasus"]),
        ("1 bomber", "1 USSR aa-gun", HEAVY, [CARPET]),
        ("1 bomber", "2 USSR partisan", HEAVY, [CARPET]),
        ("1 bomber", "1 USSR infantry", HEAVY, [AFTER, CARPET]),
    ],
)
def test_carpet_bombing_refused(ours, theirs, top, orders):
    game = front("carpet-bombing partisans", ours, theirs, *orders[:-1], top=top)
    named("carpet-bombing", game, orders[-1])


@pytest.mark.parametrize(
    "orders",
    [
        ["move 1 bomber, 2 paratroop: Ukraine > Caucasus"],
        ["move 1 bomber, 1 paratroop: Ukraine > Germany"],
        [DROP, "raid 1 bomber: Caucasus > Russia"],
        [
            AFTER,
            "move 1 bomber, 1 paratroop: Ukraine > Germany",
            "move 1 paratroop: Germany > Western Europe",
        ],
        [
            DROP,
            AFTER,
            "move 1 bomber: Caucasus > Ukraine",
            "move 1 bomber, 1 paratroop: Ukraine > Germany",
        ],
        [
            AFTER,
            "move 1 paratroop: Ukraine > Eastern Europe",
            "move 1 bomber: Ukraine > Eastern Europe",
            "move 1 bomber, 1 paratroop: Eastern Europe > Germany",
        ],
        [
            "move 1 bomber: Ukraine > Caucasus",
            AFTER,
            "move 1 bomber: Caucasus > Ukraine",
            "move 1 bomber, 1 paratroop: Ukraine > Germany",
        ],
    ],
)
def test_airlift_refused(orders):
    game = front("paratroops", "1 bomber, 2 paratroop", "1 USSR infantry", *orders[:-1], top=WIN)
    named("paratroops", game, orders[-1])


def test_a_heavy_bomber_lifts_no_more_than_three():
    game = front("paratroops heavy-bombers", "1 bomber, 4 paratroop", "", top=HEAVY)
    named("paratroops", game, "move 1 bomber, 4 paratroop: Ukraine > Caucasus")


@pytest.mark.parametrize("place", ["Caucasus", "Turkey", "Black Sea"])
def test_a_non_combat_lift_ends_in_friendly_land(place):
    game = front("paratroops", "1 bomber, 1 paratroop", "", AFTER)
    refusal_of(game, f"move 1 bomber, 1 paratroop: Ukraine > {place}")


def test_a_bomber_that_came_for_a_paratroop_must_take_it():
    game = front(
        "paratroops", "1 paratroop", "", "move 1 bomber: Germany > Ukraine", Germany="1 bomber"
    )
    named("paratroops", game, COMBAT)


def test_a_dropped_paratroop_cannot_retreat():
    top = "dice = { Germany = [6, 1], USSR = [6] }"
    game = front("paratroops", "1 bomber, 1 paratroop", "1 USSR infantry", DROP, COMBAT, top=top)
    assert isinstance(decision(give(game, "fight Caucasus").state), Orders)
    assert game.state.owners["Caucasus"] == "Germany"


@pytest.mark.parametrize("orders", [(NUKE, DROP), (DROP, NUKE)])
def test_no_drop_where_an_atomic_bomb_falls(orders):
    ours = "2 bomber, 1 paratroop, 1 atomic-bomb"
    game = front("paratroops nuclear", ours, "4 USSR infantry", orders[0], top=ATOMIC)
    assert "nuclear.atomic-bombers" in refusal_of(game, orders[1])


def test_no_second_attack_where_an_atomic_bomb_fell():
    ours, top = "1 armor, 1 bomber, 1 atomic-bomb", f"{ATOMIC}\n{WIN}"
    script = STRIKE, "nuke units: Ukraine > Persia", AFTER
    game = front("blitzkrieg nuclear", ours, "1 USSR inf", *script, top=top, Persia="4 UK inf")
    assert "nuclear.atomic-bombers" in refusal_of(game, ONWARD)
    game = reloaded(give(game, "move 1 bomber: Persia > Ukraine"))
    assert "nuclear.atomic-bombers" in refusal_of(game, ONWARD)


def test_partisans_neither_bar_an_atomic_strike_nor_attack_after_it():
    ours, theirs = "1 bomber, 1 atomic-bomb", "4 USSR infantry, 2 Germany partisan"
    script = NUKE, COMBAT, "fight Caucasus"
    game = front("partisans nuclear", ours, theirs, *script, top=f"{ATOMIC}\n{WIN}")
    assert "3 USSR infantry" in force_in(game, "Caucasus")
    refusal_of(game, "fight Caucasus")


@pytest.mark.parametrize(
    ("orders", "site"),
    [
        ([], "Southern Europe"),
        ([], "Germany"),
        (["move 1 infantry: Ukraine > Caucasus"], "Caucasus"),
        ([], "Manchuria"),
        ([], "Baltic Sea"),
    ],
    ids=["a second", "too dear", "just taken", "an ally's", "at sea"],
)
def test_fortification_refused(orders, site):
    units = {"Ukraine": "1 infantry", "Southern Europe": "1 fortification"}
    script = "buy 1 fortification", "advance combat-move", *orders, "advance placement"
    game = germany("fortification", units, *script, top="cash = { Germany = 19 }", phase="purchase")
    named("fortification", game, f"place 1 fortification: {site}")


def test_a_fortification_never_moves():
    game = front("fortification", "1 fortification", "", AFTER)
    named("fortification", game, "move 1 fortification: Ukraine > Eastern Europe")


def test_no_bombardment_is_offered_once_the_free_roll_has_ended_the_attack():
    units = {SEA: "1 Germany battleship, 1 Germany transport, 1 Germany infantry"}
    units[LONDON] = "1 UK infantry, 1 UK fortification"
    script = "move 1 infantry: North Sea > United Kingdom", COMBAT, "fight United Kingdom"
    game = germany("fortification shore-bombardment", units, *script, top="dice = { UK = [1] }")
    assert isinstance(decision(game.state), Orders)


def test_submarines_may_still_withdraw_and_their_zone_stays_hostile():
    game = hunt()
    assert "Spain Sea Zone" in places(game, "withdraw")
    refusal_of(game, "submerge 3 submarine")
    give(game, "submerge", AFTER)
    refusal_of(game, "move 1 transport: Baltic Sea > North Sea")


def test_submerging_waits_for_a_round_and_is_for_submarines():
    game = germany("submerge", {SEA: "1 Germany submarine, 1 UK transport"}, COMBAT)
    refusal_of(game, "submerge")
    assert seat(give(game, "fight North Sea")) == "Germany"
    refusal_of(game, "submerge 1 transport")
    refusal_of(give(game, "submerge", AFTER), "move 1 submarine: North Sea > Baltic Sea")


@pytest.mark.parametrize(
    ("rule", "order"), [("air-cover", "intercept"), ("aircraft-retreat", "fly Russia")]
)
def test_an_answer_out_of_its_time(rule, order):
    named(rule, germany(rule, {}, COMBAT), order)


@pytest.mark.parametrize(
    "orders",
    [
        [AFTER, ONWARD, "fight Persia", "move 1 armor: Persia > India"],
        [
            "move 1 infantry: Ukraine > Caucasus",
            AFTER,
            "move 1 armor: Caucasus > Karelia",
            "move 1 infantry: Caucasus > Karelia",
        ],
        ["move 1 bomber: Ukraine > Caucasus", AFTER, ONWARD, "move 1 bomber: Caucasus > Persia"],
    ],
    ids=["a third attack", "infantry that fought", "a bomber that fought"],
)
def test_second_attack_refused(orders):
    named("blitzkrieg", breakthrough(*orders[:-1]), orders[-1])


def test_a_second_attack_needs_armor_to_lead_it():
    refusal_of(breakthrough(AFTER), "move 1 armor: Ukraine > Karelia")


def test_the_second_move_is_one_space_even_by_rail():
    top = f'{WIN}\ntech = {{ Germany = ["rail-movement"] }}'
    game = breakthrough(AFTER, rules="rail-movement", top=top)
    refusal_of(game, "move 1 armor: Caucasus > Ukraine > Eastern Europe")
    give(game, "move 1 armor: Caucasus > Ukraine")


@pytest.mark.parametrize(
    ("units", "orders", "at"),
    [
        (
            {"Eastern Europe": "1 armor"},
            ["move 1 armor: Eastern Europe > Ukraine > Caucasus"],
            "Caucasus",
        ),
        (
            {"Black Sea": "1 Germany transport, 1 Germany armor"},
            ["move 1 armor: Black Sea > Caucasus"],
            "Caucasus",
        ),
        ({"Ukraine": "1 armor"}, [STRIKE, COMBAT, "fight Caucasus", "retreat Ukraine"], "Ukraine"),
    ],
    ids=["moved two", "came by sea", "retreated"],
)
def test_armor_with_no_second_move(units, orders, at):
    units = {**units, "Caucasus": "1 USSR infantry", "Karelia": "1 USSR infantry"}
    top = "dice = { Germany = [6, 1], USSR = [6] }"
    game = germany("blitzkrieg", units, *orders, AFTER, top=top)
    named("blitzkrieg", game, f"move 1 armor: {at} > Karelia")
    refusal_of(game, f"move 1 armor: {at} > {'Ukraine' if at == 'Caucasus' else 'Eastern Europe'}")


@pytest.mark.parametrize(
    ("ours", "orders"),
    [
        ("1 Germany battleship", [SHELL]),
        ("1 Germany battleship", [COMBAT, SHELL, "lose 1 UK armor", SHELL]),
        ("1 Germany battleship", [COMBAT, "shell 1 battleship: North Sea > Western Europe"]),
        ("1 Germany battleship", [COMBAT, "shell 1 battleship: North Sea > Eire"]),
        ("1 Germany battleship", [COMBAT, "shell 1 battleship: North Sea > Russia"]),
        (
            "1 Germany battleship",
            ["move 1 fighter: Western Europe > United Kingdom", COMBAT, SHELL],
        ),
        ("1 Germany battleship, 1 UK transport", [COMBAT, "fight North Sea", SHELL]),
        ("1 Germany carrier", [COMBAT, "shell 1 carrier: North Sea > United Kingdom"]),
    ],
)
def test_shelling_refused(ours, orders):
    named("shore-bombardment", off_london(*orders[:-1], ours=ours), orders[-1])


def test_a_ship_that_has_shelled_stays_put():
    refusal_of(give(shelled(), AFTER), "move 1 battleship: North Sea > Baltic Sea")
