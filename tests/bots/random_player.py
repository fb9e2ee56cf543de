"""A seeded player that does everything a person might, and a referee that watches it play.

`play_checked(scenario, seed, rounds)` is the whole of it: any scenario, any rules.
"""

import random
from collections import Counter
from contextlib import suppress

from attrs import evolve

from axisgame.core.agenda import Roll, Rolling
from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal
from axisgame.core.side_game import SideOrder
from axisgame.engine import control, placement, research, rule_orders, side_games, validation
from axisgame.engine.apply import decision
from axisgame.engine.combat import battles, rockets
from axisgame.engine.combat.missions import is_escort, missions
from axisgame.engine.movement import (
    airfields,
    airlift,
    follow_up,
    gather,
    moving_units,
    reach,
    transports,
)
from axisgame.engine.movement.route_checks import is_objective
from axisgame.model import state as phases
from axisgame.model.actions import (
    Buy,
    Choose,
    Fight,
    Lose,
    Move,
    Pick,
    Place,
    Research,
    RuleAction,
    Switch,
)
from axisgame.model.decisions import Casualties, Offering, Orders
from axisgame.model.units import Domain, Status
from axisgame.notation.orders import Undo, lines, read_order, write_order
from axisgame.storage import opening, saves
from tests.side_games.random_director import race_proposals
from tests.side_games.random_pilot import air_proposals
from tests.support import SOAK

MOST_ORDERS = 40  # in a phase, since a rule may give a unit to place for each one placed
MOST_FACES = 400  # about as many as fit in one order


