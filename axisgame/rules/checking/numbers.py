"""Units and changes whose numbers do not do what they seem to."""

from collections.abc import Iterator

from axisgame.model import phrases
from axisgame.model.ruleset import Change
from axisgame.model.state import COMBAT, COMBAT_MOVE, NONCOMBAT_MOVE, PURCHASE
from axisgame.model.units import Domain, Stat, Trait
from axisgame.rules.checking.review import Doubts, Review
from axisgame.rules.language.changes import HOWS, Changes, number_named
from axisgame.rules.language.expressions import Amount, Units
from axisgame.rules.language.file import ChangeTable

_FACES = 6
_COMPARED = 200  # later sets, for each set, so that a huge file is checked quickly
_ROLLED = (Stat.ATTACK, Stat.DEFENCE, Stat.BOMBARD, Stat.FLAK)
_FIGHTING = (Stat.ATTACK, Stat.DEFENCE, Stat.ATTACK_DICE, "defence_dice", Stat.HITS, Stat.BOMBARD)
_PHASES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_FIGHTING, (COMBAT,)),
    Stat.COST: (PURCHASE,),
    Stat.MOVE: (COMBAT_MOVE, NONCOMBAT_MOVE),
}
_DOMAINS: dict[str, Domain] = {
    Stat.DECK: Domain.SEA,
    Stat.BOMBARD: Domain.SEA,
    Stat.LIFT: Domain.AIR,
}


def _out_of_range(key: str, stat: Stat, value: int) -> Doubts:
    if not stat.least <= value <= stat.most:
        yield key, f" is {value}, which is played as {max(stat.least, min(stat.most, value))}."
    elif stat in _ROLLED and value > _FACES:
        yield key, f" is {value}, and {_FACES} already hits with every die."


def _unused_number(review: Review, key: str, number: str, kinds: frozenset[str]) -> Doubts:
    rules = review.state.rules
    if number in _FIGHTING and kinds <= rules.with_trait[Trait.INSTALLATION]:
        yield key, " does nothing, since an installation never fights. Did you mean flak?"
    elif number in _DOMAINS and kinds.isdisjoint(rules.in_domain[_DOMAINS[number]]):
        yield key, f" does nothing, since only {_DOMAINS[number]} units have {number}."
    elif number == Stat.SUPPORT and all(t.amount != number for _, t in review.every(Amount)):
        users = [r.id for r in review.others if any(number in u for u in r.file.units.values())]
        if rules.cards.keys().isdisjoint(users):
            yield key, f" does nothing without a rule that uses it.{_add_to_needs(users)}"


def _add_to_needs(ids: list[str]) -> str:
    return f' Did you mean to add needs = ["{ids[0]}"]?' if ids else ""


def units(review: Review) -> Doubts:
    kinds = review.state.rules.kinds.values()
    holds = sorted({hold for kind in kinds for hold in kind.holds})
    for kind in (kind for kind in kinds if kind.rule == review.rule.id):
        key = f"units.{kind.name}"
        if twin := next((k for k in kinds if k.letter == kind.letter and k is not kind), None):
            yield f"{key}.letter", f' is "{kind.letter}", which on the map is also the {twin.name}.'
        for hold in sorted(kind.bulk.keys() - holds):
            only = phrases.listed(holds)
            yield f"{key}.bulk", f': nothing has a hold for "{hold}", only for {only}.'
        for stat in (stat for stat in Stat if review.rule.file.units[kind.name].get(stat)):
            yield from _out_of_range(f"{key}.{stat}", stat, getattr(kind, stat))
            yield from _unused_number(review, f"{key}.{stat}", stat, frozenset([kind.name]))


def events(review: Review) -> Doubts:
    """A deck needs code to deal it."""
    decks = [rule.id for rule in review.others if rule.file.events and rule.clauses]
    if review.rule.file.events and review.state.rules.cards.keys().isdisjoint(decks):
        yield "events", f": there is no deck, so no card is ever drawn.{_add_to_needs(decks)}"


def changes(review: Review) -> Doubts:
    for key, table in review.every(ChangeTable):
        numbers = {f"{h}.{n}": number_named(n) for h in HOWS for n in getattr(table, h)}
        yield from _firsts(review, key, table, any(n in _FIGHTING for n in numbers.values()))
        kinds = named = review.kinds(table.units or Units())
        if table.domain:
            kinds &= review.state.rules.in_domain[table.domain]
        if named and not kinds:
            yield f"{key}.domain", f": none of its units is a {table.domain} unit. Leave out one."
        phase = review.phases((table.phase,) if table.phase else ())
        for written, number in numbers.items() if kinds else ():
            yield from _unused_number(review, f"{key}.{written}", number, kinds)
            if number in _PHASES and phase.isdisjoint(_PHASES[number]):
                meant = phrases.listed(_PHASES[number], "or")
                text = f": {number} does not count in the {table.phase} phase."
                yield f"{key}.phase", f"{text} Did you mean {meant}?"
        for name in (name for name, amount in table.add.items() if amount == Amount(0)):
            yield f"{key}.add.{name}", " adds 0. Did you mean set?"
    sets = list(_sets(review))
    for key, change in sets:
        yield from _out_of_range(key, change.stat, change.set or 0)
    for index, (key, change) in enumerate(sets, start=1):
        following = sets[index : index + _COMPARED]
        if later := next((name for name, each in following if _beats(each, change)), None):
            yield key, f" is overruled by {later}, as the last set wins. Put the general one first."


def _firsts(review: Review, key: str, table: ChangeTable, in_battle: bool) -> Doubts:
    for name in ("first_bought", "first_rounds"):
        if (value := review.constant(getattr(table, name))) is None:
            continue
        if value == 0:
            yield f"{key}.{name}", " is 0, which means no limit. Leave it out, or write 1 or more."
        elif value < 0:
            yield f"{key}.{name}", f" is {value}, so the change never applies."
        elif name == "first_rounds" and in_battle:
            yield (
                f"{key}.{name}",
                " counts the game's rounds, and not a battle's. Did you mean "
                f"if = {{ battle_round = {{ at_most = {value} }} }}? If not, write round there.",
            )


def _sets(review: Review) -> Iterator[tuple[str, Change]]:
    for number, table in enumerate(review.rule.file.changes, start=1):
        compiled = Changes(review.context("self"))
        list(compiled.clauses(table, review.rule.card.title))
        for change in (change for change in compiled.made if change.set is not None):
            yield f"changes[{number}].set.{change.stat}", change


def _beats(later: Change, earlier: Change) -> bool:
    """Whether a set hides an earlier one, and is not just an exception to it."""
    if later.stat != earlier.stat or later.set == earlier.set or later.judged:
        return False
    terms = ("advance", "first_rounds", "first_bought", "phase")
    if any(getattr(later, term) not in (0, "", getattr(earlier, term)) for term in terms):
        return False

    def covers(wide: tuple[str, ...], narrow: tuple[str, ...]) -> bool:
        return not wide or (bool(narrow) and set(narrow) <= set(wide))

    meet = not (later.kinds and earlier.kinds) or not set(later.kinds).isdisjoint(earlier.kinds)
    for_more = not covers(earlier.powers, later.powers)
    return covers(later.powers, earlier.powers) and (
        covers(later.kinds, earlier.kinds) or (meet and for_more)
    )
