"""What a sheet holds, and in what order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from axisgame.engine.side_games import SIDE_GAME
from axisgame.model.phrases import amount, ipcs, listed
from axisgame.model.ruleset import RuleSet
from axisgame.notation.cards import setting
from axisgame.rules import primer
from axisgame.rules.edition import edition
from axisgame.sheet import records, setup, units
from axisgame.sheet.document import (
    Markup,
    Section,
    block,
    bold,
    bullets,
    form,
    italic,
    joined,
    titled,
)
from axisgame.sheet.in_play import InPlay, in_play
from axisgame.sheet.phases import TITLES, phases
from axisgame.storage import opening

_NOTICE = (
    "Axis & Allies was designed by Larry Harris, and the name is a trademark of its owner. "
    "This sheet was made by axisgame, an unofficial fan project."
)


def document(name: str, rule_set: RuleSet) -> list[Section]:
    """It is of a new game, so it gives away nothing that is hidden in one under way."""
    state, rules = opening.set_out(rule_set), in_play(rule_set)
    when = phases(rules, opening.restart(rule_set).state)
    count = amount(len(rule_set.in_force), "house rule") if rule_set.in_force else "no house rules"
    goals = [rule.words(s) for rule in rules for s in rule.sentences(victory=rule.file.victory)]
    fee = f"Entering a neutral costs {ipcs(rule_set.neutral_fee)}."
    return [
        Section(name, "title", [form("Axis &amp; Allies · {} · {}", state.board.title, count)]),
        Section(
            "The game",
            "game",
            [
                setup.powers(state),
                bullets([*setup.ways_to_win(state), *goals, *[fee] * bool(rule_set.neutral_fee)]),
            ],
        ),
        units.unit_table(state, rules),
        setup.changes(state),
        units.charts(state),
        *_by_phase(rules, when),
        records.cards(state),
        records.ticks(rules),
        records.records(state, rules),
        setup.whole(state),
        _primer(rule_set),
        Section("Credits", "columns credits", [*_credits(rules), block(_NOTICE)]),
    ]


def _by_phase(rules: Sequence[InPlay], when: dict[str, list[str]]) -> Iterator[Section]:
    """A rule is printed once, and named under its other phases."""
    for phase, title in TITLES.items():
        cards = [_card(rule) for rule in rules if when[rule.card.id][0] == phase]
        elsewhere = defaultdict(list)
        for rule in rules:
            if phase in (found := when[rule.card.id])[1:]:
                elsewhere[found[0]].append(rule.card.title)
        also = [
            form("{} {}", italic(f"Under {TITLES[other]}:"), f"{listed(elsewhere[other])}.")
            for other in TITLES
            if other in elsewhere
        ]
        cards.append(form("> {} {}", bold("See also."), joined(also)) if also else Markup())
        yield Section(title, "columns phase", cards)


def _card(rule: InPlay) -> Markup:
    card, settings = rule.card, []
    for name, parameter in card.parameters.items():
        value, usual = setting(rule.settings[name]), setting(parameter.default)
        told = f"(usually {usual})" * (value != usual)
        settings.append(joined([bold(f"{name} = {value}"), told, "·", rule.words(parameter.text)]))
    # An author's words may have a parameter's usual figure in them, or leave something out.
    reset = any(rule.settings[name] != each.default for name, each in card.parameters.items())
    exact = rule.sentences() if reset or rule.rule.source else rule.naming_places()
    exactly = joined(map(rule.words, [*exact, *rule.tags()]))
    games = [call.side_rules.title for term, call in rule.rule.clauses if term is SIDE_GAME]
    return titled(
        card.title,
        rule.words(card.text),
        bullets([*settings, *map(rule.words, card.rulings)]),
        exactly and form("> {} {}", bold("Exactly:"), exactly),
        *(italic(f"{title} has a board of its own, which is played on screen.") for title in games),
    )


def _primer(rules: RuleSet) -> Section:
    """The sheet has already given the edition's parts, and the ways to win of the first chapter."""
    _, *rest = primer.chapters(rules, with_parts=False)
    chapters = [Markup(f"### {heading}\n\n{body}") for heading, body in rest]
    title = edition(rules.board.edition).base.card.title
    return Section(f"{title}'s rules in brief", "columns primer", chapters)


def _credits(rules: Sequence[InPlay]) -> Iterator[Markup]:
    by_author = defaultdict(list)
    for rule in rules:
        by_author[rule.card.author].append(rule.card.title)
    for author, titles in by_author.items():
        if author:
            yield joined([italic(f"{listed(titles)}:"), f"{author.rstrip('.')}."])
