"""A race laid out as tiles: the main board, the market and each programme."""

import os
from collections.abc import Callable

from attrs import evolve
from rich.style import Style
from rich.text import Text

from axisgame.games.side_view import SideView
from axisgame.side_games.race import phrases, pieces, turns
from axisgame.side_games.race.pieces import BOMBS, FUELS, PIECES, SITES, SPACES, Effect, Goods
from axisgame.side_games.race.state import COUNTER, Race
from axisgame.tui.side_games.race.board import Section, Tile
from axisgame.tui.style.theme import GOLD, QUIET, on_colour, seat_colour

FACE_DOWN, DRAFT = "face down", "draft"

_BAND, _GROUND = Style(color="#aeb9c7", bgcolor="#263850"), Style(color=QUIET, bgcolor="#172433")
_LIT_BAND = Style(color="#ffffff", bgcolor="#2b7350", bold=True)
_LIT_GROUND = Style(color="#e6ebf1", bgcolor="#1a3b2e")
_HURT = Style(color="#ffffff", bgcolor="#7a2a24")
_INKS = {pieces.URANIUM: "#b5d96b", pieces.PLUTONIUM: "#7fb8f0"}
_CARDS = {pieces.URANIUM: "#5d6b24", pieces.PLUTONIUM: "#2b5c94"}
_LETTERS = {pieces.LABORERS: "L", pieces.ENGINEERS: "E", pieces.SCIENTISTS: "S", pieces.ANY: " any"}
_SHORT = {
    pieces.FIGHTERS: " ftr",
    pieces.BOMBERS: " bmr",
    pieces.URANIUM: " U",
    pieces.PLUTONIUM: " Pu",
}
_EFFECTS = {
    Effect.CONSTRUCT: "buy from market",
    Effect.DESIGN: "bomb designs",
    Effect.STRIKE: "air strikes",
    Effect.REPAIR: f"{PIECES.repairs} repairs",
    Effect.SPY: "spy on rivals",
}
_LEGEND = "L laborer · E engineer · S scientist · cake: yellowcake"


def _brief(good: str, count: int) -> str:
    if good == pieces.MONEY:
        return f"${count}"
    return f"{count}{(_LETTERS | _SHORT).get(good, ' cake')}"


def _short(*lots: Goods, joint: str = " ") -> str:
    return joint.join(_brief(good, n) for lot in lots for good, n in lot.items() if n)


def _heading(title: str, note: str = "") -> Text:
    return Text.assemble((f" {title}", f"bold {GOLD}"), (f"   {note}", QUIET))


def _track(name: str, count: int, most: int) -> Text:
    ink = _INKS.get(name, "")
    return Text.assemble(
        f"{name} ", ("■" * count, ink), ("·" * (most - count), QUIET), (f" {count}", "bold")
    )


