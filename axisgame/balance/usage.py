"""Which rules came into play in one game. docs/balance.md gives the method."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from axisgame.balance.rule_parts import RuleParts
from axisgame.balance.rule_watcher import RuleWatcher
from axisgame.core.agenda import Action
from axisgame.core.dice import Dice
from axisgame.core.events import Event, EventKind
from axisgame.engine import stats
from axisgame.engine.apply import apply, begin, decision
from axisgame.engine.operations import Step
from axisgame.model import actions
from axisgame.model.ruleset import RuleSet
from axisgame.model.state import NONCOMBAT_MOVE, PURCHASE, State
from axisgame.model.units import Stat

_EITHER_SIDE = (Stat.HITS, Stat.SUPPORT)
_ATTACKING = (*_EITHER_SIDE, Stat.ATTACK, Stat.ATTACK_DICE)
_DEFENDING = (*_EITHER_SIDE, Stat.DEFENCE, Stat.FLAK, Stat.DECK)
_NUMBERS_AT_WORK = {
    EventKind.BOUGHT: (Stat.COST,),
    EventKind.MOVED: (Stat.MOVE, Stat.LIFT, Stat.RIDERS, Stat.DECK),
}
_FIGHTING = (EventKind.BATTLE, EventKind.ROUND)


@frozen
class Stride:
    """One action of the game as it was played. The opening has no action."""

    before: State
    dice: Dice  # as they were before it
    action: Action | None
    after: State
    events: Sequence[Event]
    dice_after: Dice


class Usage:
    """The game is to be played with `rules`, and each of its strides shown to `see`."""

    def __init__(self, rules: RuleSet, parts_by_rule: Sequence[RuleParts]) -> None:
        self._unused = {each.rule: each for each in parts_by_rule if not each.opening}
        self.used = {each.rule for each in parts_by_rule if each.opening}
        self._watcher = RuleWatcher(rules, self._unused)
        self.rules = self._watcher.rules
        self._indirect: set[str] = set()
        self._steps: dict[str, list[Step]] = {}  # that a rule has waiting on the agenda
        self._asking: set[str] = set()  # the rules but for which this question would not be asked

    @property
    def indirect(self) -> set[str]:
        """The rules that were not seen to act, but may have swayed the game."""
        return (self._indirect | self._watcher.limiting) - self.used

    def see(self, stride: Stride) -> None:
        if not self._unused:
            return
        asking, waiting, self._asking, self._steps = self._asking, self._steps, set(), {}
        order = _order(stride)
        at_work = set(_numbers_at_work(stride))
        kinds = {tally.kind for event in stride.events for tally in event.units}
        suspects = self._watcher.heard | waiting.keys()
        after = stride.after
        advanced = stride.action is None or after.tech != stride.before.tech
        known = {name for won in after.tech.values() for name in won} if advanced else set()
        shopping = after.phase == PURCHASE != stride.before.phase
        for rule, mark in list(self._unused.items()):
            refitted = not mark.refitted.isdisjoint(kinds)
            if refitted or rule in asking or (shopping and _discourages(mark, after)):
                self._indirect.add(rule)
            if (mark.changes and _may_speed(mark, stride, at_work)) or (mark.lifts_a_ban and order):
                suspects.add(rule)
            if (
                not mark.kinds.isdisjoint(kinds)
                or any(event.rule == rule for event in stride.events)
                or not mark.advances.isdisjoint(known)
                or ((rule in asking or not mark.orders.isdisjoint(order)) and _is_choice(stride))
                or (mark.changes and _applies(mark, stride, at_work))
                or (mark.neutral_fee and len(after.owners) > len(stride.before.owners))
                or (
                    (rule in suspects or (refitted and _tries_traits(mark, stride, kinds)))
                    and rule not in asking
                    and self._mattered(mark, stride, waiting.get(rule, ()))
                )
            ):
                self.used.add(rule)
                self._watcher.remove(rule)
                del self._unused[rule]
        self._watcher.heard.clear()

    def _mattered(self, mark: RuleParts, stride: Stride, waiting: Sequence[Step]) -> bool:
        """Play the action again without the rule. This is what tells it from a bot's trial."""
        agenda = tuple(step for step in stride.before.agenda if step not in waiting)
        bare, dice = evolve(stride.before, rules=mark.without, agenda=agenda), stride.dice.copy()
        try:
            other, events = apply(bare, stride.action, dice) if stride.action else begin(bare, dice)
        except Exception:  # refused, or worse: either way, the action needed the rule
            return True
        after, told = stride.after, list(stride.events)
        if after.agenda and after.agenda[:1] != other.agenda[:1] and told == events[: len(told)]:
            # So far it has only raised a question, and the answer will tell.
            self._asking.add(mark.rule)
            return False
        if steps := [step for step in after.agenda if step not in other.agenda]:
            self._steps[mark.rule] = steps
        return (told, after.cash, after.owners) != (events, other.cash, other.owners)


