"""The battle calculator."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, frozen
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from axisgame.core.refusal import Refusal
from axisgame.engine.stats import causes, stat_of
from axisgame.model import phrases
from axisgame.model.state import State
from axisgame.model.units import Stat
from axisgame.odds.forecast import MOST_UNITS, Odds, Plan, sharpening
from axisgame.odds.matchup import Matchup, staged
from axisgame.tui.background.live_odds import Abandon, follow
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.odds import chart
from axisgame.tui.odds.sheet import Force, Ground, Sheet, Slot
from axisgame.tui.style.theme import BAD, GOLD, GOOD, QUIET, chip, lines, tint
from axisgame.tui.text.odds import percent
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows

_NUMBERS = {"bombards": Stat.BOMBARD, "flak": Stat.FLAK}
_LONGEST_NAME = 18
_MOST_ROUNDS = 9  # that the key goes round


@frozen
class Answer:
    odds: Odds | None = None
    note: str = ""  # why there are none, or where they come from


class Verdict(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.answer, self.on_land = Answer(), True

    def render(self) -> Text:
        if (odds := self.answer.odds) is None:
            return Text(f"\n{self.answer.note}", QUIET, justify="center")
        captures = Text.assemble(("Captures ", QUIET), f"{odds.captures:.1%}")
        losses = Text.assemble(
            ("loses ", QUIET),
            f"{odds.attacker_losses:.1f}",
            (", kills ", QUIET),
            f"{odds.defender_losses:.1f}",
        )
        swing = Text.assemble(
            ("Swing ", QUIET), (f"{odds.swing:+z.1f} IPC", GOOD if odds.swing >= 0 else BAD)
        )
        width = self.size.width
        figures = chart.spread(captures if self.on_land else Text(), losses, swing, width)
        return lines([chart.outcomes(odds, width), figures])


class Calculator(Dialog[None]):
    """Opens filled from a region. Nothing done here touches the game."""

    DEFAULT_CSS = """
    Calculator > #frame {
        width: 104; height: 32; border-subtitle-color: $foreground 60%;
    }
    Calculator #forces { height: auto; }
    Calculator #forces Vertical { width: 1fr; height: auto; }
    Calculator #forces Static { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    Calculator Rows { max-height: 34vh; margin-right: 1; }
    Calculator #plan { height: auto; max-height: 2; }
    Calculator Verdict { height: 3; margin-bottom: 1; }
    Calculator #charts { height: 1fr; }
    Calculator Survivors { width: 1fr; height: 100%; margin-right: 1; }
    Calculator KeyBar { height: 3; margin-top: 0; }
    Calculator.-tall #forces, Calculator.-tall #plan { margin-top: 1; }
    Calculator.-tall KeyBar { height: 2; margin-top: 1; }
    """

    def __init__(self, state: State, region: str) -> None:
        super().__init__("")
        self._state, self._region = state, region
        self._sheet = Sheet.of(state, region)
        self._planned = self._sheet.matchup()
        self._keep_land = False
        self._side, self._on_wave = 0, False
        self._heads = Static(), Static()
        self._lists = Rows(wrap=False), Rows(wrap=False)
        self._charts = chart.Survivors("Attackers"), chart.Survivors("Defenders")
        self._plan, self._verdict = Static(id="plan"), Verdict()
        self._asked = self._answered = 0

    @property
    def odds(self) -> Odds | None:
        return self._verdict.answer.odds

    @property
    def busy(self) -> bool:
        return self._asked != self._answered

    @property
    def _forces(self) -> tuple[Force, Force]:
        """Those that are listed."""
        sheet = self._sheet
        return sheet.wave if self._on_wave else sheet.attackers, sheet.defenders

    def body(self) -> ComposeResult:
        with Horizontal(id="forces"):
            for head, rows in zip(self._heads, self._lists, strict=True):
                yield Vertical(head, rows)
        yield self._plan
        yield self._verdict
        yield Horizontal(*self._charts, id="charts")

    def on_mount(self) -> None:
        for side, rows in enumerate(self._lists):
            rows.on_change = partial(self._counted, side)
            rows.on_highlight = partial(self._turn_to, side)
        self._changed()

    def _turn_to(self, side: int) -> None:
        self._side = side
        for index, rows in enumerate(self._lists):
            rows.active = index == side
            rows.refresh()
        self.show_keys()

    def _counted(self, side: int) -> None:
        force = self._forces[side]
        force.counts.update(zip(self._sheet.slots(force), self._lists[side].counts, strict=True))
        self._changed()

    def _changed(self, cursor: Slot | None = None) -> None:
        """Show the sheet as it now is, with the cursor on a slot, and ask for its odds."""
        for side, force in enumerate(self._forces):
            rows, slots = self._lists[side], self._sheet.slots(force)
            index = slots.index(cursor) if cursor in slots and side == self._side else rows.index
            counts = [force.counts.get(slot, 0) for slot in slots]
            width = min(_LONGEST_NAME, max((len(_name(force, slot)) for slot in slots), default=0))
            rows.show([self._row(force, slot, width) for slot in slots], counts, index)
            self._heads[side].update(self._head(force))
        self.entitle(f"Odds · {self._sheet.ground} · {self._region}")
        self.frame.border_subtitle = "working…"
        self._turn_to(self._side)
        self._asked += 1
        self._plan.update(self._plan_in_words(None))
        ask = partial(self._answers, self._sheet.matchup(), self._sheet.plan(), self._keep_land)
        follow(self, [(ask, partial(self._show_answer, self._asked))])

    def _plan_in_words(self, odds: Odds | None) -> Text:
        plan, parts = self._sheet.plan(), []
        if plan.retreats:
            chance = f" ({percent(odds.retreats)})" if odds else ""
            parts.append(f"Retreats {plan.retreat_in_words()}{chance}.")
        if wave := plan.second_wave:
            parts.append(f"Then {phrases.spelled(self._state.rules, wave)}.")
        return Text(" ".join(parts), GOLD) if parts else Text("Fought to the end.", QUIET)

    def _head(self, force: Force) -> Text:
        state = self._state
        head = Text.assemble(" ", chip(state.board, force.power))
        head.append(
            " follows"
            if force is self._sheet.wave
            else " attacks"
            if force.attacking
            else " defends",
            "bold",
        )
        if force.attacking and self._keep_land and self._sheet.ground is not Ground.SEA:
            return head.append(", keeps a land unit", GOLD)
        return head.append(", top lost first", QUIET)

    def _row(self, force: Force, slot: Slot, width: int) -> Row:
        state, role = self._state, self._sheet.role(force, slot) or ""
        label = Text(
            f"{_name(force, slot):{width}.{width}}", "" if force.counts.get(slot) else QUIET
        )
        if role == "cargo":
            return Row(label.append(" cargo", QUIET), MOST_UNITS, of=False)
        number = _NUMBERS.get(role, Stat.ATTACK if force.attacking else Stat.DEFENCE)
        shown = {number: f" ≤{need}" if (need := stat_of(state, *slot, number)) else "  –"}
        if not role and force.attacking and (dice := stat_of(state, *slot, Stat.ATTACK_DICE)) != 1:
            shown[Stat.ATTACK_DICE] = f" ×{dice}"
        if not role and (hits := stat_of(state, *slot, Stat.HITS)) > 1:
            shown[Stat.HITS] = f" {hits} hits"
        for stat, text in shown.items():
            label.append(text, f"bold {GOOD}" if causes(state, *slot, stat) else QUIET)
        why = role or ", ".join(filter(None, (causes(state, *slot, stat) for stat in shown)))
        return Row(label.append(f" {why}".rstrip(), QUIET), MOST_UNITS, of=False)

    def _answers(
        self, matchup: Matchup, plan: Plan, keep_land: bool, abandoned: Abandon
    ) -> Iterator[Answer]:
        """In a thread, so it touches no widget."""
        ask = partial(sharpening, keep_land=keep_land, plan=plan, abandoned=abandoned)
        try:
            # The board knows what the sheet cannot: guns on the way, damage, a sea battle first.
            figures = ask(self._state, self._region) if matchup == self._planned else iter(())
            odds, note = next(figures, None), "as on the board"
            if not (odds or matchup.attackers):
                if plan.second_wave:
                    raise Refusal("The first wave needs some attackers too.")
                raise Refusal("Add some attackers: → for one more, or type a number.")
            if not odds:
                supposed = evolve(matchup, way_back=plan.retreats)
                figures = ask(*staged(self._state, supposed, self._region))
                odds, note = next(figures, None), ""
            yield Answer(odds, note if odds else "These forces would fight no battle.")
            yield from (Answer(odds, note) for odds in figures)
        except Refusal as refusal:
            yield Answer(note=refusal.reason)

    def _show_answer(self, question: int, answer: Answer) -> None:
        self._answered, odds = question, answer.odds
        self._verdict.answer = answer
        self._verdict.on_land = self._sheet.ground is not Ground.SEA
        self._verdict.refresh()
        left = (odds.attacker_survivors, odds.defender_survivors) if odds else ((), ())
        top = max((*left[0][1:], *left[1][1:]), default=0)
        self._plan.update(self._plan_in_words(odds))
        sides = self._sheet.attackers, self._sheet.defenders
        for survivors, chances, force in zip(self._charts, left, sides, strict=True):
            survivors.show(chances, top, tint(self._state.board, force.power))
        self.frame.border_subtitle = _provenance(answer)

    def _slot(self) -> Slot:
        return self._sheet.slots(self._forces[self._side])[self._lists[self._side].index]

    def _reorder(self, by: int) -> None:
        slot = self._slot()
        self._sheet.reorder(self._forces[self._side], slot, by)
        self._changed(slot)

    def _next_ground(self) -> None:
        self._sheet.ground = self._other_ground()
        self._changed()

    def _other_ground(self) -> Ground:
        board = self._state.board
        grounds = list(Ground) if any(map(board.is_sea, board.regions)) else [Ground.LAND]
        return grounds[(grounds.index(self._sheet.ground) + 1) % len(grounds)]

    def _next_power(self) -> None:
        self._sheet.next_power(self._forces[self._side])
        self._changed()

    def _toggle_keep(self) -> None:
        self._keep_land = not self._keep_land
        self._changed()

    def _next_rounds(self, by: int) -> None:
        self._sheet.retreat_after = (self._sheet.retreat_after + by) % (_MOST_ROUNDS + 1)
        self._changed()

    def _toggle_aircraft(self) -> None:
        self._sheet.retreat_aircraft = not self._sheet.retreat_aircraft
        self._changed()

    def _other_wave(self) -> None:
        self._side, self._on_wave = 0, not self._on_wave
        self._changed()

    def _clear(self) -> None:
        self._forces[self._side].counts.clear()
        self._changed()

    def _reset(self) -> None:
        self._sheet, self._on_wave = Sheet.of(self._state, self._region), False
        self._changed()

    def keys(self) -> list[Key]:
        rows, other = self._lists[self._side], self._other_ground()
        keys = [
            Key("escape,q", "Close", self.closing(None), pinned=True),
            # The list's own space bar would fill a row to the limit.
            *(key for key in rows.keys() if key.names != "space"),  # noqa: SIM118
            Key("←→", "Count", partial(rows.step, 1)),
            Key(
                "tab,shift+tab",
                "Attackers" if self._side else "Defenders",
                partial(self._turn_to, 1 - self._side),
            ),
            Key("p", "Power", self._next_power),
            Key("b", other * (other is not self._sheet.ground), self._next_ground),
            Key("s", "Lose sooner", partial(self._reorder, -1)),
            Key("l", "Lose later", partial(self._reorder, 1)),
        ]
        if self._sheet.ground is not Ground.SEA:
            label = "Don't keep one" if self._keep_land else "Keep a land unit"
            keys.append(Key("k", label, self._toggle_keep))
        saves = "Risk aircraft" if self._sheet.retreat_aircraft else "Save aircraft"
        keys += [
            Key("n", "Rounds", partial(self._next_rounds, 1)),
            Key("N", "", partial(self._next_rounds, -1)),
            Key("f", saves, self._toggle_aircraft),
            Key("w", "First wave" if self._on_wave else "Second wave", self._other_wave),
        ]
        if self._side:
            keys.append(Key("a", "Ally", lambda: self._changed(self._sheet.add_ally(self._slot()))))
        return [*keys, Key("c", "Clear", self._clear), Key("r", "Reset", self._reset)]


def _name(force: Force, slot: Slot) -> str:
    return slot[1] if slot[0] == force.power else " ".join(slot)


def _provenance(answer: Answer) -> str:
    if (odds := answer.odds) is None:
        return ""
    how = "exact" if odds.exact else f"≈ ±{100 * odds.margin:.1f} from {odds.trials} battles"
    return ", ".join(filter(None, (*odds.rules, how, answer.note)))
