import pytest

from axisgame.core.refusal import BadFile
from axisgame.rules.catalogue import Catalogue
from axisgame.rules.selection import Selection, resolve
from axisgame.rules.selection_file import save_selection, saved_selections

SLOT = '''
from axisgame.engine.terms import SALVOS
from axisgame.plugin import Rule

rule = Rule.from_toml("""id = "club.volleys"\\ntitle = "V"\\ntext = "V."\\n%s""")
rule.on(SALVOS)(lambda state, throws: [throws])
'''


def chosen(*rules, settings=()):
    found = resolve(Selection().changed(rules, settings), Catalogue())
    return {rule.id: rule.settings for rule in found}


def test_a_pack_switches_on_all_its_rules():
    assert len(chosen("nuclear")) == 6


def test_a_rule_brings_what_it_needs():
    assert list(chosen("atomic-bomb")) == [
        "nuclear.atomic-bomb",
        "nuclear.labs",
        "nuclear.research",
    ]


def test_dropping_a_rule_drops_what_needs_it():
    assert list(chosen("nuclear", "-nuclear.labs")) == [
        "nuclear.factory-damage",
        "nuclear.research",
    ]
    assert list(chosen("nuclear", "Low Luck", "-nuclear")) == ["classic.low-luck"]


def test_a_need_can_be_a_pack_or_go_round_in_a_circle(own):
    own('needs = ["nuclear", "other"]')
    own('needs = ["house.mine"]', "other")
    assert chosen("mine").keys() == {"house.mine", "house.other", *chosen("nuclear")}


@pytest.mark.parametrize("named", ["nuclear.research", "research", "nuclear"])
def test_a_conflict_names_both_rules_and_the_way_out(own, named):
    own(f'conflicts = ["{named}"]')
    with pytest.raises(BadFile, match=r"house.mine and nuclear.research conflict.*-house.mine"):
        chosen("nuclear.research", "mine")
    assert list(chosen("nuclear.research", "mine", "-mine")) == ["nuclear.research"]


def test_two_rules_cannot_add_one_unit(own):
    own('[units.lab]\ndomain = "land"\ncost = 1')
    with pytest.raises(BadFile, match="both add lab"):
        chosen("nuclear", "mine")


def test_two_rules_in_one_slot_conflict(install):
    install("volleys", SLOT % "")
    with pytest.raises(BadFile, match="both decide how a side fires"):
        chosen("club", "low-luck")


def test_unless_one_overrides_the_other(install):
    install("volleys", SLOT % 'overrides = ["classic.low-luck"]')
    assert list(chosen("club", "low-luck")) == ["classic.low-luck", "club.volleys"]


def test_parameters_have_defaults_and_can_be_set():
    found = chosen("bid", "nuclear", settings=["classic.bid.UK = 5", "atomic-rockets.uses-bomb=on"])
    assert (found["classic.bid"]["uk"], found["classic.bid"]["germany"]) == (5, 12)
    assert found["nuclear.atomic-rockets"] == {"uses-bomb": True}


@pytest.mark.parametrize(
    ("rules", "setting", "message"),
    [
        ("classic", "", "chosen one by one"),
        ("nuclear.lbs", "", "Did you mean nuclear.labs?"),
        ("nucular", "", "Did you mean nuclear?"),
        ("bid", "bid.germny=3", "Did you mean germany?"),
        ("bid", "bid.germany=201", "from 0 to 200"),
        ("bid", "bid.germany=on", "whole number"),
        ("bid", "bid.germany", "RULE.PARAMETER=VALUE"),
        ("bid", "germany=3", "RULE.PARAMETER"),
        ("nuclear", "atomic-rockets.uses-bomb=2", "true or false"),
        ("nuclear", "bid.germany=3", "not among the rules"),
    ],
)
def test_a_bad_choice_is_explained(rules, setting, message):
    with pytest.raises(BadFile) as caught:
        chosen(rules, settings=filter(None, [setting]))
    assert message in str(caught.value)


def test_a_choice_is_kept_by_name_with_its_settings():
    friday = Selection(("bid", "low-luck"), {"classic.bid.uk": 9})
    save_selection('Zoë\'s "Friday" rules', resolve(friday, Catalogue()))
    assert [each.choice.name for each in saved_selections()] == ['Zoë\'s "Friday" rules']
    assert chosen("zoes friday rules") == chosen("bid", "low-luck", settings=["bid.uk=9"])
    assert chosen("zoes friday rules", settings=["bid.uk=1"])["classic.bid"]["uk"] == 1
    assert list(chosen("zoes friday rules", "-bid")) == ["classic.low-luck"]
    assert Catalogue().faults == []
