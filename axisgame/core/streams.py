"""Standard output and error, which may be redirected, full or closed."""

import io
import os
import sys
from collections.abc import Callable
from typing import Any, TextIO


def on_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


class Output:
    """A stream that keeps its failure for the end, so that a command still writes its files."""

    def __init__(self, stream: TextIO | None) -> None:
        # Python has None for a closed stream. One that is open only to read fails as that would.
        self._stream = stream or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
        self.error: OSError | None = None
        if isinstance(self._stream, io.TextIOWrapper):
            # Redirected output would be cp1252 on Windows, which lacks many of the signs used.
            encoding = None if self._stream.isatty() else "utf-8"
            self._stream.reconfigure(encoding=encoding, errors="replace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, write: Callable[[], object]) -> None:
        try:
            write()
        except OSError as error:
            self.error = self.error or error
            # Python flushes once more as it exits, and would complain of what is in the buffer.
            with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())
