"""The empty table: lit felt, its rail, and lettering made from the rules."""

from functools import cache, lru_cache
from math import cos, degrees, sin

from PIL import Image, ImageDraw, ImageFilter

from bot.render.pictures.sprites import Sprite, blank, put, rounded
from bot.render.pictures.theme import (
    BLACK,
    BOLD,
    CREAM,
    FELT,
    FELT_SHADE,
    GOLD,
    LEATHER,
    NIGHT,
    SERIF,
    WIDTH,
    WOOD,
    Colour,
    blend,
    font,
)
from engine.rules import Rules, dealer_hits, offers_insurance
from engine.totals import ACE, Total

CORNER = 250
# From the outside in: each band's distance from the edge, and its colour.
RAIL = (
    (0, blend(LEATHER, BLACK, 0.4)),
    (3, LEATHER),
    (7, blend(LEATHER, WOOD, 0.2)),
    (12, LEATHER),
    (16, WOOD),
    (22, blend(WOOD, GOLD, 0.7)),
)
RAIL_WIDTH = 24
ARC_RADIUS = 1250
HEADLINE_Y, SMALL_PRINT_Y = 272, 314
LONGEST_LINE = 770


def lettering(rules: Rules) -> tuple[str, str]:
    """The headline and the small print. Twists come before the usual rules, as nobody would expect them."""
    hits_soft_17 = rules.soft_aces and rules.dealer_stands <= 17 and dealer_hits(rules, Total(17, soft=True))
    dealer = "Dealer hits soft 17" if hits_soft_17 else f"Dealer stands on {rules.dealer_stands}"
    twists = {
        f"Stands on hard {rules.dealer_stands}": hits_soft_17 and rules.dealer_stands != 17,
        "Aces are 11": not rules.soft_aces,
        "Ties lose": rules.ties == "dealer",
        "Dealer 22 pushes": rules.dealer22 == "push",
        "No " + " ".join(rules.without).replace("T", "10"): bool(rules.without),
    }
    notes = [note for note, applies in twists.items() if applies]
    if not notes and offers_insurance(rules, ACE):
        notes = ["Insurance pays 2 to 1"]
    if not rules.has_blackjack:
        return dealer.upper(), " • ".join(notes or ["21 pays even money"])
    return f"BLACKJACK PAYS {rules.blackjack.replace(':', ' TO ')}", " • ".join([dealer, *notes])


@lru_cache(maxsize=6)
def felt(height: int, headline: str, small_print: str) -> Image.Image:
    table = _bare_table(height).copy()
    for line in (
        _curved(headline, SERIF, 38, GOLD, HEADLINE_Y),
        _curved(small_print, BOLD, 28, blend(FELT, CREAM, 0.8), SMALL_PRINT_Y),
    ):
        table.paste(line, (0, 0), line)
    return table


@cache
def _bare_table(height: int) -> Image.Image:
    table = Image.new("RGB", (WIDTH, height), NIGHT)
    for inset, colour in RAIL:
        band = _outline(height, inset, colour)
        table.paste(band, (0, 0), band)
    light = Image.radial_gradient("L").resize((WIDTH, height), Image.Resampling.BILINEAR, box=(20, 36, 236, 246))
    cloth = Image.composite(
        Image.new("RGB", table.size, FELT_SHADE),
        Image.new("RGB", table.size, FELT),
        light.point(lambda level: min(255, round(255 * (level / 205) ** 1.9))),
    )
    inside = _outline(height, RAIL_WIDTH, BLACK).getchannel("A")
    rail_shadow = inside.filter(ImageFilter.GaussianBlur(7)).point(lambda level: 255 - level)
    cloth.paste(BLACK, mask=rail_shadow)
    table.paste(cloth, mask=inside)
    return table


def _outline(height: int, inset: int, colour: Colour) -> Sprite:
    """The table's shape, straight on the dealer's side and round on the players'."""
    sprite = blank(WIDTH, height)
    shape = rounded(WIDTH - 2 * inset, height + CORNER - inset, CORNER - inset, colour)
    sprite.paste(shape, (inset, -CORNER))
    return sprite


def _curved(text: str, face: str, size: int, colour: Colour, lowest: int) -> Sprite:
    """Text along an arc around the dealer, made smaller if it is long."""
    size = min(size, int(size * LONGEST_LINE / font(face, size).getlength(text)))
    sprite = blank(WIDTH, lowest + size)
    # Each letter is turned at double size, since turning blurs it.
    length = font(face, 2 * size).getlength
    for place, letter in enumerate(text):
        along = (length(text[: place + 1]) - length(letter) / 2 - length(text) / 2) / 2
        angle = along / ARC_RADIUS
        mask = Image.new("RGBA", (4 * size, 4 * size), (*colour, 0))
        x, y = 2 * (WIDTH / 2 + ARC_RADIUS * sin(angle)), 2 * (lowest - ARC_RADIUS * (1 - cos(angle)))
        ImageDraw.Draw(mask).text((2 * size, 2 * size), letter, colour, font(face, 2 * size), anchor="mm")
        turned = mask.rotate(degrees(angle), Image.Resampling.BILINEAR, translate=(x % 2, y % 2))
        put(sprite, turned.reduce(2), x // 2, y // 2)
    return sprite
