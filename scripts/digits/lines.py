"""Draws captions of made-up words, with a number or without, as a capture would show them."""

import io
import random
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from fonts import characters_of, fallback_faces, font_at

# The symbols of a label, besides a number's own characters. src/vision/number.rs has the same.
WORDS, HIDDEN = "_", "?"
POINTER = ((0, 0), (0, 0.85), (0.2, 0.65), (0.35, 1), (0.47, 0.95), (0.33, 0.6), (0.6, 0.6))


def span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


@dataclass(frozen=True)
class Script:
    weight: int
    letters: str
    has_spaces: bool = True
    marks: str = "!!..:,"


LATIN = span(0x61, 0x7A)
SCRIPTS = (
    Script(30, LATIN + "aeilorstg" * 2),
    Script(12, LATIN * 4 + "áäãåçčéèêęğíıłñóöőøśşšúüűýźżžßơưđộạ"),
    # The extra letters are those most like digits.
    Script(16, span(0x430, 0x44F) + "іїєзбочзб"),
    Script(3, span(0x3B1, 0x3C9)),
    Script(12, span(0x4E00, 0x9FA5), False, "！。：:"),
    Script(8, span(0x3041, 0x3093) + span(0x30A1, 0x30F3) + "ーー", False, "！。…:"),
    Script(9, span(0xAC00, 0xD7A3)),
    # These three have digits of their own, which must not pass for ours.
    Script(5, span(0x627, 0x63A) + span(0x641, 0x64A) + span(0x660, 0x669) + span(0x6F0, 0x6F9)),
    Script(2, span(0xE01, 0xE2E) + span(0xE50, 0xE59), False),
    Script(2, span(0x905, 0x939) + span(0x966, 0x96F)),
    Script(1, span(0x5D0, 0x5EA)),
)


@dataclass(frozen=True)
class Line:
    image: Image.Image
    # Each symbol of the number, and of a pointer, with the column of its middle.
    symbols: list[tuple[float, str]]
    digit_height: float

    def label(self) -> str:
        """Such as `_859_`, `_` for no number, or `_8?9_` for one with a pointer on it."""
        label, last = WORDS, None
        for column, symbol in self.symbols:
            label += WORDS * (last is not None and column - last > 1.6 * self.digit_height) + symbol
            last = column
        return label + WORDS * bool(self.symbols)


def words(luck: random.Random, script: Script, count: int) -> str:
    def word() -> str:
        text = "".join(luck.choices(script.letters, k=luck.choice((1, 2, 3, 4, 5, 6))))
        text = luck.choices((text, text.title(), text.upper()), (10, 8, 1))[0]
        return text + luck.choice(script.marks) * (luck.random() < 0.35)

    return (" " * script.has_spaces).join(word() for _ in range(count))


def number(luck: random.Random) -> str:
    if luck.random() < 0.08:
        return f"{luck.uniform(1, 9.9):.{luck.randint(1, 3)}f}e{luck.randint(6, 15)}"
    digits = luck.choices("0123456789", k=luck.choice((1, 1, 2, 2, 3, 3, 4, 4, 5, 6)))
    # Runs of one digit are the easiest to miscount.
    return "".join(digits[index - 1] if luck.random() < 0.12 else digit for index, digit in enumerate(digits))


def pieces(luck: random.Random, face: str, most_words: int) -> list[tuple[str, str, bool]]:
    """The runs of a caption: text, face, and whether it is the number."""
    script = luck.choices(SCRIPTS, [script.weight for script in SCRIPTS])[0]
    before, after = (words(luck, script, luck.randint(1, most_words)) for _ in range(2))
    before = luck.choices(("", "I ", "¡"), (30, 3, 1))[0] * (script.letters[0] == "a") + before
    needed = set(before + after)
    able = [other for other in fallback_faces() if needed <= characters_of(other)]
    own = face if needed <= characters_of(face) or not able else luck.choice(able)
    space = lambda: " " * (script.has_spaces and script.letters[0] < "\uac00" or luck.random() < 0.3)
    if luck.random() < 0.15:
        return [(f"{before} {after}", own, False)]
    ends = luck.choices(((before + space(), space() + after), ("", space() + after), (before + space(), ".")), (12, 1, 1))[0]
    return [(ends[0], own, False), (number(luck), face, True), (ends[1], own, False)]


