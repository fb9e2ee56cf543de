"""A stranger's rule file is only data: each file here is written to pass one of the limits."""

import json
from collections import Counter
from contextlib import suppress

import pytest

from axisgame.core.events import EventKind
from axisgame.core.refusal import BadFile, Refusal
from axisgame.rules.language import steps
from axisgame.rules.language.counters import LARGEST
from axisgame.rules.language.effects import MOST_ADDED
from axisgame.rules.language.file import DEEPEST
from axisgame.rules.language.queries import MOST_DICE
from axisgame.rules.language.steps import MOST_CAUSES, MOST_EFFECTS
from axisgame.storage import saves
from tests.support import force_in, game_from, give, refusal_of, reloaded

COUNTER = "counters.n = { per = 'game', hidden = true }\n"
BATTLE = """
phase = "combat-move"
units = { Caucasus = "2 infantry", Ukraine = "2 infantry" }
orders = "move 2 infantry: Caucasus > Ukraine"
"""


@pytest.fixture
def start(own):
    def game(tables, scenario=""):
        own(tables)
        return game_from(f'rules = ["mine"]\nboard = "empty"\nseed = 1\n{scenario}')

    return game


def events(game, kind):
    return [event for entry in game.record for event in entry.events if event.kind is kind]


def warnings(game):
    return " ".join(event.text for event in events(game, EventKind.WARNING))


def order(effects):
    return f"orders.go = {{ phase = 'research', then = {effects} }}\n"


def trigger(moment, effects, more=""):
    return f"[[triggers]]\non = {json.dumps(moment)}\nthen = {effects}\n{more}\n"


def nested(opening, middle, closing, depth):
    return opening * depth + middle + closing * depth


SEARCH = "{ territories = { has = { units = 'any', if = { count = 'infantry' } } } }"
REFUSED = {
    "deep amounts": (
        order(f"{{ gain = {nested('{ amount = ', '1', ' }', 30)} }}"),
        f"{DEEPEST} deep",
    ),
    "deep lists": (f"rulings = {nested('[', '', ']', 5000)}", "nested"),
    "nested searches": (order(f"{{ gain = {SEARCH} }}"), "searches the board too often"),
    "a search for each power": (
        order(f"{{ gain = {nested('''{ of = 'friendly', amount = ''', '1', ' }', 9)} }}"),
        "searches the board too often",
    ),
    "a set that names itself": ("regions.loop = { beside = 'loop' }", "loop"),
    "sets that name each other": ("regions = { ping = 'pong', pong = 'ping' }", "pong"),
    "a large number": (order("{ gain = 1000000000 }"), "at most"),
    "a long file": (f"rulings = {json.dumps(['x' * 99] * 3000)}", "200000 characters"),
    "a long name": (order(f"{{ remove = '{'x' * 100_000}', where = 'Russia' }}"), "xxx"),
}


