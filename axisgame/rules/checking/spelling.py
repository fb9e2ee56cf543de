"""Names that mean nothing, and names that nothing uses."""

from collections.abc import Collection, Iterable

from axisgame.core.refusal import did_you_mean
from axisgame.engine.combat.missions import Mission, Raid
from axisgame.engine.terms import ORDER
from axisgame.model import names, phrases
from axisgame.model.units import Domain
from axisgame.rules.checking.review import Doubts, Review
from axisgame.rules.edition import edition, edition_names
from axisgame.rules.language.expressions import Amount, Condition
from axisgame.rules.language.file import Effect


def _hint(review: Review, name: str, known: Iterable[str]) -> str:
    kinds = review.state.rules.kinds
    spelled = {n: (phrases.plural(review.state.rules, n), *k.aliases) for n, k in kinds.items()}
    if len(found := names.matches(name, spelled)) == 1:
        return f" Did you mean {found[0]}?"
    return did_you_mean(name, known)


def dropped(review: Review) -> Doubts:
    """Where a name may be another rule's, only its exact spelling counts."""
    rules, files = review.state.rules, [rule.file for rule in review.others]
    kinds = {*rules.kinds, *(name for file in files for name in file.units)}
    known = {*kinds, *rules.advances, *rules.board.regions, *rules.board.powers}
    known.update(name for file in files for name in file.advances)
    optional = [
        (key, text[:-1])
        for key, text in review.every(str)
        if text.endswith("?") and text[:-1] not in known and key in review.lists
    ]
    for board in review.boards() if optional else ():
        known.update(board.regions, board.powers, edition(board.edition).base.file.units)
    for key, name in optional:
        if name not in known and not key.endswith("carried_by"):
            hint = _hint(review, name, known)
            yield key, f': "{name}?" is always left out, since no rule has that exact name.{hint}'
    for cargo in review.rule.file.units:
        key = f"units.{cargo}.carried_by"
        for name in rules.kinds[cargo].carried_by:
            if name not in kinds:
                hint = _hint(review, name, kinds)
                yield key, f': "{name}" is left out, since no unit has that exact name.{hint}'
            elif name in rules.in_domain[Domain.LAND]:
                yield key, f": the {name} is a land unit, and only ships and aircraft carry."


def unknown(review: Review) -> Doubts:
    ids, file = review.catalogue.ids(), review.rule.file
    packs = {each.partition(".")[0] for each in ids}
    parts = {part.id for name in edition_names() for part in edition(name).parts}
    named = [("conflicts", name) for name in file.conflicts if name not in packs]
    named += [("overrides", name) for name in file.overrides]
    named += [(f"{key}.rule", table.rule) for key, table in review.every(Condition) if table.rule]
    for key, table in review.every(Condition):
        for name in (name for name in table.edition if name not in edition_names()):
            yield (
                f"{key}.edition",
                f": there is no edition called {name[:40]!r}.{did_you_mean(name, edition_names())}",
            )
    for key, name in named:
        if name not in ids and name not in parts:
            ends = (f" Did you mean {each}?" for each in ids if each.endswith(f".{name}"))
            hint = next(ends, did_you_mean(name, ids))
            yield key, f': there is no rule with the id "{name}".{hint}'
    orders = [call for rule in review.others for term, call in rule.clauses if term is ORDER]
    verbs = [verb for rule in (review.rule, *review.others) for verb in rule.file.missions]
    missions = sorted({Raid.name, *verbs, *(o.name for o in orders if isinstance(o, Mission))})
    for key, table in review.every(Condition):
        for name in (name for name in table.mission if name not in missions):
            hint = did_you_mean(name, missions) or f" Choose from {phrases.listed(missions, 'or')}."
            yield f"{key}.mission", f': there is no mission called "{name}".{hint}'


def _meant(written: Iterable[object], known: Collection[str]) -> set[str]:
    spelled = dict.fromkeys(known, ())
    texts = {text for text in written if isinstance(text, str)}
    return {name for text in texts for name in names.matches(text, spelled)}


def unused(review: Review) -> Doubts:
    file, effects = review.rule.file, review.every(Effect)
    spent = [name for order in file.orders.values() for name in order.spend]
    read = [*spent, *(table.amount for _, table in review.every(Amount))]
    changed = [*spent, *(name for _, effect in effects for name in (*effect.set, *effect.add))]
    for name in file.counters.keys() - _meant(changed, file.counters):
        yield f"counters.{name}", " never changes: no effect sets it or adds to it."
    for name in file.counters.keys() - _meant(read, file.counters):
        yield f"counters.{name}", " is never read, so it changes nothing in the game."
    started = {effect.start: key for key, effect in effects if effect.start}
    for name in started.keys() - _meant(read, started):
        yield f"{started[name]}.start", f': nothing reads "{name}". Give a table: if = "{name}"'
    texts = [text for key, text in review.every(str) if not key.endswith((".text", ".title"))]
    for name in file.parameters.keys() - _meant(texts, file.parameters):
        yield f"parameters.{name}", f' is never used. Write "{name}" in place of a number.'
    for name in file.regions.keys() - set(texts):
        yield f"regions.{name}", " is never used."
    rules = review.state.rules
    won = [name for chart in rules.charts.values() for name in chart.advances]
    won += [name for held in review.state.tech.values() for name in held]
    granted = [effect.grant for _, effect in effects]
    for name in file.advances.keys() - {*won, *_meant(granted, file.advances)}:
        elsewhere = (c.get("advances", ()) for r in review.others for c in r.file.charts.values())
        if "this" not in granted and not any(f"{name}?" in str(listed) for listed in elsewhere):
            yield f"advances.{name}", " cannot be gained: no chart, setup or effect gives it."
