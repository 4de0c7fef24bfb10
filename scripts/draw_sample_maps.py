"""Draws the sample campaign's two maps. They have numbers and no words, so they serve both languages."""

import math
from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

Point = tuple[float, float]
FOLDER = Path(__file__).parents[1] / "campaign/home/sample"
# Drawn at twice its size, since Pillow's lines have hard edges.
SIZE = (2400, 1600)
INK, RED, PAPER, FLOOR = "#3a2c1e", "#9c2f22", "#e6d3a8", "#f7eed6"
WATER, DEEP, MOSS = "#a9c9c6", "#4c5f66", "#6f8a45"
CAVES = [(480, 1090, 170), (700, 560, 215), (1180, 960, 205), (1560, 440, 200), (2060, 1220, 190)]
TUNNELS: list[list[Point]] = [
    [(150, 1330), (300, 1250), (480, 1090), (390, 850), (430, 640), (700, 560)],
    [(700, 560), (1010, 540), (1090, 720), (1180, 960)],
    [(1180, 960), (1450, 900), (1470, 680), (1560, 440), (1800, 400), (1950, 440)],
    [(1450, 900), (1580, 1150), (1780, 1130), (2060, 1220)],
    [(2060, 1220), (2150, 950), (2070, 700)],
]
NUMBERS = [(470, 1060), (560, 500), (1130, 840), (1560, 440), (2070, 600), (1950, 1150)]
hand = Random(7)


def around(x: float, y: float, radius: float, angle: float) -> Point:
    return x + radius * math.cos(angle), y + radius * math.sin(angle)


def blob(x: float, y: float, radius: float, corners: int = 16) -> list[Point]:
    return [around(x, y, radius * hand.uniform(0.8, 1.15), math.tau * it / corners) for it in range(corners)]


def along(path: list[Point], step: float, shake: float = 0) -> list[Point]:
    points = []
    for (x, y), (to_x, to_y) in pairwise(path):
        steps = max(1, round(math.dist((x, y), (to_x, to_y)) / step))
        for part in (it / steps for it in range(steps)):
            points.append(around(x + (to_x - x) * part, y + (to_y - y) * part, shake, hand.uniform(0, 7)))
    return [*points, path[-1]]


def stroke(pen: ImageDraw.ImageDraw, path: list[Point], width: int = 4, colour: str = INK) -> None:
    pen.line(along(path, 22, 1.6), colour, width, "curve")


def stone(pen: ImageDraw.ImageDraw, x: float, y: float, radius: float, fill: str, corners: int = 7) -> None:
    outline = blob(x, y, radius, corners)
    pen.polygon(outline, fill)
    stroke(pen, [*outline, outline[0]])


def grown(mask: Image.Image, by: int) -> Image.Image:
    return mask.filter(ImageFilter.GaussianBlur(by)).point(lambda it: 255 * (it > 30))


def floor_plan() -> Image.Image:
    mask = Image.new("L", SIZE)
    pen = ImageDraw.Draw(mask)
    for cave in CAVES:
        pen.polygon(blob(*cave, 22), 255)
    for point in (it for tunnel in TUNNELS for it in along(tunnel, 30, 9)):
        pen.polygon(blob(*point, 48, 7), 255)
    pen.rectangle((1910, 230, 2230, 700), 255)
    return mask.filter(ImageFilter.GaussianBlur(6)).point(lambda it: 255 * (it > 127))


def hatch(sheet: Image.Image, floor: Image.Image) -> None:
    pen, rock = ImageDraw.Draw(sheet), grown(floor, 42)
    spots = [(x, y) for x in range(190, SIZE[0], 36) for y in range(0, SIZE[1], 36) if rock.getpixel((x, y))]
    hand.shuffle(spots)
    for spot in spots:
        centre, angle = around(*spot, 8, hand.uniform(0, 7)), hand.uniform(0, math.pi)
        pen.polygon(blob(*centre, 24, 8), "#d9c391")
        for offset in (-12, 0, 12):
            middle = around(*centre, offset, angle + math.pi / 2)
            pen.line([around(*middle, side * hand.uniform(17, 25), angle) for side in (-1, 1)], INK, 3)


