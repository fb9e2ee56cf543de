"""Saving under a name."""

from pathlib import Path

from axisgame.core.files import saves_folder
from axisgame.core.reading import printable
from axisgame.core.refusal import BadFile
from axisgame.storage import save_folder, saves
from axisgame.tui.dialogs.base import AskName, Confirm
from axisgame.tui.widgets.keys import KeyedScreen


def leave(screen: KeyedScreen[None], fault: str) -> None:
    """Ask first, if the autosave has a fault."""
    if fault:
        screen.ask(Confirm("Leave without a save?", [fault], "Leave"), lambda _: screen.dismiss())
    else:
        screen.dismiss()


class SaveAs(AskName):
    def __init__(self, game: saves.AnyGame, autosave: save_folder.Autosave) -> None:
        note = f"A name, to save in {saves_folder()}; or the path of a .json file."
        super().__init__("Save the game", note, game.name, self._save)
        self._game, self._autosave = game, autosave
        self._warned: Path | None = None
        self.receipt = ""

    def _save(self, text: str) -> str:
        if not (name := printable(text).strip()):
            return "Give the save a name."
        try:
            is_path = name.casefold().endswith(".json")
            path = (
                saves_folder() / Path(name).expanduser() if is_path else save_folder.path_for(name)
            )
            saves.check_overwrite(path)
            if path.exists() and path != self._warned:
                self._warned = path
                whose = "this" if saves.load(path).id == self._game.id else "another"
                held = f"{whose} game ({save_folder.glance(path)})"
                return f"{path.name} is already a save of {held}. Save again to replace it."
            saves.save(self._game, path)
        except (BadFile, OSError, RuntimeError) as error:
            return str(error)
        self._autosave.note_saved(self._game, path)
        self.receipt = f"Saved as {path.name} in {path.parent}"
        return ""