class Layout:
    """`viewer` has the large panel, and sees their cards if `open_hand`."""

    def __init__(self, side: SideView, viewer: str, open_hand: bool, worker: str = "") -> None:
        self._side, self._viewer, self._open, self._worker = side, viewer, open_hand, worker
        self._race: Race = side.position
        self._live = bool(side.asked)

    def is_lit(self, name: str) -> bool:
        orders = turns.orders_at(self._race, name, self._worker)
        return self._live and any(not turns.fault(self._race, order) for order in orders)

    def sections(self) -> list[Section]:
        race = self._race
        market = [
            self._site(n, f"${cost}") for n, cost in zip(race.market, PIECES.prices, strict=False)
        ]
        saving = f"any worker builds one; an engineer pays ${PIECES.engineer_saves} less"
        return [
            *self._draft(),
            Section([_heading("Main board", _LEGEND)], [self._site(name) for name in SPACES]),
            Section([_heading("Market", saving)], market),
            *self._own(),
            *(self._rival(seat) for seat in race.from_seat(self._viewer)[1:]),
        ]

    def _draft(self) -> list[Section]:
        race = self._race
        if not (race.draft and race.decider == self._viewer and self._live):
            return []
        cards = [self._bomb(name, self._viewer) for name in race.draft]
        hidden = [self._face_down(DRAFT, len(cards), "on offer")]
        note = f"{race.decider} takes one, and passes the rest on"
        return [Section([_heading("Designs", note)], cards if self._open else hidden)]

    def _tile(
        self,
        name: str,
        badge: str,
        rows: tuple[tuple[str, ...], ...],
        about: str,
        band: Style = _BAND,
    ) -> Tile:
        if self.is_lit(name):
            # The mark is for terminals without colour.
            title = name + "*" * bool(os.environ.get("NO_COLOR"))
            return Tile(name, title, badge, rows, _LIT_BAND, _LIT_GROUND, about)
        return Tile(name, name, badge, rows, band, _GROUND, about)

    def _site(self, name: str, badge: str = "", small: bool = False) -> Tile:
        race, site, about, band = self._race, SITES[name], phrases.site(name), _BAND
        marker = None
        takes: tuple[str, ...] = (
            _short(site.crew, site.pays, joint=" + "),
            _short(site.crew, site.pays),
        )
        wordings: tuple[Callable[[Goods], str], ...] = (phrases.listed, _short)
        effect = _EFFECTS.get(site.effect)
        gives = tuple(f"→ {effect or ' / '.join(map(say, site.gives))}" for say in wordings)
        if there := race.on(name):
            crews = ", ".join(f"{shift.seat} {_short(shift.crew)}" for shift in there)
            if site.shared:
                takes, about = (
                    (f"{takes[0]} · {crews}", f"{takes[0]} {'●' * len(there)}"),
                    f"{about} Here: {crews}.",
                )
            else:
                takes, marker = (f"● {crews}",), on_colour(seat_colour(self._side, there[0].seat))
                badge = "●" * small
        if damage := (owner := race.owner(name)) and race.programmes[owner].buildings[name]:
            badge, band, about = f"✗{damage}", _HURT, f"{about} It has {damage} damage."
        tile = self._tile(name, badge, () if small else (takes, gives), about, band)
        return evolve(tile, marker=marker)

    def _bomb(self, name: str, seat: str, small: bool = False) -> Tile:
        card, own = BOMBS[name], self._race.programmes[seat]
        points = str(card.points)
        if card.tested:
            points = f"{points}/[{card.tested}]" if own.tested else f"[{points}]/{card.tested}"
        if name not in own.built:
            first = (
                f"{card.amount} {card.fuel} + {_short(card.crew)}",
                _short({card.fuel: card.amount}, card.crew, joint=" + "),
            )
        else:
            crews = "".join(f" ● {_short(shift.crew)}" for shift in self._race.on(name))
            first = (f"BUILT{crews}", "BUILT")
        loaded = name in own.loaded
        last = f"LOADED +{PIECES.load_points}" if loaded else f"load: ${card.loading} + 1 bmr"
        badge = points + f"+{PIECES.load_points}" * (loaded and small)
        rows = () if small else (first, (last,))
        return self._tile(name, badge, rows, phrases.bomb(name), on_colour(_CARDS[card.fuel]))

    def _face_down(self, name: str, count: int, where: str) -> Tile:
        rows = ((f"{count} {where}, hidden",), ("enter or k: look",))
        about = f"Once the others have looked away, Enter shows {self._viewer} these cards."
        return Tile(name, "Bomb designs", "", rows, _BAND, _GROUND, about)

    def _name(self, seat: str) -> Text:
        own, side = self._race.programmes[seat], self._side
        label = f" {side.players[seat]} · {own.score} "
        return Text.assemble((label, on_colour(seat_colour(side, seat))))

    def _extras(self, seat: str) -> list[str]:
        own = self._race.programmes[seat]
        crews = "".join(f" ● {_short(s.crew)}" for s in self._race.on(COUNTER) if s.seat == seat)
        return [
            *[f"spies {own.spies}"] * bool(own.spies),
            *[f"tested +{own.counter}{crews}"] * own.tested,
        ]

    def _own(self) -> list[Section]:
        seat, own = self._viewer, self._race.programmes[self._viewer]
        stock, gap = own.stock, Text("   ")
        workers = [
            Text.assemble(
                f"{kind} ",
                ("●" * stock[kind], f"bold {GOLD}"),
                ("○" * (own.staff[kind] - stock[kind]) or "none" * (not own.staff[kind]), QUIET),
                (f" {hired} hired" if (hired := own.contractors(kind)) else "", QUIET),
            )
            for kind in pieces.WORKERS
        ]
        tracks = [
            Text(f" ${stock[pieces.MONEY]}", f"bold {GOLD}"),
            Text.assemble("yellowcake ", (str(stock[pieces.YELLOWCAKE]), "bold")),
            *(_track(fuel, stock[fuel], PIECES.tracks[fuel]) for fuel in FUELS),
            *(
                Text.assemble(f"{k} ", (str(stock[k]), "bold"))
                for k in (pieces.FIGHTERS, pieces.BOMBERS)
            ),
            *map(Text, self._extras(seat)),
        ]
        hand = [self._bomb(name, seat) for name in own.hand]
        if hand and not self._open:
            hand = [self._face_down(FACE_DOWN, len(hand), "in hand")]
        heading = [gap.join([self._name(seat), *workers]), gap.join(tracks)]
        return [
            Section(heading, [self._site(name) for name in own.buildings]),
            Section([], [*(self._bomb(name, seat) for name in own.built), *hand]),
        ]

    def summary(self, seat: str) -> Text:
        """A programme in one line."""
        own = self._race.programmes[seat]
        ready = _short({kind: own.stock[kind] for kind in pieces.WORKERS}) or "none"
        facts = [
            *(_brief(good, own.stock[good]) for good in pieces.TRACKS),
            f"ready: {ready}",
            f"{len(own.hand)} in hand",
            *self._extras(seat),
        ]
        return Text.assemble(self._name(seat), ("   " + "   ".join(facts), QUIET))

    def _rival(self, seat: str) -> Section:
        own = self._race.programmes[seat]
        tiles = [self._site(name, small=True) for name in own.buildings]
        tiles += [self._bomb(name, seat, small=True) for name in own.built]
        return Section([self.summary(seat)], tiles)
