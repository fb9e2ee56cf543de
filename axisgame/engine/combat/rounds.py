"""A battle from its first round to its result."""

from collections import Counter

from attrs import evolve, frozen

from axisgame.core.agenda import PATIENCE, Action
from axisgame.core.events import Event, EventKind, Tally
from axisgame.core.refusal import Refusal
from axisgame.engine import control
from axisgame.engine.answers import CAPTOR
from axisgame.engine.capture import capture
from axisgame.engine.choices import chosen, offer
from axisgame.engine.combat import aim, assault, forces, retreat
from axisgame.engine.combat.fire import ClearCasualties, Fire, SinkDefenceless, Volley, shots
from axisgame.engine.operations import Play, Step, tell, with_status
from axisgame.engine.stats import causes, stat
from axisgame.engine.terms import Adjust, Amount, At, Forbid, Permit
from axisgame.model import phrases
from axisgame.model.decisions import Choice, Option
from axisgame.model.state import Battle, State
from axisgame.model.units import Stat, Status, Trait, Unit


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
            if len(unit.route) > 1 and retreat.goes_back(state, unit)
            if Status.DROPPED not in unit.status
        }
        amphibious = any(Status.LANDED in unit.status for unit in attackers)
        force = phrases.tallies(state.rules, attackers)
        state.battle = Battle(
            region, origins=tuple(sorted(origins)), amphibious=amphibious, force=force
        )
        state.put(region, [with_status(unit, Status.FOUGHT) for unit in attackers])
        text = (
            f"{state.attacker} attacks {region}{' from the sea' if amphibious else ''}: "
            f"{phrases.force(state.rules, attackers, state.attacker)} against "
            f"{phrases.force(state.rules, defenders) or 'nobody'}."
        )
        play.tell(Event(EventKind.BATTLE, text, state.power, region, units=_line_up(state)))
        opening = At.BEFORE_BATTLE.steps(state, region) if defenders else []
        shelling = At.BOMBARDMENT.steps(state, region)
        play.next(*opening, assault.OfferBombardment(), *shelling, *_next_round(state))


def _next_round(state: State) -> list[Step]:
    early = state.rules.with_trait[Trait.SUBMERGES_EARLY]
    dives = [retreat.OfferWithdrawal(side, early=True) for side in (True, False) if early]
    return [*dives, *_sinking(state), BeginRound()]


def _sinking(state: State) -> list[Step]:
    return [SinkDefenceless()] if state.rules.with_trait[Trait.DEFENCELESS] else []


def _is_stalemate(state: State) -> bool:
    """Whether neither side can hit the other, and a rule lets both stay."""
    stays = Permit.STALEMATE.granted(state, state.power, route=(forces.current(state).region,))
    return stays and retreat.is_deadlocked(state)


def _line_up(state: State) -> tuple[Tally, ...]:
    """Both sides by value, as on the battle board."""
    battle = forces.current(state)
    rows = [
        (shot.need, shot.unit.owner, shot.unit.kind, shot.unit.damage > 0)
        for attacking in (True, False)
        for shot in aim.side_shots(state, attacking)
    ]
    rows += [(0, unit.owner, unit.kind, False) for unit in forces.passengers(state, battle.region)]
    if battle.round == 1:
        rows += [(stat(state, s, Stat.BOMBARD), s.owner, s.kind, False) for s in battle.bombarding]
    counts = sorted(Counter(rows).items())
    return tuple(Tally(owner, kind, n, value, hurt) for (value, owner, kind, hurt), n in counts)


