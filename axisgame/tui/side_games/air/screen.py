"""Flying an air battle."""

from functools import partial

from rich.console import Group
from rich.text import Text
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from axisgame.core.agenda import Action, Roll, Rolling
from axisgame.games.side_view import SideView
from axisgame.model.actions import SetDice
from axisgame.session.session import Session
from axisgame.side_games.air import contact, turns
from axisgame.side_games.air.hexes import Hex
from axisgame.side_games.air.orders import ALL, CONTACT, DELEGATE, RESOLVE, Order, Question
from axisgame.side_games.air.state import SCORING, Aircraft, Fight
from axisgame.tui.background.waiting import wait_for
from axisgame.tui.dialogs.base import Confirm, Reader
from axisgame.tui.map.view import PAN_KEYS
from axisgame.tui.side_games.air import cards, scene
from axisgame.tui.side_games.air.field import Field
from axisgame.tui.side_games.air.options import Option, options
from axisgame.tui.side_games.screen import SideScreen
from axisgame.tui.style.theme import GOLD, QUIET, on_colour
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows


class _Picture(Horizontal):
    DEFAULT_CSS = "_Picture Static { width: 38; padding: 0 1; }"


def picture(side: SideView) -> Widget:
    fight: Fight = side.position
    asked = side.asked
    hand = fight.still_flying(asked.names) if isinstance(asked, Question) else []
    worst = max(fight.aircraft.values(), key=lambda plane: (plane.hits, plane.is_bomber))
    words = Group(cards.card(worst), Text(), cards.roster(fight, worst.name))
    return _Picture(Field(scene.sky(fight, hand)), Static(words))


