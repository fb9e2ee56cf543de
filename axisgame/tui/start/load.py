"""Choosing a save, with a preview: to open, rename or delete."""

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
from axisgame.games.war import War
from axisgame.storage import recovery, save_folder, saves
from axisgame.storage.maps import drawing_of
from axisgame.tui.dialogs.base import AskName, Confirm, Dialog, Reader
from axisgame.tui.map.picture import MapPicture
from axisgame.tui.position import map_scene
from axisgame.tui.style.theme import BAD, GOLD, QUIET, lines
from axisgame.tui.text import reports
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows


def _label(path: Path) -> Text:
    name = printable(save_folder.stem(path))
    note = "autosave" if path.name.endswith(save_folder.AUTOSAVE) else "saved"
    with suppress(OSError):
        note += f" {datetime.fromtimestamp(path.stat().st_mtime):%d %b %H:%M}"
    return Text.assemble(name, (f"\n {save_folder.glance(path) or 'unreadable'}\n {note}", QUIET))


def _summary(game: saves.AnyGame) -> RenderableType:
    if isinstance(game, War):
        return reports.powers(game)
    facts = game.side_rules.facts(game.state).items()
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
        self._paths: list[Path] = []
        self._rows, self._about, self._picture = Rows(wrap=False), Static(), picture
        self._game: saves.AnyGame | None = None
        self._spare: tuple[saves.AnyGame, Path] | None = None  # in place of a damaged save
        self._clicked = -1

    def body(self) -> ComposeResult:
        yield Horizontal(self._rows, Vertical(self._picture, self._about))

    def on_mount(self) -> None:
        self._rows.on_highlight = self._preview
        self._rows.on_choose = self._click
        self._list()

    def _list(self, chosen: Path | None = None) -> None:
        self._paths, self._clicked = save_folder.listing(), -1
        index = self._paths.index(chosen) if chosen in self._paths else self._rows.index
        self._rows.show([Row(_label(path)) for path in self._paths], index=index)
        self._preview()

    def _preview(self) -> None:
        self._game = self._spare = None
        if not self._paths:
            self._about.update(Text(f"There are no saves in {saves_folder()} yet.", QUIET))
        else:
            try:
                game = saves.load(self._paths[self._rows.index])
                if isinstance(game, War):
                    self._picture.show(drawing_of(game.state.board), map_scene.scene(game.state))
            except BadFile as error:
                told = Text(printable(str(error)), BAD)
                self._spare = recovery.last_good(self._paths[self._rows.index])
                if self._spare:
                    where = reports.whereabouts(self._spare[0])
                    told.append(f"\n\nEnter opens its last good autosave: {where}.", f"bold {GOLD}")
                self._about.update(told)
            else:
                self._game = game
                title = Text.assemble((game.name, f"bold {GOLD}"), "  ", reports.whereabouts(game))
                self._about.update(Group(title, _summary(game)))
        self._picture.display = isinstance(self._game, War)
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

    def _ask_name(self) -> None:
        if not self._game:
            return
        path = self._paths[self._rows.index]

        def accept(text: str) -> str:
            nonlocal path
            try:
                path = save_folder.rename(path, " ".join(printable(text).split()))
            except BadFile as error:
                return printable(str(error))
            return ""

        note = f"A new name for the game in {printable(path.name)}, and for that file."
        dialog = AskName("Rename the game", note, self._game.name, accept)
        self.ask(dialog, lambda _: self._list(path))

    def _ask_to_delete(self) -> None:
        if not self._paths:
            return
        path = self._paths[self._rows.index]
        held = f"{self._game.name} · {reports.whereabouts(self._game)}" if self._game else ""
        told = [printable(path.name), held or "It cannot be opened."]
        if path.name.endswith(save_folder.AUTOSAVE) and save_folder.previous(path).exists():
            told.append("Its spare copy, from one order earlier, goes with it.")
        dialog = Confirm("Delete this save?", [*told, "", "This cannot be undone."], "Delete")
        self.ask(dialog, lambda _: self._delete(path))

    def _delete(self, path: Path) -> None:
        try:
            save_folder.delete(path)
        except BadFile as error:
            self.app.push_screen(Reader("It could not be deleted", Text(printable(str(error)))))
        self._list()

    def keys(self) -> list[Key]:
        return [
            Key("enter", "Open" * bool(self._game or self._spare), self._open),
            Key("r", "Rename" * bool(self._game), self._ask_name),
            Key("d,delete", "Delete" * bool(self._paths), self._ask_to_delete),
            Key("escape", "Back", self.closing(None)),
            *self._rows.keys(),
        ]
