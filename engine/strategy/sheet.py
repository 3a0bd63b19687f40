"""The text of a chart file as numbered lines of cells, whatever separates them."""

import csv
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from engine.strategy.model import FACES
from engine.strategy.spellings import plain, read_cell, read_upcard

SEPARATORS = ",;\t| "
# With this many different upcards a line is a header, and with this many moves running it is a hand's row.
TELLING_CELLS = 6
MOST_WORDS_IN_A_HEADER = 2  # if it lacks an upcard; with more, it is a title
MOST_LINES = 500


class Line(NamedTuple):
    number: int
    typed: list[str]
    cells: list[str]  # the same, made plain

    @property
    def is_header(self) -> bool:
        faces = [read_upcard(cell) for cell in self.cells if cell]
        found = len(set(faces) - {None})
        return found == len(FACES) or (found >= TELLING_CELLS and faces.count(None) <= MOST_WORDS_IN_A_HEADER)

    @property
    def is_key(self) -> bool:
        """Whether it explains the codes, as `H, Hit, S, Stand` and `Key, H, S` do."""
        code, meaning, *_ = *self.cells, ""
        spelt_out = len(code) < len(meaning) and read_cell(code) is not None and read_cell(code) == read_cell(meaning)
        return spelt_out or code.startswith(("key", "legend"))

    @property
    def holds_moves(self) -> bool:
        runs = groupby(read_cell(cell) is not None for cell in self.cells if cell)
        return any(are_moves and len(list(run)) >= TELLING_CELLS for are_moves, run in runs)


def read_sheet(text: str) -> Iterator[Line]:
    """The lines that are not empty, each cut at the separator that makes it a header or a row, if any does."""
    usual = SEPARATORS[0]
    for number, whole in enumerate(text.splitlines(), 1):
        if whole.strip(SEPARATORS + '"'):
            usual, line = next(_telling_cuts(number, whole), None) or (usual, _cut(number, whole, usual))
            yield line


def _telling_cuts(number: int, whole: str) -> Iterator[tuple[str, Line]]:
    for separator in SEPARATORS:
        if whole.count(separator) >= TELLING_CELLS - 1:
            line = _cut(number, whole, separator)
            if line.is_header or line.holds_moves:
                yield separator, line


def _cut(number: int, whole: str, separator: str) -> Line:
    typed = _words(whole) if separator == " " else next(csv.reader([whole], delimiter=separator, skipinitialspace=True))
    cells = [plain(cell) for cell in typed]
    if (
        len(cells) > 2
        and read_upcard(cells[0][-2:].strip())
        and read_upcard(cells[1])
        and read_cell(cells[2]) is not None
    ):
        # A label such as A,7 that was typed without quotes.
        return Line(number, [",".join(typed[:2]), *typed[2:]], [",".join(cells[:2]), *cells[2:]])
    return Line(number, typed, cells)


def _words(whole: str) -> list[str]:
    """A line set out with spaces, where the label or the corner may be several words."""
    words = whole.split()
    moves = [place for place, word in enumerate(words) if place and read_cell(plain(word)) is not None]
    upcards = [place for place, word in enumerate(words) if read_upcard(plain(word))]
    first = upcards[0] if len(upcards) >= TELLING_CELLS else moves[0] if moves else len(words)
    return [" ".join(words[:first]), *words[first:]]
