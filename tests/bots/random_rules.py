"""Seeded rule files, drawn from the whole format."""

import json
import random

from axisgame.model.state import TURN
from axisgame.model.units import Stat

POWERS = ["USSR", "Germany", "UK", "Japan", "USA"]
LANDS = ["Karelia", "Ukraine", "Russia", "Germany", "Eastern Europe", "United Kingdom", "Spain"]
ZONES = ["North Sea", "Baltic Sea", "Barents Sea"]
KINDS = {
    "land": ["infantry", "armor", "aa-gun", "complex"],
    "air": ["fighter", "bomber"],
    "sea": ["transport", "submarine", "carrier", "battleship"],
}
ANY = "strikes-first hits-ships-only built-on-site stays-damaged fires-once fires-afloat hunts"
TRAITS = {
    "land": f"{ANY} blitzes installation parachutes razed irregular one-per-territory produces",
    "air": f"{ANY} raids lands-on-carriers raids-lightly",
    "sea": f"{ANY} withdraws submerges bombards-at-will splits-landings takes-new-aircraft "
    "own-aircraft-only",
}
NAMES = ["raider", "t-34", "hit-and-run", "six-pounder"]
PACKS = ["special", "experimental", "nuclear", "classic.low-luck"]


def _toml(value):
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_toml(k)} = {_toml(v)}' for k, v in value.items())} }}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)