def draw(luck: random.Random, face: str, digit_height: float, most_words: int) -> Line:
    """White on black. Half are drawn large and shrunk, as a mirror does, and half at their size, as an emulator does."""
    is_shrunk = digit_height < 8 or luck.random() < 0.55
    size = luck.choice((30, 36, 43)) if is_shrunk else round(digit_height / 0.71)
    runs = [(text, font_at(name, size), is_number) for text, name, is_number in pieces(luck, face, most_words)]
    tracking = luck.choice((0, 0, 0, luck.uniform(-0.05, 0.05))) * size
    image = Image.new("L", (round(sum(font.getlength(text) for text, font, _ in runs)) + 4 * size, round(2.6 * size)))
    pen, x, baseline, symbols = ImageDraw.Draw(image), 2.0 * size, round(1.65 * size), []
    for text, font, is_number in runs:
        for piece in text if is_number else [text]:
            pen.text((x, baseline), piece, 255, font, "ls")
            advance = font.getlength(piece) + tracking * is_number
            symbols += [(x + advance / 2, piece)] * is_number
            x += advance
    _, top, _, bottom = font_at(face, size).getbbox("1")
    scale = digit_height / (bottom - top) if is_shrunk else 1
    stretch = scale * (luck.uniform(0.88, 1.12) if is_shrunk else 1)
    resampling = luck.choice((Image.BILINEAR, Image.LANCZOS, Image.BICUBIC, Image.BOX))
    image = image.resize((round(image.width * stretch), round(image.height * scale)), resampling)
    return Line(image, [(column * stretch, symbol) for column, symbol in symbols], (bottom - top) * scale)


def with_pointer(luck: random.Random, line: Line) -> Line:
    length, height = luck.uniform(1.3, 4) * line.digit_height, line.digit_height
    near = luck.choice(line.symbols)[0] if line.symbols and luck.random() < 0.6 else luck.uniform(0, line.image.width)
    left, top = near - luck.uniform(-0.5, 1.5) * height, line.image.height / 2 - luck.uniform(0.1, 0.6) * length
    image, colours = line.image.copy(), luck.sample((0, 255), 2)
    ImageDraw.Draw(image).polygon([(left + x * length, top + y * length) for x, y in POINTER], *colours)
    is_hidden = lambda column: left - 0.2 * height < column < left + 0.45 * length
    hidden = [(column, HIDDEN) for column, _ in line.symbols if is_hidden(column)] or [(left + 0.2 * length, HIDDEN)]
    clear = [(column, symbol) for column, symbol in line.symbols if not is_hidden(column)]
    return Line(image, sorted(clear + hidden), height)


def captured(luck: random.Random, line: Line, has_pointer: bool) -> Line:
    """In a theme's greys, and perhaps blurred, grainy and compressed."""
    fill, ink = luck.choice(((47, 255), (0, 255), (0, 190), (246, 0), (60, 200)))
    gamma = luck.uniform(0.7, 1.4)
    image = line.image.point([round(fill + (ink - fill) * (grey / 255) ** gamma) for grey in range(256)])
    line = Line(image, line.symbols, line.digit_height)
    line = with_pointer(luck, line) if has_pointer else line
    image = line.image
    if luck.random() < 0.3:
        image = image.filter(ImageFilter.GaussianBlur(luck.uniform(0.02, 0.1) * line.digit_height))
    if luck.random() < 0.4:
        grain = np.random.default_rng(luck.getrandbits(32)).normal(0, luck.uniform(0, 5), image.size[::-1])
        packed = io.BytesIO()
        Image.fromarray((image + grain).clip(0, 255).astype(np.uint8)).save(packed, "JPEG", quality=luck.randint(20, 90))
        image = Image.open(packed).copy()
    return Line(image, line.symbols, line.digit_height)