class RandomPlayer:
    """Proposes actions, of which the first legal one is taken. Some are wild on purpose."""

    def __init__(self, seed, moves=5):
        self.random = random.Random(seed)
        self.moves = moves  # in a movement phase, besides landings
        self._phase, self._given, self._giving_up = None, 0, False

    def proposals(self, state):
        waiting = decision(state)
        if (name := side_games.due(state)) and (state.agenda or self.random.random() < 0.97):
            host = side_games.hosts(state)[name]
            if not state.agenda and (offers := host.offers(state)) and self.random.random() < 0.3:
                yield self._take_up(offers)
            position = host.position(state)
            yield from (race_proposals if name == "bomb-race" else air_proposals)(
                position, self.random
            )
        if not isinstance(waiting, Orders):
            if self._giving_up and state.phase == phases.COMBAT_MOVE:
                yield Undo()
            yield self._answer(waiting)
            yield waiting.default
            return
        if self._phase != (now := (state.round, state.power, state.phase)):
            self._phase, self._given, self._giving_up = now, 0, False
        self._given += 1
        if not self._giving_up and self._given <= MOST_ORDERS:
            yield from self._orders(state)
        yield waiting.default
        # The phase cannot end: a carrier is owed, or a combat move has led to nothing.
        for owed in airfields.carriers_owed(state):
            for group in moving_units.movable(state, owed.deck.zone):
                if owed.deck.ship in group.units:
                    yield Move((group.pick(1),), (owed.deck.zone, owed.zone))
        if state.phase == phases.COMBAT_MOVE:
            self._giving_up = True
            yield Undo()

    def _answer(self, waiting):
        if isinstance(waiting, Rolling):
            sides = [throw.sides for throw in waiting.throws for _ in range(throw.count)]
            if len(sides) > MOST_FACES:
                return waiting.default
            return Roll(tuple(self.random.randint(1, most) for most in sides))
        if isinstance(waiting, Casualties):
            if waiting.options and self.random.random() < 0.2:
                return self.random.choice(waiting.options).action
            lives = [group for group in waiting.groups for _ in group.units]
            chosen = Counter(self.random.sample(lives, waiting.count))
            return Lose(tuple(group.pick(count) for group, count in chosen.items()))
        if isinstance(waiting, Offering):
            return self._take_up(waiting.offers) if self.random.random() < 0.8 else waiting.default
        if self.random.random() < 0.4:
            return waiting.default
        option = self.random.choice(waiting.options)
        some = option.groups and self.random.random() < 0.3
        return evolve(option.action, picks=(option.groups[0].pick(1),) if some else ())

    def _take_up(self, offers):
        offer = self.random.choice(offers)
        if offer.goods:
            (kind, _), most = self.random.choice(list(zip(offer.goods, offer.limits, strict=True)))
            return offer.taken(picks=(Pick(self.random.randint(1, min(2, most)), kind),))
        if offer.groups and self.random.random() < 0.5:
            return offer.taken(picks=(self.random.choice(offer.groups).pick(1),))
        return offer.taken(offer.most and self.random.randint(1, offer.most))

    def _orders(self, state):
        if (offers := rule_orders.offers(state, secret=True)) and self.random.random() < 0.6:
            yield (action := self._take_up(offers))
            raise AssertionError(f"offered but refused: {write_order(action)}")
        yield from self._own_orders(state)

    def _own_orders(self, state):
        chance, choice = self.random.random, self.random.choice
        if state.phase == phases.RESEARCH:
            if (charts := research.open_charts(state)) and chance() < 0.5:
                dice, chart = self.random.randint(1, 3), choice(charts)
                aim = choice(research.still_to_win(state, chart)) if chart.named else ""
                unsaid = state.rules.has_researchers and chance() < 0.7
                yield Research(dice, "" if unsaid else chart.name, aim)
        elif state.phase == phases.PURCHASE:
            for _ in range(2 * (self._given <= 3)):
                added = [name for name, kind in state.rules.kinds.items() if kind.rule]
                kind = choice(added if added and chance() < 0.4 else list(state.rules.kinds))
                yield Buy((Pick(self.random.randint(1, 3), kind),))
        elif state.phase == phases.COMBAT:
            if shots := rockets.possible_rockets(state):
                yield choice(shots)
            if due := [*state.battles, *battles.optional(state)]:
                yield Fight(choice(due).region)
            if state.standing_by:
                yield Switch()
        elif state.phase == phases.PLACEMENT:
            for kind, count in placement.waiting(state).items():
                if sites := placement.sites(state, kind):
                    yield Place((Pick(count, kind),), choice(sites))
                    yield Place((Pick(1, kind),), choice(sites))
            if state.reserves and (openings := list(placement.openings(state))):
                yield choice(openings)
                raise AssertionError("an opening was refused")
        else:
            if self._given <= 4:
                yield from self._second_moves(state)
            if state.battles:
                return
            if state.phase == phases.NONCOMBAT_MOVE and self._given <= 12:
                yield from self._landings(state)
            if self._given <= 3:
                yield from self._airlifts(state)
            if state.phase == phases.COMBAT_MOVE and self._given <= len(missions(state)):
                yield from self._missions(state)
            if self._given <= self.moves:
                yield from self._moves(state)

    def _second_moves(self, state):
        for battle in state.battles:
            parts = gather.able(state, battle.region)
            for part in self.random.sample(parts, min(1, len(parts))):
                yield from gather.send(state, battle.region, [(part, 1)])[0]
        for origin in follow_up.spearheads(state):
            group = next(
                g for g in moving_units.movable(state, origin) if Status.FRESH in g.units[0].status
            )
            if found := list(reach.destinations(state, (group.pick(1),), (origin,)).values()):
                yield (move := self.random.choices(found, [_appeal(state, m) for m in found])[0])
                raise AssertionError(f"lit up but refused: {write_order(move)}")

    def _landings(self, state):
        for region, units in airfields.stranded(state).items():
            for group in moving_units.movable(state, region):
                if units[0] in group.units:
                    found = reach.destinations(state, (group.pick(1),), (region,))
                    if found:
                        yield self.random.choice(list(found.values()))

    def _missions(self, state):
        """Missions have few targets, so a move drawn by chance would hardly ever be one."""
        name, mission = list(missions(state).items())[-self._given]
        orders = [
            Move((Pick(1, unit.kind),), (origin, target), name)
            for origin, unit in state.acting_units()
            if not mission.unit_fault(state, unit)
            for target, steps in state.board.distances(origin).items()
            if 0 < steps <= 4 and not mission.target_fault(state, target)
        ]
        for order in self.random.sample(orders, min(2, len(orders))):
            there = state.at(order.route[0])
            for escort in [unit for unit in there if is_escort(state, unit, name)][:1]:
                yield evolve(order, picks=(*order.picks, Pick(1, escort.kind)))
            yield order

    def _airlifts(self, state):
        lifts = [
            (origin, (Pick(1, plane.kind), Pick(1, load.kind)))
            for origin, plane in state.acting_units()
            if state.kind(plane).domain is Domain.AIR
            for load in state.at(origin)
            if load.owner == plane.owner and transports.can_carry(state, plane, load)
        ]
        if lifts and self.random.random() < 0.5:
            origin, picks = self.random.choice(lifts)
            if found := reach.destinations(state, picks, (origin,)):
                yield (move := self.random.choice(list(found.values())))
                raise AssertionError(f"lit up but refused: {write_order(move)}")

    def _moves(self, state):
        # By kind first, or infantry would make nearly every move.
        places = {}
        for region, unit in state.acting_units():
            places.setdefault(unit.kind, []).append(region)
        for _ in range(6 * bool(places)):
            kind = self.random.choice(sorted(places))
            origin = self.random.choice(places[kind])
            groups = moving_units.movable(state, origin)
            picks = tuple(
                group.pick(self.random.randint(1, len(group.units)))
                for group in groups
                if group.kind == kind or self.random.random() < 0.25
            )
            if not picks:
                continue
            if self.random.random() < 0.2:
                yield self._wild_move(state, picks, origin)
            if found := list(reach.destinations(state, picks, (origin,)).values()):
                move = self.random.choices(found, [_appeal(state, move) for move in found])[0]
                if self.random.random() < 0.5:
                    others = reach.alternatives(state, picks, (origin, move.route[-1]), most=4)
                    move = self.random.choice(others or [move])
                yield move
                raise AssertionError(f"lit up but refused: {write_order(move)}")

    def _wild_move(self, state, picks, origin):
        near = [name for name, steps in state.board.distances(origin).items() if steps <= 3]
        route = (origin, *self.random.choices(near, k=self.random.randint(1, 2)))
        return Move(picks, route, ferry=self.random.random() < 0.3)


