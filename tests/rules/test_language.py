"""The right value for each key, word, moment, action and effect that no cookbook rule uses."""

# ruff: noqa: E501

import pytest

from axisgame.core.events import EventKind
from axisgame.core.refusal import BadFile
from axisgame.engine.stats import stat_of
from axisgame.model.units import Stat
from tests.support import force_in, game_from, give, refusal_of, reloaded

POSITION = """
rules = ["mine"]
board = "empty"
power = "Germany"
round = 3
cash.Germany = 50
tech = { Germany = ["rockets", "jet-power"], UK = ["rockets"] }
dice = { Germany = [1], USSR = [6], UK = [6] }
[units]
Germany = "1 infantry, 1 bomber"
Ukraine = "3 infantry, 2 armor, 1 fighter"
"Baltic Sea" = "1 Germany transport, 1 infantry, 1 battleship, 1 submarine"
Karelia = "2 infantry, 1 UK armor"
Caucasus = "1 aa-gun"
"North Sea" = "1 UK transport"
"""
ATTACK = "advance combat-move; move 3 infantry, 2 armor: Ukraine > Karelia"
LANDING = "advance combat-move; move 1 infantry: Baltic Sea > Karelia"
RAID = "advance combat-move; raid 1 bomber: Germany > Karelia"
FIGHT = "advance noncombat-move"


@pytest.fixture
def play(own):
    def game(tables, orders=""):
        own(tables)
        return give(game_from(POSITION), *filter(None, orders.split("; ")))

    return game


def rows(text):
    """A case is a line, with its columns between bars."""
    lines = text.strip().splitlines()
    return [pytest.param(*(part.strip() for part in line.split("|")), id=line) for line in lines]


def go(effects):
    """An order that can be given in any phase, and a counter of each kind."""
    return (
        "counters = { n = {}, team.per = 'side', all.per = 'game', spot.per = 'region' }\n"
        "[orders.go]\n"
        "phase = ['research', 'purchase', 'combat-move', 'combat', 'noncombat-move', 'placement']\n"
        f"then = [{effects}]\n"
    )


def gained(game):
    """What the rule has given, whatever else has been paid."""
    told = (event for entry in game.record for event in entry.events)
    return sum(e.amount for e in told if e.kind is EventKind.PAID and e.text.startswith("Mine:"))


@pytest.mark.parametrize(
    ("amount", "value"),
    rows("""
    "cash" | 50
    "income" | 32
    "round" | 3
    { sum = [1, 2, "round"] } | 6
    { smallest = [4, "round"] } | 3
    { largest = [4, "round"] } | 4
    { amount = "income", of = "friendly" } | 57
    { amount = 7, times = 3, divided_by = 2, plus = 5, minus = 1 } | 14
    { amount = 7, divided_by = 0 } | 0
    { amount = 7, most = 5 } | 5
    { dice = 4 } | 4
    { advances = { known_to = "self" } } | 2
    { advances = { advances = "weapons", unknown_to = "enemy" } } | 5
    { territories = { held_by = "USSR" }, amount = "value" } | 24
    { territories = { capital = true, held_by = "enemy" } } | 3
    { territories = { hostile = true, regions = "sea" } } | 1
    { territories = { beside = "Germany" } } | 5
    { territories = { beside = "Japan", within = 2, regions = "land" } } | 1
    { territories = { held_by = "USSR", if = { amount = "value", exactly = 3 } } } | 2
    { territories = { held_by = "ally" }, amount = "value" } | 25
    { territories = { held_by = "neutral", beside = "capital" } } | 1
    { count = { units = "troops", owner = "mover" } } | 7
    { count = { units = "installations", owner = "USSR" } } | 3
    { count = { trait = "blitzes" } } | 3
    { count = { aboard = true } } | 1
    { count = { carrying = "infantry" } } | 1
    { count = { units = "aircraft", if = { amount = "move", at_least = 5 } } } | 1
    { count = "fighter", amount = "defence" } | 5
    { count = "fighter", amount = "defence", printed = true } | 4
    { count = "ships", amount = "attack" } | 6
    """),
)
def test_an_amount(play, amount, value):
    assert gained(play(go(f"{{ gain = {amount} }}"), "go")) == int(value)


