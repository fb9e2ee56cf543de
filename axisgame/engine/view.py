"""What one seat may know of the war: the position less its secrets, and what it can do there."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.refusal import Refusal
from axisgame.core.side_game import SideQuestion
from axisgame.engine import (
    control,
    counters,
    displays,
    placement,
    research,
    rule_orders,
    side_games,
)
from axisgame.engine.apply import apply, decision
from axisgame.engine.combat import battles, forces
from axisgame.engine.turn import PHASES, has_work
from axisgame.model.decisions import Choice, Offer
from axisgame.model.displays import HeldCard, Survey
from axisgame.model.state import COMBAT_MOVE, PURCHASE, RESEARCH, Battle, State


class PhaseStatus(NamedTuple):
    fault: str | None  # why it cannot end yet
    warnings: list[str]  # what ending it now would waste


class Economy(NamedTuple):
    cash: int
    income: int
    bonuses: Mapping[str, int]  # by rule
    holds_capital: bool
    governs: bool  # whether it buys and collects


class SeatView:
    """It holds no dice, and no card that is hidden from the seat, so it can tell of neither."""

    def __init__(self, state: State, seat: str) -> None:
        self.state, self.seat = state, seat
        self._tried: tuple[Action, State, list[Event]] | None = None

    @cached_property
    def decision(self) -> Decision | None:
        return decision(self.state)

    @cached_property
    def offers(self) -> list[Offer]:
        """What house rules offer the power whose turn it is, apart from its cards."""
        return rule_orders.offers(self.state)

    @cached_property
    def offers_to_show(self) -> list[Offer]:
        """Research is shown with the purchase, so its offers are followed by those of that."""
        ahead = self.state.phase == RESEARCH and not self.phase.warnings
        later = rule_orders.offers(self.state, PURCHASE) if ahead else []
        return self.offers + [offer for offer in later if offer not in self.offers]

    @cached_property
    def hand(self) -> list[HeldCard]:
        return displays.hand(self.state, self.state.side(self.seat))

    @property
    def has_hands(self) -> bool:
        """Whether the rules in force deal cards."""
        return displays.has_hands(self.state)

    @property
    def has_surveys(self) -> bool:
        return displays.has_surveys(self.state)

    @cached_property
    def surveys(self) -> list[Survey]:
        return displays.surveys(self.state)

    @cached_property
    def phase(self) -> PhaseStatus:
        state, phase = self.state, PHASES[self.state.phase]
        return PhaseStatus(phase.fault(state), phase.warnings(state))

    @cached_property
    def phases_to_show(self) -> tuple[str, ...]:
        """Without research, a turn is shown as beginning with its purchase."""
        phases = self.state.phases
        return (
            phases if research.is_played(self.state) else tuple(p for p in phases if p != RESEARCH)
        )

    @property
    def phase_title(self) -> str:
        phase = self.state.phase
        return PHASES[
            PURCHASE if phase == RESEARCH and phase not in self.phases_to_show else phase
        ].title

    @property
    def phase_is_empty(self) -> bool:
        """Whether there is nothing to do in it, and nothing to lose by ending it."""
        busy = self.side_game_due or has_work(self.state)
        return not (busy or self.phase.fault or self.phase.warnings)

    @property
    def side_game_due(self) -> str:
        return side_games.due(self.state)

    @property
    def side_game(self) -> str:
        """The one to show: that which is due, or else the latest to begin."""
        return self.side_game_due or next(reversed(self.state.side_games), "")

    @property
    def side_game_title(self) -> str:
        name = self.side_game
        return name and side_games.hosts(self.state)[name].side_rules.title

    @cached_property
    def battles(self) -> Sequence[Battle]:
        """Those still to be fought, or that the moves so far would bring."""
        state = self.state
        return battles.planned(state) if state.phase == COMBAT_MOVE else state.battles

    @cached_property
    def optional_battles(self) -> Sequence[Battle]:
        return battles.optional(self.state)

    def attack_arrows(self, regions: Iterable[str]) -> tuple[tuple[str, str], ...]:
        """The last step of each attack on these regions."""
        state, arrows = self.state, set()
        for region in regions:
            arrows |= {
                (u.route[-2], region) for u in state.at(region) if u.route[1:] and not u.aboard
            }
            arrows |= {(zone, region) for zone, _ in forces.waiting_to_land(state, region)}
        return tuple(sorted(arrows))

    def is_ours_or_open(self, region: str) -> bool:
        """Whether the moving side has land or units there, or nobody has."""
        state = self.state
        return (
            any(state.allied(state.power, unit.owner) for unit in state.at(region))
            or control.is_friendly(state, state.power, region)
            or not (state.at(region) or region in state.owners or control.is_neutral(state, region))
        )

    def economy(self, power: str) -> Economy:
        state = self.state
        return Economy(
            state.cash[power],
            control.income(state, power),
            control.bonuses(state, power),
            control.holds_capital(state, power),
            control.governs(state, power),
        )

    @cached_property
    def army_values(self) -> Mapping[str, int]:
        return control.army_values(self.state)

    @property
    def unit_regions(self) -> list[str]:
        """The region of each of the moving power's units, installations apart."""
        state = self.state
        return [r for r, unit in state.acting_units() if not control.is_installation(state, unit)]

    @cached_property
    def to_place(self) -> Mapping[str, int]:
        return placement.waiting(self.state)

    def rules_shown_in(self, region: str) -> list[str]:
        return displays.rules_shown_in(self.state, region)

    def allows(self, action: Action) -> bool:
        dice = Dice(0)
        try:
            after, events = apply(self.state, action, dice)
        except Refusal:
            return False
        self._tried = None if dice.rolled or dice.drawn else (action, after, events)
        return True

    def foreseen(self, actions: Sequence[Action]) -> State:
        """The position after these orders, as far as it is known without dice or answers."""
        state = self.state
        for action in actions:
            try:
                after, _ = apply(state, action, dice := Dice(0))
            except Refusal:
                break
            if dice.rolled or dice.drawn or after.agenda:
                break
            state = after
        return state

    def apply(self, whole: State, action: Action, dice: Dice) -> tuple[State, list[Event]]:
        """Give an order in the position that this is a view of. One that was just allowed, and
        needs no dice and no secret, is not worked out twice.
        """
        if self._tried and self._tried[0] is action:
            (_, after, events), seen = self._tried, self.state
            if whole is seen:
                return after, events
            untouched = after.memory == seen.memory and after.side_games is seen.side_games
            if untouched and after.phase == seen.phase and not after.agenda:
                self._tried = None  # `after` is about to hold the secrets
                after.memory, after.side_games = dict(whole.memory), whole.side_games
                return after, events
        return apply(whole, action, dice)


def view(state: State, seat: str) -> SeatView:
    memory = counters.known_to(state, state.side(seat)) if state.memory else state.memory
    if memory == state.memory and not state.side_games:
        return SeatView(state, seat)
    seen = SeatView(state.copy(), seat)
    seen.state.memory = memory
    hosts = side_games.hosts(state)
    seen.state.side_games = {
        name: hosts[name].side_rules.seen_by(position, seat)
        for name, position in state.side_games.items()
    }
    if state.agenda and (asked := decision(state)):
        # The question may be about cards that the view does not have.
        hidden = _is_hidden(state, asked, seat)
        seen.decision = Decision(asked.seat, asked.prompt, Action()) if hidden else asked
    return seen


def _is_hidden(state: State, asked: Decision, seat: str) -> bool:
    """Whether a seat may know no more than who is asked, and what about."""
    if isinstance(asked, SideQuestion):
        return asked.seat != seat
    return isinstance(asked, Choice) and asked.secret and not state.allied(seat, asked.seat)
