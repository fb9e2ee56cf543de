"""A map file's `[drawing]` table."""

import json
import re
from collections.abc import Iterable
from textwrap import fill

import numpy as np
import shapely

from axisgame.model.drawing import points
from drawing import tracing
from drawing.plan import NOTHING, SCENERY, Pixels, Plan


def with_drawing(text: str, plan: Plan, pixels: Pixels, seas: Pixels, wraps: bool) -> str:
    """The text of a map, with everything from its `[drawing]` on replaced."""
    dry = (pixels == SCENERY) | (pixels > SCENERY + len(plan.seas))
    pieces = tracing.squared(seas) | tracing.smoothed(np.where(dry, pixels, NOTHING))

    def placed(text: str) -> str:
        return json.dumps(_line(plan.warp(points(text)).round()))

    width, height = plan.size
    tables = [
        "[drawing]\n# Made by `make drawings` from a plan in drawing/plans. Edit that, not this.\n"
        f"width = {width}\nheight = {height}\nwraps = {json.dumps(wraps)}\n"
        f"scenery = {_outlines(pieces.get(SCENERY, []))}"
    ]
    for link in plan.links:
        joins = json.dumps(link.joins)
        tables.append(f"[[drawing.links]]\njoins = {joins}\npath = {placed(link.path)}")
    theatres = (f"{json.dumps(name)} = {placed(box)}" for name, box in plan.theatres.items())
    tables.append("\n".join(["[drawing.theatres]", *theatres]))
    for kind, regions in ("seas", plan.seas), ("lands", plan.lands):
        for name, region in regions.items():
            lines = [f"[drawing.{kind}.{json.dumps(name)}]"]
            if region.short:
                lines.append(f"short = {json.dumps(region.short)}")
            if region.label:
                lines.append(f"label = {placed(region.label)}")
            lines.append(f"outlines = {_outlines(pieces[plan.numbers[name]])}")
            tables.append("\n".join(lines))
    facts = re.split(r"^\[drawing\]$", text, flags=re.MULTILINE)[0]
    return "\n\n".join([facts.rstrip(), *tables]) + "\n"


def _line(line: Iterable[Iterable[float]]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in line)


def _outlines(pieces: list[shapely.Polygon]) -> str:
    lines = (_line(tracing.outline(piece)) for piece in pieces)
    filled = (fill(line, 96, initial_indent="  ", subsequent_indent="  ") for line in lines)
    return "[\n" + "".join(f'  """\n{line}""",\n' for line in filled) + "]"