class RandomRule:
    def __init__(self, seed):
        self.draw = random.Random(seed)
        self.own = {name: self.draw.choice(list(KINDS)) for name in self.some(NAMES, 3)}
        self.domains = {kind: d for d, kinds in KINDS.items() for kind in kinds} | self.own
        self.advances = ["radar", "rockets", "long-range", "heavy-bombers"]

    def some(self, items, most=2):
        return self.draw.sample(list(items), self.draw.randint(1, min(most, len(items))))

    def maybe(self, chance, **keys):
        return {key: value for key, value in keys.items() if self.draw.random() < chance}

    def several(self, make, most=2):
        return [make() for _ in range(self.draw.randint(1, most))]

    def number(self):
        return self.draw.choice([0, 1, 1, 2, 2, 3, 4, 7, "size"])

    def powers(self):
        return self.some([*POWERS, "Axis", "Allies"])

    def force(self, owner, domains):
        kinds = [k for k, d in self.domains.items() if d in domains and k != "complex"]
        kinds = [*(k for k in self.own if k in kinds), *self.some(kinds, 1)]
        return ", ".join(f"{self.draw.choice([1, 1, 2])} {owner} {k}" for k in dict.fromkeys(kinds))

    def unit(self, domain):
        roll, traits = self.draw.randint, self.some(TRAITS[domain].split(), 4)
        unit = {"domain": domain, "cost": roll(1, 8), "traits": traits}
        unit |= self.maybe(0.85, move=roll(1, 5), attack=roll(0, 6), defence=roll(0, 6))
        rare = ("attack_dice", "bombard", "flak", "rocket_range", "support")
        unit |= self.maybe(0.2, hits=roll(1, 3), **{key: roll(0, 3) for key in rare})
        unit |= self.maybe(0.1, advance=self.draw.choice(self.advances), letter="q", aliases=["q1"])
        room = {hold: roll(1, 3) for hold in self.some(["troops", "crates"])}
        carriers = self.some([kind for kind, d in self.domains.items() if d != "land"])
        extras = {
            "land": {"bulk": room, "carried_by": carriers},
            "air": {"holds": room, "lift": roll(1, 2)},
            "sea": {"holds": room, "deck": roll(1, 3)},
        }
        unit |= self.maybe(0.5, **extras[domain])
        if {"one-per-territory", "produces", "razed"} & set(traits):
            traits.append("installation")
        if {"irregular", "produces"} & set(traits):
            unit |= {"move": 0, "bulk": {}}
        return unit

    def change(self):
        choice = self.draw.choice
        hows = self.some(["set", "add", "least", "most"])
        stats = [*Stat, Stat.HITS, Stat.MOVE]
        change = {how: {choice(stats): choice([self.number(), self.number(), -1])} for how in hows}
        change |= self.maybe(0.7, units=self.some(self.domains, 4))
        change |= self.maybe(0.2, powers=self.powers(), domain=choice(list(KINDS)))
        when = {"advance": choice(self.advances), "phase": choice(TURN), "first_rounds": 1}
        if self.draw.random() < 0.1:
            return {"set": {"cost": self.number()}, "first_bought": self.number()}
        return change | self.maybe(0.25, **when)

    def refit(self):
        kind = self.draw.choice(list(self.domains))
        traits = TRAITS[self.domains[kind]].split()
        bulk = {"troops": self.draw.randint(1, 2)} if self.domains[kind] == "land" else {}
        more = self.maybe(0.4, drop_traits=self.some(traits, 5), bulk=bulk)
        return {"units": [kind], "add_traits": self.some(traits)} | more

    def chart(self):
        roll, dice = self.draw.randint, self.draw.choice([[], [], [1], [2], [1, 2]])
        size = 6 * max(dice) - min(dice) + 1 if dice else roll(1, 7)
        prizes = self.draw.choices([*self.advances, "absent?"], k=size)
        chart = {"title": "Chart", "cost": roll(1, 3), "success": roll(1, 6), "advances": prizes}
        return chart | {"dice": dice} | self.maybe(0.3, in_order=True)

    def event(self):
        card = {"title": "Card", "text": "A card.", "side": self.draw.choice(["Axis", "Allies"])}
        units = ", ".join(f"2 {kind}" for kind in self.some(self.domains))
        losses = dict.fromkeys(self.powers(), 40)
        return card | self.maybe(
            0.5, cash=5, enemy_cash=losses, units=units, research=2, changes=[self.change()]
        )

    def setup(self):
        choice, ashore = self.draw.choice, ("land", "air")
        added = {
            "Karelia": self.force("USSR", ashore),
            "Ukraine": self.force("Germany", ashore),
            "Baltic Sea": self.force("Germany", ["sea"]),
            "North Sea": self.force("UK", ["sea"]),
        }
        return self.maybe(0.8, add_units=added) | self.maybe(
            0.25,
            owners={choice(LANDS): choice(POWERS)},
            units={choice(LANDS): self.force(choice(POWERS), ashore)},
            cash={choice(POWERS): self.number()},
            add_cash=dict.fromkeys(self.powers(), choice([-50, 30])),
            tech={power: self.some(self.advances) for power in self.powers()},
        )

    def text(self):
        choice = self.draw.choice
        file = {
            "title": "Drawn by lot",
            "text": "Anything that the format allows.",
            "parameters": {"size": {"default": choice([0, 2, 30]), "text": "A number."}},
            "advances": {"radar": {"title": "Radar", "text": "It sees."}},
            "units": {name: self.unit(domain) for name, domain in self.own.items()},
        }
        file |= self.maybe(0.8, changes=self.several(self.change, 4), setup=self.setup())
        whose = self.maybe(0.5, powers=self.powers())
        income = {"holding": self.some(LANDS), "amount": choice([-40, 3, "size"])}
        barred = {"regions": self.some([*LANDS, *ZONES, "africa"], 3)}
        file |= self.maybe(
            0.3,
            refits=self.several(self.refit),
            charts={choice(["weapons", "other"]): self.chart()},
            neutral_fee=choice([0, 1, 50]),
            income=[income | whose | self.maybe(0.5, each=True)],
            barred=[barred | whose | self.maybe(0.5, units=self.some(self.domains))],
            not_for_sale=[{"units": self.some(self.domains)} | whose],
            needs=[choice(PACKS)],
        )
        if self.draw.random() < 0.2:
            file["needs"] = ["special.event-cards"]
            file["events"] = {f"card-{n}": self.event() for n in range(8)}
        return "".join(f"{key} = {_toml(value)}\n" for key, value in file.items())
