"""The air battle as its hosts see it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve

from axisgame.core.agenda import Action, Decision, Roll, Rolling
from axisgame.core.dice import Dice
from axisgame.core.events import Event, EventKind
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.core.side_game import SideGameRules, Subject
from axisgame.model.actions import SetDice
from axisgame.side_games.air import (
    changes,
    contact,
    flight,
    hexes,
    manual,
    orders,
    pilot,
    setup,
    shots,
)
from axisgame.side_games.air.orders import CEASE, CONTACT, DELEGATE, NEXT, RESOLVE, Order, Question
from axisgame.side_games.air.state import CHANGE, Fate, Fight, Play, Side
from axisgame.side_games.air.types import AREAS


def _side(fight: Fight, seat: str) -> Side:
    return next(side for side in Side if fight.seats[side] == seat)


def _advice(fight: Fight, asked: Decision) -> Action:
    return pilot.choose(fight, asked) if isinstance(asked, Question) else Roll()


def carry_on(play: Play) -> tuple[Fight, list[Event]]:
    """Up to the next decision that has not been left to the computer."""
    fight = play.state
    while (asked := play.run()) and _side(fight, asked.seat) in fight.delegated:
        play.answer(_advice(fight, asked))
    # Each roll is told again, with its modifiers.
    return fight, [event for event in play.events if not event.throws]


class AirRules(SideGameRules[Fight]):
    title = "Air battle"
    position = Fight
    forms = orders.FORMS
    all_seats = tuple(setup.SEATS.values())
    faces = 20

    def new(
        self, players: int | None, arrangement: object, dice: Dice
    ) -> tuple[Fight, list[Event]]:
        if players not in (None, 2):
            raise Refusal("The air battle is for 2 players.")
        plan = setup.plan_of(arrangement)
        opening = Event(EventKind.CARD, f"{plan.title}. {plan.text}".strip())
        return carry_on(Play(setup.set_out(evolve(plan, par=plan.par or 1)), dice, [opening]))

    def seats(self, position: Fight) -> Sequence[str]:
        return list(position.seats.values())

    def decision(self, position: Fight) -> Decision | None:
        return position.agenda[0].ask(position) if position.agenda else None

    def offers(self, position: Fight) -> Sequence[Action]:
        if not isinstance(asked := self.decision(position), Question):
            return [Roll()]
        planes = [position.aircraft[name] for name in asked.names]
        if asked.verb == "shoot":
            return [*(shot.order for shot in shots.shots(position, planes[0])), CEASE]
        steering = asked.verb == "steer"
        fault = flight.fault if steering else partial(changes.fault, position)
        ways = orders.MANOEUVRES if steering else orders.CHANGES
        return [Order(asked.verb, p.name, how) for p in planes for how in ways if not fault(p, how)]

    def apply(self, position: Fight, action: Action, dice: Dice) -> tuple[Fight, list[Event]]:
        if not (asked := self.decision(position)):
            raise Refusal("The fight is over.")
        play = Play(fight := position.copy(), dice)
        verb = "shoot" if action == CEASE else action.verb if isinstance(action, Order) else ""
        if isinstance(action, SetDice):
            fight.real_dice = action.real
            who = "The players roll" if action.real else "The game rolls"
            play.tell(Event(EventKind.SIDE, f"{who} the dice from now on."))
        elif action in (DELEGATE, RESOLVE):
            fight.delegated |= set(Side) if action == RESOLVE else {_side(fight, asked.seat)}
        elif action == CONTACT:
            refuse_if(contact.fault(fight, asked))
            contact.fly(play)
            text = f"Both sides fly on, to {self.whereabouts(fight)}."
            play.tell(Event(EventKind.SIDE, text))
        elif action == NEXT:
            play.answer(_advice(fight, asked))
        elif (isinstance(asked, Question) and verb == asked.verb) or (
            isinstance(asked, Rolling) and isinstance(action, Roll)
        ):
            play.answer(action)
        else:
            raise Refusal(f"That must wait. {asked.prompt}")
        return carry_on(play)

    def advice(self, position: Fight) -> Action:
        asked = self.decision(position)
        assert asked is not None
        return _advice(position, asked)

    def read_order(self, position: Fight, verb: str, rest: str) -> Action:
        return orders.read(position, verb, rest)

    def names(self, position: Fight) -> Sequence[str]:
        return [*position.aircraft, orders.ALL, *orders.MANOEUVRES, *orders.CHANGES, *AREAS]

    def first_fault(self, position: Fight, hosted: bool = False) -> str | None:
        fault = setup.first_fault(position)
        if not (fault or hosted) and position.agenda and not self.decision(position):
            return "the fight is waiting on a step that asks nothing."
        return fault

    def manual(self, position: Fight) -> dict[str, str]:
        return manual.chapters(position)

    def whereabouts(self, position: Fight) -> str:
        if not position.agenda:
            return f"won by the {position.winner}" if position.winner else "the end"
        when = "change phase" if position.impulse == CHANGE else f"impulse {position.impulse}"
        return f"turn {position.turn}, {when}"

    def facts(self, position: Fight) -> dict[Subject, list[str]]:
        return {
            Subject(name): [
                plane.type.replace("-", " "),
                plane.fate.value,
                *[f"level {plane.height}", f"speed {plane.speed}"] * (plane.fate is Fate.FLYING),
                *(f"{area} {n} of {plane.kind.size(area)}" for area, n in plane.damage.items()),
                *(f"{area} on fire" for area in plane.fires),
                *["crippled"] * plane.crippled,
                *["loaded"] * plane.loaded,
            ]
            for name, plane in position.aircraft.items()
        }

    def as_data(self, position: Fight) -> dict[str, Any]:
        return {
            "turn": position.turn,
            "impulse": position.impulse,
            "over": not position.agenda,
            "winner": position.winner or None,
            "score": position.score,
            "par": position.par,
            "aircraft": {
                name: {
                    "type": plane.type,
                    "side": plane.side,
                    "pilot": plane.pilot,
                    "at": [hexes.column(plane.place), plane.r],
                    "facing": hexes.FACINGS[plane.facing],
                    "height": plane.height,
                    "speed": plane.speed,
                    "bursts": plane.bursts,
                    "damage": plane.damage,
                    "fires": list(plane.fires),
                    "loaded": plane.loaded,
                    "crippled": plane.crippled,
                    "fate": plane.fate,
                }
                for name, plane in position.aircraft.items()
            },
        }


SIDE_RULES = AirRules()
