"""Every rule that can be chosen: built in, from plug-ins, a player's own, and a save's."""

import sys
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from axisgame.core.files import expanded, naming, read_text, rules_folder
from axisgame.core.refusal import BadFile, did_you_mean
from axisgame.model.cards import InForce
from axisgame.model.names import plain
from axisgame.rules.edition import FOLDER
from axisgame.rules.rule import Rule

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "axisgame.rules"
OWN_PACK = "house"
# Any other pack of the game's came after players could use its names, so theirs come first.
RESERVED_PACKS = ("classic", "experimental", "intercept", "manhattan", "nuclear", "special")
_LATEST_PACKS = ("anniversary.", "editions.")  # they take no short name from an older pack
SELECTION_SUFFIX = ".table.toml"  # a table's choice of rules, not a rule


@cache
def _built_in_files() -> dict[str, Path]:
    """Found by their names alone, so that a game reads only the rules that it uses."""
    paths = sorted(p for p in Path(__file__).parent.glob("*/*.toml") if p.parent != FOLDER)
    return {f"{path.parent.name}.{path.stem}".replace("_", "-"): path for path in paths}


def built_in_ids() -> list[str]:
    return list(_built_in_files())


def _is_reserved(rule_id: str) -> bool:
    return rule_id in _built_in_files() and rule_id.partition(".")[0] in RESERVED_PACKS


@cache
def _built_in(rule_id: str) -> Rule:
    path = _built_in_files()[rule_id]
    if not path.with_suffix(".py").exists():
        return Rule.beside(str(path))
    rule: Rule = import_module(f"{__package__}.{path.parent.name}.{path.stem}").rule
    return rule


@lru_cache(maxsize=256)
def own_rule(text: str, origin: str, default_id: str) -> Rule:
    rule = Rule.from_toml(text, origin, default_id)
    if rule.card.pack in RESERVED_PACKS:
        with rule.naming():
            raise BadFile.at("id", f'the pack {rule.card.pack} is the game\'s. Use "{OWN_PACK}".')
    rule.source = text
    return rule


@lru_cache(maxsize=1)
def _entry_points(*search_path: str) -> Iterable["EntryPoint"]:
    """Finding them reads a file of every installed package, so it is done once for a path."""
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return entry_points(group=ENTRY_POINTS)


def own_id(name: str) -> str:
    """The id of a player's rule that is called this."""
    word = "-".join(plain(name).encode("ascii", "ignore").decode().split())
    return f"{OWN_PACK}.{word if word[:1].isalpha() else f'rule-{word}'.strip('-')}"


def read_rule(path: Path) -> Rule:
    with naming(path):
        text = read_text(path)
    return own_rule(text, str(path), own_id(path.stem))


class UnknownRule(BadFile):
    """No fault of a save that names it: its plug-in may not be installed."""


