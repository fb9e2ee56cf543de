"""Loss of value that overflows from a territory into its neighbours, where the victim chooses."""

from collections.abc import Iterator

from attrs import evolve, frozen

from axisgame.plugin import (
    Action,
    Choose,
    EventKind,
    Offer,
    Offering,
    Play,
    Refusal,
    RuleAction,
    RuleCounter,
    RuleOrder,
    State,
    Step,
    control,
    phrases,
    tell,
)

SUFFER = RuleOrder("suffer", "suffer 2: A", counts=True)


def victims(state: State, territory: str) -> list[str]:
    """Who suffers first to last: the owner, its allies, the striker's allies, the striker."""
    owner, striker = state.owners.get(territory, ""), state.power
    return sorted(
        state.board.powers,
        key=lambda power: (power != owner, state.allied(striker, power), power == striker),
    )


def neighbours(state: State, territory: str) -> list[str]:
    return [n for n in state.board.regions[territory].adjacent if not state.board.is_sea(n)]


def has_value(state: State, territory: str) -> bool:
    """Whether the owner's side has any to lose, there or where a loss would overflow."""
    owner = state.owners[territory]
    near = (name for name in (territory, *neighbours(state, territory)) if name in state.owners)
    return any(control.worth(state, (n,)) for n in near if state.allied(owner, state.owners[n]))


def lower(play: Play, rule: str, key: str, territory: str, points: int) -> int:
    """Record as much loss as the territory can take, under the key. Returns what is left over."""
    state = play.state
    if lost := min(points, worth := control.worth(state, (territory,))):
        RuleCounter(rule, key + territory).add(state, lost)
        text = f"{territory} falls in value from {worth} to {worth - lost}."
        tell(play, EventKind.NOTE, text, state.owners[territory], territory)
    return points - lost


@frozen
class Overflow(Step):
    tag = "experimental.spill"
    rule: str
    key: str  # in the rule's memory, before the territory's name
    origin: str
    points: int
    owners: tuple[str, ...]  # who have yet to suffer, in order

    def _room(self, state: State) -> dict[str, int]:
        held = (n for n in neighbours(state, self.origin) if state.owners.get(n) == self.owners[0])
        return {name: worth for name in held if (worth := control.worth(state, (name,)))}

    def _offers(self, state: State) -> Iterator[Offer]:
        for name, worth in self._room(state).items():
            order = RuleAction(SUFFER.verb, (name,))
            yield Offer(
                f"{name}, worth {worth}", order, min(worth, self.points), line=(self.origin, name)
            )

    def ask(self, state: State) -> Offering | None:
        if not (self.points and self.owners):
            return None
        if len(room := self._room(state)) < 2 or sum(room.values()) <= self.points:
            return None
        prompt = f"chooses where {self.points} more of value is lost, beside {self.origin}."
        offers = tuple(self._offers(state))
        victim = self.owners[0]
        return Offering(victim, f"{victim} {prompt}", Choose("done"), offers, "Richest first")

    def run(self, play: Play) -> None:
        if not (self.points and self.owners):
            return
        room, left = self._room(play.state), self.points
        for name in sorted(room, key=lambda name: -room[name]):
            left = lower(play, self.rule, self.key, name, left)
        play.next(evolve(self, points=left, owners=self.owners[1:]))

    def answer(self, play: Play, action: Action) -> None:
        if not isinstance(action, RuleAction):
            self.run(play)
            return
        most = {offer.route[0]: offer.most for offer in self._offers(play.state)}
        if not 0 < action.count <= most.get(action.route[0], 0):
            ways = phrases.listed((f"up to {n} in {name}" for name, n in most.items()), "or")
            raise Refusal(play.state.rules.blame(self.rule, f"The loss can fall {ways}."))
        lower(play, self.rule, self.key, action.route[0], action.count)
        play.next(evolve(self, points=self.points - action.count))
