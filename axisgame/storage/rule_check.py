"""Checking a player's rule: what cannot be played, and what can but looks like a mistake."""

from attrs import frozen

from axisgame.core.toml_lines import line_of
from axisgame.notation.scenario import DEFAULT_MAP, Scenario
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.checking.checks import run_checks
from axisgame.rules.checking.review import Review
from axisgame.rules.compiling import misfit
from axisgame.rules.rule import Rule
from axisgame.storage import maps, opening
from axisgame.storage.demos import Demo


@frozen
class Note:
    file: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}: line {self.line}: {self.text}"


def _first_map(rule: Rule, catalogue: Catalogue) -> str:
    """The default map, unless the rule says that it is for other editions, or fits only them."""
    names = (DEFAULT_MAP, *maps.shipped_maps())
    if editions := rule.file.editions:
        return next((name for name in names if maps.heading(name).edition in editions), DEFAULT_MAP)
    fits = (name for name in names if not misfit(rule, maps.shipped_map(name), catalogue))
    return next(fits, DEFAULT_MAP)


def doubts(rule: Rule, catalogue: Catalogue) -> list[Note]:
    """Raises BadFile if the rule or its demo cannot be set out."""
    # Only setting out a game finds a misspelt name, or units that do not fit.
    state = opening.start(
        Scenario(map=_first_map(rule, catalogue), rules=(rule.id,)), catalogue=catalogue
    ).state
    if not rule.source:
        return []
    found = run_checks(
        Review(rule, state, catalogue, lambda: map(maps.shipped_map, maps.shipped_maps()))
    )
    if rule.file.demo:
        steps = enumerate(Demo.of(rule, catalogue).with_rule().finish().played, start=1)
        refused = ((f"demo.steps[{n}]", step.refusal) for n, step in steps if step.refusal)
        found += [(key, f" is refused: {reason}") for key, reason in refused]
    notes = (Note(rule.origin, line_of(rule.toml, key), key + text) for key, text in found)
    return sorted(dict.fromkeys(notes), key=lambda note: (note.line, note.text))