@pytest.mark.parametrize(
    ("orders", "amount", "value"),
    rows(f"""
    {ATTACK} | {{ count = {{ moved = true }}, amount = "spaces" }} | 5
    {ATTACK} | {{ count = {{ acted = true }} }} | 5
    {LANDING}; advance combat | {{ count = {{ from_sea = true }} }} | 1
    {ATTACK}; {FIGHT} | {{ territories.embattled = true }} | 1
    advance purchase; buy 2 armor | {{ bought = "armor", amount = "cost" }} | 10
    advance purchase; buy 2 armor; advance placement; place 1 armor: Germany | {{ count.new = true }} | 1
    """),
)
def test_an_amount_later_in_the_turn(play, orders, amount, value):
    assert gained(play(go(f"{{ gain = {amount} }}"), f"{orders}; go")) == int(value)


@pytest.mark.parametrize(
    ("true", "false"),
    rows("""
    power = "Axis" | power = "Japan"
    turn_of = "self" | turn_of = "ally"
    phase = "research" | phase = "combat"
    round = 3 | round.at_most = 2
    advance = ["rockets", "jet-power"] | advance = ["rockets", "long-range"]
    attacking = true | attacking = false
    rule = "house.mine" | rule = "classic.bid"
    amount = "cash", at_most = 50 | amount = "cash", at_most = 49
    not.power = "UK" | not.power = "Germany"
    all = ["cash", "round"] | all = ["cash", "n"]
    where = "capital" | where = "sea"
    """),
)
def test_a_condition(play, true, false):
    one = "{{ gain = {}, where = 'Germany', if = {{ {} }} }}".format
    assert gained(play(go(f"{one(1, true)}, {one(2, false)}"), "go")) == 1


@pytest.mark.parametrize(
    ("effects", "what", "value"),
    rows("""
    { pay = 70 } | cash Germany | 0
    { pay = 70, to = "ally" } | cash Japan | 75
    { gain = 1, if = "n", otherwise = { gain = 2 } } | cash Germany | 52
    { add.team = 2, power = "friendly" }, { gain = "team" } | cash Germany | 54
    { add.all = 2, power = "enemy" }, { gain = "all" } | cash Germany | 56
    { set.spot = "value", where = "land" }, { gain = "spot", where = "Japan" } | cash Germany | 58
    { start = "lull" }, { stop = "lull" }, { gain = "lull" } | cash Germany | 50
    { add_units = "1 armor", times = 2, where = "Libya" } | in Libya | 2 Germany armor
    { remove = "troops", how_many = 4, where = "Ukraine" } | in Ukraine | 1 Germany armor, 1 Germany fighter
    { move = "armor", where = "Ukraine", to = "Libya", how_many = 1 } | in Libya | 1 Germany armor
    { hits = 5, where = "North Sea" } | in North Sea |
    { fire = { units = "battleship", where = "Baltic Sea" }, at.where = "North Sea" } | in North Sea |
    { revoke = "rockets" } | tech Germany | jet-power
    { hand_over = "Libya", to = "Japan" } | owner Libya | Japan
    { win = true } | winner of | Axis
    """),
)
def test_an_effect(play, effects, what, value):
    game = play(go(effects), "go")
    while game.state.agenda:
        game.play(game.decision().default)
    state, (kind, _, name) = game.state, what.partition(" ")
    found = {
        "cash": lambda: str(state.cash[name]),
        "in": lambda: force_in(game, name),
        "tech": lambda: " ".join(state.tech[name]),
        "owner": lambda: state.owners[name],
        "winner": lambda: state.winner,
    }
    assert found[kind]() == value


