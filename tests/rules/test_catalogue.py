"""What holds for every built-in rule."""

import ast
import json
import re
from pathlib import Path

import pytest

import axisgame as package
from axisgame.notation.scenario import Scenario
from axisgame.rules.catalogue import Catalogue, built_in_ids
from axisgame.storage import opening
from tests.support import game_from, refusal_of

SOURCE = Path(package.__file__).parent


@pytest.mark.parametrize("rule", built_in_ids())
def test_a_demo_ends_differently_with_its_rule(axisgame, rule):
    status, out, err = axisgame("demo", rule, "--json")
    assert (status, err) == (0, "")
    both = json.loads(out)
    for outcome in both.values():
        del outcome["refused"], outcome["waiting"]
    assert both["with"] != both["without"]
    assert axisgame("demo", rule, "--json")[1] == out


@pytest.mark.parametrize("rule", built_in_ids())
def test_a_rule_has_a_card_and_a_captioned_demo(rule):
    found = Catalogue()[rule]
    assert found.id == rule
    assert all((found.card.title, found.card.text, found.card.author, found.file.demo.intro))
    assert found.file.demo.steps
    assert all(step.caption for step in found.file.demo.steps)


def test_the_reference_is_up_to_date(axisgame, own):
    own("")
    page = (SOURCE.parent / "docs" / "rules.md").read_text(encoding="utf-8")
    assert axisgame("rules", "--markdown")[1] == page, "run `make docs`"


def modules(folder):
    paths = sorted((SOURCE / folder).rglob("*.py"))
    assert paths
    return {str(path.relative_to(SOURCE)): path.read_text(encoding="utf-8") for path in paths}


@pytest.mark.parametrize("folder", ["engine", "tui"])
def test_no_rule_is_named_in(folder):
    rules = [Catalogue()[rule] for rule in built_in_ids()]
    names = [name for rule in rules for name in (rule.id, *rule.file.units, *rule.file.advances)]
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    found = {path: pattern.findall(text) for path, text in modules(folder).items()}
    assert {path: hits for path, hits in found.items() if hits} == {}


def words_of(source):
    for node in ast.walk(ast.parse(source)):
        for field in ("value", "id", "attr", "arg", "name"):
            if isinstance(word := getattr(node, field, None), str):
                yield word


def test_the_engine_names_no_unit_power_or_region():
    def key(name):
        return re.sub(r"[ _-]", "", name.casefold())

    state = opening.start(Scenario()).state
    names = set(map(key, (*state.rules.kinds, *state.board.powers, *state.board.regions)))
    # It is also the plain word for whatever has cargo aboard.
    names.remove("carrier")
    found = {
        (path, word)
        for path, text in modules("engine").items()
        for word in words_of(text)
        if key(word) in names
    }
    assert found == set()


@pytest.mark.parametrize(
    ("rule", "answer"),
    [
        ("experimental.partisans", "join"),
        ("experimental.submerge", "submerge"),
        ("experimental.air-cover", "intercept"),
        ("experimental.interdiction", "pay"),
        ("special.fighter-bomber", "join"),
        ("special.submarine-warfare", "submerge"),
        ("special.d-day", "captor UK"),
        ("special.technology", "add 2"),
    ],
)
def test_an_answer_out_of_time_is_refused_in_its_rules_name(rule, answer):
    refusal = refusal_of(game_from(f'rules = ["{rule}"]'), answer)
    assert f"({rule}): There is no chance to" in refusal
