"""Records the games that test_replay.py plays again: `make recordings`."""

import json
import lzma
import random
from pathlib import Path

import attrs

from axisgame.bots.computer import Computer
from axisgame.bots.levels import QUICK
from axisgame.core.reading import read
from axisgame.core.refusal import Refusal
from axisgame.engine.view import view
from axisgame.notation.orders import Undo, write_order
from axisgame.notation.scenario import Scenario, SideScenario
from axisgame.rules.catalogue import Catalogue, built_in_ids
from tests.bots.random_player import RandomPlayer
from tests.bots.test_house_rules import PACKS, STARTS, USES, armed, mix
from tests.bots.test_random_play import CROWDED
from tests.replay.positions import REFUSED, digest
from tests.side_games.random_director import race_proposals
from tests.side_games.random_pilot import air_proposals
from tests.support import game_from

FLEETS = {"North Sea": "1 UK carrier, 1 USA fighter", "Baltic Sea": "1 Germany transport"}
RIDER = Scenario(
    board="empty", power="UK", phase="combat-move", units=FLEETS, dice={"UK": (6,), "Germany": (1,)}
)
SAIL = "move 1 carrier: North Sea > Baltic Sea; advance combat; fight Baltic Sea"
ALLIES = Scenario(
    power="Germany",
    phase="combat-move",
    units={"Ukraine": "1 armor", "Caucasus": "2 USSR infantry, 1 UK fighter"},
    dice={"Germany": (3,), "USSR": (6,), "UK": (6,)},
)
ATTACK = "move 1 armor: Ukraine > Caucasus; advance combat; fight Caucasus"
NORWAY = Scenario(rules=("special.atlantic-invasions",), power="UK", phase="combat-move")
LANDING = "ferry 1 infantry: United Kingdom > Finland-Norway; advance combat"
# Questions that chance seldom brings.
SCENES = {
    "consent-given": (RIDER, f"{SAIL}; lose 1 USA fighter; agree; end turn"),
    "consent-refused": (RIDER, f"{SAIL}; lose 1 USA fighter; refuse; end turn"),
    "allies-disagree": (ALLIES, f"{ATTACK}; disagree; lose 1 UK fighter; end turn"),
    "real-dice": (ALLIES, f"dice real; {ATTACK}; roll 6; roll 1 6 6; end turn"),
    "norway": (NORWAY, f"{LANDING}; end turn"),
}


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value)


class Recording:
    def __init__(self, plan, seed):
        fields = attrs.asdict(attrs.evolve(plan, seed=seed))
        scenario = "".join(f"{key} = {toml(value)}\n" for key, value in fields.items() if value)
        self.game, self.orders = game_from(scenario), []
        self.data = {"scenario": scenario, "opening": digest(self.game), "orders": self.orders}

    def give(self, order):
        """Whether it is taken. Refusals are kept too, since many rules only forbid."""
        try:
            self.game.order(order)
        except Refusal:
            self.orders.append((order, REFUSED))
            return False
        self.orders.append((order, digest(self.game)))
        return True

    def play(self, proposals, turns=1, most=500):
        """Give the first legal proposal each time. A side game alone has no turns to count."""
        while turns and self.game.decision() and len(self.orders) < most:
            power = getattr(self.game.state, "power", "")
            actions = proposals(self.game)
            orders = ("undo" if isinstance(a, Undo) else write_order(a) for a in actions)
            assert any(map(self.give, orders))
            turns -= power != getattr(self.game.state, "power", "")
        return self.data


def at_random(plan, seed, turns):
    player = RandomPlayer(seed)
    return Recording(plan, seed).play(lambda game: player.proposals(game.state), turns)


def by_computer(plan, seed, turns):
    recording = Recording(plan, seed)
    computers = {side: Computer(QUICK, seed) for side in recording.game.state.board.sides}

    def proposals(game):
        asked = game.decision()
        yield computers[game.state.side(asked.seat)].choose(view(game.state, asked.seat), asked)

    return recording.play(proposals, turns)


def demo(rule):
    """A demo is the one script in which its rule is sure to act."""
    table = Catalogue()[rule].file.demo
    plan = read(table.scenario, Scenario)
    recording = Recording(attrs.evolve(plan, rules=(*plan.rules, rule)), plan.seed or 1)
    for step in table.steps:
        recording.give(step.order)
    return recording.data


def scene(plan, script):
    recording = Recording(plan, 1)
    for order in script.split("; "):
        assert recording.give(order), order
    return recording.data


def alone(name, proposals, seed):
    draw = random.Random(seed)
    return Recording(SideScenario(name), seed).play(lambda g: proposals(g.state, draw), most=200)


def games():
    yield "classic-random", at_random(Scenario(), 1, 10)
    yield "classic-crowded", at_random(CROWDED, 42, 15)
    yield "classic-quick", by_computer(Scenario(), 1, 10)
    for pack in PACKS:
        yield f"{pack}-random", at_random(armed(pack), 2, 5)
        yield f"{pack}-quick", by_computer(Scenario(rules=(pack,)), 3, 5)
    for seed in range(1, 5):
        yield f"mix-{seed}-random", at_random(armed(*mix(seed)), seed, 5)
    for seed in range(5, 7):
        yield f"mix-{seed}-quick", by_computer(Scenario(rules=tuple(mix(seed))), seed, 5)
    for rule in built_in_ids():
        yield f"{rule}-demo", demo(rule)
        if rule in USES or rule in STARTS:
            plan = attrs.evolve(armed(rule), **STARTS.get(rule, {"power": "Germany"}))
            yield f"{rule}-random", at_random(plan, 1, 1)
    # A side that never plays a card comes to discard one.
    idle = Recording(Scenario(rules=("special.event-cards",)), 1)
    yield "full-hand", idle.play(lambda game: [game.decision().default], turns=18)
    for name, (plan, script) in SCENES.items():
        yield name, scene(plan, script)
    for seed in (1, 2):
        yield f"bomb-race-{seed}", alone("bomb-race", race_proposals, seed)
        yield f"air-battle-{seed}", alone("air-battle", air_proposals, seed)


if __name__ == "__main__":
    recorded = dict(games())
    text = json.dumps(recorded)
    Path(__file__).with_name("games.json.xz").write_bytes(lzma.compress(text.encode()))
    print(f"{len(recorded)} games, {sum(len(g['orders']) for g in recorded.values())} orders")
