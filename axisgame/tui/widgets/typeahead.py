"""Keys taken strictly one at a time.

Textual sends each key to whatever has the focus when it arrives. A key that opens a line to type
in, or another window, would lose those typed or pasted right behind it.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.message import Message
from textual.message_pump import MessagePump
from textual.screen import Screen

# Under the kitty protocol the keypad's keys have names of their own.
_KEYPAD = {"add": ("plus", "+"), "subtract": ("minus", "-"), "divide": ("slash", "/")}
_KEYPAD |= {"decimal": ("full_stop", "."), "equal": ("equals_sign", "=")}
_PATIENCE = 0.5  # seconds, for a widget that was removed before it could answer


class PatientApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self.typed: asyncio.Queue[events.Key | events.Paste] = asyncio.Queue()
        self.listening = asyncio.Event()  # clear while input is held
        self.listening.set()
        self._holds = 0

    def on_mount(self) -> None:
        self.run_worker(self._feed())

    def hold_input(self) -> None:
        """Until it is released, keys wait their turn and clicks are lost. Quitting still works."""
        self._holds += 1
        self.listening.clear()

    def release_input(self) -> None:
        self._holds -= 1
        if not self._holds:
            self.listening.set()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key in _KEYPAD:
            event = events.Key(*_KEYPAD[event.key])
        if self._holds and isinstance(event, events.Key) and event.key == "ctrl+q":
            self.exit()
        elif isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.typed.put_nowait(event)
        elif not (self._holds and isinstance(event, events.MouseDown | events.MouseUp)):
            await super().on_event(event)

    async def _feed(self) -> None:
        while True:
            key = await self.typed.get()
            try:
                await self._settle(self.screen_stack)
                stack = self.screen_stack
                path = (self.focused or self.screen).ancestors_with_self
                with self._one_frame():
                    await super().on_event(key)
                    await _drain(*path)
                    await _drain(*path[:1], self.screen)
                await self._settle(stack)
            finally:
                self.typed.task_done()

    @contextmanager
    def _one_frame(self) -> Iterator[None]:
        """A batch, whose end wakes the screens that have something to draw.

        Textual wakes none. To wake one beneath a window for nothing repaints the whole terminal,
        so of those only the ones that got a message are woken.
        """
        beneath, stirred = self.screen_stack[:-1], set[MessagePump]()
        for screen in beneath:
            screen.message_signal.subscribe(self, partial(_note, stirred, screen), immediate=True)
        try:
            with self.batch_update():
                yield
        finally:
            for screen in beneath:
                screen.message_signal.unsubscribe(self)
        for screen in self.screen_stack:
            if screen is self.screen or screen in stirred or screen not in beneath:
                screen.check_idle()

    async def _settle(self, stack: list[Screen[Any]]) -> None:
        """A key may set the computer thinking, or close a window whose closing opens another."""
        while self._holds or stack != self.screen_stack:
            if self._holds:
                await self.listening.wait()
                await _drain(*self.screen_stack[-1:])
            else:
                stack = self.screen_stack
                await _drain(*stack, self)


def _note(stirred: set[MessagePump], screen: MessagePump, message: Message) -> None:
    stirred.add(screen)


async def _drain(*pumps: MessagePump) -> None:
    for pump in pumps:
        reached = asyncio.Event()
        if pump.call_later(reached.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(reached.wait(), _PATIENCE)
