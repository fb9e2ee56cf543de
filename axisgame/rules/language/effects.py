"""The effects of triggers and orders, compiled into instructions."""

from collections.abc import Callable, Sequence

from attrs import Factory, define, evolve

from axisgame.core.events import Event, EventKind, Tally
from axisgame.core.refusal import Refusal, refuse_if
from axisgame.engine import minors, research, victory
from axisgame.engine.combat.aim import Shot
from axisgame.engine.combat.fire import free_fire
from axisgame.engine.operations import Play, Step, pay, tell, with_status
from axisgame.model import names, phrases
from axisgame.model.picks import read_picks
from axisgame.model.state import Purchase
from axisgame.model.units import Stat, Status, Unit
from axisgame.rules.language import counters, english, unit_effects
from axisgame.rules.language.context import Context
from axisgame.rules.language.expressions import Names, Regions, Units, given
from axisgame.rules.language.file import Effect, Until
from axisgame.rules.language.queries import MOST_DICE, Found, Number, Queries
from axisgame.rules.language.scope import Scope
from axisgame.rules.language.steps import Instruction, Program, Run, charged, spend

MOST_ADDED = 200  # units, by one effect
_UNITS_AN_EFFORT = 50  # an effect on the board counts once more for so many units on it

# Each effect, with the keys that go with it.
VERBS = {
    "gain": (),
    "pay": ("to",),
    "set": (),
    "add": (),
    "number": (),
    "start": ("until",),
    "stop": (),
    "add_units": ("times",),
    "free_units": ("times",),
    "remove": ("how_many",),
    "convert": ("into", "how_many"),
    "move": ("to", "how_many"),
    "repair": ("how_many",),
    "exhaust": ("how_many",),
    "stand_down": ("how_many",),
    "fire": ("at", "hits_on", "as_flak", "destroys", "how_many"),
    "hits": ("at", "destroys"),
    "grant": (),
    "revoke": (),
    "breakthroughs": ("chart",),
    "hand_over": ("to",),
    "win": (),
    "say": (),
    "then": (),
}
_ANYWHERE = ("power", "where", "if_", "unless", "otherwise")
_ENEMY_FORCES = Units(except_=("installations",), owner=("enemy",))


