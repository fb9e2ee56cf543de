"""The table for research and purchase."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from axisgame.core.events import EventKind
from axisgame.core.refusal import Refusal, rule_of
from axisgame.engine import displays, placement, production, purchase, research, rule_orders
from axisgame.engine.stats import causes, stat_of
from axisgame.model import phrases
from axisgame.model.actions import Buy, EndPhase, Pick, Research
from axisgame.model.decisions import Offer
from axisgame.model.picks import MOST
from axisgame.model.ruleset import Chart
from axisgame.model.state import PURCHASE, RESEARCH, State
from axisgame.model.units import Stat
from axisgame.notation.orders import Rebuy
from axisgame.session import advice
from axisgame.session.computers import trouble
from axisgame.session.war_session import WarSession
from axisgame.tui.background.threads import in_background
from axisgame.tui.dialogs.base import Exit, GameDialog, Reader
from axisgame.tui.dialogs.in_force import card
from axisgame.tui.style.theme import BAD, GOLD, GOOD, QUIET, Wrapped, dice, lines
from axisgame.tui.text.lesson import Showing
from axisgame.tui.widgets import offer_form
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows

_COLUMNS = {Stat.COST: "Cost", Stat.MOVE: "Mov", Stat.ATTACK: "Att", Stat.DEFENCE: "Def"}
_NAME, _LONG_LIST, _PRIZES = 19, 14, 5
_WIDTH, _TRIM = 47, 6  # the columns inside the frame; the rows that are neither list nor text
_ABOUT, _LEAST_ROWS = 2, 4
_FUNDED = 20  # more units than the cash would buy, which a fund might pay for


class Shop(GameDialog):
    """`basket` is the caller's, so that it outlasts a look at the map."""

    showing = Showing.PURCHASE_TABLE
    DEFAULT_CSS = """
    Shop #about { height: auto; min-height: 2; }
    Shop.-tall #about { min-height: 3; margin-top: 1; }
    Shop KeyBar { margin-top: 0; }
    """

    def __init__(
        self, session: WarSession, basket: dict[str, int], changed: Callable[[], None]
    ) -> None:
        what = "research and " * bool(research.open_charts(session.state)) + "purchase"
        super().__init__(f"{session.game.player(session.state.power)}: {what}", session)
        self._basket, self._played = basket, changed
        self._last = session.last_purchase()
        self._offers: list[Offer] = []
        self._rows = Rows(wrap=False)
        self._told = Text()  # of the row under the cursor
        self._about, self._till = Static(id="about"), Static(id="till")
        self._heads = Static()
        self._projects: list[Research] = []
        self._kinds: list[str] = []
        self._outposts: dict[str, list[str]] = {}
        self._notice = Text(session.take_rolled(), GOLD)

    @property
    def _state(self) -> State:
        return self._session.state

    def body(self) -> ComposeResult:
        yield self._heads
        yield self._rows
        yield self._about
        yield self._till

    def on_mount(self) -> None:
        self._rows.on_change = self._changed
        self._rows.on_highlight = self._explain
        self._stock()

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """The list gives way to the till, whose last lines matter most."""
        till = Wrapped(lines(self._bill()))
        self._till.update(till)
        console, height = self.app.console, self.app.size.height
        about = max(_ABOUT, len(self._told.wrap(console, _WIDTH))) + 2 * self.has_class("-tall")
        room = height - _TRIM - about - len(till.rows(console, _WIDTH)) - 5 * self._session.lesson
        self._rows.styles.max_height = room = max(_LEAST_ROWS, room)
        more = f"{len(self._rows.rows)} rows; End is the last" * (len(self._rows.rows) > room)
        heads = "".join(f"{title:>4}" for title in _COLUMNS.values())
        self._heads.update(Text(f"{more:{12 + _NAME}}{heads}", QUIET))

    def _stock(self) -> None:
        state = self._state
        # What this power cannot buy is listed last, with the reason, unless the list is long.
        barred = [k for k in state.rules.kinds if purchase.sale_fault(state, state.power, k)]
        self._kinds = [kind for kind in state.rules.kinds_to_show if kind not in barred]
        self._kinds += barred * (len(state.rules.kinds) <= _LONG_LIST)
        self._offers = self._priced_offers()
        built = (k for k in self._kinds if k not in barred and production.needs_complex(state, k))
        self._outposts = {k: found for k in built if (found := placement.outposts(state, k))}
        self._projects = research.projects(state) if state.phase == RESEARCH else []
        counts = [self._basket.get(kind, 0) for kind in self._kinds]
        counts += [0] * len(self._offers)
        able = research.open_charts(state)
        charts = [research.chart_of(state, project) for project in self._projects]
        counts += [
            research.free_dice(state, chart) * (chart in able and chart not in charts[:place])
            for place, chart in enumerate(charts)
        ]
        self._rows.show([Row(Text())] * len(counts), counts)
        self._redraw()

    def _priced_offers(self) -> list[Offer]:
        return [offer for offer in rule_orders.offers(self._state, PURCHASE) if offer.price]

    def _other_offers(self) -> list[Offer]:
        return [offer for offer in self._session.view.offers_to_show if offer not in self._offers]

    def _picks(self, **instead: int) -> tuple[Pick, ...]:
        return tuple(Pick(n, kind) for kind, n in (self._basket | instead).items() if n)

    def _rule_orders(self) -> list[tuple[Offer, int]]:
        return list(zip(self._offers, self._rows.counts[len(self._kinds) :], strict=False))

    def _after_rule_orders(self) -> State:
        """They are given before the purchase, and may change what can be placed."""
        chosen = [offer.taken(count) for offer, count in self._rule_orders() if count]
        if not chosen:
            return self._state
        return self._session.view.foreseen([EndPhase()] * (self._state.phase == RESEARCH) + chosen)

    def _research(self) -> list[tuple[Chart, Research]]:
        counts = self._rows.counts[len(self._kinds) + len(self._offers) :]
        orders = (evolve(each, dice=n) for each, n in zip(self._projects, counts, strict=True))
        return [(research.chart_of(self._state, order), order) for order in orders]

    def _rolling(self) -> bool:
        held = self._projects and research.unrolled(self._state)
        return bool(held) or any(order.dice for _, order in self._research())

    def _left(self, **instead: int) -> int:
        state = self._state
        extras = sum(research.price_of(state, chart, o.dice) for chart, o in self._research())
        extras += sum(offer.cost(count) for offer, count in self._rule_orders())
        return state.cash[state.power] - purchase.price(state, self._picks(**instead)) - extras

    def _changed(self) -> None:
        self._basket.clear()
        self._basket.update(zip(self._kinds, self._rows.counts, strict=False))
        if self._notice.style == BAD:
            self._notice = Text()
        self._redraw()

    def _redraw(self) -> None:
        rows = [self._unit_row(kind) for kind in self._kinds]
        rows += [self._extra_row(o.label, o.price, n, o.most) for o, n in self._rule_orders()]
        rows += [self._research_row(*each) for each in self._research()]
        self._rows.show(rows, self._rows.counts, self._rows.index)
        self._explain()
        self.show_keys()

    def _research_row(self, chart: Chart, order: Research) -> Row:
        state = self._state
        if order.advance:
            name = state.rules.advances[order.advance].title
        elif state.rules.has_researchers:
            name = f"researchers ({research.researchers(state)})"
        else:
            name = f"{chart.name} research" if len(self._projects) > 1 else "research dice"
        # A chart's dice all go to one advance.
        rival = any(c is chart and o.dice and o != order for c, o in self._research())
        most = 0 if rival or research.research_fault(state, chart) else MOST
        free = research.free_dice(state, chart)
        name += f", {free} free" * bool(free and most)
        return self._extra_row(name, research.die_cost(state, chart), order.dice, most, free)

    def _extra_row(self, name: str, price: int, count: int, most: int, free: int = 0) -> Row:
        most = min(most, max(count, free) + max(0, self._left()) // price)
        label = name + f" {price}".rjust(_NAME + 3 - len(name))
        return Row(Text(label, "" if most else QUIET), most, of=False)

    def _unit_row(self, kind: str) -> Row:
        state, count = self._state, self._basket.get(kind, 0)

        def too_many(number: int) -> bool:
            picks = self._picks(**{kind: number})
            return self._left(**{kind: number}) < 0 or bool(purchase.purchase_fault(state, picks))

        possible = range(count + 1, min(count + max(0, self._left()) + _FUNDED, MOST) + 1)
        most = count + bisect_left(possible, True, key=too_many)
        label = Text(f"{kind:{_NAME}.{_NAME}}", "" if most else QUIET)
        for stat in _COLUMNS:
            # The cost is that of the next one, so a discount is seen to run out.
            asked = (state, state.power, kind, stat, Counter(self._basket))
            label.append(
                f"{stat_of(*asked) or '–':>{3 if stat is Stat.COST else 4}}",
                f"bold {GOOD}" if causes(*asked) else "",
            )
        return Row(label, most, of=False)

    def _explain(self) -> None:
        state, index = self._state, self._rows.index
        if index < len(self._kinds):
            self._told = self._about_unit(self._kinds[index])
        elif index < len(self._kinds) + len(self._offers):
            offer = self._offers[index - len(self._kinds)]
            terms = offer.note or f"Up to {offer.most}, at {offer.price} each."
            self._told = Text(f"{phrases.sentence(offer.label)}. {terms}", QUIET)
        else:
            chart, order = self._research()[index - len(self._kinds) - len(self._offers)]
            text = research.research_fault(state, chart) or self._about_research(chart, order)
            self._told = Text(text, QUIET)
        self._about.update(self._told)
        self._fit()

    def _about_research(self, chart: Chart, order: Research) -> str:
        state, need = self._state, research.success(self._state, chart)
        if advance := state.rules.advances.get(order.advance):
            number = chart.number(advance.name)
            return f"Research dice. Any {number} wins {advance.title}: {advance.text}"
        if state.rules.has_researchers:
            return f"Each rolls every turn, until a {need} spends them all for one advance."
        prizes = [state.rules.advances[a].title for a in research.still_to_win(state, chart)]
        if len(prizes) > _PRIZES + 1:
            prizes[_PRIZES:] = [f"or {len(prizes) - _PRIZES} more (F1 on the map lists all)"]
        return (
            f"Each {need} wins {'the next' if chart.in_order else 'one'} of: {', '.join(prizes)}."
        )

    def _about_unit(self, name: str) -> Text:
        state = self._state
        kind, one_more = state.rules.kinds[name], {name: self._basket.get(name, 0) + 1}
        fault = purchase.purchase_fault(state, self._picks(**one_more))
        if fault and rule_of(fault):
            return Text(fault, BAD)
        about = Text(f"{name}: " * (len(name) > _NAME) + kind.text, QUIET)
        if kind.rule:
            about.append(f" From {state.rules.cards[kind.rule].title}.", GOOD)
        for stat in Stat:
            asked = (state, state.power, name, stat, Counter(self._basket))
            if cause := causes(*asked):
                value = stat_of(*asked)
                about.append(f" {stat.replace('_', ' ').capitalize()} {value}: {cause}.", GOOD)
        return about

    def _bill(self) -> list[Text]:
        state = self._state
        cash, left = state.cash[state.power], self._left()
        found = [
            Text.assemble(f"Cash {cash}  −  {cash - left}  =  ", (f"{left} left", f"bold {GOLD}"))
        ]
        if bought := placement.waiting(state):
            have = ", ".join(phrases.counted(state.rules, n, kind) for kind, n in bought.items())
            found[0].append(f"   Already bought: {have}", QUIET)
        found += [Text(note, GOOD) for note in purchase.ledger(state, self._picks())]
        mended = self._after_rule_orders()
        limits = (
            f"{name} ({production.spelled(n)})" for name, n in production.limits(mended).items()
        )
        sites = f"Can place in {phrases.listed(limits) or 'no complex'}"
        for kind, names in self._outposts.items():
            sites += f"; {kind} also in {phrases.amount(len(names), 'other place')}"
        found.append(Text(f"{sites}.", QUIET))
        if others := self._other_offers():
            found.append(offer_form.reminder(others))
        if free := sum(min(o.dice, research.free_dice(state, c)) for c, o in self._research()):
            dice_ = "a free research die" if free == 1 else f"{free} free research dice"
            found.append(Text(f"Enter rolls {dice_} first, and comes back here.", GOOD))
        elif self._projects and (held := research.unrolled(state)):
            staff = phrases.amount(held, "researcher")
            found.append(Text(f"Enter rolls for {staff} first, and comes back here.", GOOD))
        if warning := placement.overflow_warning(mended, self._picks()):
            found.append(Text(warning, BAD))
        return [*found, self._notice] if self._notice else found

    def _confirm(self) -> None:
        try:
            if self._rolling():
                self._roll()
                return
            if self._session.state.phase == RESEARCH:
                self._session.play(EndPhase())
            for offer, count in self._rule_orders():
                if count:
                    self._session.play(offer.taken(count))
                if self._session.state.agenda:
                    self.close(Exit.DONE)
                    return
            if picks := self._picks():
                self._session.play(Buy(picks))
                self._basket.clear()
        except Refusal as refusal:
            self._notice = Text(refusal.reason, BAD)
            self._stock()
        else:
            self.close(Exit.DONE)

    def _roll(self) -> None:
        self._notice = Text("Research: ")
        for _, order in self._research():
            due = order.dice or research.unrolled(self._state)
            for event in self._session.play(order) if due else ():
                if event.kind is EventKind.ROLLED and event.throws[0].need:
                    self._notice.append_text(dice(event.throws[0]))
                elif event.kind in (EventKind.ADVANCE, EventKind.NOTE):
                    won = event.kind is EventKind.ADVANCE
                    self._notice.append(f" {event.text}", f"bold {GOOD}" if won else "")
            if self._session.state.agenda:
                # Real dice are asked for on the battle board.
                self.close(Exit.DONE)
                return
        self._session.take_rolled()
        self._played()
        self._stock()

    def _suggest(self) -> None:
        state = self._state
        self._notice = Text("The computer is thinking…", QUIET)
        self._fit()
        in_background(self, partial(advice.purchase, state), partial(self._suggested, state))

    def _suggested(self, state: State, found: advice.Basket | Exception) -> None:
        if state is not self._state:
            return
        if isinstance(found, Exception):
            self._notice = Text(
                f"The computer could not make a suggestion ({trouble(found)}).", BAD
            )
            self._fit()
            return
        told = "would buy these." if found.counts else "would buy nothing."
        self._notice = Text(f"The computer {told} {found.why}", GOLD)
        self._fill(found.counts)

    def _fill(self, wanted: Mapping[str, int]) -> None:
        """As much of a purchase as can be had now."""
        self._rows.set_counts([0] * len(self._rows.counts))
        for kind, count in wanted.items():
            if kind in self._kinds:
                index, counts = self._kinds.index(kind), list(self._rows.counts)
                counts[index] = min(count, self._rows.rows[index].most or 0)
                self._rows.set_counts(counts)

    def keys(self) -> list[Key]:
        state, rolling = self._state, self._rolling()
        label = "Roll for research" if rolling else "Buy" if any(self._rows.counts) else "Done"
        return [
            Key("enter", label, self._confirm, pinned=True),
            *self._rows.keys(),
            *[Key("r", "As last time", partial(self._fill, self._last))] * bool(self._last),
            Key("s", "Suggest", self._suggest, pinned=True),
            Key("←→", "Count", lambda: self._rows.step(1), pinned=True),
            *[Key("i", "Explain", self._show_rules, pinned=True)] * bool(state.rules.house_rules),
            *self._exits(),
        ]

    def _show_rules(self) -> None:
        """The rules behind the figures in the table, the row under the cursor's first."""
        state, kinds = self._state, self._kinds[self._rows.index :][:1]
        rules = [state.rules.kinds[kind].rule for kind in kinds]
        rules += displays.rules_shown_in_the_purchase(state, self._picks())
        cards = [card(state.rules, rule) for rule in dict.fromkeys(filter(None, rules))]
        text = Text("\n\n").join(cards) or Text("No house rule changes this table now.")
        self.app.push_screen(Reader("The rules behind this table", text))

    def _exits(self) -> list[Key]:
        state = self._state
        return [
            Key("e", "Threats", self.closing(Exit.THREATS)),
            *[Key("x", "Rules' orders", self.closing(Exit.OFFERS), True)]
            * bool(self._other_offers()),
            *[Key("k", "Cards", self.closing(Exit.CARDS), True)] * displays.has_hands(state),
            *self.ways_out(),
        ]


class Rebuying(Shop):
    """The purchase as it was made, to be changed during combat movement."""

    showing = Showing.OTHER

    def __init__(self, session: WarSession) -> None:
        self._before, bought = session.game.before_purchase()
        super().__init__(session, dict(bought), lambda: None)
        self.entitle(f"{session.state.power}: change the purchase")

    @property
    def _state(self) -> State:
        return self._before

    def _priced_offers(self) -> list[Offer]:
        return []

    def _other_offers(self) -> list[Offer]:
        return []

    def _confirm(self) -> None:
        try:
            self._session.play(Rebuy(self._picks()))
        except Refusal as refusal:
            self._notice = Text(refusal.reason, BAD)
            self._fit()
        else:
            self.close(Exit.DONE)

    def _exits(self) -> list[Key]:
        return self.ways_out("Keep it as it was")
