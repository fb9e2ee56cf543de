"""A show: the demos of some rules in turn, each played on both boards, with what-ifs."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from axisgame.core.files import naming, read_text
from axisgame.core.refusal import BadFile
from axisgame.model.cards import Parameter, Setting
from axisgame.rules.catalogue import Catalogue
from axisgame.storage import rule_check
from axisgame.storage.demos import Demo


class Show:
    """Only opening it raises. Later a fault is kept to be shown, and the last good demo stays."""

    def __init__(
        self,
        ids: Sequence[str],
        catalogue: Catalogue,
        settings: Mapping[str, Setting] | None = None,
        auto: bool = False,
    ) -> None:
        self.ids, self._catalogue, self.auto = list(ids), catalogue, auto
        self.index = 0
        self.page = 0  # the introduction, then one for each step, then the outcome
        self.fault = ""
        self._play(Demo.of(catalogue[ids[0]], catalogue, settings or {}))
        self._check()

    def _play(self, demo: Demo) -> None:
        self.demo = demo
        self.sides = demo.with_rule().finish(), demo.without_rule().finish()
        self.page, self.fault = min(self.page, self.last_page), ""

    def _check(self) -> None:
        rule = self.demo.rule
        self.file = Path(rule.origin) if rule.source and Path(rule.origin).is_file() else None
        self._text = rule.source  # as last seen in the file
        self.notes = rule_check.doubts(rule, self._catalogue) if rule.source else []

    @property
    def last_page(self) -> int:
        return len(self.demo.steps) + 1

    @property
    def steps_done(self) -> int:
        return min(self.page, len(self.demo.steps))

    def go_to(self, index: int) -> None:
        """A rule that cannot be shown is taken off the list."""
        try:
            self._play(
                Demo.of(self._catalogue[self.ids[index]], self._catalogue, self.demo.settings)
            )
            self.index, self.page = index, 0
            self._check()
        except BadFile as error:
            self.fault = str(error)
            if index != self.index:
                del self.ids[index]
                self.index -= index < self.index

    @property
    def parameters(self) -> dict[str, tuple[Parameter, Setting]]:
        """By "RULE.PARAMETER", with their values: the rule's own, then those of the rest."""
        rules = self.demo.opening_with.state.rules
        return {
            f"{rule}.{name}": (rules.cards[rule].parameters[name], value)
            for rule in sorted(rules.in_force, key=lambda rule: rule != self.demo.rule.id)
            for name, value in rules.in_force[rule].settings.items()
        }

    def set(self, key: str, value: Setting) -> None:
        try:
            self._play(Demo.of(self.demo.rule, self._catalogue, {**self.demo.settings, key: value}))
        except BadFile as error:
            self.fault = str(error)

    def reload(self) -> bool:
        """Take up the rule's file if it has changed, and say whether there is news to show."""
        if not self.file:
            return False
        fault = self.fault
        try:
            with naming(self.file):
                seen, self._text = self._text, ""
                self._text = read_text(self.file)
            if self._text == seen:
                return False
            before, rule = self.demo.rule, self._catalogue.find(str(self.file))
            # What the author has just written of a parameter counts for more than a what-if.
            edited = {
                f"{before.id}.{name}"
                for name, parameter in before.card.parameters.items()
                if parameter != rule.card.parameters.get(name)
            }
            settings = {key: v for key, v in self.demo.settings.items() if key not in edited}
            at_the_end = self.page == self.last_page and bool(self.demo.steps)
            self._play(Demo.of(rule, self._catalogue, settings))
            self.ids[self.index], self.page = rule.id, self.last_page if at_the_end else self.page
            self._check()
        except BadFile as error:
            self.fault = str(error)
            return self.fault != fault
        return True