@define
class Effects:
    context: Context
    programs: dict[str, Program] = Factory(dict)

    @property
    def _queries(self) -> Queries:
        return Queries(self.context)

    @property
    def _title(self) -> str:
        return self.context.card.title

    def program(self, key: str, effects: Sequence[Effect]) -> str:
        """Compile a list of effects, and give the key by which a step finds it."""
        context, compiled, gives = self.context, [], ["dice"]
        for place, effect in context.tables(key, effects):
            with context.at(place, gives):
                compiled.append(self._repeated(effect))
            gives += ["number"] * bool(effect.number)
        return self.stored(f"{context.path}.{key}", compiled)

    def stored(self, key: str, instructions: Sequence[Instruction]) -> str:
        self.programs[key] = Program(instructions, "here" in self.context.known)
        return key

    def _repeated(self, effect: Effect) -> Instruction:
        """For each of its powers and in each of its regions."""
        if not (effect.power or effect.where):
            return self._conditional(effect)
        context, queries, before = self.context, self._queries, self.context.work
        among = context.powers("power", effect.power or ("self",))
        area = effect.where and queries.regions("where", effect.where)
        work = context.work - before
        with context.at(gives=["here"] * bool(area)):
            key = self.stored(context.path, [self._conditional(effect)])
        return charged(
            lambda play, scope, run: [
                run.within(key, power=power, region=region)
                for power in context.board.powers
                if among(scope, power)
                for region in (area.find(scope._replace(power=power)) if area else [scope.region])
            ],
            work,
        )

    def _conditional(self, effect: Effect) -> Instruction:
        if len(verbs := given(effect, *VERBS)) != 1:
            two = f"{phrases.listed(verbs)} are separate effects. Put each in its own {{ }}."
            raise Refusal(two if verbs else f"it does nothing. Effects are {', '.join(VERBS)}.")
        for key in set(given(effect)) - {*verbs, *VERBS[verbs[0]], *_ANYWHERE}:
            raise Refusal(f"{key} does not go with {verbs[0]}.")
        before = self.context.work
        holds, do = self._queries.conditions(effect), getattr(self, f"_{verbs[0]}")(effect)
        work = self.context.work - before
        rest = effect.otherwise and self.program("otherwise", effect.otherwise)
        return charged(
            lambda play, scope, run: (
                do(play, scope, run) if holds(scope) else [run.within(rest)] if rest else None
            ),
            work,
        )

    def _then(self, effect: Effect) -> Instruction:
        key = self.program("then", effect.then)
        return lambda play, scope, run: [run.within(key)]

    def _amount(self, effect: Effect, key: str, default: int = 0) -> Number:
        table = getattr(effect, key)
        return self._queries.amount(key, table) if table else lambda scope: default

    def _number(self, effect: Effect) -> Instruction:
        amount = self._amount(effect, "number")
        return lambda play, scope, run: int(amount(scope))

    def _receiver(self, listed: Names) -> Callable[[Scope], str]:
        among, powers = self.context.powers("to", listed), self.context.board.powers
        return lambda scope: next((power for power in powers if among(scope, power)), "")

    def _give(self, play: Play, power: str, amount: int) -> int:
        if amount := max(amount, -play.state.cash[power]):
            verb = "gains" if amount > 0 else "pays"
            pay(play, power, -amount, f"{self._title}: {power} {verb} {phrases.ipcs(abs(amount))}.")
        return amount

    def _gain(self, effect: Effect) -> Instruction:
        amount = self._amount(effect, "gain")

        def gain(play: Play, scope: Scope, run: Run) -> None:
            self._give(play, scope.power, amount(scope))

        return gain

    def _pay(self, effect: Effect) -> Instruction:
        amount, receiver = self._amount(effect, "pay"), self._receiver(effect.to)

        def pay_out(play: Play, scope: Scope, run: Run) -> None:
            paid = -self._give(play, scope.power, -max(0, amount(scope)))
            if power := receiver(scope):
                self._give(play, power, paid)

        return pay_out

    def counted(
        self, key: str, amounts: dict[str, object]
    ) -> list[tuple[counters.Counter, Number]]:
        found = []
        for name, table in amounts.items():
            with self.context.at(f"{key}.{name}"):
                name = names.one_of(name, self.context.file.counters, "counter")
                found.append((counters.named(self.context, name), self._queries.amount("", table)))  # type: ignore[arg-type]
        return found

    def _set(self, effect: Effect) -> Instruction:
        changes = self.counted(*(("add", effect.add) if effect.add else ("set", effect.set)))  # type: ignore[arg-type]

        def count(play: Play, scope: Scope, run: Run) -> None:
            for counter, value in [(counter, amount(scope)) for counter, amount in changes]:
                before = counter.of(scope)
                counter.set(scope, value + before * bool(effect.add))
                if counter.shown and (now := counter.of(scope)) != before:
                    whose = counter.key(scope)
                    text = f"{counter.title}: {now}{f' for {whose}' * bool(whose)}."
                    play.tell(Event(EventKind.NOTE, text, scope.power, rule=run.rule))

        return count

    _add = _set

    def _start(self, effect: Effect) -> Instruction:
        with self.context.at("start"):
            self.context.check_name(effect.start)
            if effect.start in (*self.context.file.counters, *self.context.settings):
                raise Refusal(f"{effect.start} is already a counter or a parameter.")
            if effect.until is Until.BATTLE_ENDS:
                self.context.need("battle", effect.until)
        lasting, words = (
            counters.lasting(self.context, effect.start),
            english.effect(Effect(start=effect.start, until=effect.until)),
        )

        def start(play: Play, scope: Scope, run: Run) -> None:
            lasting.start(scope, effect.until)
            play.tell(Event(EventKind.NOTE, f"{self._title}: {words}.", scope.power, rule=run.rule))

        return start

    def _stop(self, effect: Effect) -> Instruction:
        with self.context.at("stop"):
            name = names.one_of(effect.stop, sorted(self.context.lasting), "name that is started")
        lasting = counters.lasting(self.context, name)
        return lambda play, scope, run: lasting.stop(play.state)

    def _force(self, effect: Effect, key: str) -> Callable[[Scope], list[Tally]]:
        with self.context.at(key):
            if like := (text := getattr(effect, key)) == "these":
                self.context.need("these")
            picks = () if like else read_picks(self.context.board, self.context.rules, text)
        times = self._amount(effect, "times", 1)

        def force(scope: Scope) -> list[Tally]:
            count = times(scope)
            found = [Tally(p.owner or scope.power, p.kind, p.count * count) for p in picks]
            copied = phrases.tallies(scope.state.rules, scope.units if like else ())
            found += [Tally(scope.power, tally.kind, tally.count * count) for tally in copied]
            if (total := sum(tally.count for tally in found)) > MOST_ADDED:
                raise Refusal(f"One effect adds at most {MOST_ADDED} units, not {total}.")
            refuse_if(phrases.sentence(scope.state.crowding(total) or ""))
            return found if count > 0 else []

        return force

    def _on_the_board(self, prepare: Callable[[Scope], Callable[[Play], None]]) -> Instruction:
        def change(play: Play, scope: Scope, run: Run) -> None:
            do, pieces = prepare(scope), sum(map(len, play.state.units.values()))
            if spend(play, run.rule, pieces // _UNITS_AN_EFFORT):
                unit_effects.checked(play, do)

        return change

    def _add_units(self, effect: Effect) -> Instruction:
        self._need_a_place("add_units")
        force = self._force(effect, "add_units")

        def prepare(scope: Scope) -> Callable[[Play], None]:
            new = force(scope)
            return lambda play: (
                unit_effects.add(play, self._title, scope.region, new) if new else None
            )

        return self._on_the_board(prepare)

    def _need_a_place(self, key: str) -> None:
        if "here" not in self.context.known:
            raise Refusal(f"{key} needs a region. Say which with where.")

    def _free_units(self, effect: Effect) -> Instruction:
        force = self._force(effect, "free_units")

        def give(play: Play, scope: Scope, run: Run) -> None:
            state = play.state
            if not (new := force(scope)):
                return
            if scope.power not in state.board.playing(state.power):
                raise Refusal(f"{scope.power} can be given units to place only on its own turn.")
            kinds = [tally.kind for tally in new for _ in range(tally.count)]
            if scope.power == state.power:
                state.purchases += tuple(Purchase(kind, free=True) for kind in kinds)
            else:
                refuse_if(
                    state.crowding(len(kinds) + len(held := state.reserves.get(scope.power, ())))
                )
                minors.keep(state, scope.power, (*held, *kinds))
            units = phrases.spelled(state.rules, new, scope.power)
            text = f"{self._title}: {scope.power} has {units} to place."
            tell(play, EventKind.NOTE, text, scope.power)

        return give

    def _units(
        self, key: str, table: Units, most: Number | None = None
    ) -> Callable[[Scope], list[Found]]:
        if not (table.where or "these" in table.units):
            self._need_a_place(key)
        find = self._queries.units(key, table, "here").find
        return (lambda scope: find(scope)[: max(0, most(scope))]) if most else find

    def _some(self, effect: Effect, key: str) -> Callable[[Scope], list[Found]]:
        return self._units(
            key, getattr(effect, key), self._amount(effect, "how_many") if effect.how_many else None
        )

    def _remove(self, effect: Effect) -> Instruction:
        assert effect.remove
        find, how_many = self._units("remove", effect.remove), self._amount(effect, "how_many")
        return lambda play, scope, run: unit_effects.remove(
            play, self._title, find(scope), how_many(scope) if effect.how_many else None
        )

    def _altering(
        self,
        effect: Effect,
        key: str,
        how: Callable[[Scope, Unit], Unit],
        told: str,
        kind: EventKind = EventKind.NOTE,
    ) -> Instruction:
        find = self._some(effect, key)

        def prepare(scope: Scope) -> Callable[[Play], None]:
            found = find(scope)
            deed = told.format(scope.power)
            return lambda play: unit_effects.alter(
                play, self._title, found, lambda unit: how(scope, unit), kind, deed
            )

        return self._on_the_board(prepare)

    def _convert(self, effect: Effect) -> Instruction:
        if not effect.into:
            return self._altering(
                effect,
                "convert",
                lambda scope, u: evolve(u, owner=scope.power),
                "passed to {}",
                EventKind.SEIZED,
            )
        with self.context.at("into"):
            kind = names.kind(self.context.rules, effect.into)
        return self._altering(
            effect,
            "convert",
            lambda scope, u: evolve(u, kind=kind, damage=0),
            f"turned into {kind}",
            EventKind.CONVERTED,
        )

    def _repair(self, effect: Effect) -> Instruction:
        return self._altering(effect, "repair", lambda scope, u: evolve(u, damage=0), "repaired")

    def _exhaust(self, effect: Effect) -> Instruction:
        return self._altering(
            effect, "exhaust", lambda scope, u: with_status(u, Status.FOUGHT), "used for this turn"
        )

    def _stand_down(self, effect: Effect) -> Instruction:
        return self._altering(
            effect, "stand_down", lambda scope, u: with_status(u, Status.STOOD_DOWN), "stood down"
        )

    def _move(self, effect: Effect) -> Instruction:
        if not effect.to:
            raise Refusal("say where they go, with to.")
        find, places = self._some(effect, "move"), self._queries.regions("to", Regions(effect.to))

        def prepare(scope: Scope) -> Callable[[Play], None]:
            ends = places.find(scope)[:1]
            found = [each for each in find(scope) if ends and each[0] != ends[0]]
            return lambda play: unit_effects.move(play, self._title, found, "".join(ends))

        return self._on_the_board(prepare)

    def _hand_over(self, effect: Effect) -> Instruction:
        assert effect.hand_over
        area = self._queries.regions("hand_over", effect.hand_over)
        receiver = self._receiver(effect.to or ("self",))

        def prepare(scope: Scope) -> Callable[[Play], None]:
            regions = (
                area.find(scope) if (power := receiver(scope)) or "neutral" in effect.to else []
            )
            return lambda play: unit_effects.hand_over(play, self.context.card.id, regions, power)

        return self._on_the_board(prepare)

    def targets(self, table: Units | None) -> Callable[[Scope], tuple[str, list[Unit]]]:
        table = table or _ENEMY_FORCES
        find = self._units(
            "at",
            table if table.owner or "these" in table.units else evolve(table, owner=("enemy",)),
        )
        return lambda scope: unit_effects.targets(scope.state, find(scope), bool(table.submerged))

    def _hits(self, effect: Effect) -> Instruction:
        targets, count = self.targets(effect.at), self._amount(effect, "hits")

        def hits(play: Play, scope: Scope, run: Run) -> list[Step]:
            region, units = targets(scope)
            if not units or (scored := count(scope)) < 1:
                return []
            step = unit_effects.hit(region, units, scored, effect.destroys)
            return [step, *unit_effects.afterwards(play.state, region)]

        return hits

    def _fire(self, effect: Effect) -> Instruction:
        assert effect.fire
        own = evolve(effect.fire, owner=effect.fire.owner or ("friendly",))
        find, targets = self._some(evolve(effect, fire=own), "fire"), self.targets(effect.at)
        with self.context.at(gives=["unit"], repeats=10, rolls=False):
            need = self._amount(effect, "hits_on")

        def aimed(scope: Scope, shot: Shot) -> Shot:
            value = need(scope._replace(unit=shot.unit, need=shot.need))
            return Shot(shot.unit, max(0, min(value, Stat.ATTACK.most)), only=shot.only)

        def fire(play: Play, scope: Scope, run: Run) -> list[Step]:
            state, (region, enemies) = play.state, targets(scope)
            units = [unit for _, unit in find(scope) if not unit_effects.is_cargo(state, unit)]
            if not (units and enemies):
                return []
            shots = unit_effects.shots(state, units)
            shots = [aimed(scope, shot) for shot in shots] if effect.hits_on else shots
            shots = [Shot(shot.unit, shot.need) for shot in shots] if effect.as_flak else shots
            if state.battle and own.bombarding:
                ids = {unit.id for unit in units}
                left = tuple(ship for ship in state.battle.bombarding if ship.id not in ids)
                state.battle = evolve(state.battle, bombarding=left)
            if not (
                steps := free_fire(state, region, shots, enemies, effect.as_flak, effect.destroys)
            ):
                return []
            firing = phrases.force(state.rules, (shot.unit for shot in shots if shot.need))
            tell(
                play,
                EventKind.NOTE,
                f"{self._title}: a free shot for {firing}.",
                scope.power,
                region,
            )
            return [*steps, *unit_effects.afterwards(state, region)]

        return fire

    def _advance(self, key: str, name: str) -> Callable[[Scope], str]:
        with self.context.at(key):
            if name == "this":
                self.context.need("this")
                return lambda scope: scope.advance
            name = names.advance(self.context.rules, name)
        return lambda scope: name

    def _grant(self, effect: Effect) -> Instruction:
        advance = self._advance("grant", effect.grant)

        def grant(play: Play, scope: Scope, run: Run) -> None:
            if not play.state.knows(scope.power, name := advance(scope)):
                research.grant(play, scope.power, name, "gains")

        return grant

    def _revoke(self, effect: Effect) -> Instruction:
        advance = self._advance("revoke", effect.revoke)

        def revoke(play: Play, scope: Scope, run: Run) -> None:
            state, power = play.state, scope.power
            if state.knows(power, name := advance(scope)):
                state.tech[power] = tuple(held for held in state.tech[power] if held != name)
                text = f"{self._title}: {power} loses {state.rules.advances[name].title}."
                tell(play, EventKind.NOTE, text, power)

        return revoke

    def _breakthroughs(self, effect: Effect) -> Instruction:
        count, charts = self._amount(effect, "breakthroughs"), self.context.rules.charts
        with self.context.at("chart"):
            chart = effect.chart or self.context.rules.first_chart
            if not charts:
                raise Refusal("this game has no research chart.")
            chart = names.one_of(chart, charts, "research chart")

        def roll(play: Play, scope: Scope, run: Run) -> list[Step]:
            if scope.power != play.state.power:
                raise Refusal(f"{scope.power} rolls for advances only on its own turn.")
            return [research.ChooseDice(chart)] * min(count(scope), MOST_DICE)

        return roll

    def _win(self, effect: Effect) -> Instruction:
        return lambda play, scope, run: victory.declare(
            play, play.state.side(scope.power), f"under {self._title}"
        )

    def _say(self, effect: Effect) -> Instruction:
        text = f"{self._title}: {phrases.flowed(effect.say)[:300]}"
        return lambda play, scope, run: tell(play, EventKind.NOTE, text, scope.power, scope.region)