def test_free_units_are_placed_with_the_purchases(play):
    game = play(go("{ free_units = '2 armor' }"), "go; advance placement; place 2 armor: Germany")
    assert "2 Germany armor" in force_in(game, "Germany")
    assert game.state.cash["Germany"] == 50


def test_units_that_are_exhausted_do_not_move_after_combat(play):
    game = play(go("{ exhaust = 'armor', where = 'Ukraine' }"), f"go; {FIGHT}")
    assert "armor" in refusal_of(game, "move 1 armor: Ukraine > Eastern Europe")


def test_units_that_stand_down_leave_the_battle_to_the_rest(play):
    game = play(go("{ stand_down = 'infantry', where = 'Karelia' }"), f"go; {ATTACK}; {FIGHT}")
    rolls = (t for entry in game.record for event in entry.events for t in event.throws)
    assert sum(throw.count for throw in rolls if throw.roller != "Germany") == 1


def test_a_repair_takes_all_damage_off(play):
    tough = "[[changes]]\nunits = 'transport'\nset.hits = 3\n"
    hurt = "{ count.damaged = true }"
    effects = f"{{ hits = 2 }}, {{ gain = {hurt} }}, {{ repair = 'any' }}, {{ gain = {hurt} }}"
    game = play(
        go(f"{{ where = 'North Sea', then = [{effects}] }}") + tough, "go; advance purchase"
    )
    assert gained(game) == 1


@pytest.mark.parametrize(
    ("until", "last", "then"),
    rows("""
    phase ends | | advance purchase
    round ends | end turn; end turn; end turn | end turn
    next turn ends | end turn; end turn; end turn; end turn; end turn; advance placement | end turn
    """),
)
def test_how_long_a_name_lasts(play, until, last, then):
    sale = "[[changes]]\nif = 'sale'\nset.cost = 1"
    game = play(go(f"{{ start = 'sale', until = '{until}' }}") + sale, f"go; {last}")
    assert stat_of(game.state, "UK", "armor", Stat.COST) == 1
    assert stat_of(give(game, then).state, "UK", "armor", Stat.COST) == 5


ROUND = "; ".join(["end turn"] * 5)
BOUGHT = "advance purchase; buy 2 armor"
BLITZ = "advance combat-move; move 1 armor: Ukraine > Caucasus"
RETREAT = "advance combat-move; move 1 infantry: Ukraine > Karelia; advance combat; fight Karelia"


@pytest.mark.parametrize(
    ("moment", "orders", "keys", "value"),
    rows(f"""
    round begins | {ROUND} | then.gain = 1 | 5
    phase begins | {ROUND} | phase = "combat", then.gain = 1 | 5
    before income | end turn | then.gain = "cash" | 50
    turn ends | end turn | then.gain = "cash" | 82
    any turn ends | {ROUND} | powers = "UK", then.gain = 1 | 5
    round ends | {ROUND} | powers = "UK", then.gain = "round" | 3
    turn begins | {ROUND} | times = {{ a_game = 2, per = "side" }}, then.gain = 1 | 4
    mission | {RAID}; {FIGHT} | if.mission = "raid", then.gain = "value" | 3
    battle declared | {ATTACK}; advance combat | if.other = "USSR", then.gain = 1 | 1
    attackers fire | {ATTACK}; {FIGHT} | then.gain.against = "any" | 3
    defenders fire | {ATTACK}; {FIGHT} | role = "defender", then.gain.beside = "infantry" | 2
    battle round ends | {RETREAT}; {FIGHT} | then.gain = "battle_round" | 6
    battle ends | {RETREAT}; retreat Ukraine | if.retreated = true, then.gain = 1 | 1
    battle ends | {RETREAT}; {FIGHT} | if.retreated = true, then.gain = 1 | 0
    buy | {BOUGHT}, 1 infantry | units = "armor", then.gain = "number" | 2
    place | {BOUGHT}; advance placement; place 1 armor: Germany | then.gain = "value" | 10
    move | {ATTACK} | if.from = "Ukraine", then.gain = "number" | 5
    move | {ATTACK} | if.route.held_by = "self", then.gain = 1 | 0
    move | {ATTACK} | then.gain.count.where = "origin" | 1
    loss | {ATTACK}; {FIGHT} | powers = "UK", then.gain = {{ count = "these", amount = "cost" }} | 5
    seizure | {BLITZ} | units = "aa-gun", then.gain = "number" | 1
    advance | go | then = [{{ gain = 1 }}, {{ revoke = "this" }}] | 1
    """),
)
def test_a_moment(play, moment, orders, keys, value):
    tables = f"triggers = [{{ on = '{moment}', {keys} }}]\n" + go("{ grant = 'long-range' }")
    assert gained(play(tables, orders)) == int(value)