class Catalogue:
    """A file that cannot be read keeps no other rule from use: it is noted in `faults`."""

    def __init__(self, in_force: Iterable[InForce] = (), beside: Path = Path()) -> None:
        self._beside, in_force = beside, list(in_force)
        self._not_files = {rule.id for rule in in_force if not rule.source}
        self._faults: dict[str, str] = {}
        carried = (own_rule(r.source, f"the rule {r.id}", r.id) for r in in_force if r.source)
        self._named = {rule.id: rule for rule in carried}

    @cached_property
    def _installed(self) -> dict[str, Rule]:
        found: dict[str, Rule] = {}
        for rule in (*self._plug_ins(), *self._own()):
            if rule.id in found or _is_reserved(rule.id):
                self._faults[rule.origin] = f"{rule.origin}: another rule has the id {rule.id}."
            else:
                found[rule.id] = rule
        return found

    def _own(self) -> Iterable[Rule]:
        for path in sorted(rules_folder().glob("*.toml")):
            try:
                if not path.name.endswith(SELECTION_SUFFIX):
                    yield read_rule(path)
            except BadFile as error:
                self._faults[own_id(path.stem)] = str(error)

    def _plug_ins(self) -> Iterable[Rule]:
        for point in _entry_points(*sys.path):
            try:
                rule = point.load()
            except Exception as error:  # a plug-in can fail in any way, and must not stop the game
                rule = error
            if isinstance(rule, Rule):
                yield rule
            else:
                self._faults[point.name] = f"the plug-in {point.name} gave no rule: {rule!r}"

    @property
    def faults(self) -> list[str]:
        self.ids()
        return list(self._faults.values())

    def ids(self) -> list[str]:
        return list(dict.fromkeys([*_built_in_files(), *sorted([*self._installed, *self._named])]))

    def rules(self) -> list[Rule]:
        return [self[rule_id] for rule_id in self.ids()]

    def __contains__(self, rule_id: str) -> bool:
        return rule_id in _built_in_files() or rule_id in self._named or rule_id in self._installed

    def __getitem__(self, rule_id: str) -> Rule:
        return self._players(rule_id) or _built_in(rule_id)

    def _players(self, rule_id: str) -> Rule | None:
        """A saved game keeps the game's rule, though a file of that id has been written since."""
        if _is_reserved(rule_id):
            return None
        rule = self._named.get(rule_id) or self._installed.get(rule_id)
        played = rule_id in self._not_files and rule_id in _built_in_files()
        return None if rule and rule.source and played else rule

    def pack(self, name: str) -> list[str]:
        if "." in name:  # a rule's id, which is no reason to look for plug-ins
            return []
        known = _built_in_files() if name in RESERVED_PACKS else self.ids()
        found = [rule_id for rule_id in known if rule_id.startswith(f"{name}.")]
        return list(filter(self._players, found)) or found

    def meant_pack(self, name: str) -> list[str]:
        """The pack that a player means by this word: none, if it is the name of their own rule."""
        if (ids := self.pack(name)) and name not in RESERVED_PACKS and not self.is_whole_pack(name):
            own = {each.partition(".")[2] for each in self.ids() if self._players(each)}
            return [] if name in own else ids
        return ids

    def is_whole_pack(self, name: str) -> bool:
        """Whether a pack's name switches all its rules on. A folder can say that it does not."""
        own = not (ids := self.pack(name)) or any(map(self._players, ids))
        return own or getattr(import_module(f"{__package__}.{name}"), "WHOLE", True)

    def find(self, text: str) -> Rule:
        """A rule by its name, or by its file, which joins the catalogue."""
        if not (name := text.strip()).casefold().endswith(".toml"):
            return self.named(name)
        self.add(rule := read_rule(self.path(name)))
        return rule

    def path(self, name: str) -> Path:
        return self._beside / expanded(name)

    def add(self, rule: Rule) -> None:
        """It takes the place of any player's rule with its id."""
        self._named[rule.id] = rule

    def keep_built_in(self, rule_id: str) -> None:
        """Mean the game's rule by this id, though the player has a file with it."""
        self._not_files.add(rule_id)

    def named(self, text: str) -> Rule:
        """By its id, or the end of its id. It opens no file that a stranger's text might name."""
        name = text.strip().casefold().replace("_", "-").replace(" ", "-")
        if name in self:
            return self[name]
        found = [each for each in self.ids() if each.endswith(f".{name}")]
        found = [e for e in found if self._players(e) or not e.startswith(_LATEST_PACKS)] or found
        first = [each for each in found if _is_reserved(each) or self._players(each)]
        if first[1:]:  # what came in a save or a shared file means the rules that came with it
            first = [each for each in first if each in self._named]
        fault = self._faults.get(name) or self._faults.get(own_id(name))
        if len(first) == 1 or (len(found) == 1 and not fault):
            return self[(first or found)[0]]
        if fault:
            raise BadFile(fault)
        known = [*self.ids(), *(each.partition(".")[0] for each in self.ids())]
        hint = did_you_mean(name, found or known) or did_you_mean(f"{OWN_PACK}.{name}", known)
        raise UnknownRule(f"there is no rule called {text.strip()[:60]!r}.{hint or _SEE}")


_SEE = " `axisgame rules` lists them; a rule from a plug-in needs its package installed."
