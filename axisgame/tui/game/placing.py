"""The placement phase: pick a lit region, then the units that go there."""

from functools import cached_property

from attrs import evolve
from rich.text import Text

from axisgame.engine import placement
from axisgame.model import phrases
from axisgame.model.actions import Pick, Place
from axisgame.tui.game.mode import Mode
from axisgame.tui.game.suggesting import suggest_key
from axisgame.tui.map.scene import Mark
from axisgame.tui.style.theme import GOLD, QUIET, lines
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row

_END = "Press n to collect income and end the turn."


class Placing(Mode):
    _site = ""

    @cached_property
    def _sites(self) -> dict[str, list[Pick]]:
        """One of each kind that each region could take, the capital first."""
        state = self.state
        found: dict[str, list[Pick]] = {}
        for opening in placement.openings(state):
            found.setdefault(opening.region, []).extend(opening.picks)
        order = self.nearest_first(found, state.board.powers[state.power].capital)
        return {site: found[site] for site in order}

    @cached_property
    def _pool(self) -> dict[Pick, int]:
        """How many wait of each kind. Only a minor power's are named as its own."""
        return {
            Pick(1, kind, power * (power != self.state.power)): count
            for power, pool in placement.waiting_by_power(self.state).items()
            for kind, count in pool.items()
        }

    def arrive(self) -> None:
        if self._sites:
            self.screen.go_to(next(iter(self._sites)))
            self.screen.map.reveal(list(self._sites))

    def clicked(self, region: str) -> None:
        if region == self._site:
            self._place()
        elif region in self._sites:
            self._choose(region)
        elif self._pool:
            likeliest = sorted(self._pool, key=lambda p: p.owner != self.state.owners.get(region))
            faults = [placement.placement_fault(self.state, Place((p,), region)) for p in likeliest]
            self.screen.refuse(next(filter(None, faults)))

    def stops(self) -> list[str]:
        return list(self._sites)

    def _choose(self, site: str) -> None:
        state, pool = self.state, self._pool
        self._site, kinds = site, self._sites[site]
        counts = [0] * len(kinds)
        for index, kind in enumerate(kinds):
            while counts[index] < pool[kind]:
                counts[index] += 1
                if placement.placement_fault(state, self._order(counts)):
                    counts[index] -= 1
                    break
        self.rows.show(
            [
                Row(
                    Text(f"{k.owner} {phrases.noun(state.rules, pool[k], k.kind)}".strip()), pool[k]
                )
                for k in kinds
            ],
            counts,
        )
        self.rows.active = True
        self.rows.on_change = self.screen.redraw
        self.screen.redraw()

    def _order(self, counts: list[int]) -> Place:
        kinds = self._sites[self._site]
        return Place(
            tuple(evolve(k, count=n) for k, n in zip(kinds, counts, strict=True) if n), self._site
        )

    def _place(self) -> None:
        self.flow.play(self._order(self.rows.counts))

    @property
    def busy(self) -> bool:
        return bool(self._site)

    def title(self) -> str:
        return (
            f"Place in {self._site}"
            if self._site
            else "To place"
            if self._pool
            else super().title()
        )

    def note(self) -> Text:
        if self._site:
            return Text(" ".join(placement.terms(self.state, self._order(self.rows.counts))), QUIET)
        rules = self.state.rules
        rows = [Text(phrases.counted(rules, n, p.kind, p.owner)) for p, n in self._pool.items()]
        return lines(rows)

    def prompt(self) -> Text:
        if self._site:
            return Text(f"Choose how many go in {self._site}, then press Enter.")
        if self._sites:
            cursor = self.screen.map.cursor
            picks = tuple(self._sites.get(cursor, ()))
            terms = placement.terms(self.state, Place(picks, cursor)) if picks else []
            if terms:
                return Text(" ".join(terms), GOLD)
            return Text("Pick a lit region to place units in.")
        end = (
            "Press x for the house rules' orders, or n to end the turn."
            if self.view.offers
            else _END
        )
        return Text("Everything is placed. " * (not self._pool) + end)

    def marks(self) -> dict[str, Mark]:
        return dict.fromkeys(self._sites, Mark.REACHABLE) | {self._site: Mark.SOURCE}

    def route(self) -> tuple[str, ...]:
        site = self._site or self.screen.map.cursor
        ways = (placement.way_to(self.state, p.kind, site) for p in self._sites.get(site, ()))
        return next(filter(None, ways), ())

    def keys(self) -> list[Key]:
        if self._site:
            return [
                Key("enter", "Place", self._place, pinned=True),
                Key("escape", "Back", self.screen.refit, pinned=True),
                *self.rows.keys(),
            ]
        here = Key("enter,space", "Place here", lambda: self.clicked(self.screen.map.cursor))
        return [
            *[here] * bool(self._sites),
            *self.tab_keys("Next place", self._sites),
            self.flow.end_phase_key(),
            *[suggest_key(self)] * bool(self._sites),
        ]
