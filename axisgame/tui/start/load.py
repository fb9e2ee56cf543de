"""Choosing a save, with a preview."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from axisgame.core.files import saves_folder
from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.game import Game
from axisgame.storage import rescue, saves, shelf
from axisgame.storage.maps import drawing_of
from axisgame.tui import reports, scenery
from axisgame.tui.dialogs.base import Dialog
from axisgame.tui.looks import BAD, GOLD, QUIET, lines
from axisgame.tui.map.picture import MapPicture
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows


def _label(path: Path) -> Text:
    name = printable(path.name.removesuffix(shelf.AUTOSAVE).removesuffix(".json"))
    note = "autosave" if path.name.endswith(shelf.AUTOSAVE) else "saved"
    with suppress(OSError):
        note += f" {datetime.fromtimestamp(path.stat().st_mtime):%d %b %H:%M}"
    return Text.assemble(name, (f"\n {shelf.glance(path) or 'unreadable'}\n {note}", QUIET))


def _standing(game: saves.AnyGame) -> RenderableType:
    if isinstance(game, Game):
        return reports.powers(game, advances=False)
    facts = game.kit.facts(game.state).items()
    return lines(Text.assemble((f"{subject}: ", QUIET), ", ".join(told)) for subject, told in facts)


class LoadGame(Dialog[tuple[saves.AnyGame, Path] | None]):
    DEFAULT_CSS = """
    LoadGame > #frame { width: 116; height: 34; }
    LoadGame Horizontal { height: 1fr; }
    LoadGame Rows { width: 28; height: 1fr; margin-right: 1; }
    LoadGame MapPicture { height: 1fr; }
    """

    def __init__(self, picture: MapPicture) -> None:
        super().__init__("Load a game")
        self._paths = shelf.listing()
        self._rows, self._about, self._picture = Rows(wrap=False), Static(), picture
        self._game: saves.AnyGame | None = None
        self._spare: tuple[saves.AnyGame, Path] | None = None  # in place of a damaged save
        self._clicked = -1

    def body(self) -> ComposeResult:
        yield Horizontal(self._rows, Vertical(self._picture, self._about))

    def on_mount(self) -> None:
        self._rows.show([Row(_label(path)) for path in self._paths])
        self._rows.on_highlight = self._preview
        self._rows.on_choose = self._click
        self._preview()

    def _preview(self) -> None:
        self._game = self._spare = None
        if not self._paths:
            self._about.update(Text(f"There are no saves in {saves_folder()} yet.", QUIET))
        else:
            try:
                game = saves.load(self._paths[self._rows.index])
                if isinstance(game, Game):
                    self._picture.show(drawing_of(game.state.board), scenery.scene(game.state))
            except BadFile as error:
                told = Text(printable(str(error)), BAD)
                self._spare = rescue.last_good(self._paths[self._rows.index])
                if self._spare:
                    where = reports.whereabouts(self._spare[0])
                    told.append(f"\n\nEnter opens its last good autosave: {where}.", f"bold {GOLD}")
                self._about.update(told)
            else:
                self._game = game
                title = Text.assemble((game.name, f"bold {GOLD}"), "  ", reports.whereabouts(game))
                self._about.update(Group(title, _standing(game)))
        self._picture.display = isinstance(self._game, Game)
        self.show_keys()

    def _click(self) -> None:
        """The first click previews, and the second opens."""
        again, self._clicked = self._clicked == self._rows.index, self._rows.index
        if again:
            self._open()

    def _open(self) -> None:
        if self._game:
            self.close((self._game, self._paths[self._rows.index]))
        elif self._spare:
            self.close(self._spare)

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Open" * bool(self._game or self._spare), self._open),
            Key("escape", "Back", self.closing(None)),
            *self._rows.keys(),
        ]
