"""A picture of a drawing, with the plan's grid and seeds, and wrong contacts in red."""

from colorsys import hsv_to_rgb

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from axisgame.model.drawing import points
from drawing.contacts import Borders, contacts
from drawing.plan import SCENERY, Pixels, Plan

WIDTH = 1600


def picture(plan: Plan, pixels: Pixels, borders: Borders, view: str | None) -> Image.Image:
    whole = plan.warp([(0, 0), plan.warp([plan.size], back=True)[0]])
    (left, top), (right, bottom) = (2 * (plan.warp(points(view)) if view else whole)).astype(int)
    zoom = max(2, WIDTH // max(right - left, 2 * (bottom - top)))
    colours = [(0.1, 0.1, 0.15), (0.6, 0.6, 0.6)]
    colours += [hsv_to_rgb(0.5 + n * 0.618 % 1 / 6, 0.6, 0.6) for n in range(len(plan.seas))]
    colours += [hsv_to_rgb((n * 0.618 % 1 / 2 - 0.1) % 1, 0.4, 0.95) for n in range(pixels.max())]
    big = pixels[top:bottom].take(range(left, right), axis=1, mode="wrap")
    big = big.repeat(2 * zoom, axis=0).repeat(zoom, axis=1)
    rgb = (255 * np.array(colours)).astype(np.uint8)[big]
    rgb[(big != np.roll(big, 1, axis=0)) | (big != np.roll(big, 1, axis=1))] = 0
    image = Image.fromarray(rgb)
    pen = ImageDraw.Draw(image, "RGBA")

    def at(y: float, x: float) -> tuple[float, float]:
        return (x - left) % pixels.shape[1] * zoom, (y - top) * 2 * zoom

    def planned(x: float, y: float) -> tuple[float, float]:
        return at(*2 * plan.warp([(x, y)])[0][::-1])

    for column in range(0, int(points(plan.columns)[-1][0]), 5 if view else 10):
        x, _ = planned(column, 0)
        pen.line([(x, 0), (x, image.height)], fill=(255, 255, 255, 70))
        pen.text((x + 2, 0), str(column), "yellow", font_size=12, stroke_width=1, stroke_fill=0)
    for row in range(0, int(points(plan.rows)[-1][0]), 2 if view else 5):
        _, y = planned(0, row)
        pen.line([(0, y), (image.width, y)], fill=(255, 255, 255, 70))
        pen.text((0, y), str(row), "yellow", font_size=12, stroke_width=1, stroke_fill=0)
    for land in plan.lands.values():
        for stroke in land.seeds:
            # Only the first point wraps, or a stroke at the view's edge would be drawn across it.
            cells = plan.warp(points(stroke))
            steps = (cells - cells[0]) * (2 * zoom, 4 * zoom)
            line = list(map(tuple, steps + planned(*points(stroke)[0])))
            pen.line(line, fill=(0, 90, 0, 110), width=2)
            pen.circle(line[0], 2, fill=(0, 90, 0))
    for pair, spots in contacts(pixels).items():
        for y, x in spots if pair not in borders.wanted else ():
            pen.circle(at(y + 0.5, x + 0.5), 3, fill="red")
    for name, region in (plan.seas | plan.lands).items():
        if (own := pixels == plan.numbers[name]).any():
            spot = planned(*points(region.label)[0]) if region.label else at(*_middle(own))
            ink = "black" if plan.numbers[name] > SCENERY + len(plan.seas) else "white"
            pen.text(spot, region.short or name, ink, anchor="mm", font_size=14 if view else 11)
    return image


def _middle(own: np.ndarray) -> tuple[int, int]:
    (box,) = ndimage.find_objects(own.astype(np.uint8))
    room = ndimage.distance_transform_edt(np.pad(own[box], 1), sampling=(2, 1))
    y, x = np.unravel_index(room.argmax(), room.shape)
    return box[0].start + y - 1, box[1].start + x - 1
