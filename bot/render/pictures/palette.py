"""The table's fixed palette. Looking colours up in it is far quicker than choosing a palette for each picture."""

from functools import cache
from io import BytesIO

from PIL import Image

from bot.render.pictures import theme
from bot.render.pictures.theme import BLACK, CREAM, FELT, FELT_SHADE, GOLD, INK, NIGHT, PAPER, RED, WINE, WOOD, blend

LARGEST_PNG = 60_000
FADED = blend(PAPER, INK, 0.27)
# Colours that meet in the picture, and how many shades run from one to the other.
RAMPS = (
    (FELT, FELT_SHADE, 24),
    (FELT_SHADE, BLACK, 7),
    (FELT, BLACK, 9),
    (FELT, GOLD, 7),
    (FELT, CREAM, 8),
    (FELT_SHADE, PAPER, 6),
    (PAPER, INK, 9),
    (FADED, INK, 2),
    (PAPER, RED, 7),
    (FADED, RED, 5),
    (CREAM, RED, 5),
    (CREAM, NIGHT, 7),
    (CREAM, GOLD, 3),
    (GOLD, INK, 7),
    (GOLD, WINE, 6),
    (PAPER, WINE, 6),
    (WOOD, theme.LEATHER, 6),
    (WOOD, GOLD, 4),
    (theme.LEATHER, BLACK, 4),
    (theme.MINT, NIGHT, 6),
    (theme.CORAL, NIGHT, 6),
    (theme.SKY, NIGHT, 6),
    (theme.MIST, NIGHT, 6),
    (theme.SLATE, NIGHT, 3),
    (theme.BLUE, PAPER, 3),
    (theme.VIOLET, PAPER, 3),
)


def table_png(picture: Image.Image) -> bytes:
    """A small PNG. Only a very crowded table needs the slower, tighter compression."""
    indexed = picture.quantize(palette=_palette(), dither=Image.Dither.NONE)
    data = png(indexed, effort=2)
    return data if len(data) < LARGEST_PNG else png(indexed, effort=7)


def png(picture: Image.Image, effort: int = 6) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=effort)
    return file.getvalue()


@cache
def _palette() -> Image.Image:
    shades = dict.fromkeys(
        blend(one, other, step / (steps - 1)) for one, other, steps in RAMPS for step in range(steps)
    )
    holder = Image.new("P", (1, 1))
    holder.putpalette([level for shade in shades for level in shade])
    return holder
