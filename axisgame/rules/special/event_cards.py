from collections.abc import Iterator

from attrs import frozen

from axisgame.plugin import (
    HAND,
    ORDER,
    PURCHASE,
    RESEARCH,
    Action,
    Answer,
    At,
    Choice,
    Choose,
    EventCard,
    EventKind,
    Forbid,
    HeldCard,
    Occasion,
    Offer,
    Option,
    Play,
    Purchase,
    Refusal,
    RollResearch,
    Rule,
    RuleAction,
    RuleOrder,
    State,
    Step,
    Viewer,
    control,
    find_name,
    pay,
    phrases,
    powers_of,
    read_force,
    refuse_if,
    tell,
)

rule = Rule.beside(__file__)
VERB, PLAYED = "play", "cards played"
MOST_KEPT = MOST_PLAYED = 3


def _side_of(state: State, card: str) -> str:
    return state.rules.events[card].side if card in state.rules.events else ""


HELD, SPENT = rule.counter("held", known_to=_side_of), rule.counter("spent")
rule.on(ORDER)(Answer("discard", "as a turn ends, for a side with four cards", names=True))


def _held(state: State, side: str) -> list[EventCard]:
    """The oldest first."""
    kept, deck = HELD.by_key(state), state.rules.events
    cards = (deck[name] for name in sorted(kept, key=kept.__getitem__) if name in deck)
    return [card for card in cards if card.side == side]


def _spend(state: State, card: EventCard) -> None:
    HELD.set(state, 0, card.name)
    SPENT.set(state, 1, card.name)


@rule.on(At.TURN_BEGINS)
def once_a_round(state: State, at: Occasion) -> list[Step]:
    return [Draw()] * (state.power == powers_of(state, state.side(state.power))[0])


@frozen
class Draw(Step):
    tag = "special.draw"

    def run(self, play: Play) -> None:
        state, side = play.state, play.state.side(play.state.power)
        held = _held(state, side)
        deck = [c for c in state.rules.events.values() if c.side == side and c not in held]
        if all(SPENT.of(state, card.name) for card in deck):
            for card in deck:
                SPENT.set(state, 0, card.name)
        if deck := [card for card in deck if not SPENT.of(state, card.name)]:
            card = deck[play.dice.draw(len(deck))]
            latest = max((HELD.of(state, own.name) for own in held), default=0)
            HELD.set(state, latest + 1, card.name)
            text = f"The {side} draw a card, and hold {len(held) + 1}."
            tell(play, EventKind.DRAWN, text, state.power)


@rule.on(At.TURN_ENDS)
def at_the_end(state: State, at: Occasion) -> list[Step]:
    return [Discard()] * (len(_held(state, state.side(state.power))) > MOST_KEPT)


@frozen
class Discard(Step):
    tag = "special.discard"

    def ask(self, state: State) -> Choice | None:
        side = state.side(state.power)
        if len(held := _held(state, side)) <= MOST_KEPT:
            return None
        options = tuple(Option("discard", card.title, name=card.name) for card in held)
        prompt = f"The {side} keep at most {MOST_KEPT} cards, and discard one."
        return Choice(state.power, prompt, options[0].action, options, secret=True)

    def answer(self, play: Play, action: Action) -> None:
        assert isinstance(action, Choose)
        state = play.state
        try:
            # The name is sought in the whole deck, since a hint would otherwise list the hand.
            card = state.rules.events[find_name(action.name, _titles(state), "card")]
            refuse_if(_missing(state, card))
        except Refusal as refusal:
            raise Refusal(rule.card.says(refusal.reason)) from None
        _spend(state, card)
        tell(play, EventKind.NOTE, f"The {card.side} discard {card.title}.", state.power)
        play.next(self)


def _missing(state: State, card: EventCard) -> str | None:
    side = state.side(state.power)
    return None if card in _held(state, side) else f"The {side} hold no such card."


def _fault(state: State, card: EventCard) -> str | None:
    """What all can see comes first, so that a refusal never shows that a card is held."""
    power = state.power
    if card.powers and power not in card.powers:
        return f"It is played on the turn of {phrases.listed(card.powers, 'or')}."
    if state.phase not in (RESEARCH, PURCHASE) or state.agenda:
        return "A card is played before the purchase phase ends."
    if state.counts.get(PLAYED, 0) >= MOST_PLAYED:
        return f"At most {MOST_PLAYED} cards are played in a turn."
    if (card.cash or card.units or card.research) and not control.governs(state, power):
        return f"{power} can make no use of it without its capital."
    if card.research and (fault := Forbid.RESEARCH.reason(state, power)):
        return fault
    return _missing(state, card)


@rule.on(HAND)
def hand(state: State, viewer: Viewer) -> Iterator[HeldCard]:
    for card in _held(state, viewer.side):
        whose = f"{phrases.listed(card.powers, 'or')}: " * bool(card.powers)
        yield HeldCard(
            card.title, whose + card.text, RuleAction(VERB, name=card.name), _fault(state, card)
        )


def _offers(state: State) -> list[Offer]:
    cards = hand(state, Viewer(state.side(state.power)))
    # Every card helps its side, and costs nothing to play.
    return [Offer(card.title, card.action, worth=1) for card in cards if not card.fault]


def _play(play: Play, order: RuleAction) -> None:
    state, power, card = play.state, play.state.power, play.state.rules.events[order.name]
    refuse_if(_fault(state, card))
    _spend(state, card)
    state.add_count(PLAYED, 1)
    state.effects = {**state.effects, card.name: power}
    tell(play, EventKind.CARD, f"{power} plays {card.title}. {card.text}", power)
    if card.cash:
        pay(play, power, -card.cash, f"{power} gains {phrases.ipcs(card.cash)}.")
    for victim, most in card.enemy_cash.items():
        if loss := min(most, state.cash[victim]):
            pay(play, victim, loss, f"{victim} loses {phrases.ipcs(loss)}.")
    force = read_force(state.board, state.rules, card.units, power)
    state.purchases += tuple(Purchase(t.kind, free=True) for t in force for _ in range(t.count))
    if card.research and state.rules.charts:
        play.next(RollResearch(state.rules.first_chart, card.research))


def _titles(state: State) -> dict[str, tuple[str, ...]]:
    return {name: (card.title,) for name, card in state.rules.events.items()}


rule.on(ORDER)(
    RuleOrder(
        VERB,
        f"{VERB}: enigma",
        (RESEARCH, PURCHASE),
        _offers,
        _play,
        names=_titles,
        named="card",
        secret=True,
    )
)
