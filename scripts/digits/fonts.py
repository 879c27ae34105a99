"""The freely licensed fonts that the digits' shapes come from, and others that are kept back to measure with."""

from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

# Each family's Debian package, then its faces. Those that phones ship with come first, and are drawn most often.
PHONE_FAMILIES = {
    "fonts-roboto-unhinted": "Roboto-Bold.ttf Roboto-Medium.ttf Roboto-Regular.ttf RobotoCondensed-Bold.ttf",
    "fonts-inter": "Inter-Bold.otf Inter-SemiBold.otf Inter-Medium.otf Inter-Regular.otf",
    "fonts-noto-core": "NotoSans-Bold.ttf NotoSans-Regular.ttf NotoSansDisplay-Bold.ttf",
    "fonts-noto-cjk": "NotoSansCJK-Bold.ttc NotoSansCJK-Regular.ttc",
    "fonts-open-sans": "OpenSans-Bold.ttf OpenSans-Semibold.ttf OpenSans-Regular.ttf",
    "fonts-wqy-microhei": "wqy-microhei.ttc",
}
OTHER_FAMILIES = {
    "fonts-cabin": "Cabin-Bold.otf Cabin-Medium.otf",
    "fonts-clear-sans": "ClearSans-Bold.ttf ClearSans-Medium.ttf",
    "fonts-cmu": "cmunsx.ttf cmunss.ttf cmunbbx.ttf",
    "fonts-comfortaa": "Comfortaa-Bold.ttf",
    "fonts-comic-neue": "ComicNeue-Bold.otf",
    "fonts-dejavu-core": "DejaVuSans-Bold.ttf DejaVuSans.ttf",
    "fonts-dosis": "Dosis-Bold.otf Dosis-SemiBold.otf",
    "fonts-firacode": "FiraCode-SemiBold.ttf FiraCode-Medium.ttf",
    "fonts-karla": "Karla-Bold.otf Karla-Medium.otf",
    "fonts-league-spartan": "LeagueSpartan-SemiBold.otf LeagueSpartan-Medium.otf",
    "fonts-liberation2": "LiberationSans-Bold.ttf LiberationSans-Regular.ttf",
    "fonts-manrope": "Manrope-Bold.ttf Manrope-SemiBold.ttf Manrope-Medium.ttf",
    "fonts-mplus": "Mplus1-Bold.otf Mplus1-Medium.otf Mplus2-SemiBold.otf",
    "fonts-oxygen": "Oxygen-Sans-Bold.ttf Oxygen-Sans.ttf",
    "fonts-play": "Play-Bold.ttf Play-Regular.ttf",
    "fonts-quicksand": "Quicksand-Bold.ttf Quicksand-Medium.ttf",
    "fonts-sil-andika": "Andika-Bold.ttf Andika-Regular.ttf",
    "fonts-vlgothic": "VL-PGothic-Regular.ttf",
}
UNSEEN_FAMILIES = {
    "fonts-cantarell": "Cantarell-Bold.otf Cantarell-Regular.otf",
    "fonts-ipafont-gothic": "ipagp.ttf",
    "fonts-lato": "Lato-Bold.ttf Lato-Semibold.ttf Lato-Medium.ttf",
    "fonts-nanum": "NanumGothicBold.ttf NanumBarunGothicBold.ttf NanumSquareB.ttf",
    "fonts-paratype": "PTS75F.ttf PTS55F.ttf",
    "fonts-wqy-zenhei": "wqy-zenhei.ttc",
}
# What a phone turns to for the letters that its own font lacks.
FALLBACKS = ("NotoSans", "NotoNaskhArabic", "NotoSansArabic", "NotoSansHebrew", "NotoSansThai", "NotoSansDevanagari")


def faces(families: dict[str, str]) -> list[list[str]]:
    return [names.split() for names in families.values()]


def fallback_faces() -> list[str]:
    noto = [f"{family}-{weight}.ttf" for family in FALLBACKS for weight in ("Bold", "Regular")]
    return [*noto, "NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc"]


@cache
def path_of(face: str) -> Path:
    for path in Path("/usr/share/fonts").rglob(face):
        return path
    packages = " ".join(PHONE_FAMILIES | OTHER_FAMILIES | UNSEEN_FAMILIES)
    raise SystemExit(f"{face} is missing. Run: apt-get install {packages}")


@cache
def characters_of(face: str) -> frozenset[str]:
    return frozenset(map(chr, TTFont(path_of(face), fontNumber=0, lazy=True).getBestCmap()))


@cache
def font_at(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path_of(face), size)