def furnished() -> Image.Image:
    rooms = Image.new("RGB", SIZE, FLOOR)
    pen = ImageDraw.Draw(rooms)
    for at in range(10, SIZE[0], 60):
        stroke(pen, [(at, 0), (at, SIZE[1])], 2, "#dfd0aa")
        stroke(pen, [(0, at), (SIZE[0], at)], 2, "#dfd0aa")
    for _ in range(700):
        stone(pen, hand.uniform(0, 1880), hand.uniform(0, SIZE[1]), hand.uniform(3, 9), PAPER, 5)

    chasm = along([(660, 280), (630, 560), (660, 850), (800, 850), (810, 560), (780, 280)], 40, 12)
    pen.polygon(chasm, DEEP, INK, 6)
    for plank in (it for it in range(12) if it not in (5, 6, 8)):
        x = 610 + plank * 19
        pen.polygon([(x, 528), (x + 15, 526), (x + 17, 596), (x + 1, 594)], "#c99f62", INK, 3)
    for y in (530, 592):
        stroke(pen, [(596, y - 6), (720, y + 4), (850, y - 6)], 5)

    stone(pen, 1190, 1020, 118, WATER, 18)
    for x, y in ((1130, 990), (1200, 965), (1170, 1040), (1215, 1075), (1230, 1015)):
        pen.line([(x + it, y + 4 * math.sin(it / 4)) for it in range(46)], DEEP, 3)
    for _ in range(170):
        root = around(1560, 440, hand.uniform(70, 230), hand.uniform(0, 7))
        for lean in (-9, 0, 9):
            pen.line([root, (root[0] + lean, root[1] - hand.uniform(9, 18))], MOSS, 4)

    for x, y in ((x, y) for x in (1965, 2175) for y in (300, 370, 530, 630)):
        stone(pen, x, y, 19, PAPER, 10)
    for radius, fill in ((66, PAPER), (42, "#d98a3d"), (18, RED)):
        stone(pen, 2070, 340, radius, fill, 12)

    for _ in range(90):
        stone(pen, *around(2080, 1250, hand.uniform(60, 170), hand.uniform(0, 7)), 8, "#e0b040", 6)
    for joint in range(60):
        stone(pen, *around(2090, 1250, 105 - joint, joint / 7), 5 + joint * 0.4, "#b5583c")
    return rooms


def outdoors(pen: ImageDraw.ImageDraw) -> None:
    for x, y in ((110, 1120), (75, 1215), (330, 1480), (440, 1440), (540, 1500), (120, 990), (660, 1450)):
        stone(pen, x, y, hand.uniform(38, 52), "#a9b878", 14)
        stone(pen, x, y, 6, INK)
    for step in along([(70, 1520), (90, 1410), (170, 1320), (300, 1250)], 26):
        pen.polygon(blob(*step, 6), RED)
    for point in range(8):
        angle, reach = point * math.tau / 8, 55 if point % 2 else 115
        for side, fill in ((-1, INK), (1, FLOOR)):
            edge = around(200, 250, 26, angle + side * math.tau / 8)
            pen.polygon([(200, 250), around(200, 250, reach, angle), edge], fill, INK, 3)
    stroke(pen, [(184, 120), (184, 72), (216, 120), (216, 72)], 6)


def whole_map() -> Image.Image:
    sheet, floor = Image.new("RGB", SIZE, PAPER), floor_plan()
    hatch(sheet, floor)
    walls = grown(floor, 8)
    for mask in (walls, floor):
        ImageDraw.Draw(mask).rectangle((0, 0, 175, SIZE[1]), 0)
    sheet.paste(INK, mask=walls)
    sheet.paste(furnished(), mask=floor)
    pen = ImageDraw.Draw(sheet)
    outdoors(pen)
    for number, point in enumerate(NUMBERS, 1):
        pen.circle(point, 42, FLOOR, RED, 5)
        pen.text(point, str(number), RED, ImageFont.load_default(58), "mm", stroke_width=1)
    stains = Image.frombytes("L", (18, 12), bytes(hand.randint(228, 255) for _ in range(18 * 12)))
    return ImageChops.multiply(sheet, stains.resize(SIZE, Image.Resampling.BICUBIC).convert("RGB"))


def torn(sheet: Image.Image) -> Image.Image:
    half = sheet.crop((0, 0, 1500, SIZE[1]))
    tear = along([(1250, 0), (1290, 420), (1340, 700), (1430, 950), (1370, 1300), (1410, 1600)], 24, 9)
    pen = ImageDraw.Draw(half)
    pen.polygon([*tear, (1500, 1600), (1500, 0)], "#4a3826")
    pen.line(tear, FLOOR, 9, "curve")
    return half


if __name__ == "__main__":
    whole = whole_map()
    for name, picture in (("whole_map", whole), ("torn_map", torn(whole))):
        picture.reduce(2).save(FOLDER / f"{name}.jpg", quality=80, optimize=True)