BOARD = f"{FIGHT}; move 1 infantry: Germany > Baltic Sea"
PLACE = f"{BOUGHT}; advance placement; place 2 armor: Germany"


@pytest.mark.parametrize(
    ("table", "keys", "orders"),
    rows(f"""
    forbid | action = "research" | research 1
    forbid | action = "attack", where = "Karelia" | {ATTACK}
    forbid | action = "move", from = "Ukraine", if.unit = "armor" | {ATTACK}
    forbid | action = "raid" | {RAID}
    forbid | action = "assault" | {LANDING}
    forbid | action = "board", units = "infantry" | {BOARD}
    forbid | action = "retreat" | {RETREAT}; retreat Ukraine
    limits | action = "buy", units = "armor", most = 1 | {BOUGHT}
    limits | action = "buy", by_cost = true, most = 9 | {BOUGHT}
    limits | action = "own", units = "armor", most = 3 | {BOUGHT}
    limits | action = "produce", units = "armor", most = 1 | {PLACE}
    changes | most.output = 1 | {PLACE}
    """),
)
def test_what_is_refused_only_under_the_rule(play, table, keys, orders):
    before, _, last = orders.rpartition("; ")
    play("", orders)
    assert refusal_of(play(f"{table} = [{{ {keys} }}]", before), last)


AMONG = "edit units Baltic Sea: 1 UK transport; advance purchase; buy 1 submarine"


@pytest.mark.parametrize(
    ("action", "orders"),
    rows(f"""
    place among enemies | {AMONG}; advance placement; place 1 submarine: Baltic Sea
    govern | edit units Germany: none; edit owner Germany: UK; {BOUGHT}
    escort | advance combat-move; edit units Ukraine: 1 bomber, 1 fighter; raid 1 bomber, 1 fighter: Ukraine > Karelia
    """),
)
def test_what_is_allowed_only_under_the_rule(play, action, orders):
    before, _, last = orders.rpartition("; ")
    assert refusal_of(play("", before), last)
    play(f"[[permit]]\naction = '{action}'", orders)


def test_a_power_may_keep_what_it_frees(play):
    orders = "edit owner Manchuria: USSR; edit owner Yakut: Germany; edit units Yakut: 1 armor"
    orders += "; advance combat-move; move 1 armor: Yakut > Manchuria"
    assert play("", orders).state.owners["Manchuria"] == "Japan"
    assert play("permit = [{ action = 'keep' }]", orders).state.owners["Manchuria"] == "Germany"


@pytest.mark.parametrize(
    ("keys", "orders", "power", "cash"),
    rows(f"""
    where = "Germany", add.value = 5 | end turn | Germany | 87
    powers = "Axis", most.income = 20 | end turn | Germany | 70
    set.research_cost = 2 | research 3 | Germany | 44
    add.raid = 4 | {RAID}; {FIGHT} | USSR | 19
    units = "armor", add.fee = 2 | {PLACE} | Germany | 36
    """),
)
def test_a_change_to_a_number_of_the_game(play, keys, orders, power, cash):
    assert play(f"changes = [{{ {keys} }}]", orders).state.cash[power] == int(cash)


