"""A chart: for each hand and upcard, the moves to try in order."""

from typing import NamedTuple

from engine.moves import Move
from engine.strategy.model import FACES, Kind


class Row(NamedTuple):
    kind: Kind
    total: int  # a face, in a pair's row


ROWS = (
    *(Row(Kind.HARD, total) for total in range(4, 22)),
    *(Row(Kind.SOFT, total) for total in range(12, 22)),
    *(Row(Kind.PAIR, face) for face in FACES),
)

# A cell's first legal move is played: (DOUBLE, STAND) is "Ds". In a hard or soft row it ends with HIT or STAND.
# When a pair's cell has no legal move left, as with () or a barred (SPLIT,), the pair is played as its total.
Cell = tuple[Move, ...]

# Keyed by every row in ROWS, with every upcard's face.
Chart = dict[tuple[Row, int], Cell]
