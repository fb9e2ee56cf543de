"""The unit table, with what the rules have changed in it, and the research charts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from attrs import evolve, frozen

from axisgame.engine import research, stats
from axisgame.engine.combat.aim import AIM
from axisgame.engine.terms import Adjust, Forbid
from axisgame.engine.terms import new_units as bought
from axisgame.model.actions import Pick
from axisgame.model.phrases import amount, ipcs, listed, sentence
from axisgame.model.ruleset import Change, Chart
from axisgame.model.state import State
from axisgame.model.units import Domain, Stat, UnitKind
from axisgame.rules.edition import edition
from axisgame.rules.language.changes import Changes
from axisgame.sheet.document import (
    BOX,
    Markup,
    Section,
    block,
    bold,
    form,
    italic,
    joined,
    table,
    titled,
)
from axisgame.sheet.in_play import InPlay

_COLUMNS = (Stat.COST, Stat.MOVE, Stat.ATTACK, Stat.DEFENCE)
_OTHERS = {
    Stat.HITS: "hits to destroy",
    Stat.ATTACK_DICE: "dice in attack",
    Stat.BOMBARD: "bombards at",
    Stat.FLAK: "AA fire at",
    Stat.ROCKET_RANGE: "rocket range",
    Stat.DECK: "aircraft on deck",
    Stat.LIFT: "paratroops flown",
    Stat.SUPPORT: "units supported",
}
_AGAIN = "Roll again for an advance that is already held."
_PLAIN = UnitKind("", Domain.LAND, 0)


@frozen
class _Note:
    """A change that does not always hold, and the numbers that it can touch."""

    cause: str
    text: Markup
    cells: frozenset[tuple[str, Stat]]
    powers: frozenset[str]


def _letter(place: int) -> str:
    return ascii_lowercase[place % 26] + str(place // 26 or "")


def _always(change: Change) -> bool:
    passing = change.first_rounds or change.first_bought or change.phase or change.effect
    return not (passing or change.judged or change.along)


def _notes(rules: Sequence[InPlay]) -> Iterator[_Note]:
    for rule in rules:
        for written in rule.file.changes:
            compiled = Changes(rule.context)
            clauses = list(compiled.clauses(written, rule.card.title))
            kinds = rule.rules.kinds.values()
            cells = {
                (kind.name, change.stat)
                for change in compiled.made
                for kind in kinds
                if change.touches(kind) and (change.advance or not _always(change))
            }
            for aim in (call for term, call in clauses if term is AIM):
                sides = {True: [Stat.ATTACK], False: [Stat.DEFENCE], None: _COLUMNS[2:]}
                fighting = (k for k in kinds if k.name in aim.kinds and (k.attack or k.defence))
                cells |= {(kind.name, stat) for kind in fighting for stat in sides[aim.attacking]}
            if cells or any(term is Adjust.HITS for term, _ in clauses):
                text = joined(map(rule.words, rule.sentences(changes=(written,))))
                powers = rule.context.only_powers(written.powers) or rule.rules.board.powers
                yield _Note(rule.card.title, text, frozenset(cells), frozenset(powers))


def _figures(state: State, power: str, kind: UnitKind) -> tuple[tuple[int, ...], list[str]]:
    """Each number as the game begins, and the causes of those that are changed."""
    figures, causes = [], list[str]()
    for stat in Stat:
        changes = state.rules.changes_to[kind.name, stat]
        due = [c for c in changes if _always(c) and stats.is_due(state, power, c)]
        figures.append(stats.changed(printed := getattr(kind, stat), stat, due))
        causes += [change.cause for change in due if figures[-1] != printed]
    return tuple(figures), causes


def _marked(value: int, printed: int) -> Markup:
    return form("{}", value or "–") if value == printed else form("**{}** ({})", value, printed)


def _remarks(state: State, kind: UnitKind) -> Iterator[object]:
    rules = state.rules
    yield kind.text
    if kind.advance:
        yield f"Needs {rules.advances[kind.advance].title}."
    refits = (rule for (name, _), rule in rules.credits.items() if name == kind.name)
    if kind.rule:
        yield italic(f"New: {rules.cards[kind.rule].title}.")
    if titles := [rules.cards[rule].title for rule in dict.fromkeys(refits)]:
        yield italic(f"See {listed(titles)}.")
    unit = {power: bought(power, [Pick(1, kind.name)]) for power in state.board.powers}
    if barred := [p for p in unit if Forbid.KIND.reason(evolve(state, power=p), p, unit[p])]:
        yield italic(
            f"At the start, not sold{f' to {listed(barred)}' * (len(barred) < len(unit))}."
        )


def _rows(state: State, kind: UnitKind, notes: Sequence[_Note]) -> Iterator[list[object]]:
    """One for most powers, and one more for each group whose figures differ."""
    groups: dict[tuple[int, ...], dict[str, list[str]]] = defaultdict(dict)
    for power in state.board.powers:
        figures, causes = _figures(state, power, kind)
        groups[figures][power] = causes
    usual = tuple(getattr(kind, stat) for stat in Stat)
    ordered = sorted(groups, key=lambda figures: (figures != usual, -len(groups[figures])))
    for place, figures in enumerate(ordered):
        powers, values = groups[figures], dict(zip(Stat, figures, strict=True))
        theirs = [(n, note) for n, note in enumerate(notes) if not note.powers.isdisjoint(powers)]
        marks = {
            stat: italic(",".join(_letter(n) for n, c in theirs if (kind.name, stat) in c.cells))
            for stat in Stat
        }
        shown = {stat: _marked(values[stat], getattr(kind, stat)) for stat in Stat}
        others = [
            joined([words, shown[stat], marks[stat] and form("(see {})", marks[stat])])
            for stat, words in _OTHERS.items()
            if marks[stat] or values[stat] != getattr(_PLAIN if kind.rule else kind, stat)
        ]
        fewest = min(powers.values(), key=len)
        causes = list(dict.fromkeys(fewest))
        remarks = [*_remarks(state, kind)] if not place else []
        remarks += [Markup(sentence(f"{joined(others, '; ')}."))] * bool(others)
        remarks += [italic(f"Changed by {listed(causes)}.")] * bool(causes)
        name = kind.name + f", {listed(powers)}" * bool(place)
        yield [name, *(joined([shown[stat], marks[stat]]) for stat in _COLUMNS), joined(remarks)]


def unit_table(state: State, rules: Sequence[InPlay]) -> Section:
    notes = list(_notes(rules))
    rows = [row for kind in state.rules.kinds.values() for row in _rows(state, kind, notes)]
    key = "A figure in bold is changed, and the usual one follows in brackets."
    key += " A small letter points to a change below, which holds only at times." * bool(notes)
    sometimes = ([italic(_letter(n)), note.text, note.cause] for n, note in enumerate(notes))
    blocks = [
        block(table(["Unit", *(s.title() for s in _COLUMNS), "Notes"], rows, " cccc"), key),
        titled("Changes that hold at times", table(["", "Change", "Rule"], sometimes, "c")),
    ]
    return Section("Units", "units", blocks)


def _terms(state: State, chart: Chart) -> Iterator[str]:
    groups = defaultdict(list)
    for power in state.board.powers:
        own = evolve(state, power=power)
        need, free = research.success(own, chart), research.free_dice(own, chart)
        terms = f"a die costs {ipcs(research.die_cost(own, chart))}, and succeeds on {need}"
        terms += " or more" * (need < 6) + f"; {amount(free, 'die is', 'dice are')} free" * bool(
            free
        )
        groups[
            "no dice are sold at the start" if Forbid.RESEARCH.reason(own, power) else terms
        ].append(power)
    for terms, powers in groups.items():
        yield sentence(f"for {listed(powers)}, " * (len(groups) > 1) + f"{terms}.")
    if chart.in_order:
        yield "Each success wins the next advance."
    elif chart.dice:
        dice = f"{listed(map(str, chart.dice), 'or')} {'die' if chart.dice == (1,) else 'dice'}"
        yield f"For each success, add up {dice}. {_AGAIN}"
    else:
        yield f"For each success, roll from 1 to {len(chart.advances)}. {_AGAIN}"


def _advance(state: State, name: str) -> list[object]:
    if not name:
        return ["–", "Roll again.", ""]
    advance, powers = state.rules.advances[name], state.board.powers
    held = (form("{}\N{NO-BREAK SPACE}{}", "☒" if state.knows(p, name) else BOX, p) for p in powers)
    return [bold(advance.title), sentence(advance.text), joined(held, " \N{EN SPACE}")]


def charts(state: State) -> Section:
    rules, blocks, headings = state.rules, [], ["Advance", "Effect", "Held by"]
    for chart in rules.charts.values():
        numbered = enumerate(chart.advances, min(chart.dice, default=1))
        rows = ([number, *_advance(state, name)] for number, name in numbered)
        listing = table(["Step" if chart.in_order else "Roll", *headings], rows, "c")
        blocks.append(titled(chart.title, joined(_terms(state, chart)), listing))
    charted = {name for chart in rules.charts.values() for name in chart.advances}
    granted = {name for held in state.tech.values() for name in held}
    rest = (n for n in rules.advances if n not in charted)
    rest = (
        n for n in rest if n in granted or n not in edition(state.board.edition).base.file.advances
    )
    rows = (["–", *_advance(state, name)] for name in rest)
    blocks.append(titled("Advances on no chart", table(["Roll", *headings], rows, "c")))
    return Section("Research charts", "charts", blocks)