def _appeal(state, move):
    end = move.route[-1]
    by_sea = moving_units.sea_leg(state, move.route) and not state.board.is_sea(end)
    troops = any(state.rules.kinds[pick.kind].domain is Domain.LAND for pick in move.picks)
    if state.phase == phases.COMBAT_MOVE and state.board.is_sea(end):
        return 30 if control.is_hostile(state, state.power, end) else 0.1
    if move.mission or (troops and by_sea and is_objective(state, state.power, end)):
        return 30
    return 5 if control.is_hostile(state, state.power, end) else 1


def _census(state):
    return Counter((unit.owner, unit.kind) for stack in state.units.values() for unit in stack)


def check_accounts(before, after, events):
    """Every change to units, cash and owners is told by an event."""
    census, cash, owners = _census(before), dict(before.cash), dict(before.owners)
    for event in events:
        if event.kind is EventKind.PAID:
            cash[event.power] += event.amount
            assert cash[event.power] >= 0, event.text
        elif event.kind is EventKind.CAPTURED:
            owners[event.region] = event.power
            owners = {region: power for region, power in owners.items() if power}
        for tally in event.units:
            if event.kind is EventKind.PLACED:
                census[tally.owner, tally.kind] += tally.count
            elif event.kind in (EventKind.LOST, EventKind.SEIZED, EventKind.CONVERTED):
                census[tally.owner, tally.kind] -= tally.count
            if event.kind is EventKind.CONVERTED:
                census[tally.owner, event.into] += tally.count
            if event.kind is EventKind.SEIZED:
                census[event.power, tally.kind] += tally.count
    assert census == _census(after)
    assert cash == after.cash
    assert owners == after.owners


def check_position(state, events):
    assert validation.first_fault(state) is None
    if any(event.kind is EventKind.TURN for event in events):
        assert not any(u.route or u.spent or u.shore for us in state.units.values() for u in us)