def _is_choice(stride: Stride) -> bool:
    """Whether the action was more than a question's default, which declines what is offered."""
    asked = decision(stride.before) if stride.before.agenda else None
    return asked is None or stride.action != asked.default


def _tries_traits(mark: RuleParts, stride: Stride, kinds: set[str]) -> bool:
    """Moves are too many to play twice, so a trait that only they use is at most indirect."""
    now, without = stride.before.rules.kinds, mark.without.kinds
    return not isinstance(stride.action, actions.Move) and any(
        now[kind].traits != without[kind].traits for kind in mark.refitted & kinds
    )


def _order(stride: Stride) -> set[str]:
    match stride.action:
        case actions.RuleAction(verb=verb, name=name) | actions.Choose(verb=verb, name=name):
            return {verb, name}
        case actions.Move(mission=mission):
            return {mission}
        case actions.Research(chart=chart):
            return {chart or stride.before.rules.first_chart}
    return set()


def _numbers_at_work(stride: Stride) -> Iterator[tuple[str, str, Stat]]:
    """Each owner, kind and number that an action drew on."""
    state = stride.before
    for event in stride.events:
        for tally in event.units:
            numbers = _NUMBERS_AT_WORK.get(event.kind, ())
            if event.kind in _FIGHTING:
                numbers = _ATTACKING if tally.owner in state.acting else _DEFENDING
            yield from ((tally.owner, tally.kind, number) for number in numbers)
        if event.kind is EventKind.MOVED and event.route and state.board.is_sea(event.route[0]):
            if not state.board.is_sea(event.route[-1]) and state.phase != NONCOMBAT_MOVE:
                # The ships that support a landing are named in no event.
                yield from ((u.owner, u.kind, Stat.BOMBARD) for u in state.at(event.route[0]))
    if isinstance(stride.action, actions.Rocket):
        yield from ((u.owner, u.kind, Stat.ROCKET_RANGE) for u in state.at(stride.action.origin))


def _applies(mark: RuleParts, stride: Stride, at_work: set[tuple[str, str, Stat]]) -> bool:
    return any(
        change.rule == mark.rule
        for owner, kind, number in at_work
        if number is not Stat.MOVE and any(each.stat is number for each in mark.changes)
        for change in stats.changes(stride.before, owner, kind, number)
    )


def _may_speed(mark: RuleParts, stride: Stride, at_work: set[tuple[str, str, Stat]]) -> bool:
    """Whether a unit moved whose range it changes. That is a use only if the move needed it."""
    return any(
        change.rule == mark.rule and stats.is_due(stride.before, owner, change)
        for owner, kind, number in at_work
        if number is Stat.MOVE
        for change in stride.before.rules.changes_to[kind, number]
    )


def _discourages(mark: RuleParts, state: State) -> bool:
    """Whether it makes a unit worse, which may be why the computer does without it."""
    for change in mark.changes:
        for name, kind in state.rules.kinds.items():
            if any(
                c.rule == mark.rule for c in stats.changes(state, state.power, name, change.stat)
            ):
                now = stats.stat_of(state, state.power, name, change.stat)
                gain = now - getattr(kind, change.stat)
                if gain > 0 if change.stat is Stat.COST else gain < 0:
                    return True
    return False
