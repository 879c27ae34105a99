#!/usr/bin/env python3
"""Writes calibration/ and the fonts in assets/.

Needs Debian's fonts-cmu and fonts-inter, and fonttools and pillow from PyPI.
"""

import math
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
FONTS = Path("/usr/share/fonts/truetype/cmu")
INTER = Path("/usr/share/fonts/opentype/inter")
ASCII = range(32, 127)
# The system's fonts supply any other letters of a title or a path.
WINDOW_TEXT = [*ASCII, *range(0xA0, 0x180), *map(ord, "–—‘’“”…≈≥")]
CELLS, OVERSAMPLE = 32, 16
SIZE = CELLS * OVERSAMPLE
SHADES = ".123456789"
# In pitches, as measured on the game.
CHEVRON_WIDTH, CHEVRON_STROKE, CHEVRON_REACH = 0.5, 0.069, 0.35
DIGIT_HEIGHT, DIGIT_REACH = 0.22, 0.2


def art(image: Image.Image) -> str:
    small = image.reduce(OVERSAMPLE)
    rows = ("".join(SHADES[round(small.getpixel((x, y)) * 9 / 255)] for x in range(CELLS)) for y in range(CELLS))
    return '"""\n' + "\n".join(rows) + '\n"""'


def chevron(opening_degrees: float) -> str:
    pitch, image = SIZE / (2 * CHEVRON_REACH), Image.new("L", (SIZE, SIZE))
    half_width = (CHEVRON_WIDTH - CHEVRON_STROKE) / 2 * pitch
    half_height = half_width / math.tan(math.radians(opening_degrees / 2)) / 2
    corners = [(SIZE / 2 + side * half_width, SIZE / 2 + (half_height if side else -half_height)) for side in (-1, 0, 1)]
    draw = ImageDraw.Draw(image)
    draw.line(corners, 255, round(CHEVRON_STROKE * pitch))
    for corner in corners:
        draw.circle(corner, CHEVRON_STROKE * pitch / 2, 255)
    return art(image)


def digits(font_file: str) -> list[str]:
    height = DIGIT_HEIGHT * SIZE / (2 * DIGIT_REACH)
    _, top, _, bottom = ImageFont.truetype(FONTS / font_file, 1000).getbbox("1")
    font = ImageFont.truetype(FONTS / font_file, 1000 * height / (bottom - top))
    images = [Image.new("L", (SIZE, SIZE)) for _ in range(6)]
    for digit, image in enumerate(images, 1):
        ImageDraw.Draw(image).text((SIZE / 2, (SIZE + height) / 2), str(digit), 255, font, "ms")
    return [art(image) for image in images]


def look(name: str, boards: str, reach: float, strength: float, glyphs: list[str]) -> str:
    turns = "true" if len(glyphs) == 1 else "false"
    return (
        f'\n[[look]]\nname = "{name}"\nboards = "{boards}"\nreach = {reach}\nstrength = {strength}\nturns = {turns}\n'
        f"glyphs = [{', '.join(glyphs)}]\n"
    )


def write_profile(file: str, about: str, looks: list[str]) -> None:
    header = f"# {about}\n# Written by scripts/make-assets.py; docs/profiles.md describes the format.\nversion = 1\n"
    (ROOT / "calibration" / file).write_text(header + "".join(looks))


def write_font(source: Path, file: str, name: str, letters: Iterable[int] = ASCII, features: Iterable[str] = ()) -> None:
    """Keeps only those letters. The Open Font License wants a changed font to take a new name."""
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(hinting=False, layout_features=list(features), name_IDs=[0, 1, 2, 4, 6, 13, 14])
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=letters)
    cutter.subset(font)
    for record in font["name"].names:
        if record.nameID in (1, 4, 6):
            record.string = name
    font.save(ROOT / "assets" / file)


write_profile("arrows.toml", "The game's chevrons, from their measurements.", [
    look("arrows", "hexagons", CHEVRON_REACH, 0.7, [chevron(120)]),
    look("arrows", "squares", CHEVRON_REACH, 0.7, [chevron(90)]),
])
write_profile("numbers.toml", "The digits 1 to 6, drawn with Computer Modern Unicode (assets/OFL.txt).", [
    look("numbers", "all", DIGIT_REACH, 1.0, digits("cmunrm.ttf")),
    look("sans-serif numbers", "all", DIGIT_REACH, 1.0, digits("cmunss.ttf")),
])
write_font(FONTS / "cmunrm.ttf", "serif.ttf", "ArrowbotSerif")
write_font(FONTS / "cmunsx.ttf", "bold.ttf", "ArrowbotBold")
write_font(INTER / "Inter-Regular.otf", "window.otf", "ArrowbotWindow", WINDOW_TEXT, ["kern"])
write_font(INTER / "Inter-SemiBold.otf", "window-bold.otf", "ArrowbotWindowBold", WINDOW_TEXT, ["kern"])
