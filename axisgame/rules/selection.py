"""A table's choice of rules: packs, needs, conflicts and parameters."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations

from attrs import Factory, frozen

from axisgame.core.files import naming
from axisgame.core.refusal import BadFile, Reason, did_you_mean
from axisgame.model.cards import InForce, Setting
from axisgame.model.names import plain
from axisgame.rules.catalogue import RESERVED_PACKS, Catalogue
from axisgame.rules.rule import Rule
from axisgame.rules.selection_file import SelectionFile, in_file, saved_selections, settings_of

_SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@frozen
class Selection:
    """`rules` holds ids, packs, files and kept names, in order; `-id` leaves one out."""

    rules: tuple[str, ...] = ()
    set: Mapping[str, Setting] = Factory(dict)  # by "RULE.PARAMETER"
    # Settings that came with a game or a kept choice, and lapse quietly with their rule.
    inherited: Mapping[str, Setting] = Factory(dict)

    @classmethod
    def of(cls, in_force: Iterable[InForce]) -> "Selection":
        rules = list(in_force)
        return cls(tuple(rule.id for rule in rules), inherited=settings_of(rules))

    @classmethod
    def of_options(cls, rules: list[str] | None, settings: list[str] | None) -> "Selection":
        """From --rules and --set, each of which may be repeated and may hold commas."""
        return cls().changed(comma_items(rules), comma_items(settings))

    def changed(self, rules: Iterable[str], assignments: Iterable[str]) -> "Selection":
        """With more rules, and settings written as "RULE.PARAMETER=VALUE"."""
        settings = {**self.set, **dict(map(_assignment, assignments))}
        return Selection((*self.rules, *rules), settings, self.inherited)


def comma_items(options: list[str] | None) -> list[str]:
    return [item for option in options or () for item in option.split(",") if item.strip()]


def _assignment(text: str) -> tuple[str, Setting]:
    key, _, value = (part.strip() for part in text.casefold().partition("="))
    with suppress(ValueError):
        return key, _SWITCH[value] if value in _SWITCH else int(value[:20])
    raise BadFile(f"{text[:80]!r} should be RULE.PARAMETER=VALUE, with a whole number, on or off.")


def resolve(selection: Selection, catalogue: Catalogue) -> list[InForce]:
    """The rules that a choice comes to, by id, with all that they need and all their settings."""
    chosen: set[str] = set()
    inherited = dict(selection.inherited)
    for word in filter(None, map(str.strip, selection.rules)):
        ids = _meant(word.removeprefix("-"), catalogue, inherited, adding=word[0] != "-")
        if word[0] == "-":
            chosen = {each for each in chosen if not with_needs([each], catalogue) & set(ids)}
        else:
            chosen |= with_needs(ids, catalogue)
    _check_together(*(catalogue[each] for each in sorted(chosen)))
    settings = {each: _defaults(catalogue[each]) for each in sorted(chosen)}
    kept_on = {key: v for key, v in inherited.items() if key.rpartition(".")[0] in chosen}
    for key, value in (kept_on | dict(selection.set)).items():
        rule, name = _parameter(key, value, catalogue)
        if rule.id not in chosen:
            raise BadFile(f"{key} is set, but {rule.id} is not among the rules.")
        settings[rule.id][name] = value
    return [InForce(each, values, catalogue[each].source) for each, values in settings.items()]


def listed(selection: Selection, catalogue: Catalogue) -> tuple[list[str], dict[str, Setting]]:
    """The rules named, in their order and to be taken singly; and what is set, by whole ids."""
    ids: list[str] = []
    kept_on = dict(selection.inherited)
    for word in filter(None, map(str.strip, selection.rules)):
        meant = _meant(word.removeprefix("-"), catalogue, kept_on, adding=False)
        ids = [each for each in ids if each not in meant] if word[0] == "-" else ids + meant
    settings = {}
    for key, value in (kept_on | dict(selection.set)).items():
        rule, name = _parameter(key, value, catalogue)
        if key in selection.set or value != rule.card.parameters[name].default:
            settings[f"{rule.id}.{name}"] = value
    return list(dict.fromkeys(ids)), settings


@lru_cache(maxsize=32)
def _check_together(*rules: Rule) -> None:
    """A pack has a thousand pairs, and each position in a save names them all again."""
    for first, second in combinations(rules, 2):
        if why := clash(first, second):
            cause = f"{first.id} and {second.id} conflict: {why}."
            advice = f"Drop one by adding -{first.id} or -{second.id} to the rules."
            raise BadFile(Reason(f"{cause} {advice}", brief=cause))


def _defaults(rule: Rule) -> dict[str, Setting]:
    return {name: parameter.default for name, parameter in rule.card.parameters.items()}


def _meant(
    word: str, catalogue: Catalogue, settings: dict[str, Setting], adding: bool
) -> list[str]:
    if found := _selection_file(word, catalogue):
        ids = found.ids(catalogue)
        if found.choice.is_shared:
            with naming(found.path):
                for key, value in found.choice.set.items():
                    if key.rpartition(".")[0] not in ids:
                        raise BadFile(f"{key[:80]} is set, but its rule is not in the file.")
                    _parameter(key, value, catalogue)
        settings.update(found.choice.set)
        return ids
    pack = catalogue.meant_pack(name := word.casefold())
    if pack and catalogue.is_whole_pack(name):
        return pack
    if pack and adding:
        raise BadFile(f"the {word} rules are chosen one by one, such as {pack[0]}.")
    return pack or [catalogue.find(word).id]


def _selection_file(word: str, catalogue: Catalogue) -> SelectionFile | None:
    """The choice that a word means, by its file or its name. A rule or a pack comes first."""
    if (name := word.casefold()).endswith(".toml"):
        return in_file(catalogue.path(word))
    if name in RESERVED_PACKS or word in catalogue:
        return None
    if catalogue.meant_pack(name) and catalogue.is_whole_pack(name):
        return None
    return next(
        (each for each in saved_selections() if plain(each.choice.name) == plain(word)), None
    )


def selection_files(selection: Selection, catalogue: Catalogue) -> list[SelectionFile]:
    """The kept and shared choices that it names."""
    words = (word for word in map(str.strip, selection.rules) if word and word[0] != "-")
    return [found for word in words if (found := _selection_file(word, catalogue))]


def with_needs(ids: Sequence[str], catalogue: Catalogue) -> set[str]:
    found = list(ids)
    for rule in map(catalogue.__getitem__, found):
        for need in rule.card.needs:
            try:
                pack = catalogue.meant_pack(need)
                needed = pack or [catalogue.named(need.removesuffix(".toml")).id]
            except BadFile as error:
                with rule.naming():
                    raise BadFile.at("needs", error.reason) from None
            found += [each for each in needed if each not in found]
    return set(found)


def _objects(rule: Rule, other: Rule) -> bool:
    """A conflict is named as a need is: by id, by the end of an id, or by pack."""
    return not {other.id, *other.id.split(".")}.isdisjoint(rule.card.conflicts)


def clash(first: Rule, second: Rule) -> str | None:
    """Why two rules cannot be in force together."""
    if _objects(first, second) or _objects(second, first):
        return "their authors did not mean them to go together"
    for what in ("units", "advances", "charts", "events", "orders", "missions", "retreats"):
        ours, theirs = getattr(first.file, what), getattr(second.file, what)
        for name in sorted(ours.keys() & theirs.keys()):
            if what not in ("advances", "orders") or ours[name] != theirs[name]:
                return f"both add {name}"
    if first.card.map and second.card.map not in ("", first.card.map):
        return "each has its own map"
    if second.id not in first.card.overrides and first.id not in second.card.overrides:
        for term in (term for term in first.decides if term in second.decides):
            return f"both decide {term.title}"
    return None


def _parameter(key: str, value: Setting, catalogue: Catalogue) -> tuple[Rule, str]:
    rule_id, _, name = key.casefold().rpartition(".")
    if not rule_id or rule_id.endswith(".toml"):
        raise BadFile(f"the setting {key!r} should be written RULE.PARAMETER.")
    rule = catalogue.named(rule_id)
    known = rule.card.parameters
    if name not in known:
        hint = did_you_mean(name, known) or f" It has {', '.join(known) or 'none'}."
        raise BadFile(f"{rule.id} has no parameter called {name!r}.{hint}")
    parameter = known[name]
    if isinstance(parameter.default, bool):
        if not isinstance(value, bool):
            raise BadFile(f"{key} is true or false.")
    elif isinstance(value, bool) or not parameter.least <= value <= parameter.most:
        raise BadFile(f"{key} is a whole number from {parameter.least} to {parameter.most}.")
    return rule, name
