#!/usr/bin/env python3
"""Writes the icons in assets, each an arrow on its tile. Needs pillow from PyPI."""

from pathlib import Path

from PIL import Image, ImageDraw

ASSETS = Path(__file__).resolve().parent.parent / "assets"
SIZE, OVERSAMPLE = 256, 4
BLUE, WHITE, YELLOW = (37, 99, 214), (255, 255, 255), (253, 224, 71)


def disc(draw: ImageDraw.ImageDraw, x: float, y: float, radius: float, colour: tuple[int, int, int]) -> None:
    draw.ellipse([x - radius, y - radius, x + radius, y + radius], fill=colour)


def icon(size: int = SIZE, fills_corners: bool = False) -> Image.Image:
    side = size * OVERSAMPLE
    image = Image.new("RGBA", (side, side), (*BLUE, 255 if fills_corners else 0))
    draw = ImageDraw.Draw(image)
    disc(draw, side / 2, side / 2, 0.49 * side, BLUE)
    for tip, colour in [(0.50, WHITE), (0.26, YELLOW)]:
        corners = [(x * side, y * side) for x, y in [(0.28, tip + 0.2), (0.5, tip), (0.72, tip + 0.2)]]
        draw.line(corners, fill=colour, width=round(0.11 * side))
        for x, y in corners:
            disc(draw, x, y, 0.055 * side, colour)
    return image.reduce(OVERSAMPLE)


if __name__ == "__main__":
    icon().save(ASSETS / "icon.png", optimize=True)
    icon().save(ASSETS / "icon.ico", sizes=[(size, size) for size in (16, 24, 32, 48, 256)])
    # For the installed web page. A phone cuts its own shape out of the larger one.
    icon(192).save(ASSETS / "icon-192.png", optimize=True)
    icon(512, fills_corners=True).save(ASSETS / "icon-512.png", optimize=True)
