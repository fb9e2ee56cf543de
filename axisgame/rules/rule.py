"""A house rule: its card and data from a TOML file, and any clauses that Python adds."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

from attrs import Factory, define

from axisgame.core.files import naming, read_text
from axisgame.core.reading import parse_toml
from axisgame.core.refusal import BadFile
from axisgame.core.terms import Term
from axisgame.engine.counters import COUNTER, RuleCounter
from axisgame.engine.production import LINES
from axisgame.engine.terms import FIGURES, STRIKE
from axisgame.model.cards import Card, Setting
from axisgame.model.phrases import flowed
from axisgame.model.state import State
from axisgame.rules.language.dice import dice
from axisgame.rules.language.file import WORD, Limited, RuleFile, read_file

F = TypeVar("F")

LONGEST = 200_000  # characters in a rule file


@define(eq=False)
class Rule:
    card: Card
    file: RuleFile
    origin: str  # what to call its file in a message
    source: str = ""  # the text of a player's own rule, which saves carry
    hooks: list[tuple[Term[Any], Any]] = Factory(list)  # its functions, each after its term
    toml: str = ""  # the text of any rule, in which to find a line

    @classmethod
    def from_toml(cls, text: str, origin: str = "rule", default_id: str = "") -> "Rule":
        with naming(origin, text):
            if len(text) > LONGEST:
                raise BadFile(f"a rule file is at most {LONGEST} characters long.")
            file = read_file(parse_toml(text))
            return cls(_card(file, file.id or default_id), file, origin, toml=text)

    @classmethod
    def beside(cls, module: str) -> "Rule":
        """The rule whose TOML file has the name of this module: `Rule.beside(__file__)`."""
        path = Path(module).with_suffix(".toml")
        default_id = f"{path.parent.name}.{path.stem}".replace("_", "-")
        with naming(path):
            text = read_text(path)
        return cls.from_toml(text, path.name, default_id)

    @property
    def id(self) -> str:
        return self.card.id

    def naming(self) -> AbstractContextManager[None]:
        """Put its file, and the line, on whatever goes wrong."""
        return naming(self.origin, self.toml)

    @property
    def clauses(self) -> list[tuple[Term[Any], Any]]:
        return [term.expanded(call) for term, call in self.hooks]

    @property
    def decides(self) -> list[Term[Any]]:
        """The terms on which it leaves no room for another rule."""
        limited = any(limit.action is Limited.PRODUCE for limit in self.file.limits)
        clauses = [*self.clauses, *(dice(self.file.dice) if self.file.dice else ())]
        found = [term for term, _ in clauses if term.exclusive]
        return found + [LINES] * limited + [STRIKE] * bool(self.file.damage)

    def on(self, hook: Term[F], *more: Term[F]) -> Callable[[F], F]:
        """Decorate a function to have it consulted for these terms."""

        def add(call: F) -> F:
            self.hooks += [(term, call) for term in (hook, *more)]
            return call

        return add

    def setting(self, state: State, name: str) -> Setting:
        return state.rules.in_force[self.id].settings[name]

    def counter(
        self,
        name: str,
        badge: str = "",
        note: str = "",
        loss: float = 0,
        known_to: Callable[[State, str], str] | None = None,
    ) -> RuleCounter:
        """Declare a number that the rule keeps. One with a badge is shown on the map."""
        counter = self.on(COUNTER)(RuleCounter(self.id, name, badge, note, loss, known_to))
        if badge:
            self.on(FIGURES)(counter.figures)
        return counter

    def recall(self, state: State, key: str) -> int:
        """A number that the rule has stored in this game; 0 if it has not."""
        return RuleCounter(self.id, key).of(state)

    def memories(self, state: State, prefix: str) -> dict[str, int]:
        """All that it has stored under keys that begin so, by the rest of the key."""
        stored = state.memory.get(self.id, {}).items()
        return {key.removeprefix(prefix): n for key, n in stored if key.startswith(prefix)}

    def remember(self, state: State, key: str, value: int) -> None:
        RuleCounter(self.id, key).set(state, value)

    def is_on(self, state: State) -> bool:
        return self.id in state.rules.cards


def _card(file: RuleFile, rule_id: str) -> Card:
    if not re.fullmatch(rf"{WORD}\.{WORD}", rule_id):
        raise BadFile.at("id", f'{rule_id!r} should look like "house.cheap-tanks".')
    for name, parameter in file.parameters.items():
        if not re.fullmatch(WORD, name):
            raise BadFile.at(f"parameters.{name}", "a name is small letters, digits and hyphens.")
        if not parameter.least <= parameter.default <= parameter.most:
            limits = f"from {parameter.least} to {parameter.most}"
            key = f"parameters.{name}.default"
            raise BadFile(f"{key} must be {limits}.", key=key)
    return Card(
        rule_id,
        flowed(file.title)[:60],
        flowed(file.text),
        flowed(file.author),
        tuple(map(flowed, file.rulings)),
        file.needs,
        file.conflicts,
        file.overrides,
        file.parameters,
        file.map,
    )
