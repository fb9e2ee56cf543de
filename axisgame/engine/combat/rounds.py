"""A battle from its first round to its result."""

from collections import Counter

from attrs import evolve, frozen

from axisgame.core.agenda import PATIENCE, Action
from axisgame.core.events import Event, Happening, Tally
from axisgame.core.refusal import Refusal
from axisgame.engine import control
from axisgame.engine.capture import capture
from axisgame.engine.combat import assault, forces, retreat
from axisgame.engine.combat.choices import chosen, offer
from axisgame.engine.combat.fire import ClearCasualties, Fire, Volley, shots
from axisgame.engine.play import Play, Step, tell, with_status
from axisgame.engine.stats import causes, stat
from axisgame.model import words
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import Battle, State
from axisgame.model.units import Domain, Stat, Status


@frozen
class BeginBattle(Step):
    tag = "begin-battle"
    region: str

    def run(self, play: Play) -> None:
        state, region = play.state, self.region
        attackers, defenders = forces.attackers(state, region), forces.defenders(state, region)
        origins = {
            unit.route[-2]
            for unit in attackers
            if len(unit.route) > 1 and state.kind(unit).domain is not Domain.AIR
        }
        amphibious = any(Status.LANDED in unit.status for unit in attackers)
        state.battle = Battle(region, origins=tuple(sorted(origins)), amphibious=amphibious)
        state.put(region, [with_status(unit, Status.FOUGHT) for unit in attackers])
        text = (
            f"{state.power} attacks {region}{' from the sea' if amphibious else ''}: "
            f"{words.force(state.rules, attackers, state.power)} against "
            f"{words.force(state.rules, defenders) or 'nobody'}."
        )
        play.tell(Event(Happening.BATTLE, text, state.power, region, units=_line_up(state)))
        play.next(assault.OfferBombardment(), BeginRound())


def _line_up(state: State) -> tuple[Tally, ...]:
    """Both sides by value, as on the battle board."""
    battle = forces.current(state)
    rows = [
        (forces.value(state, unit, attacking), unit.owner, unit.kind)
        for attacking in (True, False)
        for unit in forces.side(state, battle.region, attacking)
    ]
    rows += [(0, unit.owner, unit.kind) for unit in forces.passengers(state, battle.region)]
    if battle.round == 1:
        rows += [(stat(state, s, Stat.BOMBARD), s.owner, s.kind) for s in battle.bombarding]
    counts = sorted(Counter(rows).items())
    return tuple(Tally(owner, kind, count, value) for (value, owner, kind), count in counts)


@frozen
class BeginRound(Step):
    tag = "begin-round"

    def run(self, play: Play) -> None:
        state = play.state
        battle = forces.current(state)
        if not forces.both_stand(state, battle.region):
            play.next(EndBattle())
            return
        if battle.quiet_rounds > PATIENCE and _dice_repeat(play):
            raise Refusal(f"With these scripted dice the battle in {battle.region} can never end.")
        state.battle = evolve(battle, round=battle.round + 1, quiet_rounds=battle.quiet_rounds + 1)
        number = state.battle.round
        text = f"Round {number} in {battle.region}."
        play.tell(Event(Happening.ROUND, text, state.power, battle.region, number, _line_up(state)))
        if number == 1:
            _explain_values(play)
        play.next(
            *map(Fire, Volley),
            ClearCasualties(),
            retreat.OfferWithdrawal(attacking=True),
            retreat.OfferWithdrawal(attacking=False),
            OfferRetreat(),
        )


def _explain_values(play: Play) -> None:
    """Name the advance or the rule behind each number that is not the printed one."""
    state, region = play.state, forces.current(play.state).region
    for attacking in (True, False):
        stats = (
            (Stat.ATTACK, Stat.ATTACK_DICE, Stat.HITS) if attacking else (Stat.DEFENCE, Stat.HITS)
        )
        for unit in {(u.owner, u.kind): u for u in forces.side(state, region, attacking)}.values():
            for which in stats:
                if cause := causes(state, unit.owner, unit.kind, which):
                    name = f"{unit.owner} {unit.kind} {which.replace('_', ' ')}"
                    tell(play, Happening.NOTE, f"{name} {stat(state, unit, which)}: {cause}.")


def _dice_repeat(play: Play) -> bool:
    """Whether no script is still running that could yet bring a hit."""
    rollers = {throw.roller for volley in Volley for throw in shots(play.state, volley)}
    return all(play.dice.repeats(roller) for roller in rollers & play.dice.scripts.keys())


@frozen
class OfferRetreat(Step):
    tag = "offer-retreat"

    def ask(self, state: State) -> Choice | None:
        battle = forces.current(state)
        if not forces.both_stand(state, battle.region):
            return None
        options = retreat.retreats(state)
        if retreat.is_deadlocked(state):
            prompt = f"Neither side can hit the other, so {state.power} must retreat."
            return offer(state.power, prompt, *options) if options else None
        prompt = f"{state.power} presses the attack on {battle.region}, or retreats."
        return offer(state.power, prompt, Option("press", "Press the attack"), *options)

    def run(self, play: Play) -> None:
        play.next(EndBattle())

    def answer(self, play: Play, action: Action) -> None:
        rule = "A retreat goes to an adjacent friendly space that an attacker came from."
        option = chosen(self.ask(play.state), action, rule)
        if option.verb == "press":
            play.next(BeginRound())
        else:
            retreat.retreat(play, option.region)
            play.next(EndBattle(retreated=True))


@frozen
class EndBattle(Step):
    tag = "end-battle"
    retreated: bool = False

    def run(self, play: Play) -> None:
        state = play.state
        region = forces.current(state).region
        attackers, defenders = forces.attackers(state, region), forces.defenders(state, region)
        outcome = self._outcome(state, region)
        if state.board.is_sea(region):
            if not defenders:
                assault.make_landings(play, region)
        elif not defenders and not control.is_friendly(state, state.power, region):
            troops = [unit for unit in attackers if state.kind(unit).domain is Domain.LAND]
            if troops:
                capture(play, troops[0].owner, region)
        play.next(*[retreat.FindDecks(region)] * state.board.is_sea(region), CloseBattle(outcome))

    def _outcome(self, state: State, region: str) -> str:
        attackers, defenders = forces.attackers(state, region), forces.defenders(state, region)
        if self.retreated:
            return f"{state.power} retreats from {region}."
        if defenders:
            holders = words.listed(dict.fromkeys(unit.owner for unit in defenders))
            return f"The attack on {region} fails: {holders} held it."
        if not attackers:
            return f"Neither side is left in {region}."
        if state.board.is_sea(region):
            return f"{state.power} clears {region}."
        if any(state.kind(unit).domain is Domain.LAND for unit in attackers):
            return f"{state.power} wins the battle for {region}."
        return f"{state.power} clears {region}, but has no land unit left to take it."


@frozen
class CloseBattle(Step):
    tag = "close-battle"
    outcome: str

    def run(self, play: Play) -> None:
        state = play.state
        tell(play, Happening.RESULT, self.outcome, state.power, forces.current(state).region)
        state.battle = None
