"""Playing cards. The rank and suit sit in a strip down the left, which is all that shows of a covered card."""

from functools import cache, lru_cache
from math import cos, pi, sin
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from bot.render.pictures.sprites import OVERSAMPLING, Sprite, emblem, panel, put, rounded, shadowed, tinted
from bot.render.pictures.theme import BOLD, CREAM, GOLD, INK, MIST, PAPER, RED, SANS, SERIF, WINE, Colour, blend
from engine.cards import Card

SHADOW = 6
COURT = {"J": "♞", "Q": "♛", "K": "♚"}
# The queen's tail hangs below the line that the other ranks stand on.
QUEEN_HEIGHT = 1.2
SMALLEST_WITH_ART = 80


class Size(NamedTuple):
    width: int
    height: int
    strip: int  # the width of the part that must stay uncovered

    @property
    def corner(self) -> int:
        return max(4, self.width // 12)

    @property
    def index_height(self) -> int:
        """How far down the rank and suit reach."""
        return min(self.height, round(self.strip * 1.9))


# Smaller cards give more and more of themselves to the strip, so that ranks stay legible.
SIZES = (
    Size(164, 228, 66),
    Size(144, 200, 60),
    Size(124, 172, 54),
    Size(108, 152, 49),
    Size(92, 132, 44),
    Size(72, 108, 39),
    Size(48, 76, 34),
    Size(34, 60, 30),
    Size(27, 52, 25),
    Size(20, 38, 19),
)


@lru_cache(maxsize=320)
def card_face(card: Card, size: Size, faded: bool = False) -> Sprite:
    """A card with its shadow. A faded one is out of the game."""
    sprite = _stock(size, faded).copy()
    colour = RED if card.suit in "HD" else INK
    strip = size.strip
    middle, rank_height = SHADOW + strip * 0.53, strip * 0.76
    top = SHADOW + strip * 0.17
    height = rank_height * (QUEEN_HEIGHT if card.rank == "Q" else 1)
    face = SERIF if size.width >= SMALLEST_WITH_ART else BOLD
    put(sprite, emblem(card.face, face, strip * 0.8, height, colour), middle, top + height / 2)
    put(sprite, _pip(card.suit, round(strip * 0.62), colour), middle, top + strip * 1.27)
    if size.width >= SMALLEST_WITH_ART:
        art = _art(card, size, colour)
        margin = size.corner
        put(sprite, art, SHADOW + size.width - margin - art.width / 2, SHADOW + size.height - margin - art.height / 2)
    return sprite


@cache
def card_back(size: Size) -> Sprite:
    sprite = _stock(size, False).copy()
    border = max(2, size.width // 18)
    width, height = size.width - 2 * border, size.height - 2 * border
    centre = sprite.width / 2, sprite.height / 2
    put(sprite, rounded(width, height, size.corner - border // 2, WINE), *centre)
    put(sprite, panel(width - 2 * border, height - 2 * border, 3, WINE, GOLD), *centre)
    put(sprite, _lattice(width - 2 * border - 4, height - 2 * border - 4), *centre)
    medal = round(size.width * 0.5)
    put(sprite, panel(medal, medal, medal, WINE, GOLD), *centre)
    put(sprite, _pip("S", round(medal * 0.6), GOLD), *centre)
    return sprite


@cache
def _stock(size: Size, faded: bool) -> Sprite:
    paper = blend(PAPER, INK, 0.27) if faded else PAPER
    return shadowed(panel(size.width, size.height, size.corner, paper, blend(paper, MIST, 0.6), 1), SHADOW)


def _art(card: Card, size: Size, colour: Colour) -> Sprite:
    width = size.width - size.strip - size.corner - 2
    if card.rank not in COURT:
        return _pip(card.suit, round(size.width * 0.56), colour)
    height = size.height - 2 * size.corner
    frame = panel(width, height, size.corner // 2, CREAM, GOLD)
    figure = emblem(COURT[card.rank], SANS, width * 0.84, width * 0.92, colour)
    put(frame, figure, width / 2, height / 2)
    for y in (height * 0.14, height * 0.86):
        put(frame, _pip(card.suit, round(width * 0.26), blend(GOLD, INK, 0.12)), width / 2, y)
    return frame


def _lattice(width: int, height: int) -> Sprite:
    mask = Image.new("L", (width * OVERSAMPLING, height * OVERSAMPLING))
    pen, pitch = ImageDraw.Draw(mask), mask.width // 6
    for x in range(-9 * pitch, mask.width + 9 * pitch, pitch):
        pen.line((x, 0, x + mask.height * 0.7, mask.height), 255, OVERSAMPLING + 1)
    return tinted(ImageChops.lighter(mask, mask.transpose(Image.Transpose.FLIP_LEFT_RIGHT)).reduce(4), GOLD, 0.5)


def _pip(suit: str, height: int, colour: Colour) -> Sprite:
    mask = _pip_master(suit)
    return tinted(mask.resize((round(mask.width * height / mask.height), height), Image.Resampling.HAMMING), colour)


@cache
def _pip_master(suit: str) -> Image.Image:
    """A suit's sign, drawn from curves on a square that runs from -1 to 1."""
    half = 160
    mask = Image.new("L", (2 * half, 2 * half))
    for outline in _outlines(suit):
        ImageDraw.Draw(mask).polygon([(half + x * half, half + y * half) for x, y in outline], 255)
    return mask.crop(mask.getbbox())


def _outlines(suit: str) -> list[list[tuple[float, float]]]:
    turn = [(cos(step * pi / 60), sin(step * pi / 60)) for step in range(120)]

    def disc(x: float, y: float, radius: float) -> list[tuple[float, float]]:
        return [(x + radius * across, y + radius * down) for across, down in turn]

    def mirrored(side: list[tuple[float, float]]) -> list[tuple[float, float]]:
        return side + [(-x, y) for x, y in reversed(side)]

    steps = [step / 20 for step in range(21)]
    point = mirrored(
        [(0.86 * (0.55 * step + 0.45 * step * step * (3 - 2 * step)), 0.95 - 1.14 * step) for step in steps]
    )
    heart = [disc(-0.46, -0.47, 0.49), disc(0.46, -0.47, 0.49), [*point[:21], (0, -0.5), *point[21:]]]
    stem = mirrored([(0.05 + 0.3 * step**3, step * 0.98) for step in steps])
    edge = [(0.78 * step**1.2, step - 1) for step in steps]
    return {
        "H": heart,
        "D": [mirrored(edge + [(x, -y) for x, y in reversed(edge)])],
        "S": [*([(x * 0.9, -0.8 * y - 0.22) for x, y in part] for part in heart), stem],
        "C": [disc(0, -0.54, 0.43), disc(-0.5, 0.16, 0.43), disc(0.5, 0.16, 0.43), disc(0, -0.02, 0.22), stem],
    }[suit]
