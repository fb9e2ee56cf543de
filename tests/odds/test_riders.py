"""Threats count the troops that ride along, and a minor power's own attack."""

import pytest

from axisgame.odds.threats import threat_to
from tests.support import game_from


def attackers(region, rest):
    state = game_from(f'map = "anniversary-1941"\nboard = "empty"\n{rest}').state
    threat = threat_to(state, region)
    return {(t.owner, t.kind): t.count for attack in threat.attacks for t in attack.units}


@pytest.mark.parametrize(
    ("advance", "carrier", "region"),
    [("mechanized-infantry", "armor", "Belorussia"), ("paratroopers", "bomber", "Baltic States")],
)
def test_each_carrier_brings_one_infantry(advance, carrier, region):
    origin = "Poland" if carrier == "armor" else "Germany"
    rest = f"""power = "USSR"\nrules = ["anniversary.research"]
        tech = {{ Germany = ["{advance}"] }}
        units = {{ {origin} = "3 infantry, 1 {carrier}" }}"""
    assert attackers(region, rest) == {("Germany", "infantry"): 1, ("Germany", carrier): 1}


def test_china_threatens_only_where_it_may_go():
    rest = 'power = "Japan"\nunits = { Fukien = "2 China infantry" }'
    assert attackers("Kiangsu", rest) == {("China", "infantry"): 2}
    state = game_from(f'map = "anniversary-1941"\nboard = "empty"\n{rest}').state
    assert threat_to(state, "French Indo-China/Thailand") is None
