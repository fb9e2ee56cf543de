"""A rule that the checker passes can be played, saved and exported."""

import itertools
from contextlib import suppress

import pytest
from attrs import evolve

from axisgame.core.refusal import BadFile, Refusal
from axisgame.engine import rule_orders
from axisgame.model import phrases
from axisgame.notation.orders import lines, read_order
from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import Catalogue, read_rule
from axisgame.rules.language.moments import MOMENTS
from axisgame.rules.language.summary import summary
from axisgame.storage import opening
from axisgame.storage.export import scenario_text
from axisgame.storage.rule_check import doubts
from tests.bots.random_language import RandomLanguage
from tests.bots.random_player import RandomPlayer, play_checked
from tests.bots.random_rules import POWERS, RandomRule
from tests.support import SOAK, game_from


def write_passing_rule(path, seed):
    for attempt in range(30):
        path.write_text(RandomRule(f"{seed} {attempt}").text(), encoding="utf-8")
        with suppress(BadFile):
            catalogue = Catalogue()
            doubts(catalogue.find(str(path)), catalogue)
            return
    pytest.fail("the checker passes nothing")


def forces(state):
    return {region: phrases.tallies(state.rules, units) for region, units in state.units.items()}


@pytest.mark.parametrize("seed", range(300 if SOAK else 3))
def test_a_rule_drawn_by_lot(seed, tmp_path):
    write_passing_rule(path := tmp_path / "lot.toml", seed)
    plan = Scenario(rules=(str(path),), seed=seed, cash=dict.fromkeys(POWERS, 40))
    game, done = play_checked(plan, seed, turns=7 if SOAK else 3)
    assert done["turn"]
    path.unlink()
    while game.state.agenda:
        game.play(game.decision().default)
    assert forces(game_from(scenario_text(game)).state) == forces(game.state)


# A turn with every kind of battle in it, on a board that is quick to save.
FRONT = Scenario(
    board="empty",
    power="Germany",
    cash=dict.fromkeys(POWERS, 60),
    tech={"USSR": ("rockets", "long-range")},
    units={
        "Germany": "2 infantry, 2 bomber, 1 aa-gun",
        "Eastern Europe": "4 infantry, 2 armor, 2 fighter",
        "Ukraine": "1 infantry, 2 armor",
        "Baltic Sea": "1 Germany transport, 2 infantry, 1 battleship, 2 submarine",
        "Karelia": "3 infantry, 1 UK armor, 1 USSR fighter, 1 aa-gun",
        "Caucasus": "1 aa-gun",
        "North Sea": "1 UK carrier, 1 USA fighter, 1 UK transport, 1 USA infantry, 1 UK submarine",
        "United Kingdom": "2 infantry, 1 bomber, 1 aa-gun",
    },
)
OFFENSIVE = {
    "research": "research 2",
    "purchase": "buy 2 infantry, 1 fighter, 1 transport",
    "combat-move": """
        move 1 armor: Ukraine > Caucasus > Russia
        move 3 infantry, 2 armor, 1 fighter: Eastern Europe > Karelia
        move 2 infantry: Baltic Sea > Karelia
        move 2 submarine: Baltic Sea > North Sea
        move 1 bomber: Germany > North Sea
        raid 1 bomber: Germany > United Kingdom
    """,
}


class Attacker(RandomPlayer):
    """It tries those orders before its own, and so meets every moment in one turn."""

    def __init__(self, seed):
        super().__init__(seed, moves=3)
        self._left = {phase: list(lines(text)) for phase, text in OFFENSIVE.items()}

    def _orders(self, state):
        # An order's effects are tried only when it is given, so one that is offered can be refused.
        if (offers := rule_orders.offers(state)) and self.random.random() < 0.6:
            yield self._take_up(offers)
        while left := self._left.get(state.phase):
            with suppress(Refusal):
                yield read_order(state, left.pop(0))
        yield from self._own_orders(state)


def play_drawn(path, seed, turns):
    plan = evolve(FRONT, rules=(str(path),), seed=seed, orders="dice real" * (seed % 3 == 1))
    return play_checked(plan, seed, player=Attacker(seed), turns=turns)


@pytest.mark.parametrize("seed", range(600 if SOAK else 3))
def test_a_rule_drawn_from_the_whole_language(seed, tmp_path):
    drawn = RandomLanguage(seed)
    (path := tmp_path / "lot.toml").write_text(drawn.text(), encoding="utf-8")
    assert summary(read_rule(path).file)
    for message in drawn.refusals:
        assert message.endswith((".", "?"))
        assert "wrong form" not in message
    try:
        opening.start(evolve(FRONT, rules=(str(path),)))
    except BadFile as error:  # as when it leaves a fighter no deck
        assert "fighter in" in str(error)
        return
    game, done = play_drawn(path, seed, turns=2)
    assert done["turn"] or game.state.winner
    assert all(e.text.isprintable() for entry in game.record for e in entry.events)


UPHEAVALS = [
    "remove = 'any'",
    "remove = { units = 'any', owner = 'self' }, how_many = 2",
    "remove = { units = ['carrier', 'transport', 'complex'], where = 'anywhere' }",
    "convert = 'any'",
    "convert = { owner = 'enemy' }, how_many = 1",
    "convert = 'any', into = 'fighter'",
    "move = { owner = 'self' }, to = 'capital'",
    "move = { units = 'ships', where = 'sea' }, to = 'Barents Sea'",
    "stand_down = 'any'",
    "exhaust = 'any'",
    "hand_over = ['here', 'Karelia', 'Eastern Europe', 'Germany'], to = 'enemy'",
    "hand_over = 'land'",
    "add_units = '1 fighter, 1 infantry'",
    "hits = 9",
    "hits = 2, at = { owner = 'self' }",
    "fire = 'any'",
    "win = true",
]
PAIRS = list(itertools.product(MOMENTS, UPHEAVALS))


@pytest.mark.parametrize(("moment", "effect"), PAIRS if SOAK else PAIRS[::53])
def test_any_effect_can_come_at_any_moment(moment, effect, tmp_path):
    (path := tmp_path / "lot.toml").write_text(
        f"title = 'Lot'\ntext = 'Any.'\n[[triggers]]\non = '{moment}'\nrole = 'both'\n"
        f"where = ['Karelia', 'North Sea', 'United Kingdom', 'Caucasus']\nthen = {{ {effect} }}"
    )
    game, done = play_drawn(path, PAIRS.index((moment, effect)), turns=1)
    assert done["turn"] or game.state.winner
