"""Hooks: the named, typed places at which a house rule can act."""

from typing import Generic, TypeVar

from attrs import frozen

F = TypeVar("F")


@frozen(eq=False)
class Hook(Generic[F]):
    """Rules on one hook are called in the order of their ids. A slot takes only one rule."""

    name: str
    slot: bool = False


@frozen
class Hooked(Generic[F]):
    rule: str  # its id
    call: F
