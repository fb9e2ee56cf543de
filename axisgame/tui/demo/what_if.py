"""The line on which a demo's parameters are changed."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from axisgame.core.reading import printable
from axisgame.model.phrases import flowed
from axisgame.notation import cards
from axisgame.session.show import Show
from axisgame.tui.dialogs.base import AskName
from axisgame.tui.style.theme import BUTTON, GOLD, QUIET
from axisgame.tui.widgets.keys import Key
from axisgame.tui.widgets.lines import Lines


class WhatIf(Lines):
    DEFAULT_CSS = "WhatIf { height: 1; background: $surface; }"

    def __init__(self, show: Show, changed: Callable[[], None]) -> None:
        super().__init__()
        self._show, self._changed = show, changed
        self.index = 0

    @property
    def _key(self) -> str:
        keys = list(self._show.parameters)
        return keys[self.index % len(keys)]

    def lines(self) -> list[Text]:
        if not (parameters := self._show.parameters):
            return []
        parameter, value = parameters[key := self._key]
        usual = f" usually {cards.setting(parameter.default)}" * (value != parameter.default)
        count = f" ↑↓ {self.index % len(parameters) + 1}/{len(parameters)}" * (len(parameters) > 1)
        return [
            Text.assemble(
                (" What if ", f"bold {GOLD}"),
                f"{key.removeprefix(f'{self._show.demo.rule.id}.')} were ",
                (f" ← {cards.setting(value)} → ", BUTTON),
                (usual, GOLD),
                (f"{count}  {printable(flowed(parameter.text))}", QUIET),
            )
        ]

    def keys(self) -> list[Key]:
        if not self._show.parameters:
            return []
        number = not isinstance(self._show.parameters[self._key][1], bool)
        return [
            Key("left", "", partial(self._step, -1)),
            Key("right", "", partial(self._step, 1)),
            Key("up", "", partial(self._choose, -1)),
            Key("down", "", partial(self._choose, 1)),
            *[Key("v", "Value", self._ask)] * number,
        ]

    def _choose(self, by: int) -> None:
        self.index += by
        self._changed()

    def _step(self, by: int) -> None:
        parameter, value = self._show.parameters[self._key]
        if isinstance(value, bool):
            self._show.set(self._key, not value)
        elif parameter.least <= value + by <= parameter.most:
            self._show.set(self._key, value + by)
        self._changed()

    def _ask(self) -> None:
        key = self._key
        parameter, value = self._show.parameters[key]
        limits = f"Give a whole number from {parameter.least} to {parameter.most}."

        def accept(text: str) -> str:
            try:
                number = int(text)
            except ValueError:
                return limits
            if not parameter.least <= number <= parameter.most:
                return limits
            self._show.set(key, number)
            return ""

        dialog = AskName(key, limits, str(value), accept, "Replay")
        self.app.push_screen(dialog, lambda _: self._changed())
