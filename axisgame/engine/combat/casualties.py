"""Choosing who takes the hits."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve, frozen

from axisgame.core.agenda import Action
from axisgame.core.dice import ANY_TARGET, Targets
from axisgame.core.events import EventKind
from axisgame.core.matching import Matching
from axisgame.core.refusal import Refusal
from axisgame.engine import groups
from axisgame.engine.combat import aim, forces
from axisgame.engine.combat.aim import can_hit
from axisgame.engine.operations import Play, Step, destroy, tell
from axisgame.engine.terms import At
from axisgame.model import phrases
from axisgame.model.actions import Choose, Lose, Pick
from axisgame.model.decisions import Casualties, Choice, Group, Option
from axisgame.model.state import State
from axisgame.model.units import Domain, Status, Trait, Unit


@frozen
class Hits:
    count: int
    only: Targets = ANY_TARGET

    def __str__(self) -> str:
        return f"{phrases.amount(self.count, 'hit')} can fall only on {aim.spelled(self.only)}."


def has_standing_order(state: State, defender: str) -> bool:
    """Whether this defender has asked not to be asked."""
    return defender in state.loss_orders and defender not in state.acting


@frozen
class TakeHits(Step):
    """One side picks its casualties from `targets`."""

    tag = "take-hits"
    region: str
    targets: tuple[int, ...]
    hits: tuple[Hits, ...]
    at_once: bool  # they leave now, rather than fire back first
    disputed: bool = False  # the defenders could not agree, so the attacker picks
    outright: bool = False  # each destroys a unit, however many hits that could take

    def ask(self, state: State) -> Casualties | None:
        found = self._groups(state)
        cheapest = self._counts(state, found)
        if not (count := sum(cheapest)):
            return None
        units = [unit for group in found for unit in group.units]
        owners = list(dict.fromkeys(unit.owner for unit in units))
        attacking = state.allied(state.power, owners[0])
        shared = not attacking and len(owners) > 1 and not self.disputed
        chooses = state.power if attacking or self.disputed else ""
        seat = chooses or forces.leader(state, self.region, units)
        who = f"{phrases.listed(owners)} agree on" if shared else f"{seat} chooses"
        prompt = f"{who} {phrases.amount(count, 'casualty', 'casualties')} in {self.region}."
        for hits in self.hits:
            if hits.only and not all(can_hit(state, hits.only, unit) for unit in units):
                prompt += f" {hits}"
        # If the dearest choice is also the cheapest, there is no other.
        dearest = self._counts(state, found[::-1])[::-1]
        plain = cheapest == dearest or _are_one_target(found, count)
        return Casualties(
            seat,
            prompt,
            Lose(groups.picks_for(found, cheapest)),
            count,
            found,
            tuple(power for power in state.board.owners if state.allied(power, owners[0])),
            only_answer=plain or (not attacking and has_standing_order(state, seat)),
            options=(Option("disagree", f"Cannot agree: {state.power} picks"),) if shared else (),
        )

    def answer(self, play: Play, action: Action) -> None:
        if not isinstance(action, Lose):
            play.next(evolve(self, disputed=True))
            return
        state = play.state
        assert isinstance(play.asked, Casualties)
        chosen = self._chosen(state, play.asked.groups, action.picks)
        guests = [u for u in chosen if _is_passenger(state, u)]
        sunk = {unit.id for unit in chosen}
        if any(guest.aboard not in sunk for guest in guests):
            play.next(AskConsent(self, action.picks, guests[0].owner))
        else:
            self._suffer(play, chosen)

    def suffer(self, play: Play, picks: tuple[Pick, ...]) -> None:
        self._suffer(play, self._chosen(play.state, self._groups(play.state), picks))

    def _suffer(self, play: Play, chosen: Sequence[Unit]) -> None:
        state = play.state
        blows = Counter(unit.id for unit in chosen)
        dead, damaged = [], []
        for unit in (unit for unit in state.at(self.region) if unit.id in blows):
            damage = unit.damage + blows[unit.id]
            if self.outright or damage >= forces.lives(state, self.region, unit):
                dead.append(unit)
            else:
                damaged.append(evolve(unit, damage=damage))
        if damaged:
            state.put(self.region, damaged)
            text = f"Damaged: {phrases.force(state.rules, damaged)}."
            tell(play, EventKind.NOTE, text, region=self.region)
        if state.battle:
            state.battle = evolve(state.battle, quiet_rounds=0)
        if self.at_once:
            play.next(*At.CASUALTIES.steps(state, self.region))
            destroy(play, self.region, dead)
        elif dead:
            battle = forces.current(state)
            state.battle = evolve(battle, marked=(*battle.marked, *(unit.id for unit in dead)))
            text = f"Hit: {phrases.force(state.rules, dead)}."
            tell(play, EventKind.HIT, text, region=self.region, units=dead)

    def _groups(self, state: State) -> tuple[Group, ...]:
        """The targets, cheapest first. A unit stands once for each hit that it can still take."""
        found = _sorted_lives(state, self.region, set(self.targets), self.outright)
        if found and _is_taken_last(state, found[-1].units[0]) and not self._last(state, found):
            return tuple(group for group in found if not _is_taken_last(state, group.units[0]))
        return found

    def _last(self, state: State, found: Sequence[Group]) -> int:
        """How many hits can fall on nothing but units that are taken last."""
        counts = zip(found, self._counts(state, found), strict=True)
        return sum(count for group, count in counts if _is_taken_last(state, group.units[0]))

    def fitting(self, state: State, units: Sequence[Unit]) -> list[bool]:
        """For each unit in turn, whether a hit is left that can fall on it."""
        if not any(hits.only for hits in self.hits):
            total = sum(hits.count for hits in self.hits)
            return [index < total for index in range(len(units))]
        room = Matching({index: hits.count for index, hits in enumerate(self.hits)})
        return [
            room.add([i for i, hits in enumerate(self.hits) if can_hit(state, hits.only, unit)])
            for unit in units
        ]

    def _counts(self, state: State, found: Sequence[Group]) -> list[int]:
        fits = iter(self.fitting(state, [unit for group in found for unit in group.units]))
        return [sum(next(fits) for _ in group.units) for group in found]

    def _chosen(self, state: State, found: Sequence[Group], picks: tuple[Pick, ...]) -> list[Unit]:
        chosen = groups.take(state, found, picks, "among those that can be hit")
        if len(chosen) != (due := sum(self._counts(state, found))):
            wanted = phrases.amount(due, "casualty", "casualties")
            raise Refusal(f"Choose {wanted}, not {len(chosen)}.")
        if (last := [u for u in chosen if _is_taken_last(state, u)]) and len(last) > self._last(
            state, found
        ):
            reason = f"The {last[0].kind} takes a hit only if nothing else can."
            raise Refusal(state.rules.blame_trait(last[0].kind, Trait.TAKEN_LAST, reason))
        if not all(self.fitting(state, chosen)):
            reason = " ".join(str(hits) for hits in self.hits if hits.only)
            attacking = not state.allied(state.power, chosen[0].owner)
            for rule in aim.confining_rules(state, attacking) if state.battle else ():
                reason = state.rules.blame(rule, reason)
            raise Refusal(reason)
        return chosen


def _are_one_target(found: Sequence[Group], count: int) -> bool:
    """Whether the groups are only the lives of one unit, or of like units that take one hit."""
    members = {frozenset(unit.id for unit in group.units) for group in found}
    return len(members) == 1 and 1 in (count, len(found[0].units))


def _sorted_lives(
    state: State, region: str, targets: set[int], outright: bool
) -> tuple[Group, ...]:
    stack = state.at(region)
    laden, units = {unit.aboard for unit in stack}, [unit for unit in stack if unit.id in targets]
    order = (
        state.loss_orders.get(forces.leader(state, region, units), ())
        if units and state.loss_orders
        else ()
    )
    # One of each sort is judged for the rest.
    sorts: dict[object, list[Unit]] = {}
    for u in units:
        sorts.setdefault(
            (u.owner, u.kind, u.damage, u.spent, u.status, u.id in laden and u.id), []
        ).append(u)
    lives = [
        like if damage == like[0].damage else [evolve(unit, damage=damage) for unit in like]
        for like in sorts.values()
        for damage in range(
            like[0].damage, like[0].damage + 1 if outright else forces.lives(state, region, like[0])
        )
    ]

    def rank(like: list[Unit]) -> tuple[int, ...]:
        unit = like[0]
        fatal = outright or unit.damage + 1 >= forces.lives(state, region, unit)
        return (
            _is_taken_last(state, unit),
            fatal,
            *_worth(state, region, unit, order),
            -unit.damage * outright,
        )

    found: dict[tuple[str, str, tuple[str, ...]], list[Unit]] = {}
    for like in sorted(lives, key=rank):
        tags = _tags(state, region, like[0], outright)
        found.setdefault((like[0].owner, like[0].kind, tags), []).extend(like)
    return tuple(Group(*key, tuple(members)) for key, members in found.items())


def _is_taken_last(state: State, unit: Unit) -> bool:
    return unit.kind in state.rules.with_trait[Trait.TAKEN_LAST]


def _is_passenger(state: State, unit: Unit) -> bool:
    return unit.owner not in state.acting and state.allied(state.power, unit.owner)


def _worth(state: State, region: str, unit: Unit, order: tuple[str, ...]) -> tuple[int, ...]:
    kind = state.kind(unit)
    return (
        order.index(unit.kind) if unit.kind in order else len(order),
        kind.cost,
        _is_passenger(state, unit),
        sum(state.kind(load).cost for load in state.cargo(region, unit))
        if kind.domain is not Domain.LAND
        else 0,
        forces.value(state, unit, unit.owner in state.acting),
        -unit.spent,
    )


def _tags(state: State, region: str, unit: Unit, outright: bool) -> tuple[str, ...]:
    """Only the differences that could matter to the owner."""
    tags = groups.load_tags(state, region, unit)
    if unit.owner in state.acting and state.kind(unit).domain is Domain.AIR:
        tags += (groups.range_tag(state, unit),)
    if unit.owner in state.acting and state.kind(unit).domain is Domain.LAND:
        dropped, landed = Status.DROPPED in unit.status, Status.LANDED in unit.status
        tags += ("by air" if dropped else "by sea" if landed else "overland",)
    if (lives := forces.lives(state, region, unit)) > 1 and outright:
        tags += ("damaged" if unit.damage else "undamaged",)
    elif lives > 1:
        tags += ("destroyed" if unit.damage + 1 == lives else "damaged",)
    return tags


@frozen
class AskConsent(Step):
    """An ally's aircraft is a casualty in the attacker's battle only if its owner agrees."""

    tag = "ask-consent"
    hits: TakeHits
    picks: tuple[Pick, ...]
    owner: str

    def ask(self, state: State) -> Choice:
        options = (Option("agree", "Agree"), Option("refuse", "Refuse"))
        prompt = f"{self.owner}: may {state.power} take your aircraft as casualties?"
        return Choice(self.owner, prompt, options[0].action, options)

    def answer(self, play: Play, action: Action) -> None:
        if action == Choose("agree"):
            self.hits.suffer(play, self.picks)
            return
        spared = {u.id for u in play.state.at(self.hits.region) if u.owner == self.owner}
        play.next(evolve(self.hits, targets=tuple(t for t in self.hits.targets if t not in spared)))
