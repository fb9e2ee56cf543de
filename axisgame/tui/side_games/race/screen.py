"""Playing the bomb race."""

from functools import partial

from rich.text import Text

from axisgame.core.agenda import Action
from axisgame.core.refusal import Reason
from axisgame.games.side_view import SideView
from axisgame.model.phrases import amount
from axisgame.session.computers import trouble
from axisgame.session.session import Session
from axisgame.side_games.race import phrases, sites, turns
from axisgame.side_games.race.orders import Order
from axisgame.side_games.race.pieces import BOMBS, SITES, SPACES, WORKERS
from axisgame.side_games.race.rules import DELEGATE
from axisgame.side_games.race.state import Race, Stage
from axisgame.tui.background.waiting import wait_for
from axisgame.tui.side_games.race.board import Board, phrase_texts
from axisgame.tui.side_games.race.tiles import DRAFT, FACE_DOWN, Layout
from axisgame.tui.side_games.screen import SideScreen
from axisgame.tui.style.theme import GOLD, QUIET, lines, on_colour, seat_colour
from axisgame.tui.widgets.keys import Key


def picture(side: SideView, order: str = "") -> Board:
    """At the tile that the order names."""
    race: Race = side.position
    sections = Layout(side, race.seat, open_hand=True).sections()
    named = [tile for section in sections for tile in section.tiles if tile.name in order]
    # A small picture has room for little more than the programme itself.
    own = [tile for section in [s for s in sections if s.tiles][2:3] for tile in section.tiles]
    return Board(sections, next((tile.name for tile in (*named, *own)), ""))


def _label(race: Race, order: Order) -> str:
    if order.verb == "construct":
        worker = sites.builder(race, order)
        return f"With {phrases.counted(worker, 1)}, for ${sites.price(race, order.name, worker)}"
    if order.verb == "strike":
        return f"Strike with {amount(order.count, 'bomber')}"
    if order.verb == "work":
        lot = next(lot for lot in SITES[order.name].gives if not order.good or order.good in lot)
        return f"Take {phrases.listed(lot)}"
    return {"load": "Load it", "test": "Set it off in a test"}[order.verb]