@pytest.mark.parametrize(
    ("keys", "left"),
    rows("""
    powers = "Axis", set.attack = 0, how_many = 4 | 1 UK armor, 1 USSR infantry
    powers = "Axis", hits_only = "armor" | 2 USSR infantry
    powers = "Axis", never_hits = "armor" | 1 UK armor
    powers = "Allies", set.hits = 2 | 1 UK armor
    """),
)
def test_a_change_to_a_round_of_fire(play, keys, left):
    game = play(f"changes = [{{ {keys} }}]", f"{ATTACK}; advance combat; fight Karelia")
    give(game, "retreat Ukraine")
    assert (
        force_in(game, "Karelia").replace(", 1 USSR complex", "").removeprefix("1 USSR complex, ")
        == left
    )


def test_two_railways_give_nothing_off_both(play):
    line = "[[changes]]\nunits = 'infantry'\nadd.move = 1\nalong = {}\n".format
    game = play(
        line("['Germany', 'Western Europe']") + line("['Ukraine', 'Eastern Europe', 'Germany']"),
        FIGHT,
    )
    assert "only within" in refusal_of(
        game, "move 1 infantry: Ukraine > Eastern Europe > Southern Europe"
    )
    give(game, "move 1 infantry: Ukraine > Eastern Europe > Germany")


def test_an_order_that_names_a_power(play):
    gift = "names.powers = 'ally', then = { pay = 5, to = 'other' }"
    game = play(f"orders.give = {{ phase = 'research', {gift} }}", "give Japan")
    assert game.state.cash["Japan"] == 30
    assert "UK" in refusal_of(game, "give UK")


def test_an_order_with_a_destination(play):
    keys = "where = 'Ukraine', to.held_by = 'self', units = 'armor'"
    game = play(
        f"orders.ship = {{ phase = 'research', {keys}, then = {{ move = 'these', to = 'destination' }} }}",
        "ship 2 armor: Ukraine > Libya",
    )
    assert force_in(game, "Libya") == "2 Germany armor"


def test_a_raid_whose_target_is_gone_does_nothing(play):
    game = play("triggers = [{ on = 'mission', then.remove = 'complex' }]", f"{RAID}; {FIGHT}")
    assert game.state.cash["USSR"] == 24


def test_a_rule_that_keeps_the_opening_fighters_off_their_carriers_is_named(own):
    own("forbid = [{ action = 'board' }]")
    with pytest.raises(BadFile, match=r"has no deck. Mine \(house.mine\): .* may not go aboard"):
        game_from('rules = ["mine"]')


def test_a_counter_stays_within_its_bounds(play):
    effects = "{ add.m = 9 }, { gain = 'm' }, { add.m = -9 }, { gain = 'm' }"
    assert gained(play(go(effects).replace("n = {}", "m = { least = -1, most = 4 }"), "go")) == 3


def test_a_victory_that_is_judged_every_turn(play):
    goal = "victory = [{ side = 'Axis', if.holds = 'Caucasus', every_turn = true }]"
    assert play(goal, "end turn").state.winner == ""
    assert play(goal, f"{BLITZ}; end turn").state.winner == "Axis"


@pytest.mark.parametrize("room", ["'free_deck'", "{ territories = 'sea', amount = 'deck_room' }"])
def test_a_change_to_a_deck_reads_the_printed_room(own, room):
    own(f"changes = [{{ units = 'carrier', add.deck = {room} }}]")
    game = game_from('rules = ["mine"]\nunits."Baltic Sea" = "1 Germany carrier, 3 fighter"')
    assert force_in(game, "Baltic Sea") == "3 Germany fighters, 1 Germany carrier"


def test_a_unit_that_leaves_the_place_of_its_extra_hit_can_be_saved(own):
    own("changes = [{ units = 'armor', where = 'Ukraine', add.hits = 1 }]")
    game = game_from("""rules = ["mine"]
        power = "Germany"
        phase = "noncombat-move"
        units.Ukraine = "1 armor"
        damaged.Ukraine = "1 armor"
        orders = "move 1 armor: Ukraine > Eastern Europe"
    """)
    assert reloaded(game) == game
