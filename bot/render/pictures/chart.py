"""A strategy chart. Every cell has its letters as well as its colour."""

from functools import lru_cache
from itertools import groupby
from math import ceil

from PIL import Image

from bot.render.pictures.names import drawable, shortened
from bot.render.pictures.palette import png
from bot.render.pictures.sprites import Sprite, blank, no_wider, put, rounded, words
from bot.render.pictures.theme import CREAM, GOLD, INK, MINT, MIST, NIGHT, PAPER, SKY, SLATE, WIDTH, WINE
from engine.moves import Move
from engine.rules import Rules
from engine.strategy.chart import Cell, Chart, Row
from engine.strategy.chart_file import rows_to_show
from engine.strategy.charting import tidy
from engine.strategy.choices import PAIR_ONLY_ROWS, comes_up, upcards_dealt
from engine.strategy.model import Kind, face_name
from engine.strategy.spellings import OTHERWISE, write_cell
from engine.totals import BEST

MARGIN, LABELS = 24, 160
TITLE_HEIGHT, ROW_HEIGHT, BLOCK_GAP = 84, 46, 14
LETTERS, LEGEND_KEY = 34, 68
# Fill and ink for each first move. They differ in lightness too, so the regions show in grey.
COLOURS = {
    Move.HIT: (SLATE, PAPER),
    Move.STAND: (GOLD, INK),
    Move.DOUBLE: (SKY, INK),
    Move.SPLIT: (MINT, INK),
    Move.SURRENDER: (WINE, PAPER),
}
HEADINGS = {Kind.HARD: "Hard", Kind.SOFT: "Soft", Kind.PAIR: "Pairs"}

Line = tuple[str, list[Cell]]


def draw_chart(chart: Chart, title: str, rules: Rules | None = None) -> bytes:
    """The chart, less any hands and upcards that the rules, if given, make impossible."""
    upcards = upcards_dealt(rules)
    blocks = _blocks(tidy(chart, rules), upcards, rules)
    strips = [_title(title)]
    for kind, lines in blocks.items():
        strips.append(_strip(words(HEADINGS[kind], LETTERS, CREAM), [_upcard(upcard) for upcard in upcards]))
        width = (WIDTH - 2 * MARGIN - LABELS) // len(upcards)
        strips += [_strip(words(name, LETTERS, PAPER), [_tile(cell, width) for cell in cells]) for name, cells in lines]
        strips.append(blank(WIDTH, BLOCK_GAP))
    strips += _legend({cell for lines in blocks.values() for _, cells in lines for cell in cells})
    picture, top = Image.new("RGB", (WIDTH, sum(strip.height for strip in strips) + MARGIN), NIGHT), 0
    for strip in strips:
        picture.paste(strip, (0, top), strip)
        top += strip.height
    return png(picture)


def _blocks(chart: Chart, upcards: list[int], rules: Rules | None) -> dict[Kind, list[Line]]:
    """The lines of each kind of hand, with a run of identical rows as one line."""
    shown = [row for row in rows_to_show(chart) if comes_up(PAIR_ONLY_ROWS.get(row, row), rules)]
    blocks: dict[Kind, list[Line]] = {}
    for (kind, cells), run in groupby(shown, lambda row: (row.kind, [chart[row, upcard] for upcard in upcards])):
        blocks.setdefault(kind, []).append((_run_name(list(run)), cells))
    return blocks


def _run_name(run: list[Row]) -> str:
    first, last = run[0].total, run[-1].total
    if run[0].kind is Kind.PAIR:
        low, high = face_name(first), face_name(last)
        return f"{low},{low}" if first == last else f"{low}s–{high}s"
    return str(first) if first == last else f"{first}+" if last == BEST - 1 else f"{first}–{last}"


def _title(title: str) -> Sprite:
    strip, room = blank(WIDTH, TITLE_HEIGHT), WIDTH - 2 * MARGIN
    text = shortened(drawable(title, "Strategy"), 42, room * 1.25)
    put(strip, no_wider(words(text, 42, GOLD), room), WIDTH / 2, TITLE_HEIGHT * 0.52)
    return strip


def _strip(label: Sprite, tiles: list[Sprite]) -> Sprite:
    strip, pitch = blank(WIDTH, ROW_HEIGHT), (WIDTH - 2 * MARGIN - LABELS) // len(tiles)
    put(strip, no_wider(label, LABELS - 12), MARGIN + LABELS / 2 - 6, ROW_HEIGHT / 2)
    for column, tile in enumerate(tiles):
        put(strip, tile, MARGIN + LABELS + pitch * (column + 0.5), ROW_HEIGHT / 2)
    return strip


def _upcard(face: int) -> Sprite:
    return words(face_name(face), LETTERS, CREAM)


@lru_cache(maxsize=64)
def _tile(cell: Cell, pitch: int) -> Sprite:
    fill, ink = COLOURS[cell[0]]
    tile = rounded(pitch - 3, ROW_HEIGHT - 4, 6, fill)
    letters = words(write_cell(cell).replace(OTHERWISE, ""), LETTERS - 2, ink)
    put(tile, no_wider(letters, tile.width - 6), tile.width / 2, tile.height / 2)
    return tile


def _legend(cells: set[Cell]) -> list[Sprite]:
    """What each code in the chart means, in two columns."""
    ordered = sorted(cells, key=lambda cell: (len(cell), [list(COLOURS).index(move) for move in cell]))
    strips = [blank(WIDTH, ROW_HEIGHT) for _ in range(ceil(len(ordered) / 2))]
    column_width = (WIDTH - 2 * MARGIN) // 2
    for place, cell in enumerate(ordered):
        column, line = divmod(place, len(strips))
        left = MARGIN + column * column_width
        meaning = no_wider(words(", else ".join(cell).capitalize(), 28, MIST), column_width - LEGEND_KEY - 16)
        put(strips[line], _tile(cell, LEGEND_KEY), left + LEGEND_KEY / 2, ROW_HEIGHT / 2)
        put(strips[line], meaning, left + LEGEND_KEY + 8 + meaning.width / 2, ROW_HEIGHT / 2)
    return strips
