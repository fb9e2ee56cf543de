"""python -m drawing NAME: draw maps/NAME.toml from drawing/plans/NAME.toml."""

import argparse
import sys
import tomllib
from pathlib import Path

from axisgame.core.reading import read
from axisgame.core.refusal import BadFile
from axisgame.model.drawing import Drawing
from drawing import contacts, growth, preview, writing
from drawing.plan import Plan

PLANS = Path(__file__).parent / "plans"
MAPS = PLANS.parent.parent / "maps"


def draw(plan_file: Path, map_file: Path, png: Path | None, views: list[str]) -> list[str]:
    """Write the map's drawing, or else leave the map alone and say what is wrong."""
    plan = read(tomllib.loads(plan_file.read_text("utf-8")), Plan)
    text = map_file.read_text("utf-8")
    if faults := list(plan.faults()):
        return faults
    if "extends" in (facts := tomllib.loads(text)):
        return [f"{map_file.name} extends {facts['extends']}, and has that map's drawing."]
    regions = facts["regions"]
    if strangers := plan.numbers.keys() - regions.keys():
        return [f"Unknown: the map has no {name}." for name in sorted(strangers)]
    coasts = tomllib.loads((MAPS / f"{plan.coast.map}.toml").read_text("utf-8"))
    source = read(coasts["drawing"], Drawing)
    borders = contacts.Borders.of(plan, {name: each["adjacent"] for name, each in regions.items()})
    pixels, seas = growth.grow(plan, source, borders)

    for number, view in enumerate([None, *views]) if png else ():
        path = png.with_stem(f"{png.stem}-{number}") if view else png
        preview.picture(plan, pixels, borders, view).save(path)
    for blemish in contacts.blemishes(plan, pixels, borders, growth.SHORTEST):
        print(blemish)
    faults = list(contacts.faults(plan, pixels, borders))
    if unplanned := sorted(regions.keys() - plan.numbers.keys()):
        faults.append(f"Not in the plan: {', '.join(unplanned)}.")
    if not faults:
        map_file.write_text(writing.with_drawing(text, plan, pixels, seas, source.wraps), "utf-8")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m drawing", description=__doc__)
    parser.add_argument("name", help="the name of a plan and of its map")
    parser.add_argument("--png", type=Path, help="save a picture of the board here")
    parser.add_argument(
        "--view", action="append", default=[], help='also save a close-up, such as "120,0 224,49"'
    )
    asked = parser.parse_args()
    try:
        faults = draw(
            PLANS / f"{asked.name}.toml", MAPS / f"{asked.name}.toml", asked.png, asked.view
        )
    except (BadFile, OSError, ValueError) as error:
        faults = [str(error)]
    sys.exit("\n".join([*faults, "The map was not changed."]) if faults else 0)


if __name__ == "__main__":
    main()
