"""The printed sheet."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import Catalogue, built_in_ids
from axisgame.sheet.contents import document
from axisgame.sheet.document import as_markdown
from axisgame.storage import maps, opening
from tests.support import SOAK

SAMPLES = Path(__file__).parents[1] / "storage/format-1"
NASTY = r"<script>x</script> a|b `c` [d](http://e.f) ![g](h) **i** _j_ &amp; \| ~~k~~ www.l.m # \ "


def sheet(*rules, map="classic", **settings):
    game = opening.start(Scenario(map=map, rules=rules, set=settings))
    return as_markdown(document("Ours", game.state.rules))


def own(tmp_path, tables, text="Whatever."):
    (path := tmp_path / "mine.toml").write_text(f'title = "Mine"\ntext = "{text}"\n{tables}')
    return str(path)


def section(text, title):
    return text.split(f"\n## {title}\n")[1].split("\n## ")[0]


def test_changed_figures_are_marked_by_power_with_their_cause(tmp_path):
    tables = """
    parameters.price = { default = 4, text = "Of armor." }
    changes = [{ units = "armor", powers = "Germany", set = { cost = "price" } }]
    """
    text = sheet(own(tmp_path, tables), "axis-advantage", **{"house.mine.price": 7})
    assert "| armor | 5 | 2 | 3 | 2 |" in text
    assert "| armor, Germany | **7** (5) | 2 | 3 | 2 | *Changed by Mine.* |" in text
    assert "| fighter, Germany | 12 | 4 | 3 | **5** (4) | *Changed by Jet Power.* |" in text
    assert "**price = 7** (usually 4)" in text
    assert "cost becomes 7." in text


def test_powers_with_equal_figures_share_a_row():
    assert "| fighter, " not in sheet("special.revised-values", "special.japanese-production")


def test_a_change_that_holds_at_times_is_a_note_and_leaves_the_figure():
    text = sheet("russian-winter")
    assert "| infantry | 3 | 1 | 1 | 2 *a* |" in text
    assert re.search(r"\| \*a\* \| .*defence becomes 3.* \| Russian winter \|", text)
    assert "once a game | ☐ USSR |" in text


@pytest.mark.parametrize(
    ("tables", "title"),
    [
        ('changes = [{ units = "armor", set = { cost = 4 } }]', "Purchase"),
        ('changes = [{ units = "armor", set = { attack = 4 } }]', "Combat"),
        ('forbid = [{ action = "attack", where = "Spain" }]', "Combat move"),
        ('triggers = [{ on = "turn begins", then = { gain = 1 } }]', "As a turn begins"),
        (
            'triggers = [{ on = "phase begins", phase = "placement", then = { gain = 1 } }]',
            "Placement",
        ),
        ('orders.dig = { phase = "noncombat-move", then = { gain = 1 } }', "Non-combat move"),
        ("income = [{ amount = 2 }]", "Income and the end of a turn"),
        ("setup.cash = { UK = 5 }", "Before the first turn"),
        ("", "Throughout the game"),
    ],
)
def test_a_rules_phase_comes_from_its_tables_and_not_its_words(tmp_path, tables, title):
    assert "### Mine" in section(sheet(own(tmp_path, tables, "During research, win.")), title)


def test_rules_in_code_have_phases_too():
    text = sheet("bid", "supply-lines", "intercept.fires")
    assert "### Bid" in section(text, "Before the first turn")
    assert "### Supply lines" in section(text, "Income and the end of a turn")
    assert "Throughout the game" not in text


def test_the_set_up_is_compared_with_the_printed_board(tmp_path):
    tables = """
    setup.add_cash.UK = 5
    setup.owners.Spain = "Germany"
    setup.units.India = "3 infantry"
    borders.join = [["Algeria", "Gibraltar"]]
    """
    text = sheet(own(tmp_path, tables))
    assert "| UK | Allies | United Kingdom | **35** (30) | 30 |" in text
    assert "| India | Remove 1 UK fighter. Add 1 UK infantry. |" in text
    assert "| Spain | Held by Germany, in place of nobody. |" in text
    assert "| Algeria | Also borders Gibraltar. |" in text


def test_counters_have_tracks_and_named_places_are_spelled_out():
    text = sheet("kamikaze", "victory-cities", "event-cards")
    assert "| Japan |" + " ☐ |" * 7 + "\n" in section(text, "Keeping count")
    assert "Karelia" in section(text, "Winning")
    assert "General Winter" in section(text, "Cards")


@pytest.mark.parametrize("name", maps.shipped_maps())
def test_any_map_has_all_its_powers_and_land(name):
    board, text = maps.shipped_map(name), section(sheet(map=name), "The whole set-up")
    assert all(f"### {power}" in text for power in board.powers)
    assert all(f"| {n} | {r.value} |" in text for n, r in board.regions.items() if r.owner)


@pytest.mark.parametrize("rule", built_in_ids() if SOAK else ["special", "experimental"])
def test_every_rule_is_printed_once(rule):
    board = Catalogue()[rule].file.demo.scenario.get("map") if "." in rule else None
    rules = opening.start(Scenario(map=board or "classic", rules=(rule,))).state.rules
    phases = (each for each in document("Ours", rules) if "phase" in each.style)
    cards = [block for each in phases for block in each.blocks if block.startswith("###")]
    assert len(cards) == len(rules.cards)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize("suffix", ["html", "md"])
@pytest.mark.parametrize("start", ["", "1. ", "- ", "# ", "> ", "--- "])
def test_a_players_text_stays_text(axisgame, suffix, start):
    words = (start + NASTY).strip()
    quoted = json.dumps(words)
    Path("odd.toml").write_text(f"""
    title = "<i>|*Odd*"
    text = {quoted}
    author = {quoted}
    rulings = [{quoted}]
    parameters.n = {{ default = 1, text = {quoted} }}
    units.mule = {{ domain = "land", cost = 1, text = {quoted} }}
    """)
    assert (
        axisgame("sheet", "--rules", "odd.toml", f"--name={words}", "--out", f"s.{suffix}")[0] == 0
    )
    text = Path(f"s.{suffix}").read_text("utf-8")
    if suffix == "md":
        text = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    page = Page(text)
    assert not page.tags & {"script", "a", "img", "i", "s", "code", "hr", "link"}
    assert sum(words in each for each in page.texts) == 6 + (suffix == "html")
    assert "<i>|*Odd*" in page.texts


def test_a_save_needs_none_of_its_files(axisgame):
    assert axisgame("sheet", str(SAMPLES / "own-map-and-rule.json"), "--out", "s.md")[0] == 0
    assert "1 house rule" in Path("s.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--rules", "low-lick", "--out", "s.md"], "Did you mean"),
        (["--out", "start.toml"], "ends in .html"),
        (["--out", "s.md/inside.md"], "s.md/inside.md: "),
        (["start.toml", "--rules", "bid", "--out", "s.md"], "its own rules"),
        ([str(SAMPLES / "bomb-race.json"), "--out", "s.md"], "side game"),
    ],
)
def test_bad_input_overwrites_nothing(axisgame, arguments, cause):
    Path("s.md").write_text("before")
    before = {path: path.read_text() for path in Path().iterdir()}
    status, _, complaint = axisgame("sheet", *arguments)
    assert (status, cause in complaint) == (2, True)
    assert {path: path.read_text() for path in Path().iterdir()} == before