@frozen
class BeginRound(Step):
    tag = "begin-round"

    def run(self, play: Play) -> None:
        state = play.state
        battle = forces.current(state)
        if not forces.both_stand(state, battle.region):
            play.next(EndBattle())
            return
        if state.board.is_sea(battle.region) and _is_stalemate(state):
            play.next(OfferRetreat())
            return
        if battle.quiet_rounds > PATIENCE:
            rollers = {throw.roller for volley in Volley for throw in shots(state, volley)}
            if not (scripted := rollers & play.dice.scripts.keys()):
                # No run of luck is so long: a rule keeps the sides from hitting.
                play.next(EndBattle())
                return
            if all(map(play.dice.repeats, scripted)):
                why = f"With these scripted dice the battle in {battle.region} can never end."
                raise Refusal(why)
        state.battle = evolve(battle, round=battle.round + 1, quiet_rounds=battle.quiet_rounds + 1)
        number = state.battle.round
        text = f"Round {number} in {battle.region}."
        play.tell(Event(EventKind.ROUND, text, state.power, battle.region, number, _line_up(state)))
        if number == 1:
            _explain_values(play)
        _explain_shots(play)
        play.next(
            Fire(Volley.FIRST_STRIKE),
            *At.BEFORE_FIRE.steps(state, battle.region, attacking=True),
            Fire(Volley.ATTACK),
            *At.BEFORE_FIRE.steps(state, battle.region, attacking=False),
            Fire(Volley.DEFENCE),
            ClearCasualties(),
            retreat.OfferWithdrawal(attacking=True),
            retreat.OfferWithdrawal(attacking=False),
            *At.AFTER_ROUND.steps(state, battle.region),
            *_sinking(state),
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
                    number, name = stat(state, unit, which), which.replace("_", " ")
                    told = f"takes {number} hits" if which is Stat.HITS else f"{name} {number}"
                    tell(play, EventKind.NOTE, f"{unit.owner} {unit.kind} {told}: {cause}.")


def _explain_shots(play: Play) -> None:
    """Say what each rule does to this round's fire."""
    state, region = play.state, forces.current(play.state).region
    for attacking in (True, False) if state.rules.on(aim.AIM) else ():
        changed: dict[str, dict[str, list[Unit]]] = {}
        for shot in aim.side_shots(state, attacking):
            if shot.causes and (how := _how(state, shot, attacking)):
                titles = ", ".join(state.rules.cards[rule].title for rule in shot.causes)
                changed.setdefault(titles, {}).setdefault(how, []).append(shot.unit)
        for titles, ways in changed.items():
            parts = (
                f"{phrases.force(state.rules, units)} firing {how}" for how, units in ways.items()
            )
            tell(play, EventKind.NOTE, f"{titles}: {'; '.join(parts)}.")
    for clause in state.rules.on(Adjust.HITS) if forces.current(state).round == 1 else ():
        asked = (Amount(1, u.owner, region, u) for u in forces.defenders(state, region))
        if tough := [hits.unit for hits in asked if hits.unit and clause.call(state, hits)]:
            title, force = state.rules.cards[clause.rule].title, phrases.force(state.rules, tough)
            tell(play, EventKind.NOTE, f"{title}: one more hit each for {force}.")


def _how(state: State, shot: aim.Shot, attacking: bool) -> str:
    (plain,) = aim.plain_shots(state, [shot.unit], attacking)
    parts = [f"at {shot.need}"] * (shot.need != plain.need)
    parts += [phrases.amount(shot.dice, "time")] * (shot.dice != plain.dice)
    parts += ["first"] * (shot.first and not plain.first)
    parts += ["with no first strike"] * (plain.first and not shot.first)
    parts += ["on units that may fire back"] * (shot.first and shot.answered)
    enemies = forces.side(state, forces.current(state).region, not attacking)
    # A limit that spares nobody in this battle is not worth a line.
    if shot.only.air_first != plain.only.air_first or any(
        aim.can_hit(state, shot.only, unit) != aim.can_hit(state, plain.only, unit)
        for unit in enemies
    ):
        first = shot.only.air_first
        parts.append("on aircraft first" if first else f"only on {aim.spelled(shot.only)}")
    parts += [f"at {shot.wide} on {aim.spelled(shot.wide_only)}"] * (shot.wide > shot.need)
    return ", ".join(parts) if shot.need else ""


@frozen
class OfferRetreat(Step):
    tag = "offer-retreat"

    def ask(self, state: State) -> Choice | None:
        battle = forces.current(state)
        if not forces.both_stand(state, battle.region):
            return None
        options = retreat.retreats(state)
        if _is_stalemate(state):
            prompt = f"Neither side can hit the other. {state.attacker} stays, or retreats."
            ways = [option for option in options if option.region]
            return offer(state.power, prompt, Option("stay", "Stay"), *ways) if ways else None
        if retreat.is_deadlocked(state):
            prompt = f"Neither side can hit the other, so {state.attacker} must retreat."
            return offer(state.power, prompt, *options) if options else None
        if options and (why := Forbid.PRESS.reason(state, state.power, route=(battle.region,))):
            return offer(state.power, f"{why} It must retreat.", *options)
        prompt = f"{state.attacker} presses the attack on {battle.region}, or retreats."
        return offer(state.power, prompt, Option("press", "Press the attack"), *options)

    def run(self, play: Play) -> None:
        play.next(EndBattle())

    def answer(self, play: Play, action: Action) -> None:
        rule = "A retreat goes to an adjacent friendly space that an attacker came from."
        option = chosen(self.ask(play.state), action, rule)
        if option.verb == "press":
            play.next(*_next_round(play.state))
        elif option.verb == "stay":
            play.next(EndBattle())
        elif retreat.retreat(play, option.region):
            play.next(EndBattle(retreated=True))
        else:
            play.next(*_next_round(play.state))


@frozen
class EndBattle(Step):
    tag = "end-battle"
    retreated: bool = False

    def run(self, play: Play) -> None:
        state = play.state
        if self.retreated:
            state.battle = evolve(forces.current(state), retreated=True)
        play.next(*At.AFTER_BATTLE.steps(state, forces.current(state).region), SettleBattle())


@frozen
class SettleBattle(Step):
    """Land the troops that waited on it, or take the territory."""

    tag = "settle-battle"

    def _captors(self, state: State) -> list[str]:
        region = forces.current(state).region
        if state.board.is_sea(region) or control.is_friendly(state, state.power, region):
            return []
        if forces.defenders(state, region):
            return []
        owners = {u.owner for u in forces.attackers(state, region) if forces.can_capture(state, u)}
        return [power for power in state.acting if power in owners]

    def ask(self, state: State) -> Choice | None:
        if len(state.acting) < 2 or len(captors := self._captors(state)) < 2:
            return None
        region = forces.current(state).region
        options = (Option(CAPTOR.verb, f"{power} takes it", name=power) for power in captors)
        return offer(state.power, f"{phrases.listed(captors)} choose who takes {region}.", *options)

    def answer(self, play: Play, action: Action) -> None:
        self._settle(play, [chosen(self.ask(play.state), action, "").name])

    def run(self, play: Play) -> None:
        self._settle(play, self._captors(play.state))

    def _settle(self, play: Play, captors: list[str]) -> None:
        state = play.state
        region = forces.current(state).region
        outcome, at_sea = self._outcome(state, region), state.board.is_sea(region)
        if at_sea and (not forces.defenders(state, region) or self._is_shared(state, region)):
            assault.make_landings(play, region)
        for power in captors:
            capture(play, power, region)
        play.next(*[retreat.FindDecks(region)] * at_sea, CloseBattle(outcome))

    def _is_shared(self, state: State, zone: str) -> bool:
        """Whether the attackers stay among enemies that block nothing."""
        stayed = forces.attackers(state, zone) and not forces.current(state).retreated
        return bool(stayed) and not control.is_hostile(state, state.power, zone)

    def _outcome(self, state: State, region: str) -> str:
        attackers, defenders = forces.attackers(state, region), forces.defenders(state, region)
        if forces.current(state).retreated:
            return f"{state.attacker} retreats from {region}."
        if any(Status.SUBMERGED in unit.status for unit in state.at(region)):
            if not (attackers and defenders):
                return f"The battle in {region} is over, with submarines still submerged there."
        if attackers and defenders and _is_stalemate(state):
            return f"The battle in {region} is over, since neither side can hit the other."
        if defenders:
            holders = phrases.listed(dict.fromkeys(unit.owner for unit in defenders))
            return f"The attack on {region} fails: {holders} held it."
        if not attackers:
            return f"Neither side is left in {region}."
        if state.board.is_sea(region):
            return f"{state.attacker} clears {region}."
        if control.is_friendly(state, state.power, region):
            return f"{state.attacker} clears {region}."
        if any(forces.can_capture(state, unit) for unit in attackers):
            return f"{state.attacker} wins the battle for {region}."
        return f"{state.attacker} clears {region}, but has no land unit left that can take it."


@frozen
class CloseBattle(Step):
    tag = "close-battle"
    outcome: str

    def run(self, play: Play) -> None:
        state = play.state
        tell(play, EventKind.RESULT, self.outcome, state.power, forces.current(state).region)
        state.battle = None
