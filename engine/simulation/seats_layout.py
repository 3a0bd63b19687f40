"""The memory of the kernel for a table with other seats."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.simulation.layout import BINS, CARDS, GAME, PARKED, Record

MOST_CARDS = 2048  # sixteen decks, and the longest round that seven seats could read past their end

# What a state waits for. One that waits for nothing is the end of a round.
NOTHING, A_CARD, HOLE_CARD, DEALER_CARD, BOOKS = range(5)

# A short hand is how many cards it draws, two at most, with a bit above if it then needs the dealer.
DRAWS, NEEDS_DEALER, LONG_HAND = 3, 4, 8
FRACTION_BITS = 32

SEAT = np.dtype(
    [
        ("game", GAME),
        ("waits", np.uint8, 2**16),
        ("plays", np.uint8, BINS),  # 0 at the counts that are sat out
        ("openings", np.uint16, (CARDS,) * 4),  # at the lowest band: by upcard, hole card, first card and second
        # Openings that play alike share a row, which keeps the rows in use within the first-level cache.
        ("short_rows", np.uint16, (CARDS,) * 3),  # by upcard and two cards, if the dealer has no 21
        ("short_hands", np.uint8, (CARDS**3, CARDS, CARDS)),  # by row and the next two cards
        ("dealer_starts", np.uint16, (CARDS, CARDS)),  # a state that draws the dealer's hand out, if it is to draw
        ("tag_worth", np.int64, MOST_CARDS),  # what 1 in tags adds to the count, by the cards unseen, in fixed point
    ],
    align=True,
)

SHOE = np.dtype(
    [
        ("cards", np.uint8, MOST_CARDS),
        ("running", np.int32, MOST_CARDS),  # the sum of the tags before each place
        ("generator", np.uint64, 4),
        *((name, np.int64) for name in ("others", "rounds", "shuffled", "dealt")),
        # Up to the place where the shoe ran dry, if it did, the count still includes the old discards.
        *((name, np.int64) for name in ("dry_at", "discards", "discards_running")),
        ("outcomes", np.int32, (BINS, PARKED)),  # rounds, by the count before the deal and the last state
    ],
    align=True,
)


class SeatTables(NamedTuple):
    seat: Record
    transitions: NDArray[np.uint16]
