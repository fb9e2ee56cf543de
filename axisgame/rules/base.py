"""The rules of the base game, read from their data."""

from functools import cache
from importlib.resources import files

from axisgame.core.reading import parse_toml, read
from axisgame.model.ruleset import Advance, Change, Chart, RuleSet
from axisgame.model.units import Stat, UnitKind


@cache
def base_rules() -> RuleSet:
    data = parse_toml(files(__package__).joinpath("base.toml").read_text(encoding="utf-8"))
    advances = {n: read({"name": n, **t}, Advance) for n, t in data["advances"].items()}
    changes = [
        Change(
            Stat(stat),
            advances[table["advance"]].title,
            tuple(table.get("units", ())),
            table["advance"],
            **{how: number},
        )
        for table in data["changes"]
        for how in ("set", "add", "least")
        for stat, number in table.get(how, {}).items()
    ]
    return RuleSet(
        {n: read({"name": n, **t}, UnitKind) for n, t in data["units"].items()},
        advances,
        {n: read({"name": n, **t}, Chart) for n, t in data["charts"].items()},
        tuple(changes),
        data["neutral_fee"],
    )