def _rule_orders(state, action, events):
    """Names for what an action did, so that a test can see that the player was thorough."""
    yield from (event.kind.value for event in events)
    yield (
        action.verb
        if isinstance(action, Choose | RuleAction | SideOrder)
        else type(action).__name__.lower()
    )
    if isinstance(action, Move):
        yield action.mission or ("ferry" if action.ferry else "move")
        if airlift.is_airlift(state, action.picks):
            yield "drop" if airlift.is_drop(state, action.picks) else "airlift"
        elif action.mission and len(action.picks) > 1:
            yield "escort"
        elif state.phase == phases.NONCOMBAT_MOVE and state.battles:
            yield "second attack"
        elif any(Status.LANDED in unit.status for unit in state.at(action.route[-1])):
            yield "landing"
    if isinstance(action, Buy | Place):
        yield from (f"{type(action).__name__.lower()} {pick.kind}" for pick in action.picks)
    if isinstance(action, Move) and any(p.owner not in ("", state.power) for p in action.picks):
        yield "joint move"
    if any(purchase.via for purchase in state.purchases):
        yield "convoy"
    if any("from the sea" in event.text for event in events):
        yield "assault"


class Twin:
    """The same game, written as a save and read back.

    The soak does so at every decision, and other runs whenever one is of a sort not yet `seen`.
    Only the last orders of its record are kept, or a long game would take quadratic time.
    """

    def __init__(self, game, seen):
        self.game, self.seen = game.fork(), seen

    def follow(self, game, text, done):
        self.game.order(text)
        sort = game.state.phase, tuple(map(type, game.state.agenda[:1])), frozenset(done)
        if SOAK or sort not in self.seen:
            self.seen.add(sort)
            self._reload()
        last, theirs = self.game.record[-1], game.record[-1]
        assert (self.game.state, self.game.dice) == (game.state, game.dice)
        # With no earlier checkpoint to patch, the twin writes each of its own whole.
        assert text == "undo" or (last.events, last.changes) == (theirs.events, theirs.changes)

    def _reload(self):
        del self.game.record[: -len(self.game.undoable) - 1]
        for index, entry in enumerate(self.game.record[:-1]):
            self.game.record[index] = type(entry)(entry.order, ())
        last = self.game.record[-1]
        self.game = saves.from_text(saves.Writer().text(self.game))
        assert self.game.record[-1] == last


def play_checked(scenario, seed, rounds=0, player=None, turns=0, seen=None):
    """Play some rounds and turns, checking every action. Returns the game and what was done."""
    game, done = opening.start(scenario), Counter()
    for order in () if game.state.winner else lines(scenario.orders):
        game.order(order)
    player, twin = player or RandomPlayer(seed), Twin(game, set() if seen is None else seen)
    turns += rounds * len(game.state.board.turns)
    while done["turn"] < turns and not game.state.winner:
        before, dice, length = game.state, game.dice.copy(), len(game.record)
        frozen = before.copy()
        for action in player.proposals(before):
            try:
                events = game.play(action)
                break
            except Refusal as refusal:
                done["refusal"] += 1
                assert refusal.reason[0].isupper() or refusal.reason[0].isdigit()
                assert (game.state, game.dice, len(game.record)) == (frozen, dice, length)
        else:
            raise AssertionError(f"no legal answer to: {decision(before).prompt}")
        assert before == frozen, "an earlier state was changed"
        text = "undo" if isinstance(action, Undo) else write_order(action)
        if not isinstance(action, Undo):
            assert read_order(before, text) == action
            check_accounts(before, game.state, events)
        check_position(game.state, events)
        done.update(names := list(_rule_orders(game.state, action, events)))
        twin.follow(game, text, names)
    return game, done


def play_unchecked(scenario, seed, rounds):
    """The game after some rounds of the same player, with no referee."""
    game, player = opening.start(scenario), RandomPlayer(seed, moves=10)
    while game.state.round <= rounds and not game.state.winner:
        for action in player.proposals(game.state):
            with suppress(Refusal):
                game.play(action)
                break
    return game
