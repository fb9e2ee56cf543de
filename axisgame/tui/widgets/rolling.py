"""Telling the game what real dice showed: their faces, or just the hits."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from axisgame.core.agenda import Action, Roll, Rolling
from axisgame.session.war_session import WarSession
from axisgame.tui.style.theme import GOLD, QUIET
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.rows import Row, Rows


class DiceEntry:
    def __init__(
        self,
        asked: Rolling,
        rows: Rows,
        answer: Callable[[Action], object],
        changed: Callable[[], None],
        session: WarSession,
    ) -> None:
        self._throws, self._rows, self._answer, self._changed = asked.throws, rows, answer, changed
        self._faces: list[int] = []
        self._session = session
        self._countable = all(throw.need and not throw.wide for throw in self._throws)
        self._by_hits = session.counts_hits and self._countable
        self._show()

    @property
    def prompt(self) -> str:
        return (
            "Roll these, and set the hits." if self._by_hits else "Roll these, and type the faces."
        )

    def _show(self) -> None:
        rows, faces = [], iter(self._faces)
        for throw in self._throws:
            dice = "die" if throw.count == 1 else "dice"
            label = Text(f"{throw.count} {dice} for {throw.roller} {throw.purpose}{throw.target}  ")
            for _ in range(throw.count * (not self._by_hits)):
                face = next(faces, 0)
                label.append(f"{face or '_'} ", f"bold {GOLD}" if face else QUIET)
            rows.append(Row(label, throw.count if self._by_hits else None))
        self._rows.show(rows)
        self._rows.active = self._by_hits

    def _switch(self) -> None:
        self._session.counts_hits = self._by_hits = not self._by_hits
        self._set([])

    def _set(self, faces: list[int]) -> None:
        self._faces = faces[: sum(throw.count for throw in self._throws)]
        self._show()
        self._changed()

    def confirm(self) -> None:
        if self._by_hits:
            self._answer(Roll(hits=tuple(self._rows.counts)))
        elif self._faces:
            self._answer(Roll(tuple(self._faces)))

    def keys(self) -> list[Key]:
        faces = self._faces
        full = self._by_hits or len(faces) == sum(throw.count for throw in self._throws)
        keys = [Key("enter", "Confirm" * full, self.confirm, pinned=True)]
        if self._by_hits:
            keys += [Key("tab", "Faces instead", self._switch, True), *self._rows.keys()]
        else:
            # A blank label keeps each face a button, for the mouse.
            sides = range(1, min(9, max(throw.sides for throw in self._throws)) + 1)
            keys += [
                Key(str(n), " " * (not full), partial(self._set, [*faces, n]), True) for n in sides
            ]
            keys.append(
                Key("backspace", "Rub out" * bool(faces), partial(self._set, faces[:-1]), True)
            )
            if self._countable:
                keys.append(Key("tab", "Hits instead", self._switch, pinned=True))
        return [*keys, Key("r", "Roll for us", partial(self._answer, Roll()), pinned=True)]
