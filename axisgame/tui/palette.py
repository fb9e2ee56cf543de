"""The command palette: whatever can be done now, and every region, found by typing."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.command import DiscoveryHit, Hit, Hits, Provider

from axisgame.model.names import plain
from axisgame.tui.table.commands import commands
from axisgame.tui.table.screen import TableScreen
from axisgame.tui.widgets.keys import Key, KeyedScreen


class Commands(Provider):
    def _keys(self) -> list[Key]:
        screen = self.screen
        keys = screen.keys() if isinstance(screen, KeyedScreen) else []
        keys += commands(screen.flow) if isinstance(screen, TableScreen) else []
        return list({key.label: key for key in keys if key.label.strip()}.values())

    def _places(self) -> Iterator[Key]:
        if isinstance(table := self.screen, TableScreen):
            for name in table.sitting.state.board.regions:
                yield Key("", f"Go to {name}", partial(table.go_to, name))

    async def discover(self) -> Hits:
        for key in self._keys():
            yield DiscoveryHit(_shown(key), key.press, key.label)

    async def search(self, query: str) -> Hits:
        wanted = plain(query).split()
        for key in (*self._keys(), *self._places()):
            if all(word in plain(key.label) for word in wanted):
                yield Hit(1 / len(key.label), _shown(key), key.press, key.label)


def _shown(key: Key) -> Text:
    return Text.assemble(key.label, (f"  {key.shown}", "dim"))
