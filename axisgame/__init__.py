"""Axis & Allies as a hot-seat game in the terminal. docs/python.md describes `Game`."""

TYPE_CHECKING = False  # importing `typing` would take longer than all the rest
if TYPE_CHECKING:
    from axisgame.api import BadFile, Decision, Game, Refusal

__all__ = ["BadFile", "Decision", "Game", "Refusal"]


def __getattr__(name: str) -> object:
    """The engine is imported on first use, since every command starts by importing this."""
    if name not in __all__:
        raise AttributeError(f"module 'axisgame' has no attribute {name!r}")
    from axisgame import api

    return getattr(api, name)