class AirScreen(SideScreen):
    DEFAULT_CSS = """
    AirScreen #panel { width: 38; padding: 0 1; background: $surface; }
    AirScreen.-narrow #panel { width: 35; padding: 0 0 0 1; }
    AirScreen #panel Static { text-wrap: nowrap; text-overflow: ellipsis; }
    AirScreen #card, AirScreen #roster { margin-top: 1; }
    AirScreen.-short #card { margin-top: 0; }
    AirScreen.-short #roster { display: none; }
    AirScreen.-over #card { display: none; }
    AirScreen.-short.-over #roster { display: block; }
    AirScreen #panel Rows { max-height: 9; }
    AirScreen.-short #panel Rows { max-height: 7; }
    AirScreen.-short #below { height: 3; }
    AirScreen.-tall #below { height: 5; }
    """
    pack, runs_on = "intercept", True
    help = (
        ("↑ ↓, enter", "Choose an order, and give it. The computer's choice is filled in."),
        (
            "click",
            "A marked hex or a target: once to see, twice to take. An aircraft: its card.",
        ),
        ("g", "Fly to contact: the computer flies both sides until a move could bring fire."),
        ("tab, a", "Another aircraft that is due; all of them as one formation, or singly."),
        ("← →, i", "The card of another aircraft; all the cards."),
        ("[ ] { }", "Pan the field; so does shift with an arrow."),
        ("c, f", "Leave your side to the computer for the rest of the fight; both sides."),
        ("D", "Roll real dice, and type their faces; or let the game roll again."),
        (
            "B1 →  h3 s2",
            "A bomber (E is an escort, F an interceptor), its facing, height and speed.",
        ),
        ("◂B1, F2▸", "At the edge of the field: an aircraft that is out of sight that way."),
        ("gold, to →", "The aircraft that you are ordering; where the chosen order takes it."),
        ("▲ ✗ +E1", "On fire; crippled; another aircraft in the same hex."),
        ("d8, 65%", "The die that the gunners would roll at you there; your chance to hit."),
        ("d20/d10/d8", "A bomber's guns to the front, on the beam and to the rear."),
        ("green", "The firing arc, which reaches a level up or down."),
        ("points", f"{SCORING} The raiders win by reaching the figure in the top line."),
    )

    def __init__(self, session: Session, name: str) -> None:
        self.field, self.rows = Field(), Rows(wrap=False)
        self._card, self._roster, self._due = Static(id="card"), Static(id="roster"), Static()
        panel = Vertical(self._due, self.rows, self._card, self._roster, id="panel")
        super().__init__(session, name, Horizontal(self.field, panel))
        self.field.on_pick = self._clicked
        self._hand: list[Aircraft] = []
        self._options: list[Option] = []
        self._shown, self._apart = "", False
        self._to_contact = False  # flying to contact, which a choice of the computer's interrupts

    @property
    def fight(self) -> Fight:
        fight: Fight = self.side.position
        return fight

    @property
    def _question(self) -> Question | None:
        return asked if isinstance(asked := self.side.asked, Question) else None

    @property
    def _chosen(self) -> Option | None:
        return self._options[self.rows.index] if self._options else None

    def moved_on(self) -> None:
        self._hand, self._options = [], []
        self.set_class(not self.fight.agenda, "-over")
        self._apart = bool(self._question and not contact.fault(self.fight, self._question))
        if self._question and self._to_contact:
            self._to_contact = self._apart and self.session.game.record[-1].computer
            if self._to_contact:
                self.call_after_refresh(self._fly_to_contact)
        if self._question:
            self._take_in_hand(self.fight.still_flying(self._question.names)[:1])
            if not (self._to_contact or self.session.game.computer_due):
                wait_for(self, partial(self.side.rules.advice, self.fight), self._advised)
            return
        self.rows.show([])
        self._show()
        if isinstance(self.side.asked, Rolling) and not self.is_typing:
            self.call_after_refresh(self.type_order, "roll ")

    def _advised(self, advice: Action | Exception) -> None:
        """The computer's choice is filled in. If it has failed to make one, the list will do."""
        if self._question and isinstance(advice, Order):
            due = self.fight.still_flying(self._question.names)
            self._take_in_hand(due if advice.name == ALL else due[:1], advice)

    def _take_in_hand(self, hand: list[Aircraft], advice: Order | None = None) -> None:
        assert self._question
        every = options(self.fight, self._question.verb, hand)
        self._hand, self._options = hand, sorted(every, key=lambda option: bool(option.fault))
        labels = (
            Text.assemble(
                (f"{o.label:<12} ", QUIET if o.fault else ""), ("–" if o.fault else o.brief, QUIET)
            )
            for o in self._options
        )
        index = next((i for i, o in enumerate(self._options) if o.order == advice), 0)
        self.rows.show([Row(label) for label in labels], index=index)
        self.rows.on_highlight, self.rows.on_choose = self._highlighted, self._give
        self._highlighted()

    def _highlighted(self) -> None:
        self._shown = (self._chosen and self._chosen.target) or self._hand[0].name
        self._show()

    def _show(self) -> None:
        fight, asked = self.fight, self._question
        plane = fight.aircraft.get(self._shown) or next(iter(fight.aircraft.values()))
        self.field.show(scene.sky(fight, self._hand, self._options, self._chosen))
        self._card.update(cards.card(plane))
        self._roster.update(cards.roster(fight, plane.name))
        who = "The formation" if self._hand[1:] else "".join(each.name for each in self._hand)
        doing = (
            {"steer": "moves", "shoot": "fires", "change": "changes"}[asked.verb] if asked else ""
        )
        self._due.update(Text(f"{who} {doing}", f"bold {GOLD}"))
        self.redraw()

    def head(self) -> Text:
        fight = self.fight
        asked = self.side.rules.decision(fight)
        seat = asked.seat if asked else fight.winner
        colours = {fight.seats[side]: colour for side, colour in cards.COLOURS.items()}
        chip = (f" {self.side.players[seat]} ", on_colour(colours[seat])) if seat else ""
        score = f" · raid {fight.score} of {fight.par} points" * bool(fight.par)
        bar = Text.assemble(
            chip,
            f" {self.side.rules.whereabouts(fight).capitalize()}{score}",
            (f" · {fight.title}", QUIET),
        )
        bar.truncate(self.size.width, overflow="ellipsis")
        return bar

    def prompt(self) -> Text:
        fight, asked, chosen = self.fight, self.side.asked, self._chosen
        if not fight.agenda:
            won = f"★ The {fight.winner} win ★  " * bool(fight.winner)
            return Text(f"{won}{turns.result(fight)}", f"bold {GOLD}")
        if isinstance(asked, Rolling):
            dice = "; ".join(
                f"{throw.count}d{throw.sides} for {throw.purpose}" for throw in asked.throws
            )
            return Text(
                f"Roll {dice}. Type the faces, or none to let the game roll.", f"bold {GOLD}"
            )
        if not (asked and chosen):
            return Text(self.side.closed or "", f"bold {GOLD}")
        about = chosen.fault or chosen.about
        label = (f" {chosen.label}: " * bool(about), "bold")
        hint = " Nobody is in range: g flies to contact." * self._apart
        return Text.assemble((asked.prompt + hint, f"bold {GOLD}"), label, about)

    def _give(self) -> None:
        if self._chosen:
            self.give(self._chosen.order)

    def _fly_to_contact(self) -> None:
        self._to_contact = True
        self.give(CONTACT)

    def _clicked(self, place: Hex) -> None:
        here = [plane.name for plane in self.fight.flying() if plane.place == place]
        ways = [
            index
            for index, option in enumerate(self._options)
            if option.target in here
            or (len(self._hand) == 1 and any(p.place == place for p in option.after))
        ]
        if self.rows.index in ways:
            self._give()
        elif ways:
            self.rows.move(ways[0] - self.rows.index)
        elif here:
            name = (
                here[(here.index(self._shown) + 1) % len(here)] if self._shown in here else here[0]
            )
            if self._question and name in self._question.names:
                self._take_in_hand([self.fight.aircraft[name]])
            self._shown = name
            self._show()

    def _next_due(self) -> None:
        assert self._question
        names = self._question.names
        name = names[(names.index(self._hand[0].name) + (len(self._hand) == 1)) % len(names)]
        self._take_in_hand([self.fight.aircraft[name]])

    def _together(self) -> None:
        assert self._question
        due = self.fight.still_flying(self._question.names)
        self._take_in_hand(due[:1] if self._hand[1:] else due)

    def _other_card(self, by: int) -> None:
        names = list(self.fight.aircraft)
        at = names.index(self._shown) if self._shown in names else 0
        self._shown = names[(at + by) % len(names)]
        self._show()

    def _all_cards(self) -> None:
        every = (
            part for plane in self.fight.aircraft.values() for part in (cards.card(plane), Text())
        )
        self.app.push_screen(Reader("The aircraft", Group(*every)))

    def _leave_to_computer(self, order: Order) -> None:
        """At the start it takes one key; later it would throw away a fight that is being flown."""
        if (self.fight.turn, self.side.hosted) == (1, True):
            self.give(order)
        else:
            whose = "both sides" if order == RESOLVE else "your side"
            ask = Confirm("Leave it to the computer?", [f"It flies {whose} to the end."], "Yes")
            self.ask(ask, lambda _: self.give(order))

    def own_keys(self) -> list[Key]:
        keys = [Key(names, "", partial(self.field.pan, *way)) for names, way in PAN_KEYS.items()]
        keys += [
            Key("right", "", partial(self._other_card, 1)),
            Key("left", "", partial(self._other_card, -1)),
        ]
        asked, several = self.side.asked, bool(self._question and self._question.names[1:])
        if self._question:
            keys.append(Key("g", "To contact" * self._apart, self._fly_to_contact, True))
            keys += [Key("enter,space", "Give the order", self._give, True), *self.rows.keys()]
        elif asked:
            keys.append(Key("enter", "Type the roll", partial(self.type_order, "roll "), True))
            keys.append(Key("r", "Roll for us", partial(self.give, Roll()), True))
        if several:
            keys.append(
                Key("a", "Singly" if self._hand[1:] else "All as one", self._together, True)
            )
            keys.append(Key("tab", "Next", self._next_due))
        if asked:
            real = self.fight.real_dice
            keys += [
                Key("f", "Fight it out", partial(self._leave_to_computer, RESOLVE), True),
                Key("c", "Computer", partial(self._leave_to_computer, DELEGATE)),
                Key("D", "Game rolls" * real, partial(self.give, SetDice(not real))),
            ]
        return [*keys, Key("i", "Cards", self._all_cards)]
