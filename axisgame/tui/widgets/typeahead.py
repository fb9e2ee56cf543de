"""Keys taken strictly one at a time.

Textual sends each key to whatever has the focus when it arrives. A key that opens a line to type
in, or another window, would lose those typed or pasted right behind it.
"""

import asyncio
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

# Under the kitty protocol the keypad's keys have names of their own.
_KEYPAD = {"add": ("plus", "+"), "subtract": ("minus", "-"), "divide": ("slash", "/")}
_KEYPAD |= {"decimal": ("full_stop", "."), "equal": ("equals_sign", "=")}
_PATIENCE = 0.5  # seconds, for a widget that was removed before it could answer


class PatientApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self.typed: asyncio.Queue[events.Key | events.Paste] = asyncio.Queue()

    def on_mount(self) -> None:
        self.run_worker(self._feed())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key in _KEYPAD:
            event = events.Key(*_KEYPAD[event.key])
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.typed.put_nowait(event)
        else:
            await super().on_event(event)

    async def _feed(self) -> None:
        while True:
            key = await self.typed.get()
            try:
                stack = self.screen_stack
                path = (self.focused or self.screen).ancestors_with_self
                # One frame for all that the key changes.
                with self.batch_update():
                    await super().on_event(key)
                    await _drain(*path)
                    await _drain(*path[:1], self.screen)
                # The end of a batch does not wake the screen to draw it, nor one that the key
                # changed beneath a window.
                for screen in self.screen_stack:
                    if screen is self.screen or screen._dirty_widgets:
                        screen.check_idle()
                # The key may close a window, whose closing opens another. Otherwise the screens
                # beneath are left alone, since waking one repaints the whole terminal.
                while stack != (stack := self.screen_stack):
                    await _drain(*stack, self)
            finally:
                self.typed.task_done()


async def _drain(*pumps: MessagePump) -> None:
    for pump in pumps:
        reached = asyncio.Event()
        if pump.call_later(reached.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(reached.wait(), _PATIENCE)