@pytest.mark.parametrize(("tables", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_file_past_a_limit_is_refused(start, tables, cause):
    with pytest.raises(BadFile, match=cause) as caught:
        start(tables)
    assert len(str(caught.value)) < 600


def test_a_name_that_is_listed_often_counts_once(start):
    moments, places = ["turn ends"] * 5000, json.dumps(["capital"] * 5000)
    game = start(trigger(moments, f"{{ gain = 1, where = {places} }}"))
    assert give(game, "end turn").state.cash["USSR"] == 24 + 24 + 1


def test_amounts_stop_growing(start):
    square = "{ set = { n = { amount = 'n', times = 'n', plus = 2 } } }, "
    game = start(COUNTER + order(f"[{square * 60}{{ gain = 'n' }}]"))
    assert give(game, "go").state.cash["USSR"] == 24 + LARGEST
    assert reloaded(game) == game


def test_a_name_that_lasts_is_a_number_that_a_save_can_hold(start):
    game = start(
        order("[{ start = 'sale' }, { number = 'sale' }]") + "[[changes]]\nset.cost = 'sale'"
    )
    give(game, "go", "advance purchase", "buy 1 armor")
    assert reloaded(game).state.cash["USSR"] == 23


def test_dice_are_limited(start):
    game = start(order("{ gain = { dice = { amount = 999, times = 999 } } }"), "dice.USSR = [1]")
    assert give(game, "go").state.cash["USSR"] == 24 + MOST_DICE


def test_breakthroughs_end_with_the_chart(start):
    game = start(order("{ breakthroughs = { amount = 999, times = 999 } }"))
    assert len(give(game, "go").state.tech["USSR"]) == 6


@pytest.mark.parametrize("effect", ["add_units", "free_units"])
def test_an_effect_adds_only_so_many_units(start, effect):
    game = start(order(f"{{ {effect} = '99 infantry', times = 999, where = 'Russia' }}"))
    assert f"at most {MOST_ADDED} units" in refusal_of(game, "go")


def test_triggers_that_set_each_other_off_are_stopped_and_named(start):
    game = start(
        trigger("place", "{ remove = 'infantry' }")
        + trigger("loss", "{ add_units = '1 infantry' }"),
        'phase = "placement"\nbought = "1 infantry"\norders = "place 1 infantry: Russia"',
    )
    assert f"{MOST_CAUSES} deep" in warnings(game)
    assert "house.mine triggers[1], house.mine triggers[2]" in warnings(game)


def test_a_chain_of_triggers_is_followed_through_dice(start):
    game = start(
        trigger("place", "{ add_units = '1 infantry', if = { dice = 1 } }"),
        'phase = "placement"\nbought = "1 infantry"\norders = "place 1 infantry: Russia"',
    )
    assert force_in(game, "Russia").startswith(f"{1 + MOST_CAUSES} USSR infantry")


EVERYWHERE = nested("{ where = 'anywhere', then = ", "{ add = { n = 1 } }", " }", 6)


def test_a_turn_has_only_so_many_effects_and_the_next_has_its_own(start):
    game = start(
        COUNTER + order("{ gain = 1 }") + trigger("turn ends", EVERYWHERE, "powers = 'USSR'")
    )
    give(game, "end turn")
    assert f"at most {MOST_EFFECTS} effects" in warnings(game)
    assert give(game, "go").state.cash["Germany"] == 33


def test_an_order_whose_effects_could_not_run_is_not_paid_for(start):
    sale = "orders.sale = { phase = 'purchase', price = 5, then = { grant = 'rockets' } }\n"
    game = start(COUNTER + sale + trigger("phase begins", EVERYWHERE, "phase = 'purchase'"))
    assert "effects" in refusal_of(give(game, "advance purchase"), "sale")


def test_an_effect_that_searches_counts_as_many(start):
    heavy = "{ add = { n = { sum = [1, " + "{ count = 'carrier' }, " * 20 + "] } } }"
    game = start(COUNTER + order(f"[{{ where = 'anywhere', then = {heavy} }}]"))
    assert f"at most {MOST_EFFECTS} effects" in warnings(give(game, "go"))


def test_triggers_that_are_set_off_count_as_effects(own):
    many = trigger("loss", "{ add = { n = 1 } }", "powers = 'USSR'") * 100
    own(COUNTER + order("{ remove = { units = 'any', where = 'anywhere' } }") + many)
    game = game_from('rules = ["mine"]\norders = "go"')
    assert f"at most {MOST_EFFECTS} effects" in warnings(game)


def test_a_question_that_sets_itself_off_can_always_be_declined(start):
    game = start(
        "orders.more = { on = 'place', again = true, then = { add_units = '1 infantry' } }",
        'phase = "placement"\nbought = "1 infantry"\norders = "place 1 infantry: Russia"',
    )
    give(game, "more", "more", "end turn")
    assert (game.state.power, force_in(game, "Russia")[:15]) == ("Germany", "3 USSR infantry")


NO_RETREAT = "[[forbid]]\naction = 'retreat'\n"
ENDLESS = {
    "nobody can hit": "[[changes]]\nset = { attack = 0, defence = 0 }",
    "nobody has dice": "[[changes]]\nset = { attack_dice = 0, defence_dice = 0 }",
    "hits fall on nothing": "[[changes]]\nhits_only = 'sea'",
    "round 1 only": "[[changes]]\nunless.battle_round = 1\nset = { attack = 0, defence = 0 }",
    "only between rounds can they hit": (
        "[[changes]]\nunless = 'lull'\nset = { attack = 0, defence = 0 }\n"
        + trigger("battle round ends", "{ start = 'lull' }")
        + trigger("attackers fire", "{ stop = 'lull' }")
    ),
    "damage is mended": "[[changes]]\nset = { hits = 5 }\n"
    + trigger("battle round ends", "{ repair = 'any' }"),
    "losses are replaced": trigger("loss", "{ add_units = '1 infantry', times = 'number' }"),
    "armies grow": trigger("battle round ends", "{ add_units = '150 infantry' }", "role = 'both'"),
}


@pytest.mark.parametrize("tables", ENDLESS.values(), ids=ENDLESS)
def test_every_battle_ends(start, tables, monkeypatch):
    monkeypatch.setattr(steps, "MOST_EFFECTS", 100)
    game = give(start(NO_RETREAT + tables, BATTLE), "end turn")
    assert game.state.power == "Germany"


CIRCLES = {
    "income": ("[[income]]\namount = 'income'", "[[changes]]\nadd.income = 'income'"),
    "value": ("[[changes]]\nadd.value = 'income'", "[[changes]]\nadd.yield = 'value'"),
    "fire": ("[[changes]]\nset.attack = 'defence'", "[[changes]]\nset.defence = 'attack'"),
    "hits": ("[[changes]]\nset.hits = 'move'", "[[changes]]\nif = 'hits'\nset.move = 'hits'"),
    "shots": (
        "[[changes]]\nadd.attack = { against = 'any', amount = 'defence' }",
        "[[changes]]\nadd.defence = { against = 'any', amount = 'attack' }",
    ),
    "cost": (
        "[[changes]]\nadd.cost = { count = 'any', amount = 'cost' }",
        "[[changes]]\nadd.cost = 'income'",
    ),
}


@pytest.mark.parametrize(("one", "other"), CIRCLES.values(), ids=CIRCLES)
def test_numbers_that_read_each_other_through_two_rules(own, one, other):
    own(one), own(other, "theirs")
    game = game_from(f'rules = ["mine", "theirs"]\nboard = "empty"\nseed = 1\n{BATTLE}')
    give(game, "end turn", "advance purchase")
    assert game.state.power == "Germany"
    assert reloaded(game) == game


TEXT = "A {0} {units} {scope.state} %s [b]x[/] [/none]"
QUOTED = json.dumps(f"{TEXT}\x1b\x07\u202e\n")


def test_text_stays_text(own):
    path = own("")
    path.write_text(
        f"title = {QUOTED}\ntext = {QUOTED}\ncounters.n.title = {QUOTED}\n"
        f"[[forbid]]\naction = 'research'\nreason = {QUOTED}\n"
        f"[orders.go]\nphase = 'research'\ntitle = {QUOTED}\ntext = {QUOTED}\n"
        f"then = [{{ say = {QUOTED} }}, {{ add.n = 1 }}, {{ exhaust = 'armor', where = 'Russia' }}]"
    )
    game = game_from('rules = ["mine"]\norders = "go"')
    told = [event.text for event in game.record[-1].events]
    assert all(text.isprintable() for text in told)
    assert told[1] == f"{TEXT}: {TEXT}"
    assert told[3].startswith(f"{TEXT}: ")
    assert TEXT in refusal_of(game, "research 1")


ASKING = """
[orders.guess]
on = "phase begins"
phase = "purchase"
where = "Russia"
units = "armor"
then = [
    { then = [{ gain = { dice = 2 } }, { say = "Rolled." }] },
    { gain = { dice = 1, plus = { count = "these", amount = "cost" } } },
    { remove = "these", how_many = "number" },
    { add_units = "1 infantry" },
    { gain = "value" },
]
"""
DAMAGE = {
    "rule": ["house.gone", ""],
    "key": ["orders.gone.then"],
    "verb": ["gone"],
    "index": [-1, 3, 10**9],
    "power": ["Atlantis", "", "Germany"],
    "region": ["Atlantis", "", "North Sea"],
    "kind": ["dragon"],
    "owner": ["Atlantis"],
    "number": [-5, 10**18],
    "count": [-1, 0, 10**9],
    "roller": ["Atlantis"],
}


def damaged(value):
    """Copies of a step's data, each with one field changed."""
    if isinstance(value, list):
        for index, each in enumerate(value):
            yield from ([*value[:index], new, *value[index + 1 :]] for new in damaged(each))
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from (value | {key: new} for new in (*DAMAGE.get(key, ()), *damaged(each)))


@pytest.mark.parametrize(
    ("orders", "tag"), [((), "ask-order"), (("guess 1 armor: Russia",), "roll-for-effect")]
)
def test_a_save_with_a_damaged_step_is_refused_or_harmless(start, orders, tag):
    game = start(ASKING, 'units.Russia = "2 armor, 1 infantry"')
    give(game, "dice real", "advance purchase", *orders)
    assert game.state.agenda[0].tag == tag
    data, opened = json.loads(saves.Writer().text(game)), Counter()
    for agenda in damaged(data["position"]["agenda"]):
        text = json.dumps(data | {"position": data["position"] | {"agenda": agenda}})
        try:
            loaded = saves.from_text(text)
        except BadFile:
            opened[False] += 1
            continue
        opened[True] += 1
        with suppress(Refusal):
            give(loaded, "guess 1 armor: Russia")
        assert reloaded(give(loaded, "end turn")).state.power == "Germany", agenda
    assert opened[True] and opened[False]
