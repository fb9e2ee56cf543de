"""The race as its hosts see it."""

from collections.abc import Sequence
from typing import Any

from axisgame.core.agenda import Action, Decision
from axisgame.core.dice import Dice
from axisgame.core.events import Event
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.core.side_game import SideGameRules, SideQuestion, Subject
from axisgame.side_games.race import computer, designs, manual, orders, phrases, setup, turns
from axisgame.side_games.race.orders import Order
from axisgame.side_games.race.pieces import BOMBS, GOODS, SITES, TRACKS, WORKERS
from axisgame.side_games.race.state import GAME, Play, Race, Stage

DELEGATE = Order("delegate")


class RaceRules(SideGameRules[Race]):
    title = "Bomb race"
    position = Race
    forms = orders.FORMS
    all_seats = setup.SEATS

    def new(self, players: int | None, arrangement: object, dice: Dice) -> tuple[Race, list[Event]]:
        count = 2 if players is None else players
        if not 2 <= count <= len(setup.SEATS):
            raise Refusal(f"The bomb race is for 2 to {len(setup.SEATS)} players, not {count}.")
        setup.deal(play := Play(setup.on_its_own(count, arrangement), dice))
        return play.race, play.events

    def seats(self, position: Race) -> Sequence[str]:
        return list(position.programmes)

    def decision(self, position: Race) -> Decision | None:
        if turns.closed_fault(position):
            return None
        seat = position.decider
        if position.draft:
            prompt = f"{seat} picks one of {len(position.draft)} bomb designs."
            return SideQuestion(seat, prompt, self.advice(position), GAME, ("pick", "delegate"))
        if position.stage is Stage.OPEN:
            prompt = f"{seat} places workers, or retrieves them."
            return SideQuestion(seat, prompt, Order("retrieve"), GAME)
        return SideQuestion(seat, f"{seat} goes on placing, or passes.", Order("pass"), GAME)

    def offers(self, position: Race) -> Sequence[Action]:
        return list(turns.legal_orders(position))

    def apply(self, position: Race, action: Action, dice: Dice) -> tuple[Race, list[Event]]:
        if not isinstance(action, Order):
            raise Refusal("That is no order of the bomb race.")
        play = Play(race := position.copy(), dice)
        if action != DELEGATE:
            refuse_if(turns.fault(race, action))
            turns.carry_out(play, action)
        else:
            refuse_if(turns.closed_fault(race))
            if race.draft:
                turns.carry_out(play, self.advice(race))
            else:
                race.delegated = True
        while race.delegated and race.decider == race.seat:
            refuse_if(turns.fault(race, order := self.advice(race)))
            turns.carry_out(play, order)
        return race, play.events

    def advice(self, position: Race) -> Order:
        return computer.choose(position.seen_by(position.decider))

    def read_order(self, position: Race, verb: str, rest: str) -> Action:
        return orders.read(position, verb, rest)

    def names(self, position: Race) -> Sequence[str]:
        return [*SITES, *BOMBS, *GOODS]

    def first_fault(self, position: Race, hosted: bool = False) -> str | None:
        if hosted == (position.left is None):
            return "turns are dealt out in the war, and only there."
        return setup.first_fault(position)

    def seen_by(self, position: Race, seat: str) -> Race:
        return position.seen_by(seat)

    def without_secrets(self, position: Race, seat: str, dice: Dice | None = None) -> Race:
        race = position.copy()
        rivals = [own for name, own in race.programmes.items() if name != seat]
        seen = {*race.under, *race.draft}
        for name, own in race.programmes.items():
            seen.update(own.built, own.hand if name == seat else ())
        race.deck = tuple(card for card in BOMBS if card not in seen)
        for own in rivals:
            own.hand = designs.draw(Play(race, dice), len(own.hand)) if dice else ()
        return race

    def arrangement(self, position: Race) -> dict[str, dict[str, Any]]:
        return setup.arrangement(position)

    def manual(self, position: Race) -> dict[str, str]:
        return manual.chapters(position)

    def whereabouts(self, position: Race) -> str:
        if position.winner:
            return f"won by {position.winner}"
        return f"round {position.round}, {position.seat}"

    def facts(self, position: Race) -> dict[Subject, list[str]]:
        found = {}
        for seat, own in position.programmes.items():
            found[Subject("score", seat)] = [str(own.score)]
            found[Subject("programme", seat)] = [
                *(phrases.counted(good, own.stock[good]) for good in TRACKS),
                *(f"{phrases.counted(kind, own.stock[kind])} ready" for kind in WORKERS),
                *(f"{name} (damaged)" if hurt else name for name, hurt in own.buildings.items()),
                *(f"{name} {'loaded' if name in own.loaded else 'built'}" for name in own.built),
                *[f"test counter {own.counter}"] * own.tested,
            ]
        return found

    def as_data(self, position: Race) -> dict[str, Any]:
        return {
            "seat": position.seat,
            "turns_left": position.left,
            "winner": position.winner or None,
            "target": position.target,
            "market": list(position.market),
            "counters": list(position.counters),
            "placed": [{"seat": s.seat, "place": s.place, "crew": s.crew} for s in position.shifts],
            "programmes": {
                seat: {
                    "score": own.score,
                    "stock": own.stock,
                    "staff": own.staff,
                    "buildings": own.buildings,
                    "spies": own.spies,
                    "hand": [card or None for card in own.hand],
                    "built": list(own.built),
                    "loaded": list(own.loaded),
                    "counter": own.counter,
                }
                for seat, own in position.programmes.items()
            },
        }


SIDE_RULES = RaceRules()