class RaceScreen(SideScreen):
    pack = "manhattan"
    help = (
        (
            "arrows, tab",
            "Go from tile to tile; to the next that is lit (green, or *), which can be used now.",
        ),
        ("enter", "Work the space or the building, buy it, or build, test or load the bomb."),
        ("click", "One click tells of a tile, and a second takes it."),
        ("w", "Which kind of worker goes where any will do; otherwise laborers go first."),
        ("r, n", "Retrieve all your workers, as a whole turn; end a placing turn."),
        ("k", "Go to your designs. Among several humans, they are hidden when the turn passes."),
        ("s, c", "What the computer would do next; let it finish your turn."),
        ("f, x", "In the war: pay in IPCs; give up the round's turns."),
        (
            "[14]/23",
            "A plutonium bomb's values before and after a test. The one in brackets counts.",
        ),
        ("test counters", "The points still to be had for testing a bomb, the highest first."),
        ("contractors", "Workers for hire, for those who have their full four of a kind."),
        ("● ○ ✗", "A worker who is ready, or stands on a tile; one who is out; damage."),
    )

    def __init__(self, session: Session, name: str) -> None:
        self.board = Board(cursor=list(SPACES)[1])
        super().__init__(session, name, self.board)
        self.board.on_move, self.board.on_choose = self._pointed, self._take
        race = self.race
        self.viewer = next(
            (s for s in race.from_seat(race.seat) if s in self.session.game.humans), ""
        )
        self._open, self._worker, self._hint = False, "", ""
        self._decider, self._pointing = race.decider, False

    @property
    def race(self) -> Race:
        race: Race = self.side.position
        return race

    def moved_on(self) -> None:
        race, humans, board = self.race, self.session.game.humans, self.board
        if race.decider != self._decider:
            # Even for a computer's turn, during which the next human sits down.
            self._decider, self._open, self._worker = race.decider, False, ""
        if race.decider in humans or self.viewer not in humans:
            self._open &= race.decider == self.viewer
            if self.viewer != race.decider:
                self.viewer = race.decider
                self.renew_view()
                race = self.race
        self._open = self.viewer in humans and (self._open or len(humans) == 1)
        self._tiles = Layout(self.side, self.viewer, self._open, self._worker)
        board.show(self._tiles.sections())
        self._hint = ""
        if race.draft and self.side.asked and board.cursor not in race.draft:
            board.go_to(board.tiles[0].name)
        elif not board.tile:
            own = self.race.programmes[self.viewer]
            board.go_to(
                own.hand[0] if self._open and board.cursor == FACE_DOWN else list(SPACES)[1]
            )
        # Why a tile is closed is told only of one pointed at, not of the one that was just used.
        self._pointing = False

    def head(self) -> Text:
        race = self.race
        seat = race.winner or race.decider
        doing = "has won" if race.winner else "picks" if race.draft else "to play"
        when = f"round {race.round}"
        if race.left is not None and race.winner:
            when = "the war is over"
        elif race.left is not None:
            when, doing = (
                f"{amount(race.left, 'turn')} left this round",
                doing if race.left else "is done",
            )
        left = Text.assemble(
            (f" {self.side.players[seat]} {doing} ", on_colour(seat_colour(self.side, seat))),
            f" {when} · first to {race.target} ",
        )
        scores = Text(" ").join(
            Text(f" {own.score} ", on_colour(seat_colour(self.side, name)))
            for name, own in race.programmes.items()
        )
        counters = " ".join(map(str, race.counters)) or "gone"
        free = " ".join(f"{race.free_contractors(kind)}{kind[0].upper()}" for kind in WORKERS)
        notes = (f"  test counters {counters} · contractors {free}", f"  tests {counters}", "")
        room = self.size.width - left.cell_len - scores.cell_len
        rows = [
            Text.assemble(left, scores, (next(n for n in notes if len(n) <= max(0, room)), QUIET))
        ]
        if self.has_class("-short"):
            # The programme itself has scrolled out of sight.
            rows.append(Text("  ").join(phrase_texts(self._tiles.summary(self.viewer))))
        for row in rows:
            row.truncate(self.size.width, overflow="ellipsis")
        return lines(rows)

    def _orders(self) -> list[Order]:
        name = self.board.cursor
        hidden = name in (DRAFT, FACE_DOWN)
        return [] if hidden else turns.orders_at(self.race, name, self._worker)

    def prompt(self) -> Text:
        race, tile, closed = self.race, self.board.tile, self.side.closed
        if race.winner:
            ranked = sorted(race.programmes.items(), key=lambda pair: -pair[1].score)
            scores = ", ".join(f"{seat} {own.score}" for seat, own in ranked)
            return Text(f"★ {race.winner} wins the bomb race ★\n{scores}", f"bold {GOLD}")
        faults = [turns.fault(race, order) for order in self._orders()]
        why_not = faults[0] if self._pointing and faults and all(faults) else None
        about = tile.about if tile else ""
        status = Text(self._hint or closed or self._stage(), f"bold {GOLD}")
        if why_not and not (closed or self._hint) and race.stage is not Stage.BUILDINGS:
            # A shortage tells the price again.
            status = Text(Reason(why_not).brief, QUIET)
        return Text.assemble(about, " " if len(about) > self.size.width - 2 else "\n", status)

    def _stage(self) -> str:
        race = self.race
        if race.draft:
            return f"{race.decider} picks a design." + " The others look away." * (not self._open)
        hand = race.own.hand if self._open and self.board.cursor not in BOMBS else ()
        if race.stage is Stage.OPEN and any(map(self._tiles.is_lit, hand)):
            return "You can build a bomb: k goes to your designs. Or place workers on lit tiles."
        if race.stage is Stage.OPEN:
            return "Place workers on lit tiles, the main board first; or r retrieves them all."
        allowed = [
            *["strike a rival's building"] * race.may_strike,
            *[f"spend {amount(race.repairs, 'repair')}"] * bool(race.repairs),
            *[f"use {race.spies} of the rivals' buildings"] * bool(race.spies),
        ]
        if not any(order.verb != "pass" for order in turns.legal_orders(race)):
            return "Nothing more can be done: n ends the turn."
        return f"You may {', '.join([*allowed, 'use buildings and bombs'])}; n ends the turn."

    def _pointed(self) -> None:
        self._hint, self._pointing = "", True
        self.redraw()

    def _take(self) -> None:
        race, tried = self.race, self._orders()
        legal = [order for order in tried if not turns.fault(race, order)]
        if not tried:
            self._look()
        elif closed := self.side.closed:
            self.refuse(closed)
        elif len(legal) > 1 or any(order.verb == "test" for order in legal):
            entries = [Key("", _label(race, order), partial(self.give, order)) for order in legal]
            self.choose(self.board.cursor, entries)
        else:
            self.give((legal or tried)[0])

    def _look(self) -> None:
        if self.viewer in self.session.game.humans:
            self._open = not self._open
            self.refit()
            hand = self.race.programmes[self.viewer].hand
            if self._open and hand and not self.race.draft:
                self.board.go_to(hand[0])

    def _hop(self, by: int) -> None:
        names = [tile.name for tile in self.board.tiles]
        at = names.index(self.board.cursor)
        onward = (names[(at + by * step) % len(names)] for step in range(1, len(names) + 1))
        lit = (n for n in onward if n in (DRAFT, FACE_DOWN) or self._tiles.is_lit(n))
        self.board.go_to(next(lit, self.board.cursor))

    def _next_worker(self) -> None:
        ring = ["", *(kind for kind in WORKERS[1:] if self.race.own.stock[kind])]
        self._worker = (
            ring[(ring.index(self._worker) + 1) % len(ring)] if self._worker in ring else ""
        )
        self.refit()

    def _suggest(self) -> None:
        race = self.race
        if not self._open:
            if race.draft:
                self.refuse("That advice would give away your designs. Look at them first: k.")
                return
            # Others may be looking, so the advice takes no account of designs that lie face down.
            race = self.side.rules.without_secrets(race, "")
        wait_for(self, partial(self.side.rules.advice, race), self._suggested)

    def _suggested(self, order: Action | Exception) -> None:
        if isinstance(order, Exception):
            self.refuse(f"The computer could not make a suggestion ({trouble(order)}).")
            return
        assert isinstance(order, Order)
        race = self.race
        name = race.draft[order.count - 1] if race.draft else order.name
        self.board.go_to(name or self.board.cursor)
        self._hint = f"The computer would {f'pick {name}' if race.draft else order}."
        self.redraw()

    def _pay_in(self) -> None:
        offer = self.side.offers[0]
        sums = range(offer.most, 0, -1)
        entries = [Key("", amount(n, "IPC"), partial(self.give, offer.taken(n))) for n in sums]
        self.choose(offer.label.capitalize(), entries)

    def own_keys(self) -> list[Key]:
        race, board, humans = self.race, self.board, self.session.game.humans
        arrows = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
        keys = [Key(name, "", partial(board.step, *way)) for name, way in arrows.items()]
        keys += [
            Key("pagedown", "", partial(board.wind, 9)),
            Key("pageup", "", partial(board.wind, -9)),
        ]
        hides = self._open and len(humans) > 1
        cards = [Key("k", "Hide designs" if hides else "Designs", self._look)] * bool(humans)
        paying = [Key("f", "Pay in", self._pay_in, pinned=True)] * bool(self.side.offers)
        if not self.side.asked:
            return [*keys, *paying, *cards]
        placing, opening = not race.draft, not race.draft and race.stage is Stage.OPEN
        sent = (self._worker or WORKERS[0]).removesuffix("s")
        return [
            *keys,
            Key("enter", "Choose", self._take, pinned=True),
            Key("tab", "Next", partial(self._hop, 1)),
            Key("shift+tab", "", partial(self._hop, -1)),
            Key("r", "Retrieve" * opening, partial(self.give, Order("retrieve")), pinned=True),
            Key(
                "n", "End turn" * (placing and not opening), partial(self.give, Order("pass")), True
            ),
            *paying,
            *cards,
            Key(
                "c",
                "Leave to computer" if self.side.hosted else "",
                partial(self.give, DELEGATE),
                True,
            ),
            *[Key("x", "Skip" * placing, partial(self.give, Order("skip")), True)]
            * self.side.hosted,
            Key("w", f"Send: {sent}" * placing, self._next_worker),
            Key("s", "Suggest", self._suggest),
        ]
